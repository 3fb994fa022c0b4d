//! Moments on the two clocks, kept as separate types so that they cannot be mixed up.

use core::fmt;
use core::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::Span;

macro_rules! clock {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(u64);

        impl $name {
            /// When the clock started.
            pub const ZERO: Self = Self(0);
            /// A moment that never comes.
            pub const NEVER: Self = Self(u64::MAX);

            /// So many microseconds after the clock started.
            #[inline]
            pub const fn from_micros(micros: u64) -> Self {
                Self(micros)
            }

            /// Microseconds since the clock started.
            #[inline]
            pub const fn as_micros(self) -> u64 {
                self.0
            }

            /// Seconds since the clock started.
            pub fn as_secs_f64(self) -> f64 {
                Span::from_micros(self.0).as_secs_f64()
            }
        }

        impl fmt::Display for $name {
            /// As the [`Span`] since the clock started, or with `{:#}` as a clock, such as `1:45:21`.
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                if f.alternate() {
                    let seconds = self.0 / 1_000_000;
                    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
                    return write!(f, "{hours}:{minutes:02}:{:02}", seconds % 60);
                }
                (*self - Self::ZERO).fmt(f)
            }
        }

        impl Add<Span> for $name {
            type Output = Self;
            #[inline]
            fn add(self, span: Span) -> Self {
                Self(self.0.saturating_add(span.as_micros()))
            }
        }

        impl AddAssign<Span> for $name {
            fn add_assign(&mut self, span: Span) {
                *self = *self + span;
            }
        }

        impl Sub for $name {
            type Output = Span;
            /// The time since `earlier`, or zero if it is later.
            #[inline]
            fn sub(self, earlier: Self) -> Span {
                Span::from_micros(self.0.saturating_sub(earlier.0))
            }
        }
    };
}

clock! {
    /// A moment on the world's clock, which can be paused, scaled and skipped.
    ///
    /// ```
    /// use alife_core::{Span, WorldTime};
    ///
    /// let dawn = WorldTime::ZERO + Span::from_hours(6);
    /// assert_eq!(dawn - WorldTime::ZERO, Span::from_hours(6));
    /// assert_eq!(WorldTime::ZERO - dawn, Span::ZERO);
    /// ```
    WorldTime
}
clock! {
    /// A moment on the host's clock, which runs tickets, pacing and linger.
    HostTime
}

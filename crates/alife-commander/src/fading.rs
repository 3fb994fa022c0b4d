//! A quantity that is slowly forgotten.

use alife_world::{Span, WorldTime};
use serde::{Deserialize, Serialize};

/// The share that is left of something so old.
pub(crate) fn share_left(age: Span, half_life: Span) -> f64 {
    libm::exp2(-age.as_secs_f64() / half_life.as_secs_f64())
}

/// A quantity that halves in each half-life. It costs nothing until it is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fading {
    value: f64,
    since: WorldTime,
}

impl Fading {
    pub(crate) fn at(self, now: WorldTime, half_life: Span) -> f64 {
        if self.value == 0.0 { 0.0 } else { self.value * share_left(now - self.since, half_life) }
    }

    pub(crate) fn add(&mut self, amount: f64, now: WorldTime, half_life: Span) {
        *self = Self { value: self.at(now, half_life) + amount, since: now };
    }

    /// Makes it at least so much.
    pub(crate) fn raise_to(&mut self, value: f64, now: WorldTime, half_life: Span) {
        if value > self.at(now, half_life) {
            *self = Self { value, since: now };
        }
    }
}

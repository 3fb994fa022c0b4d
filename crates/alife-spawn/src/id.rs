//! The names of sets, bodies, pools and sources.

use core::fmt;

use serde::{Deserialize, Serialize};

macro_rules! callers_id {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(transparent)]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

callers_id! {
    /// Your name for bodies that appear together: a group on foot, or a vehicle and all aboard.
    SetId
}
callers_id! {
    /// Your name for one member or vehicle. It is unique across all sets.
    BodyId
}

alife_core::id! {
    /// One appearance of a body in the host. No number is used twice, even across a restart.
    Incarnation
}

/// A pool, from [`Spawner::define_pool`](crate::Spawner::define_pool). It lasts through saves. The
/// default is the main pool, which the settings describe.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct PoolId(pub(crate) u16);

/// A source with its own guards, from [`Spawner::define_source`](crate::Spawner::define_source). It
/// lasts through saves. The default has the guards in the settings.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct SourceId(pub(crate) u16);

impl PoolId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

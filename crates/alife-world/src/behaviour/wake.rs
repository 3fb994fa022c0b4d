//! When a behaviour next wants to run.

use alife_core::{HostTime, WorldTime};

/// One of the two clocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// The world's, which can be scaled, paused and skipped.
    World,
    /// The host's, which always runs.
    Host,
}

/// When a behaviour next wants a tick. With a time on each clock, it gets one at each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wake {
    /// It runs in the first tick of world time that ends at this time or later.
    pub world: Option<WorldTime>,
    /// The same for host time. With any time here, its events, replies and messages also reach it
    /// while the world is paused.
    pub host: Option<HostTime>,
}

impl Wake {
    /// In every tick of world time, even when it has overspent its budget.
    pub const EVERY_TICK: Self = Self::at(WorldTime::ZERO);
    /// Only for an event, a reply, a message or a change of its settings.
    pub const NEVER: Self = Self { world: None, host: None };

    /// At a world time, or as soon afterwards as it has made up for any work beyond its budget.
    pub const fn at(time: WorldTime) -> Self {
        Self { world: Some(time), host: None }
    }

    /// At a host time. [`HostTime::ZERO`] is every tick of that clock.
    pub const fn at_host(time: HostTime) -> Self {
        Self { world: None, host: Some(time) }
    }

    /// The earlier of the two on each clock.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            world: self.world.into_iter().chain(other.world).min(),
            host: self.host.into_iter().chain(other.host).min(),
        }
    }
}

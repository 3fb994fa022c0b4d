//! Pools: caps, the slots in use, and pacing.

use alloc::string::String;

use alife_core::{HostTime, Span};
use alife_rate::{Bucket, Rate};
use serde::{Deserialize, Serialize};

/// An interval shorter than this is met by spawning several at once.
const USUAL_TICK: Span = Span::from_millis(25);

/// So many groups and members.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Load {
    /// Groups. A vehicle is none.
    pub groups: u32,
    /// Members.
    pub members: u32,
}

impl Load {
    pub(crate) const NONE: Self = Self { groups: 0, members: 0 };

    /// So many of each.
    pub fn new(groups: u32, members: u32) -> Self {
        Self { groups, members }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let groups = self.groups.saturating_add(other.groups);
        Self { groups, members: self.members.saturating_add(other.members) }
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        let groups = self.groups.saturating_sub(other.groups);
        Self { groups, members: self.members.saturating_sub(other.members) }
    }
}

/// How fast sets spawn. Each interval is in host time, and zero means no wait.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pacing {
    /// The time between one set's start and the next.
    pub group_interval: Span,
    /// The time between one body of a set and the next.
    pub member_interval: Span,
    /// The time between one body and the next across all sets.
    pub body_interval: Span,
}

/// A cap of its own for some sets, which then count against no other.
///
/// ```
/// use alife_spawn::*;
///
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// let mut wildlife = Pool::new("wildlife");
/// wildlife.max_members = Some(30);
///
/// // A set counts against the pool that its terms name.
/// let mut terms = Terms::default();
/// terms.pool = spawner.define_pool(wildlife)?;
/// assert_eq!(spawner.usage(terms.pool).max_members, Some(30));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pool {
    /// Its name.
    pub name: String,
    /// The most groups that it admits.
    pub max_groups: Option<u32>,
    /// The most members that it admits.
    pub max_members: Option<u32>,
    /// The groups that each player is sure of, among sets of equal importance.
    pub share_per_player: u32,
    /// Its own pacing. With none it takes turns with the main pool.
    pub pacing: Option<Pacing>,
}

impl Pool {
    /// A pool with no limit, paced with the main one.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether `need` fits on top of `used`. What needs nothing of a cap is not held up by it.
    pub(crate) fn fits(&self, used: Load, need: Load) -> bool {
        let within = |cap: Option<u32>, used: u32, need: u32| {
            need == 0 || cap.is_none_or(|cap| used.checked_add(need).is_some_and(|sum| sum <= cap))
        };
        within(self.max_groups, used.groups, need.groups)
            && within(self.max_members, used.members, need.members)
    }
}

/// How full a pool is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Usage {
    /// The slots held, by sets from their admission to their last removal.
    pub used: Load,
    /// The cap on groups.
    pub max_groups: Option<u32>,
    /// The cap on members.
    pub max_members: Option<u32>,
    /// The sets in its queue.
    pub waiting: u32,
}

/// Allows one spawn in each interval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pacer(Bucket);

impl Pacer {
    fn unlimited() -> Self {
        Self(Bucket::new(Rate::UNLIMITED, 1))
    }

    fn set_interval(&mut self, now: HostTime, interval: Span) {
        let burst = USUAL_TICK.as_micros().div_ceil(interval.as_micros().max(1)) as u32;
        let rate = Rate::every(interval.as_micros());
        if (rate, burst) != (self.0.rate(), self.0.burst()) {
            self.0.set_rate(now.as_micros(), rate, burst);
        }
    }

    pub(crate) fn next(&self, now: HostTime) -> HostTime {
        self.0.next_token_at(now.as_micros()).map_or(HostTime::NEVER, HostTime::from_micros)
    }

    pub(crate) fn take(&mut self, now: HostTime) {
        let taken = self.0.try_take(now.as_micros());
        debug_assert!(taken, "a turn is taken only when it has come");
    }
}

/// The pacing that one or more pools share.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PoolPacing {
    pub(crate) groups: Pacer,
    pub(crate) bodies: Pacer,
}

#[derive(Debug)]
pub(crate) struct PoolState {
    pub(crate) pool: Pool,
    pub(crate) used: Load,
    pub(crate) pacers: PoolPacing,
}

impl PoolState {
    pub(crate) fn new(pool: Pool, now: HostTime) -> Self {
        let pacers = PoolPacing { groups: Pacer::unlimited(), bodies: Pacer::unlimited() };
        let mut state = Self { pool, used: Load::NONE, pacers };
        state.apply_pacing(now);
        state
    }

    pub(crate) fn apply_pacing(&mut self, now: HostTime) {
        let pacing = self.pool.pacing.unwrap_or_default();
        self.pacers.groups.set_interval(now, pacing.group_interval);
        self.pacers.bodies.set_interval(now, pacing.body_interval);
    }

    /// Takes saved pacers, at this pool's own pacing.
    pub(crate) fn load_pacers(&mut self, pacers: PoolPacing, now: HostTime) {
        self.pacers = pacers;
        self.apply_pacing(now);
    }

    pub(crate) fn has_room(&self, need: Load) -> bool {
        self.pool.fits(self.used, need)
    }
}

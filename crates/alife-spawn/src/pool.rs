//! Pools: caps, the slots in use, and pacing.

use alloc::format;
use alloc::string::String;

use alife_core::{HostTime, Span};
use alife_rate::{Bucket, Rate};
use serde::{Deserialize, Serialize};

use crate::{Error, PoolId, SpawnSettings, Spawner, Stage};

/// An interval shorter than this is met by spawning several at once.
const USUAL_TICK: Span = Span::from_millis(25);

/// So many groups and members.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    pub(crate) fn main(settings: &SpawnSettings) -> Self {
        Self {
            name: String::new(),
            max_groups: settings.max_groups,
            max_members: settings.max_members,
            share_per_player: settings.share_per_player,
            pacing: Some(settings.pacing()),
        }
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

/// Turns that come at an interval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turns(Bucket);

impl Turns {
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
pub(crate) struct Lane {
    pub(crate) groups: Turns,
    pub(crate) bodies: Turns,
}

#[derive(Debug)]
pub(crate) struct PoolState {
    pub(crate) pool: Pool,
    pub(crate) used: Load,
    pub(crate) lane: Lane,
}

impl PoolState {
    pub(crate) fn new(pool: Pool, now: HostTime) -> Self {
        let lane = Lane { groups: Turns::unlimited(), bodies: Turns::unlimited() };
        let mut state = Self { pool, used: Load::NONE, lane };
        state.apply_pacing(now);
        state
    }

    pub(crate) fn apply_pacing(&mut self, now: HostTime) {
        let pacing = self.pool.pacing.unwrap_or_default();
        self.lane.groups.set_interval(now, pacing.group_interval);
        self.lane.bodies.set_interval(now, pacing.body_interval);
    }

    /// Takes a saved lane, at this pool's own pacing.
    pub(crate) fn load_lane(&mut self, lane: Lane, now: HostTime) {
        self.lane = lane;
        self.apply_pacing(now);
    }

    pub(crate) fn has_room(&self, need: Load) -> bool {
        self.pool.fits(self.used, need)
    }
}

impl Spawner {
    /// Adds a pool, or changes the one of that name. A lowered cap removes nothing.
    pub fn define_pool(&mut self, pool: Pool) -> Result<PoolId, Error> {
        if pool.name.is_empty() {
            return Err(Error::invalid("a pool's name", "must not be empty"));
        }
        if let Some(id) = self.pool(&pool.name) {
            self.redefine_pool(id, pool);
            return Ok(id);
        }
        let id = u16::try_from(self.pools.len())
            .map_err(|_| Error::invalid("a pool", format!("is one more than {}", u16::MAX)))?;
        self.pools.push(PoolState::new(pool, self.now));
        Ok(PoolId(id))
    }

    /// The pool of that name. The main pool's name is empty.
    pub fn pool(&self, name: &str) -> Option<PoolId> {
        self.pools().find(|(_, pool)| pool.name == name).map(|(id, _)| id)
    }

    /// Every pool, the main one first.
    pub fn pools(&self) -> impl Iterator<Item = (PoolId, &Pool)> {
        (0..=u16::MAX).map(PoolId).zip(self.pools.iter().map(|state| &state.pool))
    }

    /// The slots held in a pool. It costs nothing.
    pub fn used(&self, pool: PoolId) -> Load {
        self.pools[self.known_pool(pool).index()].used
    }

    /// How full a pool is. This counts through the claimed sets.
    pub fn usage(&self, pool: PoolId) -> Usage {
        let pool = self.known_pool(pool);
        let state = &self.pools[pool.index()];
        let waiting = self.sets.iter().filter(|(_, set)| set.stage == Stage::Waiting);
        Usage {
            used: state.used,
            max_groups: state.pool.max_groups,
            max_members: state.pool.max_members,
            waiting: waiting.filter(|(_, set)| set.terms.pool == pool).count() as u32,
        }
    }

    pub(crate) fn redefine_pool(&mut self, id: PoolId, pool: Pool) {
        let state = &mut self.pools[id.index()];
        state.pool = pool;
        state.apply_pacing(self.now);
        self.admit_at = HostTime::ZERO;
        self.feed_at = HostTime::ZERO;
    }

    /// An id from another spawner stands for the main pool.
    pub(crate) fn known_pool(&self, pool: PoolId) -> PoolId {
        if pool.index() < self.pools.len() { pool } else { PoolId::default() }
    }

    /// The position of the pool whose pacing this one follows.
    pub(crate) fn lane_of(&self, pool: PoolId) -> usize {
        if self.pools[pool.index()].pool.pacing.is_some() { pool.index() } else { 0 }
    }

    /// Changes the slots that a set holds.
    pub(crate) fn grant(&mut self, slot: usize, load: Load) {
        let set = &mut self.sets[slot];
        let (before, pool) = (core::mem::replace(&mut set.granted, load), set.terms.pool);
        let used = &mut self.pools[pool.index()].used;
        *used = used.minus(before).plus(load);
        if before.minus(load) != Load::NONE {
            self.admit_soon(pool);
        }
    }

    /// Has the queue looked at when the pool's next turn comes.
    pub(crate) fn admit_soon(&mut self, pool: PoolId) {
        let turn = self.pools[self.lane_of(pool)].lane.groups.next(self.now);
        self.admit_at = self.admit_at.min(turn);
    }
}

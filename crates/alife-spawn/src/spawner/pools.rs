//! Defining pools, and counting the slots that sets hold in them.

use alloc::format;

use alife_core::HostTime;

use super::Spawner;
use crate::pool::PoolState;
use crate::{Error, Load, Pool, PoolId, Stage, Usage};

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

    pub(super) fn redefine_pool(&mut self, id: PoolId, pool: Pool) {
        let state = &mut self.pools[id.index()];
        state.pool = pool;
        state.apply_pacing(self.now);
        self.admit_at = HostTime::ZERO;
        self.spawn_at = HostTime::ZERO;
    }

    /// An id from another spawner stands for the main pool.
    pub(super) fn known_pool(&self, pool: PoolId) -> PoolId {
        if pool.index() < self.pools.len() { pool } else { PoolId::default() }
    }

    /// The position of the pool whose pacing this one follows.
    pub(super) fn pacing_pool(&self, pool: PoolId) -> usize {
        if self.pools[pool.index()].pool.pacing.is_some() { pool.index() } else { 0 }
    }

    /// Changes the slots that a set holds.
    pub(super) fn set_granted(&mut self, slot: usize, load: Load) {
        let set = &mut self.sets[slot];
        let (before, pool) = (core::mem::replace(&mut set.granted, load), set.terms.pool);
        let used = &mut self.pools[pool.index()].used;
        *used = used.minus(before).plus(load);
        if before.minus(load) != Load::NONE {
            self.admit_soon(pool);
        }
    }

    /// Has the queue looked at when the pool's next turn comes.
    pub(super) fn admit_soon(&mut self, pool: PoolId) {
        let turn = self.pools[self.pacing_pool(pool)].pacers.groups.next(self.now);
        self.admit_at = self.admit_at.min(turn);
    }
}

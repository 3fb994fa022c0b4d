//! What a pass over the queue works with: ranks, shares, and the sets that could give way.

use alloc::vec::Vec;
use core::cmp::Reverse;

use alife_core::PlayerId;

use crate::{Importance, Load, PoolId, SetId};

/// A set's place in the queue. The greatest goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub(crate) forced: bool,
    pub(crate) importance: Importance,
    pub(crate) within_share: bool,
    pub(crate) has_few_failures: bool,
    /// The bits of its distance, which order as the distance does.
    pub(crate) distance: Reverse<u64>,
    pub(crate) id: Reverse<SetId>,
    pub(crate) slot: usize,
    pub(crate) pool: PoolId,
    pub(crate) player: Option<PlayerId>,
    /// It takes up none of its pool's cap, or may pass it.
    pub(crate) free: bool,
}

/// What one pass over the queue works with.
#[derive(Debug, Default)]
pub(crate) struct AdmissionPass {
    /// By slot: the distance to the nearest observer that claims it, and that one's player.
    pub(crate) nearest: Vec<(f64, Option<PlayerId>)>,
    pub(crate) ranks: Vec<Rank>,
    /// The groups held for each player, in pools that promise a share.
    pub(crate) shares: Vec<(PoolId, PlayerId, u32)>,
    pub(crate) pools: Vec<PoolPass>,
    pub(crate) victims: Vec<Victim>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PoolPass {
    /// Slots that sets on their way out will give back.
    pub(crate) freeing: Load,
    /// Slots spoken for by sets that wait for those. Nobody behind them may jump in.
    pub(crate) promised: Load,
    pub(crate) least_important: Option<Importance>,
    pub(crate) victims_listed: bool,
}

impl AdmissionPass {
    pub(crate) fn held_for(&self, pool: PoolId, player: Option<PlayerId>) -> u32 {
        let share = self.shares.iter().find(|share| (share.0, Some(share.1)) == (pool, player));
        share.map_or(0, |share| share.2)
    }

    pub(crate) fn hold_for(&mut self, pool: PoolId, player: Option<PlayerId>, groups: i64) {
        let Some(player) = player else { return };
        let add = |held: u32| (i64::from(held) + groups).clamp(0, u32::MAX.into()) as u32;
        match self.shares.iter_mut().find(|share| (share.0, share.1) == (pool, player)) {
            Some(share) => share.2 = add(share.2),
            None => self.shares.push((pool, player, add(0))),
        }
    }
}

/// A set that could give way. The least goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Victim {
    pub(crate) importance: Importance,
    /// The bits of its distance, which order as the distance does.
    pub(crate) distance: Reverse<u64>,
    pub(crate) id: SetId,
    pub(crate) slot: usize,
    pub(crate) pool: PoolId,
    pub(crate) player: Option<PlayerId>,
    pub(crate) chosen: bool,
}

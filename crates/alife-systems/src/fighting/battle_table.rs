//! The fights that are under way.

use std::collections::BTreeSet;

use super::{FightId, VirtualFight};
use crate::hash_table::HashTable;

/// A round looks its fight up several times, so they are hashed. They are listed oldest first.
#[derive(Debug, Clone, Default)]
pub(super) struct BattleTable {
    by_id: HashTable<FightId, VirtualFight>,
    order: BTreeSet<FightId>,
}

impl BattleTable {
    pub(super) fn get(&self, id: &FightId) -> Option<&VirtualFight> {
        self.by_id.get(id)
    }

    pub(super) fn get_mut(&mut self, id: &FightId) -> Option<&mut VirtualFight> {
        self.by_id.get_mut(id)
    }

    pub(super) fn insert(&mut self, id: FightId, battle: VirtualFight) -> Option<VirtualFight> {
        self.order.insert(id);
        self.by_id.insert(id, battle)
    }

    pub(super) fn remove(&mut self, id: &FightId) -> Option<VirtualFight> {
        self.order.remove(id);
        self.by_id.remove(id)
    }

    /// They come in no fixed order.
    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut VirtualFight> {
        self.by_id.values_mut()
    }

    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = &VirtualFight> {
        self.order.iter().map(|id| &self.by_id[id])
    }
}

//! A table from the caller's keys to positions. It is never iterated, so no result depends on its order.

use alife_core::Chance;
use hashbrown::HashTable;

#[derive(Debug, Clone, Default)]
pub(super) struct KeyIndex(HashTable<(u64, u32)>);

fn hash(key: u64) -> u64 {
    Chance::new(key).bits()
}

impl KeyIndex {
    pub(super) fn get(&self, key: u64) -> Option<usize> {
        self.0.find(hash(key), |entry| entry.0 == key).map(|entry| entry.1 as usize)
    }

    /// Adds a key, unless it is there already.
    pub(super) fn insert(&mut self, key: u64, position: usize) -> bool {
        let is_new = self.get(key).is_none();
        if is_new {
            self.0.insert_unique(hash(key), (key, position as u32), |entry| hash(entry.0));
        }
        is_new
    }

    pub(super) fn moved(&mut self, key: u64, position: usize) {
        if let Some(entry) = self.0.find_mut(hash(key), |entry| entry.0 == key) {
            entry.1 = position as u32;
        }
    }

    pub(super) fn remove(&mut self, key: u64) -> Option<usize> {
        let entry = self.0.find_entry(hash(key), |entry| entry.0 == key).ok()?;
        Some(entry.remove().0.1 as usize)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

//! A map whose entries each end at a time. It is for what is too rare for the timing wheel.

use alloc::collections::BTreeSet;
use core::hash::Hash;

use alife_core::WorldTime;

use super::{HashTable, sorted};

#[derive(Debug, Clone)]
pub(crate) struct Expiring<K, V = ()> {
    entries: HashTable<K, (V, WorldTime)>,
    soonest_first: BTreeSet<(WorldTime, K)>,
}

impl<K, V> Default for Expiring<K, V> {
    fn default() -> Self {
        Self { entries: HashTable::default(), soonest_first: BTreeSet::new() }
    }
}

impl<K: Copy + Ord + Hash, V> Expiring<K, V> {
    /// Adds an entry, in place of any with the same key.
    pub(crate) fn insert(&mut self, key: K, value: V, until: WorldTime) {
        self.remove(key);
        self.entries.insert(key, (value, until));
        self.soonest_first.insert((until, key));
    }

    pub(crate) fn remove(&mut self, key: K) -> Option<V> {
        let (value, until) = self.entries.remove(&key)?;
        self.soonest_first.remove(&(until, key));
        Some(value)
    }

    pub(crate) fn get(&self, key: K) -> Option<(&V, WorldTime)> {
        self.entries.get(&key).map(|(value, until)| (value, *until))
    }

    pub(crate) fn until(&self, key: K) -> Option<WorldTime> {
        self.get(key).map(|(_, until)| until)
    }

    /// The entry that ends first. It stays in the map until it is removed.
    pub(crate) fn soonest(&self) -> Option<(WorldTime, K)> {
        self.soonest_first.first().copied()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every entry, in the order of the keys.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (K, &V, WorldTime)> {
        sorted(&self.entries).into_iter().map(|(key, (value, until))| (key, value, *until))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = K> {
        self.iter().map(|(key, ..)| key)
    }
}

//! A small hash table, which lets scratch grow with the search and not with the map.

use alloc::vec;
use alloc::vec::Vec;

#[derive(Debug, Clone, Copy)]
struct Entry {
    key: u32,
    value: u32,
}

const VACANT: Entry = Entry { key: u32::MAX, value: 0 };

/// Maps keys below `u32::MAX` to values. Clearing it costs as much as it holds, however large it
/// once grew.
#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    entries: Vec<Entry>,
    used: Vec<u32>,
}

impl Table {
    pub(super) fn clear(&mut self) {
        for at in self.used.drain(..) {
            self.entries[at as usize] = VACANT;
        }
    }

    #[inline]
    pub(super) fn get(&self, key: u32) -> Option<u32> {
        self.entries.get(self.place(key)).filter(|entry| entry.key == key).map(|entry| entry.value)
    }

    /// Adds a key that is not there yet.
    #[inline]
    pub(super) fn insert(&mut self, key: u32, value: u32) {
        if 4 * self.used.len() >= self.entries.len() {
            self.grow();
        }
        let at = self.place(key);
        self.entries[at] = Entry { key, value };
        self.used.push(at as u32);
    }

    pub(super) fn memory_bytes(&self) -> usize {
        super::capacity_bytes(&self.entries) + super::capacity_bytes(&self.used)
    }

    /// Where the key is, or would go.
    #[inline]
    fn place(&self, key: u32) -> usize {
        let size = self.entries.len();
        let mut at = ((u64::from(key.wrapping_mul(0x9e37_79b9)) * size as u64) >> 32) as usize;
        while self.entries.get(at).is_some_and(|entry| entry.key != key && entry.key != VACANT.key)
        {
            at = (at + 1) & (size - 1);
        }
        at
    }

    #[cold]
    fn grow(&mut self) {
        let entries = vec![VACANT; (2 * self.entries.len()).max(256)];
        let old = core::mem::replace(self, Self { entries, used: Vec::new() });
        for entry in old.used.into_iter().map(|at| old.entries[at as usize]) {
            self.insert(entry.key, entry.value);
        }
    }
}

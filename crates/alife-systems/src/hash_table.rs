//! A hash table, for what is looked up far more often than it is listed.

use std::collections::HashMap;

/// No result may depend on the order in which it is iterated.
pub(crate) type HashTable<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

/// Every entry, in the order of the keys.
pub(crate) fn sorted<K: Copy + Ord, V: Copy>(table: &HashTable<K, V>) -> Vec<(K, V)> {
    let mut entries: Vec<_> = table.iter().map(|(key, value)| (*key, *value)).collect();
    entries.sort_unstable_by_key(|(key, _)| *key);
    entries
}

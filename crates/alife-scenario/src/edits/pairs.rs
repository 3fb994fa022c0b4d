//! Telling which entry of a list is which after an edit, when positions mean nothing.

use std::collections::{BTreeMap, BTreeSet};

/// The entries of an old list and a new one, paired off by ever looser likenesses.
pub(super) struct Pairs<'a, T> {
    old: &'a [T],
    new: &'a [T],
    /// Among entries that have the same key, those that are nearest in size are paired.
    size: fn(&T) -> u32,
    old_of_new: Vec<Option<usize>>,
    is_old_paired: Vec<bool>,
}

/// The size of each entry, with its position in its list.
type Entries = BTreeSet<(u32, usize)>;

impl<'a, T> Pairs<'a, T> {
    pub(super) fn new(old: &'a [T], new: &'a [T], size: fn(&T) -> u32) -> Self {
        let (old_of_new, is_old_paired) = (vec![None; new.len()], vec![false; old.len()]);
        Self { old, new, size, old_of_new, is_old_paired }
    }

    /// Pairs those that are left and have the same key.
    pub(super) fn by<K: Ord>(&mut self, key: impl Fn(&'a T) -> K) {
        self.by_among(key, |_| true, |_| true);
    }

    /// As `by`, but only among the old and the new entries that the two tests admit.
    pub(super) fn by_among<K: Ord>(
        &mut self,
        key: impl Fn(&'a T) -> K,
        admits_old: impl Fn(&'a T) -> bool,
        admits_new: impl Fn(&'a T) -> bool,
    ) {
        let mut alike: BTreeMap<K, (Entries, Entries)> = BTreeMap::new();
        for (at, entry) in self.old.iter().enumerate() {
            if !self.is_old_paired[at] && admits_old(entry) {
                alike.entry(key(entry)).or_default().0.insert(((self.size)(entry), at));
            }
        }
        for (at, entry) in self.new.iter().enumerate() {
            if self.old_of_new[at].is_none() && admits_new(entry) {
                alike.entry(key(entry)).or_default().1.insert(((self.size)(entry), at));
            }
        }
        for (old, new) in alike.into_values() {
            let pairs = if old.len() <= new.len() {
                nearest_for_each(&old, new)
            } else {
                nearest_for_each(&new, old).into_iter().map(|(new, old)| (old, new)).collect()
            };
            for (old, new) in pairs {
                (self.old_of_new[new], self.is_old_paired[old]) = (Some(old), true);
            }
        }
    }

    /// The position of the old entry that a new one is.
    pub(super) fn old_of(&self, new: usize) -> Option<usize> {
        self.old_of_new[new]
    }

    /// The positions of the old entries that no new one is.
    pub(super) fn removed(&self) -> impl Iterator<Item = usize> {
        (0..self.old.len()).filter(|at| !self.is_old_paired[*at])
    }
}

/// Gives each of `few` the one of `many` that is nearest in size and not yet taken.
fn nearest_for_each(few: &Entries, mut many: Entries) -> Vec<(usize, usize)> {
    let take_nearest = |&(size, at): &(u32, usize)| {
        let around = [many.range((size, 0)..).next(), many.range(..(size, 0)).next_back()];
        let nearest =
            *around.into_iter().flatten().min_by_key(|(other, _)| other.abs_diff(size))?;
        many.remove(&nearest);
        Some((at, nearest.1))
    };
    few.iter().filter_map(take_nearest).collect()
}

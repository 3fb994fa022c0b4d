//! Every herd, with the timers and the counts that follow from them.

use alloc::collections::{BTreeMap, BTreeSet};

use alife_world::{GroupId, MapId, WorldTime};

use crate::herd::Herd;

#[derive(Debug, Default)]
pub(crate) struct Herds {
    all: BTreeMap<GroupId, Herd>,
    timers: BTreeSet<(WorldTime, GroupId)>,
    on_map: BTreeMap<(u8, MapId), u64>,
    in_all: BTreeMap<u8, u64>,
}

impl Herds {
    pub(crate) fn all(&self) -> &BTreeMap<GroupId, Herd> {
        &self.all
    }

    pub(crate) fn get(&self, group: GroupId) -> Option<Herd> {
        self.all.get(&group).copied()
    }

    /// The herd that is to be looked at first, and when.
    pub(crate) fn next_due(&self) -> Option<(WorldTime, GroupId)> {
        self.timers.first().copied()
    }

    pub(crate) fn animals_on(&self, species: u8, map: MapId) -> u64 {
        self.on_map.get(&(species, map)).copied().unwrap_or(0)
    }

    pub(crate) fn animals(&self, species: u8) -> u64 {
        self.in_all.get(&species).copied().unwrap_or(0)
    }

    /// Adds a herd, or replaces what was known of it.
    pub(crate) fn put(&mut self, group: GroupId, herd: Herd) {
        if let Some(old) = self.all.insert(group, herd) {
            self.unlist(group, &old);
        }
        self.timers.insert((herd.due, group));
        self.counts_of(&herd).into_iter().for_each(|count| *count += u64::from(herd.size));
    }

    pub(crate) fn remove(&mut self, group: GroupId) -> Option<Herd> {
        let herd = self.all.remove(&group)?;
        self.unlist(group, &herd);
        Some(herd)
    }

    fn unlist(&mut self, group: GroupId, herd: &Herd) {
        self.timers.remove(&(herd.due, group));
        self.counts_of(herd).into_iter().for_each(|count| *count -= u64::from(herd.size));
    }

    fn counts_of(&mut self, herd: &Herd) -> [&mut u64; 2] {
        [
            self.on_map.entry((herd.species, herd.home.map)).or_default(),
            self.in_all.entry(herd.species).or_default(),
        ]
    }
}

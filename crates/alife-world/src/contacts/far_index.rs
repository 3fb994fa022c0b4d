//! An index of the few groups that see, or are seen, from farther than most. With it the others
//! search only as far as they see themselves.

use alloc::collections::BTreeMap;
use core::fmt;

use alife_core::{MapId, Place};
use alife_spatial::{Grid, Handle};
use serde::{Deserialize, Serialize};

use crate::content::MapDefinition;
use crate::entity::{SideId, Sides};
use crate::geometry::{grid_for, grid_point, remove_from_grid};
use crate::storage::{HashTable, sorted};

/// Where the index has a group.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct FarEntry {
    pub(crate) place: Place,
    pub(crate) side: SideId,
    /// Its range in metres, rounded up so that few differ.
    pub(crate) range: u32,
}

/// It has a grid for each map and each range, so that one very long range widens no other search.
#[derive(Clone, Default)]
pub(crate) struct FarIndex {
    grids: BTreeMap<(MapId, u32), Grid>,
    entries: HashTable<u32, (FarEntry, Option<Handle>)>,
}

impl fmt::Debug for FarIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entries()).finish()
    }
}

impl FarIndex {
    /// Adds the group in a slot, or moves it. Its place must be on one of the maps.
    pub(crate) fn insert(&mut self, maps: &[MapDefinition], slot: u32, entry: FarEntry) {
        self.remove(slot);
        let (key, map) = ((entry.place.map, entry.range), &maps[entry.place.map.index()]);
        if !self.grids.contains_key(&key) {
            self.grids.extend(grid_for(map, entry.range as f32, 256.0).map(|grid| (key, grid)));
        }
        let (point, mask) = (grid_point(entry.place.point), Sides::from(entry.side).0);
        let handle = self.grids.get_mut(&key).and_then(|grid| grid.insert(point, mask, slot).ok());
        self.entries.insert(slot, (entry, handle));
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        if let Some((entry, mut handle)) = self.entries.remove(&slot)
            && let Some(grid) = self.grids.get_mut(&(entry.place.map, entry.range))
        {
            remove_from_grid(grid, &mut handle);
        }
    }

    /// Visits the slot of each group of these sides whose entry is within its range, times `scale`,
    /// plus `margin`.
    pub(crate) fn for_each_candidate(
        &self,
        centre: Place,
        scale: f64,
        margin: f64,
        sides: Sides,
        mut visit: impl FnMut(u32),
    ) {
        for ((_, range), grid) in self.grids.range((centre.map, 0)..=(centre.map, u32::MAX)) {
            let radius = (f64::from(*range) * scale + margin) as f32;
            grid.for_each_within(grid_point(centre.point), radius, sides.0, &mut visit);
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (u32, FarEntry)> {
        sorted(&self.entries).into_iter().map(|(slot, (entry, _))| (slot, *entry))
    }
}

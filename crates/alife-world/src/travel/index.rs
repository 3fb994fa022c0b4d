//! The spatial indexes of one map.

use core::hint::black_box;

use alife_spatial::Grid;

use super::schedule::BATCH;
use crate::roster::{GroupKey, flag};
use crate::storage::Key;
use crate::{Error, MapDefinition, MapId, Place, Point, Sides, World};

/// How far a group may be from its anchor in the index, in metres. Queries widen by this and then
/// test exact positions, so a mover updates the index once in twice this distance.
pub(crate) const SLACK: f64 = 170.0;

/// What blank rows hold until they are filled.
pub(crate) fn nowhere() -> Place {
    Place::new(MapId::FIRST, Point::default())
}

pub(crate) fn anchor_of(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

#[derive(Clone)]
pub(crate) struct MapIndex {
    pub(crate) groups: Grid,
    pub(crate) parked: Grid,
    pub(crate) sites: Grid,
}

impl core::fmt::Debug for MapIndex {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("MapIndex").field("groups", &self.groups.len()).finish_non_exhaustive()
    }
}

impl MapIndex {
    pub(crate) fn new(map: &MapDefinition) -> Result<Self, Error> {
        let size = map.size.map(|metres| metres as f32);
        let grid = |cell: f32, most_cells: f32| {
            Grid::new([0.0; 2], size, cell.max(size[0].max(size[1]) / most_cells)).map_err(|_| {
                Error::invalid(alloc::format!("map `{}`", map.name), "cannot be indexed")
            })
        };
        Ok(Self {
            groups: grid(512.0, 1024.0)?,
            parked: grid(2048.0, 128.0)?,
            sites: grid(2048.0, 128.0)?,
        })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.groups.memory_bytes() + self.parked.memory_bytes() + self.sites.memory_bytes()
    }
}

impl World {
    /// Puts a group in its map's index, where those around it will see it.
    pub(crate) fn index_group(&mut self, key: GroupKey) {
        let row = &mut self.groups[key];
        let anchor = anchor_of(row.leg.anchor(self.now).0);
        let index = &mut self.maps[row.map.index()].groups;
        row.handle = index.insert(anchor, Sides::from(row.side).0, key.slot()).ok();
        row.set(flag::DISTURBED, true);
        self.refresh(key);
    }

    /// Takes a group out of its map's index, and has those who saw it there look again.
    pub(crate) fn unindex_group(&mut self, key: GroupKey) {
        self.disturb(key);
        let row = &mut self.groups[key];
        if let Some(handle) = row.handle.take() {
            _ = self.maps[row.map.index()].groups.remove(handle);
        }
    }

    /// Every group of these sides that may be within the radius, and some that are not.
    #[inline]
    pub(crate) fn candidates(
        &self,
        centre: Place,
        radius: f64,
        sides: Sides,
        mut visit: impl FnMut(GroupKey),
    ) {
        if let Some(map) = self.maps.get(centre.map.index()) {
            let radius = (radius + SLACK) as f32;
            map.groups.for_each_within(anchor_of(centre.point), radius, sides.0, |slot| {
                visit(Key::at(slot))
            });
        }
    }

    /// Every group of these sides that is within the radius, with its distance.
    #[inline]
    pub(crate) fn within(
        &self,
        centre: Place,
        radius: f64,
        sides: Sides,
        mut visit: impl FnMut(GroupKey, f64),
    ) {
        let (mut batch, mut len) = ([Key::at(0); BATCH], 0);
        let mut visit_all = |keys: &[GroupKey]| {
            // With no branch on what is read, the processor fetches many rows at once.
            let (mut hits, mut count) = ([(Key::at(0), 0.0); BATCH], 0);
            for &key in keys {
                black_box(self.groups.holds(key));
                let distance = self.groups[key].leg.at(self.now).distance(centre.point);
                hits[count % BATCH] = (key, distance);
                count += usize::from(distance <= radius);
            }
            hits[..count].iter().for_each(|&(key, distance)| visit(key, distance));
        };
        self.candidates(centre, radius, sides, |key| {
            batch[len % BATCH] = key;
            len += 1;
            if len % BATCH == 0 {
                visit_all(&batch);
            }
        });
        if len % BATCH > 0 {
            visit_all(&batch[..len % BATCH]);
        }
    }
}

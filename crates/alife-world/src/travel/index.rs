//! The spatial indexes of groups and of parked vehicles.

use alloc::vec::Vec;
use core::fmt;

use alife_core::{MapId, Place, Point};
use alife_spatial::{Grid, Handle};

use crate::content::MapDefinition;
use crate::entity::Sides;
use crate::error::Error;
use crate::geometry::{grid_for, grid_point, remove_from_grid};
use crate::leg::SLACK;
use crate::roster::{GroupKey, GroupRow, VehicleKey, VehicleRow};
use crate::storage::Key;

/// How many groups are fetched from memory together.
pub(crate) const BATCH: usize = 64;

#[derive(Clone)]
struct MapIndex {
    groups: Grid,
    parked: Grid,
}

/// Finds groups by their anchors, and parked vehicles by their places.
///
/// Places are checked and the roster has no more rows than an index holds, so adding one cannot
/// fail. If it did, the row would have no handle, which the audit reports.
#[derive(Clone)]
pub(crate) struct SpatialIndex {
    maps: Vec<MapIndex>,
}

impl fmt::Debug for SpatialIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpatialIndex").field("maps", &self.maps.len()).finish_non_exhaustive()
    }
}

impl SpatialIndex {
    pub(crate) fn new(maps: &[MapDefinition]) -> Result<Self, Error> {
        let index_of = |map| {
            Ok(MapIndex {
                groups: grid_for(map, 512.0, 1024.0)?,
                parked: grid_for(map, 2048.0, 128.0)?,
            })
        };
        Ok(Self { maps: maps.iter().map(index_of).collect::<Result<_, Error>>()? })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.maps.iter().map(|map| map.groups.memory_bytes() + map.parked.memory_bytes()).sum()
    }

    pub(crate) fn insert_group(&mut self, key: GroupKey, row: &mut GroupRow, anchor: Point) {
        let grid = &mut self.maps[row.map.index()].groups;
        row.handle = grid.insert(grid_point(anchor), Sides::from(row.side).0, key.slot()).ok();
    }

    #[inline]
    pub(crate) fn move_group(&mut self, map: MapId, handle: Handle, anchor: Point) {
        let moved = self.maps[map.index()].groups.move_to(handle, grid_point(anchor));
        debug_assert!(moved.is_ok(), "a group's handle is current, and its anchor is finite");
    }

    pub(crate) fn remove_group(&mut self, row: &mut GroupRow) {
        remove_from_grid(&mut self.maps[row.map.index()].groups, &mut row.handle);
    }

    /// Where the index has a group.
    #[inline]
    pub(crate) fn anchor(&self, row: &GroupRow) -> Option<[f32; 2]> {
        self.maps[row.map.index()].groups.position(row.handle?)
    }

    pub(crate) fn insert_parked(&mut self, key: VehicleKey, row: &mut VehicleRow) {
        let grid = &mut self.maps[row.pose.place.map.index()].parked;
        row.handle = grid.insert(grid_point(row.pose.place.point), u32::MAX, key.slot()).ok();
    }

    pub(crate) fn remove_parked(&mut self, row: &mut VehicleRow) {
        remove_from_grid(&mut self.maps[row.pose.place.map.index()].parked, &mut row.handle);
    }

    /// Visits every parked vehicle within the radius, and some just beyond it.
    #[inline]
    pub(crate) fn for_each_parked_candidate(
        &self,
        centre: Place,
        radius: f64,
        mut visit: impl FnMut(VehicleKey),
    ) {
        if let Some(map) = self.maps.get(centre.map.index()) {
            let radius = radius as f32 + 2.0;
            map.parked.for_each_within(grid_point(centre.point), radius, u32::MAX, |slot| {
                visit(Key::at(slot))
            });
        }
    }

    /// Visits every group of these sides that is within the radius, and some that are not.
    #[inline]
    pub(crate) fn for_each_candidate(
        &self,
        centre: Place,
        radius: f64,
        sides: Sides,
        mut visit: impl FnMut(GroupKey),
    ) {
        if let Some(map) = self.maps.get(centre.map.index()) {
            let radius = (radius + SLACK) as f32;
            map.groups.for_each_within(grid_point(centre.point), radius, sides.0, |slot| {
                visit(Key::at(slot))
            });
        }
    }
}

//! How far each group's weapons reach, and an index of the few that reach far.
//!
//! Every mover searches the main index as far as ordinary weapons reach. Groups with longer ones are
//! also in small indexes of their own, by range, so that a few tanks do not widen everyone's search.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use alife_core::{MapId, Place, Point};
use alife_spatial::{Grid, Handle};

use crate::content::MapDefinition;
use crate::entity::Sides;
use crate::geometry::{grid_for, grid_point, remove_from_grid};
use crate::leg::SLACK;
use crate::roster::{GroupKey, GroupRow};
use crate::storage::Key;

/// A row keeps its range in steps of so many metres, which fit a byte.
const STEP: f64 = 20.0;
/// The longest range, in steps, for which everyone searches the main index.
const ORDINARY: u8 = 32;
/// The longest range, in steps, of each further index.
const TIERS: [u8; 3] = [64, 128, u8::MAX];

pub(crate) fn to_range_steps(metres: f64) -> u8 {
    libm::ceil(metres / STEP) as u8
}

pub(crate) fn from_range_steps(steps: u8) -> f64 {
    f64::from(steps) * STEP
}

/// From how many metres each kind of member and vehicle can open fire, up to 5,100. What a list
/// leaves out is unarmed.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct WeaponRanges {
    /// By position in [`World::classes`](crate::World::classes).
    pub classes: Vec<f64>,
    /// By position in [`World::vehicle_kinds`](crate::World::vehicle_kinds).
    pub vehicles: Vec<f64>,
    /// By position in [`World::factions`](crate::World::factions), for those whose members are all
    /// armed alike whatever their class.
    pub factions: Vec<Option<f64>>,
}

#[derive(Clone, Default)]
pub(crate) struct WeaponIndex {
    pub(crate) ranges: Arc<WeaponRanges>,
    /// The longest of the ordinary ranges, in metres.
    ordinary: f64,
    /// Each map's index for each tier, from when it is first needed.
    grids: Vec<[Option<Grid>; TIERS.len()]>,
    handles: BTreeMap<u32, Handle>,
}

impl fmt::Debug for WeaponIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WeaponIndex").field("groups", &self.handles.len()).finish_non_exhaustive()
    }
}

fn tier_of(row: &GroupRow) -> Option<usize> {
    TIERS.iter().position(|most| (ORDINARY + 1..=*most).contains(&row.weapon_range))
}

impl WeaponIndex {
    /// Takes new ranges. The caller then brings each group up to date.
    pub(crate) fn set_ranges(&mut self, ranges: Arc<WeaponRanges>) {
        let all =
            ranges.classes.iter().chain(&ranges.vehicles).chain(ranges.factions.iter().flatten());
        let ordinary = all.map(|metres| to_range_steps(*metres)).filter(|it| *it <= ORDINARY).max();
        self.ordinary = from_range_steps(ordinary.unwrap_or(0));
        self.ranges = ranges;
    }

    /// How far a group searches the main index for those who could fire on it, or it on them.
    #[inline]
    pub(crate) fn search_radius(&self, row: &GroupRow) -> f64 {
        self.ordinary.max(from_range_steps(row.weapon_range))
    }

    fn grid_of(&mut self, map: MapId, tier: usize) -> Option<&mut Grid> {
        self.grids.get_mut(map.index())?[tier].as_mut()
    }

    /// Adds a group, if its range is long. If that failed it would be missing, which the audit reports.
    pub(crate) fn insert(
        &mut self,
        maps: &[MapDefinition],
        key: GroupKey,
        row: &GroupRow,
        anchor: Point,
    ) {
        let Some(tier) = tier_of(row) else { return };
        self.grids.resize_with(maps.len(), Default::default);
        let grid = &mut self.grids[row.map.index()][tier];
        if grid.is_none() {
            *grid =
                grid_for(&maps[row.map.index()], from_range_steps(TIERS[tier]) as f32, 256.0).ok();
        }
        let insert = |grid: &mut Grid| {
            grid.insert(grid_point(anchor), Sides::from(row.side).0, key.slot()).ok()
        };
        self.handles.extend(grid.as_mut().and_then(insert).map(|handle| (key.slot(), handle)));
    }

    #[inline]
    pub(crate) fn move_group(&mut self, key: GroupKey, row: &GroupRow, anchor: Point) {
        if row.weapon_range > ORDINARY
            && let Some(&handle) = self.handles.get(&key.slot())
            && let Some(grid) = tier_of(row).and_then(|tier| self.grid_of(row.map, tier))
        {
            let moved = grid.move_to(handle, grid_point(anchor));
            debug_assert!(moved.is_ok(), "a group's handle is current, and its anchor is finite");
        }
    }

    pub(crate) fn remove(&mut self, key: GroupKey, row: &GroupRow) {
        let Some(tier) = tier_of(row) else { return };
        let mut handle = self.handles.remove(&key.slot());
        if let Some(grid) = self.grid_of(row.map, tier) {
            remove_from_grid(grid, &mut handle);
        }
    }

    /// Whether a group is in the index exactly if its range is long.
    pub(crate) fn agrees_with(&self, key: GroupKey, row: &GroupRow) -> bool {
        self.handles.contains_key(&key.slot()) == tier_of(row).is_some()
    }

    /// Visits every group of these sides whose long range comes within `margin` of a place, and some
    /// whose range does not.
    #[inline]
    pub(crate) fn for_each_candidate(
        &self,
        centre: Place,
        margin: f64,
        sides: Sides,
        mut visit: impl FnMut(GroupKey),
    ) {
        let Some(grids) = self.grids.get(centre.map.index()) else { return };
        for (grid, most) in grids.iter().zip(TIERS) {
            let radius = (from_range_steps(most) + margin + SLACK) as f32;
            if let Some(grid) = grid {
                grid.for_each_within(grid_point(centre.point), radius, sides.0, |slot| {
                    visit(Key::at(slot))
                });
            }
        }
    }
}

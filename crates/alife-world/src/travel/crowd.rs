//! A fine index of the groups in a crowd. Anchors are too rough to tell them apart, so each would
//! have to read all the others. One index of exact positions answers for all of them instead.

use alloc::vec::Vec;

use alife_core::{GroupId, Point};
use alife_spatial::{Grid, Handle, Neighbour};

use crate::entity::{SideId, Sides};
use crate::geometry::{grid_point, remove_from_grid};
use crate::roster::GroupKey;

/// More than the rounding of single precision, as a share of the index's radius.
const ROUNDING: f32 = 1e-5;
/// The width of a cell of the index, as a share of its radius.
const CELL: f32 = 1.0 / 64.0;

/// A group in a crowd.
#[derive(Debug, Clone, Copy)]
pub(super) struct CrowdEntry {
    pub(super) point: Point,
    pub(super) side: SideId,
    pub(super) id: GroupId,
    pub(super) key: GroupKey,
}

/// A group that was seen, with its squared distance first so that the least is the nearest.
pub(super) type Sighting = (f64, GroupId);

pub(super) fn nearer(best: Option<Sighting>, seen: Sighting) -> Option<Sighting> {
    Some(best.filter(|best| *best < seen).unwrap_or(seen))
}

#[derive(Debug, Clone, Default)]
pub(super) struct Crowd {
    pub(super) entries: Vec<CrowdEntry>,
    centre: Point,
    radius: f64,
    /// It covers the square from −1 to 1, to which the crowd is scaled, and is empty between uses.
    grid: Option<Grid>,
    handles: Vec<Handle>,
    nearest: Vec<Neighbour>,
}

impl Crowd {
    fn scaled(&self, point: Point) -> [f32; 2] {
        grid_point((point - self.centre) * (1.0 / self.radius))
    }

    /// Sorts the entries and indexes them. They lie within about `radius` of `centre`.
    pub(super) fn index_entries(&mut self, centre: Point, radius: f64) {
        (self.centre, self.radius) = (centre, radius);
        let spot =
            |entry: &CrowdEntry| (entry.point.x.to_bits(), entry.point.y.to_bits(), entry.side);
        self.entries.sort_unstable_by_key(|entry| (spot(entry), entry.id));
        for (at, entry) in self.entries.iter().enumerate() {
            // Of a side's groups on one spot, only the first is ever met, or the second by the
            // first.
            if at < 2 || spot(&self.entries[at - 2]) != spot(entry) {
                let (point, mask) = (self.scaled(entry.point), Sides::from(entry.side).0);
                let square = || Grid::new([-1.0; 2], [1.0; 2], CELL).expect("a plain square");
                // This cannot fail, since the point is finite and the world's own index holds as
                // many.
                self.handles
                    .extend(self.grid.get_or_insert_with(square).insert(point, mask, at as u32));
            }
        }
    }

    /// The nearest of a group's enemies within its range. `known_enemy` is the distance to any one
    /// of them: if that is short it bounds the search, which saves a search for the nearest.
    pub(super) fn nearest_enemy(
        &mut self,
        seeker: &CrowdEntry,
        enemies: Sides,
        range: f64,
        known_enemy: Option<f64>,
    ) -> Option<Sighting> {
        let (at, grid) = (self.scaled(seeker.point), self.grid.as_ref()?);
        let known_enemy = known_enemy.map(|metres| (metres / self.radius) as f32);
        let radius = known_enemy.filter(|apart| *apart < CELL).unwrap_or_else(|| {
            // A side that is its own enemy finds the seeker first.
            let wanted = 1 + usize::from(enemies.contains(seeker.side));
            let limit = (range / self.radius) as f32 + ROUNDING;
            grid.k_nearest(at, limit, enemies.0, wanted, &mut self.nearest);
            self.nearest.last().map_or(0.0, |last| last.distance)
        });
        let mut best = None;
        grid.for_each_within(at, radius + ROUNDING, enemies.0, |other| {
            let other = &self.entries[other as usize];
            let squared = other.point.distance_squared(seeker.point);
            if other.key != seeker.key && squared <= range * range {
                best = nearer(best, (squared, other.id));
            }
        });
        best
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        let Some(grid) = &mut self.grid else { return };
        for handle in self.handles.drain(..) {
            remove_from_grid(grid, &mut Some(handle));
        }
    }
}

//! What grows on the ground. Only cells that have been grazed are kept, and their regrowth is worked
//! out when they are next asked about.

use alloc::collections::BTreeMap;

use alife_world::behaviour::Ground;
use alife_world::{MapId, Place, Point, Senses, World, WorldTime};
use serde::{Deserialize, Serialize};

use crate::hours::DAY;
use crate::settings::WildlifeSettings;

/// The least and the greatest side of a cell, in metres.
const CELL_SIDES: [f64; 2] = [250.0, 4000.0];
/// A cell yields at least this share of what the hungriest herd needs, so that no herd starves only
/// because it cannot move on quickly enough.
const LEAST_YIELD: f64 = 1.0 / 8.0;
/// Where in a cell the ground is looked at, as shares of its side.
const SAMPLES: [[f64; 2]; 4] = [[0.125, 0.375], [0.375, 0.875], [0.625, 0.125], [0.875, 0.625]];
/// The share of a full stock at which an animal finds half of what it wants, and so holds its numbers.
const STEADY_SHARE: f64 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub(crate) map: MapId,
    pub(crate) row: u32,
    pub(crate) column: u32,
}

impl Cell {
    pub(crate) fn at(place: Place, side: f64) -> Self {
        let Place { map, point } = place;
        Self { map, row: (point.y / side) as u32, column: (point.x / side) as u32 }
    }

    pub(crate) fn point(self, side: f64, [east, north]: [f64; 2]) -> Point {
        Point::new((f64::from(self.column) + east) * side, (f64::from(self.row) + north) * side)
    }
}

/// What is kept of one cell. Each pair is for grass and for browse.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Patch {
    /// How much grows there, where a cell of the best ground has 1 in all.
    fertility: [f32; 2],
    /// The share of a full stock that stood when it was last grazed.
    standing: [f32; 2],
    grazed: WorldTime,
}

/// One cell as it is now.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pasture {
    cell: Cell,
    patch: Patch,
    /// The rations in a full stock of the best ground.
    best_stock: f64,
}

/// Every cell that has been grazed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Land {
    pub(crate) cell_side: f64,
    pub(crate) patches: BTreeMap<Cell, Patch>,
}

impl Default for Land {
    fn default() -> Self {
        Self { cell_side: CELL_SIDES[0], patches: BTreeMap::new() }
    }
}

fn daily_yield(settings: &WildlifeSettings, cell_side: f64) -> f64 {
    settings.forage * cell_side * cell_side / 1e6
}

/// How many days' yield a full stock holds.
pub(crate) fn days_in_stock(settings: &WildlifeSettings) -> f64 {
    settings.regrowth.as_secs_f64() / DAY.as_secs_f64() / (1.0 - STEADY_SHARE)
}

pub(crate) fn is_on_map(world: &World, Place { map, point }: Place) -> bool {
    let holds = |[width, height]: [f64; 2]| {
        (0.0..=width).contains(&point.x) && (0.0..=height).contains(&point.y)
    };
    world.maps().get(map.index()).is_some_and(|map| holds(map.size))
}

fn fertility_of(ground: Option<Ground>) -> [f64; 2] {
    // A map with no terrain has both in equal parts.
    let Some(ground) = ground else { return [0.5; 2] };
    if ground.depth > 0.0 || ground.is_built_up || ground.is_road {
        return [0.0; 2];
    }
    let soil = (1.6 - 2.0 * ground.slope).clamp(0.0, 1.0);
    if ground.is_wooded { [0.2 * soil, 0.8 * soil] } else { [0.8 * soil, 0.2 * soil] }
}

impl Land {
    /// Untouched land, in cells that suit a herd which needs so many rations a day.
    pub(crate) fn new(settings: &WildlifeSettings, greatest_need: f64) -> Self {
        let mut cell_side = CELL_SIDES[0];
        while cell_side < CELL_SIDES[1]
            && daily_yield(settings, cell_side) < greatest_need * LEAST_YIELD
        {
            cell_side *= 2.0;
        }
        Self { cell_side, patches: BTreeMap::new() }
    }

    pub(crate) fn is_sound(&self) -> bool {
        let are_shares = |pair: [f32; 2]| pair.iter().all(|share| (0.0..=1.0).contains(share));
        (CELL_SIDES[0]..=CELL_SIDES[1]).contains(&self.cell_side)
            && self.patches.values().all(|it| are_shares(it.fertility) && are_shares(it.standing))
    }

    fn fertility(&self, world: &World, senses: &dyn Senses, cell: Cell) -> [f32; 2] {
        let places = SAMPLES.map(|at| Place::new(cell.map, cell.point(self.cell_side, at)));
        let mut sum = [0.0; 2];
        for place in places.into_iter().filter(|place| is_on_map(world, *place)) {
            let [grass, browse] = fertility_of(senses.ground(place));
            sum = [sum[0] + grass, sum[1] + browse];
        }
        sum.map(|sum| (sum / SAMPLES.len() as f64) as f32)
    }

    pub(crate) fn pasture(
        &self,
        (world, senses): (&World, &dyn Senses),
        settings: &WildlifeSettings,
        cell: Cell,
    ) -> Pasture {
        let now = world.now();
        let (fertility, standing) = match self.patches.get(&cell) {
            Some(patch) => {
                let age = (now - patch.grazed).as_secs_f64() / settings.regrowth.as_secs_f64();
                let still_lacking = libm::exp(-age) as f32;
                (patch.fertility, patch.standing.map(|share| 1.0 - (1.0 - share) * still_lacking))
            }
            None => (self.fertility(world, senses, cell), [1.0; 2]),
        };
        let best_stock = daily_yield(settings, self.cell_side) * days_in_stock(settings);
        Pasture { cell, patch: Patch { fertility, standing, grazed: now }, best_stock }
    }

    pub(crate) fn keep(&mut self, pasture: Pasture) {
        self.patches.insert(pasture.cell, pasture.patch);
    }
}

impl Pasture {
    /// The rations of grass and of browse in a full stock.
    pub(crate) fn capacity(&self) -> [f64; 2] {
        self.patch.fertility.map(|fertility| f64::from(fertility) * self.best_stock)
    }

    /// The rations of each that stand now.
    pub(crate) fn standing(&self) -> [f64; 2] {
        [0, 1].map(|kind| self.capacity()[kind] * f64::from(self.patch.standing[kind]))
    }

    /// The rations that stand of the kinds that a species eats.
    pub(crate) fn food(&self, plants: [bool; 2]) -> f64 {
        (0..2).filter(|kind| plants[*kind]).map(|kind| self.standing()[kind]).sum()
    }

    /// The share of its growth that is browse, and so about how wooded it is.
    pub(crate) fn browse_share(&self) -> f64 {
        let [grass, browse] = self.patch.fertility.map(f64::from);
        browse / (grass + browse).max(f64::MIN_POSITIVE)
    }

    /// Feeds animals that want so many rations, and gives what they get. They eat at the square root
    /// of the share that stands, so thin forage feeds them less well before it is gone.
    pub(crate) fn graze(&mut self, plants: [bool; 2], wanted: f64) -> f64 {
        let (food, standing, capacity) = (self.food(plants), self.standing(), self.capacity());
        let mut eaten = 0.0;
        for kind in (0..2).filter(|kind| plants[*kind] && standing[*kind] > 0.0) {
            let effort = wanted * standing[kind] / food;
            let root =
                libm::sqrt(standing[kind] / capacity[kind]) - effort / (2.0 * capacity[kind]);
            let left = root.max(0.0) * root.max(0.0);
            eaten += standing[kind] - left * capacity[kind];
            self.patch.standing[kind] = left as f32;
        }
        eaten.clamp(0.0, wanted)
    }
}

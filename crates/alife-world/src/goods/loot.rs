//! The goods that lie with corpses and wrecks, until they are taken or expire.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use alife_core::{MapId, Place, WorldTime};
use serde::{Deserialize, Serialize};

use crate::entity::Entity;
use crate::storage::Expiring;

/// The width of a cell of the index, in metres.
const CELL: f64 = 1000.0;

/// Goods that lie with a corpse or a wreck. They stay under the id that it had, so
/// [`World::goods`](crate::World::goods) reads them and
/// [`move_goods`](crate::Editor::move_goods) takes them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Loot {
    /// The dead member or the destroyed vehicle.
    pub holder: Entity,
    /// Where it fell.
    pub at: Place,
    /// When the goods that are still there expire.
    pub until: WorldTime,
}

type Cell = (MapId, i32, i32);

fn cell_of(place: Place) -> Cell {
    (place.map, (place.point.x / CELL) as i32, (place.point.y / CELL) as i32)
}

/// Where each corpse or wreck with goods lies, and until when.
#[derive(Debug, Clone, Default)]
pub(crate) struct LootTable {
    by_holder: Expiring<Entity, Place>,
    /// The holder is optional only so that `None` can be the lower bound of a cell.
    by_cell: BTreeSet<(Cell, Option<Entity>)>,
}

impl LootTable {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Loot> + '_ {
        self.by_holder.iter().map(|(holder, at, until)| Loot { holder, at: *at, until })
    }

    pub(crate) fn get(&self, holder: Entity) -> Option<Loot> {
        self.by_holder.get(holder).map(|(at, until)| Loot { holder, at: *at, until })
    }

    /// The loot that expires first.
    pub(crate) fn soonest(&self) -> Option<(WorldTime, Entity)> {
        self.by_holder.soonest()
    }

    /// The loot within a radius, nearest first, and by holder among equals.
    pub(crate) fn within(&self, centre: Place, radius: f64) -> Vec<Loot> {
        let cell = |metres: f64| (metres / CELL) as i32;
        let (west, east) = (cell(centre.point.x - radius), cell(centre.point.x + radius));
        let (south, north) = (cell(centre.point.y - radius), cell(centre.point.y + radius));
        let mut found = Vec::new();
        let mut next = Some((west, south));
        // Each seek skips to the next cell that has loot, so empty ground costs nothing.
        while let Some((x, y)) = next.take() {
            for &((map, x, y), holder) in self.by_cell.range(((centre.map, x, y), None)..) {
                if map != centre.map || x > east {
                    break;
                }
                if y < south || y > north {
                    next = Some((if y < south { x } else { x + 1 }, south));
                    break;
                }
                found.extend(holder.and_then(|holder| self.get(holder)));
            }
        }
        let distance = |loot: &Loot| loot.at.distance(centre);
        found.retain(|loot| distance(loot) <= radius);
        found.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.holder.cmp(&b.holder)));
        found
    }

    /// Lists loot. A holder that is listed already keeps its place and its time.
    pub(crate) fn add(&mut self, loot: Loot) {
        if self.get(loot.holder).is_none() {
            self.by_holder.insert(loot.holder, loot.at, loot.until);
            self.by_cell.insert((cell_of(loot.at), Some(loot.holder)));
        }
    }

    /// Takes loot off the list, and returns where it lay.
    pub(crate) fn remove(&mut self, holder: Entity) -> Option<Place> {
        let at = self.by_holder.remove(holder)?;
        self.by_cell.remove(&(cell_of(at), Some(holder)));
        Some(at)
    }
}

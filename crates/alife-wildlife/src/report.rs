//! What a host can ask about populations and forage.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Place, Point, Senses, World};
use serde::{Deserialize, Serialize};

use crate::forage::{self, Cell};
use crate::memory::{self, FIRST_CONDITION};
use crate::wildlife::Wildlife;

/// The most cells of forage that one question may add up.
const MOST_CELLS: u64 = 4_000_000;

/// How one species is doing, on all maps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Population {
    /// The name of the species.
    pub species: String,
    /// Its herds.
    pub herds: u64,
    /// The animals in them.
    pub animals: u64,
    /// Their mean condition, from 0 to 1. They starve below 0.3, and multiply above 0.5.
    pub condition: f64,
    /// How many have been born.
    pub born: u64,
    /// How many have come from beyond the map.
    pub immigrated: u64,
    /// How many have died of hunger.
    pub starved: u64,
    /// How many have died of old age.
    pub died_of_age: u64,
    /// How many have been killed by other wildlife.
    pub preyed_on: u64,
    /// How many have been killed by anything else.
    pub killed: u64,
}

/// One kind of forage in an area.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ForageStock {
    /// The rations that stand now.
    pub standing: f64,
    /// The rations that would stand if nothing grazed.
    pub capacity: f64,
    /// The rations that it yields in a day under steady grazing, and so how many animals with an
    /// appetite of 1 it bears.
    pub daily_yield: f64,
}

/// The forage in an area.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Forage {
    /// What grows mostly on open ground.
    pub grass: ForageStock,
    /// What grows mostly in woods.
    pub browse: ForageStock,
}

impl Wildlife {
    /// How each species is doing. It reads every group.
    pub fn populations(&self, world: &World) -> Vec<Population> {
        let mut all: Vec<Population> = Vec::new();
        for (number, species) in (0..).zip(&self.species) {
            let counts = self.memory.counts.get(&number).copied().unwrap_or_default();
            let by_nature = counts.starved + counts.died_of_age + counts.preyed_on;
            all.push(Population {
                species: species.name().into(),
                born: counts.born,
                immigrated: counts.immigrated,
                starved: counts.starved,
                died_of_age: counts.died_of_age,
                preyed_on: counts.preyed_on,
                killed: counts.dead.saturating_sub(by_nature),
                ..Population::default()
            });
        }
        // The world is read, since a herd that the host has just added is not kept until the next tick.
        let mut groups: Vec<_> = world.groups().collect();
        // A sum of fractions depends on its order.
        groups.sort_unstable_by_key(|group| group.id());
        for group in groups {
            let Some(species) = memory::species_of(&self.species, group) else { continue };
            let herd = self.memory.herds.get(group.id());
            let population = &mut all[usize::from(species)];
            population.herds += 1;
            population.animals += group.size() as u64;
            population.condition +=
                herd.map_or(FIRST_CONDITION, |it| it.condition) * group.size() as f64;
        }
        all.iter_mut().for_each(|it| it.condition /= it.animals.max(1) as f64);
        all
    }

    /// The forage in the cell that holds a place, and in every other whose middle is within a radius.
    /// It refuses a place that is on no map, and an area of over four million cells.
    pub fn forage(
        &self,
        world: &World,
        senses: &dyn Senses,
        at: Place,
        radius: f64,
    ) -> Result<Forage, String> {
        world.check_place(at).map_err(|cause| format!("{cause}"))?;
        if radius.is_nan() || radius < 0.0 {
            return Err(format!("a radius must be 0 or more, not {radius}"));
        }
        let (land, size) = (&self.memory.land, Point::from(world.maps()[at.map.index()].size));
        let cell_at = |point: Point| Cell::at(Place::new(at.map, point), land.cell_side);
        let reach = Point::new(radius, radius);
        let (low, high) = (cell_at(at.point - reach), cell_at((at.point + reach).min(size)));
        let (rows, columns) = (low.row..=high.row, low.column..=high.column);
        let cells = (rows.size_hint().0 as u64).saturating_mul(columns.size_hint().0 as u64);
        if cells > MOST_CELLS {
            return Err(format!(
                "that area has {cells} cells of forage; the limit is {MOST_CELLS}"
            ));
        }
        let mut stocks = [ForageStock::default(); 2];
        for row in rows {
            for cell in columns.clone().map(|column| Cell { row, column, ..low }) {
                let middle = cell.point(land.cell_side, [0.5; 2]);
                if middle.distance(at.point) > radius && cell != cell_at(at.point) {
                    continue;
                }
                let pasture = land.pasture((world, senses), &self.settings, cell);
                for (kind, stock) in stocks.iter_mut().enumerate() {
                    stock.standing += pasture.standing()[kind];
                    stock.capacity += pasture.capacity()[kind];
                }
            }
        }
        let days = forage::days_in_stock(&self.settings);
        let [grass, browse] =
            stocks.map(|it| ForageStock { daily_yield: it.capacity / days, ..it });
        Ok(Forage { grass, browse })
    }
}

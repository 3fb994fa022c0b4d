//! Makes a place from a seed: land worn by its rivers, then towns, then the roads between them.

mod airfield;
mod curve;
mod drainage;
mod front;
mod names;
mod relief;
mod rivers;
mod road_search;
mod roads;
mod survey;
mod towns;
mod vegetation;

use alloc::vec::Vec;

use alife_core::settings::Settings;
use alife_core::{Chance, Point};

use crate::feature::Features;
use crate::raster::Raster;
use crate::{Cover, Error, Terrain};

alife_core::choice! {
    /// How land and sea share a generated map. Its edge is always sea.
    pub enum Landform {
        /// One large island, perhaps with empty islets.
        #[default]
        Island = "island",
        /// Several islands.
        Archipelago = "archipelago",
        /// Nearly all land.
        Continent = "continent",
    }
}

alife_core::settings! {
    /// What sort of place to generate.
    pub struct GeneratorSettings {
        /// The length of each side of a generated map.
        size: f64 = 16_000.0, unit("m"), range(1000, 1_000_000);
        /// How land and sea share a generated map.
        landform: Landform = Landform::Island;
        /// The height of the highest hill. Unless given, it grows with the map.
        peak: Option<f64> = None, unit("m"), range(10, 9000);
        /// The share of the land that is wooded.
        woods: f64 = 0.25, range(0, 1);
        /// How many towns, if there is room for them. Unless given, it grows with the land.
        towns: Option<u32> = None, range(0, 2000);
        /// Whether there are rivers and streams.
        rivers: bool = true;
        /// Whether there are airfields, where the ground is flat enough.
        airfields: bool = true;
    }
}

/// What a cell holds of a river.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Channel {
    None,
    Shallow,
    Deep,
}

/// The map so far. Its sea level is 0.
struct Land {
    raster: Raster,
    heights: Vec<f32>,
    channels: Vec<Channel>,
    cover: Vec<Cover>,
    features: Features,
}

impl Land {
    fn side(&self) -> f64 {
        self.raster.size().x
    }

    fn cell(&self) -> f64 {
        self.raster.cell[0]
    }

    fn height(&self, at: Point) -> f64 {
        self.raster.blend(at, |cell| self.heights[cell].into())
    }

    fn slope(&self, cell: usize) -> f64 {
        let height =
            |east, north| self.heights[self.raster.step(cell, east, north).unwrap_or(cell)];
        let rise = [height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1)];
        Point::from(rise.map(f64::from)).length() / (2.0 * self.cell())
    }
}

impl Terrain {
    /// Generates a square map. The same seed and settings give the same map on every platform and
    /// with any number of threads.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn generate(seed: u64, settings: &GeneratorSettings) -> Result<Self, Error> {
        settings.validate()?;
        let chance = Chance::new(seed).purpose("terrain");
        let (raster, heights, drainage) = relief::shape(&chance, settings);
        let channels = alloc::vec![Channel::None; raster.len()];
        let cover = alloc::vec![Cover::Open; raster.len()];
        let mut land = Land { raster, heights, channels, cover, features: Features::default() };
        if settings.rivers {
            rivers::trace(&mut land, &drainage);
        }
        let mut survey = survey::Survey::new(&land, &chance);
        towns::found(&mut land, &survey, &chance, settings);
        if settings.airfields {
            airfield::lay_out(&mut land, &mut survey, &chance);
        }
        roads::connect(&mut land, &survey, &chance)?;
        vegetation::grow(&mut land, &chance, settings.woods);

        let cells = raster.columns as u32;
        let mut builder = Self::builder(cells, cells, raster.cell, land.heights).cover(land.cover);
        builder.features = land.features;
        builder.build()
    }
}

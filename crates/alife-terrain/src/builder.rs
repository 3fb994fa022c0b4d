//! Makes a terrain from plain arrays, and checks them.

use alloc::format;
use alloc::vec::Vec;

use alife_core::Point;

use crate::error::check_range;
use crate::feature::Features;
use crate::index::{AreaIndex, LineIndex};
use crate::limits::MAX_CELLS_A_SIDE;
use crate::raster::{Raster, flip_rows};
use crate::{Area, Cover, Error, River, Road, Terrain, Town};

pub(crate) const HEIGHTS: [f64; 2] = [-100_000.0, 100_000.0];
pub(crate) const CELL_SIDES: [f64; 2] = [0.001, 1_000_000.0];
pub(crate) const COORDINATES: [f64; 2] = [-1e12, 1e12];
pub(crate) const WIDTHS: [f64; 2] = [0.0, 10_000.0];
const DEPTHS: [f64; 2] = [0.0, 100_000.0];

/// The number of cells in a grid, unless it is empty or too large.
pub(crate) fn cell_count(columns: u64, rows: u64) -> Result<usize, Error> {
    let allowed = 1..=u64::from(MAX_CELLS_A_SIDE);
    match allowed.contains(&columns) && allowed.contains(&rows) {
        true => Ok((columns * rows) as usize),
        false => Err(Error::GridSize { columns, rows }),
    }
}

/// Builds a terrain from arrays and features; see [`Terrain::builder`]. Features are clipped to the map.
///
/// ```
/// use alife_terrain::{Area, Cover, Point, Terrain, Town};
///
/// let terrain = Terrain::flat(1000.0, 1000.0)
///     .area(Area::new(Cover::Woods, [[0.0, 0.0], [400.0, 0.0], [0.0, 400.0]]))
///     .town(Town::new("Millbrook", [700.0, 700.0], 120.0))
///     .build()?;
/// assert_eq!(terrain.cover(Point::new(100.0, 100.0)), Cover::Woods);
/// # Ok::<(), alife_terrain::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct TerrainBuilder {
    raster: Raster,
    heights: Vec<f32>,
    cover: Option<Vec<Cover>>,
    north_first: bool,
    sea_level: f64,
    water_depth: f64,
    pub(crate) features: Features,
}

impl Terrain {
    /// Starts from a height in metres for the centre of each cell, row by row from the south-west
    /// corner. `cell` is a cell's size in metres, east and north.
    pub fn builder(columns: u32, rows: u32, cell: [f64; 2], heights: Vec<f32>) -> TerrainBuilder {
        TerrainBuilder {
            raster: Raster::new(columns as usize, rows as usize, cell),
            heights,
            cover: None,
            north_first: false,
            sea_level: 0.0,
            water_depth: 10.0,
            features: Features::default(),
        }
    }

    /// Starts from level, dry ground at height 0, so many metres east and north.
    pub fn flat(width: f64, height: f64) -> TerrainBuilder {
        Self::builder(1, 1, [width, height], alloc::vec![0.0])
    }
}

impl TerrainBuilder {
    /// Says that the arrays start with the northern row, as images do.
    pub fn north_first(self) -> Self {
        Self { north_first: true, ..self }
    }

    /// Ground below this height is under the sea. It is 0 unless set.
    pub fn sea_level(self, sea_level: f64) -> Self {
        // The level is rounded as the heights are, so that ground at sea level does not end up just under it.
        Self { sea_level: (sea_level as f32).into(), ..self }
    }

    /// The cover of each cell, in the order of the heights. It is open ground unless set.
    pub fn cover(self, cover: Vec<Cover>) -> Self {
        Self { cover: Some(cover), ..self }
    }

    /// The depth in metres of cells whose cover is water. It is 10 unless set.
    pub fn water_depth(self, water_depth: f64) -> Self {
        Self { water_depth, ..self }
    }

    /// Adds a road.
    pub fn road(mut self, road: Road) -> Self {
        self.features.roads.push(road);
        self
    }

    /// Adds a river.
    pub fn river(mut self, river: River) -> Self {
        self.features.rivers.push(river);
        self
    }

    /// Adds a wood, a lake, a runway or another area.
    pub fn area(mut self, area: Area) -> Self {
        self.features.areas.push(area);
        self
    }

    /// Adds a town. Its houses are cover, which is given apart.
    pub fn town(mut self, town: Town) -> Self {
        self.features.towns.push(town);
        self
    }

    /// Checks everything and indexes the features.
    ///
    /// # Errors
    /// If the grid is not from 1 to 16,385 cells a side, an array lacks one value for each cell, a
    /// number is out of range, or the features are too many to index.
    pub fn build(self) -> Result<Terrain, Error> {
        self.check_grid()?;
        check_features(&self.features)?;
        let Self { raster, mut heights, sea_level, water_depth, .. } = self;
        let mut cover = self.cover.unwrap_or_else(|| alloc::vec![Cover::Open; raster.len()]);
        if self.north_first {
            flip_rows(&mut heights, raster.columns);
            flip_rows(&mut cover, raster.columns);
        }
        let size = raster.size();
        let features = self.features.clipped(size);
        let Features { roads, rivers, areas, .. } = &features;
        let mut terrain = Terrain {
            road_index: LineIndex::new(size, roads.iter().map(|it| (&*it.points, it.width)))?,
            river_index: LineIndex::new(size, rivers.iter().map(|it| (&*it.points, it.width)))?,
            lake_index: AreaIndex::new(size, areas, |area| area.cover == Cover::Water)?,
            land_index: AreaIndex::new(size, areas, |area| area.cover != Cover::Water)?,
            raster,
            heights,
            cover,
            sea_level,
            water_depth,
            features,
            fingerprint: 0,
        };
        terrain.fingerprint = terrain.digest();
        Ok(terrain)
    }

    fn check_grid(&self) -> Result<(), Error> {
        let columns = self.raster.columns;
        let cells = cell_count(columns as u64, self.raster.rows as u64)?;
        let cover = self.cover.as_ref().map_or(cells, Vec::len);
        for (what, found) in [("`heights`", self.heights.len()), ("`cover`", cover)] {
            if found != cells {
                return Err(Error::Length { what, cells, found });
            }
        }
        for side in self.raster.cell {
            check_range(side, CELL_SIDES, || "the cell size".into())?;
        }
        check_range(self.sea_level, HEIGHTS, || "the sea level".into())?;
        check_range(self.water_depth, DEPTHS, || "the water depth".into())?;
        self.heights.iter().enumerate().try_for_each(|(cell, height)| {
            check_range(f64::from(*height), HEIGHTS, || {
                format!("the height in column {}, row {}", cell % columns, cell / columns)
            })
        })
    }
}

fn check_feature<'a>(
    (kind, number): (&str, usize),
    points: impl IntoIterator<Item = &'a Point>,
    measures: &[(&str, f64, [f64; 2])],
) -> Result<(), Error> {
    for coordinate in points.into_iter().flat_map(|at| [at.x, at.y]) {
        check_range(coordinate, COORDINATES, || format!("a coordinate of {kind} {number}"))?;
    }
    measures.iter().try_for_each(|(what, value, range)| {
        check_range(*value, *range, || format!("the {what} of {kind} {number}"))
    })
}

fn check_features(features: &Features) -> Result<(), Error> {
    for (number, road) in features.roads.iter().enumerate() {
        check_feature(("road", number), &road.points, &[("width", road.width, WIDTHS)])?;
    }
    for (number, river) in features.rivers.iter().enumerate() {
        let measures = [("width", river.width, WIDTHS), ("depth", river.depth, DEPTHS)];
        check_feature(("river", number), &river.points, &measures)?;
    }
    for (number, area) in features.areas.iter().enumerate() {
        let points = area.rings.iter().flatten();
        check_feature(("area", number), points, &[("depth", area.depth, DEPTHS)])?;
    }
    for (number, town) in features.towns.iter().enumerate() {
        check_feature(("town", number), [&town.at], &[("radius", town.radius, [0.0, 100_000.0])])?;
    }
    Ok(())
}

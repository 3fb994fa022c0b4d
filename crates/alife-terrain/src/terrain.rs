//! A finished map, and the questions that it answers.

use alloc::vec::Vec;
use core::fmt;

use alife_core::Point;
use alife_core::glam::DVec2;

use crate::clip::{is_within, nearest_within, shares_within};
use crate::feature::Features;
use crate::index::{AreaIndex, LineIndex};
use crate::limits::MAX_CELLS_A_SIDE;
use crate::raster::{Bracket, Raster};
use crate::{Area, Cover, River, Road, Structure, Town};

/// The most water that stands on a ford, in metres.
const FORD_DEPTH: f64 = 0.3;

/// One map's ground, water and roads. It never changes once built.
///
/// Points are metres east and north of the south-west corner. A point off the map is answered as
/// the nearest point on it, and NaN as 0. Heights lie on a grid; roads, rivers and areas are kept
/// as shapes, so answers about them are exact however large the cells are.
///
/// ```
/// use alife_terrain::Terrain;
/// use alife_terrain::glam::Vec2;
///
/// // Three cells of 100 m, with a hill in the middle one.
/// let ridge = Terrain::builder(3, 1, [100.0, 100.0], vec![10.0, 60.0, 10.0]).build()?;
/// let [west, top, east] = [50.0, 150.0, 250.0].map(|x| Vec2::new(x, 50.0).into());
/// assert_eq!(ridge.height(top), 60.0);
/// assert!(!ridge.line_of_sight(west, 2.0, east, 2.0));
/// # Ok::<(), alife_terrain::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    pub(crate) raster: Raster,
    pub(crate) heights: Vec<f32>,
    pub(crate) cover: Vec<Cover>,
    pub(crate) sea_level: f64,
    pub(crate) water_depth: f64,
    pub(crate) features: Features,
    pub(crate) road_index: LineIndex,
    pub(crate) river_index: LineIndex,
    pub(crate) lake_index: AreaIndex,
    pub(crate) land_index: AreaIndex,
    pub(crate) fingerprint: u64,
}

impl Terrain {
    /// Metres from west to east and from south to north: the north-east corner.
    #[inline]
    pub fn size(&self) -> Point {
        self.raster.size()
    }

    /// Whether a point is on the map, its edge included.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        is_within(at, self.size())
    }

    /// Cells from west to east.
    pub fn columns(&self) -> u32 {
        self.raster.columns as u32
    }

    /// Cells from south to north.
    pub fn rows(&self) -> u32 {
        self.raster.rows as u32
    }

    /// A cell's size in metres, east and north.
    pub fn cell_size(&self) -> [f64; 2] {
        self.raster.cell
    }

    /// The height at the centre of each cell, row by row from the south-west corner.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// The height of the sea's surface.
    pub fn sea_level(&self) -> f64 {
        self.sea_level
    }

    /// Every stretch of road.
    pub fn roads(&self) -> &[Road] {
        &self.features.roads
    }

    /// Every stretch of river.
    pub fn rivers(&self) -> &[River] {
        &self.features.rivers
    }

    /// Every area that was given as a shape rather than as cells.
    pub fn areas(&self) -> &[Area] {
        &self.features.areas
    }

    /// Every town. A generated map lists the largest first.
    pub fn towns(&self) -> &[Town] {
        &self.features.towns
    }

    /// A hash of everything on the map, the same on every platform.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The height of the ground or the sea bed, interpolated between cell centres. Rivers, lakes
    /// and a sea with no depth data are not dug into it: there it is the water's surface.
    #[inline]
    pub fn height(&self, at: Point) -> f64 {
        self.raster.blend(at, |cell| self.heights[cell].into())
    }

    #[inline]
    pub(crate) fn height_between(&self, columns: Bracket, rows: Bracket) -> f64 {
        self.raster.blend_between(columns, rows, |cell| self.heights[cell].into())
    }

    /// The height of the ground, or of the sea where that covers it.
    #[inline]
    pub fn surface(&self, at: Point) -> f64 {
        self.height(at).max(self.sea_level)
    }

    /// Metres that the surface rises for each metre east (`x`) and north (`y`), taken over one
    /// cell. Its length is the slope.
    pub fn gradient(&self, at: Point) -> Point {
        let (raster, [wide, tall]) = (&self.raster, self.raster.cell);
        let surface = |columns, rows| self.height_between(columns, rows).max(self.sea_level);
        let (columns, rows) = (raster.columns_around(at.x), raster.rows_around(at.y));
        let west = surface(raster.columns_around(at.x - wide * 0.5), rows);
        let east = surface(raster.columns_around(at.x + wide * 0.5), rows);
        let south = surface(columns, raster.rows_around(at.y - tall * 0.5));
        let north = surface(columns, raster.rows_around(at.y + tall * 0.5));
        Point::new((east - west) / wide, (north - south) / tall)
    }

    /// Metres of water for a boat: sea, lake or river, under bridges too. It is 0 on land.
    #[inline]
    pub fn depth(&self, at: Point) -> f64 {
        let at = nearest_within(at, self.size());
        let rivers = self.river_index.at(at).map(|river| self.features.rivers[river].depth);
        rivers.fold(self.still_depth(at), f64::max)
    }

    /// As [`depth`](Self::depth) with the rivers left out, for a caller that draws
    /// [`rivers`](Self::rivers) onto a grid of its own.
    #[inline]
    pub fn still_depth(&self, at: Point) -> f64 {
        let at = nearest_within(at, self.size());
        let mut sea = (self.sea_level - self.height(at)).max(0.0);
        if self.cover[self.raster.cell_at(at)] == Cover::Water {
            sea = sea.max(self.water_depth);
        }
        // A coast road often falls in a cell of sea; it is the cell that is wrong.
        if sea > 0.0 && self.roads_at(at).any(|road| road.structure == Structure::Ground) {
            sea = 0.0;
        }
        self.lake_index.at(at).map(|lake| self.features.areas[lake].depth).fold(sea, f64::max)
    }

    /// Metres of water that a walker or a wheel stands in: none on a road, a bridge or in a
    /// tunnel, at most 0.3 at a ford, and otherwise the [`depth`](Self::depth).
    pub fn wading_depth(&self, at: Point) -> f64 {
        let depth = self.depth(at);
        if depth <= 0.0 {
            return 0.0;
        }
        let over = |road: &Road| if road.structure == Structure::Ford { FORD_DEPTH } else { 0.0 };
        self.roads_at(at).map(over).fold(depth, f64::min)
    }

    /// What covers the ground. It is water wherever there is any [`depth`](Self::depth), even in a
    /// stream that can be stepped over.
    pub fn cover(&self, at: Point) -> Cover {
        if self.depth(at) > 0.0 { Cover::Water } else { self.land_cover(at) }
    }

    /// What covers the ground with all water left out. It is never [`Cover::Water`].
    #[inline]
    pub fn land_cover(&self, at: Point) -> Cover {
        let at = nearest_within(at, self.size());
        let of_cell = match self.cover[self.raster.cell_at(at)] {
            Cover::Water => Cover::Open,
            cover @ (Cover::Open
            | Cover::Woods
            | Cover::Wet
            | Cover::Buildings
            | Cover::Taxiway
            | Cover::Runway) => cover,
        };
        self.land_index.at(at).map(|area| self.features.areas[area].cover).fold(of_cell, Cover::max)
    }

    /// The road, bridge, tunnel or ford at a point. Of several, any other comes before a tunnel,
    /// then the best class, then a bridge or a ford before plain road.
    pub fn road(&self, at: Point) -> Option<&Road> {
        self.roads_at(at)
            .max_by_key(|road| (road.structure != Structure::Tunnel, road.class, road.structure))
    }

    #[inline]
    fn roads_at(&self, at: Point) -> impl Iterator<Item = &Road> {
        self.road_index.at(nearest_within(at, self.size())).map(|road| &self.features.roads[road])
    }

    /// Whether the ground leaves a straight line clear between two points, each so many metres
    /// above the [`surface`](Self::surface). It is sampled every half cell, ignores cover and the
    /// earth's curve, and is the same both ways. Nothing is seen from or at NaN or infinity.
    pub fn line_of_sight(&self, from: Point, from_height: f64, to: Point, to_height: f64) -> bool {
        if !((to - from).is_finite() && (from_height + to_height).is_finite()) {
            return false;
        }
        let mut ends =
            [(from, self.surface(from) + from_height), (to, self.surface(to) + to_height)];
        if (to.x, to.y) < (from.x, from.y) {
            ends.reverse();
        }
        let [(from, start), (to, end)] = ends;
        let Some((enter, leave)) = shares_within(from, to, self.size()) else { return true };
        let span = (to - from) * (leave - enter);
        let cells = (span.as_dvec2().abs() / DVec2::from(self.raster.cell)).max_element();
        let steps = (2.0 * cells).min(4.0 * f64::from(MAX_CELLS_A_SIDE)) as u32 + 2;
        // A hill spans many samples, so every fourth is tried first.
        let mut in_turn = [4, 2, 1, 3].into_iter().flat_map(|first| (first..steps).step_by(4));
        in_turn.all(|step| {
            let share = enter + (leave - enter) * f64::from(step) / f64::from(steps);
            // The millimetre keeps a line that lies along level ground clear of rounding.
            self.surface(from.lerp(to, share)) <= start + (end - start) * share + 0.001
        })
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        // The indexes follow from the rest.
        (self.raster, self.sea_level, self.water_depth)
            == (other.raster, other.sea_level, other.water_depth)
            && (&self.heights, &self.cover, &self.features)
                == (&other.heights, &other.cover, &other.features)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("columns", &self.raster.columns)
            .field("rows", &self.raster.rows)
            .field("cell_size", &self.raster.cell)
            .field("fingerprint", &format_args!("{:016x}", self.fingerprint))
            .finish_non_exhaustive()
    }
}

//! Maps from the host's own arrays.

use std::ffi::c_char;
use std::sync::Arc;

use alife_core::Axes;
use alife_runtime::terrain::{Cover, River, Road, RoadClass, Structure, TerrainBuilder};
use alife_runtime::{Map, Terrain};

use crate::status::{Failure, Result, choose, unless_zero};
use crate::{AlifeAxes, AlifeBool, AlifePose, memory};

/// What covers a cell.
pub type AlifeCover = u8;
/// Fields, heath or bare ground.
pub const ALIFE_COVER_OPEN: AlifeCover = 0;
/// Trees.
pub const ALIFE_COVER_WOODS: AlifeCover = 1;
/// Marsh or mud.
pub const ALIFE_COVER_WET: AlifeCover = 2;
/// Houses and yards.
pub const ALIFE_COVER_BUILDINGS: AlifeCover = 3;
/// A taxiway or an apron.
pub const ALIFE_COVER_TAXIWAY: AlifeCover = 4;
/// A runway.
pub const ALIFE_COVER_RUNWAY: AlifeCover = 5;
/// Sea or lake.
pub const ALIFE_COVER_WATER: AlifeCover = 6;

/// What a line on a map is.
pub type AlifeLineKind = u32;
/// A footpath.
pub const ALIFE_LINE_PATH: AlifeLineKind = 0;
/// An unpaved track.
pub const ALIFE_LINE_TRACK: AlifeLineKind = 1;
/// A street or a lane.
pub const ALIFE_LINE_MINOR_ROAD: AlifeLineKind = 2;
/// A road between towns.
pub const ALIFE_LINE_MAIN_ROAD: AlifeLineKind = 3;
/// A motorway.
pub const ALIFE_LINE_HIGHWAY: AlifeLineKind = 4;
/// A river, a stream or a canal.
pub const ALIFE_LINE_RIVER: AlifeLineKind = 5;

/// What carries a road.
pub type AlifeStructure = u32;
/// The ground.
pub const ALIFE_STRUCTURE_GROUND: AlifeStructure = 0;
/// A bridge.
pub const ALIFE_STRUCTURE_BRIDGE: AlifeStructure = 1;
/// A tunnel.
pub const ALIFE_STRUCTURE_TUNNEL: AlifeStructure = 2;
/// A ford.
pub const ALIFE_STRUCTURE_FORD: AlifeStructure = 3;

/// A stretch of road or river.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeLine {
    /// The struct's size.
    pub size: u32,
    /// What it is.
    pub kind: AlifeLineKind,
    /// Its centre line.
    pub points: *const AlifePose,
    /// How many points that has.
    pub point_count: u32,
    /// What carries a road.
    pub structure: AlifeStructure,
    /// From edge to edge. For a road, 0 is its kind's usual width.
    pub width: f64,
    /// A river's depth.
    pub depth: f64,
}

/// A map from arrays, or from a baked terrain.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeMap {
    /// The struct's size.
    pub size: u32,
    /// Whether the arrays start with the northern row, as images do, and not the southern.
    pub north_first: AlifeBool,
    /// The scenario's map that it stands for, or a new one's name. Null is `main`.
    pub name: *const c_char,
    /// Cells from west to east.
    pub columns: u32,
    /// Cells from south to north.
    pub rows: u32,
    /// The side of a cell.
    pub cell: f64,
    /// The height of each cell's centre above the corner, west to east in each row; null for level.
    pub heights: *const f32,
    /// `columns` times `rows`, or 0.
    pub height_count: usize,
    /// The cover of each cell, in the same order; null for open ground.
    pub cover: *const AlifeCover,
    /// `columns` times `rows`, or 0.
    pub cover_count: usize,
    /// Roads and rivers.
    pub lines: *const AlifeLine,
    /// How many there are.
    pub line_count: u32,
    /// The bytes of a baked terrain, which take the place of all the arrays.
    pub baked: *const u8,
    /// How many there are.
    pub baked_length: usize,
    /// Ground below this height is under the sea.
    pub sea_level: f64,
    /// How far its south-west corner is from the axes' origin.
    pub offset: [f64; 3],
}

pub(crate) struct NamedMap {
    pub(crate) name: String,
    pub(crate) map: Map,
    pub(crate) origin: [f64; 3],
}

pub(crate) unsafe fn read_maps(
    maps: *const AlifeMap,
    count: u32,
    axes: &AlifeAxes,
) -> Result<Vec<NamedMap>> {
    let named = memory::items(maps, count, "maps")?.map(|map| {
        let map = map?;
        let name = memory::optional_text(map.name, "name")?.unwrap_or("main").to_owned();
        let axes = axes.shifted(map.offset)?;
        let terrain = map.terrain(&axes).map_err(|failure| {
            Failure::new(failure.status, format!("map `{name}`: {}", failure.text))
        })?;
        Ok(NamedMap { name, map: Arc::new(terrain).into(), origin: axes.origin() })
    });
    named.collect()
}

impl AlifeMap {
    unsafe fn terrain(&self, axes: &Axes) -> Result<Terrain> {
        if self.baked_length > 0 {
            let baked = memory::array(self.baked, self.baked_length, "baked")?;
            return Terrain::from_bytes(baked).map_err(Failure::invalid);
        }
        let heights = self.cells(self.heights, self.height_count, "heights")?;
        let cover = self.cells(self.cover, self.cover_count, "cover")?;
        let cell = axes.metres(self.cell);
        let mut terrain = if heights.is_empty() && cover.is_empty() {
            Terrain::flat(cell * f64::from(self.columns), cell * f64::from(self.rows))
        } else {
            let mut metres: Vec<f32> =
                heights.iter().map(|&height| axes.metres(height.into()) as f32).collect();
            metres.resize(heights.len().max(cover.len()), 0.0);
            Terrain::builder(self.columns, self.rows, [cell; 2], metres)
        };
        if !cover.is_empty() {
            use Cover::{Buildings, Open, Runway, Taxiway, Water, Wet, Woods};
            let kinds = [Open, Woods, Wet, Buildings, Taxiway, Runway, Water];
            let cover = cover.iter().map(|&code| choose("cover", code.into(), &kinds));
            terrain = terrain.cover(cover.collect::<Result<_>>()?);
        }
        if self.north_first != 0 {
            terrain = terrain.north_first();
        }
        for line in memory::items(self.lines, self.line_count, "lines")? {
            terrain = line?.add_to(terrain, axes)?;
        }
        terrain.sea_level(axes.metres(self.sea_level)).build().map_err(Failure::invalid)
    }

    unsafe fn cells<T>(&self, first: *const T, count: usize, what: &str) -> Result<&[T]> {
        let cells = u64::from(self.columns) * u64::from(self.rows);
        if (count > 0 || !first.is_null()) && count as u64 != cells {
            return Err(Failure::invalid(format!(
                "it has {cells} cells, but `{what}` has {count}"
            )));
        }
        memory::array(first, count, what)
    }
}

impl AlifeLine {
    unsafe fn add_to(&self, terrain: TerrainBuilder, axes: &Axes) -> Result<TerrainBuilder> {
        use RoadClass::{Highway, Main, Minor, Path, Track};
        use Structure::{Bridge, Ford, Ground, Tunnel};
        let points = memory::array(self.points, self.point_count as usize, "points")?;
        let points = points.iter().map(|at| axes.to_map([at.x, at.y, at.z]).0);
        let width = axes.metres(self.width);
        if self.kind == ALIFE_LINE_RIVER {
            return Ok(terrain.river(River::new(width, axes.metres(self.depth), points)));
        }
        let class = choose("kind of line", self.kind, &[Path, Track, Minor, Main, Highway])?;
        let structure = choose("structure", self.structure, &[Ground, Bridge, Tunnel, Ford])?;
        let mut road = Road::new(class, points).on(structure);
        road.width = unless_zero(width).unwrap_or(road.width);
        Ok(terrain.road(road))
    }
}

//! What does not move: each map's picture, roads, gates and route grids.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use alife_runtime::navigation::RouteGrid;
use alife_runtime::terrain::{Picture, RoadClass, Structure};
use alife_runtime::{Map, MapId, Point, Runtime, Terrain};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use serde::Serialize;

use crate::Error;
use crate::html::data_url;
use crate::track::{Spot, differences, spot};

// Each of these limits is divided among all the maps.
const PICTURE_PIXELS: u32 = 2560;
const GRID_CELLS: u32 = 1024;
const ROAD_POINTS: usize = 200_000;

/// Beyond this many pixels to a cell of the heights, a picture shows nothing more.
const PIXELS_TO_A_CELL: u32 = 6;
const JPEG_QUALITY: u8 = 82;

#[derive(Debug, Serialize)]
pub(crate) struct MapRecord {
    name: String,
    size: Point,
    picture: Option<String>,
    /// The class, from 0 for a path, and the points. They stay sharp where the picture blurs.
    roads: Vec<(u8, Vec<i32>)>,
    /// An interior's links.
    links: Vec<[Point; 2]>,
    /// Each gate's end here, and its other end.
    gates: Vec<[Spot; 2]>,
    grids: Vec<GridRecord>,
}

impl MapRecord {
    /// A map of which only the name is known.
    pub(crate) fn bare(name: &str, size: Point) -> Self {
        let (roads, links, gates, grids) = Default::default();
        Self { name: name.into(), size, picture: None, roads, links, gates, grids }
    }
}

#[derive(Debug, Serialize)]
struct GridRecord {
    mode: String,
    cell: f64,
    columns: u32,
    /// A digit for each cell from the south-west: 0 is closed, and 9 is top speed.
    speeds: String,
}

/// Every map, with the route grids of these ways of moving.
pub(crate) fn describe(
    runtime: &Runtime,
    modes: &BTreeSet<String>,
) -> Result<Vec<MapRecord>, Error> {
    let navigation = runtime.navigation();
    let sharers = navigation.maps().filter_map(Map::terrain).count().max(1);
    let share_of = |side: u32| (f64::from(side) / (sharers as f64).sqrt()).ceil() as u32;
    let ids = (0..).map_while(MapId::from_index);
    let describe = |((map, named), id): ((&Map, &alife_runtime::world::MapDefinition), MapId)| {
        let grid = |mode: &String| {
            let grid = navigation.grid(id, navigation.mode_id(mode).ok()?)?;
            Some(grid_record(mode, &grid, share_of(GRID_CELLS)))
        };
        let ends = navigation.gates().iter().flat_map(|it| [it.ends, [it.ends[1], it.ends[0]]]);
        Ok(MapRecord {
            name: named.name.clone(),
            size: map.size(),
            picture: map.terrain().map(|it| picture(it, share_of(PICTURE_PIXELS))).transpose()?,
            roads: map.terrain().map_or_else(Vec::new, |it| roads(it, ROAD_POINTS / sharers)),
            links: links(map),
            gates: ends.filter(|[here, _]| here.map == id).map(|ends| ends.map(spot)).collect(),
            grids: modes.iter().filter_map(grid).collect(),
        })
    };
    navigation.maps().zip(runtime.world().maps()).zip(ids).map(describe).collect()
}

fn picture(terrain: &Terrain, most_pixels: u32) -> Result<String, Error> {
    let useful = PIXELS_TO_A_CELL * terrain.columns().max(terrain.rows());
    let picture = Picture::of(terrain, useful.max(512).min(most_pixels)).map_err(Error::new)?;
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode(picture.rgb(), picture.width(), picture.height(), ExtendedColorType::Rgb8)
        .map_err(Error::new)?;
    Ok(data_url("image/jpeg", &jpeg))
}

/// The best roads, up to so many points.
fn roads(terrain: &Terrain, most_points: usize) -> Vec<(u8, Vec<i32>)> {
    let mut roads: Vec<_> = terrain.roads().iter().collect();
    roads.retain(|road| road.structure != Structure::Tunnel && road.class > RoadClass::Path);
    roads.sort_by_key(|road| Reverse(road.class));
    let mut points = 0;
    let fitting = roads.into_iter().take_while(|road| {
        points += road.points.len();
        points <= most_points
    });
    let whole = |at: &Point| [at.x.round() as i32, at.y.round() as i32];
    fitting.map(|road| (road.class as u8, differences(road.points.iter().map(whole)))).collect()
}

fn links(map: &Map) -> Vec<[Point; 2]> {
    let Map::Places { points, links, .. } = map else { return Vec::new() };
    links.iter().map(|ends| ends.map(|end| points[end as usize])).collect()
}

fn grid_record(mode: &str, grid: &RouteGrid<'_>, most_a_side: u32) -> GridRecord {
    let stride = grid.columns().max(grid.rows()).div_ceil(most_a_side).max(1);
    let along = |cells: u32| (0..cells).step_by(stride as usize);
    let digit = |column, row| char::from(b'0' + (grid.factor(column, row) * 9.0).ceil() as u8);
    let row = |row| along(grid.columns()).map(move |column| digit(column, row));
    GridRecord {
        mode: mode.into(),
        cell: grid.cell_size() * f64::from(stride),
        columns: grid.columns().div_ceil(stride),
        speeds: along(grid.rows()).flat_map(row).collect(),
    }
}

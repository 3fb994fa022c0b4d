//! Small pieces of geometry that several parts share.

use alloc::format;

use alife_core::{MapId, Place, Point};
use alife_spatial::{Grid, Handle};

use crate::content::MapDefinition;
use crate::error::Error;

/// The place that blank rows hold until they are filled.
pub(crate) fn blank_place() -> Place {
    Place::new(MapId::FIRST, Point::default())
}

/// A point in the single precision of a spatial index.
pub(crate) fn grid_point(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// An empty index of a map, whose cells grow beyond `cell` metres if it would need too many across.
pub(crate) fn grid_for(map: &MapDefinition, cell: f32, most_cells: f32) -> Result<Grid, Error> {
    let size = map.size.map(|metres| metres as f32);
    Grid::new([0.0; 2], size, cell.max(size[0].max(size[1]) / most_cells))
        .map_err(|_| Error::invalid(format!("map `{}`", map.name), "cannot be indexed"))
}

/// Takes a row's point out of an index, if the row has one there.
pub(crate) fn remove_from_grid(grid: &mut Grid, handle: &mut Option<Handle>) {
    if let Some(handle) = handle.take() {
        let removed = grid.remove(handle);
        debug_assert!(removed.is_ok(), "a row keeps its handle only while it is in the index");
    }
}

/// The share of the way from `from` to `to` at which the line first comes within a circle.
pub(crate) fn circle_entry(from: Point, to: Point, centre: Point, radius: f64) -> Option<f64> {
    let (along, offset) = (to - from, from - centre);
    let (a, b, c) = (along.dot(along), offset.dot(along), offset.dot(offset) - radius * radius);
    if c <= 0.0 {
        return Some(0.0);
    }
    let share = (-b - libm::sqrt(b * b - a * c)) / a;
    (0.0..=1.0).contains(&share).then_some(share)
}

//! Lays mask images over the map's cells.

use alloc::vec::Vec;
use core::ops::Range;

use super::image::Image;
use crate::raster::Raster;
use crate::{Road, RoadClass};

/// The pixels along one axis whose centres fall in a cell, or else the one under the cell's centre.
fn pixels(cell: usize, cells: usize, pixels: usize) -> Range<usize> {
    let edge = |cell: usize| (2 * cell * pixels + cells - 1) / (2 * cells);
    let under_centre = (2 * cell + 1) * pixels / (2 * cells);
    if pixels >= cells { edge(cell)..edge(cell + 1) } else { under_centre..under_centre + 1 }
}

/// For each cell, the share of it that is lit.
pub(super) fn shares<'a>(image: &'a Image, raster: &'a Raster) -> impl Iterator<Item = f32> + 'a {
    (0..raster.len()).map(|cell| {
        let columns = pixels(cell % raster.columns, raster.columns, image.columns);
        let rows = pixels(raster.rows - 1 - cell / raster.columns, raster.rows, image.rows);
        let lit = |row| columns.clone().filter(|column| image.is_lit(*column, row)).count();
        rows.clone().map(lit).sum::<usize>() as f32 / (columns.len() * rows.len()) as f32
    })
}

/// Joins the centres of neighbouring cells that hold any road, in straight runs.
pub(super) fn roads(image: &Image, raster: &Raster) -> Vec<Road> {
    let paved: Vec<bool> = shares(image, raster).map(|share| share > 0.0).collect();
    let step = |cell, east, north| raster.step(cell, east, north).filter(|next| paved[*next]);
    let mut roads = Vec::new();
    for (east, north) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
        // A diagonal is needed only where there is no way round by the sides.
        let link = |cell, sign: isize| {
            let (east, north) = (east * sign, north * sign);
            let has_way_round = step(cell, east, 0).or(step(cell, 0, north)).is_some();
            step(cell, east, north).filter(|_| east * north == 0 || !has_way_round)
        };
        for start in (0..paved.len()).filter(|cell| paved[*cell] && link(*cell, -1).is_none()) {
            if let Some(end) = core::iter::successors(link(start, 1), |at| link(*at, 1)).last() {
                roads.push(Road::new(RoadClass::Minor, [start, end].map(|it| raster.centre(it))));
            }
        }
    }
    roads
}

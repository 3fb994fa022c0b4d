//! How far the sea is from land, which shades it where there is no depth to go by.

use alloc::vec::Vec;

use alife_core::Point;

use crate::raster::Raster;
use crate::{Cover, Terrain};

const MOST_CELLS_A_SIDE: usize = 768;

pub(super) struct Shore {
    raster: Raster,
    metres: Vec<f32>,
}

impl Shore {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let [columns, rows] =
            [terrain.raster.columns, terrain.raster.rows].map(|it| it.min(MOST_CELLS_A_SIDE));
        let size = terrain.size();
        let raster = Raster::new(columns, rows, [size.x / columns as f64, size.y / rows as f64]);
        let start = |cell| {
            let cell = terrain.raster.cell_at(raster.centre(cell));
            let is_sea = terrain.cover[cell] == Cover::Water
                || f64::from(terrain.heights[cell]) < terrain.sea_level;
            if is_sea { (size.x + size.y) as f32 } else { 0.0 }
        };
        let mut metres: Vec<f32> = (0..raster.len()).map(start).collect();
        // It sweeps once each way. Knight's moves keep the contours from being octagons.
        let steps = [(1, 0), (-1, 1), (0, 1), (1, 1), (-2, 1), (2, 1), (-1, 2), (1, 2)].map(
            |(east, north)| {
                let length =
                    Point::new(east as f64 * raster.cell[0], north as f64 * raster.cell[1])
                        .length();
                (east, north, length as f32)
            },
        );
        let cells = 0..raster.len();
        for (cell, sign) in
            cells.clone().map(|cell| (cell, -1)).chain(cells.rev().map(|cell| (cell, 1)))
        {
            if metres[cell] > 0.0 {
                for (east, north, length) in steps {
                    if let Some(next) = raster.step(cell, east * sign, north * sign) {
                        metres[cell] = metres[cell].min(metres[next] + length);
                    }
                }
            }
        }
        Self { raster, metres }
    }

    pub(super) fn distance(&self, at: Point) -> f64 {
        self.raster.blend(at, |cell| self.metres[cell].into())
    }
}

//! How steep a road is.
//!
//! The ground under a road is rougher than the road, and coarse heights put a valley's road up and
//! down its sides. So a grade is taken over a few of the terrain's cells.

use alife_core::Point;
use alife_terrain::{Road, Terrain};

/// How far before and after a point its grade is taken, in the terrain's cells.
const REACH: f64 = 2.0;

pub(super) struct Grades<'a> {
    terrain: &'a Terrain,
    points: &'a [Point],
    /// The metres along the road to each of its points.
    metres: Vec<f64>,
}

impl<'a> Grades<'a> {
    pub(super) fn of(terrain: &'a Terrain, road: &'a Road) -> Self {
        let mut metres = vec![0.0];
        for line in road.points.windows(2) {
            metres.push(metres[metres.len() - 1] + line[0].distance(line[1]));
        }
        Self { terrain, points: &road.points, metres }
    }

    /// The rise for each metre, up or down, at a point of the road's segment with that number.
    pub(super) fn at(&self, segment: usize, at: Point) -> f64 {
        let along = self.metres[segment] + self.points[segment].distance(at);
        let [east, north] = self.terrain.cell_size();
        let (reach, length) = (REACH * east.max(north), self.metres[self.metres.len() - 1]);
        let (before, after) = ((along - reach).max(0.0), (along + reach).min(length));
        (self.height(after) - self.height(before)).abs() / (after - before).max(1e-9)
    }

    fn height(&self, along: f64) -> f64 {
        let end = self.metres.partition_point(|it| *it < along).clamp(1, self.metres.len() - 1);
        let length = (self.metres[end] - self.metres[end - 1]).max(1e-9);
        let share = (along - self.metres[end - 1]) / length;
        self.terrain.surface(self.points[end - 1].lerp(self.points[end], share))
    }
}

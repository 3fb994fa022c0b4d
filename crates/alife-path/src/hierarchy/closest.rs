//! The nearest cell that can be stood on, or reached.

use super::layout::{PITCH, SPAN};
use super::{Hierarchy, Region};
use crate::{BLOCKED, Cell};

impl Hierarchy {
    /// The cell nearest to `goal`, as the crow flies, that can be reached from `start`. The goal
    /// may be blocked or outside the grid. `None` when the start is. Ties go to the lowest cell.
    pub fn closest_reachable(&self, start: Cell, goal: Cell) -> Option<Cell> {
        let region = self.region(start)?;
        // A far goal is drawn nearer on the same bearing, so that squared distances cannot overflow.
        let shrink = goal.x.max(goal.y) >> 31;
        let goal = Cell::new(goal.x >> shrink, goal.y >> shrink);
        self.closest(goal, start.distance_squared(goal), |other| other == region)
    }

    /// The open cell nearest to `cell` and at most `radius` cells from it, in a region that `accept`
    /// agrees to. Ties go to the lowest cell.
    pub fn closest_open(
        &self,
        cell: Cell,
        radius: u32,
        accept: impl Fn(Region) -> bool,
    ) -> Option<Cell> {
        self.closest(cell, u64::from(radius).pow(2), accept)
    }

    /// Looks through rings of clusters, skipping those with no accepted piece.
    fn closest(&self, goal: Cell, mut limit: u64, accept: impl Fn(Region) -> bool) -> Option<Cell> {
        if self.region(goal).is_some_and(&accept) {
            return Some(goal);
        }
        let (columns, rows) = (self.layout.columns, self.layout.rows);
        let (column, row) = self.layout.home_place(goal);
        let mut best = None;
        for ring in 0..columns.max(rows) {
            if u64::from(ring.saturating_sub(1) * PITCH).pow(2) > limit {
                break;
            }
            for y in row.saturating_sub(ring)..rows.min(row + ring + 1) {
                let stride = if y.abs_diff(row) == ring { 1 } else { 2 * ring as usize };
                let across = i64::from(column) - i64::from(ring)..=i64::from(column + ring);
                for x in across.step_by(stride).filter(|x| (0..i64::from(columns)).contains(x)) {
                    let cluster = (y * columns) as usize + x as usize;
                    self.look_in(cluster, goal, &accept, &mut limit, &mut best);
                }
            }
        }
        best
    }

    /// Improves `best`, and `limit`, its squared distance.
    fn look_in(
        &self,
        cluster: usize,
        goal: Cell,
        accept: impl Fn(Region) -> bool,
        limit: &mut u64,
        best: &mut Option<Cell>,
    ) {
        let cluster = &self.clusters[cluster];
        let corner = cluster.corner;
        let nearest_x = goal.x.clamp(corner.x, corner.x + PITCH);
        let nearest = Cell::new(nearest_x, goal.y.clamp(corner.y, corner.y + PITCH));
        if nearest.distance_squared(goal) > *limit
            || !cluster.pieces.iter().any(|piece| accept(Region(piece.region)))
        {
            return;
        }
        for y in corner.y..=corner.y + PITCH {
            if Cell::new(nearest_x, y).distance_squared(goal) > *limit {
                continue;
            }
            for (x, &cost) in (corner.x..).zip(self.grid.row_from(Cell::new(corner.x, y), SPAN)) {
                let cell = Cell::new(x, y);
                let distance = cell.distance_squared(goal);
                if cost != BLOCKED
                    && distance <= *limit
                    && (distance < *limit || best.is_none_or(|best| cell < best))
                    && accept(Region(cluster.pieces[cluster.piece(cell)].region))
                {
                    (*limit, *best) = (distance, Some(cell));
                }
            }
        }
    }
}

//! Turns a chain of cells into a few straight legs.

use alife_core::Point;

use super::layer::side_between;
use super::{Land, TOP_SPEED};
use crate::frame::Cell;
use crate::{Bounds, Preset, Shape};

/// A leg that passes this near a corner of the grid, in metres, touches all four cells there.
const GRAZE: f64 = 0.02;

/// A point of the untidied route.
#[derive(Debug, Clone, Copy)]
struct Knot {
    at: Point,
    /// Metres from the start, and the same weighted by cost.
    metres: f64,
    cost: f64,
    on_road: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Tidy {
    pub(crate) cells: Vec<Cell>,
    knots: Vec<Knot>,
    /// The cost of the last knot's cell.
    last_cost: f64,
    ahead: Vec<usize>,
    kept: Vec<usize>,
}

impl Tidy {
    /// Calls `leg` with the end and the share of top speed of each leg from `from` to `to`, by way
    /// of `self.cells` and round the `marks`.
    pub(crate) fn run(
        &mut self,
        land: &Land<'_>,
        [from, to]: [Point; 2],
        marks: &[Shape],
        mut leg: impl FnMut(Point, f32),
    ) {
        land.go_round(&mut self.cells, marks);
        land.spend(2 * self.cells.len() as u64);
        self.string(land, from, to);
        let is_clear = |from: Point, to: Point| {
            !marks.iter().any(|mark| mark.meets_leg(from, to)) && land.is_clear(from, to)
        };
        self.straighten(land, &is_clear);
        self.merge_bends(land, &is_clear);
        for pair in self.kept.windows(2) {
            let (from, to) = (self.knots[pair[0]], self.knots[pair[1]]);
            let factor = (to.metres - from.metres) / (to.cost - from.cost) * f64::from(TOP_SPEED);
            leg(to.at, if factor > 0.0 { factor.min(1.0) as f32 } else { 1.0 });
        }
    }

    /// Lays a knot at each anchor, with the stored bends wherever water is near.
    fn string(&mut self, land: &Land<'_>, from: Point, to: Point) {
        self.knots.clear();
        self.knots.push(Knot { at: from, metres: 0.0, cost: 0.0, on_road: false });
        let Some(&(mut last)) = self.cells.first() else { return };
        self.last_cost = land.cost(last).into();
        self.tie(land, last, land.anchor(last), false);
        for position in 1..self.cells.len() {
            let cell = self.cells[position];
            let corners = [[last[0], cell[1]], [cell[0], last[1]]];
            if [last, cell, corners[0], corners[1]].iter().any(|it| land.foothold(*it).by_water) {
                if !corners.contains(&cell) {
                    let corner =
                        corners[usize::from(land.cost(corners[1]) < land.cost(corners[0]))];
                    self.cross_side(land, last, corner);
                    last = corner;
                }
                self.cross_side(land, last, cell);
            } else {
                let on_road = land.foothold(cell).on_road && position + 1 < self.cells.len();
                self.tie(land, cell, land.anchor(cell), on_road);
            }
            last = cell;
        }
        self.tie(land, last, to, false);
    }

    fn cross_side(&mut self, land: &Land<'_>, from: Cell, to: Cell) {
        let bends =
            land.layer.footholds.bends.get(&side_between(from, to)).map_or(&[][..], |it| it);
        for position in 0..bends.len() {
            self.tie(
                land,
                to,
                bends[if from < to { position } else { bends.len() - 1 - position }],
                true,
            );
        }
        self.tie(land, to, land.anchor(to), land.foothold(to).on_road);
    }

    #[inline]
    fn tie(&mut self, land: &Land<'_>, cell: Cell, at: Point, on_road: bool) {
        let (last, cost) = (self.knots[self.knots.len() - 1], f64::from(land.cost(cell)));
        let metres = last.at.distance(at);
        let cost = (std::mem::replace(&mut self.last_cost, cost) + cost) / 2.0 * metres;
        self.knots.push(Knot { at, metres: last.metres + metres, cost: last.cost + cost, on_road });
    }

    /// The knot between two others that strays most from the leg that joins them, and by how many
    /// times its allowance, squared. The allowances are for open ground and for roads.
    fn furthest(
        &self,
        land: &Land<'_>,
        first: usize,
        last: usize,
        allowed: [f64; 2],
    ) -> (usize, f64) {
        land.spend(1 + (last - first) as u64 / 6);
        let (from, span) = (self.knots[first].at, self.knots[last].at - self.knots[first].at);
        let per_span = 1.0 / span.dot(span).max(1e-12);
        let weights = allowed.map(|metres| 1.0 / (metres * metres).max(1e-12));
        let mut worst = (first.midpoint(last), 1e-6);
        for (position, knot) in (first + 1..).zip(&self.knots[first + 1..last]) {
            let offset = knot.at - from;
            let along = span * (offset.dot(span) * per_span).clamp(0.0, 1.0);
            let stray = offset.distance_squared(along) * weights[usize::from(knot.on_road)];
            if stray > worst.1 {
                worst = (position, stray);
            }
        }
        worst
    }

    /// Douglas and Peucker's method, held closer to roads than to open ground.
    fn straighten(&mut self, land: &Land<'_>, is_clear: &impl Fn(Point, Point) -> bool) {
        let of_cell = match land.settings.preset {
            Preset::High => 0.2,
            Preset::Balanced => 0.35,
            Preset::Performance => 0.7,
        };
        let limit = land.settings.merge_distance;
        let allowed = [limit.min(3.0 * land.frame.cell), limit.min(of_cell * land.frame.cell)];
        self.kept.clear();
        self.kept.push(0);
        self.ahead.clear();
        self.ahead.push(self.knots.len() - 1);
        while let (Some(&first), Some(&last)) = (self.kept.last(), self.ahead.last()) {
            if last > first + 1 {
                let (knot, stray) = self.furthest(land, first, last, allowed);
                if stray > 1.0 || !is_clear(self.knots[first].at, self.knots[last].at) {
                    self.ahead.push(knot);
                    continue;
                }
            }
            self.kept.extend(self.ahead.pop());
        }
    }

    fn merge_bends(&mut self, land: &Land<'_>, is_clear: &impl Fn(Point, Point) -> bool) {
        let straight = libm::cos(land.settings.merge_angle.to_radians());
        let mut count = 1;
        for position in 1..self.kept.len() {
            let last = self.kept[position];
            while count > 1 {
                let (first, middle) = (self.kept[count - 2], self.kept[count - 1]);
                let [from, bend, to] = [first, middle, last].map(|knot| self.knots[knot].at);
                let merges = (bend - from).dot(to - bend)
                    >= straight * from.distance(bend) * bend.distance(to)
                    && self.furthest(land, first, last, [land.settings.merge_distance; 2]).1 <= 1.0
                    && is_clear(from, to);
                if !merges {
                    break;
                }
                count -= 1;
            }
            self.kept[count] = last;
            count += 1;
        }
        self.kept.truncate(count);
    }
}

impl Land<'_> {
    /// Whether a leg keeps to open cells and out of the water.
    fn is_clear(&self, from: Point, to: Point) -> bool {
        self.costs_at_most(from, to, u16::MAX)
    }

    /// The same, with no cell costing more than `dearest`.
    pub(crate) fn costs_at_most(&self, from: Point, to: Point, dearest: u16) -> bool {
        let (graze, mut by_water) = (GRAZE / from.distance(to), (1.0, 0.0));
        let is_open = self.frame.trace(from, to, |cell, enters, leaves| {
            self.spend(1);
            if self.foothold(cell).by_water {
                by_water = (enters.min(by_water.0), leaves);
            }
            let is_plain = |cell| self.is_open(cell) && !self.foothold(cell).by_water;
            let corner =
                || Bounds::around(from.lerp(to, enters), from.lerp(to, leaves)).grown(GRAZE);
            (1..=dearest).contains(&self.cost(cell))
                && (leaves - enters > graze || self.frame.window(corner()).cells().all(is_plain))
        });
        is_open
            && (by_water.0 > by_water.1
                || self.is_dry(from.lerp(to, by_water.0), from.lerp(to, by_water.1)))
    }
}

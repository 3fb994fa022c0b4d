//! Tells, without a search, when a short trip is best made in a straight line.

use alife_core::Point;

use super::foothold::Kind;
use super::sight::GRAZE;
use super::{Land, TOP_SPEED};
use crate::frame::Cell;

/// The longest such trip, in cells.
const LONGEST: f64 = 24.0;
/// The straight line is taken if no other way looks to cost less than this share of it.
const NEAR_ENOUGH: f64 = 0.97;

impl Land<'_> {
    /// The share of top speed along a leg, if it keeps to open ground, away from water and roads,
    /// and nothing beside it would repay a detour.
    pub(crate) fn beeline(&self, from: Point, to: Point) -> Option<f32> {
        let metres = from.distance(to);
        if metres > LONGEST * self.frame.cell {
            return None;
        }
        let (graze, mut cost, mut count) = (GRAZE / metres, 0.0, 0);
        let mut cheapest = u16::MAX;
        let is_plain = self.frame.trace(from, to, |cell, enters, leaves| {
            let (here, foothold) = (self.cost(cell), self.foothold(cell));
            cost += f64::from(here) * (leaves - enters);
            (count, cheapest) = (count + 1, cheapest.min(here));
            let is_end = enters == 0.0 || leaves == 1.0;
            (foothold.kind == Kind::Ground || (is_end && foothold.kind == Kind::Road))
                && leaves - enters > graze
        });
        self.spend(count / 2);
        let is_best = || {
            let aside = worth_going_aside(cost, cheapest.into());
            count == 1 || (aside < 1.0 && self.least_near(from, to, aside) >= NEAR_ENOUGH * cost)
        };
        (is_plain && self.stands(from) && self.stands(to) && is_best())
            .then(|| (f64::from(TOP_SPEED) / cost).min(1.0) as f32)
    }

    /// Reads the cells at the ends of a leg, so that they are in the cache when it is planned.
    pub(crate) fn warm(&self, from: Point, to: Point) -> u16 {
        [from, from.lerp(to, 0.5), to].into_iter().fold(0, |read, at| {
            let cell = self.frame.cell_at(at);
            read ^ self.cost(cell) ^ u16::from(self.foothold(cell).by_water)
        })
    }

    /// What the best way could cost for each metre of a leg, within `aside` times its length. Each
    /// column or row that the leg passes offers its best cell, weighted by the length of the way
    /// through it.
    fn least_near(&self, from: Point, to: Point, aside: f64) -> f64 {
        let per_metre = 1.0 / self.frame.cell;
        let span = (to - from) * per_metre;
        let is_tall = span.y.abs() > span.x.abs();
        // From here on `x` is the axis along which the leg goes furthest, and rises.
        let turned = |at: Point| if is_tall { Point::new(at.y, at.x) } else { at } * per_metre;
        let (mut first, mut last) = (turned(from), turned(to));
        if last.x < first.x {
            (first, last) = (last, first);
        }
        let (length, width) = (span.length(), last.x - first.x);
        let (reach, lean) = (aside * length * length / width + 0.5, (last.y - first.y) / width);
        let (per_length, mut total) = (1.0 / length, 0.0);
        for x in first.x as u32..=last.x as u32 {
            let (enters, leaves) = (f64::from(x).max(first.x), f64::from(x + 1).min(last.x));
            let middle = enters.midpoint(leaves);
            let line = first.y + (middle - first.x) * lean;
            let cost_at = |y: u32| {
                let cell: Cell = if is_tall { [y, x] } else { [x, y] };
                self.cost(cell).wrapping_sub(1)
            };
            // Subtracting one wrapped a closed cell's cost of 0, and so made it the dearest.
            let own = cost_at(line as u32);
            let mut least = f64::from(own) + 1.0;
            for y in (line - reach) as u32..(line + reach) as u32 + 1 {
                if cost_at(y) < own {
                    let via = Point::new(middle, f64::from(y) + 0.5);
                    let detour = (first.distance(via) + via.distance(last)) * per_length;
                    least = least.min((f64::from(cost_at(y)) + 1.0) * detour);
                }
            }
            total += least * (leaves - enters);
        }
        self.spend((width * reach) as u64 / 6);
        total / width
    }
}

/// How far from a leg a better way could lie, as a share of its length, given its mean cost and its
/// cheapest cell. That way is a road, reached at the angle of Snell's law, or more of that cheapest ground.
fn worth_going_aside(mean: f64, cheapest: f64) -> f64 {
    let road = f64::from(TOP_SPEED);
    let (by_road, round) =
        ((mean - road) / (mean + road), mean * mean / (cheapest * cheapest) - 1.0);
    libm::sqrt(by_road.max(round).max(0.0)) / 2.0
}

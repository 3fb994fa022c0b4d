//! The mean course of a fight with positions, in which each kind of unit moves as one. Everything
//! here changes by degrees with the units' values, since a fit follows its slopes.

use core::array::from_fn;

use super::attrition::Field;
use super::side::{Side, TINY, dot};
use crate::Rules;
use crate::fight::DEPTH;

/// The most of the starting distance by which any two kinds close in a step.
const STRIDE: f64 = 0.1;
/// A step may go on for as long as it would take a kind to lose this share more than it has.
const OVERKILL: f64 = 0.02;

/// The kinds of one side, and what they do to the enemy's.
struct Line<const N: usize> {
    /// Each kind's distance from the middle of the field.
    places: [f64; N],
    ranges: [f64; N],
    speeds: [f64; N],
    /// One over the distance in which each of the enemy's kinds comes into range of each of these.
    sharpness: [[f64; N]; N],
    /// For each kind, how likely it is that any is left.
    presence: [f64; N],
    /// The share of its speed at which each goes on.
    pace: [f64; N],
    /// The share of their first health that each of the enemy's kinds loses a second to each of these.
    harm: [[f64; N]; N],
}

/// Both sides' lines.
pub(super) struct Lines<'r, const N: usize> {
    rules: &'r Rules,
    /// The most by which two kinds close in a step, in metres.
    stride: f64,
    lines: [Line<N>; 2],
}

impl<'r, const N: usize> Lines<'r, N> {
    /// The lines of two sides, whose weapons must all be counted as in range.
    pub(super) fn new(rules: &'r Rules, sides: &[Side<N>; 2], start: f64) -> Self {
        let (ranges, stride) = (sides.each_ref().map(Side::ranges), STRIDE * start.max(1.0));
        let line = |side: usize| Line {
            places: [0.5 * start; N],
            ranges: ranges[side],
            speeds: sides[side].speeds(),
            // Both lines have depth, so a kind comes into range by degrees.
            sharpness: ranges[side].map(|ours| {
                ranges[1 - side]
                    .map(|theirs| 1.0 / (0.5 * stride + 0.5 * DEPTH * (ours + theirs).min(start)))
            }),
            presence: [0.0; N],
            pace: [0.0; N],
            harm: [[0.0; N]; N],
        };
        let mut lines = Self { rules, stride, lines: [line(0), line(1)] };
        lines.survey(sides);
        lines
    }

    /// Works out who fires on whom, and who goes on.
    fn survey(&mut self, sides: &[Side<N>; 2]) {
        for (line, side) in self.lines.iter_mut().zip(sides) {
            let left = side.fighters_left();
            // The fight is not over, so someone is left however little of the side is.
            let scale = 1.0 / (left.iter().copied().fold(0.0, f64::max).min(1.0) + TINY);
            line.presence = left.map(|left| (left * scale).min(1.0));
        }
        self.survey_side(sides, 0);
        self.survey_side(sides, 1);
    }

    fn survey_side(&mut self, sides: &[Side<N>; 2], side: usize) {
        let (shooters, targets) = (&sides[side], &sides[1 - side]);
        let Line { places, presence, .. } = self.lines[1 - side];
        let living = targets.living(&targets.health);
        let front = places.iter().copied().fold(f64::MAX, f64::min);
        let per_metre = 1.0 / self.rules.catalogue().front_depth();
        let nearness: [f64; N] = from_fn(|at| match presence[at] > 0.0 {
            true => libm::exp(((front - places[at]) * per_metre).max(-100.0)),
            false => 0.0,
        });
        let (drawn, line) = (targets.fire_drawn(&living), &mut self.lines[side]);
        for kind in 0..N {
            if line.presence[kind] == 0.0 {
                (line.pace[kind], line.harm[kind]) = (0.0, [0.0; N]);
                continue;
            }
            let (range, power) = (line.ranges[kind], &shooters.power[kind]);
            let distance = places.map(|place| (line.places[kind] + place).max(0.0));
            let is_target: [f64; N] =
                from_fn(|at| if power[at] > 0.0 { presence[at] } else { 0.0 });
            let in_range: [f64; N] = from_fn(|at| {
                let share =
                    (1.0 + (range - distance[at]) * line.sharpness[kind][at]).clamp(0.0, 1.0);
                share * share
            });
            let firing = 1.0 - (0..N).map(|at| 1.0 - in_range[at] * is_target[at]).product::<f64>();
            let aim = from_fn(|at| power[at] * in_range[at] * nearness[at]);
            let each = shooters.shooters[kind] * firing / (dot(&aim, &drawn) + TINY);
            let loss = self.rules.falloff_per_metre(range);
            let accuracy =
                |at: usize| 1.0 - (loss * distance[at]).min(self.rules.catalogue().falloff());
            line.harm[kind] = targets
                .losses_under(&from_fn(|at| each * aim[at] * power[at] * accuracy(at)), &living);
            let stop = range * (1.0 - 0.5 * DEPTH);
            let room =
                |at: usize| (distance[at] - stop).max(0.0) / self.stride + 1.0 - is_target[at];
            let has_target = is_target.iter().copied().fold(0.0, f64::max);
            line.pace[kind] = (0..N).map(room).fold(has_target, f64::min);
        }
    }
}

impl<const N: usize> Field<N> for Lines<'_, N> {
    const STEP: f64 = 0.2;

    fn losses(&self, _: &[Side<N>; 2], side: usize, living: &[[f64; N]; 2]) -> [f64; N] {
        let by_kind = self.lines[1 - side].harm.iter().zip(living[1 - side]);
        by_kind.fold([0.0; N], |sum, (harm, living)| from_fn(|at| sum[at] + harm[at] * living))
    }

    fn steady_for(&self, sides: &[Side<N>; 2], losses: &[[f64; N]; 2], _: f64) -> f64 {
        let fastest = |line: &Line<N>| {
            // One that has nearly stopped must not be carried far past its place by a long step.
            (0..N)
                .map(|at| line.speeds[at] * (4.0 * line.pace[at] * line.presence[at]).min(1.0))
                .fold(0.0, f64::max)
        };
        // The fire on a kind that falls within the step would be lost to the others.
        let until_one_falls = |side: usize| {
            let times = (0..N).map(|at| (sides[side].health[at] + OVERKILL) / losses[side][at]);
            times.fold(f64::INFINITY, f64::min)
        };
        let while_moving = self.stride / (fastest(&self.lines[0]) + fastest(&self.lines[1]));
        while_moving.min(until_one_falls(0)).min(until_one_falls(1))
    }

    fn pass(&mut self, sides: &mut [Side<N>; 2], span: f64, _: f64) {
        for line in &mut self.lines {
            for at in 0..N {
                line.places[at] -= (line.speeds[at] * span).min(line.pace[at] * self.stride);
            }
        }
        self.survey(sides);
    }
}

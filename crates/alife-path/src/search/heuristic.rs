//! Guesses the weight from a portal to the goal, to steer the search among portals.

use core::f32::consts::SQRT_2;

use super::{SearchInput, overlay};
use crate::hierarchy::Portal;
use crate::hierarchy::cluster::UNIT;
use crate::hierarchy::landmarks::{FAR, LANDMARKS};
use crate::hierarchy::layout::PITCH;
use crate::{Cell, Quality};

/// The most clusters on the straight line to the goal that are checked for an overlay's marks.
const PROBES: u32 = 12;
/// The most overestimate that marks add.
const MOST_OVERLAY_OVERESTIMATE: f32 = 0.4;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Heuristic {
    goal: Cell,
    goal_marks: [u32; LANDMARKS],
    least_step: f32,
    /// The share by which guesses run over, so that less is searched.
    overestimate: f32,
    /// The mean factor of the query's variation.
    scale: f32,
}

impl Heuristic {
    pub(super) fn new(input: &SearchInput<'_>) -> Self {
        let overestimate = match input.map.quality {
            _ if input.query.in_stretches => 0.12,
            Quality::Performance => 0.1,
            Quality::Balanced if input.map.cost_range.0 == input.map.cost_range.1 => 0.015,
            Quality::Balanced => 0.03,
            Quality::High => 0.005,
        };
        Self {
            goal: input.query.goal,
            goal_marks: [FAR; LANDMARKS],
            least_step: f32::from(input.map.cost_range.0) * UNIT,
            // The landmarks ignore overlays, so without this the search would flood around marked ground.
            overestimate: overestimate + marked_share(input).min(MOST_OVERLAY_OVERESTIMATE),
            scale: 1.0 + input.query.variation / 2.0,
        }
    }

    /// Takes in a portal that lies `weight` from the goal.
    pub(super) fn join(&mut self, portal: &Portal, weight: u32) {
        for (goal, mark) in self.goal_marks.iter_mut().zip(portal.marks) {
            *goal = mark.saturating_add(weight).min(*goal);
        }
    }

    #[inline]
    pub(super) fn estimate(&self, portal: &Portal) -> f32 {
        let (straight, diagonal) = portal.cell.steps_to(self.goal);
        let line = (straight as f32 + diagonal as f32 * SQRT_2) * self.least_step;
        let [ahead, behind] = gaps(&portal.marks, &self.goal_marks)
            .map(|[a, b, c, d]| larger(larger(a, c), larger(b, d)));
        let ahead = larger(ahead, line);
        // A landmark behind rewards moving away from it in any direction, so overestimate goes only by
        // those ahead.
        (larger(ahead, behind) + self.overestimate * ahead) * self.scale
    }
}

/// Lane by lane, the most by which `marks` exceed the goal's, and fall short of them. Only a function
/// of its own compiles to vector code.
#[inline(never)]
fn gaps(marks: &[u32; LANDMARKS], goal: &[u32; LANDMARKS]) -> [[f32; 4]; 2] {
    let gap = |at: usize| marks[at].wrapping_sub(goal[at]) as i32 as f32;
    let lanes = |pick: fn(f32, f32) -> f32| -> [f32; 4] {
        core::array::from_fn(|at| pick(pick(gap(at), gap(at + 4)), pick(gap(at + 8), gap(at + 12))))
    };
    [lanes(larger), lanes(|a, b| if a < b { a } else { b }).map(|least| -least)]
}

#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The share of the clusters between the ends that the overlay marks.
fn marked_share(input: &SearchInput<'_>) -> f32 {
    let (start, goal) = (input.query.start, input.query.goal);
    let probes = (start.span(goal) / PITCH).min(PROBES);
    let marked = (1..=probes).filter(|&probe| {
        let between = |a: u32, b: u32| (a * (probes + 1 - probe) + b * probe) / (probes + 1);
        let [x, y] =
            [between(start.x, goal.x), between(start.y, goal.y)].map(|at| at / PITCH * PITCH);
        overlay::factors::<16>(input.overlay, Cell::new(x, y)).is_some()
    });
    // Dividing by the most probes keeps the share low on a short route, which needs no speeding up.
    marked.count() as f32 / PROBES as f32
}

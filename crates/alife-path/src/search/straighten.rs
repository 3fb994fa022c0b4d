//! Takes out the kink where a route bends to pass through a portal.

use alloc::vec::Vec;

use super::SearchInput;
use super::overlay::{self, PLAIN};
use crate::hierarchy::flood::{DIAGONAL, STRAIGHT};
use crate::hierarchy::layout::PITCH;
use crate::{BLOCKED, Cell, CostGrid, Patch};

/// How many short cuts to try at each portal. Kinks weigh little on a long route, unless it winds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Straightening {
    Thorough,
    Quick,
}

impl Straightening {
    pub(super) fn for_route(input: &SearchInput<'_>, hops: usize) -> Self {
        let direct_hops = (input.query.start.span(input.query.goal) / PITCH) as usize;
        if hops <= 16 || hops > 3 * direct_hops { Self::Thorough } else { Self::Quick }
    }

    /// How many cells before and after the portal each short cut replaces, longest first.
    fn reaches(self) -> &'static [(usize, usize)] {
        match self {
            Self::Thorough => &[(32, 32), (24, 5), (5, 24), (12, 12), (5, 5), (2, 2)],
            Self::Quick => &[(24, 24), (8, 8)],
        }
    }
}

/// So many steps in one direction.
pub(super) type Leg = ((i32, i32), u32);

/// Swaps stretches around `route[joint]` for cheaper ones of two legs. Returns the work.
pub(super) fn straighten(
    input: &SearchInput<'_>,
    route: &mut Vec<Cell>,
    mut joint: usize,
    straightening: Straightening,
) -> u64 {
    let mut work = 0;
    let mut pricer = None;
    for &(before, after) in straightening.reaches() {
        let (first, last) = (joint.saturating_sub(before), (joint + after).min(route.len() - 1));
        let (from, to, stretch) = (route[first], route[last], &route[first..=last]);
        let (straight, diagonal) = from.steps_to(to);
        let diagonals = stretch.windows(2).map(|s| (s[0].x ^ s[1].x) & (s[0].y ^ s[1].y) & 1);
        if (straight + diagonal) as usize == last - first && diagonals.sum::<u32>() == diagonal {
            // If a stretch has no detour, neither has any shorter stretch within it.
            if before == after {
                break;
            }
            continue;
        }
        work += 1 + (last - first) as u64 / 8;
        let legs = legs_between(from, to);

        let pricer = pricer.get_or_insert_with(|| StepPricer::around(input, stretch));
        let mut old = None;
        let cheaper = |legs: &[Leg; 2]| {
            // The legs are shorter than the stretch, which on even ground is all that counts.
            are_open(&input.map.grid, from, *legs)
                && (pricer.is_even()
                    || pricer.of_legs(from, *legs)
                        < *old.get_or_insert_with(|| pricer.of_stretch(stretch)))
        };
        if let Some(legs) = [legs, [legs[1], legs[0]]].into_iter().find(cheaper) {
            let (mut cell, mut next) = (from, first + 1);
            for (step, count) in legs {
                for _ in 0..count {
                    cell = cell.moved(step);
                    route[next] = cell;
                    next += 1;
                }
            }
            route.drain(next..=last);
            joint = first + (joint - first) * (next - 1 - first) / (last - first);
        }
    }
    work
}

/// The shortest way over open ground, diagonal steps first.
#[inline]
pub(super) fn legs_between(from: Cell, to: Cell) -> [Leg; 2] {
    let (straight, diagonal) = from.steps_to(to);
    let slant = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
    let wide = from.x.abs_diff(to.x) > from.y.abs_diff(to.y);
    [(slant, diagonal), (if wide { (slant.0, 0) } else { (0, slant.1) }, straight)]
}

fn are_open(grid: &CostGrid, from: Cell, legs: [Leg; 2]) -> bool {
    let (costs, mut at) = (grid.padded(), grid.index(from));
    legs.into_iter().all(|((dx, dy), count)| {
        let (across, down) = (dx as isize, dy as isize * grid.stride() as isize);
        (0..count).all(|_| {
            let passed = [across, down, across + down].map(|by| costs[at.wrapping_add_signed(by)]);
            at = at.wrapping_add_signed(across + down);
            passed[0].min(passed[1]).min(passed[2]) != BLOCKED
        })
    })
}

/// Prices steps under the overlay.
struct StepPricer<'a> {
    input: &'a SearchInput<'a>,
    /// The last patch asked about and its factor, or `None` where the overlay is clear.
    known: Option<(Patch, u16)>,
}

impl<'a> StepPricer<'a> {
    fn around(input: &'a SearchInput<'a>, stretch: &[Cell]) -> Self {
        let (low, high) = Cell::bounds(stretch);
        let clear = (low.y / PITCH..=high.y / PITCH).all(|y| {
            (low.x / PITCH..=high.x / PITCH).all(|x| overlay::is_clear_cluster(input.overlay, x, y))
        });
        Self { input, known: (!clear).then_some((Patch::new(u32::MAX, 0), PLAIN)) }
    }

    #[inline]
    fn factor(&mut self, cell: Cell) -> u32 {
        let Some((patch, factor)) = &mut self.known else { return u32::from(PLAIN) };
        if *patch != Patch::of(cell) {
            *patch = Patch::of(cell);
            *factor = overlay::factor(self.input.overlay, *patch);
        }
        u32::from(*factor)
    }

    #[inline]
    fn of_cell(&mut self, cell: Cell) -> u32 {
        let grid = &self.input.map.grid;
        u32::from(grid.padded()[grid.index(cell)]) * self.factor(cell)
    }

    fn of_stretch(&mut self, cells: &[Cell]) -> u64 {
        let (mut last, mut total) = (self.of_cell(cells[0]), 0);
        for step in cells.windows(2) {
            let slants = (step[0].x ^ step[1].x) & (step[0].y ^ step[1].y) & 1 == 1;
            let here = self.of_cell(step[1]);
            total += u64::from((last + here) * if slants { DIAGONAL } else { STRAIGHT });
            last = here;
        }
        total
    }

    fn of_legs(&mut self, mut cell: Cell, legs: [Leg; 2]) -> u64 {
        let (mut last, mut total) = (self.of_cell(cell), 0);
        for (step, count) in legs {
            let length = if step.0 != 0 && step.1 != 0 { DIAGONAL } else { STRAIGHT };
            for _ in 0..count {
                cell = cell.moved(step);
                let here = self.of_cell(cell);
                total += u64::from((last + here) * length);
                last = here;
            }
        }
        total
    }

    fn is_even(&self) -> bool {
        self.known.is_none() && self.input.map.cost_range.0 == self.input.map.cost_range.1
    }
}

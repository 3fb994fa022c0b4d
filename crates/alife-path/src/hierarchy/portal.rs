//! Choosing the cells at which routes may cross a side.

use alloc::vec::Vec;

use super::flood::{Flood, LANES, STRAIGHT};
use super::landmarks::{FAR, LANDMARKS};
use super::layout::{Layout, SPAN};
use crate::{BLOCKED, Cell, CostGrid, Quality};

/// How many cells from a side the ground can affect where its portals are.
pub(super) const REACH: u32 = 8;
/// Trial trips start in each of this many stretches on one bank, and end in each on the other.
const STRETCHES: usize = LANES / 2;
const TRIPS: usize = STRETCHES * STRETCHES;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Portal {
    /// The distance from each landmark of its region.
    pub(crate) marks: [u32; LANDMARKS],
    pub(crate) cell: Cell,
    /// A bit for each landmark that this portal is.
    pub(super) landmark_bits: u16,
}

impl Portal {
    pub(super) fn at(cell: Cell) -> Self {
        Self { marks: [FAR; LANDMARKS], cell, landmark_bits: 0 }
    }
}

/// Gives a portal to every lane, and several to a wide one. A lane is a run of cells between blocked
/// or sharply dearer ones, so no gap, bridge or road is lost.
///
/// Trial trips across the side draw the portals onto roads and into gaps, and add more while some
/// trip still has a long way round.
pub(super) fn choose(
    grid: &CostGrid,
    layout: Layout,
    side: usize,
    quality: Quality,
    flood: &mut Flood,
) -> Vec<Portal> {
    let Some((first, along)) = layout.line(side) else { return Vec::new() };
    let cells: [Cell; SPAN] =
        core::array::from_fn(|at| first.moved((along.0 * at as i32, along.1 * at as i32)));
    let open = cells.map(|cell| grid.cost(cell) != BLOCKED);
    if !open.contains(&true) {
        return Vec::new();
    }
    let costs = cells.map(|cell| match grid.cost(cell) {
        BLOCKED => u32::from(u16::MAX),
        cost => u32::from(cost),
    });
    // Even ground has no cheap spots that routes would bend to anyway, so it needs more portals.
    let mut open_costs = (0..SPAN).filter(|&at| open[at]).map(|at| costs[at]);
    let even = open_costs.next().is_some_and(|first| open_costs.all(|cost| cost == first));
    let (spacing, tolerance) = match (quality, even) {
        (Quality::Performance, _) => (SPAN, 6.0),
        (Quality::Balanced, false) => (SPAN, 3.0),
        (Quality::Balanced, true) => (17, 2.0),
        (Quality::High, false) => (17, 1.5),
        (Quality::High, true) => (11, 1.0),
    };
    let detours = trial_detours(grid, &cells, along, flood);
    let mut chosen = 0_u64;
    let mut remaining = [f32::INFINITY; TRIPS];
    let mut take = |at: usize, remaining: &mut [f32; TRIPS]| {
        chosen |= 1 << at;
        remaining.iter_mut().zip(detours[at]).for_each(|(left, new)| *left = left.min(new));
    };
    let total_with = |at: usize, remaining: &[f32; TRIPS]| {
        remaining.iter().zip(detours[at]).map(|(left, new)| left.min(new)).sum::<f32>()
    };

    let mut start = 0;
    for run in costs.chunk_by(|a, b| 2 * a.max(b) < 3 * a.min(b)) {
        let end = start + run.len();
        let is_lane = (start == 0 || costs[start - 1] > costs[start])
            && (end == SPAN || costs[end] > costs[end - 1]);
        let parts = match (open[start], is_lane) {
            (false, _) => 0,
            (true, true) => run.len().div_ceil(spacing),
            (true, false) => run.len() / spacing,
        };
        for part in 0..parts {
            let low = start + run.len() * part / parts;
            let high = start + run.len() * (part + 1) / parts;
            // The trips that can cross this part best decide where in it the portal goes.
            let mut bound = [f32::INFINITY; TRIPS];
            for detours in &detours[low..high] {
                bound.iter_mut().zip(detours).for_each(|(bound, new)| *bound = bound.min(*new));
            }
            let bound = bound.map(|least| if least < 1.0 { f32::INFINITY } else { 0.0 });
            let off_centre = |at: usize| (2 * at + 1).abs_diff(low + high) as f32;
            let score = |at| total_with(at, &bound) + 0.1 * off_centre(at);
            take(least_by(low..high, score), &mut remaining);
        }
        start = end;
    }
    while let Some(trip) = remaining.iter().position(|&detour| detour > tolerance) {
        let helpful = (0..SPAN).filter(|&at| open[at] && detours[at][trip] <= tolerance);
        take(least_by(helpful, |at| total_with(at, &remaining)), &mut remaining);
    }
    let mut portals = Vec::with_capacity(chosen.count_ones() as usize);
    portals.extend((0..SPAN).filter(|at| chosen >> at & 1 == 1).map(|at| Portal::at(cells[at])));
    portals
}

fn least_by(places: impl Iterator<Item = usize>, score: impl Fn(usize) -> f32) -> usize {
    places.map(|at| (score(at), at)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, at)| at)
}

/// What each trial trip loses by crossing at each cell, in steps over the side's usual ground.
fn trial_detours(
    grid: &CostGrid,
    cells: &[Cell; SPAN],
    along: (i32, i32),
    flood: &mut Flood,
) -> [[f32; TRIPS]; SPAN] {
    const IMPOSSIBLE: f32 = 100.0;
    let across = |cell: Cell, by: i32| cell.moved((along.1 * by, along.0 * by));
    let (reach, depth) = (REACH as i32, 2 * REACH as usize + 1);
    let (width, height) = if along.0 == 0 { (depth, SPAN) } else { (SPAN, depth) };
    flood.load(grid, across(cells[0], -reach), width, height);
    flood.spread((0..LANES).flat_map(|lane| {
        let (bank, stretch) = (if lane < STRETCHES { -1 } else { 1 }, lane % STRETCHES);
        let stretch = &cells[stretch * SPAN / STRETCHES..(stretch + 1) * SPAN / STRETCHES];
        let open_at = move |by: i32| {
            let line = stretch.iter().map(move |&cell| across(cell, bank * by));
            line.filter(|&cell| grid.cost(cell) != BLOCKED)
        };
        let farthest = (1..=reach).rev().find(|&by| open_at(by).next().is_some());
        open_at(farthest.unwrap_or(reach)).map(move |cell| (lane, cell))
    }));

    let mut trips = cells.map(|cell| {
        let distances = flood.distances(cell);
        core::array::from_fn(|trip| {
            distances[trip / STRETCHES] + distances[STRETCHES + trip % STRETCHES]
        })
    });
    let costs = cells.iter().map(|&cell| u32::from(grid.cost(cell))).filter(|&cost| cost > 0);
    let usual_step = (2 * STRAIGHT * costs.clone().sum::<u32>()) as f32 / costs.count() as f32;
    for trip in 0..TRIPS {
        let best = trips.iter().map(|via: &[f32; TRIPS]| via[trip]).fold(f32::INFINITY, f32::min);
        for via in &mut trips {
            let detour = ((via[trip] - best) / usual_step).min(IMPOSSIBLE);
            via[trip] = if best < f32::INFINITY { detour } else { 0.0 };
        }
    }
    trips
}

//! The weights from an end of a route to the portals of its cluster.

use alloc::vec::Vec;
use core::f32::consts::SQRT_2;

use super::SearchInput;
use super::entry_cell::EntryCell;
use crate::Cell;
use crate::hierarchy::cluster::UNIT;

/// Ground is much alike if the dearest costs at most this many times the cheapest.
const MUCH_ALIKE: f32 = 2.5;

/// Weighs the way to each portal, or guesses where that is allowed and safe. Returns the work.
pub(super) fn weigh(input: &SearchInput<'_>, end: EntryCell, weights: &mut Vec<u64>) -> u64 {
    let cluster = &input.map.clusters[end.cluster];
    if input.query.in_stretches {
        if guess(input, end, weights).is_some() {
            return 0;
        }
        cluster.warm_fields(&input.map.grid);
    }
    cluster.weigh_all(&input.map.grid, end.cell, None, weights);
    3 * cluster.slot_count() as u64
}

/// Takes the way to each portal to be straight, over ground like that on the way there from the
/// portal nearest the end. It gives up unless all of that ground is much alike. Walking the fields
/// would be exact, but on a large grid it waits long for memory.
fn guess(input: &SearchInput<'_>, end: EntryCell, weights: &mut Vec<u64>) -> Option<()> {
    let map = input.map;
    let portals = map.layout.sides(end.cluster).map(|side| &map.sides[side]);
    let cells = || portals.into_iter().flatten().map(|portal| portal.cell);
    let (slot, nearest) = cells().enumerate().min_by_key(|(_, cell)| cell.span(end.cell))?;
    let here = f32::from(map.grid.cost(end.cell)) * UNIT;
    let (mut lowest, mut highest) = (here, here);
    weights.clear();
    for (cell, &edge) in cells().zip(map.clusters[end.cluster].edges_from(slot)) {
        let ground = if cell == nearest { here } else { edge as f32 / length(nearest, cell) };
        (lowest, highest) = (lowest.min(ground), highest.max(ground));
        weights.push((ground * length(end.cell, cell)) as u64);
    }
    (highest <= MUCH_ALIKE * lowest).then_some(())
}

#[inline]
fn length(from: Cell, to: Cell) -> f32 {
    let (straight, diagonal) = from.steps_to(to);
    straight as f32 + diagonal as f32 * SQRT_2
}

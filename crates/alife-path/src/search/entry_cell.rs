//! Where a route over portals may begin or end.
//!
//! An end near the side of its cluster can lie far from that side's portals. So it is also joined,
//! by a straight walk to the side, to the portals of the cluster beyond.

use super::straighten::legs_between;
use super::{SearchInput, overlay};
use crate::hierarchy::cluster::{Factors, UNIT};
use crate::hierarchy::layout::PITCH;
use crate::{Cell, Quality};

/// How near a side an end must be, in cells.
const REACH: u32 = 12;

/// A cell from which a cluster's fields are walked.
#[derive(Debug, Clone, Copy)]
pub(super) struct EntryCell {
    pub(super) cluster: usize,
    pub(super) cell: Cell,
    /// The weight of the walk between it and the end.
    pub(super) weight: f32,
}

/// The end itself, then its entry cells to up to three more clusters.
pub(super) fn entry_cells(input: &SearchInput<'_>, end: Cell) -> impl Iterator<Item = EntryCell> {
    let (map, (column, row)) = (input.map, input.map.layout.home_place(end));
    // Even ground has more portals, and a short route there is checked by cells.
    let is_worthwhile = map.cost_range.0 < map.cost_range.1
        && map.quality != Quality::Performance
        && !input.query.in_stretches
        && is_unmarked(input, column, row);
    let beyond = |at: u32, place: u32, count: u32| match at - place * PITCH {
        _ if !is_worthwhile => None,
        offset if offset < REACH && place > 0 => Some((place * PITCH, place - 1)),
        offset if PITCH - offset < REACH && place + 1 < count => {
            Some(((place + 1) * PITCH, place + 1))
        }
        _ => None,
    };
    let xs = [Some((end.x, column)), beyond(end.x, column, map.layout.columns)];
    let ys = [Some((end.y, row)), beyond(end.y, row, map.layout.rows)];
    (0..4).filter_map(move |way| {
        let ((x, column), (y, row)) = xs[way % 2].zip(ys[way / 2])?;
        let (cell, mut last, mut cost) = (Cell::new(x, y), end, 0.0);
        for next in walk(end, cell) {
            cost += map.grid.step_cost(core::mem::replace(&mut last, next), next)?;
        }
        let cluster = (row * map.layout.columns + column) as usize;
        (way == 0 || is_unmarked(input, column, row)).then_some(EntryCell {
            cluster,
            cell,
            weight: cost as f32 * UNIT,
        })
    })
}

fn is_unmarked(input: &SearchInput<'_>, column: u32, row: u32) -> bool {
    let factors: Option<Factors> =
        overlay::factors(input.overlay, Cell::new(column * PITCH, row * PITCH));
    factors.is_none()
}

/// The cells after an end on the way to its entry cell.
pub(super) fn walk(end: Cell, entry_cell: Cell) -> impl Iterator<Item = Cell> {
    let steps = legs_between(end, entry_cell)
        .into_iter()
        .flat_map(|(step, count)| (0..count).map(move |_| step));
    steps.scan(end, |cell, step| {
        *cell = cell.moved(step);
        Some(*cell)
    })
}

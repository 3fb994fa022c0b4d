//! Which cells of a cluster are connected within it.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::layout::{AREA, Layout, SPAN};
use super::regions::Sets;
use crate::{BLOCKED, CostGrid};

/// Cells that are connected within the cluster.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Piece {
    pub(super) region: u32,
    /// How many of its cells have this cluster as their home.
    pub(super) cells: u32,
}

/// A bit for each cell of a row that is not blocked.
#[inline]
fn open_cells(row: &[u16]) -> u64 {
    let bit = |cost: &u16| u64::from(*cost != BLOCKED);
    let (fours, rest) = row.as_chunks::<4>();
    let last = rest.iter().rfold(0, |bits, cost| bits << 1 | bit(cost));
    fours.iter().rfold(last, |bits, costs| {
        let word = costs.iter().rfold(0, |word, cost| word << 16 | u64::from(*cost));
        // The sum sets the top bit of each cost but 0, and the product gathers those four bits.
        let tops = (word + 0x7fff_7fff_7fff_7fff) & 0x8000_8000_8000_8000;
        bits << 4 | tops.wrapping_mul(0x0000_2000_4000_8001) >> 60
    })
}

/// The pieces, and each cell's piece where there are several.
///
/// Joins the open runs of each row to those that they touch in the row before. No diagonal step cuts
/// a corner, so straight steps alone decide what is connected.
pub(super) fn find_pieces(
    grid: &CostGrid,
    layout: Layout,
    index: usize,
) -> (Box<[Piece]>, Box<[u16]>) {
    let corner = layout.corner(index);
    let mut runs: Vec<(usize, u64)> = Vec::with_capacity(2 * SPAN);
    let mut sets = Sets::default();
    let mut previous = 0..0;
    for y in 0..SPAN {
        let row = grid.row_from(corner.moved((0, y as i32)), SPAN);
        let mut open = open_cells(row);
        while open != 0 {
            let run = open & !(open + (open & open.wrapping_neg()));
            open ^= run;
            sets.grow(1);
            for other in previous.clone().filter(|&other: &usize| runs[other].1 & run != 0) {
                sets.join(other, runs.len());
            }
            runs.push((y, run));
        }
        previous = previous.end..runs.len();
    }
    let (run_pieces, count) = sets.numbered();
    let mut pieces = vec![Piece { region: 0, cells: 0 }; count];
    let mut labels = vec![0; if count > 1 { AREA } else { 0 }];
    let (column, row) = layout.home_place(corner);
    let owned = |last: bool| if last { SPAN } else { SPAN - 1 };
    let (width, height) = (owned(column + 1 == layout.columns), owned(row + 1 == layout.rows));
    for (&(y, run), piece) in runs.iter().zip(run_pieces) {
        if y < height {
            pieces[piece as usize].cells += (run & ((1 << width) - 1)).count_ones();
        }
        if count > 1 {
            let first = y * SPAN + run.trailing_zeros() as usize;
            labels[first..][..run.count_ones() as usize].fill(piece as u16);
        }
    }
    (pieces.into(), labels.into())
}

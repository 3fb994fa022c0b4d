//! A square of 64 × 64 cells beside a bank, a bit to a cell, searched a whole row at a time.

use alloc::vec::Vec;

use glam::{DVec2, UVec2};

/// Cells along a tile's side.
pub(super) const SIDE: u32 = 64;

/// The cells that a boat fits in. Bit `x` of row `y` is the cell `x` east and `y` north.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct WetCells(pub(super) [u64; SIDE as usize]);

/// The middle of a cell.
pub(super) fn centre(cell: [u32; 2]) -> DVec2 {
    UVec2::from(cell).as_dvec2() + 0.5
}

/// The bits from `first` to `last`, both included.
pub(super) fn bit_range(first: u32, last: u32) -> u64 {
    (u64::MAX << first) & (u64::MAX >> (SIDE - 1 - last))
}

/// The first and last bit of each run of ones.
pub(super) fn runs(mut bits: u64) -> impl Iterator<Item = (u32, u32)> {
    core::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let last = first + (bits >> first).trailing_ones() - 1;
        bits &= !bit_range(first, last);
        Some((first, last))
    })
}

/// Grows `seeds`, which are some of `open`, to the whole of each run that holds one.
fn along_runs(seeds: u64, open: u64) -> u64 {
    let is_one_run = open & open.wrapping_add(open & open.wrapping_neg()) == 0;
    if is_one_run {
        return open;
    }
    let upward = |seeds: u64, open: u64| ((open.wrapping_add(seeds) ^ open) & open) | seeds;
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

impl WetCells {
    pub(super) const EMPTY: Self = Self([0; SIDE as usize]);
    pub(super) const FULL: Self = Self([u64::MAX; SIDE as usize]);

    pub(super) fn has(&self, [x, y]: [u32; 2]) -> bool {
        x < SIDE && y < SIDE && self.0[y as usize] >> x & 1 == 1
    }

    /// One column as a mask over the rows.
    pub(super) fn column(&self, x: u32) -> u64 {
        self.0.iter().enumerate().fold(0, |mask, (y, row)| mask | (row >> x & 1) << y)
    }

    /// Removes and returns the first set of cells that are joined by their sides.
    pub(super) fn take_piece(&mut self) -> Option<Self> {
        let first = self.0.iter().position(|row| *row != 0)?;
        let mut piece = Self::EMPTY;
        piece.0[first] = along_runs(1 << self.0[first].trailing_zeros(), self.0[first]);
        let mut grew = true;
        while core::mem::take(&mut grew) && piece != *self {
            let rows = first + 1..SIDE as usize;
            for (from, to) in rows.clone().map(|y| (y - 1, y)).chain(rows.rev().map(|y| (y, y - 1)))
            {
                let seeds = piece.0[from] & self.0[to] & !piece.0[to];
                if seeds != 0 {
                    piece.0[to] |= along_runs(seeds, self.0[to]);
                    grew = true;
                }
            }
        }
        self.0.iter_mut().zip(piece.0).for_each(|(row, taken)| *row &= !taken);
        Some(piece)
    }

    /// The cell whose centre is nearest a point given in this tile's cells, and the square of its
    /// distance.
    pub(super) fn nearest(&self, at: DVec2) -> Option<([u32; 2], f64)> {
        let [column, own_row] = [at.x, at.y].map(|along| (along as u32).min(SIDE - 1));
        let mut best: Option<(f64, [u32; 2])> = None;
        // Says whether a row is near enough to matter. Of equals, the southern and then the western wins.
        let mut look_along = |y: u32| {
            if best.is_some_and(|(least, _)| centre([column, y]).distance_squared(at) > least) {
                return false;
            }
            let row = self.0[y as usize];
            let (west, east) = (row & bit_range(0, column), row & bit_range(column, SIDE - 1));
            let beside = [west.checked_ilog2(), (east != 0).then(|| east.trailing_zeros())];
            for x in beside.into_iter().flatten() {
                let found = (centre([x, y]).distance_squared(at), [y, x]);
                best = Some(best.filter(|best| *best < found).unwrap_or(found));
            }
            true
        };
        _ = (own_row..SIDE).all(&mut look_along);
        _ = (0..own_row).rev().all(look_along);
        best.map(|(squared, [y, x])| ([x, y], squared))
    }

    /// Calls `turn` with each cell where a shortest walk from `from` to `to` turns, and returns
    /// the walk's length. `waves` is scratch memory.
    pub(super) fn walk(
        &self,
        from: [u32; 2],
        to: [u32; 2],
        waves: &mut Vec<Self>,
        mut turn: impl FnMut([u32; 2]),
    ) -> usize {
        let mut wave = Self::EMPTY;
        wave.0[to[1] as usize] = 1 << to[0];
        waves.clear();
        while !wave.has(from) {
            let next = self.spread(&wave);
            if next == wave {
                return waves.len();
            }
            waves.push(core::mem::replace(&mut wave, next));
        }
        let (mut at, mut heading) = (from, 0);
        const STEPS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
        for nearer in waves.iter().rev() {
            let step =
                |way: usize| [0, 1].map(|axis| at[axis].wrapping_add_signed(STEPS[way][axis]));
            let ways = (0..4).map(|turns| (heading + turns) % 4);
            let Some(way) = ways.into_iter().find(|way| nearer.has(step(*way))) else { break };
            if way != heading {
                turn(at);
            }
            (at, heading) = (step(way), way);
        }
        waves.len()
    }

    fn spread(&self, wave: &Self) -> Self {
        let mut next = Self(wave.0.map(|row| row | row << 1 | row >> 1));
        next.0.iter_mut().zip(&wave.0[1..]).for_each(|(row, above)| *row |= above);
        next.0[1..].iter_mut().zip(&wave.0).for_each(|(row, below)| *row |= below);
        next.0.iter_mut().zip(&self.0).for_each(|(row, open)| *row &= open);
        next
    }
}

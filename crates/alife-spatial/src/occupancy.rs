//! Which tiles hold which mask bits: the upper levels of the pyramid of masks.
//!
//! A district is 8 × 8 tiles, so one 64-bit board says which of them hold a given bit. A query tests
//! 64 tiles with one AND, and reads only the boards of the bits that it asks for.

use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;

use crate::layout::Window;
use crate::shape::per_axis;

const DISTRICT_SHIFT: u32 = 3;
/// The plane after those of the 32 bits marks the tiles that hold any bit.
const ANY_BIT: usize = 32;

#[derive(Clone)]
pub(crate) struct Occupancy {
    columns: u32,
    /// The bits found in each district.
    masks: Vec<u32>,
    /// A plane for each bit, of a board for each district.
    boards: Vec<u64>,
    /// How many districts hold each bit.
    counts: [u32; 32],
    /// The bits found anywhere.
    present: u32,
}

/// The positions of the ones in `word`.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// How many tiles of a district lie before and after a window that it overlaps, on one axis.
#[inline]
fn margins(window: Window, axis: usize, district: u32) -> (u32, u32) {
    let first = district << DISTRICT_SHIFT;
    (window.first[axis].saturating_sub(first), (first + 7).saturating_sub(window.last[axis]))
}

/// The squares in the window's columns, on a board in column `x` of the districts.
#[inline]
fn columns_in(window: Window, x: u32) -> u64 {
    let (left, right) = margins(window, 0, x);
    ((0xff << left) & (0xff >> right)) * 0x0101_0101_0101_0101
}

#[inline]
fn rows_in(window: Window, y: u32) -> u64 {
    let (below, above) = margins(window, 1, y);
    (u64::MAX << (8 * below)) & (u64::MAX >> (8 * above))
}

impl Occupancy {
    pub(crate) fn new(tiles: [u32; 2]) -> Self {
        let [columns, rows] = tiles.map(|tiles| tiles.div_ceil(1 << DISTRICT_SHIFT));
        let districts = (columns * rows) as usize;
        Self {
            columns,
            masks: vec![0; districts],
            boards: vec![0; districts * (ANY_BIT + 1)],
            counts: [0; 32],
            present: 0,
        }
    }

    /// A tile's district, and its square on that district's boards.
    #[inline]
    fn locate(&self, [x, y]: [u32; 2]) -> (usize, u64) {
        let district = (y >> DISTRICT_SHIFT) * self.columns + (x >> DISTRICT_SHIFT);
        (district as usize, 1 << (y % 8 * 8 + x % 8))
    }

    /// Whether a tile holds a bit of `mask`.
    #[inline]
    pub(crate) fn holds(&self, tile: [u32; 2], mask: u32) -> bool {
        let (district, square) = self.locate(tile);
        self.board(district, mask) & square != 0
    }

    /// Records that the bits found in a tile have changed.
    pub(crate) fn update(&mut self, tile: [u32; 2], before: u32, after: u32) {
        let (district, square) = self.locate(tile);
        if (before == 0) != (after == 0) {
            self.boards[ANY_BIT * self.masks.len() + district] ^= square;
        }
        for bit in ones((before ^ after).into()) {
            let board = &mut self.boards[bit as usize * self.masks.len() + district];
            let was_empty = *board == 0;
            *board ^= square;
            if was_empty || *board == 0 {
                self.masks[district] ^= 1 << bit;
                let count = &mut self.counts[bit as usize];
                *count = if was_empty { *count + 1 } else { *count - 1 };
                self.present = self.present & !(1 << bit) | u32::from(*count > 0) << bit;
            }
        }
    }

    /// The tiles of a district that hold a bit of `mask`.
    #[inline]
    fn board(&self, district: usize, mask: u32) -> u64 {
        let plane = |plane: usize| self.boards[plane * self.masks.len() + district];
        let held = self.masks[district];
        if held & !mask == 0 {
            return plane(ANY_BIT);
        }
        ones((held & mask).into()).fold(0, |board, bit| board | plane(bit as usize))
    }

    /// True only if no tile of `window` holds a bit of `mask`. How long its loops run depends on
    /// the window's size but not its place, so the processor predicts them.
    #[inline]
    pub(crate) fn rules_out(&self, window: Window, mask: u32) -> bool {
        let bits = mask & self.present;
        let extent = (window.last[0] - window.first[0]).max(window.last[1] - window.first[1]);
        if bits == 0 || bits == self.present {
            return bits == 0;
        }
        match extent {
            0..=8 => self.lacks::<2>(window, bits),
            9..=16 => self.lacks::<3>(window, bits),
            17..=32 => self.lacks::<5>(window, bits),
            _ => false,
        }
    }

    /// Whether a window at most `N` districts across lacks all of `bits`.
    #[inline]
    fn lacks<const N: usize>(&self, window: Window, bits: u32) -> bool {
        let districts = window.coarser(DISTRICT_SHIFT);
        let (mut columns, mut rows) = ([(0, 0); N], [(0, 0); N]);
        for step in 0..N {
            // The last district is repeated if there are fewer.
            let [x, y] = per_axis(|a| (districts.first[a] + step as u32).min(districts.last[a]));
            columns[step] = (x as usize, columns_in(window, x));
            rows[step] = ((y * self.columns) as usize, rows_in(window, y));
        }
        let mut found = 0;
        for bit in ones(bits.into()) {
            let plane = &self.boards[bit as usize * self.masks.len()..];
            for (row, wanted) in rows {
                let held =
                    columns.iter().fold(0, |held, (x, wanted)| held | plane[row + x] & wanted);
                found |= held & wanted;
            }
        }
        found == 0
    }

    /// Visits each tile of `window` that holds a bit of `mask`.
    #[inline(always)]
    pub(crate) fn for_each_tile(
        &self,
        window: Window,
        mask: u32,
        mut visit: impl FnMut([u32; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let districts = window.coarser(DISTRICT_SHIFT);
        for y in districts.first[1]..districts.last[1] + 1 {
            let rows = rows_in(window, y);
            for x in districts.first[0]..districts.last[0] + 1 {
                let district = (y * self.columns + x) as usize;
                if self.masks[district] & mask == 0 {
                    continue;
                }
                for square in ones(self.board(district, mask) & rows & columns_in(window, x)) {
                    visit([x * 8 + square % 8, y * 8 + square / 8])?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(self.masks.as_slice()) + size_of_val(self.boards.as_slice())
    }
}

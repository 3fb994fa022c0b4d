//! The directory of buckets. A tile is one bucket, or when crowded is split into 4 or 16.

use crate::blocks::Address;
use crate::layout::{TILE_SHIFT, Window};
use crate::paged::{PAGE, Paged};
use crate::shape::per_axis;

/// The points of one square of 1, 2 or 4 cells across, or the totals of a split tile.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bucket {
    /// The block of points, unless there are none. In a split tile, the first of its parts.
    pub(crate) link: Address,
    pub(crate) len: u32,
    /// Exactly the bits that its points have.
    pub(crate) mask: u32,
    /// The first cell's column and row in bits 0 and 16 on, and the shift from bit 28.
    square: u32,
}

impl Bucket {
    pub(crate) fn empty(corner: [u32; 2], shift: u32) -> Self {
        Self { square: corner[0] | corner[1] << 16 | shift << 28, ..Self::default() }
    }

    /// The bucket, or each part of a split tile, is `1 << shift` cells across.
    #[inline]
    pub(crate) fn shift(&self) -> u32 {
        self.square >> 28
    }

    #[inline]
    pub(crate) fn corner(&self) -> [u32; 2] {
        [self.square & 0xfff, self.square >> 16 & 0xfff]
    }

    #[inline]
    pub(crate) fn holds(&self, cell: [u32; 2]) -> bool {
        const COMPARED: [u32; 4] = [0x0fff_0fff, 0x0ffe_0ffe, 0x0ffc_0ffc, 0];
        (self.square ^ (cell[0] | cell[1] << 16)) & COMPARED[self.shift() as usize % 4] == 0
    }
}

/// How many buckets a tile has when they are `1 << shift` cells across.
pub(crate) fn parts_per_tile(shift: u32) -> u32 {
    1 << (2 * (TILE_SHIFT - shift))
}

const END: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Buckets {
    /// The tiles row by row, and then the parts of split tiles.
    pub(crate) all: Paged<Bucket>,
    columns: u32,
    tiles: u32,
    used: u32,
    /// For each shift, the first of a list of unused sets of parts.
    first_free: [u32; TILE_SHIFT as usize],
}

impl Buckets {
    pub(crate) fn new([columns, rows]: [u32; 2]) -> Self {
        let (mut all, tiles) = (Paged::default(), columns * rows);
        all.grow_to(tiles as usize);
        for tile in 0..tiles {
            let corner = [tile % columns, tile / columns].map(|at| at << TILE_SHIFT);
            all[tile] = Bucket::empty(corner, TILE_SHIFT);
        }
        Self { all, columns, tiles, used: tiles, first_free: [END; _] }
    }

    #[inline]
    pub(crate) fn tile(&self, [x, y]: [u32; 2]) -> u32 {
        y * self.columns + x
    }

    /// The tile that `cell` lies in, and its bucket, which is the same unless the tile is split.
    #[inline]
    pub(crate) fn locate(&self, cell: [u32; 2]) -> (u32, u32) {
        let tile = self.tile(per_axis(|a| cell[a] >> TILE_SHIFT));
        let (first, shift) = (self.first_part(tile), self.all[tile].shift());
        (tile, first + part_at(per_axis(|a| cell[a] >> shift), shift))
    }

    #[inline]
    pub(crate) fn first_part(&self, tile: u32) -> u32 {
        let bucket = &self.all[tile];
        core::hint::select_unpredictable(bucket.shift() == TILE_SHIFT, tile, bucket.link)
    }

    /// Gives a tile empty buckets that are `1 << shift` cells across. It must own no blocks.
    pub(crate) fn divide(&mut self, tile: u32, shift: u32) {
        let old = self.all[tile];
        if let Some(first_free) = self.first_free.get_mut(old.shift() as usize) {
            self.all[old.link].link = core::mem::replace(first_free, old.link);
        }
        let [x, y] = old.corner();
        self.all[tile] = Bucket::empty([x, y], shift);
        if shift < TILE_SHIFT {
            let first = self.take_parts(shift);
            let across = 1 << (TILE_SHIFT - shift);
            for part in 0..parts_per_tile(shift) {
                let corner = [x + ((part % across) << shift), y + ((part / across) << shift)];
                self.all[first + part] = Bucket::empty(corner, shift);
            }
            self.all[tile] = Bucket { link: first, len: old.len, mask: old.mask, ..self.all[tile] };
        }
    }

    fn take_parts(&mut self, shift: u32) -> u32 {
        let first_free = &mut self.first_free[shift as usize];
        if *first_free != END {
            return core::mem::replace(first_free, self.all[*first_free].link);
        }
        let first = self.used;
        self.used += parts_per_tile(shift);
        self.all.grow_to(self.used as usize);
        first
    }

    /// Keeps room for the splits that moves will bring.
    pub(crate) fn keep_reserve(&mut self) {
        self.all.grow_to((self.used + (self.used - self.tiles) / 4) as usize + PAGE / 2);
    }
}

/// Which of its tile's parts a square of `1 << shift` cells across is.
#[inline]
pub(crate) fn part_at([x, y]: [u32; 2], shift: u32) -> u32 {
    let levels = TILE_SHIFT - shift;
    let within = (1 << levels) - 1;
    (y & within) << levels | (x & within)
}

/// A bit for each part in a window of such squares, which lies within one tile.
#[inline]
pub(crate) fn parts_in(window: Window, shift: u32) -> u32 {
    const FIRST_COLUMN: [u32; 4] = [0x1111, 0b101, 1, 0];
    let row = (2 << (window.last[0] - window.first[0])) - 1;
    let from_first = (row * FIRST_COLUMN[shift as usize % 4]) << part_at(window.first, shift);
    from_first & ((2 << part_at(window.last, shift)) - 1)
}

//! The queries, and the walk over buckets that they share.

mod nearest;
mod pairs;
mod within;

use core::ops::ControlFlow::{self, Continue};

pub use nearest::Neighbour;

use crate::Grid;
use crate::buckets::{Bucket, parts_in};
use crate::kernel::{LANES, Run};
use crate::layout::{TILE_SHIFT, Window};
use crate::shape::{Rect, per_axis};

/// How many points are tested between two rounds of calls to a visitor.
const PIECE: usize = 128;
type Scratch = [u32; PIECE + LANES];

/// A bucket that holds a point of the mask asked for.
#[derive(Clone, Copy)]
struct Found<'a> {
    index: u32,
    bucket: &'a Bucket,
    area: Rect,
}

impl Grid {
    #[inline]
    pub(crate) fn run(&self, bucket: &Bucket) -> Run<'_> {
        self.blocks.run(bucket.link, bucket.len)
    }

    #[inline]
    pub(crate) fn area_of(&self, bucket: &Bucket) -> Rect {
        self.layout.area(bucket.corner(), 1 << bucket.shift())
    }

    /// The cells under `bounds`, or `None` if a glance at the masks shows that nothing there matches.
    #[inline(always)]
    fn cells_to_search(&self, bounds: Rect, mask: u32) -> Option<Window> {
        let cells = self.layout.cells_in(bounds);
        (!self.occupancy.rules_out(cells.coarser(TILE_SHIFT), mask)).then_some(cells)
    }

    /// `mask`, unless every point of the bucket matches it.
    #[inline]
    fn mask_to_test(&self, bucket: &Bucket, mask: u32) -> Option<u32> {
        (bucket.mask & !mask != 0 || self.hidden > 0).then_some(mask)
    }

    /// Starts to load what a scan of the bucket will read.
    #[inline]
    fn prefetch(&self, bucket: &Bucket, positions: bool, mask: u32) {
        self.run(bucket).prefetch(positions, self.mask_to_test(bucket, mask).is_some());
    }

    /// Visits each bucket in `cells` that holds a bit of `mask` and whose area passes `touches`.
    #[inline(always)]
    fn walk<'a>(
        &'a self,
        cells: Window,
        mask: u32,
        touches: impl Fn(Rect) -> bool + Copy,
        mut visit: impl FnMut(Found<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.occupancy.for_each_tile(cells.coarser(TILE_SHIFT), mask, |tile| {
            self.walk_tile(tile, cells, mask, touches, &mut visit)
        })
    }

    /// The part of a walk that lies in one tile, which holds a bit of `mask`.
    #[inline(always)]
    fn walk_tile<'a>(
        &'a self,
        tile: [u32; 2],
        cells: Window,
        mask: u32,
        touches: impl Fn(Rect) -> bool,
        visit: &mut impl FnMut(Found<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !touches(self.layout.area(per_axis(|a| tile[a] << TILE_SHIFT), 1 << TILE_SHIFT)) {
            return Continue(());
        }
        let index = self.buckets.tile(tile);
        let (first, shift) = (self.buckets.first_part(index), self.buckets.all[index].shift());
        let parts = Window {
            first: per_axis(|a| cells.first[a].max(tile[a] << TILE_SHIFT)),
            last: per_axis(|a| cells.last[a].min(((tile[a] + 1) << TILE_SHIFT) - 1)),
        };
        let mut wanted = parts_in(parts.coarser(shift), shift);
        while wanted != 0 {
            let index = first + wanted.trailing_zeros();
            wanted &= wanted - 1;
            let bucket = &self.buckets.all[index];
            let area = self.area_of(bucket);
            if (bucket.mask & mask != 0) & touches(area) {
                visit(Found { index, bucket, area })?;
            }
        }
        Continue(())
    }
}

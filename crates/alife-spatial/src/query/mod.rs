//! The queries, and the walk over buckets that they share.

mod nearest;
mod pairs;
mod within;

use core::ops::ControlFlow::{self, Continue};

pub use nearest::Neighbour;

use crate::Grid;
use crate::buckets::{Bucket, part_at};
use crate::kernel::{LANES, Run};
use crate::layout::{TILE_SHIFT, Window};
use crate::shape::Rect;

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

    /// `mask`, unless every point of the bucket matches it.
    #[inline]
    fn mask_to_test(&self, bucket: &Bucket, mask: u32) -> Option<u32> {
        (bucket.mask & !mask != 0 || self.hidden > 0).then_some(mask)
    }

    /// Visits each bucket in `cells` that holds a bit of `mask` and whose area passes `touches`.
    #[inline]
    fn walk(
        &self,
        cells: Window,
        mask: u32,
        touches: impl Fn(Rect) -> bool,
        mut visit: impl FnMut(Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.occupancy.for_each_tile(cells.coarser(TILE_SHIFT), mask, |tile| {
            self.walk_tile(tile, cells, mask, &touches, &mut visit)
        })
    }

    /// The part of a walk that lies in one tile, which holds a bit of `mask`.
    #[inline(always)]
    fn walk_tile(
        &self,
        tile: [u32; 2],
        cells: Window,
        mask: u32,
        touches: impl Fn(Rect) -> bool,
        mut visit: impl FnMut(Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let area = self.layout.area(tile, TILE_SHIFT);
        if !touches(area) {
            return Continue(());
        }
        let index = self.buckets.tile(tile);
        let whole = &self.buckets.all[index];
        let shift = whole.shift();
        if shift == TILE_SHIFT {
            return visit(Found { index, bucket: whole, area });
        }
        let parts = Window {
            first: [0, 1].map(|a| cells.first[a].max(tile[a] << TILE_SHIFT)),
            last: [0, 1].map(|a| cells.last[a].min(((tile[a] + 1) << TILE_SHIFT) - 1)),
        }
        .coarser(shift);
        for y in parts.first[1]..parts.last[1] + 1 {
            for x in parts.first[0]..parts.last[0] + 1 {
                let index = whole.link + part_at([x, y], shift);
                let (bucket, area) = (&self.buckets.all[index], self.layout.area([x, y], shift));
                if (bucket.mask & mask != 0) & touches(area) {
                    visit(Found { index, bucket, area })?;
                }
            }
        }
        Continue(())
    }
}

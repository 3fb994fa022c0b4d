//! The points in a circle or a rectangle.

use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use super::{Found, PIECE, Scratch};
use crate::Grid;
use crate::buckets::Bucket;
use crate::kernel::{Filter, Run, rank};
use crate::prefetch_queue::PrefetchQueue;
use crate::shape::{Circle, Rect, Shape};

/// `None` if the corners are out of order or NaN.
fn rectangle(min: [f32; 2], max: [f32; 2]) -> Option<Rect> {
    (min[0] <= max[0] && min[1] <= max[1]).then_some(Rect { min, max })
}

impl Grid {
    /// Visits the id of each point within `radius` of `centre` whose mask shares a bit with `mask`.
    pub fn for_each_within(
        &self,
        centre: [f32; 2],
        radius: f32,
        mask: u32,
        visit: impl FnMut(u32),
    ) {
        if let Some(circle) = Circle::new(centre, radius) {
            self.for_each_in(circle, mask, visit);
        }
    }

    /// Replaces the contents of `ids` with what [`for_each_within`](Self::for_each_within) visits.
    pub fn within(&self, centre: [f32; 2], radius: f32, mask: u32, ids: &mut Vec<u32>) {
        self.collect(Circle::new(centre, radius), mask, ids);
    }

    /// Visits the id of each point from `min` to `max`, edges included, whose mask shares a bit
    /// with `mask`.
    pub fn for_each_in_rect(
        &self,
        min: [f32; 2],
        max: [f32; 2],
        mask: u32,
        visit: impl FnMut(u32),
    ) {
        if let Some(rect) = rectangle(min, max) {
            self.for_each_in(rect, mask, visit);
        }
    }

    /// Replaces the contents of `ids` with what [`for_each_in_rect`](Self::for_each_in_rect) visits.
    pub fn in_rect(&self, min: [f32; 2], max: [f32; 2], mask: u32, ids: &mut Vec<u32>) {
        self.collect(rectangle(min, max), mask, ids);
    }

    /// Whether any point within `radius` of `centre` has a mask that shares a bit with `mask`.
    pub fn any_within(&self, centre: [f32; 2], radius: f32, mask: u32) -> bool {
        let Some(circle) = Circle::new(centre, radius) else { return false };
        let Some(cells) = self.cells_to_search(circle.bounds(), mask) else { return false };
        let farthest = rank(circle.squared_radius, u32::MAX);
        let holds_one = |bucket: &Bucket| {
            let mask = self.mask_to_test(bucket, mask);
            let mut pieces = self.run(bucket).pieces(PIECE);
            pieces.any(|piece| self.scanner.closest(piece, centre, mask) <= farthest)
        };
        let mut loading = PrefetchQueue::<_, 8>::new();
        let touches = |area| circle.touches(area);
        let walk = self.walk(cells, mask, touches, |Found { bucket, area, .. }| {
            if circle.covers(area) {
                return Break(());
            }
            self.prefetch(bucket, true, mask);
            if loading.push(bucket).is_some_and(holds_one) { Break(()) } else { Continue(()) }
        });
        walk.is_break() || loading.drain().any(holds_one)
    }

    fn for_each_in(&self, shape: impl Shape, mask: u32, mut visit: impl FnMut(u32)) {
        // This is made only when it is needed, since most masked queries meet no bucket.
        let mut scratch: Option<Scratch> = None;
        self.for_each_run(shape, mask, |run, filter| {
            let ids = scratch.get_or_insert([0; _]);
            for piece in run.pieces(PIECE) {
                let count = self.scanner.select(piece, filter, ids);
                ids[..count].iter().for_each(|id| visit(*id));
            }
        });
    }

    fn collect(&self, shape: Option<impl Shape>, mask: u32, ids: &mut Vec<u32>) {
        ids.clear();
        if let Some(shape) = shape {
            self.for_each_run(shape, mask, |run, filter| self.scanner.append(run, filter, ids));
        }
    }

    #[inline]
    fn for_each_run<S: Shape>(&self, shape: S, mask: u32, mut visit: impl FnMut(Run, Filter<S>)) {
        let Some(cells) = self.cells_to_search(shape.bounds(), mask) else { return };
        let mut scan = |(bucket, covered): (&Bucket, bool)| {
            let shape = (!covered).then_some(shape);
            visit(self.run(bucket), Filter { shape, mask: self.mask_to_test(bucket, mask) });
        };
        let mut loading = PrefetchQueue::<_, 16>::new();
        let touches = |area| shape.touches(area);
        // The visitor never breaks, so the result says nothing.
        let _ = self.walk(cells, mask, touches, |Found { bucket, area, .. }| {
            let covered = shape.covers(area);
            self.prefetch(bucket, !covered, mask);
            if let Some(loaded) = loading.push((bucket, covered)) {
                scan(loaded);
            }
            Continue(())
        });
        loading.drain().for_each(scan);
    }
}

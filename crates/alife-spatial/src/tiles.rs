//! Putting points into tiles and taking them out, with every level of masks kept exact.

use crate::Grid;
use crate::blocks::{Address, Point};
use crate::buckets::{part_at, parts_per_tile};
use crate::handles::Place;
use crate::layout::TILE_SHIFT;
use crate::shape::per_axis;

/// By the shift of its buckets, the most points that a tile has before it is split further, and the
/// fewest before its buckets are joined. Reaching a bucket costs as much as scanning dozens of points.
const SPLIT_ABOVE: [u32; 3] = [u32::MAX, 512, 96];
const JOIN_BELOW: [u32; 3] = [320, 60, 0];

impl Grid {
    pub(crate) fn attach(&mut self, point: Point) {
        let cell = self.layout.cell_of(point.at);
        let (tile, bucket) = self.buckets.locate(cell);
        let before = self.buckets.all[tile];
        self.push(bucket, point);
        let totals = &mut self.buckets.all[tile];
        (totals.len, totals.mask) = (before.len + 1, before.mask | point.mask);
        if totals.mask != before.mask {
            self.occupancy.update(per_axis(|a| cell[a] >> TILE_SHIFT), before.mask, totals.mask);
        }
        if before.len >= SPLIT_ABOVE[before.shift() as usize] {
            self.redivide(tile, before.shift() - 1);
        }
    }

    /// Starts to load what attaching a point at `at` will write to.
    #[inline]
    pub(crate) fn prefetch_arrival(&self, at: [f32; 2]) {
        let bucket = &self.buckets.all[self.buckets.locate(self.layout.cell_of(at)).1];
        if bucket.len > 0 {
            self.run(bucket).prefetch_next_row();
        }
    }

    pub(crate) fn detach(&mut self, place: Place) -> Point {
        let before = self.buckets.all[place.bucket];
        let len = before.len - 1;
        let mut block = self.blocks.block(before.link);
        let (point, last) = (block.get(place.index as usize), block.get(len as usize));
        block.set(place.index as usize, last);
        // A neighbour is usually of the same kind, which spares reading the other masks.
        let masks = block.masks(len as usize);
        let neighbour = masks.last().copied().unwrap_or(0);
        let lost = bits_missing(point.mask & !neighbour, masks);
        self.handles.set_place(last.slot, place);
        if !self.blocks.is_right_size(before.link, len) {
            self.resize(place.bucket, len, len);
        }

        let square = per_axis(|a| before.corner()[a] >> TILE_SHIFT);
        let tile = self.buckets.tile(square);
        let totals = self.buckets.all[tile];
        self.buckets.all[place.bucket].len = len;
        self.buckets.all[tile].len = totals.len - 1;
        if lost != 0 {
            self.buckets.all[place.bucket].mask &= !lost;
            let mask = self.parts(tile).fold(0, |mask, part| mask | self.buckets.all[part].mask);
            self.buckets.all[tile].mask = mask;
            self.occupancy.update(square, totals.mask, mask);
        }
        if totals.len <= JOIN_BELOW[totals.shift() as usize] {
            self.redivide(tile, totals.shift() + 1);
        }
        point
    }

    pub(crate) fn parts(&self, tile: u32) -> core::ops::Range<u32> {
        let first = self.buckets.first_part(tile);
        first..first + parts_per_tile(self.buckets.all[tile].shift())
    }

    #[inline]
    fn push(&mut self, bucket: u32, point: Point) {
        let before = self.buckets.all[bucket];
        if before.len == 0 || !self.blocks.is_right_size(before.link, before.len + 1) {
            self.resize(bucket, before.len, before.len + 1);
        }
        self.write(bucket, point);
    }

    /// Adds a point to a bucket that has room for it.
    #[inline]
    fn write(&mut self, bucket: u32, point: Point) {
        let header = &mut self.buckets.all[bucket];
        self.blocks.block(header.link).set(header.len as usize, point);
        self.handles.set_place(point.slot, Place { bucket, index: header.len });
        header.len += 1;
        header.mask |= point.mask;
    }

    /// Moves the first `kept` points of a bucket to a block for `len` points, or to none for none.
    fn resize(&mut self, bucket: u32, kept: u32, len: u32) {
        let old = self.buckets.all[bucket];
        if len > 0 {
            let new = self.blocks.allocate(len, bucket);
            if kept > 0 {
                self.blocks.copy_points(old.link, new, kept);
            }
            self.buckets.all[bucket].link = new;
        }
        if old.len > 0 {
            self.free(old.link);
        }
    }

    fn free(&mut self, block: Address) {
        if let Some(moved) = self.blocks.free(block) {
            self.buckets.all[moved].link = block;
        }
    }

    /// Deals a tile's points into buckets that are `1 << shift` cells across.
    #[cold]
    fn redivide(&mut self, tile: u32, shift: u32) {
        let mut points = [(Point::default(), 0); SPLIT_ABOVE[1] as usize + 1];
        let mut len = 0;
        for part in self.parts(tile) {
            let bucket = self.buckets.all[part];
            if bucket.len > 0 {
                let block = self.blocks.block(bucket.link);
                for index in 0..bucket.len as usize {
                    points[len].0 = block.get(index);
                    len += 1;
                }
                self.free(bucket.link);
            }
        }
        self.buckets.divide(tile, shift);

        let parts = self.parts(tile);
        let mut counts = [0; 1 << (2 * TILE_SHIFT)];
        for (point, bucket) in &mut points[..len] {
            // A point that a bulk move has yet to take out of this tile lands in some part of it.
            let [x, y] = self.layout.cell_of(point.at);
            *bucket = parts.start + part_at([x >> shift, y >> shift], shift);
            counts[(*bucket - parts.start) as usize] += 1;
        }
        for (part, count) in parts.zip(counts) {
            self.resize(part, 0, count);
        }
        for (point, bucket) in &points[..len] {
            self.write(*bucket, *point);
        }
    }
}

/// The bits of `wanted` that none of `masks` has.
#[inline]
fn bits_missing(wanted: u32, masks: &[u32]) -> u32 {
    let mut missing = wanted;
    let mut chunks = masks.chunks(32);
    while missing != 0
        && let Some(chunk) = chunks.next()
    {
        missing &= !chunk.iter().fold(0, |all, mask| all | mask);
    }
    missing
}

//! Moving every point at once. Going through the points where they lie, rather than by handle,
//! turns scattered writes into a stream.

use crate::blocks::Point;
use crate::grid::check;
use crate::handles::Place;
use crate::prefetch_queue::PrefetchQueue;
use crate::shape::{Rect, is_valid, per_axis};
use crate::{Error, Grid};

/// Points that have left one bucket, and wait for the next to be loaded.
type Strays = PrefetchQueue<Point, 8>;

impl Grid {
    /// Moves each point to `positions[id]`, which is faster than moving them one by one. A point
    /// whose id is past the end stays where it is.
    ///
    /// # Errors
    ///
    /// [`Error::Point`] for the first bad position, used or not. Then no point has moved.
    pub fn move_all(&mut self, positions: &[[f32; 2]]) -> Result<(), Error> {
        if !positions.iter().fold(true, |valid, at| valid & is_valid(*at)) {
            positions.iter().try_for_each(|at| check(*at))?;
        }
        let [columns, rows] = self.layout.tiles();
        let mut strays = Strays::new();
        for tile in 0..columns * rows {
            if tile + 1 < columns * rows {
                self.prefetch_tile(tile + 1);
            }
            self.write_positions(tile, positions);
            // Dividing a tile anew deals its points afresh, so the search for strays starts over.
            while !self.parts(tile).all(|bucket| self.expel_strays(tile, bucket, &mut strays)) {}
        }
        strays.drain().for_each(|point| self.attach(point));
        Ok(())
    }

    fn prefetch_tile(&self, tile: u32) {
        let buckets = self.parts(tile).map(|part| &self.buckets.all[part]);
        buckets.filter(|bucket| bucket.len > 0).for_each(|bucket| self.run(bucket).prefetch_all());
    }

    fn write_positions(&mut self, tile: u32, positions: &[[f32; 2]]) {
        for part in self.parts(tile) {
            let bucket = &self.buckets.all[part];
            if bucket.len > 0 {
                self.blocks.block(bucket.link).look_up_positions(bucket.len as usize, positions);
            }
        }
    }

    /// Takes out the points that now lie outside a bucket. Returns false, with the work unfinished,
    /// if the tile was split or joined meanwhile.
    fn expel_strays(&mut self, tile: u32, bucket: u32, strays: &mut Strays) -> bool {
        let header = self.buckets.all[bucket];
        let shift = header.shift();
        let area = self.area_of(&header);
        let home = Rect { max: per_axis(|a| area.max[a].next_down()), ..area };
        // From the end, so that the point that fills a stray's place has been seen already.
        let mut end = header.len;
        while end > 0 {
            let start = end.saturating_sub(u64::BITS);
            let run = self.blocks.run(self.buckets.all[bucket].link, end).skip(start as usize);
            let mut outside = self.scanner.outside(run, home);
            while let Some(bit) = outside.checked_ilog2() {
                outside ^= 1 << bit;
                let point = self.detach(Place { bucket, index: start + bit });
                self.prefetch_arrival(point.at);
                if let Some(point) = strays.push(point) {
                    self.attach(point);
                }
                if self.buckets.all[tile].shift() != shift {
                    return false;
                }
            }
            end = start;
        }
        true
    }
}

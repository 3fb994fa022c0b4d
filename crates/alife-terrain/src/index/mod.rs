//! Finds the features at a point, through square buckets laid over the map.

mod areas;
mod lines;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use alife_core::Point;

pub(crate) use areas::AreaIndex;
pub(crate) use lines::LineIndex;

use crate::Error;
use crate::raster::Raster;
use crate::rectangle::Rectangle;

const MAX_ENTRIES: usize = 1 << 26;

/// Buckets for about that many segments. Their layout never changes an answer, only its speed.
fn layout(size: Point, segments: usize) -> Raster {
    let along_longer_side = (4 * segments.isqrt()).clamp(1, 1024);
    let side = size.x.max(size.y) / along_longer_side as f64;
    let count = |metres: f64| (libm::ceil(metres / side) as usize).max(1);
    Raster::new(count(size.x), count(size.y), [side; 2])
}

/// Row by row, the columns of every bucket that comes within `reach` of a segment.
fn touched(
    layout: &Raster,
    [from, to]: [Point; 2],
    reach: f64,
) -> impl Iterator<Item = (usize, RangeInclusive<usize>)> + '_ {
    // The margin covers rounding where a segment runs along the border of a bucket.
    let reach = reach + layout.cell[0] * 1e-6;
    let (low, high) = if from.y <= to.y { (from, to) } else { (to, from) };
    (layout.row(low.y - reach)..=layout.row(high.y + reach)).map(move |row| {
        let x_at = |y: f64| low.lerp(high, ((y - low.y) / (high.y - low.y)).clamp(0.0, 1.0)).x;
        let south = row as f64 * layout.cell[1];
        let (a, b) = match high.y > low.y {
            true => (x_at(south - reach), x_at(south + layout.cell[1] + reach)),
            false => (low.x, high.x),
        };
        (row, layout.column(a.min(b) - reach)..=layout.column(a.max(b) + reach))
    })
}

/// A list of entries for each bucket, packed end to end.
#[derive(Clone)]
struct Buckets<T> {
    layout: Raster,
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Sorts `(bucket, entry)` pairs into buckets, keeping their order within each.
    fn new(layout: Raster, pairs: &[(u32, T)]) -> Self {
        let mut starts = alloc::vec![0_u32; layout.len() + 1];
        for (bucket, _) in pairs {
            starts[*bucket as usize] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut entries = alloc::vec![T::default(); pairs.len()];
        for (bucket, entry) in pairs.iter().rev() {
            starts[*bucket as usize] -= 1;
            entries[starts[*bucket as usize] as usize] = *entry;
        }
        Self { layout, starts, entries }
    }

    #[inline]
    fn at(&self, at: Point) -> &[T] {
        if self.entries.is_empty() {
            return &[];
        }
        let bucket = self.layout.cell_at(at);
        &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    /// The entries of every bucket that a rectangle touches.
    #[inline]
    fn within(&self, Rectangle { low, high }: Rectangle) -> impl Iterator<Item = &T> {
        let layout = &self.layout;
        let (west, east) = (layout.column(low.x), layout.column(high.x));
        (layout.row(low.y)..layout.row(high.y) + 1).flat_map(move |row| {
            let starts = &self.starts[row * layout.columns..];
            &self.entries[starts[west] as usize..starts[east + 1] as usize]
        })
    }
}

fn check_room(entries: usize) -> Result<(), Error> {
    if entries < MAX_ENTRIES { Ok(()) } else { Err(Error::TooDetailed) }
}

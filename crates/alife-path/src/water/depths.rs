//! Where depths come from.

use alloc::vec::Vec;
use core::fmt;

use glam::DVec2;

use super::error::within;
use super::{Channel, Error, lerp};

/// A source of depths in metres, zero or less on land.
///
/// It is asked for bounds and not for samples, so that open sea is charted at a glance and no rock
/// can hide between two soundings.
pub trait Depths {
    /// The map's extent in metres, east and north of the origin.
    fn size(&self) -> [f64; 2];

    /// The map's south-west corner.
    fn origin(&self) -> [f64; 2] {
        [0.0; 2]
    }

    /// A least and a greatest depth between which every point of the rectangle lies. They may be
    /// loose, as long as they close in as the rectangle shrinks. The rectangle is on the map.
    fn depth_range(&self, low: [f64; 2], high: [f64; 2]) -> [f64; 2];

    /// Calls `ask` once, with a function that answers as [`depth_range`](Self::depth_range) does for
    /// parts of this rectangle. Hundreds of such questions follow, so a source may override this to
    /// pick out first what lies there. Otherwise leave it as it is.
    fn with_area(&self, _low: [f64; 2], _high: [f64; 2], ask: &mut dyn FnMut(DepthRangeFn<'_>)) {
        ask(&|low, high| self.depth_range(low, high));
    }

    /// The straight channels that touch a rectangle, if it is dry land but for them. Their banks are
    /// charted many times faster than by asking for depths, so a source of rivers may override this.
    fn channels(&self, _low: [f64; 2], _high: [f64; 2]) -> Option<Vec<Channel>> {
        None
    }
}

/// Gives the least and greatest depth between a rectangle's corners, as [`Depths::depth_range`] does.
pub type DepthRangeFn<'a> = &'a dyn Fn([f64; 2], [f64; 2]) -> [f64; 2];

/// Depths at the centres of square cells, blended bilinearly in between.
#[derive(Debug, Clone, PartialEq)]
pub struct DepthGrid {
    columns: usize,
    rows: usize,
    cell: f64,
    depths: Vec<f32>,
}

impl DepthGrid {
    /// A grid from its rows, southernmost first, with cells `cell` metres across. A depth that is
    /// NaN or infinite is land.
    pub fn new(columns: usize, cell: f64, mut depths: Vec<f32>) -> Result<Self, Error> {
        within("cell size", cell, 0.01, 1e5)?;
        if depths.is_empty() || !depths.len().is_multiple_of(columns) {
            return Err(Error::NotRectangular { depths: depths.len(), columns });
        }
        depths.iter_mut().filter(|depth| !depth.is_finite()).for_each(|depth| *depth = 0.0);
        Ok(Self { columns, rows: depths.len() / columns, cell, depths })
    }

    /// The depth at a point. The edge's depths carry on beyond the map.
    pub fn depth(&self, at: [f64; 2]) -> f64 {
        let [x, y] = self.in_cells(at);
        self.blend(x, y)
    }

    fn in_cells(&self, at: [f64; 2]) -> [f64; 2] {
        [(at[0], self.columns), (at[1], self.rows)]
            .map(|(metres, cells)| (metres / self.cell - 0.5).max(0.0).min((cells - 1) as f64))
    }

    fn blend(&self, x: f64, y: f64) -> f64 {
        let (west, south) = (x as usize, y as usize);
        let (east, north) = ((west + 1).min(self.columns - 1), (south + 1).min(self.rows - 1));
        let column = |column: usize| {
            DVec2::from(
                [south, north].map(|row| f64::from(self.depths[row * self.columns + column])),
            )
        };
        let [below, above] = lerp(column(west), column(east), x - west as f64).to_array();
        below + (above - below) * (y - south as f64)
    }
}

impl Depths for DepthGrid {
    fn size(&self) -> [f64; 2] {
        [self.columns as f64 * self.cell, self.rows as f64 * self.cell]
    }

    fn depth_range(&self, low: [f64; 2], high: [f64; 2]) -> [f64; 2] {
        let (low, high) = (self.in_cells(low), self.in_cells(high));
        // A bilinear patch has its extremes at its corners, so these are all the places to look.
        let lines = |axis: usize| {
            (low[axis] as usize..=high[axis] as usize + 1)
                .map(move |line| (line as f64).max(low[axis]).min(high[axis]))
        };
        lines(1)
            .flat_map(|y| lines(0).map(move |x| self.blend(x, y)))
            .fold([f64::INFINITY, f64::NEG_INFINITY], |[least, greatest], depth| {
                [least.min(depth), greatest.max(depth)]
            })
    }
}

/// Depths from a function of the point.
#[derive(Clone)]
pub struct DepthFn<F> {
    size: [f64; 2],
    steepest: f64,
    depth: F,
}

impl<F: Fn([f64; 2]) -> f64> DepthFn<F> {
    /// `depth` must change by no more than `steepest` metres in a metre. Charting is quickest when
    /// it keeps falling inland instead of stopping at zero.
    ///
    /// # Errors
    ///
    /// If `steepest` is not from 0 to 1,000,000.
    pub fn new(size: [f64; 2], steepest: f64, depth: F) -> Result<Self, Error> {
        within("steepest change of depth in a metre", steepest, 0.0, 1e6)?;
        Ok(Self { size, steepest, depth })
    }
}

impl<F: Fn([f64; 2]) -> f64> Depths for DepthFn<F> {
    fn size(&self) -> [f64; 2] {
        self.size
    }

    fn depth_range(&self, low: [f64; 2], high: [f64; 2]) -> [f64; 2] {
        let (low, high) = (DVec2::from(low), DVec2::from(high));
        let middle = (self.depth)(lerp(low, high, 0.5).into());
        let spread = self.steepest * low.distance(high) / 2.0;
        [middle - spread, middle + spread]
    }
}

impl<F> fmt::Debug for DepthFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DepthFn").field("size", &self.size).finish_non_exhaustive()
    }
}

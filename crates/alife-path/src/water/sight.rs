//! Whether a straight line keeps to wet cells.

use super::Xy;
use super::pieces::Pieces;
use super::tile::{Bits, SIDE, span};

/// A line from south to north, widened by a margin.
struct Line {
    south: Xy,
    north: Xy,
    /// Cells east for each cell north, unless the line is level.
    lean: Option<f64>,
    margin: f64,
}

impl Line {
    /// The first and last column that it touches in the rows from `first` up to `end`.
    fn columns(&self, first: u32, end: u32) -> (u32, u32) {
        let (a, b) = self.lean.map_or((self.south[0], self.north[0]), |lean| {
            let x = |y: f64| {
                self.south[0] + (y.max(self.south[1]).min(self.north[1]) - self.south[1]) * lean
            };
            (x(f64::from(first) - self.margin), x(f64::from(end) + self.margin))
        });
        ((a.min(b) - self.margin) as u32, (a.max(b) + self.margin) as u32)
    }

    /// Whether its part in one tile keeps to `bits`.
    fn keeps_to(&self, bits: &Bits, west: u32, rows: (u32, u32)) -> bool {
        (rows.0..=rows.1).all(|y| {
            let (first, last) = self.columns(y, y + 1);
            let (first, last) = (first.max(west), last.min(west + SIDE - 1));
            first > last || span(first - west, last - west) & !bits.0[(y % SIDE) as usize] == 0
        })
    }
}

impl Pieces {
    /// Whether every cell within `margin` of the line is wet.
    pub(super) fn sees(&self, from: Xy, to: Xy, margin: f64) -> bool {
        let on_chart = |at: Xy| {
            (0..2).all(|axis| (margin..f64::from(self.tiles[axis] * SIDE)).contains(&at[axis]))
        };
        if !on_chart(from) || !on_chart(to) {
            return false;
        }
        let (south, north) = if from[1] <= to[1] { (from, to) } else { (to, from) };
        let rise = north[1] - south[1];
        let lean = (rise > 1e-9).then(|| (north[0] - south[0]) / rise);
        let line = Line { south, north, lean, margin };
        let (first, last) = ((south[1] - margin) as u32, (north[1] + margin) as u32);
        (first / SIDE..=last / SIDE).all(|tile_y| {
            let rows = (first.max(tile_y * SIDE), last.min(tile_y * SIDE + SIDE - 1));
            let (west, east) = line.columns(rows.0, rows.1 + 1);
            (west / SIDE..=east / SIDE).all(|tile_x| {
                // A line's part in one tile is connected, so it lies in one piece or in none.
                self.in_tile([tile_x, tile_y]).any(|piece| {
                    let bits = self.bits_of(&self.all[piece as usize]);
                    bits.is_none_or(|bits| line.keeps_to(bits, tile_x * SIDE, rows))
                })
            })
        })
    }
}

//! Whether a straight line keeps to wet cells.

use glam::{DVec2, UVec2};

use super::pieces::{Piece, Pieces};
use super::tile::{SIDE, WetCells, bit_range};

/// A line from south to north, widened by a margin.
struct Line {
    south: DVec2,
    north: DVec2,
    /// Cells east for each cell north, unless the line is level.
    slope: Option<f64>,
    margin: f64,
}

impl Line {
    /// The first and last column that it touches in the rows from `first` to `last`.
    #[inline]
    fn columns(&self, first: u32, last: u32) -> (u32, u32) {
        let (a, b) = self.slope.map_or((self.south.x, self.north.x), |slope| {
            let (low, high) = (f64::from(first) - self.margin, f64::from(last + 1) + self.margin);
            let low = if low > self.south.y { low } else { self.south.y };
            let high = if high < self.north.y { high } else { self.north.y };
            let x = |y: f64| self.south.x + (y - self.south.y) * slope;
            (x(low), x(high))
        });
        let (west, east) = if a < b { (a, b) } else { (b, a) };
        ((west - self.margin) as u32, (east + self.margin) as u32)
    }

    /// Whether its part in some rows of one tile keeps to `bits`. Rows are split only where the
    /// rectangle around that part is not all wet.
    fn keeps_to(&self, bits: &WetCells, west: u32, first: u32, last: u32) -> bool {
        let columns = self.columns(first, last);
        let columns = (columns.0.max(west), columns.1.min(west + SIDE - 1));
        if columns.0 > columns.1 {
            return true;
        }
        let rows = &bits.0[(first % SIDE) as usize..=(last % SIDE) as usize];
        let (all, any) = rows.iter().fold((u64::MAX, 0), |(all, any), row| (all & row, any | row));
        let (touched, middle) =
            (bit_range(columns.0 - west, columns.1 - west), first.midpoint(last));
        // The line passes through each of those columns, so one with no water settles it.
        touched & !all == 0
            || (touched & !any == 0
                && self.keeps_to(bits, west, first, middle)
                && self.keeps_to(bits, west, middle + 1, last))
    }
}

impl Pieces {
    /// Whether every cell within `margin` of the line is wet. The check starts at `from`, so it
    /// fails soonest if that is the end by a bank.
    pub(super) fn sees(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let end = (UVec2::from(self.tiles) * SIDE).as_dvec2();
        let on_chart = |at: DVec2| at.cmpge(DVec2::splat(margin)).all() && at.cmplt(end).all();
        if !on_chart(from) || !on_chart(to) {
            return false;
        }
        let rises = from.y <= to.y;
        let (south, north) = if rises { (from, to) } else { (to, from) };
        let rise = north.y - south.y;
        let slope = (rise > 1e-9).then(|| (north.x - south.x) / rise);
        let line = Line { south, north, slope, margin };
        let (mut first, mut last) = ((south.y - margin) as u32, (north.y + margin) as u32);
        loop {
            let band = if rises { first } else { last } / SIDE * SIDE;
            let mut rows = (first.max(band), last.min(band + SIDE - 1));
            let Some(square) = self.keeps_to_band(&line, rows, from.x <= to.x) else {
                return false;
            };
            // One wide square of open water often holds many bands of the line.
            let mut further = square.side / 2;
            while further >= 2 * SIDE {
                let more = match rises {
                    true => {
                        (rows.0, last.min(rows.1 + further).min(square.corner[1] + square.side - 1))
                    }
                    false => {
                        (first.max(rows.0.saturating_sub(further)).max(square.corner[1]), rows.1)
                    }
                };
                let (west, east) = line.columns(more.0, more.1);
                if west >= square.corner[0] && east < square.corner[0] + square.side {
                    rows = more;
                }
                further /= 2;
            }
            match rises {
                _ if rows == (first, last) => return true,
                true => first = rows.1 + 1,
                false => last = rows.0 - 1,
            }
        }
    }

    /// The last piece that the line comes to within one row of tiles, if it keeps to the water there.
    #[inline]
    fn keeps_to_band(&self, line: &Line, rows: (u32, u32), eastward: bool) -> Option<&Piece> {
        let (mut west, mut east) = line.columns(rows.0, rows.1);
        loop {
            let tile = [if eastward { west } else { east } / SIDE, rows.0 / SIDE];
            // A line's part in one tile is connected, so it lies in one piece or in none.
            let piece =
                self.in_tile(tile).map(|piece| &self.all[piece as usize]).find(|piece| {
                    let bits = piece.bits.as_ref();
                    bits.is_none_or(|bits| line.keeps_to(bits, piece.corner[0], rows.0, rows.1))
                })?;
            match eastward {
                true if east >= piece.corner[0] + piece.side => west = piece.corner[0] + piece.side,
                false if west < piece.corner[0] => east = piece.corner[0] - 1,
                _ => return Some(piece),
            }
        }
    }
}

//! A cell cut into 32 × 32 subcells, a bit to each.

use alife_core::Point;
use serde::{Deserialize, Serialize};

use crate::frame::{Cell, Frame};

/// Subcells along a cell's side.
pub(super) const SIDE: u32 = 32;

/// A column and a row within a cell.
pub(super) type Subcell = [u32; 2];

/// A set of subcells. Bit `x` of row `y` is the one `x` east and `y` north.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mask(pub(super) [u32; SIDE as usize]);

/// Where a cell's subcells lie on the map.
#[derive(Debug, Clone, Copy)]
pub(super) struct Subgrid {
    pub(super) origin: Point,
    /// A subcell's side in metres.
    pub(super) side: f64,
}

impl Subgrid {
    pub(super) fn of(frame: &Frame, cell: Cell) -> Self {
        Self { origin: frame.bounds(cell).low, side: frame.cell / f64::from(SIDE) }
    }

    /// The subcell that holds a point, or the nearest one.
    pub(super) fn subcell_at(self, at: Point) -> Subcell {
        let within = (at - self.origin) / self.side;
        [within.x, within.y].map(|subcells| (subcells as u32).min(SIDE - 1))
    }

    /// The south-west corner of a subcell.
    pub(super) fn corner(self, [x, y]: Subcell) -> Point {
        self.origin + Point::new(x.into(), y.into()) * self.side
    }

    pub(super) fn centre(self, subcell: Subcell) -> Point {
        self.corner(subcell) + Point::new(0.5, 0.5) * self.side
    }

    /// As [`Frame::trace`], for a leg within the cell.
    pub(super) fn trace(
        self,
        from: Point,
        to: Point,
        visit: impl FnMut(Subcell, f64, f64) -> bool,
    ) -> bool {
        let size = Point::new(self.side, self.side) * f64::from(SIDE);
        let frame = Frame { cell: self.side, columns: SIDE, rows: SIDE, size };
        frame.trace(from - self.origin, to - self.origin, visit)
    }
}

/// The bits from `first` to `last`, both included.
pub(super) fn span(first: u32, last: u32) -> u32 {
    (u32::MAX << first) & (u32::MAX >> (SIDE - 1 - last))
}

/// The first and the last bit of each run of ones.
pub(super) fn runs(mut bits: u32) -> impl Iterator<Item = [u32; 2]> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let last = first + (bits >> first).trailing_ones() - 1;
        bits &= !span(first, last);
        Some([first, last])
    })
}

/// The whole of each run of `open` that holds one of `seeds`.
fn runs_holding(seeds: u32, open: u32) -> u32 {
    if seeds == open {
        return open;
    }
    let whole = runs(open).map(|[first, last]| span(first, last));
    whole.filter(|run| run & seeds != 0).fold(0, |all, run| all | run)
}

impl Mask {
    pub(super) const EMPTY: Self = Self([0; SIDE as usize]);
    pub(super) const FULL: Self = Self([u32::MAX; SIDE as usize]);

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub(super) fn has(&self, [x, y]: Subcell) -> bool {
        x < SIDE && y < SIDE && self.0[y as usize] >> x & 1 == 1
    }

    /// Adds a square of subcells, given its south-west one.
    pub(super) fn add_square(&mut self, [x, y]: Subcell, side: u32) {
        let rows = &mut self.0[y as usize..(y + side) as usize];
        rows.iter_mut().for_each(|row| *row |= span(x, x + side - 1));
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }

    pub(super) fn subcells(&self) -> impl Iterator<Item = Subcell> + '_ {
        let row = |(y, row): (u32, &u32)| {
            runs(*row).flat_map(move |[first, last]| (first..=last).map(move |x| [x, y]))
        };
        (0..).zip(&self.0).flat_map(row)
    }

    /// The bits along the column (axis 0) or the row (axis 1) with this number.
    pub(super) fn line(&self, axis: usize, number: u32) -> u32 {
        match axis {
            0 => (0..).zip(&self.0).fold(0, |line, (y, row)| line | (row >> number & 1) << y),
            _ => self.0[number as usize],
        }
    }

    /// Removes and returns the first set of subcells that are joined by their sides.
    pub(super) fn take_piece(&mut self) -> Option<Self> {
        let first = self.0.iter().position(|row| *row != 0)?;
        let mut piece = Self::EMPTY;
        piece.0[first] = runs_holding(1 << self.0[first].trailing_zeros(), self.0[first]);
        let mut grew = true;
        while std::mem::take(&mut grew) && piece != *self {
            let rows = first + 1..SIDE as usize;
            let (north, south) = (rows.clone().map(|y| (y - 1, y)), rows.rev().map(|y| (y, y - 1)));
            for (from, to) in north.chain(south) {
                let seeds = piece.0[from] & self.0[to] & !piece.0[to];
                if seeds != 0 {
                    piece.0[to] |= runs_holding(seeds, self.0[to]);
                    grew = true;
                }
            }
        }
        *self = self.without(piece);
        Some(piece)
    }

    /// Whether a leg within the cell keeps to these subcells.
    pub(super) fn holds_leg(&self, grid: Subgrid, from: Point, to: Point) -> bool {
        let [south, north] = if from.y <= to.y { [from, to] } else { [to, from] };
        let ([mut column, first_row], [last_column, last_row]) =
            (grid.subcell_at(south), grid.subcell_at(north));
        let holds = |row: u32, one: u32, other: u32| {
            span(one.min(other), one.max(other)) & !self.0[row as usize] == 0
        };
        let start = (south - grid.origin) / grid.side;
        let lean = (north.x - south.x) / (north.y - south.y);
        let (west, east) = (column.min(last_column), column.max(last_column));
        // The leg leaves each row but the last in the column where it enters the next.
        for row in first_row..last_row {
            let x = start.x + (f64::from(row + 1) - start.y) * lean;
            let leaves = (x as u32).clamp(west, east);
            if !holds(row, column, leaves) {
                return false;
            }
            column = leaves;
        }
        holds(last_row, column, last_column)
    }

    /// The centre of the subcell that is nearest a point.
    pub(super) fn nearest(&self, grid: Subgrid, at: Point) -> Option<Point> {
        let own @ [column, row] = grid.subcell_at(at);
        let across = grid.centre(own).x - at.x;
        let mut best: Option<(f64, [u32; 2])> = None;
        // Says whether a row is near enough to matter. Of equals, the southern and then the western wins.
        let mut look_along = |y: u32| {
            let up = grid.centre([column, y]).y - at.y;
            if best.is_some_and(|(least, _)| across * across + up * up > least * (1.0 + 1e-6)) {
                return false;
            }
            let bits = self.0[y as usize];
            let (west, east) = (bits & span(0, column), bits & span(column, SIDE - 1));
            let columns = [west.checked_ilog2(), (east != 0).then(|| east.trailing_zeros())];
            for x in columns.into_iter().flatten() {
                let found = (grid.centre([x, y]).distance_squared(at), [y, x]);
                best = Some(best.filter(|best| *best < found).unwrap_or(found));
            }
            true
        };
        let (mut northward, mut southward) = (row..SIDE, (0..row).rev());
        let (mut goes_north, mut goes_south) = (true, true);
        while goes_north || goes_south {
            goes_north = goes_north && northward.next().is_some_and(&mut look_along);
            goes_south = goes_south && southward.next().is_some_and(&mut look_along);
        }
        best.map(|(_, [y, x])| grid.centre([x, y]))
    }

    /// The bends of a short way between two points of one piece.
    pub(super) fn way(&self, grid: Subgrid, from: Point, to: Point) -> Vec<Point> {
        if self.holds_leg(grid, from, to) {
            return Vec::new();
        }
        let walk = self.walk(grid.subcell_at(from), grid.subcell_at(to));
        let points: Vec<_> = walk.into_iter().map(|it| grid.centre(it)).chain([to]).collect();
        let mut bends = Vec::new();
        for pair in points.windows(2) {
            if !self.holds_leg(grid, bends.last().copied().unwrap_or(from), pair[1]) {
                bends.push(pair[0]);
            }
        }
        bends
    }

    /// The subcells of a shortest walk, both ends included.
    fn walk(&self, from: Subcell, to: Subcell) -> Vec<Subcell> {
        let (mut wave, mut waves) = (Self::EMPTY, Vec::new());
        wave.add_square(to, 1);
        while !wave.has(from) && waves.last() != Some(&wave) {
            waves.push(wave);
            wave = wave.grown().within(*self);
        }
        let mut steps = [[1, 0], [0, 1], [-1, 0], [0, -1]];
        let mut walk = vec![from];
        for nearer in waves.iter().rev() {
            let [x, y] = walk[walk.len() - 1];
            let beside = steps.map(|[east, north]: [i32; 2]| {
                [x.wrapping_add_signed(east), y.wrapping_add_signed(north)]
            });
            let Some(way) = beside.iter().position(|next| nearer.has(*next)) else { break };
            walk.push(beside[way]);
            // Turning whenever it can keeps the walk near the diagonal.
            steps.rotate_left((way + 1) % 4);
        }
        walk
    }

    /// These subcells and those that share a side with one.
    fn grown(&self) -> Self {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Self(std::array::from_fn(|y| {
            row(y) | row(y) << 1 | row(y) >> 1 | row(y + 1) | row(y.wrapping_sub(1))
        }))
    }
}

#[cfg(test)]
mod tests {
    use alife_core::Chance;

    use super::*;

    #[test]
    fn a_mask_holds_a_leg_when_it_has_every_subcell_on_the_way() {
        let (mut chance, mut held) = (Chance::new(1), 0);
        let grid = Subgrid { origin: Point::new(100.0, 60.0), side: 0.625 };
        for _ in 0..3000 {
            let mut mask = Mask::FULL;
            for _ in 0..30 {
                mask.0[chance.below(32) as usize] &= !(1 << chance.below(32));
            }
            let mut within = || Point::new(chance.range(0.0, 20.0), chance.range(0.0, 20.0));
            let [from, to] = [grid.origin + within(), grid.origin + within()];
            let expected = grid.trace(from, to, |subcell, _, _| mask.has(subcell));
            assert_eq!(mask.holds_leg(grid, from, to), expected, "{from} to {to}");
            held += u32::from(expected);
        }
        assert!((500..2500).contains(&held), "{held}");
    }
}

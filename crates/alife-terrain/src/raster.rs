//! The grid of cells that heights and cover are given on.

use alife_core::Point;

/// The shape of a grid whose first row is the southern one. Values belong to cell centres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Raster {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) cell: [f64; 2],
    per_metre: [f64; 2],
}

/// The two columns or rows whose centres lie to either side of a coordinate.
#[derive(Clone, Copy)]
pub(crate) struct Bracket {
    pub(crate) before: usize,
    pub(crate) after: usize,
    /// The share of the way from the first to the second.
    share: f64,
}

impl Bracket {
    /// That of the centre of a column or a row.
    #[inline]
    pub(crate) fn on(line: usize) -> Self {
        Self { before: line, after: line, share: 0.0 }
    }

    #[inline]
    fn new(cells: f64, count: usize) -> Self {
        let last = count as u32 - 1;
        let along = (cells - 0.5).max(0.0).min(last.into());
        let before = along as u32;
        let after = (before + 1).min(last) as usize;
        Self { before: before as usize, after, share: along - f64::from(before) }
    }
}

impl Raster {
    pub(crate) fn new(columns: usize, rows: usize, cell: [f64; 2]) -> Self {
        Self { columns, rows, cell, per_metre: cell.map(|side| 1.0 / side) }
    }

    pub(crate) fn len(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub(crate) fn size(&self) -> Point {
        Point::new(self.columns as f64 * self.cell[0], self.rows as f64 * self.cell[1])
    }

    /// The column that holds `x`, or the nearest one.
    #[inline]
    pub(crate) fn column(&self, x: f64) -> usize {
        ((x * self.per_metre[0]) as u32 as usize).min(self.columns - 1)
    }

    /// The row that holds `y`, or the nearest one.
    #[inline]
    pub(crate) fn row(&self, y: f64) -> usize {
        ((y * self.per_metre[1]) as u32 as usize).min(self.rows - 1)
    }

    #[inline]
    pub(crate) fn cell_at(&self, at: Point) -> usize {
        self.row(at.y) * self.columns + self.column(at.x)
    }

    #[inline]
    pub(crate) fn centre(&self, cell: usize) -> Point {
        self.centre_of(cell % self.columns, cell / self.columns)
    }

    #[inline]
    pub(crate) fn centre_of(&self, column: usize, row: usize) -> Point {
        let [column, row] = [f64::from(column as u32), f64::from(row as u32)];
        Point::new((column + 0.5) * self.cell[0], (row + 0.5) * self.cell[1])
    }

    /// The cell so many columns east and rows north of another, if it is on the grid.
    #[inline]
    pub(crate) fn step(&self, cell: usize, east: isize, north: isize) -> Option<usize> {
        let column = (cell % self.columns).wrapping_add_signed(east);
        let row = (cell / self.columns).wrapping_add_signed(north);
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    /// The cells that share a side or a corner with a cell.
    #[inline]
    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        const STEPS: [(isize, isize); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        STEPS.iter().filter_map(move |(east, north)| self.step(cell, *east, *north))
    }

    /// What to add to the number of a cell off the edge to reach each neighbour, and how many
    /// cells away that is.
    #[inline]
    pub(crate) fn inner_steps(&self) -> [(isize, f32); 8] {
        let (row, far) = (self.columns as isize, core::f32::consts::SQRT_2);
        [
            (1, 1.0),
            (row, 1.0),
            (-1, 1.0),
            (-row, 1.0),
            (row + 1, far),
            (row - 1, far),
            (-row - 1, far),
            (1 - row, far),
        ]
    }

    #[inline]
    pub(crate) fn columns_around(&self, x: f64) -> Bracket {
        Bracket::new(x * self.per_metre[0], self.columns)
    }

    #[inline]
    pub(crate) fn rows_around(&self, y: f64) -> Bracket {
        Bracket::new(y * self.per_metre[1], self.rows)
    }

    /// The four cells that `blend` mixes at a point.
    #[inline]
    pub(crate) fn around(&self, at: Point) -> [usize; 4] {
        let (columns, rows) = (self.columns_around(at.x), self.rows_around(at.y));
        let (west, east) = (columns.before, columns.after);
        let (south, north) = (rows.before * self.columns, rows.after * self.columns);
        [south + west, south + east, north + west, north + east]
    }

    pub(crate) fn is_on_edge(&self, cell: usize) -> bool {
        self.step(cell, -1, -1).and(self.step(cell, 1, 1)).is_none()
    }

    /// Bilinear interpolation between cell centres, level beyond the outermost ones.
    #[inline]
    pub(crate) fn blend(&self, at: Point, value: impl Fn(usize) -> f64) -> f64 {
        self.blend_between(self.columns_around(at.x), self.rows_around(at.y), value)
    }

    /// As [`blend`](Self::blend), for points that share their columns or their rows.
    #[inline]
    pub(crate) fn blend_between(
        &self,
        columns: Bracket,
        rows: Bracket,
        value: impl Fn(usize) -> f64,
    ) -> f64 {
        let along = |row: usize| {
            let start = value(row * self.columns + columns.before);
            start + (value(row * self.columns + columns.after) - start) * columns.share
        };
        let low = along(rows.before);
        low + (along(rows.after) - low) * rows.share
    }
}

/// Turns rows that run north to south into rows that run south to north, or back.
pub(crate) fn flip_rows<T>(values: &mut [T], columns: usize) {
    let mut rows = values.chunks_exact_mut(columns.max(1));
    while let (Some(first), Some(last)) = (rows.next(), rows.next_back()) {
        first.swap_with_slice(last);
    }
}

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

/// The two cells whose centres bracket a coordinate, and the share of the way to the second.
#[inline]
fn bracket(cells: f64, count: usize) -> (usize, usize, f64) {
    let along = (cells - 0.5).max(0.0).min((count - 1) as f64);
    let before = along as u32 as usize;
    (before, (before + 1).min(count - 1), along - before as f64)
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

    pub(crate) fn centre(&self, cell: usize) -> Point {
        let (column, row) = (cell % self.columns, cell / self.columns);
        Point::new((column as f64 + 0.5) * self.cell[0], (row as f64 + 0.5) * self.cell[1])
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

    /// The four cells that `blend` mixes at a point.
    #[inline]
    pub(crate) fn around(&self, at: Point) -> [usize; 4] {
        let (west, east, _) = bracket(at.x * self.per_metre[0], self.columns);
        let (south, north, _) = bracket(at.y * self.per_metre[1], self.rows);
        let (south, north) = (south * self.columns, north * self.columns);
        [south + west, south + east, north + west, north + east]
    }

    pub(crate) fn is_on_edge(&self, cell: usize) -> bool {
        self.step(cell, -1, -1).and(self.step(cell, 1, 1)).is_none()
    }

    /// Bilinear interpolation between cell centres, level beyond the outermost ones.
    #[inline]
    pub(crate) fn blend(&self, at: Point, value: impl Fn(usize) -> f64) -> f64 {
        let (west, east, across) = bracket(at.x * self.per_metre[0], self.columns);
        let (south, north, up) = bracket(at.y * self.per_metre[1], self.rows);
        let along = |row: usize| {
            let start = value(row * self.columns + west);
            start + (value(row * self.columns + east) - start) * across
        };
        let low = along(south);
        low + (along(north) - low) * up
    }
}

/// Turns rows that run north to south into rows that run south to north, or back.
pub(crate) fn flip_rows<T>(values: &mut [T], columns: usize) {
    let mut rows = values.chunks_exact_mut(columns.max(1));
    while let (Some(first), Some(last)) = (rows.next(), rows.next_back()) {
        first.swap_with_slice(last);
    }
}

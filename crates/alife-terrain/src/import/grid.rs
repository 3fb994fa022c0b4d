//! A height map as its file gives it, whatever the format.

use alloc::string::String;
use alloc::vec::Vec;

use super::crs::CoordinateSystem;
use super::fault::Fault;
use crate::raster::flip_rows;

/// Where a grid lies, in its own units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placement {
    pub(super) south_west: [f64; 2],
    pub(super) cell: [f64; 2],
}

/// Where an image's first pixel is, and how far each column and each row moves from it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Transform {
    pub(super) first: [f64; 2],
    pub(super) step: [f64; 2],
}

impl Transform {
    pub(super) fn upright(first: [f64; 2], step: [f64; 2], skew: [f64; 2]) -> Result<Self, Fault> {
        if skew == [0.0; 2] { Ok(Self { first, step }) } else { Err(Self::not_upright()) }
    }

    pub(super) fn not_upright() -> Fault {
        Fault::new("it is rotated or warped; resample it so that north is up")
    }

    /// From the centre of the first pixel to its outer corner.
    pub(super) fn moved_to_corner(self) -> Self {
        Self { first: [0, 1].map(|axis| self.first[axis] - 0.5 * self.step[axis]), ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// From the northern row until `formats::read` turns them over. NaN is no data.
    pub(super) values: Vec<f32>,
    pub(super) no_data: Option<f32>,
    /// What the file says to multiply each value by, and then to add.
    pub(super) scale: Option<f64>,
    pub(super) offset: Option<f64>,
    /// The name that the file gives to the unit of its values.
    pub(super) band_unit: Option<String>,
    /// The value of white, if the values may be shades rather than heights.
    pub(super) white: Option<f32>,
    /// Whether the values can be nothing but shades.
    pub(super) needs_range: bool,
    pub(super) placement: Option<Placement>,
    pub(super) system: CoordinateSystem,
}

impl Grid {
    /// Puts an image in its place, with its northern row first.
    pub(super) fn place(&mut self, Transform { first: [west, first_y], step }: Transform) {
        if step[1] > 0.0 {
            flip_rows(&mut self.values, self.columns);
        }
        let south = first_y.min(first_y + step[1] * self.rows as f64);
        self.placement =
            Some(Placement { south_west: [west, south], cell: [step[0], step[1].abs()] });
    }

    /// Takes the values for the corners of cells, and gives each cell the height at its centre.
    pub(super) fn vertices_to_cells(&mut self) -> Result<(), Fault> {
        let vertices = self.columns;
        if vertices < 2 || self.rows < 2 {
            return Err(Fault::new("an engine's height map has at least 2 × 2 samples"));
        }
        (self.columns, self.rows) = (vertices - 1, self.rows - 1);
        // No cell comes later than its first corner, so the values can be overwritten in order.
        for cell in 0..self.columns * self.rows {
            let first = cell + cell / self.columns;
            let corners = [0, 1, vertices, vertices + 1].map(|step| self.values[first + step]);
            let known = || corners.iter().filter(|height| !height.is_nan());
            let sum: f64 = known().map(|height| f64::from(*height)).sum();
            self.values[cell] = (sum / known().count() as f64) as f32;
        }
        self.values.truncate(self.columns * self.rows);
        if let Some(Placement { south_west, cell }) = &mut self.placement {
            *south_west = [0, 1].map(|axis| south_west[axis] + 0.5 * cell[axis]);
        }
        Ok(())
    }
}

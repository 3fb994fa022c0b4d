//! A height map as its file gives it, whatever the format.

use alloc::format;
use alloc::vec::Vec;

use super::archive::{Unpacked, has_extension};
use super::fault::Fault;
use super::projection::Projection;
use super::{ImportSettings, ascii, geotiff, image, raw};
use crate::builder::HEIGHTS;
use crate::error::check_range;
use crate::raster::flip_rows;

/// Which file of a zip is the height map: a PNG or a text file beside a grid is not.
pub(super) const EXTENSIONS: &[&[&str]] =
    &[&["asc", "tif", "tiff", "hgt", "r16", "raw", "terrain"], &["png"], &["txt", "grd"]];

/// Values that mean no data even when the file does not say so.
const USUAL_NO_DATA: [f32; 4] = [-9999.0, -32767.0, -32768.0, -99999.0];

/// Where a grid lies, in its own units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placement {
    pub(super) south_west: [f64; 2],
    pub(super) cell: [f64; 2],
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// From the northern row until `read` turns them over. NaN is no data.
    pub(super) values: Vec<f32>,
    pub(super) no_data: Option<f32>,
    /// The value of white, if the values may be shades rather than heights.
    pub(super) white: Option<f32>,
    /// Whether the values can be nothing but shades.
    pub(super) needs_range: bool,
    pub(super) placement: Option<Placement>,
    pub(super) projection: Option<Projection>,
    /// Metres in one unit of a projected grid, if the file says.
    pub(super) unit: Option<f64>,
}

impl Grid {
    /// Reads any format into metres, from the southern row.
    pub(super) fn read(file: &Unpacked<'_>, settings: &ImportSettings) -> Result<Self, Fault> {
        let mut grid = match &*file.bytes {
            bytes if has_extension(&file.name, &["hgt"]) => raw::read_hgt(&file.name, bytes),
            bytes if has_extension(&file.name, raw::EXTENSIONS) => raw::read_r16(bytes, settings),
            bytes @ [0x89, b'P', b'N', b'G', ..] => image::read_heights(bytes),
            bytes @ ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]) => {
                geotiff::read(bytes)
            }
            bytes => ascii::read(bytes),
        }?;
        grid.convert_to_metres(settings)?;
        if !settings.south_first {
            flip_rows(&mut grid.values, grid.columns);
        }
        Ok(grid)
    }

    fn convert_to_metres(&mut self, settings: &ImportSettings) -> Result<(), Fault> {
        let low = settings.min_height.unwrap_or(0.0);
        let (span, white) = match (settings.max_height, self.white) {
            (Some(high), Some(white)) => (high - low, f64::from(white)),
            (Some(_), None) => {
                return Err(Fault::new("it holds heights, not shades; leave out `max_height`"));
            }
            (None, _) if self.needs_range => {
                return Err(Fault::new(
                    "it holds shades, not heights; give `cell_size`, and the heights of black and \
                     white as `min_height` and `max_height`",
                ));
            }
            (None, _) => (1.0, 1.0),
        };
        let named = [self.no_data, settings.nodata_value.map(|value| value as f32)];
        for (cell, value) in self.values.iter_mut().enumerate() {
            let is_usual = USUAL_NO_DATA.contains(value) && self.no_data.is_none();
            if value.is_nan() || value.abs() > 1e30 || is_usual || named.contains(&Some(*value)) {
                *value = f32::NAN;
                continue;
            }
            let height = (low + span * f64::from(*value) / white) * settings.height_scale;
            check_range(height, HEIGHTS, || "the height".into()).map_err(|error| {
                let (row, column) = (cell / self.columns + 1, cell % self.columns + 1);
                Fault::new(format!("{error}; if it means no data, give it as `nodata_value`"))
                    .at(format!("row {row}, column {column}"))
            })?;
            *value = height as f32;
        }
        Ok(())
    }
}

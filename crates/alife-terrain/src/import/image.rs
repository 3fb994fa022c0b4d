//! PNG images, as height maps and as masks.

use alloc::format;
use alloc::vec::Vec;
use std::io::Cursor;

use super::fault::Fault;
use super::grid::Grid;
use crate::builder::cell_count;

/// Deflate cannot shrink anything further than this.
const BEST_COMPRESSION: usize = 1032;

pub(super) struct Image {
    pub(super) columns: usize,
    pub(super) rows: usize,
    channels: usize,
    sample_bytes: usize,
    bytes: Vec<u8>,
}

impl Image {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let damaged = |error| Fault::new(format!("it is not a whole PNG image: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let header = decoder.read_header_info().map_err(damaged)?;
        let (columns, rows) = header.size();
        let cells = cell_count(columns.into(), rows.into())?;
        if (cells / 8).saturating_mul(header.bits_per_pixel()) / BEST_COMPRESSION > bytes.len() {
            return Err(too_short(columns, rows, bytes.len()));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut pixels = alloc::vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
        if (frame.width, frame.height) != (columns, rows) {
            return Err(Fault::new("its first frame does not fill the image"));
        }
        Ok(Self {
            columns: columns as usize,
            rows: rows as usize,
            channels: frame.color_type.samples(),
            sample_bytes: if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 },
            bytes: pixels,
        })
    }

    fn white(&self) -> u16 {
        if self.sample_bytes == 2 { u16::MAX } else { u8::MAX.into() }
    }

    /// Red, green, blue and opacity.
    fn pixel(&self, pixel: usize) -> [u16; 4] {
        let sample = |channel: usize| {
            let start = (pixel * self.channels + channel) * self.sample_bytes;
            let bytes = &self.bytes[start..start + self.sample_bytes];
            bytes.iter().fold(0, |sample, byte| sample << 8 | u16::from(*byte))
        };
        let [red, green, blue] =
            if self.channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
        let has_alpha = self.channels.is_multiple_of(2);
        [red, green, blue, if has_alpha { sample(self.channels - 1) } else { self.white() }]
    }

    /// Whether a pixel, counted from the top left, is over half bright and over half opaque.
    pub(super) fn is_lit(&self, column: usize, row: usize) -> bool {
        let [red, green, blue, opacity] = self.pixel(row * self.columns + column);
        red.max(green).max(blue).min(opacity) > self.white() / 2
    }
}

/// Refuses a PNG that is too large, from its first bytes. A file of another kind passes.
pub(super) fn refuse_if_too_large(head: &[u8]) -> Result<(), Fault> {
    if let Ok(header) = png::Decoder::new(Cursor::new(head)).read_header_info() {
        cell_count(header.width.into(), header.height.into())?;
    }
    Ok(())
}

pub(super) fn too_short(columns: u32, rows: u32, length: usize) -> Fault {
    Fault::new(format!(
        "the header promises {columns} × {rows} cells, more than {length} bytes hold"
    ))
}

pub(super) fn read_heights(bytes: &[u8]) -> Result<Grid, Fault> {
    let image = Image::read(bytes)?;
    let Image { columns, rows, .. } = image;
    let shade = |pixel| match image.pixel(pixel) {
        [.., 0] => Ok(f32::NAN),
        [red, green, blue, _] if red == green && red == blue => Ok(red.into()),
        _ => Err(Fault::new("it is in colour, but a height map is grey").at(format!(
            "row {}, column {}",
            pixel / columns + 1,
            pixel % columns + 1
        ))),
    };
    let values = (0..columns * rows).map(shade).collect::<Result<_, _>>()?;
    let white = Some(image.white().into());
    Ok(Grid { columns, rows, values, white, needs_range: true, ..Grid::default() })
}

//! GeoTIFF and plain TIFF height maps.

use alloc::format;
use alloc::vec::Vec;
use std::io::{Cursor, Read, Seek};

use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::fault::Fault;
use super::grid::{Grid, Placement};
use super::image::too_short;
use super::projection::{FOOT, Projection, SURVEY_FOOT};
use super::text::number;
use crate::builder::cell_count;
use crate::raster::flip_rows;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// Neither LZW nor Deflate can shrink anything further than this.
const BEST_COMPRESSION: usize = 1400;

const GDAL_METADATA: u16 = 42112;
const MODEL_KEY: u16 = 1024;
const RASTER_KEY: u16 = 1025;
const PROJECTION_KEY: u16 = 3072;
const UNIT_KEY: u16 = 3076;
const VERTICAL_UNIT_KEY: u16 = 4099;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;

impl From<TiffError> for Fault {
    fn from(error: TiffError) -> Self {
        Self::new(match error {
            TiffError::UnsupportedError(kind) => {
                format!("this kind of TIFF cannot be read ({kind}); save it with LZW or Deflate")
            }
            other => format!("the TIFF is damaged or cut short: {other}"),
        })
    }
}

fn metres_in(unit: u16) -> Option<f64> {
    [(9001, 1.0), (9002, FOOT), (9003, SURVEY_FOOT)].iter().find(|it| it.0 == unit).map(|it| it.1)
}

/// Reads no more than the header of a file of any kind. Other faults wait until it has all been read.
pub(super) fn refuse_if_too_large(file: impl Read + Seek) -> Result<(), Fault> {
    if let Ok((width, height)) =
        tiff::decoder::Decoder::new(file).and_then(|mut it| it.dimensions())
    {
        cell_count(width.into(), height.into())?;
    }
    Ok(())
}

pub(super) fn read(bytes: &[u8]) -> Result<Grid, Fault> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = bytes.len().saturating_mul(BEST_COMPRESSION);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    let mut decoder = Decoder::new(Cursor::new(bytes))?.with_limits(limits);
    let (width, height) = decoder.dimensions()?;
    let cells = cell_count(width.into(), height.into())?;
    let bands = Bands::of(&mut decoder)?;
    let is_plain = decoder.find_tag_unsigned(Tag::Compression)?.unwrap_or(1_u16) == 1;
    let most = bytes.len().saturating_mul(if is_plain { 1 } else { BEST_COMPRESSION });
    if cells.saturating_mul(bands.sample_bytes) > most {
        return Err(too_short(width, height, bytes));
    }

    let keys: Vec<u16> =
        decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
    let key = |wanted: u16| {
        let mut entries = keys.as_chunks::<4>().0.iter().skip(1);
        entries.find(|[key, place, ..]| *key == wanted && *place == 0).map(|entry| entry[3])
    };
    let (columns, rows) = (width as usize, height as usize);
    let mut grid = Grid { columns, rows, ..Grid::default() };
    read_chunks(&mut decoder, &bands, &mut grid)?;
    // The decoder inverts such values, which is right for shades but not for heights.
    let is_white_zero = decoder.find_tag_unsigned(Tag::PhotometricInterpretation)? == Some(0_u16);
    if is_white_zero && !keys.is_empty() {
        let white = grid.white.unwrap_or(1.0);
        grid.values.iter_mut().for_each(|value| *value = white - *value);
    }
    if let Some(text) = decoder.find_tag(Tag::GdalNodata)? {
        grid.no_data = number(text.into_string()?.trim()).map(|value| value as f32);
    }
    let notes = decoder.find_tag(Tag::Unknown(GDAL_METADATA))?.and_then(|it| it.into_string().ok());
    let note = |role: &str| number(notes.as_ref()?.split_once(role)?.1.split(['>', '<']).nth(1)?);
    let (scale, offset) =
        (note(r#"role="scale""#).unwrap_or(1.0), note(r#"role="offset""#).unwrap_or(0.0));
    let metres = key(VERTICAL_UNIT_KEY).and_then(metres_in).unwrap_or(1.0);
    for value in grid.values.iter_mut().filter(|value| Some(**value) != grid.no_data) {
        *value = ((f64::from(*value) * scale + offset) * metres) as f32;
    }
    if let Some([first, step]) = first_corner_and_step(&mut decoder)? {
        let shift = if key(RASTER_KEY) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 };
        let [west, first_y] = [0, 1].map(|axis| first[axis] - shift * step[axis]);
        if step[1] > 0.0 {
            flip_rows(&mut grid.values, columns);
        }
        let south = first_y.min(first_y + step[1] * rows as f64);
        grid.placement =
            Some(Placement { south_west: [west, south], cell: [step[0], step[1].abs()] });
    }
    if key(MODEL_KEY) == Some(GEOGRAPHIC_MODEL) {
        grid.projection = Some(Projection::Degrees);
    } else if key(MODEL_KEY).is_some() || key(PROJECTION_KEY).is_some() {
        grid.projection = key(PROJECTION_KEY).and_then(|code| Projection::of_epsg(code.into()));
        grid.unit = Some(key(UNIT_KEY).and_then(metres_in).unwrap_or(1.0));
    }
    Ok(grid)
}

/// How the samples of a pixel are stored.
struct Bands {
    sample_bytes: usize,
    /// Whether a second band says where the heights have data, as `gdalwarp -dstalpha` writes it.
    has_alpha: bool,
}

impl Bands {
    fn of(decoder: &mut Decoder<'_>) -> Result<Self, Fault> {
        let extra = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?;
        match (decoder.colortype()?, extra.as_deref()) {
            (ColorType::Gray(bits @ (8 | 16 | 32 | 64)), _) => {
                Ok(Self { sample_bytes: usize::from(bits / 8), has_alpha: false })
            }
            (
                ColorType::Multiband { bit_depth: bits @ (8 | 16 | 32 | 64), num_samples: 2 },
                Some([1 | 2]),
            ) => Ok(Self { sample_bytes: usize::from(bits / 8), has_alpha: true }),
            _ => Err(Fault::new("it is a picture or has several bands; a height map has one band")),
        }
    }
}

/// Reads each tile or strip whole. `read_image` takes a tile a row at a time, and then tiff 0.11
/// refuses sound LZW data that ends in a long run, as a flat sea does.
fn read_chunks(decoder: &mut Decoder<'_>, bands: &Bands, grid: &mut Grid) -> Result<(), Fault> {
    let misshapen = || Fault::new("the TIFF is damaged: its tiles do not fit its size");
    let (width, height) = decoder.chunk_dimensions();
    cell_count(width.into(), height.min(grid.rows as u32).into()).map_err(|_| misshapen())?;
    let (width, height) = (width as usize, (height as usize).min(grid.rows));
    let across = grid.columns.div_ceil(width);
    let chunks = across * grid.rows.div_ceil(height);
    let lengths: Vec<u64> = match decoder.find_tag_unsigned_vec(Tag::TileByteCounts)? {
        Some(lengths) => lengths,
        None => decoder.find_tag_unsigned_vec(Tag::StripByteCounts)?.unwrap_or_default(),
    };
    let is_planar = decoder.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(2_u16);
    let step = if bands.has_alpha && !is_planar { 2 } else { 1 };
    let mut read = |chunk: usize| -> Result<Vec<f32>, Fault> {
        // A sparse file leaves out the chunks that have no data.
        if lengths.get(chunk) == Some(&0) {
            return Ok(Vec::new());
        }
        let mut buffer = DecodingResult::U8(Vec::new());
        decoder.read_chunk_to_buffer(
            &mut buffer,
            chunk as u32,
            width * step * bands.sample_bytes,
        )?;
        let values;
        (values, grid.white) = samples(buffer);
        Ok(values)
    };
    let seen = |height: f32, alpha: f32| if alpha > 0.0 { height } else { f32::NAN };
    for chunk in 0..chunks {
        let values: Vec<f32> = match (read(chunk)?, bands.has_alpha) {
            (heights, false) => heights,
            (heights, true) if is_planar => {
                heights.into_iter().zip(read(chunks + chunk)?).map(|(h, a)| seen(h, a)).collect()
            }
            (pairs, true) => pairs.as_chunks().0.iter().map(|[h, a]| seen(*h, *a)).collect(),
        };
        let (west, top) = (chunk % across * width, chunk / across * height);
        let (wide, tall) = (width.min(grid.columns - west), height.min(grid.rows - top));
        grid.values.resize((top + tall) * grid.columns, f32::NAN);
        for row in (0..tall).take_while(|_| !values.is_empty()) {
            let read = values.get(row * width..row * width + wide).ok_or_else(misshapen)?;
            grid.values[(top + row) * grid.columns + west..][..wide].copy_from_slice(read);
        }
    }
    Ok(())
}

/// The values, and that of white if they could be shades.
fn samples(image: DecodingResult) -> (Vec<f32>, Option<f32>) {
    fn all<T>(values: Vec<T>, convert: impl Fn(T) -> f32) -> Vec<f32> {
        values.into_iter().map(convert).collect()
    }
    match image {
        DecodingResult::U8(values) => (all(values, f32::from), Some(255.0)),
        DecodingResult::U16(values) => (all(values, f32::from), Some(65_535.0)),
        DecodingResult::U32(values) => (all(values, |value| value as f32), None),
        DecodingResult::U64(values) => (all(values, |value| value as f32), None),
        DecodingResult::I8(values) => (all(values, f32::from), None),
        DecodingResult::I16(values) => (all(values, f32::from), None),
        DecodingResult::I32(values) => (all(values, |value| value as f32), None),
        DecodingResult::I64(values) => (all(values, |value| value as f32), None),
        DecodingResult::F16(values) => (all(values, f32::from), None),
        DecodingResult::F32(values) => (values, None),
        DecodingResult::F64(values) => (all(values, |value| value as f32), None),
    }
}

/// Where the first pixel is, and how far each column and row moves from it.
fn first_corner_and_step(decoder: &mut Decoder<'_>) -> Result<Option<[[f64; 2]; 2]>, Fault> {
    let mut numbers = |tag| -> Result<Vec<f64>, TiffError> {
        decoder.find_tag(tag)?.map_or(Ok(Vec::new()), |value| value.into_f64_vec())
    };
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    Ok(match (&scale[..], &tie[..], &numbers(Tag::ModelTransformationTag)?[..]) {
        ([dx, dy, ..], [column, row, _, x, y, ..], _) => {
            Some([[x - column * dx, y + row * dy], [*dx, -dy]])
        }
        ([dx, dy, ..], [], []) => Some([[0.0; 2], [*dx, -dy]]),
        (_, _, [dx, 0.0, _, x, 0.0, dy, _, y, ..]) => Some([[*x, *y], [*dx, *dy]]),
        ([], [], []) => None,
        _ => return Err(Fault::new("it is rotated or warped; resample it so that north is up")),
    })
}

//! GeoTIFF and plain TIFF height maps.

mod bands;
mod keys;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::path::Path;

use half::f16;
use serde::Deserialize;
use tiff_reader::{Ifd, OpenOptions, TiffError, TiffFile};

use self::keys::Keys;
use super::ImportSettings;
use super::fault::Fault;
use super::grid::{Grid, Transform};
use super::settings::Ignored;
use super::text::number;
use crate::builder::cell_count;

const PIXEL_SCALE_TAG: u16 = 33550;
const TIEPOINT_TAG: u16 = 33922;
const TRANSFORMATION_TAG: u16 = 34264;
const GDAL_METADATA_TAG: u16 = 42112;
const GDAL_NODATA_TAG: u16 = 42113;
const WHITE_IS_ZERO: u16 = 0;

impl From<TiffError> for Fault {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is another project's")]
    fn from(error: TiffError) -> Self {
        Self::new(match error {
            TiffError::UnsupportedCompression(_)
            | TiffError::UnsupportedPredictor(_)
            | TiffError::UnsupportedBitsPerSample(_)
            | TiffError::UnsupportedSampleFormat(_) => {
                format!("this kind of TIFF cannot be read ({error}); save it with LZW or Deflate")
            }
            other => format!("the TIFF is damaged or cut short: {other}"),
        })
    }
}

/// Reads no more than the header of a file of any kind. Other faults wait until it has all been read.
pub(super) fn refuse_if_too_large(path: &Path) -> Result<(), Fault> {
    if let Ok(file) = TiffFile::open(path)
        && let Some(image) = file.ifds().first()
    {
        cell_count(image.width().into(), image.height().into())?;
    }
    Ok(())
}

fn open(bytes: Vec<u8>) -> Result<TiffFile, Fault> {
    // Each block is read once, and a single strip may hold the largest grid.
    let options = OpenOptions {
        block_cache_bytes: 0,
        decode_output_bytes: usize::MAX / 2,
        ..OpenOptions::default()
    };
    Ok(TiffFile::from_bytes_with_options(bytes, options)?)
}

fn numbers(image: &Ifd, tag: u16) -> Vec<f64> {
    let Some(tag) = image.tag(tag) else { return Vec::new() };
    let whole = || Some(tag.value.as_u64_vec()?.into_iter().map(|it| it as f64).collect());
    tag.value.as_f64_vec().or_else(whole).unwrap_or_default()
}

fn text(image: &Ifd, tag: u16) -> Option<&str> {
    image.tag(tag)?.value.as_str()
}

/// Reads a TIFF, under the mask of a `.msk` file if it has none inside.
pub(super) fn read(
    bytes: &[u8],
    mask_file: Option<&[u8]>,
    settings: &ImportSettings,
) -> Result<Grid, Fault> {
    let mut file = open(bytes.into())?;
    let relabelled = bands::half_floats_as_integers(&file, bytes);
    let is_half_float = relabelled.is_some();
    if let Some(bytes) = relabelled {
        file = open(bytes)?;
    }
    let image = file.ifd(0)?;
    let size = [image.width(), image.height()];
    cell_count(size[0].into(), size[1].into())?;
    let keys = Keys::of(image);
    let mut grid = Grid {
        columns: size[0] as usize,
        rows: size[1] as usize,
        values: bands::read_heights(&file, image)?,
        no_data: text(image, GDAL_NODATA_TAG).and_then(|it| number(it.trim())).map(|it| it as f32),
        white: bands::white(image)?,
        system: keys.system(),
        ..Grid::default()
    };
    if is_half_float {
        let known = grid.values.iter_mut().filter(|bits| !bits.is_nan());
        known.for_each(|bits| *bits = f16::from_bits(*bits as u16).into());
        grid.white = None;
    }
    // The tag that makes white zero applies to shades, and must not turn heights over.
    let is_inverted = image.photometric_interpretation() == Some(WHITE_IS_ZERO) && keys.is_empty();
    if let Some(white) = grid.white.filter(|_| is_inverted) {
        grid.values.iter_mut().for_each(|value| *value = white - *value);
    }
    match (bands::internal_mask(&file), mask_file) {
        _ if settings.ignores(Ignored::Mask) => {}
        (Some(mask), _) => bands::apply_mask(&file, mask, size, &mut grid.values)?,
        (None, Some(bytes)) => {
            let file = open(bytes.into())?;
            bands::apply_mask(&file, file.ifd(0)?, size, &mut grid.values)?;
        }
        (None, None) => {}
    }
    read_band_metadata(image, &mut grid);

    let (scale, tie) = (numbers(image, PIXEL_SCALE_TAG), numbers(image, TIEPOINT_TAG));
    // With a vertical system, GDAL keeps the band's scale and offset in the third coordinates.
    if let ([_, _, step], [_, _, sample, _, _, height, ..]) = (&scale[..], &tie[..])
        && *step != 0.0
        && keys.has_vertical_system()
        && (grid.scale, grid.offset) == (None, None)
        && settings.max_height.is_none()
        && !settings.ignores(Ignored::VerticalScale)
    {
        (grid.scale, grid.offset) = (Some(*step), Some(height - sample * step));
    }
    if let Some(transform) = transform(&scale, &tie, &numbers(image, TRANSFORMATION_TAG))? {
        grid.place(if keys.pixel_is_point() { transform.moved_to_corner() } else { transform });
    }
    Ok(grid)
}

#[derive(Deserialize)]
struct GdalMetadata {
    #[serde(rename = "$value", default)]
    items: Vec<GdalItem>,
}

#[derive(Deserialize)]
struct GdalItem {
    #[serde(rename = "@role", default)]
    role: String,
    #[serde(rename = "$text", default)]
    text: String,
}

fn read_band_metadata(image: &Ifd, grid: &mut Grid) {
    let xml = text(image, GDAL_METADATA_TAG).unwrap_or_default();
    let xml = xml.trim().trim_start_matches("<GDALMetadata>").trim_end_matches("</GDALMetadata>");
    let xml = format!("<GDALMetadata>{xml}</GDALMetadata>");
    let Ok(GdalMetadata { items }) = quick_xml::de::from_str(&xml) else { return };
    let item =
        |role: &str| items.iter().find(|item| item.role == role).map(|item| item.text.trim());
    (grid.scale, grid.offset) = (item("scale").and_then(number), item("offset").and_then(number));
    grid.band_unit = item("unittype").map(Into::into);
}

fn transform(scale: &[f64], tie: &[f64], matrix: &[f64]) -> Result<Option<Transform>, Fault> {
    Ok(Some(match (scale, tie, matrix) {
        ([dx, dy, ..], [column, row, _, x, y, ..], _) => {
            Transform { first: [x - column * dx, y + row * dy], step: [*dx, -dy] }
        }
        ([dx, dy, ..], [], []) => Transform { first: [0.0; 2], step: [*dx, -dy] },
        (_, _, [dx, skew_x, _, x, skew_y, dy, _, y, ..]) => {
            Transform::upright([*x, *y], [*dx, *dy], [*skew_x, *skew_y])?
        }
        ([], [], []) => return Ok(None),
        _ => return Err(Transform::not_upright()),
    }))
}

//! Tells which format a height map is in, and reads it.

use alloc::string::String;
use alloc::vec::Vec;

use super::archive::{Unpacked, has_extension};
use super::fault::Fault;
use super::grid::Grid;
use super::{Engine, ImportSettings, ascii, geotiff, heights, image, raw, text, xyz};
use crate::raster::flip_rows;

/// Which file of a zip is the height map: a PNG or a text file beside a grid is not.
pub(super) const EXTENSIONS: &[&[&str]] =
    &[&["asc", "tif", "tiff", "hgt", "r16", "raw", "terrain"], &["xyz"], &["png"], &["txt", "grd"]];

/// Reads any format into metres, from the southern row.
pub(super) fn read(
    file: &Unpacked<'_>,
    settings: &ImportSettings,
    notes: &mut Vec<String>,
) -> Result<Grid, Fault> {
    let is_raw = has_extension(&file.name, &["r16", "raw"]);
    let mut grid = match &*file.bytes {
        bytes if has_extension(&file.name, &["hgt"]) => raw::read_hgt(&file.name, bytes),
        bytes if is_raw => raw::read_r16(bytes, settings),
        bytes @ [0x89, b'P', b'N', b'G', ..] => image::read_heights(bytes),
        bytes @ ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]) => {
            geotiff::read(bytes, file.sidecars.mask.as_deref(), settings)
        }
        bytes => read_text(&file.name, text::without_trailer(&text::decode(bytes))),
    }?;
    // An image with a `cell_size` is a map of its own, whose features count from its corner.
    let is_placed = grid.placement.is_some();
    if !is_placed && settings.cell_size.is_none() {
        file.sidecars.place(&mut grid)?;
        file.sidecars.describe(&mut grid)?;
    }
    file.sidecars.name_system(&mut grid);
    if is_placed && !settings.ignores(super::settings::Ignored::AuxXml) {
        file.sidecars.describe(&mut grid)?;
    }
    heights::convert_to_metres(&mut grid, settings)?;
    if !(settings.south_first || (is_raw && settings.engine == Some(Engine::Unity))) {
        flip_rows(&mut grid.values, grid.columns);
    }
    if is_raw && settings.engine.is_none() {
        notes.push(raw::how_it_was_taken(settings));
    }
    Ok(grid)
}

fn read_text(name: &str, text: &str) -> Result<Grid, Fault> {
    if !ascii::has_header(text) && (has_extension(name, &["xyz"]) || xyz::starts_with_points(text))
    {
        xyz::read(text)
    } else {
        ascii::read(text)
    }
}

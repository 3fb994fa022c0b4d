//! Height maps with no header: SRTM `.hgt` tiles and raw 16-bit files.

use alloc::format;
use alloc::string::String;

use super::ImportSettings;
use super::crs::{CoordinateSystem, Kind};
use super::fault::Fault;
use super::grid::{Grid, Placement};
use crate::builder::cell_count;
use crate::limits::MAX_CELLS_A_SIDE;

pub(super) const EXTENSIONS: &[&str] = &["hgt", "r16", "raw"];

pub(super) fn refuse_if_too_large(bytes: u64) -> Result<(), Fault> {
    if bytes <= 2 * u64::from(MAX_CELLS_A_SIDE).pow(2) {
        return Ok(());
    }
    Err(Fault::new(format!("its {bytes} bytes are more than {MAX_CELLS_A_SIDE} cells a side")))
}

/// The longitude and latitude in a name that holds, say, `n42e001`.
fn tile_corner(name: &str) -> Option<[f64; 2]> {
    name.as_bytes().windows(7).find_map(|part| {
        let degrees = |part: &[u8], signs: &[u8; 2], limit: u8| {
            let sign = [1.0, -1.0][signs.iter().position(|sign| *sign == part[0])?];
            let whole: u8 = core::str::from_utf8(&part[1..]).ok()?.parse().ok()?;
            (whole <= limit).then_some(sign * f64::from(whole))
        };
        Some([degrees(&part[3..], b"ew", 180)?, degrees(&part[..3], b"ns", 90)?])
    })
}

pub(super) fn read_hgt(name: &str, bytes: &[u8]) -> Result<Grid, Fault> {
    // Above 50° of latitude, some one-second tiles have half as many columns.
    let shapes = [(1201, 1201), (3601, 3601), (1801, 3601)];
    let Some((columns, rows)) = shapes.into_iter().find(|(x, y)| 2 * x * y == bytes.len()) else {
        return Err(Fault::new(format!(
            "it has {} bytes, but an SRTM tile has 2884802 (1201 × 1201) or 25934402 (3601 × 3601)",
            bytes.len()
        )));
    };
    let cell = [columns, rows].map(|count| 1.0 / (count - 1) as f64);
    // The outermost samples lie on the whole degrees, so their cells reach half a cell beyond.
    let placement = tile_corner(name).map(|[west, south]| Placement {
        south_west: [west - cell[0] / 2.0, south - cell[1] / 2.0],
        cell,
    });
    Ok(Grid {
        columns,
        rows,
        values: bytes.as_chunks().0.iter().map(|pair| i16::from_be_bytes(*pair).into()).collect(),
        no_data: Some(i16::MIN.into()),
        system: CoordinateSystem::of_kind(placement.map_or(Kind::Unstated, |_| Kind::Degrees)),
        placement,
        ..Grid::default()
    })
}

/// A note on how a raw file was read. It has no header, and a misread one still looks like a map.
pub(super) fn how_it_was_taken(settings: &ImportSettings) -> String {
    let row = if settings.south_first { "southern" } else { "northern" };
    let byte = if settings.big_endian { "high" } else { "low" };
    format!(
        "it was taken with its {row} row first, its {byte} bytes first, and each sample at the \
         centre of a cell; if Unity, Unreal or Godot exported it, set `engine`"
    )
}

pub(super) fn read_r16(bytes: &[u8], settings: &ImportSettings) -> Result<Grid, Fault> {
    let columns = settings.columns.map_or((bytes.len() / 2).isqrt(), |count| count as usize).max(1);
    let rows = bytes.len() / 2 / columns;
    if 2 * columns * rows != bytes.len() || (settings.columns.is_none() && rows != columns) {
        let shape = match settings.columns {
            Some(_) => format!("whole rows of {columns} 16-bit values"),
            None => "a square of 16-bit values; if it is oblong, give `columns`".into(),
        };
        return Err(Fault::new(format!("its {} bytes are not {shape}", bytes.len())));
    }
    cell_count(columns as u64, rows as u64)?;
    let shade = if settings.big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let values = bytes.as_chunks().0.iter().map(|pair| shade(*pair).into()).collect();
    Ok(Grid { columns, rows, values, white: Some(65_535.0), needs_range: true, ..Grid::default() })
}

//! The small files that lie beside a height map and say where it is or where it has no data.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

use super::crs::{CoordinateSystem, Kind};
use super::fault::Fault;
use super::grid::{Grid, Transform};
use super::text::{decode, number, without_trailer};

/// The contents of each such file that exists.
#[derive(Debug, Default)]
pub(super) struct Sidecars {
    pub(super) prj: Option<Vec<u8>>,
    pub(super) world_file: Option<Vec<u8>>,
    pub(super) aux_xml: Option<Vec<u8>>,
    pub(super) mask: Option<Vec<u8>>,
}

/// What GDAL writes to an `.aux.xml` when a format has no room for it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Aux {
    #[serde(rename = "SRS")]
    system: String,
    #[serde(rename = "GeoTransform")]
    transform: String,
    #[serde(rename = "PAMRasterBand")]
    bands: Vec<AuxBand>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct AuxBand {
    no_data_value: Option<String>,
    scale: Option<String>,
    offset: Option<String>,
    unit_type: Option<String>,
}

/// The names that a height map's `.prj`, world file, `.aux.xml` and mask may have.
pub(super) fn names(heights: &str) -> [Vec<String>; 4] {
    let (stem, extension) = heights.rsplit_once('.').unwrap_or((heights, ""));
    let spellings = |start: &str, endings: &[&str]| {
        let both_cases = endings.iter().flat_map(|it| [it.to_lowercase(), it.to_uppercase()]);
        both_cases.map(|ending| format!("{start}.{ending}")).collect::<Vec<_>>()
    };
    let (world, mask): (&[&str], &[&str]) = match extension.to_lowercase().as_str() {
        "tif" | "tiff" => (&["tfw", "tifw", "tiffw", "wld"], &["msk"]),
        "png" => (&["pgw", "pngw", "wld"], &[]),
        _ => (&[], &[]),
    };
    let aux: &[&str] = &["aux.xml"];
    [
        spellings(stem, &["prj"]),
        spellings(stem, world),
        spellings(heights, aux),
        spellings(heights, mask),
    ]
}

impl Sidecars {
    /// Looks for each with `read`, which gives the file of a name if there is one.
    pub(super) fn find<E>(
        heights: &str,
        read: impl Fn(&str) -> Result<Option<Vec<u8>>, E>,
    ) -> Result<Self, E> {
        let [prj, world_file, aux_xml, mask] = names(heights)
            .map(|names| names.iter().find_map(|name| read(name).transpose()).transpose());
        Ok(Self { prj: prj?, world_file: world_file?, aux_xml: aux_xml?, mask: mask? })
    }

    pub(super) fn or(self, others: Self) -> Self {
        Self {
            prj: self.prj.or(others.prj),
            world_file: self.world_file.or(others.world_file),
            aux_xml: self.aux_xml.or(others.aux_xml),
            mask: self.mask.or(others.mask),
        }
    }

    fn aux(&self) -> Result<Aux, Fault> {
        let aux = self.aux_xml.as_deref().map(|bytes| quick_xml::de::from_str(&decode(bytes)));
        let damaged = |error| Fault::new(format!("the .aux.xml beside it is damaged: {error}"));
        Ok(aux.transpose().map_err(damaged)?.unwrap_or_default())
    }

    /// Places an image that does not say where it lies.
    pub(super) fn place(&self, grid: &mut Grid) -> Result<(), Fault> {
        let aux = self.aux()?;
        let in_aux: Option<Vec<f64>> =
            aux.transform.split(',').map(|it| number(it.trim())).collect();
        match (&self.world_file, in_aux.as_deref()) {
            (Some(bytes), _) => grid.place(world_file(&decode(bytes))?),
            (None, Some(&[x, dx, skew_x, y, skew_y, dy])) => {
                grid.place(Transform::upright([x, y], [dx, dy], [skew_x, skew_y])?);
            }
            (None, _) => {}
        }
        Ok(())
    }

    /// Fills in what a grid does not say itself from what GDAL kept beside it.
    pub(super) fn describe(&self, grid: &mut Grid) -> Result<(), Fault> {
        let aux = self.aux()?;
        if grid.system.kind == Kind::Unstated && !aux.system.is_empty() {
            grid.system = CoordinateSystem::parse(&aux.system);
        }
        if let Some(band) = aux.bands.into_iter().next() {
            let value = |text: Option<String>| number(text?.trim());
            grid.no_data = grid.no_data.or(value(band.no_data_value).map(|it| it as f32));
            grid.band_unit = grid.band_unit.take().or(band.unit_type);
            // A PNG's shades become heights by `max_height` alone.
            if !grid.needs_range {
                grid.scale = grid.scale.or(value(band.scale));
                grid.offset = grid.offset.or(value(band.offset));
            }
        }
        Ok(())
    }

    /// Gives a grid the system of its `.prj`, unless the grid names a better one itself.
    pub(super) fn name_system(&self, grid: &mut Grid) {
        let Some(prj) = self.prj.as_deref().filter(|_| !grid.system.is_on_globe()) else { return };
        let system = CoordinateSystem::parse(&decode(prj));
        if system.is_on_globe() || grid.system.kind == Kind::Unstated {
            grid.system = CoordinateSystem { unit: grid.system.unit.or(system.unit), ..system };
        }
    }
}

fn world_file(text: &str) -> Result<Transform, Fault> {
    let numbers: Option<Vec<f64>> = without_trailer(text).split_whitespace().map(number).collect();
    let Some(&[dx, skew_y, skew_x, dy, x, y]) = numbers.as_deref() else {
        return Err(Fault::new("the world file beside it is not six numbers"));
    };
    Ok(Transform::upright([x, y], [dx, dy], [skew_x, skew_y])?.moved_to_corner())
}

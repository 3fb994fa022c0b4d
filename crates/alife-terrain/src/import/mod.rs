//! Reads terrain from the files that people have. Needs the `import` feature.
//!
//! [`load`] reads the files that [`ImportSettings`] names. An [`Importer`] does the same from bytes.
//!
//! ```
//! use alife_terrain::import::{ImportSettings, Importer, NoData};
//!
//! let grid = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 40\nNODATA_value -1\n12.5 -1";
//! let mut settings = ImportSettings::default();
//! settings.nodata = NoData::Sea;
//! let imported = Importer::new("coast.asc", grid.as_bytes(), &settings)?.finish()?;
//! assert_eq!(imported.summary.nodata_cells, 1);
//! assert_eq!(imported.terrain.depth([60.0, 20.0].into()), 10.0);
//! # Ok::<(), alife_terrain::TerrainError>(())
//! ```

mod archive;
mod ascii;
mod fault;
mod frame;
mod gaps;
mod geojson;
mod geotiff;
mod grid;
mod image;
mod mask;
mod placing;
mod projection;
mod raw;
mod settings;
mod tags;
mod text;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io::Seek;
use std::path::{Path, PathBuf};

use alife_core::settings::{SettingError, Settings};
use serde::Serialize;

use self::fault::Fault;
use self::frame::Frame;
use self::grid::Grid;
use self::image::Image;
pub use self::settings::{FeatureUnits, GridUnits, ImportSettings, Masks, NoData, Tags};
use crate::feature::Features;
use crate::raster::Raster;
use crate::{Cover, Terrain, TerrainError};

/// A height map as it was read, before any gap was closed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Cells from west to east.
    pub columns: u32,
    /// Cells from south to north.
    pub rows: u32,
    /// A cell's size from west to east, in metres.
    pub cell_x: f64,
    /// A cell's size from south to north, in metres.
    pub cell_y: f64,
    /// The lowest height in metres.
    pub min: f64,
    /// The greatest height in metres.
    pub max: f64,
    /// How many cells have no data.
    pub nodata_cells: u64,
}

impl Summary {
    fn of(raster: &Raster, heights: &[f32]) -> Result<Self, Fault> {
        let known = || heights.iter().copied().filter(|height| !height.is_nan());
        // Through text, so that 251.3 does not become 251.3000030517578.
        let extreme = |pick: fn(f32, f32) -> f32| {
            let height = known().reduce(pick).and_then(|height| height.to_string().parse().ok());
            height.ok_or_else(|| Fault::new("none of its cells has data"))
        };
        Ok(Self {
            columns: raster.columns as u32,
            rows: raster.rows as u32,
            cell_x: raster.cell[0],
            cell_y: raster.cell[1],
            min: extreme(f32::min)?,
            max: extreme(f32::max)?,
            nodata_cells: (heights.len() - known().count()) as u64,
        })
    }
}

/// A terrain, and what its height map held.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Imported {
    /// The map.
    pub terrain: Terrain,
    /// The height map as it was read.
    pub summary: Summary,
}

/// Reads the files that the settings name. Relative paths start from `folder`.
///
/// # Errors
/// If a setting is invalid, no height map is named, or a file cannot be read or understood.
pub fn load(settings: &ImportSettings, folder: impl AsRef<Path>) -> Result<Imported, TerrainError> {
    let Some(heights) = &settings.heights else {
        let cause = "no height map is named".into();
        return Err(SettingError::Invalid { key: "heights".into(), cause }.into());
    };
    let read = |name: &str| read_file(&folder.as_ref().join(name));
    let (name, bytes) = read(heights)?;
    let beside = projection_files(folder.as_ref().join(heights));
    let prj = beside.into_iter().find_map(|path| read_file(&path).ok());
    let prj = prj.map(|(_, bytes)| text::decode(&bytes).into_owned());
    let mut importer = Importer::start(&name, &bytes, prj, settings)?;
    drop(bytes);
    if let Some((name, bytes)) = settings.features.as_deref().map(read).transpose()? {
        importer.add_features(&name, &bytes)?;
    }
    let Masks { woods, wet, buildings, runway, water, roads } = &settings.masks;
    let covers = [Cover::Woods, Cover::Wet, Cover::Buildings, Cover::Runway, Cover::Water];
    for (cover, path) in covers.into_iter().zip([woods, wet, buildings, runway, water]) {
        if let Some((name, bytes)) = path.as_deref().map(read).transpose()? {
            importer.add_mask(cover, &name, &bytes)?;
        }
    }
    if let Some((name, bytes)) = roads.as_deref().map(read).transpose()? {
        importer.add_road_mask(&name, &bytes)?;
    }
    importer.finish()
}

/// The files beside a height map in which [`load`] looks for its projection.
pub fn projection_files(heights: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut heights = heights.as_ref().to_path_buf();
    if heights.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        heights.set_extension("");
    }
    ["prj", "PRJ"].map(|extension| heights.with_extension(extension)).into()
}

fn read_file(path: &Path) -> Result<(String, Vec<u8>), TerrainError> {
    let name = path.display().to_string();
    let read = || {
        let unopened = |error| Fault::new(format!("it cannot be opened: {error}"));
        let mut file = std::fs::File::open(path).map_err(unopened)?;
        let details = file.metadata().map_err(unopened)?;
        archive::check_length(details.len())?;
        if archive::has_extension(&name.to_lowercase(), raw::EXTENSIONS) {
            raw::refuse_if_too_large(details.len())?;
        } else if details.is_file() {
            // A pipe cannot be read twice.
            geotiff::refuse_if_too_large(&file)?;
            file.rewind().map_err(unopened)?;
        }
        archive::read_all(file)
    };
    let bytes = read().map_err(|fault| fault.in_file(&name))?;
    Ok((name, bytes))
}

/// A height map that features and masks can be added to. Each `name` appears in errors, and its
/// extension tells `.hgt` and `.r16` files, which have no header. The paths in the settings are
/// not used. A file that is refused changes nothing.
#[derive(Debug, Clone)]
pub struct Importer {
    name: String,
    settings: ImportSettings,
    frame: Frame,
    summary: Summary,
    heights: Vec<f32>,
    cover: Vec<Cover>,
    features: Features,
}

impl Importer {
    /// Reads a height map in any format, or a baked terrain, which keeps its own sea and cells.
    ///
    /// # Errors
    /// If a setting is invalid, or the file cannot be understood.
    pub fn new(name: &str, bytes: &[u8], settings: &ImportSettings) -> Result<Self, TerrainError> {
        Self::start(name, bytes, None, settings)
    }

    fn start(
        name: &str,
        bytes: &[u8],
        prj: Option<String>,
        settings: &ImportSettings,
    ) -> Result<Self, TerrainError> {
        settings.validate()?;
        let read = || {
            let file = archive::unpack(name, bytes, grid::EXTENSIONS)?;
            let (name, mut settings) = (name.into(), settings.clone());
            let is_raw = archive::has_extension(&file.name, raw::EXTENSIONS);
            if !is_raw && file.bytes.starts_with(crate::bake::MAGIC) {
                let Terrain { raster, heights, cover, features, sea_level, water_depth, .. } =
                    Terrain::from_bytes(&file.bytes)?;
                (settings.sea_level, settings.water_depth) = (sea_level, water_depth);
                let (frame, summary) = (Frame::at_origin(raster), Summary::of(&raster, &heights)?);
                return Ok(Self { name, settings, frame, summary, heights, cover, features });
            }
            let grid = Grid::read(&file, &settings)?;
            let frame = Frame::of(&grid, file.prj.or(prj).as_deref(), &settings)?;
            let (mut heights, features) = (grid.values, Features::default());
            let summary = Summary::of(&frame.raster, &heights)?;
            let cover = gaps::close(&frame.raster, &mut heights, &settings);
            Ok(Self { name, settings, frame, summary, heights, cover, features })
        };
        read().map_err(|fault: Fault| fault.in_file(name))
    }

    /// Adds the roads, rivers, areas and towns of a GeoJSON file, clipped to the map.
    ///
    /// # Errors
    /// If the file cannot be understood, or its features cannot be placed on the map.
    pub fn add_features(&mut self, name: &str, bytes: &[u8]) -> Result<(), TerrainError> {
        let added = archive::unpack(name, bytes, &[&["geojson"], &["json", "geojsonl"]])
            .and_then(|file| geojson::Collection::read(&file.bytes))
            .and_then(|file| placing::place(&file, &self.frame, &self.settings))
            .map_err(|fault| fault.in_file(name))?;
        self.features.roads.extend(added.roads);
        self.features.rivers.extend(added.rivers);
        self.features.areas.extend(added.areas);
        self.features.towns.extend(added.towns);
        Ok(())
    }

    /// Gives that cover to each cell that is at least half white in a PNG stretched over the map.
    ///
    /// # Errors
    /// If the file is not a usable PNG.
    pub fn add_mask(&mut self, cover: Cover, name: &str, bytes: &[u8]) -> Result<(), TerrainError> {
        let image = read_mask(name, bytes)?;
        for (cell, share) in self.cover.iter_mut().zip(mask::shares(&image, &self.frame.raster)) {
            if share >= 0.5 {
                *cell = cover.max(*cell);
            }
        }
        Ok(())
    }

    /// Lays minor roads through each cell that has any white in a PNG stretched over the map.
    ///
    /// # Errors
    /// If the file is not a usable PNG.
    pub fn add_road_mask(&mut self, name: &str, bytes: &[u8]) -> Result<(), TerrainError> {
        self.features.roads.extend(mask::roads(&read_mask(name, bytes)?, &self.frame.raster));
        Ok(())
    }

    /// Indexes the features and gives the terrain.
    ///
    /// # Errors
    /// As [`TerrainBuilder::build`](crate::TerrainBuilder::build).
    pub fn finish(self) -> Result<Imported, TerrainError> {
        let Self { name, settings, frame, summary, heights, cover, features } = self;
        let mut builder =
            Terrain::builder(summary.columns, summary.rows, frame.raster.cell, heights)
                .cover(cover)
                .sea_level(settings.sea_level)
                .water_depth(settings.water_depth);
        builder.features = features;
        let terrain = builder.build().map_err(|error| Fault::new(error).in_file(&name))?;
        Ok(Imported { terrain, summary })
    }
}

fn read_mask(name: &str, bytes: &[u8]) -> Result<Image, TerrainError> {
    let image = archive::unpack(name, bytes, &[&["png"]]).and_then(|file| Image::read(&file.bytes));
    image.map_err(|fault| fault.in_file(name))
}

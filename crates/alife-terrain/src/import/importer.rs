//! Puts a terrain together from the bytes of a height map, features and masks.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::Settings;

use super::fault::Fault;
use super::frame::Frame;
use super::image::Image;
use super::sidecars::Sidecars;
use super::summary::Samples;
use super::{ImportSettings, Summary, archive, features, formats, gaps, mask, placing, raw};
use crate::feature::Features;
use crate::{Cover, Error, Terrain};

/// A terrain, and what its height map held.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The map.
    pub terrain: Terrain,
    /// The height map as it was read.
    pub summary: Summary,
    /// What had to be assumed or left out, each starting with its file's name. Show them to the user.
    pub notes: Vec<String>,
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
    notes: Vec<String>,
}

impl Importer {
    /// Reads a height map in any format, or a baked terrain, which keeps its own sea and cells.
    ///
    /// # Errors
    /// If a setting is invalid, or the file cannot be understood.
    pub fn new(name: &str, bytes: &[u8], settings: &ImportSettings) -> Result<Self, Error> {
        Self::start(name, bytes, Sidecars::default(), settings)
    }

    pub(super) fn start(
        name: &str,
        bytes: &[u8],
        beside: Sidecars,
        settings: &ImportSettings,
    ) -> Result<Self, Error> {
        settings.validate()?;
        let read = || {
            let mut file = archive::unpack(name, bytes, formats::EXTENSIONS)?;
            let (name, mut settings, mut notes) =
                (String::from(name), settings.clone(), Vec::new());
            let is_raw = archive::has_extension(&file.name, raw::EXTENSIONS);
            if !is_raw && file.bytes.starts_with(crate::bake::MAGIC) {
                let Terrain { raster, heights, cover, features, sea_level, water_depth, .. } =
                    Terrain::from_bytes(&file.bytes)?;
                (settings.sea_level, settings.water_depth) = (sea_level, water_depth);
                let (frame, summary) =
                    (Frame::at_origin(raster), Samples::of(&heights)?.summary(&raster));
                return Ok(Self {
                    name,
                    settings,
                    frame,
                    summary,
                    heights,
                    cover,
                    features,
                    notes,
                });
            }
            file.sidecars = file.sidecars.or(beside);
            let mut grid = formats::read(&file, &settings, &mut notes)?;
            let samples = Samples::of(&grid.values)?;
            if settings.engine.is_some() {
                grid.vertices_to_cells()?;
            }
            let frame = Frame::of(&grid, &settings, &mut notes)?;
            let (mut heights, features) = (grid.values, Features::default());
            let summary = samples.summary(&frame.raster);
            let cover = gaps::close(&frame.raster, &mut heights, &settings);
            let notes = named(&name, notes).collect();
            Ok(Self { name, settings, frame, summary, heights, cover, features, notes })
        };
        read().map_err(|fault: Fault| fault.in_file(name))
    }

    /// Adds the roads, rivers, areas and towns of a GeoJSON or an OpenStreetMap file, clipped to
    /// the map.
    ///
    /// # Errors
    /// If the file cannot be understood, or its features cannot be placed on the map.
    pub fn add_features(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let mut notes = Vec::new();
        let added = archive::unpack(name, bytes, features::EXTENSIONS)
            .and_then(|file| features::read(&file.bytes, &self.settings, &mut notes))
            .and_then(|file| placing::place(&file, &self.frame, &self.settings, &mut notes))
            .map_err(|fault| fault.in_file(name))?;
        self.notes.extend(named(name, notes));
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
    pub fn add_mask(&mut self, cover: Cover, name: &str, bytes: &[u8]) -> Result<(), Error> {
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
    pub fn add_road_mask(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.features.roads.extend(mask::roads(&read_mask(name, bytes)?, &self.frame.raster));
        Ok(())
    }

    /// Indexes the features and gives the terrain.
    ///
    /// # Errors
    /// As [`TerrainBuilder::build`](crate::TerrainBuilder::build).
    pub fn finish(self) -> Result<Imported, Error> {
        let Self { name, settings, frame, summary, heights, cover, features, notes } = self;
        let mut builder =
            Terrain::builder(summary.columns, summary.rows, frame.raster.cell, heights)
                .cover(cover)
                .sea_level(settings.sea_level)
                .water_depth(settings.water_depth);
        builder.features = features;
        let terrain = builder.build().map_err(|error| Fault::new(error).in_file(&name))?;
        Ok(Imported { terrain, summary, notes })
    }
}

fn named(file: &str, notes: Vec<String>) -> impl Iterator<Item = String> {
    notes.into_iter().map(move |note| format!("{file}: {note}"))
}

fn read_mask(name: &str, bytes: &[u8]) -> Result<Image, Error> {
    let image = archive::unpack(name, bytes, &[&["png"]]).and_then(|file| Image::read(&file.bytes));
    image.map_err(|fault| fault.in_file(name))
}

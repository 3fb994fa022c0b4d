//! `alife terrain`, and the terrain options that `route` shares.

use std::path::{Path, PathBuf};

use alife_core::Point;
use alife_core::settings::Settings;
use alife_terrain::import::{self, ImportSettings, Imported};
use alife_terrain::{Picture, Terrain};
use serde_json::json;

use crate::arguments::{self, Assignment};
use crate::failure::Failure;
use crate::files;
use crate::output::{Output, count, counted, distance, extent, percent, warn};
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// ESRI ASCII, XYZ, GeoTIFF, SRTM .hgt, 16-bit PNG or raw .r16; plain, gzipped or zipped
    heights: PathBuf,
    /// Write the prepared terrain, which loads at once in place of HEIGHTS and its features
    #[arg(long, value_name = "FILE")]
    bake: Option<PathBuf>,
    #[command(flatten)]
    options: TerrainOptions,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Terrain")]
pub(super) struct TerrainOptions {
    /// Roads, rivers, woods, water and towns: GeoJSON, .osm.pbf, .osm or Overpass JSON; repeatable
    #[arg(long, value_name = "FILE")]
    features: Vec<PathBuf>,
    /// The engine that exported the height map
    #[arg(long, value_parser = ["unity", "unreal", "godot"])]
    engine: Option<String>,
    /// What a cell with no data is [default: auto, which is sea only along a shore at the edge]
    #[arg(long, value_parser = ["sea", "fill", "auto"])]
    nodata: Option<String>,
    /// The size of a cell, which PNG and raw files need
    #[arg(long, value_name = "METRES")]
    cell_size: Option<String>,
    /// The height of black in a PNG or raw file [default: 0]
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    min_height: Option<String>,
    /// The height of white in a PNG or raw file
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    max_height: Option<String>,
    /// Ground below this height is under the sea [default: 0]
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    sea_level: Option<String>,
    /// Any other setting, by its key in a scenario, such as terrain.water_depth=5
    #[arg(long, value_name = "KEY=VALUE", value_parser = arguments::assignment)]
    pub(super) set: Vec<Assignment>,
    /// Draw a picture
    #[arg(long, value_name = "FILE")]
    pub(super) png: Option<PathBuf>,
    /// The length of the picture's longer side
    #[arg(long, value_name = "N", default_value_t = 1600, requires = "png")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=16_384))]
    pub(super) pixels: u32,
}

impl TerrainOptions {
    /// Refuses an output that cannot be written, or would replace a file that the map is read from.
    fn check_output(
        &self,
        output: &Path,
        heights: &Path,
        other: Option<&Path>,
    ) -> Result<(), Failure> {
        let settings = self.settings(heights)?;
        let features: Vec<String> = settings.feature_files().map(String::from).collect();
        let ImportSettings { heights: named, masks, .. } = settings;
        let masks =
            [masks.woods, masks.wet, masks.buildings, masks.runway, masks.water, masks.roads];
        let named = [named].into_iter().chain(masks).flatten().chain(features).map(PathBuf::from);
        let inputs: Vec<PathBuf> = named.chain(import::projection_files(heights)).collect();
        files::check_output(output, inputs.iter().map(PathBuf::as_path).chain(other))
    }

    pub(super) fn load(&self, heights: &Path) -> Result<Imported, Failure> {
        if let Some(png) = &self.png {
            self.check_output(png, heights, None)?;
        }
        let imported = import::load(&self.settings(heights)?, "").map_err(|cause| {
            // The importer's messages name a scenario's keys, some of which are options of this
            // command.
            let respell = |cause: String, (key, _): (&str, _)| {
                cause.replace(&format!("`{key}`"), &format!("--{}", key.replace('_', "-")))
            };
            Failure::input(self.keys().into_iter().fold(cause.to_string(), respell))
        })?;
        imported.notes.iter().for_each(warn);
        Ok(imported)
    }

    fn keys(&self) -> [(&'static str, &Option<String>); 6] {
        [
            ("engine", &self.engine),
            ("nodata", &self.nodata),
            ("cell_size", &self.cell_size),
            ("min_height", &self.min_height),
            ("max_height", &self.max_height),
            ("sea_level", &self.sea_level),
        ]
    }

    pub(super) fn settings(&self, heights: &Path) -> Result<ImportSettings, Failure> {
        let mut settings = ImportSettings::default();
        settings.heights = Some(heights.to_string_lossy().into());
        let features: Vec<_> = self.features.iter().map(|path| path.to_string_lossy()).collect();
        settings.features = (!features.is_empty()).then(|| features.join("\n"));
        for (key, text) in self.keys() {
            text.iter().try_for_each(|text| settings.set(key, text)).map_err(Failure::input)?;
        }
        arguments::assign(&mut settings, "terrain", &self.set)?;
        Ok(settings)
    }

    /// Writes the picture, if one was asked for.
    pub(super) fn draw(&self, terrain: &Terrain) -> Result<(), Failure> {
        let Some(png) = &self.png else { return Ok(()) };
        files::write(png, Picture::of(terrain, self.pixels).map_err(Failure::work)?.to_png())
    }
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let Arguments { heights, bake, options } = arguments;
    arguments::require_sections(&options.set, &["terrain"])?;
    if let Some(bake) = bake {
        options.check_output(bake, heights, options.png.as_deref())?;
    }
    let imported = options.load(heights)?;
    let Imported { terrain, summary, .. } = &imported;
    options.draw(terrain)?;
    if let Some(bake) = bake {
        files::write(bake, terrain.to_bytes())?;
    }
    let json = json!({
        "columns": summary.columns,
        "rows": summary.rows,
        "cell_x": summary.cell_x,
        "cell_y": summary.cell_y,
        "min": summary.min,
        "max": summary.max,
        "nodata_cells": summary.nodata_cells,
    });
    output.result(&json, || format!("{}\n{}", heights.display(), describe(&imported)))
}

pub(super) fn describe(Imported { terrain, summary, .. }: &Imported) -> Table {
    let length = |line: &[Point]| line.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>();
    let roads = terrain.roads().iter().fold(0.0, |sum, road| sum + length(&road.points));
    let rivers = terrain.rivers().iter().fold(0.0, |sum, river| sum + length(&river.points));
    let cells = format!("{} × {}", count(summary.columns), count(summary.rows));
    let mut table = Table::default();
    table.row([&"size", &extent(terrain.size())]);
    table
        .row([&"cells", &format!("{cells}, each {:.1} × {:.1} m", summary.cell_x, summary.cell_y)]);
    table.row([&"heights", &format!("{:.1} to {:.1} m", summary.min, summary.max)]);
    table.row([&"no data", &counted(summary.nodata_cells, "cell")]);
    table.row([&"water", &percent(water_share(terrain))]);
    table.row([&"roads", &distance(roads)]);
    table.row([&"rivers", &distance(rivers)]);
    table.row([&"areas", &count(terrain.areas().len())]);
    table.row([&"towns", &count(terrain.towns().len())]);
    table
}

fn water_share(terrain: &Terrain) -> f64 {
    const SAMPLES: u32 = 256;
    let share = |step: u32| (f64::from(step) + 0.5) / f64::from(SAMPLES);
    let size = terrain.size();
    let points = (0..SAMPLES * SAMPLES)
        .map(|n| Point::new(size.x * share(n % SAMPLES), size.y * share(n / SAMPLES)));
    points.filter(|at| terrain.depth(*at) > 0.0).count() as f64 / f64::from(SAMPLES * SAMPLES)
}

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
//! # Ok::<(), alife_terrain::Error>(())
//! ```

mod archive;
mod ascii;
mod crs;
mod fault;
mod features;
mod files;
mod formats;
mod frame;
mod gaps;
mod geojson;
mod geotiff;
mod grid;
mod heights;
mod image;
mod importer;
mod mask;
mod osm;
mod placing;
mod raw;
mod settings;
mod shapes;
mod sidecars;
mod summary;
mod tags;
mod text;
mod units;
mod xyz;

pub use self::files::{load, projection_files};
pub use self::importer::{Imported, Importer};
pub use self::settings::{
    Engine, FeatureUnits, GridUnits, HeightUnits, ImportSettings, Masks, NoData, Tags,
};
pub use self::summary::Summary;

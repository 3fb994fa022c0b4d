//! A gzip or a zip is refused by name, or gives a terrain of the size that it reports.

#![no_main]

use alife_terrain::import::{ImportSettings, Importer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let magic: &[u8] = if bytes.len().is_multiple_of(2) { b"PK\x03" } else { b"\x1F\x8B\x08" };
    let file = [magic, bytes.get(3..).unwrap_or_default()].concat();
    match Importer::new("packed", &file, &ImportSettings::default()) {
        Err(error) => assert!(error.to_string().starts_with("packed")),
        Ok(importer) => {
            let read = importer.finish().unwrap();
            assert_eq!(
                read.terrain.size().x,
                f64::from(read.summary.columns) * read.summary.cell_x
            );
        }
    }
});

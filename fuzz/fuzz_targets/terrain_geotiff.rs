//! A TIFF is refused, or gives one height for each cell within the range that it reports.

#![no_main]

use alife_terrain::import::{ImportSettings, Importer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut settings = ImportSettings::default();
    settings.cell_size = Some(10.0);
    let order: &[u8] = if bytes.len().is_multiple_of(2) { b"II*\0" } else { b"MM\0*" };
    let file = [order, bytes.get(4..).unwrap_or_default()].concat();
    let Ok(importer) = Importer::new("map.tif", &file, &settings) else { return };
    let read = importer.finish().unwrap();
    let (summary, heights) = (read.summary, read.terrain.heights());
    assert_eq!(heights.len(), (summary.columns * summary.rows) as usize);
    // Gaps may become sea, at 0.
    let range = summary.min.min(0.0) as f32..=summary.max.max(0.0) as f32;
    assert!(heights.iter().all(|height| range.contains(height)));
});

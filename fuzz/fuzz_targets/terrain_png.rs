//! A PNG is refused, or gives heights between black and white and serves as its own mask.

#![no_main]

use alife_terrain::Cover;
use alife_terrain::import::{ImportSettings, Importer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut settings = ImportSettings::default();
    (settings.cell_size, settings.max_height) = (Some(10.0), Some(500.0));
    let file = [b"\x89PNG\r\n\x1A\n", bytes.get(8..).unwrap_or_default()].concat();
    let Ok(mut importer) = Importer::new("map.png", &file, &settings) else { return };
    importer.add_mask(Cover::Woods, "woods.png", &file).unwrap();
    importer.add_road_mask("roads.png", &file).unwrap();
    let terrain = importer.finish().unwrap().terrain;
    assert!(terrain.heights().iter().all(|height| (0.0..=500.0).contains(height)));
    for at in terrain.roads().iter().flat_map(|road| &road.points) {
        assert_eq!(terrain.land_cover(*at), Cover::Woods);
    }
});

//! Features are refused and change nothing, or end up on the map and can be found there.

#![no_main]

use alife_terrain::import::{ImportSettings, Importer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const GRID: &[u8] = b"ncols 2 nrows 1 xllcorner 0 yllcorner 0 cellsize 50 5 -5";
    let mut settings = ImportSettings::default();
    settings.projection = bytes.len().is_multiple_of(4).then(|| "31N".into());
    let mut importer = Importer::new("map.asc", GRID, &settings).unwrap();
    let bare = importer.clone().finish().unwrap().terrain;
    let outcome = importer.add_features("things.json", bytes);
    let terrain = importer.finish().unwrap().terrain;
    assert!(outcome.is_ok() || terrain.fingerprint() == bare.fingerprint());
    for at in terrain.roads().iter().flat_map(|road| &road.points) {
        assert!(terrain.contains(*at) && terrain.wading_depth(*at) <= 0.3);
    }
    let rivers = terrain.rivers().iter().map(|river| &river.points);
    for at in rivers.chain(terrain.areas().iter().flat_map(|area| &area.rings)).flatten() {
        assert!(terrain.contains(*at));
    }
});

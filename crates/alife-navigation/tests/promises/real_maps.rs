//! Malta, and a generated archipelago.

use alife_core::Chance;
use alife_navigation::Outcome;
use alife_terrain::GeneratorSettings;
use alife_terrain::import::{self, ImportSettings};

use crate::*;

/// How many of so many trips between places that the mode can stand at end at their goal.
fn reached(navigation: &Navigation, mode: ModeId, count: usize) -> usize {
    let (size, mut chance) = (navigation.maps().next().unwrap().size(), Chance::new(1));
    let anywhere =
        std::iter::repeat_with(|| [chance.range(0.0, size.x), chance.range(0.0, size.y)]);
    let places: Vec<_> = anywhere
        .filter_map(|at| navigation.nearest_standing(mode, at, 50.0))
        .take(count + 1)
        .collect();
    let trips = places.windows(2).map(|ends| Request::new(mode, ends[0], ends[1]).has_boat(true));
    trips.filter(|trip| checked(navigation, *trip).outcome() == Outcome::Reached).count()
}

#[test]
fn on_malta_no_walker_enters_the_sea_and_no_boat_crosses_land() {
    let Some(folder) = alife_testkit::shared_file("data/malta") else { return };
    let mut files = ImportSettings::default();
    for (key, value) in
        [("heights", "heights.asc"), ("features", "features.geojson"), ("nodata", "sea")]
    {
        files.set(key, value).unwrap();
    }
    let navigation = Navigation::new(import::load(&files, folder).unwrap().terrain).unwrap();
    for mode in [FOOT, WHEELED, ModeId::BOAT] {
        assert!(reached(&navigation, mode, 30) >= 26);
    }
}

#[test]
fn walkers_with_a_boat_get_about_an_archipelago() {
    let mut shape = GeneratorSettings::default();
    shape.set("landform", "archipelago").and(shape.set("size", "6000")).unwrap();
    let navigation = Navigation::new(Terrain::generate(1, &shape).unwrap()).unwrap();
    assert!(reached(&navigation, FOOT, 60) >= 57);
    assert!(reached(&navigation, ModeId::BOAT, 30) >= 27);
}

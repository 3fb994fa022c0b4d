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
#[ignore = "needs the real maps in ../shared"]
fn on_malta_no_walker_enters_the_sea_and_no_boat_crosses_land() {
    let folder = alife_testkit::shared_file("data/malta");
    let mut files = ImportSettings::default();
    for (key, value) in
        [("heights", "heights.asc"), ("features", "features.geojson"), ("nodata", "sea")]
    {
        files.set(key, value).unwrap();
    }
    let navigation = Navigation::new(import::load(&files, folder).unwrap().terrain).unwrap();
    for (mode, least) in [(FOOT, 29), (WHEELED, 28), (ModeId::BOAT, 28)] {
        assert!(reached(&navigation, mode, 30) >= least, "{mode:?}");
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

#[test]
#[ignore = "needs the real maps in ../shared"]
fn andorras_valley_roads_are_not_cut_by_the_rivers_beside_them() {
    let folder = alife_testkit::shared_file("data/andorra");
    let mut files = ImportSettings::default();
    files.set("heights", "N42E001.hgt").and(files.set("features", "features.geojson")).unwrap();
    // The whole tile is slow to prepare, and only the valleys' roads and rivers matter here.
    let whole = import::load(&files, folder).unwrap().terrain;
    let shift =
        |points: &[Point]| points.iter().map(|at| *at - Point::new(38e3, 52e3)).collect::<Vec<_>>();
    let marsh = Terrain::flat(14e3, 20e3).area(patch(Cover::Wet, [0.0; 2], [14e3, 20e3]));
    let roads =
        whole.roads().iter().map(|it| Road::new(it.class, shift(&it.points)).on(it.structure));
    let rivers = whole.rivers().iter().map(|it| River::new(it.width, it.depth, shift(&it.points)));
    let valleys = rivers.fold(roads.fold(marsh, TerrainBuilder::road), TerrainBuilder::river);
    let navigation = over(valleys, &[("cell_size", "47")]);
    let terrain = navigation.maps().next().and_then(Map::terrain).unwrap();
    let main_roads: Vec<_> =
        terrain.roads().iter().filter(|it| it.class >= RoadClass::Main).collect();
    let is_whole = |road: &&&Road| {
        navigation.is_reachable(Request::new(WHEELED, road.points[0], *road.points.last().unwrap()))
    };
    let whole = main_roads.iter().filter(is_whole).count();
    assert!(
        main_roads.len() > 500 && whole + 3 >= main_roads.len(),
        "{whole} of {}",
        main_roads.len()
    );
}

//! What a terrain answers, and how it is built and baked.

use alife_core::Chance;
use alife_terrain::{Area, Cover, Point, River, Road, RoadClass, Structure, Terrain, Town};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::files::assert_refused;

fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

fn square(cover: Cover, [x, y]: [f64; 2], side: f64) -> Area {
    Area::new(cover, [[x, y], [x + side, y], [x + side, y + side], [x, y + side]])
}

/// A map of 600 by 400 m with everything on it, some of it over the edge, and its features as given.
fn jumble(seed: u64) -> (Terrain, Vec<Road>, Vec<River>, Vec<Area>) {
    let mut chance = Chance::new(seed);
    let line = |chance: &mut Chance| -> Vec<Point> {
        let mut last = at(chance.range(-50.0, 650.0), chance.range(-50.0, 450.0));
        let reach = chance.range(10.0, 300.0);
        let next = |_| {
            last = chance.point_within(last, reach);
            // Whole tens put edges along the borders of cells and buckets.
            if seed.is_multiple_of(2) {
                at((last.x / 10.0).round() * 10.0, (last.y / 10.0).round() * 10.0)
            } else {
                last
            }
        };
        (0..6).map(next).collect()
    };
    let heights = (0..300).map(|_| chance.range(-3.0, 12.0) as f32).collect();
    let cover =
        (0..300).map(|_| if chance.happens(0.1) { Cover::Water } else { Cover::Open }).collect();
    let mut builder = Terrain::builder(15, 20, [40.0, 20.0], heights).cover(cover);
    let (mut roads, mut rivers, mut areas) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..6 {
        roads.push(
            Road::new(RoadClass::Highway, line(&mut chance))
                .on(*chance.pick(Structure::ALL).unwrap()),
        );
        rivers.push(River::new(
            chance.range(1.0, 30.0),
            chance.range(0.0, 20.0),
            line(&mut chance),
        ));
        let mut area =
            Area::new(*chance.pick(&[Cover::Water, Cover::Woods]).unwrap(), line(&mut chance));
        area.rings.push(line(&mut chance));
        areas.push(area);
    }
    builder = roads.iter().cloned().fold(builder, |builder, road| builder.road(road));
    builder = rivers.iter().cloned().fold(builder, |builder, river| builder.river(river));
    builder = areas.iter().cloned().fold(builder, |builder, area| builder.area(area));
    (builder.town(Town::new("Żebbuġ", [5.0, 5.0], 9.0)).build().unwrap(), roads, rivers, areas)
}

fn is_on(points: &[Point], width: f64, spot: Point) -> bool {
    points.windows(2).any(|pair| spot.distance_to_segment(pair[0], pair[1]) <= width / 2.0)
}

/// Casts its ray north, where the index casts east.
fn is_in(area: &Area, spot: Point) -> bool {
    let edges = area.rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let above = |(a, b): &(&Point, &Point)| {
        (a.x > spot.x) != (b.x > spot.x) && a.lerp(**b, (spot.x - a.x) / (b.x - a.x)).y > spot.y
    };
    edges.filter(above).count() % 2 == 1
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn point_queries_match_a_scan_of_the_unclipped_features(seed: u64) {
        let (terrain, roads, rivers, areas) = jumble(seed);
        let mut chance = Chance::new(seed);
        for _ in 0..1000 {
            // Clipping cuts centre lines, so a line just off the map loses the sliver that was on it.
            let spot = at(chance.range(15.0, 585.0), chance.range(15.0, 385.0));
            let is_under = |cover| areas.iter().any(|area| area.cover == cover && is_in(area, spot));
            prop_assert_eq!(terrain.road(spot).is_some(), roads.iter().any(|it| is_on(&it.points, it.width, spot)));
            prop_assert_eq!(terrain.land_cover(spot) == Cover::Woods, is_under(Cover::Woods));
            prop_assert!(!is_under(Cover::Water) || terrain.still_depth(spot) >= 3.0);
            let over = rivers.iter().filter(|river| is_on(&river.points, river.width, spot));
            prop_assert_eq!(terrain.depth(spot), over.map(|it| it.depth).fold(terrain.still_depth(spot), f64::max));
        }
    }

    #[test]
    fn a_depth_range_holds_every_depth_in_its_rectangle(seed: u64) {
        let (terrain, mut chance) = (jumble(seed).0, Chance::new(seed));
        for _ in 0..300 {
            let low = at(chance.range(-20.0, 600.0), chance.range(-20.0, 400.0));
            let span = at(chance.fraction(), chance.fraction()) * *chance.pick(&[2.0, 10.0, 90.0]).unwrap();
            let (all, still) = (terrain.depth_range(low, low + span), terrain.still_depth_range(low + span, low));
            for _ in 0..20 {
                let spot = low + at(span.x * chance.fraction(), span.y * chance.fraction());
                for (depth, [least, greatest]) in [(terrain.depth(spot), all), (terrain.still_depth(spot), still)] {
                    prop_assert!(least - 1e-9 <= depth && depth <= greatest + 1e-9, "{least} {depth} {greatest}");
                }
            }
            let spot = at(chance.range(0.0, 600.0), chance.range(0.0, 400.0));
            prop_assert_eq!(terrain.depth_range(spot, spot), [terrain.depth(spot); 2]);
        }
    }

    #[test]
    fn a_baked_terrain_comes_back_the_same(seed: u64) {
        let terrain = jumble(seed).0;
        let loaded = Terrain::from_bytes(&terrain.to_bytes()).unwrap();
        prop_assert_eq!(loaded.to_bytes(), terrain.to_bytes());
        prop_assert_eq!((loaded.heights(), loaded.roads()), (terrain.heights(), terrain.roads()));
    }
}

#[test]
fn a_baked_terrain_that_is_cut_short_or_has_any_byte_changed_is_refused() {
    let bytes = jumble(1).0.to_bytes();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        assert!(Terrain::from_bytes(&changed).is_err(), "byte {place}");
        assert!(Terrain::from_bytes(&bytes[..place]).is_err(), "length {place}");
    }
    assert_refused(Terrain::from_bytes(&bytes[..bytes.len() - 1]), &["cut short"]);
}

#[test]
fn heights_are_interpolated_between_the_centres_of_oblong_cells() {
    let terrain = Terrain::builder(2, 2, [60.0, 30.0], vec![30.0, 90.0, 0.0, 60.0])
        .north_first()
        .build()
        .unwrap();
    assert_eq!(terrain.size(), at(120.0, 60.0));
    assert_eq!(
        [at(30.0, 15.0), at(60.0, 30.0), at(900.0, 900.0)].map(|it| terrain.height(it)),
        [0.0, 45.0, 90.0]
    );
    assert_eq!(terrain.gradient(at(60.0, 30.0)), at(1.0, 1.0));
}

#[test]
fn a_road_is_dry_for_walkers_and_only_a_causeway_stops_boats() {
    for (structure, for_boats, for_walkers) in [
        (Structure::Ground, 0.0, 0.0),
        (Structure::Bridge, 5.0, 0.0),
        (Structure::Tunnel, 5.0, 0.0),
        (Structure::Ford, 5.0, 0.3),
    ] {
        let road = Road::new(RoadClass::Minor, [[0.0, 50.0], [100.0, 50.0]]).on(structure);
        let sea = Terrain::flat(100.0, 100.0).sea_level(5.0).road(road.clone()).build().unwrap();
        assert_eq!(
            (sea.depth(at(50.0, 52.0)), sea.wading_depth(at(50.0, 52.0))),
            (for_boats, for_walkers)
        );
        assert_eq!(sea.wading_depth(at(50.0, 54.0)), 5.0);
        let river = River::new(20.0, 2.0, [[50.0, 0.0], [50.0, 100.0]]);
        let land = Terrain::flat(100.0, 100.0).river(river).road(road).build().unwrap();
        assert_eq!(
            (land.depth(at(50.0, 50.0)), land.wading_depth(at(50.0, 50.0))),
            (2.0, for_walkers)
        );
        assert_eq!(land.road(at(50.0, 50.0)).unwrap().structure, structure);
    }
}

#[test]
fn a_depth_range_holds_the_depth_a_hair_from_the_tip_of_a_lake() {
    let shore = [[13120.0, 19376.0], [10793.0, 5440.0], [18504.0, -216.0], [-22529.0, -22618.0]];
    let lake = Area::new(Cover::Water, shore.into_iter().chain([[0.0, 0.0], [-215.0, 52.0]]));
    let terrain = Terrain::builder(1, 1, [38721.0, 38807.0], vec![1.0]).area(lake).build().unwrap();
    let tip = at(0.0, 1.39e-308);
    assert_eq!(terrain.depth(tip), 3.0);
    assert_eq!(terrain.depth_range(tip, at(0.0, 9.0)), [0.0, 3.0]);
}

#[test]
fn an_edge_with_both_lakes_on_one_side_is_a_shore_even_if_one_crosses_it_elsewhere() {
    let west = square(Cover::Water, [100.0, 100.0], 100.0);
    let twisted = [[200, 100], [200, 200], [300, 200], [300, 130], [100, 130], [100, 100]];
    let twisted = Area::new(Cover::Water, twisted.map(|at| at.map(f64::from)));
    let terrain = Terrain::flat(400.0, 400.0).area(west).area(twisted).build().unwrap();
    assert_eq!(terrain.depth(at(203.0, 110.0)), 0.0);
    assert_eq!(terrain.depth_range(at(195.0, 110.0), at(203.0, 118.0)), [0.0, 3.0]);
    assert_eq!(terrain.depth_range(at(195.0, 160.0), at(203.0, 168.0)), [3.0, 3.0]);
}

#[test]
fn the_seam_between_two_stretches_of_water_is_no_shore() {
    let [west, east] = [100.0, 200.0].map(|x| square(Cover::Water, [x, 100.0], 100.0));
    let range = |other: &Area| {
        let terrain =
            Terrain::flat(400.0, 400.0).area(west.clone()).area(other.clone()).build().unwrap();
        terrain.depth_range(at(195.0, 140.0), at(203.0, 148.0))
    };
    assert_eq!(range(&east), [3.0, 3.0]);
    assert_eq!(range(&west), [0.0, 3.0]);
}

#[test]
fn a_depth_range_is_exact_in_a_narrow_river_and_on_its_bank() {
    let river = River::new(20.0, 2.0, [[0.0, 0.0], [1000.0, 1000.0]]);
    let terrain = Terrain::flat(1000.0, 1000.0).river(river).build().unwrap();
    let range = |x, y| terrain.depth_range(at(x, y), at(x + 7.5, y + 7.5));
    assert_eq!(
        [range(500.0, 500.0), range(521.0, 500.0), range(522.0, 500.0)],
        [[2.0, 2.0], [0.0, 2.0], [0.0, 0.0]]
    );
}

#[test]
fn a_ridge_hides_what_is_behind_it_until_one_flies() {
    let terrain =
        Terrain::builder(5, 1, [100.0; 2], vec![0.0, 0.0, 50.0, -30.0, -30.0]).build().unwrap();
    let (west, east) = (at(50.0, 50.0), at(450.0, 50.0));
    assert!(!terrain.line_of_sight(west, 2.0, east, 2.0));
    assert!(!terrain.line_of_sight(east, 80.0, west, 2.0));
    assert!(terrain.line_of_sight(east, 105.0, west, 2.0));
    assert!(terrain.line_of_sight(west, 0.0, at(150.0, 50.0), 0.0));
}

#[test]
fn no_point_is_too_wild_to_ask_about() {
    let terrain = jumble(3).0;
    for wild in [f64::NAN, f64::INFINITY, f64::MIN, -1.0] {
        let (spot, nearest) =
            (at(wild, wild), if wild > 0.0 { terrain.size() } else { Point::default() });
        assert!(!terrain.contains(spot));
        assert_eq!(
            (terrain.height(spot), terrain.cover(spot)),
            (terrain.height(nearest), terrain.cover(nearest))
        );
        assert_eq!(terrain.depth_range(spot, spot), terrain.depth_range(nearest, nearest));
        assert_eq!(terrain.line_of_sight(spot, 100.0, at(9.0, 9.0), 100.0), wild.is_finite());
    }
}

#[test]
fn bad_arrays_are_refused_with_their_cause() {
    let flat = || Terrain::flat(10.0, 10.0);
    for (builder, cause) in [
        (Terrain::builder(16_386, 1, [1.0; 2], vec![]), "16386 × 1"),
        (Terrain::builder(0, 0, [1.0; 2], vec![]), "0 × 0"),
        (Terrain::builder(2, 2, [1.0; 2], vec![0.0; 3]), "4 cells, but `heights` has 3"),
        (Terrain::builder(2, 1, [1.0; 2], vec![0.0, f32::NAN]), "column 1, row 0 is NaN"),
        (Terrain::flat(0.0, 1.0), "cell size is 0"),
        (flat().cover(vec![]), "`cover` has 0"),
        (flat().sea_level(f64::INFINITY), "sea level"),
        (flat().river(River::new(-1.0, 1.0, [[0.0, 0.0]])), "width of river 0"),
        (flat().area(square(Cover::Woods, [f64::NAN, 0.0], 1.0)), "coordinate of area 0"),
    ] {
        assert_refused(builder.build(), &[cause]);
    }
}

#[test]
fn terrains_are_equal_when_they_hold_the_same() {
    let field = || Terrain::flat(100.0, 100.0);
    let plain = field().build().unwrap();
    assert_eq!(Terrain::from_bytes(&plain.to_bytes()).unwrap(), plain);
    for other in [
        Terrain::flat(100.0, 101.0),
        Terrain::builder(1, 1, [100.0, 100.0], vec![1.0]),
        field().sea_level(1.0),
        field().water_depth(1.0),
        field().cover(vec![Cover::Woods]),
        field().river(River::new(2.0, 1.0, [[0.0, 0.0], [50.0, 50.0]])),
    ] {
        assert_ne!(other.build().unwrap(), plain);
    }
}

//! What every generated map promises.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use alife_core::Chance;
use alife_terrain::{Cover, GeneratorSettings, Point, Settings, Structure, Terrain};

fn generate(seed: u64, pairs: &str) -> Terrain {
    let mut settings = GeneratorSettings::default();
    for (key, value) in pairs.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        settings.set(key, value).unwrap();
    }
    Terrain::generate(seed, &settings).unwrap()
}

/// Maps whose towns are all on one island. The first is the default.
static MAPS: LazyLock<Vec<Terrain>> = LazyLock::new(|| {
    let mut maps = vec![generate(1, ""), generate(2, "size=20000 landform=continent towns=60")];
    maps.extend((1..=8).map(|seed| generate(seed, &format!("size={}", 1000 * seed))));
    maps
});

fn share(terrain: &Terrain, wanted: impl Fn(Point) -> bool) -> f64 {
    let (mut chance, side) = (Chance::new(1), terrain.size().x);
    let spots = (0..5000).map(|_| Point::new(chance.fraction(), chance.fraction()) * side);
    spots.filter(|spot| wanted(*spot)).count() as f64 / 5000.0
}

fn key(at: &Point) -> [u64; 2] {
    [at.x.to_bits(), at.y.to_bits()]
}

#[test]
fn each_landform_is_as_it_was_in_the_first_release() {
    for (seed, pairs, fingerprint) in [
        (4, "landform=island peak=9000", 0x6169_cfde_e415_b14e),
        (2, "landform=archipelago", 0x4ddb_76d4_d16e_4078),
        (2, "landform=continent", 0xf373_1ae8_b2f5_7464),
    ] {
        assert_eq!(generate(seed, &format!("size=3000 {pairs}")).fingerprint(), fingerprint);
    }
}

#[test]
fn a_seed_gives_the_same_map_on_every_platform_and_thread_count() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(
            pool.install(|| generate(1, "size=3000")).fingerprint(),
            13_217_138_897_884_217_666
        );
    }
    assert_ne!(generate(1, "size=1000").fingerprint(), generate(2, "size=1000").fingerprint());
}

#[test]
fn every_river_runs_downhill_into_another_or_the_open_sea() {
    for terrain in MAPS.iter() {
        let starts: BTreeMap<_, _> =
            terrain.rivers().iter().map(|river| (key(&river.points[0]), river)).collect();
        assert!(!starts.is_empty());
        for river in terrain.rivers() {
            let (source, mouth) = (river.points[0], river.points[river.points.len() - 1]);
            assert!(terrain.height(mouth) < terrain.height(source));
            match starts.get(&key(&mouth)) {
                Some(next) => assert!(next.width >= river.width && next.depth >= river.depth),
                None => assert!(terrain.still_depth(mouth) > 1.0),
            }
        }
    }
}

#[test]
fn roads_join_every_town_and_cross_water_only_by_bridge_or_ford() {
    for terrain in MAPS.iter() {
        let mut links: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for road in terrain.roads() {
            let ends = [&road.points[0], &road.points[road.points.len() - 1]].map(key);
            links.entry(ends[0]).or_default().push(ends[1]);
            links.entry(ends[1]).or_default().push(ends[0]);
            for pair in road.points.windows(2) {
                let middle = pair[0].lerp(pair[1], 0.5);
                assert!(terrain.height(middle) > 0.0);
                assert!(road.structure != Structure::Ground || terrain.depth(middle) == 0.0);
            }
        }
        let (mut reached, mut front) = (BTreeSet::new(), vec![key(&terrain.towns()[0].at)]);
        while let Some(end) = front.pop() {
            if reached.insert(end) {
                front.extend(&links[&end]);
            }
        }
        assert!(terrain.towns().len() >= 3);
        assert!(terrain.towns().iter().all(|town| reached.contains(&key(&town.at))), "{terrain:?}");
        let names: BTreeSet<_> = terrain.towns().iter().map(|town| &town.name).collect();
        assert_eq!(names.len(), terrain.towns().len());
        assert!(terrain.towns().iter().all(|town| terrain.cover(town.at) == Cover::Buildings));
    }
}

#[test]
fn the_default_island_has_a_bit_of_everything() {
    let island = &MAPS[0];
    let land = share(island, |at| island.height(at) > 0.0);
    assert!((0.3..0.6).contains(&land), "{land}");
    assert!((share(island, |at| island.cover(at) == Cover::Woods) / land - 0.25).abs() < 0.03);
    assert!(island.roads().iter().any(|road| road.structure == Structure::Bridge));
    assert!(
        island
            .rivers()
            .iter()
            .any(|river| river.depth >= 2.0 && island.height(river.points[0]) > 0.0)
    );
    assert!(island.areas().iter().any(|area| area.cover == Cover::Runway));
    let side = island.size().x;
    for [a, b] in
        [[0.0, 0.0], [side, side]].map(Point::from).map(|a| [a, Point::new(side - a.x, a.y)])
    {
        assert!(island.depth_range(a, b)[0] > 1.0);
        assert!(island.depth_range(a, Point::new(b.y, b.x))[0] > 1.0);
    }
}

#[test]
fn a_continent_is_nearly_all_land() {
    assert!(share(&MAPS[1], |at| MAPS[1].depth(at) == 0.0) > 0.88);
    assert_eq!(MAPS[1].towns().len(), 60);
}

#[test]
fn settings_are_obeyed_to_their_limits() {
    let bare = generate(1, "size=1000 peak=10 woods=0 towns=0 rivers=false");
    assert!(bare.roads().is_empty() && bare.rivers().is_empty() && bare.towns().is_empty());
    assert_eq!(share(&bare, |at| bare.cover(at) == Cover::Woods), 0.0);
    for landform in ["island", "archipelago", "continent"] {
        let wild =
            generate(1, &format!("size=1000 peak=9000 woods=1 towns=2000 landform={landform}"));
        assert_eq!(wild.heights().iter().copied().fold(0.0, f32::max).round(), 9000.0);
        assert!(!wild.towns().is_empty());
    }
    let mut settings = GeneratorSettings::default();
    settings.size = f64::NAN;
    crate::files::assert_refused(Terrain::generate(1, &settings), &["`size`"]);
}

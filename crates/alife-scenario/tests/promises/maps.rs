use alife_runtime::navigation::{ModeId, Request};
use alife_runtime::{MapId, Point, Runtime};

use crate::{built, field, on_shore, problems, shore, source};

fn fingerprints(runtime: &Runtime) -> Vec<u64> {
    runtime.navigation().maps().map(|map| map.terrain().unwrap().fingerprint()).collect()
}

#[test]
fn generated_terrain_follows_the_seed_unless_it_has_its_own() {
    let island = source("[terrain]\nsize = 1500");
    let of_seed = |source: &alife_scenario::Source, seed| {
        fingerprints(&source.read().unwrap().with_seed(seed).build().unwrap().runtime)
    };
    assert_ne!(of_seed(&island, 1), of_seed(&island, 2));
    let fixed = island.set("terrain.seed", "9");
    assert_eq!(of_seed(&fixed, 1), of_seed(&fixed, 2));
}

#[test]
fn towns_are_sites_unless_the_scenario_lists_its_own() {
    let island = source("[terrain]\nsize = 4000\ntowns = 3");
    let runtime = built(&island);
    let towns = runtime.navigation().maps().next().unwrap().terrain().unwrap().towns();
    let sites: Vec<_> = runtime.world().sites().map(|site| site.place().point).collect();
    assert_eq!(sites, towns.iter().map(|town| town.at).collect::<Vec<_>>());
    assert_eq!(sites.len(), 3);

    let named =
        island.set("site", format!("[{{ name = \"{}\", kind = \"base\" }}]", towns[1].name));
    let sites =
        |source| built(&source).world().sites().map(|s| s.place().point).collect::<Vec<_>>();
    assert_eq!(sites(named.clone()), [towns[1].at]);
    assert_eq!(sites(named.set("terrain.town_sites", "true")), [1, 0, 2].map(|n| towns[n].at));
}

#[test]
fn a_site_in_percent_is_moved_ashore() {
    let folder = shore();
    let runtime = built(&on_shore(&folder, "[[site]]\nname = \"A\"\nat = [\"55%\", \"10%\"]"));
    let at = runtime.world().site_named("A").unwrap().place().point;
    assert!(at.x < 1500.0 && at.distance(Point::new(1500.0, 200.0)) < 100.0, "{at:?}");
}

#[test]
fn a_gate_leads_into_an_interior() {
    let cellar = r#"[[map]]
name = "cellar"
places = [[0, 0], [0, 30], [40, 30]]
[[site]]
name = "Vault"
map = "cellar"
at = [40, 30]
[[gate]]
from = [100, 100]
to = [0, 0]
to_map = "cellar"
[[force]]
side = "red"
around = [150, 100]
radius = 10
path = ["Vault"]
"#;
    let mut runtime = built(&field(cellar));
    runtime.advance(alife_runtime::Span::from_mins(4));
    let place = runtime.world().groups().next().unwrap().place();
    assert_eq!((place.map, place.point), (MapId::new(2).unwrap(), Point::new(40.0, 30.0)));
    assert!(
        problems(&field(cellar).set("map.cellar.links", "[[0, 1]]"))[0].contains("from 1 to 3")
    );
}

#[test]
fn copies_of_a_map_differ_and_are_all_linked() {
    let text = "[terrain]\nname = \"vale\"\ncount = 5\nper_row = 3\nsize = 1500\ntowns = 2\nlandform = \"continent\"";
    let runtime = built(&source(text));
    let mut distinct = fingerprints(&runtime);
    distinct.dedup();
    assert_eq!((distinct.len(), runtime.navigation().gates().len()), (5, 5));
    assert_eq!(runtime.world().maps()[4].name, "vale-5");
    let sites: Vec<_> = runtime.world().sites().map(|site| site.place()).collect();
    let is_linked =
        |to: &_| runtime.navigation().is_reachable(Request::new(ModeId::FOOT, sites[0], *to));
    assert!(sites.len() >= 5 && sites.iter().all(is_linked));
}

#[test]
fn players_follow_their_path_or_tour_the_sites() {
    let players = "[[site]]\nname = \"A\"\nat = [7, 8]\n\
                   [[player]]\npath = [[1, 2], \"A\"]\nspeed = 3\n\
                   [[player]]\nkind = \"helicopter\"\ncount = 2";
    let players = field(players).build().unwrap().players;
    assert_eq!(
        (&players[0].path[..], players[0].speed),
        (&[[1.0, 2.0].into(), [7.0, 8.0].into()][..], 3.0)
    );
    assert_eq!((players.len(), players[2].altitude), (3, 150.0));
    assert!(players[1].path.contains(&[7.0, 8.0].into()) && players[1].path != players[2].path);
}

#[test]
fn a_games_own_ground_replaces_the_map_of_its_name_or_is_added() {
    let open = |metres| alife_runtime::Map::open(metres, metres);
    let sizes = |source: alife_scenario::Source| -> Vec<f64> {
        source.build().unwrap().runtime.navigation().maps().map(|map| map.size().x).collect()
    };
    assert_eq!(sizes(source("").map("yard", open(300.0))), [300.0]);
    let written = source("[terrain]\nsize = 1500").map("yard", open(300.0));
    assert_eq!(sizes(written.clone().map("main", open(700.0))), [700.0, 300.0]);
    let twice = written.map("yard", open(1.0)).read().unwrap_err();
    assert!(twice.to_string().ends_with("there is already a map `yard`"));
}

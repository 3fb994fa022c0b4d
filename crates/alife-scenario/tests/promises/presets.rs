use alife_runtime::Span;
use alife_scenario::{Preset, Source};
use alife_testkit::shared_file;

use crate::built;

#[test]
fn every_preset_builds_and_comes_to_life() {
    for preset in Preset::ALL {
        // A copy, such as `alife new` writes, gets the warnings that the preset itself is spared.
        let ready = Source::text("copy.toml", preset.text(), "").set("groups", "200").build();
        let mut ready = ready.unwrap_or_else(|problems| panic!("{problems}"));
        assert_eq!(ready.warnings, [], "{}", preset.name());
        assert!(
            !ready.players.is_empty() && ready.runtime.world().sites().count() > 1,
            "{}",
            preset.name()
        );
        ready.runtime.advance(Span::from_secs(60));
        assert!(ready.runtime.counters().routes.planned > 20, "{}", preset.name());
    }
}

#[test]
fn the_continent_grows_with_its_groups() {
    let runtime = built(&Source::find("continent").unwrap().set("groups", "800"));
    let world = runtime.world();
    assert_eq!((world.groups().count(), world.maps()[0].size), (800, [10_000.0; 2]));
    assert_eq!(world.groups().filter(|group| group.mode() == "wheeled").count(), 112);
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn malta_has_its_two_thousand_groups_where_they_can_move() {
    let path = shared_file("scenarios/malta.toml");
    let ready = Source::file(path).unwrap().build().unwrap();
    let (world, navigation) = (ready.runtime.world(), ready.runtime.navigation());
    assert_eq!((world.groups().count(), world.sites().count(), ready.players.len()), (2000, 14, 3));
    for group in world.groups() {
        assert!(navigation.can_stand(navigation.mode_id(group.mode()).unwrap(), group.place()));
    }
}

#[test]
fn the_default_preset_takes_a_map_with_no_towns_and_no_water() {
    let folder = tempfile::tempdir().unwrap();
    let header = "ncols 50\nnrows 50\nxllcorner 0\nyllcorner 0\ncellsize 100\n";
    std::fs::write(folder.path().join("plain.asc"), header.to_owned() + &"9 ".repeat(2500))
        .unwrap();
    let text = "preset = \"island\"\nterrain.heights = \"plain.asc\"";
    let runtime = built(&Source::text("war.toml", text, folder.path()));
    let world = runtime.world();
    assert_eq!(world.sites().filter(|site| site.kind() == "outpost").count(), 9);
    assert_eq!(world.groups().count(), 246);
}

#[test]
fn the_manuals_examples_are_sound() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenarios.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let examples: Vec<_> =
        manual.split("```").filter_map(|part| part.strip_prefix("toml")).collect();
    for example in &examples {
        crate::source(example).read().unwrap_or_else(|problems| panic!("{problems}"));
    }
    assert_eq!(built(&crate::source(examples[0])).world().groups().count(), 16);
}

#[test]
fn the_ambient_preset_spawns_as_the_lifecycles_preset_of_that_name_does() {
    let scenario = alife_scenario::Source::find("ambient").unwrap().read().unwrap();
    assert_eq!(scenario.settings().spawn, alife_runtime::spawn::SpawnSettings::ambient());
}

use alife_runtime::Span;
use alife_scenario::{Preset, Source};
use alife_testkit::shared_file;

use crate::built;

#[test]
fn every_preset_builds_and_comes_to_life() {
    for preset in Preset::ALL {
        let ready = Source::from(*preset).set("groups", "200").build();
        let mut ready = ready.unwrap_or_else(|problems| panic!("{problems}"));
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
fn malta_has_its_two_thousand_groups_where_they_can_move() {
    let Some(path) = shared_file("scenarios/malta.toml") else { return };
    let ready = Source::file(path).unwrap().build().unwrap();
    let (world, navigation) = (ready.runtime.world(), ready.runtime.navigation());
    assert_eq!((world.groups().count(), world.sites().count(), ready.players.len()), (2000, 14, 3));
    for group in world.groups() {
        assert!(navigation.can_stand(navigation.mode_id(group.mode()).unwrap(), group.place()));
    }
}

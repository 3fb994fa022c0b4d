use alife_runtime::world::{Ban, Zone};
use alife_runtime::*;

use crate::game::*;

#[test]
fn fights_merge_through_each_groups_nearest_hostile() {
    let mut game = Game::new(war(field(), &[]));
    for (side, x) in [
        ("blue", 0.0),
        ("red", 240.0),
        ("blue", 470.0),
        ("red", 690.0),
        ("blue", 3000.0),
        ("red", 3200.0),
    ] {
        game.put("rifle-squad", side, [1000.0 + x, 1000.0]);
    }
    game.run(2);
    assert_eq!(
        game.runtime.fights().map(|fight| fight.groups().count()).collect::<Vec<_>>(),
        [4, 2]
    );
}

#[test]
fn a_zone_or_a_truce_keeps_the_peace_only_while_it_lasts() {
    for by_zone in [true, false] {
        let mut game = Game::new(war(field(), &[]));
        let blue = game.put("rifle-squad", "blue", [1000.0, 1000.0]);
        game.put("rifle-squad", "red", [1100.0, 1000.0]);
        let zone = Zone::new([1000.0, 1000.0], 500.0, [Ban::Fighting]);
        let zone = by_zone.then(|| game.runtime.edit().add_zone(zone).unwrap());
        game.runtime.edit().set_truce(blue, Span::from_secs(if by_zone { 0 } else { 61 })).unwrap();
        game.run(60);
        assert_eq!(game.runtime.totals().fights_started, 0);
        zone.into_iter().for_each(|zone| game.runtime.edit().remove_zone(zone).unwrap());
        game.run(3);
        assert_eq!(game.runtime.totals().fights_started, 1);
    }
}

#[test]
fn peace_made_mid_fight_ends_it() {
    let mut game = Game::new(war(field(), &[]));
    game.put("rifle-squad", "blue", [1000.0, 1000.0]);
    game.put("rifle-squad", "red", [1200.0, 1000.0]);
    game.run(2);
    assert_eq!(game.runtime.fights().len(), 1);
    for (from, to) in [("blue", "red"), ("red", "blue")] {
        game.runtime.edit().set_relation(from, to, 0.0).unwrap();
    }
    game.run(10);
    assert_eq!(game.runtime.fights().len(), 0);
    assert!(game.runtime.world().groups().all(|group| !group.is_engaged()));
}

#[test]
fn a_named_character_is_downed_off_screen_but_never_killed() {
    let mut game = Game::new(war(field(), &["fights.retreat_distance=0"]));
    let hero = NewGroup::new("sentry", "blue", [1000.0, 1000.0])
        .member(NewMember::new("rifleman").named("ida"));
    game.runtime.edit().add_group(hero).unwrap();
    for _ in 0..4 {
        game.put("rifle-squad", "red", [1030.0, 1000.0]);
    }
    game.skip(Span::from_hours(1));
    assert!(
        game.events
            .iter()
            .any(|(_, event)| matches!(event, Event::World(WorldEvent::Downed { .. })))
    );
    assert!(game.runtime.world().by_key("ida").is_some());
}

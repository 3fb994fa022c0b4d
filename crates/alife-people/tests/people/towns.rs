//! Drawing people from a population, and returning them.

use alife_runtime::*;

use crate::game::*;

const OUTSKIRTS: [f64; 2] = [3000.0, 1000.0];

fn places(game: &Game) -> Vec<String> {
    let mut places: Vec<_> =
        game.townsfolk().iter().map(|it| format!("{:?}", it.place())).collect();
    places.sort();
    places
}

#[test]
fn people_come_out_for_a_visitor_and_go_back_afterwards_to_the_same_places() {
    let mut game = Game::new(300);
    game.stand_at(FAR_AWAY);
    game.minutes(1);
    assert_eq!((game.heads(), game.world().groups().count()), ((300, 0), 0));

    game.stand_at(OUTSKIRTS);
    game.minutes(1);
    assert_eq!(game.heads(), (276, 24));
    assert!(game.townsfolk().iter().all(|it| it.is_real() && game.whereabouts(it.id()) == "home"));
    let homes = places(&game);

    game.stand_at(FAR_AWAY);
    game.minutes(2);
    assert_eq!((game.heads(), game.world().groups().count()), ((300, 0), 0));

    game.stand_at(OUTSKIRTS);
    game.seconds(1);
    assert_eq!(places(&game), homes);
}

#[test]
fn they_are_where_their_timetable_says_when_a_player_arrives() {
    let mut game = Game::new(5);
    game.until(19, 0);
    game.stand_at(OUTSKIRTS);
    game.seconds(2);
    assert_eq!(game.heads(), (0, 5));
    assert!(game.townsfolk().iter().all(|it| game.whereabouts(it.id()) == "The Swan"));

    // Someone indoors keeps the town outside alive.
    game.stand_at(Place::new(MapId::new(2).unwrap(), [2.0, 2.0]));
    game.minutes(5);
    assert_eq!(game.heads(), (0, 5));
}

#[test]
fn the_dead_stay_dead_and_nobody_takes_their_place_during_a_visit() {
    let mut game = Game::new(30);
    game.stand_at(OUTSKIRTS);
    game.minutes(1);
    let victims = game.townsfolk().into_iter().flat_map(|it| it.members()).take(9);
    for victim in victims.map(|it| it.id()).collect::<Vec<_>>() {
        game.runtime.edit().kill(victim, None).unwrap();
    }
    game.minutes(30);
    assert_eq!(game.heads(), (6, 15));
    game.stand_at(FAR_AWAY);
    game.minutes(2);
    assert_eq!(game.heads(), (21, 0));
    game.stand_at(OUTSKIRTS);
    game.minutes(1);
    assert_eq!(game.heads(), (0, 21));
}

#[test]
fn those_whom_the_game_has_named_or_hired_stay_out() {
    let mut game = Game::new(30);
    game.stand_at(OUTSKIRTS);
    game.minutes(1);
    let [named, hired] = [0, 1].map(|it| game.townsfolk()[it].id());
    let leader = game.world().group(named).unwrap().leader().id();
    game.runtime.edit().set_key(leader, Some("Ida")).unwrap();
    game.runtime.edit().set_role(hired, None).unwrap();
    game.stand_at(FAR_AWAY);
    game.minutes(5);
    assert_eq!((game.heads(), game.world().groups().count()), ((26, 2), 2));
    game.until(19, 0);
    assert_eq!(game.whereabouts(named), "The Swan");
}

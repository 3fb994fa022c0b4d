use crate::server::*;
use crate::{TICK, assert_about};

#[test]
fn the_first_attempt_comes_after_one_interval_and_then_at_each() {
    let mut server = Server::new("chance_percent=0");
    server.run_to("35s");
    let times: Vec<_> = server.events.iter().map(|(at, _)| at.as_secs_f64()).collect();
    assert_eq!(times, [10.0, 20.0, 30.0]);

    server.step(Span::from_secs(100));
    assert_eq!(server.events.len(), 4, "a jump makes one attempt");
    assert_eq!(server.director.next_attempt().unwrap().as_secs_f64(), 140.0);
}

#[test]
fn with_no_hordes_allowed_the_timer_does_not_run() {
    let mut server = Server::new("max_hordes=0");
    assert_eq!(server.run_to("55s").events, []);
    server.set("max_hordes=1");
    assert_eq!(server.director.next_attempt().unwrap().as_secs_f64(), 65.0);
}

#[test]
fn an_attempt_stops_at_the_first_of_its_checks_that_fails() {
    let mut server = Server::of("max_hordes=1 max_population=19", locations(2), walkers());
    server.attempt().unwrap();
    server.set("chance_percent=0 max_size=50");
    server.players = vec![Player::dead(1)];
    server.director.set_event_area(1, Area::new([0.0, 0.0], 900.0)).unwrap();

    assert_eq!(server.attempt(), Err(SkipReason::TooManyHordes));
    server.set("max_hordes=2");
    assert_eq!(server.attempt(), Err(SkipReason::TooFewPlayers));
    server.players.push(Player::dead(2));
    assert_eq!(server.attempt(), Err(SkipReason::NoExposedPlayer));
    server.players[0] = player(1, 500.0);
    assert_eq!(server.attempt(), Err(SkipReason::Unlucky));
    server.set("chance_percent=100");
    assert_eq!(server.attempt(), Err(SkipReason::NoRoom));
    server.set("max_population=20");
    assert_eq!(server.attempt(), Err(SkipReason::NoLocation));
    assert!(server.director.remove_event_area(1));
    assert_eq!(server.attempt().unwrap().1, 10, "the size is cut to the room that is left");
}

#[test]
fn chance_location_and_size_are_rolled_evenly() {
    let mut server =
        Server::of("chance_percent=30 min_size=10 max_size=13", locations(3), walkers());
    let mut started = Vec::new();
    for _ in 0..10_000 {
        started.extend(server.attempt());
        server.dismiss_all();
    }
    assert_about(started.len(), 10_000, 0.3);
    for name in ["L0", "L1", "L2"] {
        assert_about(started.iter().filter(|(at, _)| at == name).count(), started.len(), 1.0 / 3.0);
    }
    for size in 10..=13 {
        assert_about(started.iter().filter(|(_, n)| *n == size).count(), started.len(), 0.25);
    }
    assert!(started.iter().all(|(_, size)| (10..=13).contains(size)));
}

#[test]
fn the_order_of_the_list_changes_no_choice() {
    let choices = |locations| {
        let mut server = Server::of("", locations, walkers());
        [(); 4].map(|()| server.attempt().unwrap())
    };
    assert_eq!(choices(locations(4)), choices(locations(4).into_iter().rev().collect()));
}

#[test]
fn a_location_needs_an_exposed_player_within_the_activation_radius() {
    let mut server = Server::new("");
    let upstairs = Player::living(3, Place::new(MapId::new(2).unwrap(), [0.0, 0.0])).unwrap();
    server.players = vec![player(1, 1000.1), player(2, 300.0).sheltered(), upstairs];
    assert_eq!(server.attempt(), Err(SkipReason::NoLocation));
    server.players[0] = player(1, 1000.0);
    assert!(server.attempt().is_ok());
}

#[test]
fn players_who_leave_after_the_choice_stop_nothing() {
    let mut server = Server::new("");
    server.attempt().unwrap();
    server.players.clear();
    assert_eq!(server.run_to("1m").horde().members().len(), 10);
}

#[test]
fn without_the_need_for_players_an_empty_server_gets_hordes() {
    let mut server = Server::new("only_near_players=false");
    server.players.clear();
    assert!(server.attempt().is_ok());
}

#[test]
fn players_in_a_safe_zone_count_as_online_but_activate_nothing() {
    let mut server = Server::new("");
    server.director.set_shelter(1, Shelter::SafeZone(Area::new([500.0, 0.0], 50.0))).unwrap();
    assert_eq!(server.attempt(), Err(SkipReason::NoExposedPlayer));
    server.players[1] = player(2, 551.0);
    assert!(server.attempt().is_ok());
}

#[test]
fn a_territory_shelters_only_its_own_members() {
    let mut server = Server::new("");
    let territory = |members| Shelter::territory(Area::new([500.0, 0.0], 50.0), members);
    server.director.set_shelter(1, territory(vec![1, 2])).unwrap();
    assert_eq!(server.attempt(), Err(SkipReason::NoExposedPlayer));
    server.director.set_shelter(1, territory(vec![1])).unwrap();
    assert!(server.attempt().is_ok());
    assert!(server.director.remove_shelter(1));
}

#[test]
fn disabled_and_occupied_locations_are_skipped() {
    let mut two = locations(2);
    two[0].enabled = false;
    let mut server = Server::of("", two, walkers());
    assert_eq!(server.attempt().unwrap().0, "L1");
    assert_eq!(server.attempt(), Err(SkipReason::NoLocation));
}

#[test]
fn a_location_that_overlaps_another_event_is_skipped() {
    let mut server = Server::new("");
    server.director.set_event_area(1, Area::new([149.0, 0.0], 50.0)).unwrap();
    assert_eq!(server.attempt(), Err(SkipReason::NoLocation));
    server.director.set_event_area(1, Area::new([150.0, 0.0], 50.0)).unwrap();
    assert!(server.attempt().is_ok());
}

#[test]
fn the_host_can_ask_whether_a_new_event_would_overlap_a_horde() {
    let mut server = Server::new("");
    let at = |x| Area::new([x, 0.0], 120.0);
    assert_eq!(server.director.horde_overlapping(at(0.0)), None);
    server.attempt().unwrap();
    assert_eq!(server.director.horde_overlapping(at(219.0)), Some(server.horde().id()));
    assert_eq!(server.director.horde_overlapping(at(221.0)), None);
}

#[test]
fn the_population_cap_counts_members_not_created_yet_and_the_dead() {
    let mut server =
        Server::of("min_size=100 max_size=100 max_population=199", locations(2), walkers());
    server.attempt().unwrap();
    assert_eq!((server.horde().created(), server.director.reserved()), (0, 100));
    assert_eq!(server.attempt(), Err(SkipReason::NoRoom));
    server.run_to("1m").kill(1..=100);
    assert_eq!(server.attempt(), Err(SkipReason::NoRoom));
}

#[test]
fn unread_events_are_bounded_and_their_loss_is_counted() {
    let mut server = Server::new("");
    (1..=1030).for_each(|n| server.director.advance(Now::after(Span::from_secs(10) * n), &[]));
    assert_eq!(server.director.events_dropped(), 6);
}

#[test]
fn an_idle_tick_allocates_nothing() {
    for (changes, hordes) in [("interval=1h", 0), ("", 1), ("roam.enabled=true", 1)] {
        let mut server = Server::new(changes);
        server.run_to("15s").set("interval=1h");
        assert_eq!(server.director.hordes().len(), hordes);
        let counted = allocation_counter::measure(|| {
            (600..6000)
                .for_each(|n| server.director.advance(Now::after(TICK * n), &server.players));
        });
        assert_eq!(counted.count_total, 0, "{changes}");
    }
}

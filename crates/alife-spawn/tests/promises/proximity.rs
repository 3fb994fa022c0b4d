//! Claims by nearness to an observer.

use crate::game::{ObserverKind::*, *};

const NO_MINIMUM: (&str, &str) = ("linger.minimum", "0s");

/// Checks the distances at which an observer claims a squad and lets it go.
#[track_caller]
fn check_reach(mut game: Game, kind: ObserverKind, radius: f64, release: f64) {
    let squad = game.squad(0.0, 1);
    let steps = [(radius + 1.0, false), (radius, true), (release, true), (release + 1.0, false)];
    for (distance, real) in steps {
        game.put(1, kind, distance);
        game.run(95.0);
        assert_eq!(game.real([squad]), [real], "{kind} at {distance} m: {}", game.why(squad));
    }
    assert!(game.in_host.is_empty());
}

#[test]
fn foot_vehicle_boat_helicopter_and_controlled_unit_claim_at_1500_m_and_release_at_1800() {
    for kind in [Foot, Vehicle, Boat, Helicopter, Controlled, Beacon] {
        check_reach(Game::battlefield(&[]), kind, 1500.0, 1800.0);
    }
    check_reach(Game::battlefield(&[("helicopter_radius", "2500")]), Helicopter, 2500.0, 3000.0);
}

#[test]
fn ambient_claims_at_600_m_and_releases_at_800() {
    check_reach(Game::ambient(&[]), Foot, 600.0, 800.0);
}

#[test]
fn a_drone_reaches_800_m_beyond_the_radius_unless_it_has_its_own() {
    check_reach(Game::battlefield(&[("radius", "1000")]), Drone, 1800.0, 2160.0);
    check_reach(Game::battlefield(&[("drone_radius", "500")]), Drone, 500.0, 600.0);
}

#[test]
fn a_plane_and_a_camera_spawn_nothing_until_they_are_turned_on() {
    for (kind, setting) in [(Plane, ("plane_radius", "1500")), (Camera, ("cameras", "true"))] {
        let mut game = Game::battlefield(&[]);
        let squad = game.squad(0.0, 1);
        game.put(1, kind, 0.0);
        game.run(5.0);
        assert_eq!(game.stage(squad), Stage::Virtual);
        check_reach(Game::battlefield(&[setting]), kind, 1500.0, 1800.0);
    }
}

#[test]
fn vehicles_are_seen_from_farther_only_on_foot() {
    for (kind, seen) in [(Foot, true), (Vehicle, false), (Helicopter, false)] {
        let mut game = Game::battlefield(&[("vehicle_radius", "3000")]);
        let sets = [game.vehicle(2900.0, 2), game.vehicle(3100.0, 2), game.squad(2000.0, 2)];
        game.put(1, kind, 0.0);
        game.run(5.0);
        assert_eq!(game.real(sets), [seen, false, false]);
    }
}

#[test]
fn a_set_can_override_both_distances() {
    for (radius, release) in [(200.0, 2500.0), (4000.0, 4100.0)] {
        let mut game = Game::battlefield(&[NO_MINIMUM]);
        let squad = game.squad(0.0, 1);
        let terms = &mut game.edit(squad).terms;
        (terms.radius, terms.release_radius) = (Some(radius), Some(release));
        for (distance, real) in
            [(radius + 1.0, false), (radius, true), (release, true), (release + 1.0, false)]
        {
            game.walk_to(distance);
            game.run(3.0);
            assert_eq!(game.real([squad]), [real], "at {distance} m");
        }
    }
}

#[test]
fn a_radius_cut_on_a_running_world_applies_to_what_is_real() {
    let mut game = Game::battlefield(&[NO_MINIMUM]);
    let sets = [game.squad(400.0, 1), game.squad(500.0, 1), game.squad(1400.0, 1)];
    game.walk_to(0.0);
    game.run(3.0);
    game.configure("radius", "1000");
    game.edit(sets[1]).terms.radius = Some(300.0);
    game.run(3.0);
    assert_eq!(game.real(sets), [true, false, false]);
}

#[test]
fn a_player_pacing_on_the_boundary_causes_no_flicker() {
    for (kind, speed) in [(Foot, 2.0), (Vehicle, 25.0), (Helicopter, 70.0)] {
        let mut game = Game::battlefield(&[NO_MINIMUM]);
        let squad = game.squad(0.0, 2);
        // Back and forth over 280 m, across the line where it is first claimed.
        let (start, mut x, mut way) = (1500.0 + speed * 10.0 + 140.0, 0.0, 1.0);
        for _ in 0..40 * 600 {
            way = if x >= 280.0 {
                -1.0
            } else if x <= 0.0 {
                1.0
            } else {
                way
            };
            x += way * speed / 40.0;
            game.put_with(1, kind, start - x, |player| {
                player.velocity = Point::new(-way * speed, 0.0)
            });
            game.tick();
        }
        assert_eq!((game.taken(), game.removals()), (vec![squad], vec![]), "{kind}");
    }
}

#[test]
fn claims_look_ahead_of_a_jet_and_last_until_its_second_pass() {
    let mut game = Game::battlefield(&[("plane_radius", "3000")]);
    let [ahead, behind] = [game.squad(5000.0, 2), game.squad(-3500.0, 2)];
    game.put_with(1, Plane, 0.0, |jet| jet.velocity = Point::new(250.0, 0.0));
    game.run(2.0);
    assert_eq!(game.real([ahead, behind]), [true, false]);
    game.put(1, Plane, 20_000.0);
    assert_about(game.seconds_until_virtual(ahead), 90.0);
}

#[test]
fn boarding_an_aircraft_removes_nobody_close_by() {
    let mut game = Game::battlefield(&[]);
    let squad = game.squad(200.0, 2);
    game.walk_to(0.0);
    game.run(5.0);
    game.put(1, Plane, 0.0);
    game.run(600.0);
    assert_eq!(game.stage(squad), Stage::Real);
    game.put(1, Plane, 2001.0);
    assert_about(game.seconds_until_virtual(squad), 90.0);
}

#[test]
fn one_player_can_be_several_observers() {
    let mut game = Game::battlefield(&[]);
    let sets = [game.squad(200.0, 2), game.squad(9200.0, 2)];
    game.walk_to(0.0);
    game.put_with(2, Controlled, 9000.0, |unit| unit.player = PlayerId::new(1));
    game.run(120.0);
    assert_eq!(game.real(sets), [true, true]);
}

#[test]
fn a_real_set_stays_while_anyone_is_within_the_release_distance() {
    let mut game = Game::battlefield(&[]);
    let squad = game.squad(0.0, 2);
    game.walk_to(1000.0);
    game.put(2, Foot, 1700.0);
    game.run(60.0);
    game.spawner.remove_observer(observer(1)).unwrap();
    game.run(60.0);
    assert_eq!(game.why(squad), "real, claimed by observer 2 at 1700 m");
    assert_eq!(game.removals(), []);
}

#[test]
fn claims_pass_through_a_gate_by_distance() {
    let mut game = Game::battlefield(&[]);
    let bunker = MapId::new(2).unwrap();
    game.land.gate = Some(([1000.0, 0.0].into(), Place::new(bunker, [0.0, 0.0])));
    let sets = [400.0, 600.0].map(|depth| {
        let guards = game.squad(0.0, 2);
        game.edit(guards).place = Place::new(bunker, [depth, 0.0]);
        guards
    });
    let point = SpawnPoint::new(Place::new(bunker, [300.0, 0.0]), [("rats", 1.0)]);
    game.spawner.set_spawn_point(5, point).unwrap();
    game.walk_to(0.0);
    game.run(3.0);
    assert_eq!(game.real(sets), [true, false]);
    assert!(game.notices.iter().any(|notice| matches!(notice, Notice::Create { point: 5, .. })));
}

#[test]
fn a_forgotten_observer_shows_in_the_explanation() {
    let mut game = Game::battlefield(&[]);
    let [near, far] = [game.squad(300.0, 1), game.squad(4000.0, 1)];
    game.put(9, Drone, 0.0);
    game.run(2.0);
    let why = game.spawner.explain(&game.land, near);
    assert!(
        matches!(why.claimants[..], [Claimant::Observer { id, distance: 300.0, .. }] if id == observer(9))
    );
    assert_eq!(game.why(far), "virtual: the nearest observer is 4000 m away");
    assert_eq!(game.why(SetId(77)), "gone");
}

#[test]
fn an_observer_that_is_nowhere_is_refused_and_changes_nothing() {
    let mut game = Game::battlefield(&[]);
    game.walk_to(5.0);
    let before = game.spawner.resume_record();
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        let mut moving = Observer::new(observer(1), Foot, [0.0, 0.0]);
        moving.velocity.x = bad;
        for observer in [moving, Observer::new(observer(1), Foot, [bad, 0.0])] {
            let error = game.spawner.observe(observer).unwrap_err();
            assert!(error.to_string().starts_with("an observer's"), "{error}");
        }
    }
    assert_eq!(game.spawner.teleported(observer(2)), Err(Error::UnknownObserver(observer(2))));
    assert_eq!(game.spawner.resume_record(), before);
}

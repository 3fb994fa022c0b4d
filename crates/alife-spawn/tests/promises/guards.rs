//! Guards on every spawn, and a new vehicle's first moments.

use crate::game::*;

#[test]
fn nothing_pops_in_within_150_m_of_a_player_who_walked_up_on_any_spawn() {
    let mut game = Game::battlefield(&[]);
    let sets = [game.squad(149.0, 2), game.squad(151.0, 2)];
    for _ in 0..2 {
        game.walk_up_to(0.0);
        game.run(10.5);
        assert_eq!(game.real(sets), [false, true]);
        assert!(game.why(sets[0]).contains("would see it pop in"), "{}", game.why(sets[0]));
        game.walk_to(-10.0);
        game.run(2.0);
        assert_eq!(game.real(sets), [true, true]);
    }
    assert_eq!(game.spawns().len(), 8);
}

#[test]
fn the_guard_is_applied_to_each_member_not_just_the_first() {
    let mut game = Game::battlefield(&[]);
    let squad = game.squad(1000.0, 8);
    game.walk_up_to(0.0);
    game.run(1.5);
    game.walk_to(900.0);
    let before = game.in_host.len();
    game.run(20.0);
    assert!((1..8).contains(&before) && game.in_host.len() == before);
    game.walk_to(0.0);
    game.run(4.0);
    assert_eq!(game.stage(squad), Stage::Real);
}

#[test]
fn a_player_who_teleported_or_just_joined_is_the_exception() {
    for teleports in [false, true] {
        let mut game = Game::battlefield(&[]);
        let squad = game.squad(20.0, 1);
        if teleports {
            game.walk_up_to(0.0);
            game.spawner.teleported(observer(1)).unwrap();
        }
        game.walk_to(0.0);
        game.run(0.1);
        assert_eq!(game.stage(squad), Stage::Real);
        assert!(matches!(game.notices[1], Notice::Spawned { nearest_observer: Some(20.0), .. }));
    }
}

fn guarded(change: impl FnOnce(&mut Guards), x: f64) -> (Game, SetId) {
    let (mut game, mut guards) = (Game::battlefield(&[]), Guards::default());
    change(&mut guards);
    let squad = game.squad(x, 1);
    game.edit(squad).terms.source = game.spawner.define_source("reserves", guards).unwrap();
    game.walk_to(0.0);
    (game, squad)
}

#[test]
fn a_sources_minimum_distance_has_no_exception_and_binds_no_other_source() {
    let (mut game, squad) = guarded(|guards| guards.min_distance = 400.0, 390.0);
    let other = game.squad(390.0, 1);
    game.run(5.0);
    assert_eq!(game.real([squad, other]), [false, true]);
}

#[test]
fn nothing_spawns_in_sight_and_the_slot_is_given_back_meanwhile() {
    let (mut game, squad) = guarded(|guards| guards.sight_range = 500.0, 400.0);
    game.host_answers(|_| Some(Answer::Blocked));
    game.run(5.0);
    assert!(matches!(game.requests[0].1.action, Action::CheckSight { range: 500.0, .. }));
    assert_eq!((game.taken(), game.used()), (vec![], Load::default()));
    assert!(game.why(squad).contains("the spot is in sight"), "{}", game.why(squad));
    game.walk_to(-200.0);
    game.host_behaves();
    game.requests.clear();
    game.run(5.0);
    assert_eq!((game.stage(squad), game.requests.len()), (Stage::Real, 1));
}

#[test]
fn the_host_can_veto_or_correct_a_spot_and_a_correction_is_guarded_too() {
    let (mut game, squad) =
        guarded(|guards| (guards.check_spot, guards.min_distance) = (true, 100.0), 400.0);
    let roadside = Pose::new([420.0, 5.0], 0.0, 90.0);
    let mut verdicts =
        [Answer::Blocked, Answer::Moved([50.0, 0.0].into()), Answer::Moved(roadside)].into_iter();
    game.host_answers(move |_| verdicts.next().or(Some(Answer::Done)));
    game.run(10.0);
    let hindrance = |notice: &Notice| {
        if let Notice::Failed { hindrance, .. } = notice { Some(*hindrance) } else { None }
    };
    assert_eq!(
        game.notices.iter().filter_map(hindrance).collect::<Vec<_>>(),
        [Hindrance::Vetoed, Hindrance::TooNear]
    );
    assert!(
        matches!(game.spawns()[..], [(_, Request { action: Action::Spawn { pose, .. }, .. })] if pose == roadside)
    );
    assert_eq!(game.stage(squad), Stage::Real);
}

#[test]
fn sets_that_are_always_vetoed_do_not_starve_the_rest() {
    let mut game = Game::battlefield(&[("guards.check_spot", "true")]);
    (0..120).for_each(|_| _ = game.squad(200.0, 1));
    let good = game.squad(1400.0, 1);
    game.host_answers(move |request| {
        Some(if request.set == good { Answer::Done } else { Answer::Blocked })
    });
    game.walk_to(0.0);
    game.run(80.0);
    assert_eq!(game.stage(good), Stage::Real);
}

#[test]
fn a_claimed_set_that_cannot_be_placed_says_why_and_never_gets_a_default_position() {
    let mut game = Game::battlefield(&[]);
    let [unplaced, lost, forbidden] = [500.0; 3].map(|x| game.squad(x, 1));
    game.land.poses.insert(body(unplaced, 0), None);
    game.land.poses.insert(body(lost, 0), Some([f64::NAN, 0.0].into()));
    game.land.forbidden.push(forbidden);
    game.walk_to(0.0);
    game.run(20.5);
    assert_eq!(game.requests, []);
    assert!([unplaced, lost].iter().all(|set| game.why(*set).contains("no spot was found")));
    assert!(game.why(forbidden).contains("forbidden"));
}

#[test]
fn sentries_spawn_at_their_exact_posts_and_heights() {
    let mut game = Game::battlefield(&[]);
    let sentry = body(game.squad(500.0, 1), 0);
    let tower = Pose::new([503.25, 7.5], 12.0, 270.0);
    game.land.poses.insert(sentry, Some(tower));
    game.walk_to(0.0);
    game.run(1.0);
    assert!(matches!(game.spawns()[0].1.action, Action::Spawn { pose, .. } if pose == tower));
}

#[test]
fn only_a_first_spawn_is_flagged_and_ambient_respawns_all_but_the_essential_fresh() {
    for (mut game, respawns_fresh) in [(Game::battlefield(&[]), false), (Game::ambient(&[]), true)]
    {
        let squad = game.squad(500.0, 2);
        game.land.essential.push(body(squad, 1));
        for _ in 0..2 {
            game.walk_up_to(0.0);
            game.run(3.0);
        }
        let flags = game.spawns().into_iter().map(|(_, request)| match request.action {
            Action::Spawn { first, fresh, .. } => (first, fresh),
            _ => unreachable!(),
        });
        assert_eq!(
            flags.collect::<Vec<_>>(),
            [(true, false), (true, false), (false, respawns_fresh), (false, false)]
        );
    }
}

fn settling(underground: bool, damage: f64) -> (Game, SetId) {
    let mut game = Game::battlefield(&[]);
    let truck = game.vehicle(500.0, 0);
    game.host_answers(move |request| match request.action {
        Action::Inspect { .. } => Some(Answer::settled(underground, damage)),
        _ => Some(Answer::Done),
    });
    game.walk_to(0.0);
    (game, truck)
}

fn is_retired(game: &Game, truck: SetId) -> bool {
    game.notices.iter().any(|notice| {
        matches!(*notice, Notice::Retire { set, body: Some(it), reason: RetireReason::SettledBadly, .. }
            if (set, it) == (truck, body(truck, 0)))
    })
}

#[test]
fn a_new_vehicle_is_invulnerable_for_15_s_and_stays_if_it_settled_well() {
    let (mut game, _) = settling(false, 0.1);
    game.run(400.0);
    let [(25, spawn), (15_025, inspect)] = game.requests[..] else { panic!("{:?}", game.requests) };
    assert!(
        matches!(spawn.action, Action::Spawn { invulnerable, .. } if invulnerable == Span::from_secs(15))
    );
    assert!(matches!(inspect.action, Action::Inspect { .. }));
}

#[test]
fn a_vehicle_underground_or_over_10_percent_damaged_is_frozen_and_removed_after_5_minutes() {
    for (underground, damage) in [(true, 0.0), (false, 0.11)] {
        let (mut game, truck) = settling(underground, damage);
        game.run(315.0);
        assert!(matches!(
            game.requests[2..],
            [(15_025, Request { action: Action::Freeze { .. }, .. })]
        ));
        game.tick();
        assert!(is_retired(&game, truck) && game.in_host.is_empty());
    }
}

#[test]
fn a_frozen_vehicle_is_not_taken_from_under_a_player_and_an_essential_one_is_not_retired() {
    let (mut game, truck) = settling(true, 0.0);
    game.land.essential.push(body(truck, 0));
    game.run(20.0);
    game.put_with(1, ObserverKind::Vehicle, 500.0, |player| player.aboard = Some(body(truck, 0)));
    game.run(600.0);
    assert_eq!(game.removals(), []);
    game.walk_to(0.0);
    game.run(3.0);
    assert_eq!((game.spawns().len(), game.in_host.len()), (2, 1));
    assert!(!is_retired(&game, truck));
}

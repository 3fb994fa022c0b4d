//! Policies, pins, hand-overs and spawn points.

use crate::game::*;

#[test]
fn a_manual_set_ignores_observers_and_comes_and_goes_when_told() {
    let mut game = Game::battlefield(&[("air_combat.enabled", "true")]);
    let set = game.vehicle(500.0, 1);
    (game.edit(set).terms.policy, game.edit(set).anti_air) = (Policy::Manual, true);
    game.put(1, ObserverKind::Helicopter, 0.0);
    game.run(5.0);
    assert_eq!(game.why(set), "virtual: its policy is manual");
    game.claim(set, |_| {});
    game.run(5.0);
    assert_eq!(game.why(set), "real, claimed by claim 1");
    game.spawner.dismiss(&game.land, set);
    assert_about(game.seconds_until_virtual(set), 0.0);
    assert_eq!(game.spawner.pin(&game.land, SetId(9)), Err(Error::UnknownSet(SetId(9))));
}

#[test]
fn pins_and_sets_that_are_never_virtualised_pass_the_cap_and_then_block_admission() {
    let mut game = Game::battlefield(&[("max_groups", "1")]);
    let [pinned, always, near] =
        [game.squad(9000.0, 1), game.squad(9000.0, 1), game.squad(500.0, 1)];
    game.edit(always).terms.policy = Policy::AlwaysReal;
    game.spawner.pin(&game.land, pinned).unwrap();
    game.walk_to(0.0);
    game.run(600.0);
    assert_eq!(game.real([pinned, always, near]), [true, true, false]);
    assert!(game.spawner.unpin(pinned));
    game.spawner.suspend();
    game.run(1.0);
    assert_eq!((game.real([pinned, always]), game.spawner.is_drained()), ([false, true], true));
}

#[test]
fn a_live_group_is_handed_over_once_past_the_cap_and_goes_virtual_unless_claimed() {
    let mut game = Game::battlefield(&[("max_groups", "1")]);
    let [near, far] = [game.vehicle(1700.0, 2), game.squad(9000.0, 2)];
    game.walk_to(0.0);
    for set in [near, far] {
        let bodies = game.spawner.hand_over(&game.land, set).unwrap();
        game.in_host.extend(bodies.into_iter().map(|(body, incarnation)| (incarnation, body)));
        assert_eq!(game.spawner.hand_over(&game.land, set), Err(Error::AlreadyOwned(set)));
    }
    assert_eq!(game.used(), Load::new(2, 4));
    assert_about(game.seconds_until_virtual(far), 2.0);
    game.run(60.0);
    assert_eq!((game.stage(near), game.in_host.len(), game.spawns()), (Stage::Real, 3, vec![]));
}

fn live_groups() -> Vec<LiveGroup> {
    let mut groups: Vec<_> = (0..8).map(|key| LiveGroup::new(key, [[50.0, 0.0]])).collect();
    groups[1] = LiveGroup::new(1, [[900.0, 0.0], [100.0, 0.0]]);
    groups[2] = LiveGroup::new(2, [[101.0, 0.0]]);
    (groups[3].empty_vehicle, groups[4].has_player, groups[5].managed, groups[6].ignored) =
        (true, true, true, true);
    groups[7].places.clear();
    [0, 4, 6].into_iter().for_each(|key| groups[key].picked = true);
    groups
}

#[test]
fn a_hand_over_by_radius_takes_whole_groups_and_empty_vehicles_but_not_the_excluded() {
    let taken = Handover::Within { centre: [0.0, 0.0].into(), radius: 100.0 }
        .select(&live_groups())
        .unwrap();
    assert_eq!((taken.groups, taken.vehicles), (vec![0, 1], vec![3]));
    assert_eq!(
        taken.excluded,
        [(4, Exclusion::HasPlayer), (5, Exclusion::Managed), (6, Exclusion::Ignored)]
    );
    for radius in [0.0, -1.0, f64::NAN] {
        assert!(
            Handover::Within { centre: [0.0, 0.0].into(), radius }.select(&live_groups()).is_err()
        );
    }
}

#[test]
fn at_the_start_groups_opt_in_or_out_and_the_ignore_mark_and_players_beat_both() {
    let groups = |handover: Handover| handover.select(&live_groups()).unwrap().groups;
    assert_eq!(
        [Handover::OptIn, Handover::OptOut, Handover::All].map(groups),
        [vec![0], vec![1, 2], vec![0, 1, 2]]
    );
}

fn created(game: &Game) -> Vec<(u64, &str)> {
    let made = game.notices.iter().filter_map(|notice| match notice {
        Notice::Create { point, template, .. } => Some((*point, template.as_str())),
        _ => None,
    });
    made.collect()
}

#[test]
fn spawn_points_pick_a_group_by_weight_nearest_first() {
    let mut game = Game::ambient(&[("scan_interval", "25ms")]);
    for key in 0..2000 {
        let point = SpawnPoint::new(
            [key as f64 / 4.0, -10.0],
            [("patrol", 3.0), ("sniper", 1.0), ("none", 0.0)],
        );
        game.spawner.set_spawn_point(key, point).unwrap();
    }
    game.walk_to(0.0);
    game.run(51.0);
    let made = created(&game);
    assert!(made.iter().map(|(key, _)| *key).eq(0..2000));
    let count = |name: &str| made.iter().filter(|(_, template)| *template == name).count();
    // Three standard deviations either side of a quarter.
    assert!((442..=558).contains(&count("sniper")) && count("none") == 0);
    assert!(
        matches!(game.notices[0], Notice::Create { terms, .. } if terms.importance == Importance::Low)
    );
}

#[test]
fn a_spawn_point_is_skipped_while_the_limit_is_full_and_never_brings_a_patrol_back() {
    let mut game = Game::ambient(&[("max_members", "1")]);
    let point = |x: f64, radius| {
        let mut point = SpawnPoint::new([x, 0.0], [("patrol", 1.0)]);
        (point.terms.radius, point.terms.importance) = (radius, Importance::Critical);
        point
    };
    let filler = game.squad(300.0, 1);
    game.walk_to(0.0);
    game.run(1.0);
    let points = [
        point(500.0, None),
        point(601.0, None),
        point(-2900.0, Some(3000.0)),
        point(200.0, Some(100.0)),
    ];
    (1..)
        .zip(points.clone())
        .for_each(|(key, point)| game.spawner.set_spawn_point(key, point).unwrap());
    game.run(5.0);
    assert_eq!(created(&game), []);
    game.kill(body(filler, 0));
    game.run(5.0);
    game.spawner =
        Spawner::restore(SpawnSettings::ambient(), game.spawner.durable_record(), None).unwrap();
    (1..).zip(points).for_each(|(key, point)| game.spawner.set_spawn_point(key, point).unwrap());
    game.walk_to(0.0);
    game.run(5.0);
    assert_eq!(created(&game), [(1, "patrol"), (3, "patrol")]);
}

#[test]
fn a_spawn_point_with_nothing_to_pick_is_refused() {
    let mut spawner = Game::ambient(&[]).spawner;
    for weight in [0.0, -1.0, f64::NAN] {
        let error = spawner
            .set_spawn_point(1, SpawnPoint::new([0.0, 0.0], [("patrol", weight)]))
            .unwrap_err();
        assert!(error.to_string().contains("weight"), "{error}");
    }
    assert_eq!(spawner.spawn_points().count(), 0);
}

#[test]
fn an_empty_group_whose_spot_a_player_reaches_is_retired_once_unless_it_is_essential() {
    let mut game = Game::ambient(&[("max_members", "0")]);
    let [patrol, named, _] = [0.0; 3].map(|x| game.squad(x, 1));
    [patrol, named].into_iter().for_each(|set| game.edit(set).terms.retire_when_reached = true);
    game.land.essential.push(body(named, 0));
    game.walk_up_to(51.0);
    game.run(5.0);
    assert_eq!(game.notices, []);
    game.walk_to(49.0);
    game.run(5.0);
    assert!(matches!(
        game.notices[..],
        [Notice::Retire { set, body: None, reason: RetireReason::Reached, .. }] if set == patrol
    ));
}

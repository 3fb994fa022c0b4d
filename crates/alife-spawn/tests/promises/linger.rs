//! What keeps an unclaimed set real.

use crate::game::*;

const AWAY: f64 = 50_000.0;

/// A crewed vehicle at the origin that has been real for a minute.
fn established(settings: &[(&str, &str)]) -> (Game, SetId) {
    let mut game = Game::battlefield(settings);
    let set = game.vehicle(0.0, 2);
    game.walk_to(400.0);
    game.run(60.0);
    (game, set)
}

#[test]
fn a_set_passes_through_every_stage_in_order() {
    let mut game = Game::battlefield(&[("max_groups", "0")]);
    let squad = game.squad(500.0, 2);
    let mut stages = vec![game.stage(squad)];
    game.claim(squad, |claim| claim.lasts = Some(Span::from_secs(5)));
    stages.push(game.stage(squad));
    game.configure("max_groups", "1");
    game.spawner.set_frame_rate(1.0).unwrap();
    for _ in 0..40 * 40 {
        game.tick();
        game.spawner.set_frame_rate(60.0).unwrap();
        stages.push(game.stage(squad));
    }
    stages.dedup();
    assert_eq!(stages, [&Stage::ALL[..7], &[Stage::Virtual]].concat());
}

#[test]
fn a_set_stays_real_for_a_minimum_time() {
    let mut game = Game::battlefield(&[]);
    let squad = game.squad(0.0, 4);
    game.walk_to(400.0);
    game.tick();
    game.walk_to(AWAY);
    game.run(10.0);
    assert_eq!(
        (game.why(squad).as_str(), game.in_host.len()),
        ("lingering: it has only just spawned; 20 s left", 4)
    );
    assert_about(game.seconds_until_virtual(squad), 20.0);
}

#[test]
fn what_a_player_occupies_stays_real_and_then_300_s_more() {
    let (mut game, truck) = established(&[]);
    game.edit(truck).terms.policy = Policy::Manual;
    game.put_with(1, ObserverKind::Plane, AWAY, |player| player.aboard = Some(body(truck, 0)));
    game.spawner.dismiss(&game.land, truck);
    game.run(900.0);
    assert_eq!((game.stage(truck), game.removals()), (Stage::Real, vec![]));
    game.walk_to(AWAY);
    game.run(100.0);
    assert_eq!(game.why(truck), "lingering: a player got out of it; 200 s left");
    assert_about(game.seconds_until_virtual(truck), 200.0);
}

#[test]
fn a_virtual_vehicle_that_a_player_is_aboard_spawns_past_the_cap_and_the_guards() {
    let mut game = Game::battlefield(&[("max_groups", "0"), ("guards.min_distance", "100")]);
    let truck = game.vehicle(0.0, 1);
    game.put_with(1, ObserverKind::Vehicle, 0.0, |player| player.aboard = Some(body(truck, 0)));
    game.run(1.0);
    assert_eq!(game.stage(truck), Stage::Real);
}

#[test]
fn a_set_never_despawns_while_its_leader_is_airborne_or_a_member_is_held_active() {
    for (airborne, why) in
        [(true, "its leader is airborne"), (false, "the host holds a member active")]
    {
        let (mut game, set) = established(&[]);
        (game.edit(set).airborne, game.edit(set).active) = (airborne, !airborne);
        game.walk_to(AWAY);
        game.run(900.0);
        assert_eq!(game.why(set), format!("lingering: {why}"));
        // These two facts are read afresh, so the spawner need not be told.
        let landed = game.land.sets.get_mut(set).unwrap();
        (landed.airborne, landed.active) = (false, false);
        assert_about(game.seconds_until_virtual(set), 0.0);
    }
}

/// How long the set stays after a player dies so far from it, with an enemy so far from it.
fn stay_after_death(settings: &[(&str, &str)], death: f64, alert: bool, enemy: f64) -> f64 {
    let (mut game, set) = established(settings);
    let enemy = game.squad(-enemy, 1);
    (game.edit(enemy).side, game.edit(set).alert) = (1, alert);
    game.walk_to(death);
    game.spawner.observer_died(observer(1)).unwrap();
    game.walk_to(AWAY);
    game.seconds_until_virtual(set)
}

#[test]
fn a_set_stays_120_s_within_500_m_of_a_players_death() {
    assert_about(stay_after_death(&[], 500.0, false, 100.0), 120.0);
    assert_about(stay_after_death(&[], 501.0, true, 100.0), 0.0);
    assert_about(stay_after_death(&[("linger.after_death", "0s")], 100.0, true, 100.0), 0.0);
}

#[test]
fn it_is_extended_by_60_s_up_to_five_times_while_alert_with_an_enemy_near() {
    assert_about(stay_after_death(&[], 100.0, true, 500.0), 120.0 + 5.0 * 60.0);
    assert_about(stay_after_death(&[], 100.0, true, 501.0), 120.0);
    assert_about(stay_after_death(&[("linger.extension", "0s")], 100.0, true, 100.0), 120.0);
}

#[test]
fn a_lingering_set_that_is_claimed_again_is_not_spawned_again() {
    let (mut game, set) = established(&[]);
    game.spawner.observer_died(observer(1)).unwrap();
    game.walk_to(AWAY);
    game.run(100.0);
    assert_eq!(game.stage(set), Stage::Lingering);
    game.walk_to(400.0);
    game.run(100.0);
    assert_eq!((game.stage(set), game.spawns().len()), (Stage::Real, 3));
}

#[test]
fn a_time_skip_releases_everything_spawns_nothing_and_says_when_it_is_done() {
    let (mut game, jet) = established(&[]);
    let [pinned, half, ridden] =
        [game.squad(9000.0, 1), game.squad(900.0, 20), game.vehicle(400.0, 0)];
    game.edit(jet).airborne = true;
    game.spawner.pin(&game.land, pinned).unwrap();
    game.put_with(1, ObserverKind::Vehicle, 400.0, |player| player.aboard = Some(body(ridden, 0)));
    game.run(2.0);
    let spawned = game.spawns().len();
    game.spawner.suspend();
    assert!(!game.spawner.is_drained());
    game.run(0.1);
    assert!(game.spawner.is_drained());
    let beside = game.squad(420.0, 1);
    game.run(600.0);
    assert_eq!((game.spawns().len(), game.in_host.len()), (spawned, 1));
    assert_eq!(game.why(pinned), "claimed by a pin: spawning is suspended");
    game.spawner.unsuspend();
    game.run(10.0);
    assert_eq!(game.real([jet, pinned, half, ridden, beside]), [true; 5]);
}

//! Sets that mount, dismount, split, merge, grow and die.

use crate::game::*;

fn watched() -> Game {
    let mut game = Game::battlefield(&[]);
    game.walk_to(0.0);
    game
}

#[test]
fn a_vehicle_and_all_aboard_spawn_and_despawn_as_one_set() {
    let mut game = watched();
    let boat = game.vehicle(500.0, 2);
    game.host_answers(|_| None);
    game.run(5.0);
    let [(_, hull)] = game.requests[..] else { panic!("the crew did not wait for their boat") };
    game.host_behaves();
    game.answer(&hull, Answer::Done).unwrap();
    game.run(1.0);
    let seated = |(_, crew): &(u64, Request)| matches!(crew.action, Action::Spawn { aboard, .. } if aboard == Some(hull.body));
    assert_eq!(game.spawns().iter().map(seated).collect::<Vec<_>>(), [false, true, true]);
    game.walk_to(9000.0);
    game.seconds_until_virtual(boat);
    assert_eq!(game.removals(), [2, 1, 0].map(|at| body(boat, at)));
}

#[test]
fn the_dead_and_the_deleted_stay_gone_and_the_living_keep_their_ids() {
    let mut game = watched();
    let squad = game.squad(500.0, 4);
    game.run(3.0);
    assert!(game.kill(body(squad, 0)).is_some() && game.kill(body(squad, 2)).is_some());
    game.run(1.0);
    assert_eq!((game.used().members, game.removals()), (2, vec![]));
    game.walk_up_to(0.0);
    game.run(3.0);
    assert_eq!(game.spawns().len(), 6);
    assert_eq!(
        game.in_host.values().copied().collect::<Vec<_>>(),
        [body(squad, 1), body(squad, 3)]
    );
}

#[test]
fn the_dead_are_not_raised_even_if_nobody_told_the_spawner() {
    let mut game = watched();
    let squad = game.squad(500.0, 3);
    game.tick();
    game.land.sets.remove_body(body(squad, 2));
    game.run(3.0);
    assert_eq!((game.stage(squad), game.in_host.len()), (Stage::Real, 2));
}

#[test]
fn the_unconscious_hold_their_slot_and_an_under_strength_group_is_topped_up_when_there_is_room() {
    let mut game = watched();
    game.configure("max_members", "3");
    let [squad, other] = [game.squad(500.0, 2), game.squad(600.0, 1)];
    game.run(3.0);
    game.refill(squad, None, &[0, 1, 2].map(|at| body(squad, at)));
    game.run(60.0);
    assert!(game.why(squad).contains("no room for the rest of it"), "{}", game.why(squad));
    assert_eq!(game.spawns().len(), 3);
    game.kill(body(other, 0));
    game.run(1.1);
    assert_eq!((game.spawns()[3].1.body, game.used().members), (body(squad, 2), 3));
}

#[test]
fn mounting_and_dismounting_keep_every_incarnation_and_ask_nothing_of_the_host() {
    let mut game = watched();
    let [squad, truck] = [game.squad(500.0, 2), game.vehicle(510.0, 0)];
    let men = [body(squad, 0), body(squad, 1)];
    game.run(60.0);
    let (requests, before) = (game.requests.len(), men.map(|man| game.spawner.incarnation(man)));
    game.notices.clear();

    game.refill(truck, Some(body(truck, 0)), &men);
    game.run(5.0);
    assert!(matches!(game.notices[..], [Notice::Released { set, .. }] if set == squad));
    assert_eq!(game.used(), Load::new(1, 2));

    game.land.sets.insert(squad, SimpleSet::on_foot([520.0, 0.0], men.map(|man| man.0)));
    game.spawner.changed(truck);
    game.spawner.reconcile(&game.land);
    assert!(game.spawner.is_owned(squad));
    game.run(60.0);
    assert_eq!((game.real([squad, truck]), game.used()), ([true; 2], Load::new(1, 2)));
    assert_eq!(
        (game.requests.len(), men.map(|man| game.spawner.incarnation(man))),
        (requests, before)
    );
}

#[test]
fn a_body_that_moves_in_mid_spawn_keeps_its_ticket() {
    let mut game = watched();
    let [squad, other] = [game.squad(500.0, 3), game.squad(9000.0, 1)];
    game.host_answers(|_| None);
    game.tick();
    let spawn = game.requests[0].1;
    game.host_behaves();
    game.edit(other).place = [600.0, 0.0].into();
    game.refill(other, None, &[body(other, 0), spawn.body]);
    game.run(2.0);
    game.answer(&spawn, Answer::Done).unwrap();
    game.run(2.0);
    assert_eq!(
        (game.real([squad, other]), game.in_host.len(), game.spawns().len()),
        ([true; 2], 4, 4)
    );
    assert!(game.notices.iter().any(
        |n| matches!(n, Notice::Spawned { set, body, .. } if (*set, *body) == (other, spawn.body))
    ));
}

#[test]
fn a_set_that_splits_in_mid_despawn_is_not_spawned_again() {
    let mut game = watched();
    let squad = game.squad(500.0, 2);
    game.run(60.0);
    game.host_answers(|_| None);
    game.walk_to(9000.0);
    game.run(2.0);
    game.land.sets.insert(SetId(50), SimpleSet::on_foot([500.0, 0.0], [body(squad, 1).0]));
    game.spawner.changed(squad);
    game.host_behaves();
    game.run(15.0);
    assert_eq!((game.spawner.sets(), game.spawns().len(), game.in_host.len()), (vec![], 2, 0));
}

#[test]
fn a_virtual_group_that_boards_a_real_vehicle_waits_for_a_slot() {
    let mut game = watched();
    game.configure("max_groups", "1");
    let [_, late, truck] = [game.squad(400.0, 1), game.squad(500.0, 2), game.vehicle(510.0, 0)];
    game.run(3.0);
    game.refill(truck, Some(body(truck, 0)), &[body(late, 0), body(late, 1)]);
    game.spawner.changed(late);
    game.run(10.0);
    assert_eq!((game.in_host.len(), game.used().groups), (2, 1));
    game.configure("max_groups", "2");
    game.run(1.0);
    assert_eq!((game.in_host.len(), game.used().groups), (4, 2));
}

#[test]
fn a_pin_and_claims_follow_a_group_into_its_vehicle() {
    let mut game = Game::battlefield(&[]);
    let [squad, truck] = [game.squad(500.0, 1), game.vehicle(510.0, 0)];
    game.spawner.pin(&game.land, squad).unwrap();
    game.claim(squad, |_| {});
    game.run(1.0);
    game.refill(truck, Some(body(truck, 0)), &[body(squad, 0)]);
    game.run(60.0);
    assert_eq!(game.why(truck), "real, claimed by claim 1 and a pin");
    assert!(!game.spawner.is_pinned(squad));
}

#[test]
fn removing_a_set_at_any_stage_removes_every_link_to_it() {
    for ticks in [0, 1, 14, 200] {
        let mut game = watched();
        let helicopter = game.vehicle(500.0, 3);
        game.spawner.pin(&game.land, helicopter).unwrap();
        game.claim(helicopter, |_| {});
        (0..ticks).for_each(|_| game.tick());
        game.land.sets.remove(helicopter);
        game.spawner.changed(helicopter);
        game.run(0.1);
        assert_eq!(
            (game.spawner.sets(), game.in_host.len(), game.used()),
            (vec![], 0, Load::default())
        );
        assert!(
            !game.spawner.is_pinned(helicopter) && game.was_dropped(helicopter, DropReason::Gone)
        );
    }
}

#[test]
fn a_horde_grows_one_body_at_a_time_under_its_own_cap_and_pacing() {
    let mut game = Game::battlefield(&[("max_groups", "0")]);
    let (mut pool, mut pacing) = (Pool::new("hordes"), Pacing::default());
    pacing.body_interval = Span::from_millis(250);
    (pool.max_members, pool.pacing) = (Some(10), Some(pacing));
    let horde = game.squad(500.0, 1);
    game.edit(horde).terms.pool = game.spawner.define_pool(pool).unwrap();
    game.claim(horde, |_| {});
    for size in 2..=12 {
        game.run(0.1);
        game.refill(horde, None, &(0..size).map(|at| body(horde, at)).collect::<Vec<_>>());
    }
    game.run(5.0);
    assert_eq!(game.in_host.len(), 10);
    assert!(game.spawns().windows(2).all(|pair| pair[1].0 - pair[0].0 == 250));

    let corpse = game.kill(body(horde, 0)).unwrap();
    game.spawner.remove_stray(horde, body(horde, 0), corpse).unwrap();
    game.run(1.0);
    assert_eq!((game.removals(), game.spawns().len()), (vec![body(horde, 0)], 11));
    let living = game.spawner.incarnation(body(horde, 1)).unwrap();
    assert!(game.spawner.remove_stray(horde, body(horde, 1), living).is_err());
}

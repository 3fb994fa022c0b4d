//! Caps, the order of the queue, eviction and pacing.

use crate::game::{Importance::*, *};

#[test]
fn with_a_cap_of_10_the_rest_wait_and_none_goes_missing() {
    let mut game = Game::battlefield(&[("max_groups", "10")]);
    let squads: Vec<_> = (0..30).map(|at| game.squad(200.0 + 40.0 * f64::from(at), 2)).collect();
    game.walk_to(0.0);
    game.run(20.0);
    assert_eq!(game.taken(), squads[..10]);
    assert_eq!(game.spawner.usage(PoolId::default()).waiting, 20);
    for squad in &squads[..20] {
        game.edit(*squad).place = [9000.0, 0.0].into();
    }
    game.run(60.0);
    assert_eq!(game.taken()[10..], squads[20..]);
    assert_eq!(game.in_host.len(), 20);
}

#[test]
fn a_waiting_set_is_explained_by_its_place_in_the_queue() {
    let mut game = Game::battlefield(&[]);
    let squads: Vec<_> = (0..170).map(|at| game.squad(200.0 + f64::from(at), 1)).collect();
    game.walk_to(0.0);
    game.run(50.0);
    let expected =
        "waiting, claimed by observer 1 at 355 m: 12th in the queue; 144 of 144 slots in use";
    assert_eq!(game.why(squads[155]), expected);
    let waits_for = game.spawner.explain(&game.land, squads[155]).waits_for;
    assert!(
        matches!(waits_for, Some(Wait::Turn { position: 12, usage, .. }) if usage.used.groups == 144)
    );
    for (at, place) in
        [(144, ": 1st "), (145, ": 2nd "), (146, ": 3rd "), (154, ": 11th "), (164, ": 21st ")]
    {
        assert!(game.why(squads[at]).contains(place), "{}", game.why(squads[at]));
    }
}

#[test]
fn the_order_is_importance_then_nearest_to_a_player() {
    let mut game = Game::battlefield(&[]);
    let ranks =
        [(300.0, Low), (900.0, Normal), (400.0, Normal), (1400.0, Critical), (1000.0, High)];
    let [low, far, near, critical, high] =
        ranks.map(|(x, importance)| game.ranked(x, 1, importance));
    let by_the_other = game.squad(10_200.0, 1);
    game.walk_to(0.0);
    game.put(2, ObserverKind::Foot, 10_000.0);
    game.run(3.0);
    assert_eq!(game.taken(), [critical, high, by_the_other, near, far, low]);
}

#[test]
fn vehicles_do_not_count_against_the_cap() {
    let mut game = Game::battlefield(&[("max_groups", "1")]);
    let sets = [game.vehicle(200.0, 2), game.squad(300.0, 1), game.vehicle(400.0, 0)];
    game.walk_to(0.0);
    game.run(3.0);
    assert_eq!(game.real(sets), [true, false, true]);
    assert_eq!(game.used(), Load::new(1, 2));
}

#[test]
fn ambient_admits_whole_sets_up_to_128_members() {
    let mut game = Game::ambient(&[]);
    (0..20).for_each(|at| _ = game.squad(200.0 + f64::from(at), 10));
    game.walk_to(0.0);
    game.run(30.0);
    assert_eq!((game.in_host.len(), game.spawner.count(Stage::Real)), (120, 12));
}

#[test]
fn a_set_larger_than_the_cap_says_so_and_holds_nobody_up() {
    let mut game = Game::battlefield(&[("max_members", "5")]);
    let sets = [game.squad(200.0, 6), game.squad(300.0, 5)];
    game.walk_to(0.0);
    game.run(3.5);
    assert_eq!(game.real(sets), [false, true]);
    assert!(game.why(sets[0]).contains("larger than its pool's cap"), "{}", game.why(sets[0]));
}

#[test]
fn deer_in_their_own_pool_do_not_crowd_out_soldiers() {
    let mut game = Game::battlefield(&[("max_groups", "2")]);
    let mut pool = Pool::new("deer");
    pool.max_groups = Some(1);
    let pool = game.spawner.define_pool(pool).unwrap();
    let sets = [200.0, 210.0, 220.0, 900.0, 910.0].map(|x| game.squad(x, 1));
    sets[..3].iter().for_each(|deer| game.edit(*deer).terms.pool = pool);
    game.walk_to(0.0);
    game.run(3.0);
    assert_eq!(game.real(sets), [true, false, false, true, true]);
    assert_eq!(game.spawner.pool("deer"), Some(pool));
}

#[test]
fn each_player_gets_a_minimum_share_even_of_a_full_pool() {
    for joins_late in [false, true] {
        let mut game = Game::battlefield(&[("max_groups", "4"), ("share_per_player", "2")]);
        let first = [200.0, 300.0, 900.0, 1000.0].map(|x| game.squad(x, 1));
        let second = [11_200.0, 11_300.0, 11_400.0].map(|x| game.squad(x, 1));
        game.walk_to(0.0);
        game.run(if joins_late { 10.0 } else { 0.0 });
        game.put(2, ObserverKind::Foot, 10_000.0);
        game.run(120.0);
        assert_eq!(
            (game.real(first), game.real(second)),
            ([true, true, false, false], [true, true, false])
        );
        assert_eq!(game.spawner.counters().evicted, if joins_late { 2 } else { 0 });
    }
}

#[test]
fn a_lowered_cap_deletes_nothing_and_blocks_admission() {
    let mut game = Game::battlefield(&[]);
    let sets = [200.0, 300.0, 400.0].map(|x| game.squad(x, 1));
    game.walk_to(0.0);
    game.run(3.0);
    game.configure("max_groups", "2");
    let late = game.squad(160.0, 1);
    game.run(60.0);
    assert_eq!((game.real(sets), game.stage(late)), ([true; 3], Stage::Waiting));
    assert!(game.why(late).ends_with("3 of 2 slots in use"));
    game.configure("max_groups", "4");
    game.run(0.1);
    assert_eq!(game.stage(late), Stage::Real);
}

fn evicted(game: &Game) -> Vec<SetId> {
    let set =
        |notice: &Notice| if let Notice::Evicted { set, .. } = notice { Some(*set) } else { None };
    game.notices.iter().filter_map(set).collect()
}

#[test]
fn eviction_takes_the_lowest_then_the_farthest_and_never_within_800_m() {
    let mut game = Game::battlefield(&[("max_groups", "5")]);
    let ranks = [(790.0, Low), (900.0, Low), (1100.0, Low), (1400.0, Normal), (1450.0, High)];
    let [_, low, farther_low, normal, _] =
        ranks.map(|(x, importance)| game.ranked(x, 1, importance));
    game.walk_to(0.0);
    game.run(3.0);
    let newcomers = [300.0, 310.0, 320.0, 330.0].map(|x| game.ranked(x, 1, High));
    for _ in 0..400 {
        game.tick();
        assert!(game.in_host.len() <= 5);
    }
    assert_eq!(evicted(&game), [farther_low, low, normal]);
    assert_eq!(game.real(newcomers), [true, true, true, false]);
    assert_eq!(game.stage(low), Stage::Waiting);
}

#[test]
fn eviction_spares_the_airborne_the_active_and_the_pinned_and_is_never_in_vain() {
    let mut game = Game::battlefield(&[("max_members", "4")]);
    let [airborne, active, pinned, _] = [900.0; 4].map(|x| game.ranked(x, 1, Low));
    (game.edit(airborne).airborne, game.edit(active).active) = (true, true);
    game.spawner.pin(&game.land, pinned).unwrap();
    game.walk_to(0.0);
    game.run(3.0);
    let pair = game.ranked(300.0, 2, Critical);
    game.run(10.0);
    assert_eq!((evicted(&game), game.stage(pair)), (vec![], Stage::Waiting));
}

#[test]
fn with_no_room_ambient_lets_high_wait_drops_the_rest_and_only_proximity_asks_again() {
    let mut game = Game::ambient(&[("max_members", "2"), ("linger.minimum", "0s")]);
    let first = game.squad(200.0, 2);
    game.walk_to(0.0);
    game.run(2.0);
    let [by_proximity, normal, high] =
        [game.squad(300.0, 1), game.squad(5000.0, 1), game.ranked(5000.0, 1, High)];
    game.claim(normal, |_| {});
    game.claim(high, |_| {});
    game.run(5.0);
    assert!(game.was_dropped(normal, DropReason::NoRoom));
    assert_eq!([normal, high].map(|set| game.stage(set)), [Stage::Virtual, Stage::Waiting]);
    game.edit(first).place = [9000.0, 0.0].into();
    game.run(2.5);
    assert_eq!(game.real([by_proximity, normal, high]), [true, false, true]);
}

#[test]
fn a_request_may_be_for_part_of_a_group() {
    let mut game = Game::battlefield(&[]);
    let squad = game.squad(1000.0, 6);
    game.claim(squad, |claim| claim.members = Some(2));
    game.run(5.0);
    assert_eq!((game.stage(squad), game.in_host.len(), game.used().members), (Stage::Real, 2, 2));
    game.walk_to(0.0);
    game.run(5.0);
    assert_eq!((game.in_host.len(), game.used().members), (6, 6));
}

#[test]
fn a_request_with_an_observer_range_is_dropped_if_nobody_is_that_near_at_its_turn() {
    let mut game = Game::battlefield(&[]);
    let sets = [game.squad(2900.0, 1), game.squad(3100.0, 1)];
    game.walk_to(0.0);
    sets.iter().for_each(|set| game.claim(*set, |claim| claim.observer_range = Some(3000.0)));
    game.run(2.0);
    assert_eq!(sets.map(|set| game.stage(set)), [Stage::Real, Stage::Virtual]);
    assert!(game.was_dropped(sets[1], DropReason::NobodyNear));
}

#[test]
fn a_boundary_claim_learns_that_no_slot_came_in_time_even_if_it_is_renewed() {
    let mut game = Game::battlefield(&[("max_groups", "1")]);
    let [served, unserved] = [game.squad(0.0, 1), game.squad(0.0, 1)];
    for _ in 0..5 {
        for set in [served, unserved] {
            game.claim(set, |claim| {
                claim.importance = High;
                (claim.lasts, claim.patience) =
                    (Some(Span::from_secs(3)), Some(Span::from_secs(5)));
            });
        }
        assert!(!game.was_dropped(unserved, DropReason::NoSlotInTime));
        game.run(1.0);
    }
    assert!(game.was_dropped(unserved, DropReason::NoSlotInTime));
    game.run(2.0);
    assert!(game.was_dropped(served, DropReason::Expired));
}

#[test]
fn battlefield_starts_a_group_every_300_ms_and_spaces_its_members_300_ms_apart() {
    let mut game = Game::battlefield(&[]);
    let sets = [game.squad(200.0, 3), game.squad(300.0, 3)];
    game.walk_to(0.0);
    game.run(3.0);
    let times = |set| {
        game.spawns()
            .iter()
            .filter(|(_, r)| r.set == set)
            .map(|(at, _)| at - 25)
            .collect::<Vec<_>>()
    };
    assert_eq!(sets.map(times), [[0, 300, 600], [300, 600, 900]]);
}

#[test]
fn ambient_spawns_four_members_per_half_second_across_the_world_by_importance() {
    let mut game = Game::ambient(&[]);
    let sets = [game.squad(200.0, 8), game.ranked(500.0, 8, High), game.squad(300.0, 8)];
    game.walk_to(0.0);
    game.run(3.0);
    let spawns = game.spawns();
    assert_eq!(spawns.len(), 24);
    assert!(spawns.windows(5).all(|five| five[4].0 - five[0].0 == 500));
    assert_eq!([0, 7, 8, 16].map(|at| spawns[at].1.set), [sets[1], sets[1], sets[0], sets[2]]);
}

#[test]
fn a_helicopter_at_50_m_a_second_does_not_outrun_the_default_queue() {
    let mut game = Game::battlefield(&[]);
    // Eight groups of eight to the square kilometre, in a strip 12 km by 4.
    let mut chance = alife_core::Chance::new(3);
    for _ in 0..8 * 12 * 4 {
        let squad = game.squad(0.0, 8);
        game.edit(squad).place =
            [chance.range(0.0, 12_000.0), chance.range(-2000.0, 2000.0)].into();
    }
    let mut checked = 0;
    for second in 0..280 {
        let x = -2000.0 + 50.0 * f64::from(second);
        game.put_with(1, ObserverKind::Helicopter, x, |pilot| {
            pilot.velocity = Point::new(50.0, 0.0)
        });
        game.run(1.0);
        game.land.near([x, 0.0].into(), 1200.0, SetKind::Any, &mut |set, _| {
            assert_eq!(game.stage(set), Stage::Real, "{}", game.why(set));
            checked += 1;
        });
    }
    assert!(checked > 5000);
}

#[test]
fn spawning_pauses_below_one_frame_rate_and_resumes_at_another_while_removal_goes_on() {
    let mut game = Game::battlefield(&[
        ("pause_below_fps", "25"),
        ("resume_at_fps", "30"),
        ("linger.minimum", "0s"),
    ]);
    let [leaving, half, waiting] =
        [game.squad(-1400.0, 1), game.squad(1450.0, 8), game.squad(2500.0, 1)];
    game.walk_to(0.0);
    game.spawner.set_frame_rate(25.0).unwrap();
    game.run(1.0);
    let before = game.spawns().len();
    game.walk_to(1200.0);
    for frame_rate in [24.9, 29.9] {
        game.spawner.set_frame_rate(frame_rate).unwrap();
        game.run(5.0);
        assert_eq!((game.spawns().len(), game.stage(leaving)), (before, Stage::Virtual));
        assert!([half, waiting].iter().all(|set| game.why(*set).ends_with("a low frame rate")));
    }
    assert!(game.spawner.set_frame_rate(f64::NAN).is_err());
    game.spawner.set_frame_rate(30.0).unwrap();
    game.run(3.0);
    assert_eq!(game.real([half, waiting]), [true, true]);
}

#[test]
fn a_mistyped_or_contradictory_setting_is_refused_by_name() {
    let mut settings = SpawnSettings::preset("ambient").unwrap();
    assert_eq!(settings.set("member_interval", "0,3s").unwrap_err().key(), "member_interval");
    settings.resume_at_fps = 1;
    let mut spawner = Game::battlefield(&[]).spawner;
    assert!(spawner.configure(settings).unwrap_err().to_string().starts_with("`resume_at_fps`"));
    assert_eq!(spawner.settings(), &SpawnSettings::battlefield());
}

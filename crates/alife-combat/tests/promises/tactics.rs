//! Surprise, directions, pursuit, stances and positions.

use alife_combat::{Event, Fight, Group, GroupStatus, Odds, Rules, Stance, estimate, odds};

use crate::{assert_near, catalogue, feud, finish, force, join, rules_of, saved};

fn both(rules: &Rules, [(a, of_a), (b, of_b)]: [(&str, Group); 2]) -> [Odds; 2] {
    let (mut a, mut b) = (force(rules, a), force(rules, b));
    a.set_posture(of_a).unwrap();
    b.set_posture(of_b).unwrap();
    [odds(rules, &a, &b, 1000, 1).unwrap(), estimate(rules, &a, &b)]
}

fn posture(stance: Stance, speed: f64) -> Group {
    Group::new(0, 0).stance(stance).speed(speed)
}

#[test]
fn the_estimate_follows_the_odds_for_every_pair_of_stances() {
    let (rules, mut error, mut cases) = (Rules::default(), 0.0, 0.0);
    let parties = [("rifleman:7 machine-gunner:1", 1.4), ("car:2 rifleman:4", 20.0)];
    for (&first, &second) in
        Stance::ALL.iter().flat_map(|a| Stance::ALL.iter().map(move |b| (a, b)))
    {
        for (roster, speed) in parties {
            let a = (parties[0].0, posture(first, 1.4).sight(700.0));
            let [slow, quick] = both(&rules, [a, (roster, posture(second, speed).sight(700.0))]);
            let miss = (slow.a_wins - quick.a_wins).abs().max((slow.b_wins - quick.b_wins).abs());
            assert!(miss < 0.25, "{first} v {second} {roster}: {slow:?} {quick:?}");
            assert_eq!(slow.seconds == 0.0, quick.seconds == 0.0);
            (error, cases) = (error + miss, cases + 1.0);
        }
    }
    assert!(error / cases < 0.05, "{}", error / cases);
}

#[test]
fn stances_decide_whether_there_is_a_fight() {
    use Stance::{Ambush, Engage, Flee, HoldFire};
    let rules = Rules::default();
    for (first, second, speed, fights) in [
        (HoldFire, HoldFire, 1.4, false),
        (HoldFire, Engage, 1.4, true),
        (Engage, Flee, 1.4, false),
        (Engage, Flee, 1.0, true),
        (Ambush, Flee, 9.0, true),
    ] {
        let pair = [("rifleman:8", posture(first, 1.4)), ("rifleman:8", posture(second, speed))];
        assert_eq!(both(&rules, pair)[0].seconds > 0.0, fights, "{first} v {second}");
    }
}

#[test]
fn surprise_is_worth_the_same_in_long_rounds_as_in_short() {
    let wins = |round: &str| {
        let rules = rules_of(catalogue("pace = 0.2"), |it| it.round = round.parse().unwrap());
        let surprised = ("rifleman:8", Group::new(0, 0).surprise(0.5));
        both(&rules, [("rifleman:8", Group::new(0, 0)), surprised])[0].a_wins
    };
    assert!(wins("1s") > 0.62);
    assert_near(wins("20s"), wins("1s"), 0.06);
}

#[test]
fn an_attack_from_two_directions_counts_for_more_and_a_token_flank_for_little() {
    let rules = Rules::default();
    let wins = |second: u64, bearing: f64| {
        let won = |seed: &u64| {
            let mut fight = feud(*seed);
            join(&mut fight, &rules, Group::new(1, 0).bearing(270.0), "zombie", 16 - second);
            join(&mut fight, &rules, Group::new(2, 0).bearing(bearing), "zombie", second);
            join(&mut fight, &rules, Group::new(3, 1).bearing(90.0), "zombie", 16);
            finish(&mut fight, &rules);
            fight.outcome().unwrap().holders() == Some(1)
        };
        (0..600).filter(won).count() as f64 / 600.0
    };
    assert_near(wins(8, 270.0), 0.5, 0.06);
    assert!(wins(8, 0.0) > 0.78 && wins(8, 90.0) > 0.78 && wins(8, 300.0) < 0.63);
    assert!(wins(1, 0.0) < wins(8, 0.0) - 0.12);
}

fn rout(rules: &Rules, speeds: [f64; 2], seed: u64) -> Fight {
    let mut fight = feud(seed);
    join(&mut fight, rules, Group::new(1, 0).speed(speeds[0]), "tank", 1);
    join(&mut fight, rules, Group::new(2, 1).speed(speeds[1]), "rifleman", 30);
    fight
}

#[test]
fn only_a_faster_enemy_keeps_a_broken_group_under_fire() {
    let rules = Rules::default();
    for (speeds, rounds) in [([13.0, 1.4], 20), ([2.0, 1.5], 10), ([1.4, 1.4], 0)] {
        let mut fight = rout(&rules, speeds, 1);
        while !fight.step(&rules).iter().any(|event| matches!(event, Event::Broke { .. })) {}
        let broke_at = fight.rounds();
        assert_eq!(fight.pursues(1, 2), rounds > 0);
        let events = finish(&mut fight, &rules);
        assert_eq!(fight.rounds() - broke_at, rounds);
        assert_eq!(events.iter().any(|event| matches!(event, Event::Escaped { .. })), rounds > 0);
        assert_eq!(fight.group(2).unwrap().status, GroupStatus::Retreating);
        assert_eq!(fight.outcome().unwrap().holders(), Some(1));
    }
}

const LINES: &str = "positions = true\nfront_depth = 10\nfalloff = 0.3\n\
    [[unit]]\nname = 'shield'\nreach = 2\nspeed = 6\ntoughness = 3\n\
    [[unit]]\nname = 'bow'\nreach = 200\nattack = 2";

#[test]
fn with_positions_those_in_front_take_the_fire() {
    let rules = rules_of(catalogue(LINES), |it| it.retreat = false);
    let mut fight = feud(3);
    for side in [0, 1] {
        join(&mut fight, &rules, Group::new(1 + u64::from(side), side), "shield", 6);
        join(&mut fight, &rules, Group::new(3 + u64::from(side), side), "bow", 6);
    }
    let killed = finish(&mut fight, &rules).into_iter().filter_map(|event| match event {
        Event::Killed { group, .. } => Some(group),
        _ => None,
    });
    assert!(killed.take(6).all(|group| group <= 2));
    let even = crate::fight(&rules, "shield:4 bow:4", "shield:4 bow:4", 1500);
    assert_near(even.a_wins, even.b_wins, 0.07);
}

#[test]
fn tactics_and_positions_go_on_exactly_after_a_save_at_any_round() {
    for rules in [Rules::default(), rules_of(catalogue(LINES), |_| {})] {
        let mut steady = rout(&rules, [13.0, 1.4], 5);
        join(
            &mut steady,
            &rules,
            Group::new(3, 0).bearing(90.0).surprise(1.0).distance(500.0),
            "rifleman",
            4,
        );
        join(&mut steady, &rules, Group::new(4, 0).bearing(0.0), "rifleman", 4);
        let mut twin = steady.clone();
        while steady.outcome().is_none() {
            twin = Fight::restore(
                &postcard::from_bytes(&saved(&twin, &rules)).unwrap(),
                rules.catalogue(),
            )
            .unwrap();
            assert_eq!(steady.step(&rules), twin.step(&rules));
        }
        assert_eq!(saved(&steady, &rules), saved(&twin, &rules));
    }
}

#[test]
fn a_record_of_the_first_release_opens() {
    // Seed, rounds, closed, quiet, outcome, enemies and unit names; then one group that has broken.
    let group =
        (7_u64, 1_u8, 1_u8, 1_u64 << 32, 1_u64 << 32, 0_u64, 10_u64, 5_u64, Vec::<u8>::new());
    let record =
        (1_u64, 9_u64, 0_u64, 0_u64, None::<u8>, Vec::<u8>::new(), Vec::<u8>::new(), vec![group]);
    let record = postcard::from_bytes(&postcard::to_allocvec(&record).unwrap()).unwrap();
    let state = Fight::restore(&record, Rules::default().catalogue()).unwrap().group(7).unwrap();
    assert_eq!((state.status, state.morale), (GroupStatus::Retreating, 5000));
}

//! Published results that the general model must reproduce, and its default scale.

use alife_combat::{Fight, Group, Outcome, Rules, Span};

use crate::{assert_near, catalogue, feud, fight, finish, join, rules_of, to_the_last};

/// Brown (1963): aimed fire, one-hit kills, no retreat.
#[test]
fn it_reproduces_the_stochastic_square_law() {
    let units = "[[weapon]]\nname = 'aimed'\nrate = 1\ndamage.infantry = 0.01\n\
                 [[unit]]\nname = 'man'\nweapons = ['aimed']\nwounds = 1";
    let rules =
        rules_of(catalogue(units), |settings| (settings.retreat, settings.speed) = (false, 1.0));
    for (a, b, wins) in [(5, 4, 0.715), (5, 3, 0.887), (10, 8, 0.791), (20, 15, 0.928)] {
        let odds = fight(&rules, &format!("man:{a}"), &format!("man:{b}"), 20_000);
        println!("{a} v {b}: {:.3}", odds.a_wins);
        assert_near(odds.a_wins, wins, 0.015);
    }
}

/// The attackers and defenders alive after day 18, and the attackers after day 36.
fn iwo_jima(rules: &Rules, seed: u64) -> [f64; 3] {
    let mut fight = feud(seed);
    join(&mut fight, rules, Group::new(1000, 1).distance(0.0), "defender", 21_500);
    let alive = |fight: &Fight, unit: &str| {
        let unit = rules.catalogue().id(unit);
        fight.fighters().filter(|each| Some(each.unit) == unit && each.health > 0).count() as f64
    };
    let mut counts = [0.0; 3];
    for hour in 0..36 * 24 {
        let that_day = [54_000, 0, 6_000, 0, 0, 13_000].get(hour as usize / 24).unwrap_or(&0);
        let landing = that_day * (hour % 24 + 1) / 24 - that_day * (hour % 24) / 24;
        if landing > 0 {
            join(&mut fight, rules, Group::new(hour, 0).distance(0.0), "attacker", landing);
        }
        fight.step(rules);
        if hour + 1 == 18 * 24 {
            (counts[0], counts[1]) = (alive(&fight, "attacker"), alive(&fight, "defender"));
        }
    }
    counts[2] = alive(&fight, "attacker");
    counts
}

/// Engel (1954).
#[test]
fn it_reproduces_the_battle_of_iwo_jima() {
    let units = format!(
        "[[weapon]]\nname = 'daily'\nrate = {}\ndamage.infantry = 1\n\
         [[unit]]\nname = 'defender'\nweapons = ['daily']\nwounds = 1\nattack = 0.0544\n\
         [[unit]]\nname = 'attacker'\nlike = 'defender'\nattack = 0.0106",
        1.0 / 86_400.0
    );
    let rules = rules_of(catalogue(&units), |settings| {
        (settings.retreat, settings.speed) = (false, 1.0);
        (settings.round, settings.lull) = (Span::from_hours(1), Span::from_hours(48));
    });
    let runs: Vec<_> = (0..10).map(|seed| iwo_jima(&rules, seed)).collect();
    for (at, expected) in [57_137.0, 10_468.0, 51_985.0].into_iter().enumerate() {
        let mean = runs.iter().map(|run| run[at]).sum::<f64>() / 10.0;
        println!("{expected}: {mean:.0}");
        assert_near(mean, expected, 0.02 * expected);
    }
}

#[test]
fn eight_riflemen_kill_eight_who_do_not_reply_in_about_a_minute_and_a_half() {
    let rules = to_the_last();
    let rounds = (0..500).map(|seed| {
        let mut fight = feud(seed);
        fight.set_enemies(1, 0).unwrap();
        join(&mut fight, &rules, Group::new(0, 0), "rifleman", 8);
        join(&mut fight, &rules, Group::new(1, 1), "rifleman", 8);
        finish(&mut fight, &rules);
        assert_eq!(fight.outcome().and_then(Outcome::holders), Some(0b01));
        assert!(fight.fighters_of(0).all(|each| each.health == 10_000));
        fight.rounds() as f64
    });
    assert_near(rounds.sum::<f64>() / 500.0, 90.0, 5.0);
}

#[test]
fn a_zombie_equals_a_rifleman() {
    let odds = fight(&to_the_last(), "zombie:8", "rifleman:8", 4000);
    assert_near(odds.a_wins, odds.b_wins, 0.05);
}

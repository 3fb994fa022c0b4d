//! Results that players would believe, and that nothing but strength decides.

use alife_combat::{Catalogue, Group, Odds, Rules, odds};

use crate::{assert_near, catalogue, fight, force, rules_of, to_the_last};

fn postured(rules: &Rules, a: &str, posture: Group, b: &str) -> Odds {
    let mut a = force(rules, a);
    a.set_posture(posture).unwrap();
    odds(rules, &a, &force(rules, b), 1000, 1).unwrap()
}

#[test]
fn quality_counts_for_more_than_heads() {
    let rules = Rules::default();
    assert!(fight(&rules, "machine-gunner:7", "rifleman:8", 500).a_wins > 0.8);
    assert!(fight(&rules, "apc:1", "rifleman:30", 100).a_wins > 0.99);
}

#[test]
fn partial_losses_and_retreat_are_the_usual_outcome() {
    let odds = fight(&Rules::default(), "rifleman:16", "rifleman:10", 1000);
    let (winner_lost, loser_lost) = (1.0 - odds.a_left / 16.0, 1.0 - odds.b_left / 10.0);
    println!("the winner loses {winner_lost:.2}, the loser {loser_lost:.2}");
    assert!(odds.a_wins > 0.98);
    assert!((0.03..0.12).contains(&winner_lost) && (0.16..0.35).contains(&loser_lost));
    assert!(fight(&to_the_last(), "rifleman:16", "rifleman:10", 200).b_left < 0.1);
}

#[test]
fn damage_follows_weapon_against_armour() {
    let rules = to_the_last();
    let rifles = fight(&rules, "rifleman:100 machine-gunner:20 zombie:20", "tank:1", 5);
    assert_eq!((rifles.b_wins, rifles.b_left), (1.0, 1.0));
    assert!(fight(&rules, "tank:1", "tank:1", 500).b_left < 0.6);
    assert!(fight(&rules, "anti-tank:6", "tank:1", 500).a_wins > 0.8);
    assert!(fight(&rules, "anti-air:1", "helicopter:1", 500).a_wins > 0.6);
}

#[test]
fn mirrored_fights_are_even_whichever_side_is_listed_first() {
    for rules in [Rules::default(), to_the_last()] {
        for roster in [
            "rifleman:1",
            "rifleman:6 machine-gunner:2",
            "tank:2 anti-tank:3",
            "anti-air:1 plane:2",
        ] {
            let odds = fight(&rules, roster, roster, 4000);
            assert_near(odds.a_wins, odds.b_wins, 0.05);
        }
        let (a, b) = ("rifleman:7 anti-tank:1", "car:2 sniper:2");
        assert_near(fight(&rules, a, b, 4000).a_wins, fight(&rules, b, a, 4000).b_wins, 0.035);
    }
}

#[test]
fn adding_a_unit_never_lowers_the_odds() {
    let match_ups = [
        ("rifleman:5", "rifleman:5"),
        ("tank:1", "anti-tank:2 machine-gunner:2"),
        ("apc:1", "machine-gunner:6"),
        ("helicopter:1", "anti-air:1"),
        ("zombie:4", "rifleman:4"),
    ];
    for rules in [Rules::default(), to_the_last()] {
        for (a, b) in match_ups {
            let without = fight(&rules, a, b, 1200).a_wins;
            for (_, unit) in rules.catalogue().units() {
                let with = fight(&rules, &format!("{a} {}:2", unit.name), b, 300).a_wins;
                assert!(with > without - 0.08, "{a} v {b}: {without}, with {} {with}", unit.name);
            }
        }
    }
}

#[test]
fn cover_and_a_defenders_edge_raise_the_odds() {
    let (rules, open) = (Rules::default(), Group::new(0, 0));
    let wins = |posture| postured(&rules, "rifleman:6", posture, "rifleman:8").a_wins;
    let by_cover = [0.0, 0.3, 0.6, 1.0].map(|cover| wins(open.cover(cover)));
    assert!(by_cover.windows(2).all(|pair| pair[1] > pair[0] + 0.1), "{by_cover:?}");
    assert!(wins(open.edge(1.5)) > by_cover[0] + 0.15);
    let flying = |posture| postured(&rules, "helicopter:1", posture, "anti-air:1").a_wins;
    assert_near(flying(open.cover(1.0)), flying(open), 0.05);
}

#[test]
fn longer_range_tells_while_the_fight_closes() {
    let rules = rules_of(catalogue("[[unit]]\nname = 'shotgun'\nreach = 100"), |_| {});
    assert!(fight(&rules, "rifleman:8", "shotgun:8", 500).a_wins > 0.95);
    let close = rules_of(rules.catalogue().clone(), |settings| settings.range = 100.0);
    assert_near(fight(&close, "rifleman:8", "shotgun:8", 2000).a_wins, 0.5, 0.04);
}

#[test]
fn combat_speed_changes_duration_and_not_the_odds() {
    let units = catalogue("[[unit]]\nname = 'carbine'\nreach = 220");
    for retreat in [true, false] {
        let at = |speed| {
            let rules =
                rules_of(Catalogue::clone(&units), |s| (s.speed, s.retreat) = (speed, retreat));
            fight(&rules, "carbine:7", "rifleman:4 machine-gunner:1", 3000)
        };
        let (slow, fast) = (at(0.1), at(1.75));
        assert_near(slow.a_wins, fast.a_wins, 0.04);
        assert_near(slow.a_left, fast.a_left, 0.2);
        assert_near(slow.seconds / fast.seconds, 17.5, 1.5);
    }
}

//! The quick estimate against simulated fights.

use alife_combat::{Force, Group, Rules, estimate, odds};
use alife_core::Chance;

use crate::{assert_near, fight, fighter, force, to_the_last};

fn any_force(rules: &Rules, chance: &mut Chance) -> Force {
    let support = ["machine-gunner", "anti-tank", "sniper", "zombie", "car", "apc", "tank"];
    let mut roster = format!("rifleman:{} anti-tank:1", chance.between(3, 10));
    for _ in 0..chance.below(3) {
        roster += &format!(" {}", chance.pick(&support).unwrap());
    }
    let mut force = force(rules, &roster);
    force.set_posture(Group::new(0, 0).cover(chance.range(0.0, 0.5))).unwrap();
    force
}

#[test]
fn the_estimate_is_close_to_simulated_fights() {
    for rules in [Rules::default(), to_the_last()] {
        let mut chance = Chance::new(1);
        let (mut wins, mut survivors, mut duration) = (0.0, 0.0, 0.0);
        for seed in 0..100 {
            let (a, b) = (any_force(&rules, &mut chance), any_force(&rules, &mut chance));
            let (quick, slow) =
                (estimate(&rules, &a, &b), odds(&rules, &a, &b, 300, seed).unwrap());
            wins += (quick.a_wins - slow.a_wins).abs();
            survivors += (quick.a_left - slow.a_left).abs() / a.count() as f64;
            duration += (quick.seconds / slow.seconds - 1.0).abs();
            assert_near(estimate(&rules, &b, &a).b_wins, quick.a_wins, 1e-6);
        }
        println!("estimate: wins {wins:.1}, survivors {survivors:.1}%, duration {duration:.0}%");
        assert!(wins < 6.0 && survivors < 7.0 && duration < 15.0);
    }
}

#[test]
fn the_estimate_knows_who_cannot_be_hurt_for_every_pair_of_units() {
    for rules in [Rules::default(), to_the_last()] {
        let names: Vec<_> =
            rules.catalogue().units().map(|(_, unit)| format!("{}:3", unit.name)).collect();
        for (a, b) in names.iter().flat_map(|a| names.iter().map(move |b| (a, b))) {
            let (quick, slow) =
                (estimate(&rules, &force(&rules, a), &force(&rules, b)), fight(&rules, a, b, 60));
            assert!((quick.a_wins - slow.a_wins).abs() < 0.3, "{a} v {b}: {quick:?} {slow:?}");
        }
    }
}

#[test]
fn the_estimate_counts_wounds_ammunition_and_nobody() {
    let rules = Rules::default();
    let (fresh, man) = (force(&rules, "rifleman:8"), fighter(&rules, 0, "rifleman"));
    let wins = |each| {
        let mut squad = Force::default();
        (0..8).for_each(|_| squad.add_fighter(&each));
        let quick = estimate(&rules, &squad, &fresh).a_wins;
        assert_near(quick, odds(&rules, &squad, &fresh, 1000, 1).unwrap().a_wins, 0.08);
        quick
    };
    assert_near(wins(man), 0.5, 1e-6);
    assert!(wins(man.health(5000)) < 0.2 && wins(man.skill(100)) > 0.7);
    assert!(wins(man.ammunition(0)) < 1e-6 && wins(man.health(0)) == 0.0);
}

#[test]
fn the_estimate_takes_more_kinds_than_it_has_room_for() {
    let rules = to_the_last();
    let all: Vec<_> =
        rules.catalogue().units().map(|(_, unit)| format!("{}:4", unit.name)).collect();
    let (whole, half) =
        (force(&rules, &all.join(" ")), force(&rules, &all.join(" ").replace('4', "2")));
    let quick = estimate(&rules, &whole, &half);
    assert!(quick.a_wins > 0.95 && quick.a_left > 30.0 && quick.a_left < 60.0, "{quick:?}");
}

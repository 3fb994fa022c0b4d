//! What the crate promises.

mod between_fights;
mod blasts;
mod calibration;
mod catalogue;
mod changes;
mod fairness;
mod files;
mod laws;
mod quick_estimate;
mod random_calls;
mod rounds;
mod skirmish;
mod tactics;

use alife_combat::{
    Catalogue, CombatSettings, Event, Fight, Fighter, Force, Group, Odds, Rules, odds, read_units,
};

fn rules_of(catalogue: Catalogue, change: impl FnOnce(&mut CombatSettings)) -> Rules {
    let mut settings = CombatSettings::default();
    change(&mut settings);
    Rules::new(catalogue, settings).unwrap()
}

fn catalogue(units_file: &str) -> Catalogue {
    Catalogue::from_definition(&read_units(units_file.as_bytes()).unwrap()).unwrap()
}

fn to_the_last() -> Rules {
    rules_of(Catalogue::default(), |settings| settings.retreat = false)
}

fn force(rules: &Rules, roster: &str) -> Force {
    Force::parse(roster, rules.catalogue()).unwrap()
}

fn fight(rules: &Rules, a: &str, b: &str, runs: u32) -> Odds {
    odds(rules, &force(rules, a), &force(rules, b), runs, 1).unwrap()
}

/// A fight in which sides 0 and 1 are hostile to each other.
fn feud(seed: u64) -> Fight {
    let mut fight = Fight::new(seed);
    fight.set_enemies(0, 0b10).unwrap();
    fight.set_enemies(1, 0b01).unwrap();
    fight
}

fn fighter(rules: &Rules, key: u64, unit: &str) -> Fighter {
    Fighter::new(key, rules.catalogue().require(unit).unwrap())
}

/// Joins `count` of a unit, keyed from a million times the group's key.
fn join(fight: &mut Fight, rules: &Rules, group: Group, unit: &str, count: u64) {
    let first = fighter(rules, group.key * 1_000_000, unit);
    let fighters = (0..count).map(|at| Fighter::new(first.key + at, first.unit).autonomous(true));
    fight.join(rules, group, fighters).unwrap();
}

fn finish(fight: &mut Fight, rules: &Rules) -> Vec<Event> {
    let mut events = Vec::new();
    while fight.outcome().is_none() {
        events.extend(fight.step(rules));
        assert!(fight.rounds() < 100_000, "the fight never ends");
    }
    events
}

fn saved(fight: &Fight, rules: &Rules) -> Vec<u8> {
    postcard::to_allocvec(&fight.record(rules.catalogue()).unwrap()).unwrap()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

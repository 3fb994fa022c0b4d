//! Damage by area.

use alife_combat::*;
use alife_core::Chance;

const TRIES: u64 = 4000;

fn shell() -> Blast {
    let mut damage = DamageDefinition::default();
    (damage.infantry, damage.soft, damage.heavy) = (Some(1.0), Some(4.0), Some(8.0));
    Blast::new(40.0, &damage).unwrap()
}

fn exposed(rules: &Rules, unit: &str, metres: f64) -> Exposed {
    Exposed::new(Fighter::new(1, rules.catalogue().require(unit).unwrap()), metres)
}

/// The mean share of its health that one unit loses to one shell.
fn mean_loss(unit: &str, metres: f64, cover: f64) -> f64 {
    let rules = Rules::default();
    let loss = |seed| {
        let (mut one, group) = ([exposed(&rules, unit, metres)], Group::new(1, 0).cover(cover));
        shell().hit(&rules, group, &mut one, &mut Chance::new(seed)).unwrap();
        f64::from(FULL - one[0].fighter.health) / f64::from(FULL)
    };
    (0..TRIES).map(loss).sum::<f64>() / TRIES as f64
}

/// After how many near misses a group of eight runs, if it does within a hundred.
fn shells_to_break(rules: &Rules, unit: &str, cover: f64) -> Option<u32> {
    let (mut eight, mut group) = ([exposed(rules, unit, 40.0); 8], Group::new(1, 0).cover(cover));
    (1..=100).find(|_| {
        let shock = shell().hit(rules, group, &mut eight, &mut Chance::new(1)).unwrap();
        group.morale = shock.morale;
        shock.broke
    })
}

#[test]
fn damage_falls_with_distance_cover_and_armour() {
    let cases = [
        ("rifleman", 0.0, 0.0, 1.0),
        ("rifleman", 20.0, 0.0, 0.25),
        ("rifleman", 20.0, 1.0, 0.0625),
        ("rifleman", 40.0, 0.0, 0.0),
        ("tank", 7.0, 0.0, 8.0 / 4.0 / 12.0),
        ("tank", 14.0, 0.0, 0.0),
        // The shell has no damage against light armour.
        ("apc", 0.0, 0.0, 0.0),
    ];
    for (unit, metres, cover, expected) in cases {
        let found = mean_loss(unit, metres, cover);
        assert!((found - expected).abs() < 0.012, "{unit} at {metres} m: {found}");
    }
}

#[test]
fn near_misses_break_those_who_can_fear_and_cover_or_armour_delays_it() {
    let rules = Rules::default();
    assert_eq!(shells_to_break(&rules, "rifleman", 0.0), Some(7));
    assert_eq!(shells_to_break(&rules, "rifleman", 1.0), Some(27));
    assert_eq!(shells_to_break(&rules, "zombie", 0.0), None);
    assert_eq!(shells_to_break(&rules, "tank", 0.0), Some(76));

    let mut to_the_last = CombatSettings::default();
    to_the_last.retreat = false;
    let rules = Rules::new(Catalogue::default(), to_the_last).unwrap();
    assert_eq!(shells_to_break(&rules, "rifleman", 0.0), None);
}

#[test]
fn whoever_has_a_seat_is_safe_from_the_blast_itself() {
    let rules = Rules::default();
    let mut rider = [exposed(&rules, "rifleman", 0.0)];
    rider[0].fighter.seat = Some(Seat::Passenger(9));
    shell().hit(&rules, Group::new(1, 0), &mut rider, &mut Chance::new(1)).unwrap();
    assert_eq!(rider[0].fighter.health, FULL);
}

#[test]
fn bad_values_are_refused_and_harm_nobody() {
    assert!(Blast::new(0.0, &DamageDefinition::default()).is_err());
    let rules = Rules::default();
    let mut pair = [exposed(&rules, "rifleman", 0.0), exposed(&rules, "rifleman", f64::NAN)];
    assert!(shell().hit(&rules, Group::new(1, 0), &mut pair, &mut Chance::new(1)).is_err());
    assert_eq!(pair[0].fighter.health, FULL);
}

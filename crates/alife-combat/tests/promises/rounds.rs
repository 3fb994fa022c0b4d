//! What happens in a round, and what is reported of it.

use std::collections::BTreeMap;

use alife_combat::{Damage, Event, FULL, Fight, Fighter, Group, GroupStatus, Outcome, Rules, Seat};

use crate::{assert_near, catalogue, feud, fighter, finish, join, rules_of, to_the_last};

fn broke(events: &[Event], key: u64) -> bool {
    events.iter().any(|event| matches!(event, Event::Broke { group, .. } if *group == key))
}

/// A vehicle keyed 1 on side 0, with the given seats taken by riflemen keyed from 2.
fn mounted(rules: &Rules, seed: u64, vehicle: &str, seats: &[Seat]) -> Fight {
    let riders =
        seats.iter().zip(2..).map(|(&seat, key)| fighter(rules, key, "rifleman").seat(seat));
    let mut fight = feud(seed);
    fight.join(rules, Group::new(0, 0), riders.chain([fighter(rules, 1, vehicle)])).unwrap();
    fight
}

fn is_unhurt(fight: &Fight, group: u64) -> bool {
    fight.fighters_of(group).all(|each| each.health == FULL)
}

#[test]
fn events_alone_tell_the_whole_story_and_who_killed_whom() {
    let rules = to_the_last();
    let mut fight = feud(5);
    for (key, unit) in (0..).zip(["rifleman", "anti-tank", "apc", "car"]) {
        join(&mut fight, &rules, Group::new(key, key as u8 % 2), unit, 4);
    }
    let mut told: BTreeMap<u64, Fighter> = fight.fighters().map(|each| (each.key, *each)).collect();
    let events = finish(&mut fight, &rules);
    for &event in &events {
        let (group, fighter, by, health) = match event {
            Event::Wounded { group, fighter, by, health, .. } => (group, fighter, by, health),
            Event::Damaged { group, fighter, by, damage, .. } => {
                (group, fighter, by, FULL - damage.hull)
            }
            Event::Killed { group, fighter, by, .. }
            | Event::Destroyed { group, fighter, by, .. } => (group, fighter, by, 0),
            _ => continue,
        };
        assert_eq!(fight.group_of(fighter), Some(group));
        assert_ne!(fight.group_of(by).unwrap() % 2, group % 2);
        let known = told.get_mut(&fighter).unwrap();
        assert!(health < known.health);
        known.health = health;
    }
    assert!(fight.fighters().all(|each| each.health == told[&each.key].health));
    assert!(events.iter().any(|event| matches!(event, Event::Eliminated { .. })));
    assert_eq!(events.last(), Some(&Event::Ended(fight.outcome().unwrap())));
    assert_eq!(fight.step(&rules), []);
}

#[test]
fn rounds_are_simultaneous_so_both_duellists_can_fall() {
    let rules = rules_of(catalogue("[[unit]]\nname = 'ace'\nattack = 100\nwounds = 1"), |_| {});
    let mut fight = feud(1);
    join(&mut fight, &rules, Group::new(0, 0), "ace", 1);
    join(&mut fight, &rules, Group::new(1, 1), "ace", 1);
    fight.step(&rules);
    assert_eq!(fight.outcome().and_then(Outcome::holders), Some(0));
}

#[test]
fn an_essential_fighter_is_downed_and_never_killed() {
    let rules = to_the_last();
    let mut fight = feud(1);
    let hero = |key| fighter(&rules, key, "rifleman").essential(true);
    let party = [fighter(&rules, 1, "truck"), hero(2), hero(3).seat(Seat::Crew(1))];
    fight.join(&rules, Group::new(0, 0), party).unwrap();
    join(&mut fight, &rules, Group::new(1, 1), "tank", 1);
    let events = finish(&mut fight, &rules);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Downed { .. })).count(), 2);
    assert!(!events.iter().any(|event| matches!(event, Event::Killed { .. })));
}

#[test]
fn those_aboard_a_destroyed_vehicle_share_its_fate_whatever_their_group() {
    let rules = to_the_last();
    let mut fight = feud(1);
    let guest = fighter(&rules, 9, "rifleman").seat(Seat::Passenger(1));
    fight.join(&rules, Group::new(7, 0), [guest]).unwrap();
    fight.merge(&mut mounted(&rules, 0, "apc", &[Seat::Crew(1)])).unwrap();
    join(&mut fight, &rules, Group::new(1, 1), "tank", 1);
    let events = finish(&mut fight, &rules);
    const TANK: u64 = 1_000_000;
    let ends_so = matches!(
        events[..],
        [
            ..,
            Event::Destroyed { group: 0, fighter: 1, by: TANK, .. },
            Event::Killed { group: 7, fighter: 9, by: TANK, aboard: true, .. },
            Event::Killed { group: 0, fighter: 2, by: TANK, aboard: true, .. },
            Event::Eliminated { group: 7, .. },
            Event::Eliminated { group: 0, .. },
            Event::Ended(Outcome::Decided { holders: 0b10, .. }),
        ]
    );
    assert!(ends_so, "{events:?}");
}

#[test]
fn passengers_are_carried_off_by_a_vehicle_that_retreats() {
    let rules = rules_of(catalogue("[[unit]]\nname = 'truck'\nwounds = 50"), |_| {});
    let mut fight = mounted(&rules, 1, "truck", &[Seat::Crew(1)]);
    let guest = fighter(&rules, 9, "civilian").seat(Seat::Passenger(1));
    fight.join(&rules, Group::new(7, 0), [guest]).unwrap();
    join(&mut fight, &rules, Group::new(1, 1), "rifleman", 8);
    let events = finish(&mut fight, &rules);
    assert!(broke(&events, 0) && broke(&events, 7));
    assert!(is_unhurt(&fight, 7));
}

#[test]
fn a_vehicle_fights_only_with_a_crew_and_a_turret() {
    let rules = to_the_last();
    let hurts_anyone = |seats: &[Seat], turret| {
        let mut fight = mounted(&rules, 1, "tank", seats);
        fight.update(&rules, fight.fighter(1).unwrap().damage([0, 0, 0, turret, 0])).unwrap();
        join(&mut fight, &rules, Group::new(1, 1), "rifleman", 4);
        finish(&mut fight, &rules);
        !is_unhurt(&fight, 1)
    };
    assert!(hurts_anyone(&[Seat::Crew(1)], 9_999));
    assert!(!hurts_anyone(&[Seat::Crew(1)], FULL));
    assert!(!hurts_anyone(&[Seat::Passenger(1)], 0));
    assert!(!hurts_anyone(&[], 0));
}

#[test]
fn zombies_cannot_hurt_anyone_in_a_vehicle_but_its_passengers_can_fire() {
    let rules = Rules::default();
    let mut fight = mounted(&rules, 1, "truck", &[Seat::Crew(1), Seat::Passenger(1)]);
    join(&mut fight, &rules, Group::new(1, 1), "zombie", 20);
    let events = finish(&mut fight, &rules);
    assert!(is_unhurt(&fight, 0));
    let kills = events.iter().filter(|event| matches!(event, Event::Killed { by: 3, .. }));
    assert_eq!(kills.count(), 20, "zombies never break, and the driver never fires");
}

#[test]
fn damage_is_by_part_and_adds_to_what_was_there() {
    let rules = to_the_last();
    let mut parts_hit = [0; 5];
    for seed in 0..60 {
        let mut fight = feud(seed);
        let tank = fighter(&rules, 1, "tank").autonomous(true).damage([500, 100, 100, FULL, 100]);
        fight.join(&rules, Group::new(0, 0), [tank]).unwrap();
        join(&mut fight, &rules, Group::new(1, 1), "anti-tank", 1);
        let Event::Damaged { damage, .. } = finish(&mut fight, &rules)[0] else { panic!() };
        assert_eq!(damage.hull, 500 + 3334);
        let (before, after) = (<[u16; 5]>::from(tank.damage), <[u16; 5]>::from(damage));
        (0..5).for_each(|part| parts_hit[part] += u32::from(after[part] > before[part]));
        assert!(matches!(fight.fighter(1).unwrap().damage, Damage { hull: FULL, .. }));
    }
    assert!([1, 2, 4].iter().all(|&part| parts_hit[part] > 5), "{parts_hit:?}");
}

#[test]
fn ammunition_is_spent_at_the_rate_of_fire_until_the_fight_peters_out() {
    let rules =
        rules_of(catalogue("[[unit]]\nname = 'wall'\nweapons = []\ntoughness = 1000"), |_| {});
    let mut fight = feud(1);
    let squad = (0..50).map(|key| fighter(&rules, key, "rifleman").ammunition(60));
    fight.join(&rules, Group::new(0, 0), squad).unwrap();
    join(&mut fight, &rules, Group::new(1, 1), "wall", 5);
    (0..80).for_each(|_| _ = fight.step(&rules));
    let left = |fight: &Fight| {
        fight.fighters_of(0).map(|each| f64::from(each.ammunition.unwrap())).sum::<f64>()
    };
    assert_near(left(&fight) / 50.0, 60.0 - 80.0 * 0.5 * 0.75, 2.0);
    assert_eq!(fight.firing(), 50);
    finish(&mut fight, &rules);
    assert_eq!((fight.outcome(), left(&fight)), (Some(Outcome::Stalemate), 0.0));
    assert!(fight.rounds() < 300);
}

#[test]
fn skill_counts() {
    let rules = to_the_last();
    let wins = (0..300).filter(|&seed| {
        let mut fight = feud(seed);
        let veterans = (0..6).map(|key| fighter(&rules, key, "rifleman").skill(100));
        fight.join(&rules, Group::new(0, 0), veterans).unwrap();
        join(&mut fight, &rules, Group::new(1, 1), "rifleman", 6);
        finish(&mut fight, &rules);
        fight.outcome().and_then(Outcome::holders) == Some(1)
    });
    assert!((215..270).contains(&wins.count()));
}

#[test]
fn every_fight_ends_even_between_units_that_cannot_hurt_each_other() {
    let units = catalogue("[[unit]]\nname = 'feeble'\nattack = 0.000001");
    for retreat in [true, false] {
        let rules = rules_of(units.clone(), |settings| settings.retreat = retreat);
        let names: Vec<&str> = units.units().map(|(_, unit)| unit.name.as_str()).collect();
        for (a, b) in names.iter().flat_map(|a| names.iter().map(move |b| (*a, *b))) {
            let mut fight = feud(1);
            join(&mut fight, &rules, Group::new(0, 0), a, 2);
            join(&mut fight, &rules, Group::new(1, 1), b, 2);
            finish(&mut fight, &rules);
            if [("apc", "tank"), ("civilian", "truck"), ("feeble", "feeble")].contains(&(a, b)) {
                assert_eq!(fight.outcome() == Some(Outcome::Stalemate), a != "apc", "{a} v {b}");
            }
        }
    }
}

#[test]
fn a_distant_group_neither_fires_nor_is_hit_until_it_has_closed() {
    let rules = to_the_last();
    let mut fight = feud(1);
    join(&mut fight, &rules, Group::new(2, 0).distance(390.0), "rifleman", 50);
    join(&mut fight, &rules, Group::new(0, 0).distance(0.0), "rifleman", 50);
    join(&mut fight, &rules, Group::new(1, 1).distance(0.0), "rifleman", 50);
    let involves_the_far = |event: &Event| match *event {
        Event::Wounded { group, by, .. } | Event::Killed { group, by, .. } => {
            group == 2 || by >= 2_000_000
        }
        _ => false,
    };
    // 90 m at 2.25 m a round.
    assert!((0..40).all(|_| !fight.step(&rules).iter().any(involves_the_far)));
    assert_near(fight.group(2).unwrap().distance, 300.0, 0.001);
    assert!((0..5).any(|_| fight.step(&rules).iter().any(involves_the_far)));
}

#[test]
fn a_group_that_broke_is_out_of_the_fight_and_allies_count_together() {
    let rules = Rules::default();
    let mut fight = Fight::new(1);
    fight.set_enemies(31, 0b111).unwrap();
    for side in 0..3 {
        fight.set_enemies(side, 1 << 31).unwrap();
        join(&mut fight, &rules, Group::new(side.into(), side).morale(0), "rifleman", 10);
    }
    join(&mut fight, &rules, Group::new(8, 31).morale(0), "rifleman", 6);
    join(&mut fight, &rules, Group::new(9, 31), "rifleman", 10);
    assert!(broke(fight.step(&rules), 8));
    let fled: Vec<Fighter> = fight.fighters_of(8).copied().collect();
    finish(&mut fight, &rules);
    assert!(fight.fighters_of(8).eq(&fled));
    assert_eq!(fight.group(8).unwrap().status, GroupStatus::Retreating);
    assert_eq!(fight.outcome().and_then(Outcome::holders), Some(0b111));
}

#[test]
fn work_follows_the_number_of_fighters_even_with_five_thousand_groups() {
    let rules = Rules::default();
    let work = |groups: u64| {
        let mut fight = feud(1);
        (0..groups).for_each(|key| {
            join(&mut fight, &rules, Group::new(key, key as u8 % 2), "rifleman", 8)
        });
        (0..20).map(|_| (fight.step(&rules).len(), fight.work()).1).sum::<u64>() as f64 / 20.0
    };
    assert!((40_000.0..140_000.0).contains(&work(5000)));
    assert!(work(2) < 60.0);
}

#[test]
fn the_largest_load_of_ammunition_counts_down_like_any_other() {
    let (rules, mut fight) = (to_the_last(), feud(1));
    let squad = (0..8).map(|key| fighter(&rules, key, "rifleman").ammunition(u16::MAX));
    fight.join(&rules, Group::new(0, 0), squad).unwrap();
    join(&mut fight, &rules, Group::new(1, 1), "civilian", 8);
    finish(&mut fight, &rules);
    assert!(fight.fighters_of(0).all(|each| (65_400..65_530).contains(&each.ammunition.unwrap())));
}

#[test]
fn dismounts_leave_their_armour_only_when_it_is_in_danger_and_outlive_it() {
    let (rules, seats) = (to_the_last(), [Seat::Crew(1), Seat::Dismount(1), Seat::Passenger(1)]);
    let against = |unit, count, seed| {
        let mut fight = mounted(&rules, seed, "apc", &seats);
        join(&mut fight, &rules, Group::new(1, 1), unit, count);
        fight
    };
    let mut safe = against("rifleman", 30, 1);
    safe.step(&rules);
    assert_eq!(safe.firing(), 1);
    finish(&mut safe, &rules);
    assert!(is_unhurt(&safe, 0));
    let outlives = |seed| {
        let mut fight = against("anti-tank", 12, seed);
        fight.step(&rules);
        assert!(fight.firing() == 14, "{}", fight.firing());
        while fight.outcome().is_none() && fight.fighter(1).unwrap().health > 0 {
            fight.step(&rules);
        }
        let [crew, dismount, passenger] = [2, 3, 4].map(|key| fight.fighter(key).unwrap().health);
        assert_eq!([crew, passenger], [0, 0]);
        dismount > 0
    };
    assert!((0..20).filter(|seed| outlives(*seed)).count() > 5);
}

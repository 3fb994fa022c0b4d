//! Joining, leaving, merging, saving and refusing, in the middle of a fight.

use alife_combat::{
    Catalogue, Error, Event, Fight, Fighter, Group, GroupStatus, Outcome, Rules, Seat,
};

use crate::{catalogue, feud, fighter, finish, join, rules_of, saved, to_the_last};

fn under_way(rules: &Rules, seed: u64, first_key: u64) -> Fight {
    let mut fight = feud(seed);
    join(&mut fight, rules, Group::new(first_key, 0), "rifleman", 12);
    join(&mut fight, rules, Group::new(first_key + 1, 1).cover(0.4), "machine-gunner", 6);
    (0..12).for_each(|_| _ = fight.step(rules));
    fight
}

#[test]
fn a_fight_passes_to_the_host_and_back_with_no_damage_across_the_boundary() {
    let rules = to_the_last();
    let mut fight = under_way(&rules, 1, 0);
    let real: Vec<Fighter> = fight.fighters_of(0).copied().collect();
    assert!(real.iter().any(|each| each.health < 10_000));
    let state = fight.leave(0).unwrap();
    let enemy: Vec<Fighter> = fight.fighters().copied().collect();
    assert!(matches!(
        finish(&mut fight, &rules)[..],
        [Event::Ended(Outcome::Decided { holders: 0b10, .. })]
    ));
    assert!(fight.fighters().eq(&enemy));

    let group = Group::new(0, 0).morale(state.morale).distance(state.distance);
    fight.join(&rules, group, real.clone()).unwrap();
    assert_eq!((fight.group(0), fight.outcome()), (Some(state), None));
    assert!(fight.fighters_of(0).eq(&real));
    assert!(finish(&mut fight, &rules).len() > 10);
}

#[test]
fn merged_fights_keep_every_group_as_it_was() {
    let rules = Rules::default();
    let (mut first, mut second) = (under_way(&rules, 1, 0), under_way(&rules, 2, 2));
    second.step(&rules);
    second.set_enemies(1, 0b101).unwrap();
    join(&mut second, &rules, Group::new(4, 2), "civilian", 30);
    let groups: Vec<_> = first.groups().chain(second.groups()).collect();
    let fighters: Vec<_> = first.fighters().chain(second.fighters()).copied().collect();
    first.merge(&mut second).unwrap();
    assert!(first.groups().eq(groups) && first.fighters().eq(&fighters));
    assert_eq!(second.groups().count(), 0);
    assert!(
        finish(&mut first, &rules).iter().any(|e| matches!(e, Event::Wounded { group: 4, .. }))
    );
}

#[test]
fn peace_ends_a_fight_and_war_reopens_it() {
    let rules = to_the_last();
    let mut fight = under_way(&rules, 1, 0);
    (0..2).for_each(|side| fight.set_enemies(side, 0).unwrap());
    assert!(matches!(fight.step(&rules), [Event::Ended(Outcome::Decided { holders: 0b11, .. })]));
    fight.set_enemies(1, u32::MAX).unwrap();
    finish(&mut fight, &rules);
    assert_eq!(fight.outcome().and_then(Outcome::holders), Some(0b10));
}

#[test]
fn the_caller_can_destroy_heal_and_remove_fighters() {
    let rules = to_the_last();
    let mut fight = feud(1);
    let (car, driver) = (fighter(&rules, 1, "car"), fighter(&rules, 2, "rifleman"));
    fight.join(&rules, Group::new(0, 0), [car, driver.seat(Seat::Crew(1))]).unwrap();
    join(&mut fight, &rules, Group::new(1, 1), "civilian", 1);
    fight.update(&rules, car.health(0)).unwrap();
    assert_eq!(
        (fight.fighter(1).unwrap().damage.hull, fight.fighter(2).unwrap().health),
        (10_000, 0)
    );
    assert!(matches!(fight.step(&rules)[0], Event::Eliminated { group: 0, .. }));

    fight.update(&rules, driver).unwrap();
    fight.step(&rules);
    assert_eq!((fight.group(0).unwrap().status, fight.outcome()), (GroupStatus::Fighting, None));
    assert_eq!(fight.remove(2), Ok(driver));
    assert!(matches!(fight.step(&rules)[0], Event::Eliminated { group: 0, .. }));
}

#[test]
fn results_depend_on_the_seed_and_not_on_keys_or_reused_memory() {
    let rules = Rules::default();
    let story = |mut fight: Fight| {
        finish(&mut fight, &rules);
        (fight.rounds(), fight.fighters().map(|each| each.health).collect::<Vec<_>>())
    };
    assert_eq!(story(under_way(&rules, 1, 0)), story(under_way(&rules, 1, 77)));
    assert_ne!(story(under_way(&rules, 1, 0)), story(under_way(&rules, 2, 0)));
    let mut reused = under_way(&rules, 9, 0);
    reused.reset(4);
    assert_eq!(saved(&reused, &rules), saved(&Fight::new(4), &rules));
}

/// Changing this figure changes every saved campaign's future, on every platform.
#[test]
fn one_fight_is_pinned() {
    let rules = Rules::default();
    let mut fight = under_way(&rules, 1, 0);
    finish(&mut fight, &rules);
    let hash = saved(&fight, &rules)
        .iter()
        .fold(0_u64, |hash, &byte| hash.wrapping_mul(257).wrapping_add(byte.into()));
    assert_eq!((fight.rounds(), hash), (30, 15_351_269_195_603_241_157));
}

#[test]
fn a_save_names_its_units_so_it_outlives_the_catalogues_order() {
    let rules = rules_of(catalogue("[[unit]]\nname = 'guard'"), |_| {});
    let later = rules_of(
        catalogue("[[unit]]\nname = 'other'\nattack = 9\n[[unit]]\nname = 'guard'"),
        |_| {},
    );
    let mut fight = under_way(&rules, 1, 0);
    join(&mut fight, &rules, Group::new(5, 1), "guard", 3);
    let record = fight.record(rules.catalogue()).unwrap();
    let mut restored = Fight::restore(&record, later.catalogue()).unwrap();
    assert_eq!(finish(&mut restored, &later), finish(&mut fight, &rules));
    let refusal = Fight::restore(&record, &Catalogue::default()).unwrap_err();
    assert!(refusal.to_string().starts_with("there is no unit `guard`"));
    assert!(matches!(fight.record(&Catalogue::default()), Err(Error::ForeignUnit(_))));
}

#[test]
fn new_rules_take_effect_at_the_next_round() {
    let mut fight = under_way(&Rules::default(), 1, 0);
    let harmless =
        "[[unit]]\nname = 'rifleman'\nattack = 0\n[[unit]]\nname = 'machine-gunner'\nattack = 0";
    assert_eq!(
        fight.step(&rules_of(catalogue(harmless), |s| s.retreat = false)),
        [Event::Ended(Outcome::Stalemate)]
    );
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let rules = Rules::default();
    let mut fight = under_way(&rules, 1, 0);
    let before = saved(&fight, &rules);
    let (group, man) = (Group::new(5, 0), fighter(&rules, 50, "rifleman"));
    let tank = fighter(&rules, 51, "tank");
    let stranger = Fighter::new(52, catalogue("[[unit]]\nname = 'x'").id("x").unwrap());
    for (group, second, cause) in [
        (Group::new(1, 0), tank, "group 1 is in the fight already"),
        (Group::new(5, 32), tank, "side is 32"),
        (group.cover(f64::NAN), tank, "cover is NaN"),
        (group.edge(0.0), tank, "edge is 0"),
        (group.distance(f64::INFINITY), tank, "distance is inf"),
        (group.morale(10_001), tank, "morale is 10001"),
        (group, man, "fighter 50 is in the fight already"),
        (group, tank.health(10_001), "health is 10001"),
        (group, tank.skill(101), "skill is 101"),
        (group, tank.damage([0, 0, 0, 0, 10_001]), "damage is 10001"),
        (group, tank.seat(Seat::Crew(50)), "fighter 51 is a vehicle"),
        (group, stranger, "the catalogue has no unit number"),
    ] {
        let refusal = fight.join(&rules, group, [man, second]).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    assert_eq!(fight.leave(5), Err(Error::UnknownGroup(5)));
    assert_eq!(fight.remove(50), Err(Error::UnknownFighter(50)));
    assert_eq!(fight.update(&rules, man), Err(Error::UnknownFighter(50)));
    assert_eq!(fight.merge(&mut fight.clone()), Err(Error::DuplicateGroup(0)));
    assert!(fight.set_enemies(32, 1).is_err());
    assert_eq!(saved(&fight, &rules), before);
}

//! Any calls in any order: a fight that is saved and loaded all the time matches one that never is.

use alife_combat::{Fight, Fighter, Group, Rules, Seat};
use alife_core::Chance;
use proptest::prelude::*;

use crate::{feud, finish, saved};

fn any_fighter(rules: &Rules, chance: &mut Chance) -> Fighter {
    let units: Vec<_> = rules.catalogue().units().map(|(id, _)| id).collect();
    let unit = if chance.happens(0.5) { units[0] } else { *chance.pick(&units).unwrap() };
    let mut fighter = Fighter::new(chance.below(120), unit).autonomous(chance.happens(0.5));
    fighter.health = chance.below(14_000).saturating_sub(1000).min(10_000) as u16;
    fighter.ammunition = chance.happens(0.4).then(|| chance.below(60) as u16);
    let seat = [Seat::Crew, Seat::Passenger, Seat::Dismount][chance.below(3) as usize];
    fighter.seat = (unit == units[0] && chance.happens(0.6)).then(|| seat(chance.below(120)));
    fighter
}

fn any_join(fight: &mut Fight, rules: &Rules, chance: &mut Chance) -> bool {
    let group =
        Group::new(chance.below(16), chance.below(3) as u8).distance(chance.range(0.0, 400.0));
    let group = group.cover(chance.fraction()).morale(chance.below(10_001) as u16);
    fight.join(rules, group, (0..chance.below(7)).map(|_| any_fighter(rules, chance))).is_ok()
}

fn any_call(fight: &mut Fight, rules: &Rules, mut chance: Chance) -> bool {
    match chance.below(12) {
        0..4 => any_join(fight, rules, &mut chance),
        4 => fight.leave(chance.below(16)).is_ok(),
        5 => fight.remove(chance.below(120)).is_ok(),
        6 | 7 => fight.update(rules, any_fighter(rules, &mut chance)).is_ok(),
        8 => fight.set_enemies(chance.below(3) as u8, chance.below(8) as u32).is_ok(),
        9 => {
            let mut other = feud(0);
            any_join(&mut other, rules, &mut chance);
            fight.merge(&mut other).is_ok()
        }
        _ => true,
    }
}

proptest! {
    #![proptest_config(alife_testkit::seeded(150))]

    #[test]
    fn loading_and_going_on_is_the_same_as_never_having_stopped(seed: u64) {
        let rules = Rules::default();
        let (mut steady, mut loaded) = (feud(seed), feud(seed));
        for call in 0..80 {
            let chance = Chance::new(seed).subject(call);
            let before = saved(&steady, &rules);
            loaded = Fight::restore(&postcard::from_bytes(&saved(&loaded, &rules)).unwrap(), rules.catalogue()).unwrap();
            let accepted = any_call(&mut steady, &rules, chance.clone());
            prop_assert_eq!(any_call(&mut loaded, &rules, chance), accepted);
            prop_assert!(accepted || saved(&steady, &rules) == before);
            for _ in 0..call % 4 {
                let before: Vec<Fighter> = steady.fighters().copied().collect();
                prop_assert_eq!(steady.step(&rules), loaded.step(&rules));
                prop_assert_eq!((steady.work(), steady.firing()), (loaded.work(), loaded.firing()));
                for (old, new) in before.iter().zip(steady.fighters()) {
                    prop_assert!(new.key == old.key && new.health <= old.health && new.ammunition <= old.ammunition);
                }
            }
            prop_assert_eq!(saved(&steady, &rules), saved(&loaded, &rules));
        }
        prop_assert_eq!(finish(&mut steady, &rules), finish(&mut loaded, &rules));
    }
}

use std::collections::BTreeMap;

use alife_rate::{Cooldowns, Refusal};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::{bytes, refusal, reloaded, unruly_clock};

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn cooldowns_match_a_plain_map_and_a_twin_that_keeps_reloading(
        clock in unruly_clock(300),
        asks in prop::collection::vec((0..24_u64, 0..400_u64, prop::bool::weighted(0.05)), 300),
    ) {
        let (mut table, mut twin) = (Cooldowns::<7>::new(), Cooldowns::<7>::new());
        let (mut plain, mut latest) = (BTreeMap::new(), 0);
        for (now, (key, micros, cancel)) in clock.into_iter().zip(asks) {
            latest = now.clamp(latest, u64::MAX - 1);
            plain.retain(|_, until| latest < *until);
            let expected = match plain.get(&key) {
                Some(_) => Err(Refusal::Cooling),
                None if micros == 0 => Ok(()),
                None if plain.len() == 7 => Err(Refusal::Full),
                None => {
                    plain.insert(key, latest.saturating_add(micros));
                    Ok(())
                }
            };
            for table in [&mut table, &mut twin] {
                prop_assert_eq!(table.try_start(now, key, micros), expected);
                prop_assert_eq!(table.running(now), plain.len());
                prop_assert_eq!(table.remaining(now, key), plain.get(&key).map_or(0, |until| until - latest));
                if cancel {
                    table.cancel(key);
                }
            }
            plain.retain(|other, _| !cancel || *other != key);
            twin = reloaded(&twin);
            prop_assert_eq!(bytes(&twin), bytes(&table));
        }
    }
}

#[test]
fn a_small_table_serves_any_number_of_keys_in_turn() {
    let mut table = Cooldowns::<16>::new();
    assert!((0..100_000).all(|key| table.try_start(key, key, 16).is_ok()));
    assert_eq!(table.try_start(99_999, 0, 16), Err(Refusal::Full));
}

#[test]
fn a_cooldown_holds_at_the_end_of_time_and_across_a_rebase() {
    let mut table = Cooldowns::<2>::new();
    assert_eq!(table.try_start(u64::MAX, 1, 5), Ok(()));
    assert_eq!(table.try_start(u64::MAX, 1, 5), Err(Refusal::Cooling));

    let mut table = Cooldowns::<2>::new();
    table.try_start(9_000, 1, 5).unwrap();
    table.try_start(9_100, 2, 500).unwrap();
    table.rebase(10);
    assert_eq!((table.remaining(10, 1), table.remaining(10, 2)), (0, 500));
    assert_eq!(table.try_start(10, 3, 5), Ok(()));
}

#[test]
fn impossible_cooldowns_do_not_load() {
    let mut table = Cooldowns::<2>::new();
    table.try_start(10, 1, 5).unwrap();
    assert!(refusal(&table, "[1,15]", "[1,15],[1,16]").contains("listed twice"));
    assert!(refusal(&table, "[1,15]", "[1,10]").contains("has ended"));
    assert!(refusal(&table, "[1,15]", "[1,15],[2,15],[3,15]").contains("invalid length"));
}

#[test]
fn tables_are_equal_when_the_same_cooldowns_run() {
    let table = |cooldowns: &[(u64, u64)]| {
        let mut table = Cooldowns::<4>::new();
        cooldowns.iter().for_each(|&(key, micros)| table.try_start(0, key, micros).unwrap());
        table.try_start(10, 99, 0).unwrap();
        table
    };
    assert_eq!(table(&[(1, 50), (2, 60)]), table(&[(3, 5), (2, 60), (1, 50)]));
    assert_ne!(table(&[(1, 50)]), table(&[(1, 51)]));
    assert_ne!(table(&[(1, 50)]), table(&[(1, 50), (2, 60)]));
    assert_ne!(table(&[]), Cooldowns::new());
}

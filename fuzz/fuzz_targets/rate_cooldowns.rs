//! Cooldowns against a plain map, starting from any saved bytes.
#![no_main]

use std::collections::BTreeMap;

use alife_rate::{Cooldowns, Refusal};
use arbitrary::Arbitrary;

const ROOM: usize = 5;

#[derive(Debug, Arbitrary)]
enum Step {
    Start { step: i8, key: u8, micros: u8 },
    StartAt { now: u64, key: u64, micros: u64 },
    Cancel(u8),
    Rebase(u64),
    Reload,
}

/// The latest time, and when each running cooldown ends.
fn contents(table: &Cooldowns<ROOM>) -> (u64, BTreeMap<u64, u64>) {
    postcard::from_bytes(&postcard::to_allocvec(table).unwrap()).unwrap()
}

libfuzzer_sys::fuzz_target!(|input: (Vec<Step>, &[u8])| {
    let (steps, saved) = input;
    let mut table: Cooldowns<ROOM> = postcard::from_bytes(saved).unwrap_or_default();
    let (mut latest, mut ends) = contents(&table);
    for step in steps {
        let mut start = None;
        match step {
            Step::Start { step, key, micros } => {
                start =
                    Some((latest.saturating_add_signed(step.into()), key.into(), micros.into()));
            }
            Step::StartAt { now, key, micros } => start = Some((now, key, micros)),
            Step::Cancel(key) => {
                table.cancel(key.into());
                ends.remove(&key.into());
            }
            Step::Rebase(now) => {
                table.rebase(now);
                let before = std::mem::replace(&mut latest, now.min(u64::MAX - 1));
                ends.values_mut().for_each(|end| *end = latest.saturating_add(*end - before));
            }
            Step::Reload => {
                table = postcard::from_bytes(&postcard::to_allocvec(&table).unwrap()).unwrap()
            }
        }
        if let Some((now, key, micros)) = start {
            latest = now.clamp(latest, u64::MAX - 1);
            ends.retain(|_, end| latest < *end);
            let outcome = table.try_start(now, key, micros);
            if ends.contains_key(&key) {
                assert_eq!(outcome, Err(Refusal::Cooling));
            } else if micros > 0 && ends.len() == ROOM {
                assert_eq!(outcome, Err(Refusal::Full));
            } else {
                assert_eq!(outcome, Ok(()));
                ends.extend((micros > 0).then_some((key, latest.saturating_add(micros))));
            }
        }
        assert_eq!(contents(&table), (latest, ends.clone()));
    }
});

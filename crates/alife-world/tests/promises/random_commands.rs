//! `ALIFE_SEEDS=5000` tries more seeds than the quick run does, and `ALIFE_SEED=7` only that one.

use std::panic::catch_unwind;

use alife_core::Chance;

use crate::chaos::{self, Dice};

impl Dice for Chance {
    fn below(&mut self, bound: usize) -> usize {
        Chance::below(self, bound as u64) as usize
    }
}

/// Runs a check for each seed, of which the quick run has `quick`, and names those that fail.
/// Gives the mean of each count that the check makes of what it covered.
pub(crate) fn for_seeds<const N: usize>(
    quick: u64,
    check: fn(&mut Chance) -> [u64; N],
) -> [u64; N] {
    let read = |name| std::env::var(name).ok().map(|number| number.parse::<u64>().unwrap());
    let seeds = match read("ALIFE_SEED") {
        Some(seed) => seed..seed + 1,
        None => 0..read("ALIFE_SEEDS").unwrap_or(quick),
    };
    let (count, mut sums, mut failed) = (seeds.end - seeds.start, [0; N], Vec::new());
    for seed in seeds {
        match catch_unwind(|| check(&mut Chance::new(seed))) {
            Ok(counts) => sums.iter_mut().zip(counts).for_each(|(sum, more)| *sum += more),
            Err(_) => failed.push(seed),
        }
        if failed.len() == 12 {
            break;
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    sums.map(|sum| sum / count)
}

#[test]
fn pending_records_are_of_their_moment_whatever_the_world_does_next() {
    let [changed] = for_seeds(30, |chance| {
        let mut world = chaos::play(chance, 150);
        let (then, (durable, resume)) = (chaos::bytes(&world), world.pending_records());
        assert_eq!(durable.time(), world.now());
        for _ in 0..60 {
            let command = chaos::command(&world, chance);
            _ = world.edit().apply(command);
            chaos::run(&mut world, 4);
        }
        assert!(postcard::to_allocvec(&(durable.finish(), resume.finish())).unwrap() == then);
        assert_eq!(world.audit(), Ok(()));
        [u64::from(chaos::bytes(&world) != then)]
    });
    assert_eq!(changed, 1, "every world went on");
}

#[test]
fn random_commands_break_no_link_miss_no_meeting_and_survive_any_save() {
    let [legs] = for_seeds(100, |chance| [chaos::play(chance, 400).counters().legs]);
    assert!(legs > 10, "only {legs} legs were travelled for each seed");
}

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
fn random_commands_break_no_link_miss_no_meeting_and_survive_any_save() {
    let [legs] = for_seeds(100, |chance| [chaos::play(chance, 400).counters().legs]);
    assert!(legs > 10, "only {legs} legs were travelled for each seed");
}

//! Which seeds a batch runs.

use std::str::FromStr;

const MOST_SEEDS: u64 = 1_000_000;

/// Numbers and ranges, parted by commas. A range includes both its ends.
#[derive(Debug, Clone)]
pub(crate) struct Seeds(Vec<u64>);

/// One of several equal parts of a batch, counted from 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shard {
    number: usize,
    of: usize,
}

impl Seeds {
    /// One shard's seeds. They are dealt out in turn, so that each shard gets an equal share of any
    /// range.
    pub(crate) fn of_shard(&self, shard: Shard) -> Vec<u64> {
        self.0.iter().copied().skip(shard.number - 1).step_by(shard.of).collect()
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| {
            word.trim().parse::<u64>().map_err(|_| "write seeds as 1..100, or as 3,5,8".to_owned())
        };
        let mut seeds = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once("..").unwrap_or((part, part));
            let (first, last) = (number(first)?, number(last.trim_start_matches('='))?);
            let more = last.checked_sub(first).ok_or_else(|| format!("{part} runs backwards"))?;
            if more >= MOST_SEEDS - seeds.len() as u64 {
                return Err(format!("a batch has at most {MOST_SEEDS} seeds"));
            }
            seeds.extend(first..=last);
        }
        seeds.sort_unstable();
        seeds.dedup();
        Ok(Self(seeds))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let parts = text.split_once('/').and_then(|(n, of)| n.parse().ok().zip(of.parse().ok()));
        let shard = parts.map(|(number, of)| Self { number, of });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("write a shard as 2/8, from 1/8 to 8/8")
    }
}

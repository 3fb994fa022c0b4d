//! How long a run took on this machine.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct Timing {
    pub(crate) setup_s: f64,
    pub(crate) simulate_s: f64,
    pub(crate) frame_p99_us: u64,
    pub(crate) frame_max_us: u64,
}

/// How many frames took each whole number of microseconds, rounded up.
#[derive(Debug, Default)]
pub(crate) struct FrameTimes(BTreeMap<u64, u64>);

impl FrameTimes {
    pub(crate) fn add(&mut self, frame: Duration) {
        let micros = u64::try_from(frame.as_nanos().div_ceil(1000)).unwrap_or(u64::MAX);
        *self.0.entry(micros).or_default() += 1;
    }

    pub(crate) fn timing(&self, setup: Duration, simulate: Duration) -> Timing {
        Timing {
            setup_s: setup.as_secs_f64(),
            simulate_s: simulate.as_secs_f64(),
            frame_p99_us: self.percentile(99),
            frame_max_us: self.percentile(100),
        }
    }

    fn percentile(&self, percent: u64) -> u64 {
        let (rank, mut seen) = ((self.0.values().sum::<u64>() * percent).div_ceil(100), 0);
        let reaches_rank = |(_, frames): &(&u64, &u64)| {
            seen += **frames;
            seen >= rank
        };
        self.0.iter().find(reaches_rank).map_or(0, |(micros, _)| *micros)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_frame_in_a_hundred_is_the_maximum_but_not_the_percentile() {
        let mut frames = FrameTimes::default();
        (1..=99).chain([5000]).for_each(|micros| frames.add(Duration::from_micros(micros)));
        let timing = frames.timing(Duration::ZERO, Duration::ZERO);
        assert_eq!((timing.frame_p99_us, timing.frame_max_us), (99, 5000));
    }
}

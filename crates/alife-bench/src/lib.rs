//! What the benchmarks share: taking turns with peers, counting allocations, and the report.

mod allocations;
mod report;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

pub use allocations::{CountingAllocator, allocations, bytes_in_use};
pub use report::{Case, Report};

/// The nanoseconds that `work` takes, and what it returned.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64() * 1e9, result)
}

/// The middle sample.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}

/// Each runner's median nanoseconds. They take turns, so a slow spell of the machine hits them all.
pub fn in_turn(rounds: usize, runners: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let mut samples = vec![Vec::new(); runners.len()];
    for _ in 0..rounds {
        for (runner, samples) in runners.iter_mut().zip(&mut samples) {
            samples.push(timed(runner).0);
        }
    }
    samples.into_iter().map(median).collect()
}

/// A file of the public data sets, which lie in `shared/data` beside the checkout. Says on standard
/// error when it is absent.
pub fn data_file(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !path.exists() {
        eprintln!("skipped: the cases that need shared/data/{name}");
        return None;
    }
    Some(path)
}

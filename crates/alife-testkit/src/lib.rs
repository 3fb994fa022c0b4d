//! What the workspace's own tests share.

mod layout;

use std::path::PathBuf;

pub use layout::assert_layout;
use proptest::test_runner::{Config, RngSeed};

/// A file or folder under `shared`, beside the checkout, such as `data/malta/heights.asc`. Mark a test
/// that calls this `#[ignore = "needs the real maps in ../shared"]`, and `cargo xtask ci` runs it.
///
/// # Panics
///
/// If it is not there, so that no test passes for lack of its data.
pub fn shared_file(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    assert!(
        path.exists(),
        "../shared/{name} is missing; see \"Real data\" in docs/contributing.md"
    );
    path
}

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The example on the project's front page runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

//! What the workspace's own tests share.

mod layout;

use std::io::Write;
use std::path::PathBuf;

pub use layout::assert_layout;
use proptest::test_runner::{Config, RngSeed};

/// A file or folder under `shared`, beside the checkout, such as `data/malta/heights.asc`. When it
/// is absent this says that the test is skipped.
///
/// # Panics
///
/// When `CI` is set and `shared` is there without the file.
pub fn shared_file(name: &str) -> Option<PathBuf> {
    let shared = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let path = shared.join(name);
    if path.exists() {
        return Some(path);
    }
    assert!(std::env::var_os("CI").is_none() || !shared.exists(), "shared/{name} is missing");
    // Written to the stream itself, since the harness hides `eprintln!` from a test that passes.
    let _ = writeln!(std::io::stderr(), "skipped: this test needs shared/{name}");
    None
}

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The example on the project's front page runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

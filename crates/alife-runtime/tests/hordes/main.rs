//! What hordes and the outbreak promise in a runtime.

mod formation;
#[allow(dead_code, reason = "the other test binary uses the rest")]
#[path = "../promises/host.rs"]
mod host;
mod outbreak;
mod roaming;
mod unruly;

use alife_runtime::{LoadOptions, Runtime};

/// Saves and loads in place.
fn reload(runtime: &mut Runtime, options: &LoadOptions) {
    let bytes = runtime.snapshot().unwrap().to_bytes().unwrap();
    assert_eq!(runtime.load(&bytes, options).unwrap().resumed, options.resume);
}

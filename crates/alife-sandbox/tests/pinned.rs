//! One scene gives one hash, on every platform and in every profile: `cargo xtask ci platforms`.
//!
//! It has no test harness, so that it also runs as bare WebAssembly, where only its status is seen.

mod scene;

use std::process::ExitCode;

use alife_runtime::SIMULATION_REVISION;

/// A revision, and the scene's hash in it. A change that alters the hash must raise the revision.
const PINNED: (u32, u64) = (4, 0x4dfb_369f_3ea7_ad96);

fn main() -> ExitCode {
    // Test runners ask for a list before they run anything.
    if std::env::args().any(|argument| argument == "--list") {
        return ExitCode::SUCCESS;
    }
    let hash = scene::play().runtime().state_hash().unwrap();
    println!("in revision {SIMULATION_REVISION} the pinned scene ends with the hash {hash:#018x}");
    if (SIMULATION_REVISION, hash) == PINNED {
        return ExitCode::SUCCESS;
    }
    eprintln!("but it is pinned to {:#018x}, in revision {}", PINNED.1, PINNED.0);
    ExitCode::FAILURE
}

//! The property test of `alife_horde` for outbreaks, on scripts that the fuzzer steers: no cap is
//! passed, no slot leaks, and a save changes nothing, whatever the host answers.
#![no_main]

#[path = "../../crates/alife-horde/tests/promises/unruly/outbreak.rs"]
mod host;
#[path = "../../crates/alife-horde/tests/promises/unruly/script.rs"]
mod script;

libfuzzer_sys::fuzz_target!(|script: &[u8]| host::play(script));

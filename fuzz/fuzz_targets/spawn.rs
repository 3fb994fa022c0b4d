//! Drives `alife_spawn` with a faulty host, changing sets and damaged saves. The model that the
//! crate's property test uses checks the caps, that nobody is lost, doubled or raised, that a
//! reloaded twin never differs, and that every queue drains once faults stop.
#![no_main]

#[path = "../../crates/alife-spawn/tests/promises/model/mod.rs"]
mod model;

/// A shorter script ends before much has spawned, so it is repeated up to this length.
const SHORTEST: usize = 600;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let repeated = input.iter().cycle().take(input.len().max(SHORTEST)).enumerate();
    // Each repeat is stirred, so that it makes other choices than the last.
    let stirred = repeated.map(|(at, byte)| {
        byte.wrapping_mul((at / input.len()) as u8 | 1) ^ (at / input.len()) as u8
    });
    model::play(&stirred.collect::<Vec<u8>>());
});

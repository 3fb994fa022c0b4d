//! A saved world with damaged bytes: an error or a sound world, never a panic or a hang.

#![no_main]

#[allow(dead_code, reason = "each target uses a part of it")]
#[path = "../../crates/alife-world/tests/promises/chaos.rs"]
mod chaos;

use chaos::Bytes;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|data: &[u8]| {
    let (damage, history) = data.split_at(data.len().min(96));
    let world: alife_world::World = chaos::play(&mut Bytes(history), (history.len() / 12).min(80));
    chaos::load_damaged(&world, &mut Bytes(damage));
});

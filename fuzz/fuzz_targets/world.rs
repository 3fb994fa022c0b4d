//! Random commands on a world and on a twin that keeps being saved and loaded.

#![no_main]

#[allow(dead_code, reason = "each target uses a part of it")]
#[path = "../../crates/alife-world/tests/promises/chaos.rs"]
mod chaos;

use chaos::Bytes;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|data: &[u8]| {
    let world: alife_world::World = chaos::play(&mut Bytes(data), (data.len() / 12).min(300));
    assert_eq!(chaos::reloaded(&world).record(), world.record());
});

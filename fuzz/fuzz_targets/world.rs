//! Random commands on a world and on a twin that keeps being saved and loaded.

#![no_main]

#[allow(dead_code, reason = "each target uses a part of it")]
#[path = "../../crates/alife-world/tests/promises/chaos.rs"]
mod chaos;

use alife_core::Chance;
use alife_world::World;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|data: &[u8]| {
    // A fixed tail lets even a short input play a whole game.
    let mut tail = Chance::new(0);
    let rolls: Vec<u8> = data.iter().copied().chain((0..2000).map(|_| tail.bits() as u8)).collect();
    let world: World = chaos::play(&mut chaos::Bytes(&rolls), (rolls.len() / 20).min(300));
    assert_eq!(chaos::reloaded(&world).durable_record(), world.durable_record());
});

//! A saved world with damaged bytes: an error or a sound world, never a panic or a hang.

#![no_main]

#[allow(dead_code, reason = "each target uses a part of it")]
#[path = "../../crates/alife-world/tests/promises/chaos.rs"]
mod chaos;

use std::sync::LazyLock;

use alife_core::Chance;
use alife_world::World;
use chaos::{Bytes, Dice};
use libfuzzer_sys::fuzz_target;

static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let mut chance = Chance::new(0);
    let rolls: Vec<u8> = (0..200_000).map(|_| chance.bits() as u8).collect();
    let mut dice = Bytes(&rolls);
    (0..16).map(|_| chaos::play(&mut dice, 250)).collect()
});

fuzz_target!(|data: &[u8]| {
    let mut dice = Bytes(data);
    chaos::load_damaged(&WORLDS[dice.below(WORLDS.len())], &mut dice);
});

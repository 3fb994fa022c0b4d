use alife_core::Chance;

use crate::chaos::{self, Dice};

impl Dice for Chance {
    fn below(&mut self, bound: usize) -> usize {
        Chance::below(self, bound as u64) as usize
    }
}

#[test]
fn random_commands_break_no_link_miss_no_meeting_and_survive_any_save() {
    let seeds = std::env::var("ALIFE_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut legs = 0;
    for seed in 0..seeds {
        println!("seed {seed}");
        legs += chaos::play(&mut Chance::new(seed), 400).counters().legs;
    }
    assert!(legs > seeds * 10, "only {legs} legs were travelled");
}

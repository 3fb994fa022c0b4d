//! The whole machine under random play and a faulty host.

use alife_core::Chance;
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::model::play;

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn caps_hold_nobody_is_lost_doubled_or_raised_and_queues_drain_once_faults_stop(
        script in prop::collection::vec(any::<u8>(), 0..1500),
    ) {
        play(&script);
    }
}

#[test]
fn random_play_reaches_every_kind_of_fault() {
    let mut chance = Chance::new(1);
    let mut totals = [0; 5];
    for _ in 0..10 {
        let script: Vec<u8> = (0..2000).map(|_| chance.bits() as u8).collect();
        let seen = play(&script);
        let counts = [seen.spawned, seen.evicted, seen.failed, seen.timed_out, seen.late_spawns];
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
    }
    assert!(totals.iter().all(|total| *total >= 10), "{totals:?}");
}

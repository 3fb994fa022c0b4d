//! Seeded random worlds. `cargo xtask sim` runs many more.

use alife_sandbox::sim::{self, Worlds};

#[test]
fn random_worlds_keep_every_promise_and_come_to_rest() {
    let worlds = Worlds::new().unwrap();
    let run = |seed| sim::run(&worlds, seed).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let totals: Vec<_> = (0..10).map(run).collect();
    assert!(totals.iter().any(|it| it.fights_started > 0 && it.members_despawned > 0));
    assert_eq!(run(3), totals[3]);
}

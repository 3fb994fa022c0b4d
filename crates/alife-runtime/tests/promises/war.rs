//! A small war on a generated island, end to end.

use alife_runtime::*;

use crate::host::{Host, builder, island};

fn war(seed: u64) -> Host {
    let mut host = Host::new(
        builder(island(), &["spawn.max_groups=4", "spawn.radius=600", "routes.memory=high"])
            .seed(seed),
    );
    let mut chance = Chance::new(5);
    for number in 0..80 {
        let template =
            ["rifle-squad", "rifle-squad", "motorised-squad", "tank", "patrol-boat"][number % 5];
        let mode = host.runtime.world().template_mode(template).unwrap();
        let mut spot = || {
            let near = chance.point_within(Point::new(3000.0, 3000.0), 2500.0);
            host.runtime.senses().standing_near(mode, near.into(), 3000.0).unwrap()
        };
        let (start, goals) = (spot(), [spot(), spot()]);
        let group = host.add(template, ["blue", "red"][number % 2], start);
        host.runtime.edit().order(group, Order::patrol(goals)).unwrap();
    }
    host
}

fn walk_across(
    host: &mut Host,
    seconds: std::ops::Range<u64>,
    mut each_second: impl FnMut(&mut Host),
) {
    for second in seconds {
        host.stand([500.0 + second as f64 * 8.0, 3000.0]);
        host.run(1);
        each_second(host);
    }
}

#[test]
fn a_war_moves_fights_spawns_and_balances() {
    let mut host = war(1);
    walk_across(&mut host, 0..600, |host| assert_eq!(host.runtime.world().audit(), Ok(())));
    let totals = host.runtime.totals();
    assert!(totals.fights_started > 5 && totals.members_despawned > 10, "{totals:?}");
    assert_eq!(totals.peak_real_groups, 4);
    assert!(host.runtime.world().ledger().dead() > 10);
}

#[test]
fn a_war_that_is_saved_and_loaded_each_second_is_the_same_war() {
    let (mut steady, mut twin) = (war(1), war(1));
    let mut hashes = Vec::new();
    walk_across(&mut steady, 0..300, |host| hashes.push(host.runtime.state_hash().unwrap()));
    let mut hashes = hashes.into_iter();
    walk_across(&mut twin, 0..300, |host| {
        let bytes = host.runtime.snapshot().unwrap().to_bytes().unwrap();
        assert!(host.runtime.load(&bytes, &LoadOptions::resume()).unwrap().resumed);
        assert_eq!(Some(host.runtime.state_hash().unwrap()), hashes.next(), "{:?}", host.runtime);
    });
    assert_eq!(steady.requests, twin.requests);
}

#[test]
fn another_seed_gives_other_losses() {
    let deaths = [1, 2].map(|seed| {
        let mut host = war(seed);
        host.run(300);
        host.events.retain(|event| matches!(event, Event::World(WorldEvent::Killed { .. })));
        host.events
    });
    assert_ne!(deaths[0], deaths[1]);
}

#[test]
fn a_recording_replays_to_the_same_hash() {
    let (mut played, mut replayed) = (war(1), war(1));
    played.runtime.start_recording();
    walk_across(&mut played, 0..120, |host| _ = host.add("sentry", "red", [3000.0, 3000.0]));
    for input in played.runtime.take_recording() {
        replayed.runtime.apply(input).unwrap();
    }
    assert_eq!(played.runtime.state_hash().unwrap(), replayed.runtime.state_hash().unwrap());
}

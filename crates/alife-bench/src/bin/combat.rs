//! The cost of a round by the number of fighters, of many small fights, and of the quick estimate.

use std::hint::black_box;

use alife_bench::{Case, CountingAllocator, Report, allocations, bytes_in_use, median, timed};
use alife_combat::{Fight, Fighter, Force, Group, Rules, estimate};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const REPEATS: u64 = 7;

/// Refills a fight with squads of eight on two sides.
fn muster(fight: &mut Fight, rules: &Rules, seed: u64, fighters: u64, rounds: Option<u16>) {
    let unit = |name| rules.catalogue().require(name).expect("a stock unit");
    let mut squad = [unit("rifleman"); 8];
    (squad[6], squad[7]) = (unit("machine-gunner"), unit("anti-tank"));
    fight.reset(seed);
    (0..2).for_each(|side| fight.set_enemies(side, 0b11).expect("a side in range"));
    for group in 0..fighters / 8 {
        let members = squad.iter().zip(group * 8..).map(|(&unit, key)| {
            let mut fighter = Fighter::new(key, unit);
            fighter.ammunition = rounds;
            fighter
        });
        fight.join(rules, Group::new(group, group as u8 % 2), members).expect("fresh keys");
    }
}

/// Steps the fights in turn, as a world would, until all have ended. Gives their work units.
fn finish(fights: &mut [Fight], rules: &Rules) -> u64 {
    let mut work = 0;
    while fights.iter().any(|fight| fight.outcome().is_none()) {
        for fight in fights.iter_mut().filter(|fight| fight.outcome().is_none()) {
            black_box(fight.step(rules));
            work += fight.work();
        }
    }
    work
}

/// The mean time of one round, over `count` whole fights.
fn rounds(name: String, count: u64, fighters: u64, ammunition: Option<u16>) -> Case {
    let rules = Rules::default();
    let bytes_before = bytes_in_use();
    let mut fights = vec![Fight::default(); count as usize];
    let (mut samples, mut allocated, mut work_per_round) = (Vec::new(), 0, 0.0);
    for repeat in 0..REPEATS {
        for (fight, seed) in fights.iter_mut().zip(repeat << 32..) {
            muster(fight, &rules, seed, fighters, ammunition);
        }
        let before = allocations();
        let (ns, work) = timed(|| finish(&mut fights, &rules));
        allocated += allocations() - before;
        let rounds = fights.iter().map(Fight::rounds).sum::<u64>() as f64;
        samples.push(ns / rounds);
        work_per_round = work as f64 / rounds;
    }
    let (ns, bytes) = (median(samples), bytes_in_use() - bytes_before);
    Case::new(name, ns)
        .figure("ns_per_fighter", ns / fighters as f64)
        .figure("ns_per_work_unit", ns / work_per_round)
        .figure("allocations", allocated as f64)
        .figure("bytes_per_fighter", bytes as f64 / (count * fighters) as f64)
}

fn quick_estimate(name: &str, a: &str, b: &str) -> Case {
    const CALLS: u32 = 20_000;
    let rules = Rules::default();
    let [a, b] = [a, b].map(|text| Force::parse(text, rules.catalogue()).expect("stock units"));
    let mut samples = Vec::with_capacity(REPEATS as usize);
    let before = allocations();
    for _ in 0..REPEATS {
        let batch = || (0..CALLS).for_each(|_| _ = black_box(estimate(&rules, black_box(&a), &b)));
        samples.push(timed(batch).0 / f64::from(CALLS));
    }
    let allocated = allocations() - before;
    Case::new(name, median(samples)).figure("allocations", allocated as f64)
}

fn main() {
    let mut report = Report::from_arguments();
    let sizes = [16, 96, 1_008, 10_000, 100_000];
    let one_size = |size: u64| (format!("round-{size}"), (8_000 / size).max(1), size, None);
    let others = [
        ("round-16-ammunition".to_owned(), 500, 16, Some(210)),
        ("round-16-of-20000-fights".to_owned(), 20_000, 16, None),
    ];
    for (name, count, fighters, ammunition) in sizes.map(one_size).into_iter().chain(others) {
        if report.wants(&name) {
            report.add(rounds(name, count, fighters, ammunition));
        }
    }
    for (name, a, b) in [
        ("estimate-1-kind", "rifleman:8", "rifleman:6"),
        (
            "estimate-3-kinds",
            "rifleman:6 machine-gunner:1 anti-tank:1",
            "rifleman:4 sniper:1 car:1",
        ),
        (
            "estimate-6-kinds",
            "rifleman:60 machine-gunner:10 anti-tank:10 apc:4 tank:2 anti-air:1",
            "rifleman:40 anti-tank:8 car:5 tank:3 helicopter:1 artillery:1",
        ),
    ] {
        if report.wants(name) {
            report.add(quick_estimate(name, a, b));
        }
    }
    report.finish();
}

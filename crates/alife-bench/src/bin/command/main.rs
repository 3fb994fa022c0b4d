//! How often a commander comes out ahead in eight-hour wars of 60 groups a side.
//!
//! Each pairing has 200 games: ten seeds on each of eight generated maps and twenty on Malta, each from
//! both sides. The time of a case is that of one game.

mod war;

use std::sync::Mutex;

use alife_bench::{Case, Report, data_file, timed};
use alife_runtime::Span;
use war::{Army, LENGTH, THREE_QUARTERS, Theatre, WHOLE, scores};

const GENERATED_MAPS: u64 = 8;
const SEEDS_ON_EACH: u64 = 10;
const SEEDS_ON_MALTA: u64 = 20;

/// A case's name, the army whose wins are counted, and its enemy.
fn pairings() -> [(&'static str, Army<'static>, Army<'static>); 7] {
    let army = |orders, settings| Army { force: WHOLE, orders, settings };
    let (commander, advance) = (army("command", ""), army("advance", ""));
    [
        ("advance", commander, advance),
        (
            "focus",
            commander,
            army("advance", "advance = { focus = 6000, spread = 1500, offensive = '1h' }"),
        ),
        ("guard", commander, army("guard", "")),
        ("outnumbered", Army { force: THREE_QUARTERS, ..commander }, advance),
        ("no-scouting", commander, army("command", "scouts = false")),
        ("no-gathering", commander, army("command", "gathers = false")),
        ("stock-outnumbered", Army { force: THREE_QUARTERS, ..advance }, advance),
    ]
}

/// Whether the army on one side, 0 or 1, ends a war ahead.
fn is_ahead(theatre: &Theatre, [ours, theirs]: [Army<'_>; 2], seed: u64, side: usize) -> bool {
    let mut runtime = theatre.war(if side == 0 { [ours, theirs] } else { [theirs, ours] }, seed);
    for _ in 0..LENGTH.as_micros() / Span::from_secs(1).as_micros() {
        runtime.advance(Span::from_secs(1));
        while runtime.poll_event().is_some() {}
    }
    let scores = scores(&runtime);
    scores[side] > scores[1 - side]
}

fn main() {
    let mut report = Report::from_arguments();
    let mut theatres: Vec<_> =
        (1..=GENERATED_MAPS).map(|map| (Theatre::generated(map), SEEDS_ON_EACH)).collect();
    theatres.extend(data_file("malta").map(|folder| (Theatre::malta(&folder), SEEDS_ON_MALTA)));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    for (name, ours, theirs) in pairings() {
        if !report.wants(name) {
            continue;
        }
        let games = theatres.iter().enumerate().flat_map(|(map, (theatre, seeds))| {
            (1..=*seeds).flat_map(move |seed| [0, 1].map(|side| (map, theatre, seed, side)))
        });
        let (games, results) = (Mutex::new(games), Mutex::new(Vec::new()));
        let next = || games.lock().expect("no game has panicked").next();
        let play = || {
            while let Some((map, theatre, seed, side)) = next() {
                let (ns, is_ahead) = timed(|| is_ahead(theatre, [ours, theirs], seed, side));
                results.lock().expect("no game has panicked").push((
                    map as u64 >= GENERATED_MAPS,
                    ns,
                    is_ahead,
                ));
            }
        };
        std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(play)));
        let results = results.into_inner().expect("no game has panicked");
        let percent = |counts: &dyn Fn(bool) -> bool| {
            let games = || results.iter().filter(|(is_malta, ..)| counts(*is_malta));
            100.0 * games().filter(|(.., is_ahead)| *is_ahead).count() as f64
                / games().count().max(1) as f64
        };
        let case = Case::new(
            name,
            results.iter().map(|(_, ns, _)| ns).sum::<f64>() / results.len() as f64,
        )
        .figure("games", results.len() as f64)
        .figure("ahead_percent", percent(&|_| true))
        .figure("on_generated", percent(&|is_malta| !is_malta));
        report.add(match theatres.len() as u64 > GENERATED_MAPS {
            true => case.figure("on_malta", percent(&|is_malta| is_malta)),
            false => case,
        });
    }
    report.finish();
}

//! Movement, meetings and claims alone, against the plain loop.

use std::hint::black_box;

use alife_bench::{Case, Report, allocations, median, timed};
use alife_runtime::world::Activity;
use alife_runtime::{Event, Span, WorldEvent};

use crate::game::{Game, TICKS_A_SECOND};
use crate::plain_loop::PlainLoop;

const ROUNDS: u64 = 5;
const SECONDS: u64 = 20;
/// The peer is timed with each of these sizes of cell, and its best is reported.
const CELLS: [i32; 3] = [512, 1024, 2048];

/// Long enough for nearly every patrol to have been round once, and so to know its lap.
const REHEARSAL: u64 = 3600;

/// A world in which no route is planned while it is measured, and how many patrols had to be stopped
/// for that.
fn rehearsed(groups: usize) -> (Game, usize) {
    let changes = [("fights.enabled", "false"), ("routes.budget", "4000000000")];
    let mut game = Game::continent(groups, &changes);
    // A host that is too slow spawns nothing, so claims are made and every group stays virtual.
    game.runtime.set_frame_rate(1.0).expect("a frame rate");
    game.run(REHEARSAL);
    let mut copy = game.runtime.world().clone();
    copy.advance(Span::from_secs(ROUNDS * SECONDS + 1));
    let unready = copy.groups().filter(|group| group.activity() == Activity::Planning);
    let stopped = unready
        .map(|group| game.runtime.edit().clear_orders(group.id()))
        .filter(Result::is_ok)
        .count();
    game.run(1);
    (game, stopped)
}

pub fn run(report: &mut Report) {
    if !report.wants("step-100k") {
        return;
    }
    let (mut game, stopped) = rehearsed(100_000);
    let mut peers = PlainLoop::following(game.runtime.world(), ROUNDS * SECONDS, &CELLS);
    let (mut ours, mut theirs) = (Vec::new(), vec![Vec::new(); peers.len()]);
    let (mut met, mut expected, mut meetings, mut allocated) =
        (Vec::with_capacity(1 << 20), Vec::with_capacity(1 << 20), 0, 0);
    for _ in 0..ROUNDS {
        let (start, before) = (game.runtime.world().now(), allocations());
        met.clear();
        let mut note = |_, event: &Event| {
            if let Event::World(WorldEvent::Met { group, other, .. }) = *event {
                met.push((group, other));
            }
        };
        let (ns, ()) = timed(|| (0..SECONDS * TICKS_A_SECOND).for_each(|_| game.tick(&mut note)));
        allocated += allocations() - before;
        ours.push(ns / SECONDS as f64);
        for (peer, times) in peers.iter_mut().zip(&mut theirs) {
            expected.clear();
            let mut second =
                |n| black_box(peer.step(game.players(start + Span::from_secs(n)), &mut expected));
            times.push(timed(|| (1..=SECONDS).for_each(|n| _ = second(n))).0 / SECONDS as f64);
            assert!(
                met == expected,
                "we found {} meetings, and the plain loop {}",
                met.len(),
                expected.len()
            );
        }
        meetings += met.len();
    }
    let case = theirs.into_iter().fold(Case::new("step-100k", median(ours)), |case, times| {
        case.peer("flat_spatial loop", median(times))
    });
    let ticks = (ROUNDS * SECONDS * TICKS_A_SECOND) as f64;
    report.add(
        case.figure("meetings", meetings as f64)
            .figure("patrols_stopped", stopped as f64)
            .figure("allocations_a_tick", allocated as f64 / ticks),
    );
}

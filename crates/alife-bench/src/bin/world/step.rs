//! Movement, meetings and claims alone, against the plain loop.

use std::hint::black_box;

use alife_bench::{Case, allocations, median, timed};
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

/// Sees that no route is planned while the world is measured, and gives how many patrols had to be
/// stopped for that.
fn rehearse(game: &mut Game) -> usize {
    game.runtime.set("fights.enabled", "false").expect("a live setting");
    game.runtime.set("routes.budget", "4000000000").expect("a live setting");
    // A host that is too slow spawns nothing, so claims are made and every group stays virtual.
    game.runtime.set_frame_rate(1.0).expect("a frame rate");
    game.runtime.skip(Span::from_secs(REHEARSAL)).expect("a skip");
    while game.runtime.time_owed() > Span::ZERO {
        game.tick(|_, _| {});
    }
    game.run(200);
    let mut copy = game.runtime.world().clone();
    copy.advance(Span::from_secs(ROUNDS * SECONDS + 1));
    let unready = copy.groups().filter(|group| group.activity() == Activity::Planning);
    let stopped = unready
        .map(|group| game.runtime.edit().clear_orders(group.id()))
        .filter(Result::is_ok)
        .count();
    game.run(1);
    stopped
}

pub fn run(mut game: Game) -> Case {
    let stopped = rehearse(&mut game);
    let legs = game.runtime.counters().world.legs;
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
    let legs = (game.runtime.counters().world.legs - legs) as f64 / (ROUNDS * SECONDS) as f64;
    case.figure("meetings", meetings as f64)
        .figure("legs", legs)
        .figure("patrols_stopped", stopped as f64)
        .figure("allocations_a_tick", allocated as f64 / ticks)
}

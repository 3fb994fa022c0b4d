//! The walk of `walk.c` and `walk.lua` with no C in between. All three must print the same line.

use std::collections::BTreeMap;
use std::error::Error;

use alife_runtime::{
    Answer, Body, GroupId, Incarnation, LoadOptions, NewGroup, Observer, ObserverId, ObserverKind,
    Order, Point, Pose, Report, Request, Runtime, Span,
};
use alife_scenario::Source;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const FRAMES: u32 = 3000;
const PLAYER: ObserverId = ObserverId::new(1).unwrap();

/// A stand-in for an engine. Its bodies stand on whole metres, which every unit holds exactly.
#[derive(Default)]
struct Game {
    bodies: BTreeMap<(Body, Incarnation), Point>,
    spawned: u32,
    removed: u32,
    waypoints: usize,
    events: u32,
}

impl Game {
    fn spawn(&mut self, body: Body, incarnation: Incarnation, pose: Pose) {
        let at = pose.place.point;
        self.bodies.insert((body, incarnation), Point::new(at.x.round(), at.y.round()));
        self.spawned += 1;
    }

    fn remove(&mut self, body: Body, incarnation: Incarnation) {
        self.removed += u32::from(self.bodies.remove(&(body, incarnation)).is_some());
    }

    fn follow(&mut self, runtime: &Runtime, group: GroupId) {
        self.waypoints += runtime.world().group(group).map_or(0, |group| group.waypoints().len());
    }
}

fn frame(runtime: &mut Runtime, game: &mut Game, player: Point, seconds: f64) -> Result {
    runtime.observe(Observer::new(PLAYER, ObserverKind::Foot, player))?;
    for (&(body, incarnation), &at) in &game.bodies {
        // The world may have taken a body back since, and then asks for its removal.
        _ = runtime.report(Report::new(body, incarnation).pose(at).health(0.75));
    }
    runtime.advance(Span::from_secs_f64(seconds));
    while let Some(request) = runtime.poll_request() {
        let mut answer = Answer::Done;
        match request {
            Request::Spawn { body, incarnation, pose, .. } => game.spawn(body, incarnation, pose),
            Request::Remove { body, incarnation, .. } => game.remove(body, incarnation),
            Request::Follow { group, .. } => game.follow(runtime, group),
            Request::Inspect { .. } => {}
            _ => answer = Answer::Failed,
        }
        if let Some(ticket) = request.ticket() {
            runtime.answer(ticket, answer)?;
        }
    }
    while let Some((_time, _event)) = runtime.poll_event() {
        game.events += 1;
    }
    Ok(())
}

fn main() -> Result {
    let source = Source::text("walk.toml", include_str!("walk.toml"), ".");
    let (mut runtime, mut game) = (source.build()?.runtime, Game::default());
    let squad = runtime.edit().add_group(NewGroup::new("sentry", "red", [1400.0, 1600.0]))?;
    runtime.edit().order(squad, Order::move_to([1700.0, 1300.0]))?;
    for step in 0..FRAMES {
        frame(&mut runtime, &mut game, Point::new(step.into(), 1500.0), 0.1)?;
        if step == FRAMES / 2 {
            let save = runtime.snapshot()?.to_bytes()?;
            runtime = source.build()?.runtime;
            assert!(runtime.load(&save, &LoadOptions::resume())?.resumed);
        }
    }
    let Game { spawned, removed, waypoints, events, .. } = game;
    assert!(spawned > 0 && removed > 0 && waypoints > 0, "the walk should meet someone");
    let hash = runtime.state_hash()?;
    println!(
        "{hash:016x} spawned {spawned} removed {removed} waypoints {waypoints} events {events}"
    );
    Ok(())
}

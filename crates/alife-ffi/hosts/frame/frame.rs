//! Times the frames of `frame.toml`, and prints the microseconds of each. `cargo xtask bench frame` runs it.

use std::error::Error;
use std::time::Instant;

use alife_runtime::{
    Answer, Body, Incarnation, Observer, ObserverId, ObserverKind, Point, Pose, Report, Request,
    Runtime, Span,
};
use alife_scenario::Source;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const PLAYER: ObserverId = ObserverId::new(1).unwrap();

fn frame(runtime: &mut Runtime, bodies: &mut Vec<(Body, Incarnation, Pose)>, step: f64) -> Result {
    runtime.observe(Observer::new(PLAYER, ObserverKind::Foot, Point::new(2000.0, 2000.0)))?;
    for (body, incarnation, pose) in bodies.iter_mut() {
        pose.place.point.x += step;
        runtime.report(Report::new(*body, *incarnation).pose(*pose))?;
    }
    runtime.advance(Span::from_secs_f64(1.0 / 60.0));
    while let Some(request) = runtime.poll_request() {
        if let Request::Spawn { body, incarnation, pose, .. } = request {
            bodies.push((body, incarnation, pose));
        }
        if let Some(ticket) = request.ticket() {
            runtime.answer(ticket, Answer::Done)?;
        }
    }
    while runtime.poll_event().is_some() {}
    Ok(())
}

fn main() -> Result {
    let mut runtime = Source::text("frame.toml", include_str!("frame.toml"), ".").build()?.runtime;
    let mut bodies = Vec::new();
    while bodies.len() < 1000 {
        frame(&mut runtime, &mut bodies, 0.0)?;
    }
    for step in [0.02, -0.02].repeat(1800) {
        let start = Instant::now();
        frame(&mut runtime, &mut bodies, step)?;
        println!("{}", start.elapsed().as_micros());
    }
    Ok(())
}

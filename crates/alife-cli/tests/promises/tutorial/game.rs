use std::collections::BTreeMap;
use std::path::Path;

use alife_runtime::{
    Answer, Body, Event, Incarnation, LoadOptions, Observer, ObserverId, ObserverKind, Point,
    Report, Request, Runtime, Span, WorldEvent,
};
use alife_scenario::Source;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Your engine's soldiers. Here each is only a position.
type Soldiers = BTreeMap<(Body, Incarnation), Point>;

const FRAME: Span = Span::from_millis(100);

/// Moves each soldier towards its group's next waypoint, and tells the world.
fn walk(runtime: &mut Runtime, soldiers: &mut Soldiers) {
    for (&(body, incarnation), at) in soldiers {
        let world = runtime.world();
        let Some(group) = world.group_of(body).and_then(|id| world.group(id)) else { continue };
        let Some(next) = group.waypoints().first() else { continue };
        let way = next.place.point - *at;
        *at += way * (group.speed() * FRAME.as_secs_f64() / way.length()).min(1.0);
        // This is refused only if the world has just taken the soldier back.
        _ = runtime.report(Report::new(body, incarnation).pose(*at));
    }
}

/// Does what the world asks.
fn answer_requests(runtime: &mut Runtime, soldiers: &mut Soldiers) -> Result {
    while let Some(request) = runtime.poll_request() {
        let mut answer = Answer::Done;
        match request {
            Request::Spawn { body, incarnation, pose, .. } => {
                soldiers.insert((body, incarnation), pose.place.point);
            }
            Request::Remove { body, incarnation, .. } => {
                soldiers.remove(&(body, incarnation));
            }
            Request::Inspect { .. } => {}
            _ => answer = Answer::Failed,
        }
        if let Some(ticket) = request.ticket() {
            runtime.answer(ticket, answer)?;
        }
    }
    Ok(())
}

/// Plays three hours with a player near the port, and gives the news.
pub(crate) fn play(scenario: &Path) -> Result<Vec<String>> {
    let source = Source::find(scenario)?;
    let mut runtime = source.build()?.runtime;
    let player = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [1000.0, 1700.0]);
    let (mut soldiers, mut news) = (Soldiers::new(), Vec::new());

    for frame in 0..108_000 {
        runtime.observe(player)?;
        walk(&mut runtime, &mut soldiers);
        runtime.advance(FRAME);
        answer_requests(&mut runtime, &mut soldiers)?;

        while let Some((time, event)) = runtime.poll_event() {
            if let Event::World(WorldEvent::Captured { site, side: Some(side), .. }) = event {
                let (site, side) = (runtime.world().site(site), runtime.world().side_name(side));
                news.push(format!(
                    "{time:#}: {side} takes {}",
                    site.map_or("a site", |it| it.name())
                ));
            }
        }

        // A minute in, the player saves, quits and comes back.
        if frame == 600 {
            news.push(format!("{} soldiers are real", soldiers.len()));
            let save = runtime.save()?;
            runtime = source.build()?.runtime;
            runtime.load(&save, &LoadOptions::restart())?;
            soldiers.clear();
        }
    }
    Ok(news)
}

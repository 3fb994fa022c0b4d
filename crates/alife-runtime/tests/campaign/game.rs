//! A game that spawns what it is asked to, and walks real groups along their waypoints.

use std::collections::BTreeMap;

use alife_runtime::world::{Group, Outcome};
use alife_runtime::*;

const TICK: Span = Span::from_millis(25);

pub(crate) struct Game {
    pub(crate) runtime: Runtime,
    pub(crate) bodies: BTreeMap<Body, (Incarnation, Pose)>,
    pub(crate) requests: Vec<Request>,
    pub(crate) events: Vec<(WorldTime, Event)>,
}

/// Two sides at war, with settings given as `key=value`.
pub(crate) fn war(map: impl Into<Map>, changes: &[&str]) -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    for (key, value) in changes.iter().map(|change| change.split_once('=').unwrap()) {
        settings.set(key, value).unwrap();
    }
    let sides = [SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")];
    sides
        .into_iter()
        .fold(Runtime::builder().settings(settings).map("first", map), RuntimeBuilder::side)
}

pub(crate) fn field() -> Map {
    Map::open(12_000.0, 12_000.0)
}

pub(crate) fn on(map: u16, point: [f64; 2]) -> Place {
    Place::new(MapId::new(map).unwrap(), point)
}

impl Game {
    pub(crate) fn new(builder: RuntimeBuilder) -> Self {
        let runtime = builder.build().unwrap();
        Self { runtime, bodies: BTreeMap::new(), requests: Vec::new(), events: Vec::new() }
    }

    pub(crate) fn put(&mut self, template: &str, side: &str, at: impl Into<Pose>) -> GroupId {
        self.runtime.edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    pub(crate) fn send(&mut self, group: GroupId, to: impl Into<Place>) {
        self.runtime.edit().order(group, Order::move_to(to)).unwrap();
    }

    #[track_caller]
    pub(crate) fn group(&self, group: GroupId) -> Group<'_> {
        self.runtime.world().group(group).unwrap()
    }

    pub(crate) fn watch_from(&mut self, at: impl Into<Pose>) {
        let observer = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, at);
        self.runtime.observe(observer).unwrap();
    }

    /// How a group's orders have ended so far.
    pub(crate) fn outcomes(&self, of: GroupId) -> Vec<Outcome> {
        let ended = |(_, event): &(_, Event)| match *event {
            Event::World(WorldEvent::OrderEnded { group, outcome, .. }) if group == of => {
                Some(outcome)
            }
            _ => None,
        };
        self.events.iter().filter_map(ended).collect()
    }

    pub(crate) fn run(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.walk();
            (0..40).for_each(|_| self.tick());
        }
    }

    pub(crate) fn skip(&mut self, span: Span) {
        self.runtime.skip(span).unwrap();
        self.finish_skip();
    }

    pub(crate) fn finish_skip(&mut self) {
        for _ in 0..10_000 {
            if self.runtime.time_owed() == Span::ZERO {
                return assert_eq!(self.runtime.world().audit(), Ok(()));
            }
            self.tick();
        }
        panic!("the skip never ended");
    }

    pub(crate) fn tick(&mut self) {
        self.runtime.advance(TICK);
        while let Some(request) = self.runtime.poll_request() {
            match request {
                Request::Spawn { body, incarnation, pose, .. } => {
                    assert_eq!(self.bodies.insert(body, (incarnation, pose)), None, "{body} twice");
                }
                Request::Remove { body, .. } => _ = self.bodies.remove(&body),
                _ => {}
            }
            self.requests.push(request);
            if let Some(ticket) = request.ticket() {
                self.runtime.answer(ticket, Answer::Done).unwrap();
            }
        }
        self.events.extend(std::iter::from_fn(|| self.runtime.poll_event()));
    }

    /// Takes each real member a second's walk towards its group's next waypoint.
    fn walk(&mut self) {
        for (&body, (incarnation, pose)) in &mut self.bodies {
            let Body::Member(member) = body else { continue };
            let Some(member) = self.runtime.world().member(member) else { continue };
            let Some(next) = member.group().waypoints().first() else { continue };
            let share = (member.class().speed / pose.place.distance(next.place)).min(1.0);
            pose.place.point = pose.place.point.lerp(next.place.point, share);
            self.runtime.report(Report::new(body, *incarnation).pose(*pose)).unwrap();
        }
    }
}

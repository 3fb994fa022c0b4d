//! A plain host that does all that it is asked, at once.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use alife_runtime::terrain::GeneratorSettings;
use alife_runtime::*;

pub(crate) const TICK: Span = Span::from_millis(25);

pub(crate) struct Host {
    pub(crate) runtime: Runtime,
    pub(crate) bodies: BTreeMap<Body, (Incarnation, Pose)>,
    pub(crate) requests: Vec<Request>,
    pub(crate) events: Vec<Event>,
}

/// Two sides at war, with the settings given as `key=value`.
pub(crate) fn builder(map: impl Into<Map>, changes: &[&str]) -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    for (key, value) in changes.iter().map(|change| change.split_once('=').unwrap()) {
        settings.set(key, value).unwrap();
    }
    let builder = Runtime::builder().seed(1).settings(settings).map("field", map);
    builder.side(SideDefinition::new("blue").enemy("red")).side(SideDefinition::new("red"))
}

pub(crate) fn island() -> Arc<Terrain> {
    static ISLAND: LazyLock<Arc<Terrain>> = LazyLock::new(|| {
        let mut settings = GeneratorSettings::default();
        settings.set("size", "6000").unwrap();
        Arc::new(Terrain::generate(3, &settings).unwrap())
    });
    ISLAND.clone()
}

impl Host {
    pub(crate) fn new(builder: RuntimeBuilder) -> Self {
        Self {
            runtime: builder.build().unwrap(),
            bodies: BTreeMap::new(),
            requests: Vec::new(),
            events: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, template: &str, side: &str, at: impl Into<Pose>) -> GroupId {
        self.runtime.edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    pub(crate) fn stand(&mut self, at: impl Into<Pose>) {
        self.runtime
            .observe(Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, at))
            .unwrap();
    }

    /// An open field of 20 km a side.
    pub(crate) fn field(changes: &[&str]) -> Self {
        Self::new(builder(Map::open(20_000.0, 20_000.0), changes))
    }

    pub(crate) fn group(&self, group: GroupId) -> world::Group<'_> {
        self.runtime.world().group(group).unwrap()
    }

    pub(crate) fn members(&self, group: GroupId) -> Vec<MemberId> {
        let group = self.runtime.world().group(group);
        group.into_iter().flat_map(|group| group.members()).map(|member| member.id()).collect()
    }

    /// Reports on a body. One that ends is no longer the host's.
    pub(crate) fn report(&mut self, body: impl Into<Body>, say: impl FnOnce(Report) -> Report) {
        let body = body.into();
        self.runtime.report(say(Report::new(body, self.bodies[&body].0))).unwrap();
        if !self.runtime.world().contains(body) {
            self.bodies.remove(&body);
        }
    }

    /// Walks off, and waits for everything to despawn.
    pub(crate) fn leave(&mut self) {
        self.stand([19_900.0, 19_900.0]);
        self.run(40);
        assert!(self.bodies.is_empty(), "{:?}", self.bodies);
    }

    pub(crate) fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub(crate) fn run(&mut self, seconds: u64) {
        (0..seconds * 40).for_each(|_| self.tick());
    }

    pub(crate) fn tick(&mut self) {
        self.runtime.advance(TICK);
        while let Some(request) = self.runtime.poll_request() {
            match request {
                Request::Spawn { body, incarnation, pose, .. } => {
                    assert!(
                        self.bodies.insert(body, (incarnation, pose)).is_none(),
                        "{body} twice"
                    );
                }
                Request::Remove { body, .. } => _ = self.bodies.remove(&body),
                _ => {}
            }
            self.requests.push(request);
            request
                .ticket()
                .into_iter()
                .for_each(|ticket| self.runtime.answer(ticket, Answer::Done).unwrap());
        }
        self.events
            .extend(std::iter::from_fn(|| self.runtime.poll_event()).map(|(_, event)| event));
    }
}

//! The workloads, and a host that moves its players and says yes. In `world-war` it also reports its bodies.

use alife_bench::bytes_in_use;
use alife_runtime::spawn::ScriptedPlayer;
use alife_runtime::{
    Answer, Event, LoadOptions, Observer, ObserverId, Point, Runtime, Snapshot, Span, WorldTime,
};
use alife_scenario::{Ready, Source};

use crate::bodies::Bodies;

pub const TICKS_A_SECOND: u64 = 40;
const FRAMES_A_SECOND: u64 = 60;

pub struct Game {
    pub runtime: Runtime,
    /// The memory that was in use before it was made.
    pub bytes_before: usize,
    /// There are none unless the host reports them.
    pub bodies: Option<Bodies>,
    players: Vec<ScriptedPlayer>,
    source: Source,
}

/// Where a player is. It gives no velocity, so nothing is claimed ahead of it.
fn observer(number: usize, player: &ScriptedPlayer, now: WorldTime) -> Observer {
    let id = ObserverId::new(number as u64 + 1).expect("a small id");
    Observer::new(id, player.kind, player.observer(id, now - WorldTime::ZERO).pose.place)
}

impl Game {
    pub fn continent(groups: usize) -> Self {
        Self::of(&Source::find("continent").expect("a preset").set("groups", groups.to_string()))
    }

    pub fn world_war(groups: usize) -> Self {
        let source = Source::find("world-war").expect("a preset").set("groups", groups.to_string());
        Self { bodies: Some(Bodies::default()), ..Self::of(&source) }
    }

    pub fn of(source: &Source) -> Self {
        let bytes_before = bytes_in_use();
        let Ready { runtime, players, .. } = source.build().expect("the scenario builds");
        Self { runtime, bodies: None, players, source: source.clone(), bytes_before }
    }

    /// Another game in the same state.
    pub fn twin(&self) -> Self {
        let mut twin = Self::of(&self.source);
        twin.rewind(self.runtime.snapshot().expect("a snapshot"));
        twin
    }

    pub fn rewind(&mut self, to: Snapshot) {
        let loaded = self.runtime.restore(to, &LoadOptions::resume()).expect("its own snapshot");
        assert!(loaded.resumed);
    }

    pub fn players(&self, now: WorldTime) -> impl Iterator<Item = Point> + '_ {
        let observers = self.players.iter().map(move |player| observer(0, player, now));
        observers.map(|observer| observer.pose.place.point)
    }

    /// What a host that reports does in the frames of one tick, of which there are one or two.
    pub fn report(&mut self) {
        let Some(bodies) = &mut self.bodies else { return };
        let tick = self.runtime.host_time().as_micros() * TICKS_A_SECOND / 1_000_000;
        let frame_at = |tick: u64| tick * FRAMES_A_SECOND / TICKS_A_SECOND;
        let _span = tracing::trace_span!("reports").entered();
        for _ in frame_at(tick)..frame_at(tick + 1) {
            bodies.play_frame(&mut self.runtime, 1.0 / FRAMES_A_SECOND as f64);
        }
    }

    /// One tick. Each player is reported once a second, in turn.
    pub fn tick(&mut self, mut watch: impl FnMut(WorldTime, &Event)) {
        let now = self.runtime.world().now();
        let turn = now.as_micros() * TICKS_A_SECOND / 1_000_000 % TICKS_A_SECOND;
        for (number, player) in
            self.players.iter().enumerate().skip(turn as usize).step_by(TICKS_A_SECOND as usize)
        {
            self.runtime.observe(observer(number, player, now)).expect("players keep to the map");
        }
        self.runtime.advance(Span::from_micros(1_000_000 / TICKS_A_SECOND));
        while let Some(request) = self.runtime.poll_request() {
            self.bodies.iter_mut().for_each(|bodies| bodies.carry_out(&self.runtime, &request));
            request
                .ticket()
                .into_iter()
                .for_each(|ticket| _ = self.runtime.answer(ticket, Answer::Done));
        }
        while let Some((time, event)) = self.runtime.poll_event() {
            watch(time, &event);
        }
    }

    pub fn run(&mut self, seconds: u64) {
        for _ in 0..seconds * TICKS_A_SECOND {
            self.report();
            self.tick(|_, _| {});
        }
    }

    /// The orders, routes and fights that wait. A steady world always has a few.
    pub fn backlog(&self) -> u64 {
        let counters = self.runtime.counters();
        counters.world.order_backlog + counters.route_backlog + counters.fight_backlog
    }

    pub fn moving_share(&self) -> f64 {
        let groups = || self.runtime.world().groups();
        let moving = groups().filter(|group| group.still_since().is_none());
        moving.count() as f64 / groups().count() as f64
    }

    /// All counted work so far.
    pub fn work(&self) -> f64 {
        let counters = self.runtime.counters();
        let world = counters.world;
        (world.orders
            + world.legs
            + world.watches
            + world.looks
            + world.sight_work
            + counters.routes.work
            + counters.fight_work
            + counters.behaviour_work
            + counters.spawn.work) as f64
    }
}

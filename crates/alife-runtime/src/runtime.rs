//! The parts, and the order that they run in.

use std::fmt;

use alife_core::{Span, WorldTime};
use alife_save::Save;
use alife_systems::Parts;
use alife_systems::behaviours::Behaviours;
use alife_systems::clock::Clock;
use alife_systems::fighting::Fights;
use alife_systems::gate_changes::GateChanges;
use alife_systems::host_state::HostState;
use alife_systems::routing::Routing;
use alife_systems::shells::Shells;
use alife_systems::spawning::Spawning;
use alife_systems::{knowledge, placement};
use alife_world::behaviour;
use alife_world::merge::Baseline;

use crate::builder::Lifecycle;
use crate::frame::Frame;
use crate::journal::Journal;
use crate::scenario::ScenarioLink;
use crate::{Event, Gate, RuntimeBuilder, RuntimeSettings, Watcher, WorldEvent};

/// Runs a stage of the tick, inside a `tracing` span if that feature is on.
macro_rules! stage {
    ($name:literal, $work:expr) => {{
        #[cfg(feature = "tracing")]
        let _span = tracing::trace_span!($name).entered();
        $work
    }};
}

/// A living world.
///
/// Each frame:
///
/// 1. Say what has changed: [`observe`](Self::observe), [`report`](Self::report), and any commands
///    through [`edit`](Self::edit).
/// 2. Call [`advance`](Self::advance) with the frame's duration.
/// 3. Drain [`poll_request`](Self::poll_request), and [`answer`](Self::answer) each ticket, now or
///    later.
/// 4. Drain [`poll_event`](Self::poll_event), if you care.
///
/// Between ticks the world stands at the last one, so inputs take effect from the next, in the order
/// given.
///
/// ```
/// use alife_runtime::*;
///
/// let field = Map::open(5000.0, 5000.0);
/// let mut game = Runtime::builder().map("field", field).side(SideDefinition::new("blue")).build()?;
/// let squad = game.edit().add_group(NewGroup::new("rifle-squad", "blue", [1000.0, 1000.0]))?;
///
/// let player = ObserverId::new(1).unwrap();
/// game.observe(Observer::new(player, ObserverKind::Foot, [1400.0, 1000.0]))?;
/// for _frame in 0..600 {
///     game.advance(Span::from_millis(16));
///     while let Some(request) = game.poll_request() {
///         // A game makes or removes the body here.
///         if let Some(ticket) = request.ticket() {
///             game.answer(ticket, Answer::Done)?;
///         }
///     }
/// }
/// assert!(game.real_groups().eq([squad]));
/// # Ok::<(), Error>(())
/// ```
pub struct Runtime {
    pub(crate) parts: Parts,
    pub(crate) routing: Routing,
    pub(crate) fights: Fights,
    pub(crate) shells: Shells,
    pub(crate) spawning: Spawning,
    pub(crate) behaviours: Behaviours,
    pub(crate) host: HostState,
    pub(crate) clock: Clock,
    /// Host time that does not yet make a tick.
    pub(crate) remainder: Span,
    pub(crate) frame: Frame,
    /// The gates that it was built with, and how play has changed them.
    pub(crate) built_gates: Vec<Gate>,
    pub(crate) gate_changes: GateChanges,
    pub(crate) settings: RuntimeSettings,
    pub(crate) seed: u64,
    /// A digest of the definition. The resume tier holds only while it is the same.
    pub(crate) content: u64,
    pub(crate) baseline: Baseline,
    pub(crate) scenario: ScenarioLink,
    pub(crate) lifecycle: Lifecycle,
    /// The sections of the loaded save that nothing here reads.
    pub(crate) kept: Save<'static>,
    pub(crate) journal: Option<Journal>,
    pub(crate) loads: u64,
    pub(crate) watchers: Vec<Box<dyn Watcher>>,
    happened: Vec<(WorldTime, WorldEvent)>,
}

impl fmt::Debug for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runtime").field("now", &self.parts.world.now()).finish_non_exhaustive()
    }
}

impl Runtime {
    /// Starts on a new world.
    pub fn builder() -> RuntimeBuilder {
        RuntimeBuilder::default()
    }

    pub(crate) fn new(
        parts: Parts,
        fights: Fights,
        spawning: Spawning,
        lifecycle: Lifecycle,
        seed: u64,
        content: u64,
    ) -> Self {
        Self {
            built_gates: parts.navigation.gates().to_vec(),
            gate_changes: GateChanges::default(),
            frame: Frame::default(),
            parts,
            routing: Routing::default(),
            fights,
            spawning,
            shells: Shells::default(),
            behaviours: Behaviours::default(),
            host: HostState::default(),
            clock: Clock::default(),
            remainder: Span::ZERO,
            settings: RuntimeSettings::default(),
            seed,
            content,
            baseline: Baseline::default(),
            scenario: ScenarioLink::default(),
            lifecycle,
            kept: Save::new(),
            journal: None,
            loads: 0,
            watchers: Vec::new(),
            happened: Vec::new(),
        }
    }

    /// What a tick of host time does once its ticks of world time have run.
    pub(crate) fn end_host_tick(&mut self) {
        self.clock.stop_skip_if_due(&mut self.parts);
        self.clock.end_skip_if_done(&mut self.parts);
        stage!("behaviours", self.run_behaviours(behaviour::Clock::Host));
        stage!("claims", {
            if let Some(elapsed) = self.clock.review_due() {
                self.fights.review_boundary(&mut self.parts, &self.spawning, elapsed);
                self.routing.watch(&mut self.parts, self.spawning.real_groups());
                self.spawning.forget_departed(&self.parts.spawner);
            }
            let Parts { world, navigation, spawner, .. } = &mut self.parts;
            let spawn_view = self.spawning.view(world, navigation).guarded_by(&self.behaviours);
            spawner.advance(self.settings.time.tick, &spawn_view);
        });
        stage!("requests", {
            self.settle();
            self.follow_up();
        });
    }

    pub(crate) fn world_tick(&mut self) {
        stage!("orders", {
            self.carry_out_commands();
            self.routing.landing.advance(&mut self.parts);
            self.settle();
            self.parts.world.start_orders();
            self.routing.landing.answer_questions(&mut self.parts);
        });
        stage!("routes", {
            let tick = self.settings.time.tick;
            self.routing.plan(&mut self.parts, tick, |key, route| {
                self.behaviours.on_trip_planned(key, route)
            });
        });
        stage!("movement", self.parts.world.advance(self.settings.time.tick));
        stage!("fights", {
            self.settle();
            self.fights.advance(&mut self.parts, &self.spawning);
            self.settle();
            self.land_shells();
        });
        stage!("knowledge", {
            knowledge::scan(&mut self.parts);
            self.settle();
        });
        stage!("reactions", self.run_behaviours(behaviour::Clock::World));
    }

    fn land_shells(&mut self) {
        for _ in 0..self.fights.blasts_per_tick() {
            let Self { shells, parts, fights, spawning, seed, .. } = self;
            if !shells.advance(parts, fights, spawning, *seed) {
                return;
            }
            self.settle();
        }
    }

    /// Passes what the world and the spawner have to say to the joins, until nothing more follows.
    #[inline]
    pub(crate) fn settle(&mut self) {
        let Parts { world, spawner, events, .. } = &self.parts;
        if world.has_news() || spawner.has_news() || events.has_news_for_behaviours() {
            self.pass_on_news();
        }
    }

    fn pass_on_news(&mut self) {
        loop {
            while let Some(notice) = self.parts.spawner.poll_notice() {
                self.spawning.on_spawner_notice(&mut self.parts, &notice);
                self.behaviours.on_spawn_notice(self.parts.world.now(), &notice);
            }
            self.routing.landing.answer_questions(&mut self.parts);
            self.parts.world.swap_events(&mut self.happened);
            if self.happened.is_empty() && !self.spawning.gather_requests(&mut self.parts) {
                return self.behaviours.gather_runtime_events(&mut self.parts.events);
            }
            for (time, event) in self.happened.drain(..) {
                self.parts.events.push(time, Event::World(event.clone()));
                self.spawning.on_event(&mut self.parts, &event);
                placement::on_event(&mut self.parts, &event);
                self.routing.landing.on_event(&mut self.parts, &event);
                self.routing.alarms.on_event(&mut self.parts, &self.fights.settings, &event);
                self.fights.on_event(&mut self.parts, &self.spawning, &event);
                self.shells.on_event(&self.parts.world, self.seed, &event);
                self.behaviours.on_event(time, event);
            }
            self.fights.reconcile(&mut self.parts);
            self.spawning.reconcile(&mut self.parts);
        }
    }
}

//! The spawner's state, and the order of a tick.

mod activators;
mod admission;
mod answers;
mod claims;
mod eviction;
mod explain;
mod guards;
mod handover;
mod kill_boxes;
mod lifecycle;
mod linger;
mod observers;
mod pools;
mod progress;
mod proximity;
mod record;
mod requests;
mod reshape;
mod resume;
mod settle;
mod spawn_points;
mod spawning;

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_core::settings::Settings;
use alife_core::{Chance, HostTime, Span};
use alife_rate::Hysteresis;
use serde::{Deserialize, Serialize};

pub use self::record::DurableRecord;
pub use self::resume::ResumeRecord;
use crate::activator::ActivatorState;
use crate::body::Body;
use crate::linger::Death;
use crate::observer::ObserverState;
use crate::pool::PoolState;
use crate::queue::AdmissionPass;
use crate::scan_results::ScanResults;
use crate::set::{Set, Sets};
use crate::spawn_point::SpawnPoints;
use crate::spot_index::SpotIndex;
use crate::tickets::Tickets;
use crate::{
    BodyId, Error, Guards, Importance, Incarnation, KillBox, Notice, Policy, PoolId, Request,
    SetId, SpawnSettings, Stage, Table, World, stock_activators,
};

/// Running totals since the spawner was made or restarted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "SpawnCounters"))]
#[non_exhaustive]
pub struct Counters {
    /// Spawns that the host confirmed.
    pub spawned: u64,
    /// Removals of spawned bodies that the host confirmed.
    pub despawned: u64,
    /// Sets that were given their slots by the queue.
    pub admitted: u64,
    /// Times that a set took slots past the cap, being pinned, always real or boarded by a player.
    pub forced: u64,
    /// Sets despawned to make room.
    pub evicted: u64,
    /// Requests that the host answered with a failure.
    pub failed: u64,
    /// Requests that the host did not answer in time.
    pub timed_out: u64,
    /// Spawns that succeeded after they were withdrawn.
    pub late_spawns: u64,
    /// Sets looked at by scans, reviews and the queue: the measure of work.
    pub work: u64,
}

/// Lists that are empty between ticks, and kept so that a steady tick allocates nothing.
#[derive(Debug, Default)]
struct Scratch {
    scan_results: ScanResults,
    wanted: Vec<(SetId, Importance)>,
    bodies: Vec<BodyId>,
    slot_transfers: Vec<(SetId, SetId)>,
    pass: AdmissionPass,
}

/// Decides which sets are real, and asks the host to make them so.
///
/// Each tick:
/// 1. Say where the observers are ([`observe`](Self::observe)), and which sets
///    [`changed`](Self::changed).
/// 2. Call [`advance`](Self::advance).
/// 3. Drain [`poll_request`](Self::poll_request), and [`answer`](Self::answer) each, now or later.
/// 4. Drain [`poll_notice`](Self::poll_notice).
///
/// ```
/// use alife_spawn::*;
///
/// let mut world = SimpleWorld::new();
/// world.insert(SetId(1), SimpleSet::on_foot([9000.0, 0.0], [11, 12]));
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// let player = ObserverId::new(1).unwrap();
/// spawner.observe(Observer::new(player, ObserverKind::Foot, [8000.0, 0.0]))?;
///
/// for _ in 0..40 {
///     spawner.advance(Span::from_millis(25), &world);
///     while let Some(request) = spawner.poll_request() {
///         // A game would make or remove the body here.
///         spawner.answer(request.ticket, Answer::Done)?;
///     }
///     while spawner.poll_notice().is_some() {}
/// }
/// assert_eq!(spawner.stage(SetId(1)), Stage::Real);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Spawner {
    settings: SpawnSettings,
    chance: Chance,
    now: HostTime,
    pools: Vec<PoolState>,
    sources: Vec<(String, Guards)>,
    pins: BTreeSet<SetId>,
    kill_boxes: BTreeMap<u64, KillBox>,
    points: SpawnPoints,
    /// In order of id.
    observers: Vec<ObserverState>,
    /// In order of name.
    activators: Vec<ActivatorState>,
    deaths: Vec<Death>,
    sets: Sets,
    bodies: Table<BodyId, Body>,
    changed: Vec<SetId>,
    /// The sets that are [`ready`](crate::set::Set::ready), and perhaps some that no longer are.
    ready: Vec<SetId>,
    /// The spots of the bodies that are on their way in. It is refreshed before each turn of spawns.
    promised: SpotIndex,
    tickets: Tickets,
    notices: VecDeque<Notice>,
    frame_rate: Hysteresis,
    suspended: bool,
    scan_at: HostTime,
    admit_at: HostTime,
    spawn_at: HostTime,
    despawns_left: u32,
    counters: Counters,
    scratch: Scratch,
}

fn frame_rate_gate(settings: &SpawnSettings, paused: bool) -> Result<Hysteresis, Error> {
    let mut gate =
        Hysteresis::pause_below(settings.pause_below_fps.into(), settings.resume_at_fps.into())
            .map_err(|_| Error::invalid("`resume_at_fps`", "is less than `pause_below_fps`"))?;
    gate.update(if paused { 0 } else { u64::MAX });
    Ok(gate)
}

impl Spawner {
    /// A spawner for which everything is virtual. The seed decides what spawn points pick.
    pub fn new(settings: SpawnSettings, seed: u64) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self {
            chance: Chance::new(seed).purpose("spawn points"),
            now: HostTime::ZERO,
            pools: vec![PoolState::new(settings.main_pool(), HostTime::ZERO)],
            sources: Vec::new(),
            pins: BTreeSet::new(),
            kill_boxes: BTreeMap::new(),
            points: SpawnPoints::default(),
            observers: Vec::new(),
            activators: stock_activators::all(),
            deaths: Vec::new(),
            sets: Sets::default(),
            bodies: Table::default(),
            changed: Vec::new(),
            ready: Vec::new(),
            promised: SpotIndex::default(),
            tickets: Tickets::default(),
            notices: VecDeque::new(),
            frame_rate: frame_rate_gate(&settings, false)?,
            suspended: false,
            scan_at: HostTime::ZERO,
            admit_at: HostTime::NEVER,
            spawn_at: HostTime::ZERO,
            despawns_left: 0,
            counters: Counters::default(),
            scratch: Scratch::default(),
            settings,
        })
    }

    /// The settings in force.
    pub fn settings(&self) -> &SpawnSettings {
        &self.settings
    }

    /// Changes the settings. A lowered cap removes nothing, but blocks admission.
    pub fn configure(&mut self, settings: SpawnSettings) -> Result<(), Error> {
        settings.validate()?;
        if settings == self.settings {
            return Ok(());
        }
        self.frame_rate = frame_rate_gate(&settings, self.frame_rate.is_paused())?;
        self.redefine_pool(PoolId::default(), settings.main_pool());
        let before = core::mem::replace(&mut self.settings, settings);
        self.forget_reach_changed_since(&before);
        self.sets.schedule_all_reviews();
        Ok(())
    }

    /// Runs one tick, `elapsed` of host time after the last. Pacing is no finer than the ticks.
    pub fn advance(&mut self, elapsed: Span, world: &dyn World) {
        // The clock stops far short of the moment that never comes.
        self.now = (self.now + elapsed).min(HostTime::from_micros(u64::MAX / 2));
        self.despawns_left = self.settings.despawns_per_tick;
        self.reconcile(world);
        if self.scan_at <= self.now && !self.suspended {
            self.scan_at = self.scan_observers(world).min(self.scan_activators(world));
        }
        self.review_due(world);
        if !self.suspended && !self.frame_rate.is_paused() {
            if self.admit_at <= self.now {
                self.admit(world);
                self.review_due(world);
            }
            if self.spawn_at <= self.now && !self.ready.is_empty() {
                self.spawn_ready_sets(world);
                self.review_due(world);
            }
        }
        self.retry_stray_removals();
    }

    /// The next thing that the host must do. Requests are kept until they are polled.
    pub fn poll_request(&mut self) -> Option<Request> {
        self.tickets.outbox.pop_front()
    }

    /// The next thing that the owner of the world must know.
    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// Whether any request or notice waits to be polled.
    #[inline]
    pub fn has_news(&self) -> bool {
        !self.tickets.outbox.is_empty() || !self.notices.is_empty()
    }

    /// Takes the host's frame rate. Until one is given, spawning never pauses.
    pub fn set_frame_rate(&mut self, frames_a_second: f64) -> Result<(), Error> {
        if !(0.0..f64::INFINITY).contains(&frames_a_second) {
            return Err(Error::invalid("the frame rate", "must be finite and not negative"));
        }
        self.frame_rate.update(frames_a_second as u64);
        Ok(())
    }

    /// Whether spawning waits for a better frame rate.
    pub fn is_paused(&self) -> bool {
        self.frame_rate.is_paused()
    }

    /// Despawns everything and spawns nothing, as a time skip needs, until
    /// [`unsuspend`](Self::unsuspend). Pins and linger do not count. Only a set with a player aboard,
    /// or one that is [`Policy::AlwaysReal`], stays.
    pub fn suspend(&mut self) {
        if !core::mem::replace(&mut self.suspended, true) {
            self.drop_scanned_claims();
            self.sets.schedule_all_reviews();
        }
    }

    /// Ends a suspension. Every observer counts as having just arrived.
    pub fn unsuspend(&mut self) {
        if core::mem::replace(&mut self.suspended, false) {
            for state in &mut self.observers {
                state.arrive(self.now);
            }
            self.scan_at = HostTime::ZERO;
            self.sets.schedule_all_reviews();
        }
    }

    /// Whether it is suspended.
    pub fn is_suspended(&self) -> bool {
        self.suspended
    }

    /// Whether it is suspended, and the host has given back every set that a suspension takes.
    pub fn is_drained(&self) -> bool {
        let admitted = Stage::ALL.iter().filter(|stage| stage.is_admitted());
        let stays = |(_, set): (usize, &Set)| {
            !set.owned || (set.stage != Stage::Despawning && self.outlasts_suspension(set))
        };
        self.suspended
            && (admitted.map(|stage| self.sets.count(*stage)).sum::<u32>() == 0
                || self.sets.iter().all(stays))
    }

    fn outlasts_suspension(&self, set: &Set) -> bool {
        !set.gone && (set.terms.policy == Policy::AlwaysReal || self.has_player_aboard(set.id))
    }

    /// Where a set is in its lifecycle. One that the spawner does not know is virtual.
    pub fn stage(&self, set: SetId) -> Stage {
        self.sets.get(set).map_or(Stage::Virtual, |set| set.stage)
    }

    /// Whether the set is between [`Notice::Taken`] and [`Notice::Released`].
    pub fn is_owned(&self, set: SetId) -> bool {
        self.sets.get(set).is_some_and(|set| set.owned)
    }

    /// Every set that is not virtual, in order of id.
    pub fn sets(&self) -> Vec<(SetId, Stage)> {
        let mut sets: Vec<_> = self.sets.iter().map(|(_, set)| (set.id, set.stage)).collect();
        sets.sort_unstable();
        sets
    }

    /// How many sets are at a stage. Virtual and gone sets are not counted.
    pub fn count(&self, stage: Stage) -> u32 {
        self.sets.count(stage)
    }

    /// The one incarnation of a body that counts, from its spawn request until that is withdrawn or
    /// its removal is confirmed.
    pub fn incarnation(&self, body: BodyId) -> Option<Incarnation> {
        self.bodies.get(&body)?.recognised()
    }

    /// Whether a report on this incarnation should be written back.
    pub fn recognises(&self, body: BodyId, incarnation: Incarnation) -> bool {
        self.incarnation(body) == Some(incarnation)
    }

    /// How many requests wait for an answer.
    pub fn open_tickets(&self) -> usize {
        self.tickets.open.len()
    }

    /// Running totals.
    pub fn counters(&self) -> Counters {
        self.counters
    }
}

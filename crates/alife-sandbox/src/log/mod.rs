//! Events as plain records, for a log with one JSON object a line.

mod commander;
mod losses;
mod towns;

use std::collections::BTreeMap;

use alife_commander::{MissionKind, OperationKind, OperationOutcome, Phase};
use alife_runtime::horde::{EndReason, HordeEvent, Notice};
use alife_runtime::world::knowledge::{ContactEnd, ContactSource};
use alife_runtime::world::{
    Diversion, Failure, Fate, JobId, JobKind, JobOutcome, JobReason, Outcome,
};
use alife_runtime::{
    Body, CacheChange, Entity, Event, GroupId, MapId, MemberId, Place, Point, Runtime, SiteId,
    VehicleId, World, WorldEvent, WorldTime,
};
pub use losses::{Loss, SideLosses};
use serde::Serialize;

/// One line of the event log.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogEntry {
    /// Seconds of world time.
    pub t: f64,
    /// What happened. It is written as `event`, with its fields alongside.
    #[serde(flatten)]
    pub what: Happening,
    /// Where, if it has a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// The name of that place's map, unless it is the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
}

/// What a [`LogEntry`] tells of.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Happening {
    /// A member appeared in the host.
    #[non_exhaustive]
    Spawned { group: Option<GroupId>, member: MemberId, nearest_observer_m: Option<f64> },
    /// A member went back to being data.
    #[non_exhaustive]
    Despawned { group: Option<GroupId>, member: MemberId },
    /// A vehicle appeared in the host.
    #[non_exhaustive]
    VehicleSpawned { group: Option<GroupId>, vehicle: VehicleId, nearest_observer_m: Option<f64> },
    /// A vehicle went back to being data.
    #[non_exhaustive]
    VehicleDespawned { group: Option<GroupId>, vehicle: VehicleId },
    /// A member of this side died, on screen or off.
    #[non_exhaustive]
    Killed {
        group: GroupId,
        member: MemberId,
        side: String,
        class: String,
        #[serde(flatten)]
        loss: Loss,
    },
    /// A group reached where its order led, or a point of its patrol.
    #[non_exhaustive]
    Arrived { group: GroupId },
    /// Two virtual groups began to fight.
    #[non_exhaustive]
    FightStarted { groups: Vec<GroupId> },
    /// A virtual fight ended. `groups` is all who took part, `winner` the side that won if one did,
    /// and `losses` what each side lost.
    #[non_exhaustive]
    FightEnded { groups: Vec<GroupId>, winner: Option<String>, losses: Vec<SideLosses> },
    /// A site changed hands. With no side, it was left to nobody.
    #[non_exhaustive]
    Captured { site: String, side: Option<String> },
    /// An attempt started no horde.
    #[non_exhaustive]
    HordeSkipped { reason: &'static str },
    /// A horde of this size began to form.
    #[non_exhaustive]
    HordeStarted { location: String, size: u32 },
    /// A forming horde could not add a member.
    #[non_exhaustive]
    HordeHindered { reason: &'static str },
    /// A horde's last member appeared.
    #[non_exhaustive]
    HordeFormed { location: String, size: u32 },
    /// A horde is gone.
    #[non_exhaustive]
    HordeEnded { location: String, size: u32 },
    /// A horde that could not finish forming is gone. `size` is how far it got.
    #[non_exhaustive]
    HordeFailed { location: String, size: u32 },
    /// Every player is told that a horde has `appeared`, or is `leaving`.
    #[non_exhaustive]
    HordeNotice { notice: &'static str, location: Option<String> },
    /// One of the dead got up as this new member.
    #[non_exhaustive]
    Rose { group: GroupId, member: MemberId },
    /// A town fell to the outbreak.
    #[non_exhaustive]
    TownFell { site: String },
    /// A supply cache was `hidden`, `found` or `emptied`, or is `gone`.
    #[non_exhaustive]
    Cache { change: &'static str },
    /// A vehicle of this kind was destroyed.
    #[non_exhaustive]
    Wrecked {
        group: Option<GroupId>,
        vehicle: VehicleId,
        side: Option<String>,
        kind: String,
        #[serde(flatten)]
        loss: Loss,
    },
    /// A group lost its last member.
    #[non_exhaustive]
    GroupGone {
        group: GroupId,
        side: String,
        fate: Fate,
        #[serde(flatten)]
        loss: Loss,
    },
    /// The goods on a corpse or a wreck were all taken, or these were left and have expired.
    #[non_exhaustive]
    LootGone { holder: Entity, expired: BTreeMap<String, u64> },
    /// A group took goods on board, at a site or from something else.
    #[non_exhaustive]
    Loaded { site: Option<String>, group: GroupId, good: String, count: u64, from: Entity },
    /// A group handed cargo to a site, or to something else.
    #[non_exhaustive]
    Delivered { site: Option<String>, group: GroupId, good: String, count: u64, to: Entity },
    /// A site could not pay its upkeep, for lack of this good.
    #[non_exhaustive]
    SiteShort { site: String, good: String },
    /// A site that was short pays its upkeep again.
    #[non_exhaustive]
    SiteRelieved { site: String },
    /// A group broke off from its orders.
    #[non_exhaustive]
    Diverted { group: GroupId, reason: Diversion },
    /// An order could not be done.
    #[non_exhaustive]
    OrderFailed { group: GroupId, reason: Failure },
    /// A side asks for some work, or asks again because all who answered are gone.
    #[non_exhaustive]
    JobPosted { job: JobId, side: String, kind: JobKind },
    /// Someone serves a job, but cannot yet.
    #[non_exhaustive]
    JobDeferred { job: JobId, reason: JobReason },
    /// These answer a job, and are expected at this second of world time.
    #[non_exhaustive]
    JobAccepted { job: JobId, answerers: Vec<Entity>, expected: f64 },
    /// A job ended.
    #[non_exhaustive]
    JobEnded { job: JobId, side: String, kind: JobKind, outcome: JobOutcome, done: u64 },
    /// A gun fired, or an aircraft let go, at this point. The shot lands at this second of world time.
    #[non_exhaustive]
    Fired { group: GroupId, vehicle: VehicleId, side: String, aim: Point, lands: f64 },
    /// A shell or a bomb that this group fired has landed.
    #[non_exhaustive]
    Impact { group: GroupId, side: String, radius: f64 },
    /// A side found an enemy. The entry's place is where it believes that to be.
    #[non_exhaustive]
    ContactFound { side: String, target: Entity, source: ContactSource },
    /// A side no longer has a contact.
    #[non_exhaustive]
    ContactEnded { side: String, target: Entity, reason: ContactEnd },
    /// A commander began the operation of this number, at or near a site.
    #[non_exhaustive]
    OperationStarted {
        side: String,
        kind: OperationKind,
        site: String,
        groups: Vec<GroupId>,
        commander: String,
        operation: u64,
    },
    /// An operation entered a phase, which ends by this second of world time.
    #[non_exhaustive]
    PhaseBegan {
        side: String,
        kind: OperationKind,
        site: String,
        phase: Phase,
        deadline: f64,
        commander: String,
        operation: u64,
    },
    /// An operation ended, with these groups still in it and so many members killed.
    #[non_exhaustive]
    OperationEnded {
        side: String,
        kind: OperationKind,
        site: String,
        groups: Vec<GroupId>,
        outcome: OperationOutcome,
        killed: u32,
        commander: String,
        operation: u64,
    },
    /// A commander put a mission on the board of jobs.
    #[non_exhaustive]
    MissionOffered { side: String, kind: MissionKind, about: Entity, job: JobId },
    /// A mission ended. Its answerers had accepted it.
    #[non_exhaustive]
    MissionEnded {
        side: String,
        kind: MissionKind,
        about: Entity,
        outcome: JobOutcome,
        answerers: Vec<Entity>,
        job: JobId,
    },
    /// A site became friendly, neutral or hostile to a side.
    #[non_exhaustive]
    AttitudeChanged { site: String, side: String, attitude: f64 },
    /// So many of a good were sold at a market, for so much money in all.
    #[non_exhaustive]
    Traded { site: String, buyer: Entity, seller: Entity, good: String, count: u64, paid: u64 },
    /// A behaviour emitted an event of its own, of this kind.
    #[non_exhaustive]
    Behaviour { from: String, kind: String, data: serde_json::Value },
}

impl LogEntry {
    /// The entry for an event, if it is of a kind that the log keeps.
    pub fn of(runtime: &Runtime, time: WorldTime, event: &Event) -> Option<Self> {
        let nowhere = |what| Self { t: time.as_secs_f64(), what, at: None, map: None };
        if let Event::Horde(event) = event {
            return of_horde(event).map(nowhere);
        }
        let placed = |what, at: Place| {
            let map = runtime.world().maps().get(at.map.index()).filter(|_| at.map != MapId::FIRST);
            Self {
                t: time.as_secs_f64(),
                what,
                at: Some(at.point),
                map: map.map(|m| m.name.clone()),
            }
        };
        if let Event::Behaviour { from, event, .. } = event {
            match commander::describe(runtime.world(), from, event) {
                Some((what, Some(at))) => return Some(placed(what, at)),
                Some((what, None)) => return Some(nowhere(what)),
                None => {}
            }
            if let Some((what, at)) = towns::describe(runtime.world(), from, event) {
                return Some(placed(what, at));
            }
            // A message that was made from text may not be JSON, and is then logged as that text.
            let data = serde_json::from_str(event.json()).unwrap_or_else(|_| event.json().into());
            let (from, kind) = (from.clone(), event.kind().into());
            return Some(nowhere(Happening::Behaviour { from, kind, data }));
        }
        if let Event::World(WorldEvent::JobDeferred { job, reason, .. }) = *event {
            return Some(nowhere(Happening::JobDeferred { job, reason }));
        }
        if let Event::World(WorldEvent::JobAccepted { job, answerers, expected, .. }) = event {
            let (answerers, expected) = (answerers.clone(), expected.as_secs_f64());
            return Some(nowhere(Happening::JobAccepted { job: *job, answerers, expected }));
        }
        describe(runtime, event).map(|(what, at)| placed(what, at))
    }
}

fn describe(runtime: &Runtime, event: &Event) -> Option<(Happening, Place)> {
    let world = runtime.world();
    Some(match *event {
        Event::Spawned { body, group, at, nearest_observer: nearest_observer_m, .. } => {
            match body {
                Body::Member(member) => {
                    (Happening::Spawned { group, member, nearest_observer_m }, at)
                }
                Body::Vehicle(vehicle) => {
                    (Happening::VehicleSpawned { group, vehicle, nearest_observer_m }, at)
                }
            }
        }
        Event::Despawned { body, group, at, .. } => match body {
            Body::Member(member) => (Happening::Despawned { group, member }, at),
            Body::Vehicle(vehicle) => (Happening::VehicleDespawned { group, vehicle }, at),
        },
        Event::FightStarted { groups, at, .. } => {
            (Happening::FightStarted { groups: groups.into() }, at)
        }
        Event::FightEnded { ref groups, at, winner, ref losses, .. } => {
            let winner = winner.map(|side| world.side_name(side).into());
            let losses = losses.iter().map(|losses| SideLosses::of(world, losses)).collect();
            (Happening::FightEnded { groups: groups.clone(), winner, losses }, at)
        }
        Event::Impact { at, radius, group, side, .. } => {
            (Happening::Impact { group, side: world.side_name(side).into(), radius }, at)
        }
        Event::Rose { group, member, at, .. } => (Happening::Rose { group, member }, at),
        Event::TownFell { site, .. } => {
            let site = world.site(site)?;
            (Happening::TownFell { site: site.name().into() }, site.place())
        }
        Event::Cache { at, change, .. } => {
            let change = match change {
                CacheChange::Hidden => "hidden",
                CacheChange::Found => "found",
                CacheChange::Emptied => "emptied",
                CacheChange::Gone => "gone",
                CacheChange::Marked(_) => return None,
                _ => return None,
            };
            (Happening::Cache { change }, at)
        }
        Event::World(ref event) => return of_world(world, event),
        Event::Horde(_)
        | Event::Behaviour { .. }
        | Event::SpawnFailed { .. }
        | Event::ClaimDropped { .. }
        | Event::SkipStopped { .. }
        | Event::SkipEnded { .. } => return None,
        _ => return None,
    })
}

fn of_world(world: &World, event: &WorldEvent) -> Option<(Happening, Place)> {
    use WorldEvent as E;
    let name = |side| world.side_name(side).to_owned();
    let site_name = |site: Option<SiteId>| Some(world.site(site?)?.name().to_owned());
    let loss = || Loss::of(world, event);
    Some(match *event {
        E::Killed { group, member, side, class, at, .. } => {
            let class = world.classes().get(class).map_or("", |class| &class.name).into();
            (Happening::Killed { group, member, side: name(side), class, loss: loss()? }, at)
        }
        E::VehicleGone { group, vehicle, side, kind, at, fate: Fate::Destroyed, .. } => {
            let kind = world.vehicle_kinds().get(kind).map_or("", |kind| &kind.name).into();
            (Happening::Wrecked { group, vehicle, side: side.map(name), kind, loss: loss()? }, at)
        }
        E::GroupGone { group, side, fate, at, .. } => {
            (Happening::GroupGone { group, side: name(side), fate, loss: loss()? }, at)
        }
        E::LootGone { holder, at, ref expired, .. } => {
            (Happening::LootGone { holder, expired: expired.clone() }, at)
        }
        E::OrderEnded { group, outcome: Outcome::Failed(reason), .. } => {
            (Happening::OrderFailed { group, reason }, world.place_of(group)?)
        }
        E::Diverted { group, reason, .. } => {
            (Happening::Diverted { group, reason }, world.place_of(group)?)
        }
        E::Loaded { site, group, ref good, count, from, at, .. } => (
            Happening::Loaded { site: site_name(site), group, good: good.clone(), count, from },
            at,
        ),
        E::Delivered { site, group, ref good, count, to, at, .. } => (
            Happening::Delivered { site: site_name(site), group, good: good.clone(), count, to },
            at,
        ),
        E::SiteShort { site, ref good, .. } => {
            let site = world.site(site)?;
            (Happening::SiteShort { site: site.name().into(), good: good.clone() }, site.place())
        }
        E::SiteRelieved { site, .. } => {
            let site = world.site(site)?;
            (Happening::SiteRelieved { site: site.name().into() }, site.place())
        }
        E::Arrived { group, at, .. } => (Happening::Arrived { group }, at),
        E::Captured { site, side, .. } => {
            let site = world.site(site)?;
            (Happening::Captured { site: site.name().into(), side: side.map(name) }, site.place())
        }
        E::Fired { group, vehicle, side, from, aim, lands, .. } => {
            let (side, aim, lands) = (name(side), aim.point, lands.as_secs_f64());
            (Happening::Fired { group, vehicle, side, aim, lands }, from)
        }
        E::ContactFound { side, target, at, source, .. } => {
            (Happening::ContactFound { side: name(side), target, source }, at)
        }
        E::ContactEnded { side, target, at, reason, .. } => {
            (Happening::ContactEnded { side: name(side), target, reason }, at)
        }
        E::JobPosted { job, side, kind, at, .. } => {
            (Happening::JobPosted { job, side: name(side), kind }, at)
        }
        E::JobEnded { job, side, kind, at, outcome, done, .. } => {
            (Happening::JobEnded { job, side: name(side), kind, outcome, done }, at)
        }
        // These have no place, and are logged before this is asked.
        E::JobDeferred { .. } | E::JobAccepted { .. } => return None,
        // The log leaves these out. They are listed so that clippy asks about each new event.
        E::GroupAdded { .. }
        | E::MemberAdded { .. }
        | E::Transferred { .. }
        | E::MemberRemoved { .. }
        | E::Downed { .. }
        | E::LeaderChanged { .. }
        | E::Changed { .. }
        | E::VehicleAdded { .. }
        | E::VehicleGone { .. }
        | E::Reseated { .. }
        | E::SetDown { .. }
        | E::OutOfFuel { .. }
        | E::Teleported { .. }
        | E::Crossed { .. }
        | E::OrderEnded { .. }
        | E::Stalled { .. }
        | E::Rerouted { .. }
        | E::Met { .. }
        | E::Parted { .. }
        | E::LeaseEnded { .. }
        | E::Taken { .. }
        | E::Released { .. }
        | E::Engaged { .. }
        | E::Disengaged { .. }
        | E::DangerMarked { .. }
        | E::Stimulus(_)
        | E::RelationsChanged { .. }
        | E::ZonesChanged { .. }
        | E::SiteAdded { .. }
        | E::SiteRemoved { .. }
        | E::SiteEmptied { .. } => return None,
        _ => return None,
    })
}

fn of_horde(event: &HordeEvent) -> Option<Happening> {
    Some(match event.clone() {
        HordeEvent::Skipped(reason) => Happening::HordeSkipped { reason: reason.name() },
        HordeEvent::Started { location, size, .. } => Happening::HordeStarted { location, size },
        HordeEvent::SpawnFailed { cause, .. } => Happening::HordeHindered { reason: cause.name() },
        HordeEvent::Formed { location, size, .. } => Happening::HordeFormed { location, size },
        HordeEvent::Ended { location, size, reason: EndReason::Failures, .. } => {
            Happening::HordeFailed { location, size }
        }
        HordeEvent::Ended { location, size, .. } => Happening::HordeEnded { location, size },
        HordeEvent::Notice { notice, location, .. } => {
            let notice = if notice == Notice::Appeared { "appeared" } else { "leaving" };
            Happening::HordeNotice { notice, location }
        }
        HordeEvent::Paused | HordeEvent::Resumed | HordeEvent::Abandoned(_) => return None,
        _ => return None,
    })
}

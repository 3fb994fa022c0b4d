//! What the host may want to know, and the bounded buffer that holds it.

use alife_core::{GroupId, MemberId, Place, SiteId, Span, VehicleId, WorldTime};
use alife_horde::HordeEvent;
use alife_horde::outbreak::{CacheChange, Fall};
use alife_spawn::{DropReason, Hindrance, Incarnation};
use alife_world::behaviour::{Body, FightId, FightLosses, Message, RuntimeEvent};
use alife_world::{Entity, Fate, SideId, Sides};
use serde::{Deserialize, Serialize};

use crate::event_queue::EventQueue;
use crate::skip_stops::{SkipStop, SkipWatch};

/// Something that happened. Unlike a request, it may be ignored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "HostEvent"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// Deaths, arrivals, captures and all else that happened to groups, vehicles and sites.
    World(alife_world::Event),
    /// The host confirmed a spawn. `nearest_observer` is in metres, as of the request.
    #[non_exhaustive]
    Spawned {
        body: Body,
        group: Option<GroupId>,
        at: Place,
        nearest_observer: Option<f64>,
        first: bool,
        incarnation: Incarnation,
    },
    /// The host confirmed the removal of a body that lives on as data.
    #[non_exhaustive]
    Despawned { body: Body, group: Option<GroupId>, at: Place },
    /// An attempt to spawn a body came to nothing. It will be made again.
    #[non_exhaustive]
    SpawnFailed { body: Body, hindrance: Hindrance },
    /// One of the host's claims ended without being released. `entity` is the first of those that
    /// spawn together with the one claimed.
    #[non_exhaustive]
    ClaimDropped { entity: Entity, key: u32, reason: DropReason },
    /// Two virtual groups began to fight. Others may join them.
    #[non_exhaustive]
    FightStarted { fight: FightId, groups: [GroupId; 2], at: Place },
    /// A virtual fight is over, passed to the host, or became part of another. `groups` is all who
    /// took part, and `holders` the sides that were left on the field. `winner` is the first of
    /// those that beat an enemy group. `losses` has each side that took part, and is empty for a fight
    /// that became part of another, which counts them.
    #[non_exhaustive]
    FightEnded {
        fight: FightId,
        groups: Vec<GroupId>,
        at: Place,
        holders: Sides,
        winner: Option<SideId>,
        losses: Vec<FightLosses>,
    },
    /// A skip is over.
    #[non_exhaustive]
    SkipEnded,
    /// An attempt at a horde, its forming or its end, or a notice to show every player.
    Horde(HordeEvent),
    /// A dead member or player has risen as a new member. Clear the corpse away, if there is one.
    Rose { victim: Entity, member: MemberId, group: GroupId, at: Place },
    /// A town has fallen to the outbreak, for good.
    TownFell { site: SiteId, cause: Fall },
    /// Something became of a supply cache.
    Cache { site: SiteId, at: Place, change: CacheChange },
    /// The behaviour that is named `from` emitted an event of its own. Read it with [`Message::read`].
    #[non_exhaustive]
    Behaviour { from: String, event: Message },
    /// A shell or a bomb landed, on screen or off. The vehicle `by` fired it, and may be gone.
    #[non_exhaustive]
    Impact { at: Place, radius: f64, by: VehicleId, group: GroupId, side: SideId },
    /// A skip was cut short, with this much time `left`. Its end is told as that of any other.
    #[non_exhaustive]
    SkipStopped { reason: SkipStop, left: Span },
}

impl Event {
    /// The same event as behaviours see it, unless they see it some other way.
    fn for_behaviours(&self) -> Option<RuntimeEvent> {
        Some(match *self {
            Self::Spawned { body, group, at, incarnation, first, .. } => {
                RuntimeEvent::spawned(body, group, at, incarnation, first)
            }
            Self::Despawned { body, group, at } => RuntimeEvent::despawned(body, group, at),
            Self::SpawnFailed { body, hindrance } => RuntimeEvent::spawn_failed(body, hindrance),
            Self::ClaimDropped { entity, key, reason } => {
                RuntimeEvent::claim_dropped(entity, None, key, reason)
            }
            Self::FightStarted { fight, groups, at } => {
                RuntimeEvent::fight_started(fight, groups, at)
            }
            Self::FightEnded { fight, ref groups, at, holders, winner, ref losses } => {
                RuntimeEvent::fight_ended(
                    fight,
                    groups.clone(),
                    at,
                    holders,
                    winner,
                    losses.clone(),
                )
            }
            Self::SkipEnded => RuntimeEvent::skip_ended(),
            Self::Behaviour { ref from, ref event } => {
                RuntimeEvent::behaviour(from.clone(), event.clone())
            }
            // The world's events are in a list of their own.
            Self::World(_) => return None,
            // Only the host skips, and the end of the skip follows.
            Self::SkipStopped { .. } => return None,
            // Behaviours learn of a shot from the world's `Fired`, and from its losses.
            Self::Impact { .. } => return None,
            // These are how the host is shown some events that began as `Behaviour`.
            Self::Horde(_) | Self::Rose { .. } | Self::TownFell { .. } | Self::Cache { .. } => {
                return None;
            }
        })
    }
}

/// How much has happened since the world began, through every save.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Totals {
    /// Virtual fights begun.
    pub fights_started: u64,
    /// Times that a side took a site.
    pub sites_captured: u64,
    /// Groups that were wiped out.
    pub groups_lost: u64,
    /// Members spawned.
    pub members_spawned: u64,
    /// Members despawned.
    pub members_despawned: u64,
    /// The most groups that were real at once.
    pub peak_real_groups: u64,
}

impl Totals {
    fn fields(&mut self) -> [&mut u64; 6] {
        [
            &mut self.fights_started,
            &mut self.sites_captured,
            &mut self.groups_lost,
            &mut self.members_spawned,
            &mut self.members_despawned,
            &mut self.peak_real_groups,
        ]
    }
}

/// Totals as they are saved: a list, so that more can be added at its end.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TotalsRecord(Vec<u64>);

impl From<Totals> for TotalsRecord {
    fn from(mut totals: Totals) -> Self {
        Self(totals.fields().map(|total| *total).into())
    }
}

impl TotalsRecord {
    /// Any that the save lacks are zero.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        totals.fields().into_iter().zip(&self.0).for_each(|(total, saved)| *total = *saved);
        totals
    }
}

/// How many times its capacity an outbox holds for a host that keeps up. The limit is there for one
/// that never reads, and whose first frame is hours long.
const BURST: usize = 64;

/// Unread events, and the totals of all that there have been.
#[derive(Debug, Default)]
pub struct Outbox {
    unread: EventQueue<(WorldTime, Event)>,
    /// How many of the first were there when the last frame ended.
    overdue: usize,
    /// Whether this frame began with any of those unread.
    is_behind: bool,
    /// How many are kept for a host that is behind.
    pub capacity: usize,
    /// Whether every event is kept, however many there are.
    pub is_unbounded: bool,
    /// How many there have been since the runtime was built.
    pub produced: u64,
    /// How many were dropped unread.
    pub dropped: u64,
    /// The events that behaviours see too, until they are gathered for them.
    pub(crate) for_behaviours: Vec<(WorldTime, RuntimeEvent)>,
    /// The events that the runtime's watchers have yet to see, if it has any.
    pub for_watchers: Option<Vec<(WorldTime, Event)>>,
    /// What would stop the skip that is under way. It is here since every event passes here.
    pub skip_watch: Option<SkipWatch>,
    /// The running totals.
    pub totals: Totals,
}

impl Outbox {
    /// Counts an event, and keeps it in place of the oldest if need be.
    #[expect(clippy::wildcard_enum_match_arm, reason = "only a few events have a total")]
    pub fn push(&mut self, time: WorldTime, event: Event) {
        use alife_world::Event::{Captured, GroupGone};
        let totals = &mut self.totals;
        let total = match event {
            Event::FightStarted { .. } => Some(&mut totals.fights_started),
            Event::Spawned { body: Body::Member(_), .. } => Some(&mut totals.members_spawned),
            Event::Despawned { body: Body::Member(_), .. } => Some(&mut totals.members_despawned),
            Event::World(Captured { side: Some(_), .. }) => Some(&mut totals.sites_captured),
            Event::World(GroupGone { fate: Fate::Destroyed, .. }) => Some(&mut totals.groups_lost),
            _ => None,
        };
        total.into_iter().for_each(|total| *total = total.saturating_add(1));
        self.produced += 1;
        if let (Some(watch), Event::World(event)) = (&mut self.skip_watch, &event) {
            watch.on_event(event);
        }
        if let Some(event) = event.for_behaviours() {
            self.skip_watch.iter_mut().for_each(|watch| watch.on_runtime_event(&event));
            self.for_behaviours.push((time, event));
        }
        if let Some(unseen) = &mut self.for_watchers {
            unseen.push((time, event.clone()));
        }
        self.unread.push_back((time, event));
        self.drop_excess();
    }

    fn drop_excess(&mut self) {
        let limit = match (self.is_unbounded, self.is_behind) {
            (true, _) => usize::MAX,
            (false, true) => self.capacity,
            (false, false) => self.capacity.saturating_mul(BURST),
        };
        while self.unread.len() > limit {
            self.unread.pop_front();
            self.overdue = self.overdue.saturating_sub(1);
            self.dropped = self.dropped.saturating_add(1);
        }
    }

    /// Whether any event that behaviours see too has yet to be gathered for them.
    #[inline]
    pub fn has_news_for_behaviours(&self) -> bool {
        !self.for_behaviours.is_empty()
    }

    /// Holds the host to the capacity if it has not read the last frame's events.
    pub fn begin_frame(&mut self) {
        self.is_behind = self.overdue > 0;
        self.drop_excess();
    }

    /// Notes which events the host can read before the next frame.
    pub fn end_frame(&mut self) {
        self.overdue = self.unread.len();
    }

    /// The oldest unread event.
    pub fn poll(&mut self) -> Option<(WorldTime, Event)> {
        self.overdue = self.overdue.saturating_sub(1);
        self.is_behind &= self.overdue > 0;
        self.unread.pop_front()
    }

    /// The unread events, oldest first.
    pub fn unread(&self) -> &EventQueue<(WorldTime, Event)> {
        &self.unread
    }

    /// Replaces the unread events with a save's, which the totals have counted already.
    pub fn restore(&mut self, unread: EventQueue<(WorldTime, Event)>, dropped: u64) {
        (self.unread, self.dropped) = (unread, dropped);
        (self.overdue, self.is_behind) = (0, false);
    }
}

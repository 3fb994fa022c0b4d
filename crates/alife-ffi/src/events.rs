//! What the host may want to know.

use std::ffi::c_char;

use alife_protocol::description::EVENT;
use alife_runtime::horde::{HordeEvent, Notice};
use alife_runtime::{Entity, Event, GroupId, Place, WorldEvent, WorldTime};

use crate::event_kinds::*;
use crate::guard::call;
use crate::memory::{Buffer, terminated};
use crate::new_kinds::CommonFields;
use crate::variant_names::{self, UNKNOWN};
use crate::world::Game;
use crate::{Alife, AlifeEntity, AlifePose, AlifeStatus};

/// Something that happened. Its kind says which fields it uses; the others are zero or empty.
/// `alife_event_data` gives all that is known of it.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeEvent {
    /// The struct's size.
    pub size: u32,
    /// What happened.
    pub kind: AlifeEventKind,
    /// When, in seconds of world time.
    pub time: f64,
    /// The group that it happened to.
    pub group: u64,
    /// The member, vehicle or site that it happened to.
    pub subject: AlifeEntity,
    /// Who did it, or the other party.
    pub other: AlifeEntity,
    /// Where, unless `pose.map` is 0.
    pub pose: AlifePose,
    /// The name of a side.
    pub side: *const c_char,
    /// A word or a name that says more.
    pub detail: *const c_char,
    /// An order's id, a fight's id or a claim's key.
    pub number: u64,
    /// A length.
    pub distance: f64,
    /// After a death, a downing, a wreck or a group's end: the group of `other`.
    pub other_group: u64,
    /// Its side.
    pub other_side: *const c_char,
    /// Its class, or its kind of vehicle.
    pub other_class: *const c_char,
    /// Who got the goods of what is gone: a corpse, a wreck or the group that it merged into.
    pub goods_holder: AlifeEntity,
    /// The key of what is gone. Unlike other text, it lasts only until the next poll of events.
    pub key: *const c_char,
    /// The host's bytes on what is gone, or null. They last as long as `key`.
    pub data: *const u8,
    /// How many there are.
    pub data_size: usize,
}

/// Fills in the fields of one event.
#[derive(Clone, Copy)]
struct EventBuilder<'a>(&'a Game, AlifeEvent);

impl EventBuilder<'_> {
    fn with(mut self, change: impl FnOnce(&Game, &mut AlifeEvent)) -> Self {
        change(self.0, &mut self.1);
        self
    }

    fn group(self, group: impl Into<Option<GroupId>>) -> Self {
        self.with(|_, event| event.group = group.into().map_or(0, GroupId::get))
    }

    fn subject(self, subject: impl Into<Entity>) -> Self {
        self.with(|_, event| event.subject = AlifeEntity::of(subject))
    }

    fn other(self, other: Option<impl Into<Entity>>) -> Self {
        self.with(|_, event| event.other = AlifeEntity::of_any(other))
    }

    fn at(self, place: Place) -> Self {
        self.with(|game, event| event.pose = game.coordinates.host(place))
    }

    fn side(self, side: impl Into<Option<alife_runtime::world::SideId>>) -> Self {
        self.with(|game, event| event.side = game.side_name(side))
    }

    fn detail(self, word: &str) -> Self {
        self.with(|game, event| event.detail = game.words.get(word))
    }

    fn killer(self, event: &WorldEvent) -> Self {
        use WorldEvent::{Downed, GroupGone, Killed, VehicleGone};
        let (Killed { by_group, by_side, by_kind, .. }
        | Downed { by_group, by_side, by_kind, .. }
        | VehicleGone { by_group, by_side, by_kind, .. }
        | GroupGone { by_group, by_side, by_kind, .. }) = *event
        else {
            return self;
        };
        self.with(|game, event| {
            let class = by_kind.map_or("", |kind| game.runtime.world().unit_kind_name(kind));
            event.other_group = by_group.map_or(0, GroupId::get);
            (event.other_side, event.other_class) =
                (game.side_name(by_side), game.words.get(class));
        })
    }

    fn belongings(self, event: &WorldEvent) -> Self {
        use WorldEvent::{GroupGone, Killed, MemberRemoved, VehicleGone};
        let (Killed { belongings, .. }
        | MemberRemoved { belongings, .. }
        | VehicleGone { belongings, .. }
        | GroupGone { belongings, .. }) = event
        else {
            return self;
        };
        self.with(|game, event| {
            event.goods_holder = AlifeEntity::of_any(belongings.goods_holder());
            if let Some(key) = belongings.key() {
                event.key = game.lend(terminated(key)).cast();
            }
            if !belongings.data().is_empty() {
                event.data = game.lend(belongings.data().into());
                event.data_size = belongings.data().len();
            }
        })
    }

    fn number(self, number: u64) -> Self {
        self.with(|_, event| event.number = number)
    }

    fn metres(self, metres: f64) -> Self {
        self.with(|game, event| event.distance = game.coordinates.axes.units(metres))
    }

    /// The event under its kind in `alife.h`, if it has one there.
    #[expect(clippy::wildcard_enum_match_arm, reason = "other kinds come from the description")]
    fn of(self, event: &Event) -> Option<(AlifeEventKind, Self)> {
        Some(match *event {
            Event::World(ref event) => self.killer(event).belongings(event).of_world(event)?,
            Event::Spawned { body, group, at, nearest_observer, .. } => {
                let builder = self.subject(body).group(group).at(at);
                (ALIFE_EVENT_SPAWNED, builder.metres(nearest_observer.unwrap_or(0.0)))
            }
            Event::Despawned { body, group, at, .. } => {
                (ALIFE_EVENT_DESPAWNED, self.subject(body).group(group).at(at))
            }
            Event::SpawnFailed { body, hindrance, .. } => (
                ALIFE_EVENT_SPAWN_FAILED,
                self.subject(body).detail(variant_names::of_hindrance(hindrance)),
            ),
            Event::ClaimDropped { entity, key, reason, .. } => (
                ALIFE_EVENT_CLAIM_DROPPED,
                self.subject(entity)
                    .number(key.into())
                    .detail(variant_names::of_drop_reason(reason)),
            ),
            Event::FightStarted { fight, groups: [one, other], at, .. } => {
                let builder = self.number(fight.get()).group(one).other(Some(other));
                (ALIFE_EVENT_FIGHT_STARTED, builder.at(at))
            }
            Event::FightEnded { fight, at, holders, .. } => {
                let holder = self.0.runtime.world().sides().find(|&side| holders.contains(side));
                (ALIFE_EVENT_FIGHT_ENDED, self.number(fight.get()).at(at).side(holder))
            }
            Event::SkipEnded { .. } => (ALIFE_EVENT_SKIP_ENDED, self),
            Event::Horde(ref event) => self.of_horde(event.clone()),
            Event::Rose { victim, member, group, at, .. } => {
                (ALIFE_EVENT_ROSE, self.subject(member).group(group).other(Some(victim)).at(at))
            }
            Event::TownFell { site, cause, .. } => {
                (ALIFE_EVENT_TOWN_FELL, self.subject(site).detail(variant_names::of_fall(cause)))
            }
            Event::Cache { site, at, change, .. } => (
                ALIFE_EVENT_CACHE,
                self.subject(site).at(at).detail(variant_names::of_cache_change(change)),
            ),
            _ => return None,
        })
    }

    fn of_horde(self, event: HordeEvent) -> (AlifeEventKind, Self) {
        match event {
            HordeEvent::Skipped(reason) => (ALIFE_EVENT_HORDE_SKIPPED, self.detail(reason.name())),
            HordeEvent::SpawnFailed { horde, cause, .. } => {
                (ALIFE_EVENT_HORDE_HINDERED, self.number(horde.get()).detail(cause.name()))
            }
            HordeEvent::Started { horde, location, .. } => {
                (ALIFE_EVENT_HORDE_STARTED, self.number(horde.get()).detail(&location))
            }
            HordeEvent::Formed { horde, location, .. } => {
                (ALIFE_EVENT_HORDE_FORMED, self.number(horde.get()).detail(&location))
            }
            HordeEvent::Ended { horde, reason, .. } => (
                ALIFE_EVENT_HORDE_ENDED,
                self.number(horde.get()).detail(variant_names::of_horde_end(reason)),
            ),
            HordeEvent::Notice { horde, notice, location, .. } => {
                let kind = if notice == Notice::Leaving {
                    ALIFE_EVENT_HORDE_LEAVING
                } else {
                    ALIFE_EVENT_HORDE_APPEARED
                };
                (kind, self.number(horde.get()).detail(location.as_deref().unwrap_or("")))
            }
            HordeEvent::Paused => (ALIFE_EVENT_OTHER, self.detail("paused")),
            HordeEvent::Resumed => (ALIFE_EVENT_OTHER, self.detail("resumed")),
            HordeEvent::Abandoned(_) => (ALIFE_EVENT_OTHER, self.detail("abandoned")),
            _ => (ALIFE_EVENT_OTHER, self.detail(UNKNOWN)),
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "other kinds come from the description")]
    fn of_world(self, event: &WorldEvent) -> Option<(AlifeEventKind, Self)> {
        use WorldEvent as E;
        let world = self.0.runtime.world();
        Some(match *event {
            E::GroupAdded { group, .. } => (ALIFE_EVENT_GROUP_ADDED, self.group(group)),
            E::GroupGone { group, side, at, fate, by, .. } => {
                let builder = self.group(group).side(side).at(at).other(by);
                (ALIFE_EVENT_GROUP_GONE, builder.detail(fate.name()))
            }
            E::MemberAdded { group, member, source, .. } => {
                (ALIFE_EVENT_MEMBER_ADDED, self.group(group).subject(member).detail(source.name()))
            }
            E::Transferred { member, from, to, .. } => {
                (ALIFE_EVENT_TRANSFERRED, self.subject(member).group(to).other(Some(from)))
            }
            E::Killed { group, member, side, at, class, by, .. } => {
                let class = world.classes().get(class).map_or("", |class| &class.name);
                let builder = self.group(group).subject(member).side(side).at(at).other(by);
                (ALIFE_EVENT_KILLED, builder.detail(class))
            }
            E::MemberRemoved { group, member, at, sink, .. } => {
                let builder = self.group(group).subject(member).at(at);
                (ALIFE_EVENT_MEMBER_REMOVED, builder.detail(sink.name()))
            }
            E::Downed { group, member, by, .. } => {
                (ALIFE_EVENT_DOWNED, self.group(group).subject(member).other(by))
            }
            E::LeaderChanged { group, leader, .. } => {
                (ALIFE_EVENT_LEADER_CHANGED, self.group(group).subject(leader))
            }
            E::Changed { entity, .. } => (ALIFE_EVENT_CHANGED, self.subject(entity)),
            E::VehicleAdded { vehicle, .. } => (ALIFE_EVENT_VEHICLE_ADDED, self.subject(vehicle)),
            E::VehicleGone { vehicle, group, side, at, fate, by, .. } => {
                let builder = self.subject(vehicle).group(group).side(side).at(at).other(by);
                (ALIFE_EVENT_VEHICLE_GONE, builder.detail(fate.name()))
            }
            E::Reseated { vehicle, group, .. } => {
                (ALIFE_EVENT_RESEATED, self.subject(vehicle).group(group))
            }
            E::SetDown { group, .. } => (ALIFE_EVENT_SET_DOWN, self.group(group)),
            E::OutOfFuel { vehicle, .. } => (ALIFE_EVENT_OUT_OF_FUEL, self.subject(vehicle)),
            E::Teleported { group, at, .. } => (ALIFE_EVENT_TELEPORTED, self.group(group).at(at)),
            E::Crossed { group, at, .. } => (ALIFE_EVENT_CROSSED, self.group(group).at(at)),
            E::Arrived { group, order, at, .. } => {
                (ALIFE_EVENT_ARRIVED, self.group(group).number(order.get()).at(at))
            }
            E::OrderEnded { group, order, outcome, .. } => {
                let builder = self.group(group).number(order.get());
                (ALIFE_EVENT_ORDER_ENDED, builder.detail(variant_names::of_outcome(outcome)))
            }
            E::Stalled { group, order, .. } => {
                (ALIFE_EVENT_STALLED, self.group(group).number(order.get()))
            }
            E::Rerouted { group, .. } => (ALIFE_EVENT_REROUTED, self.group(group)),
            E::Met { group, other, distance, .. } => {
                (ALIFE_EVENT_MET, self.group(group).other(Some(other)).metres(distance))
            }
            E::Parted { group, .. } => (ALIFE_EVENT_PARTED, self.group(group)),
            E::Captured { site, side, from, .. } => {
                let from = from.map_or("", |side| world.side_name(side));
                (ALIFE_EVENT_CAPTURED, self.subject(site).side(side).detail(from))
            }
            E::LeaseEnded { group, .. } => (ALIFE_EVENT_LEASE_ENDED, self.group(group)),
            E::Taken { group, .. } => (ALIFE_EVENT_TAKEN, self.group(group)),
            E::Released { group, .. } => (ALIFE_EVENT_RELEASED, self.group(group)),
            E::Engaged { group, .. } => (ALIFE_EVENT_ENGAGED, self.group(group)),
            E::Disengaged { group, .. } => (ALIFE_EVENT_DISENGAGED, self.group(group)),
            E::Diverted { group, order, reason, .. } => {
                (ALIFE_EVENT_DIVERTED, self.group(group).number(order.get()).detail(reason.name()))
            }
            E::Stimulus(stimulus) => {
                let builder = self.at(stimulus.at).other(stimulus.by).metres(stimulus.range);
                (ALIFE_EVENT_STIMULUS, builder.detail(stimulus.kind.name()))
            }
            E::SiteAdded { site, .. } => (ALIFE_EVENT_SITE_ADDED, self.subject(site)),
            E::SiteRemoved { site, .. } => (ALIFE_EVENT_SITE_REMOVED, self.subject(site)),
            E::SiteEmptied { site, .. } => (ALIFE_EVENT_SITE_EMPTIED, self.subject(site)),
            E::LootGone { holder, at, ref expired, .. } => {
                let count = expired.values().copied().fold(0, u64::saturating_add);
                let how = if count == 0 { "taken" } else { "expired" };
                (ALIFE_EVENT_LOOT_GONE, self.subject(holder).at(at).number(count).detail(how))
            }
            E::RelationsChanged { .. } => (ALIFE_EVENT_RELATIONS_CHANGED, self),
            E::ZonesChanged { .. } => (ALIFE_EVENT_ZONES_CHANGED, self),
            _ => return None,
        })
    }
}

impl Game {
    fn event(&self, time: WorldTime, event: &Event) -> AlifeEvent {
        let none = self.words.get("");
        let blank = AlifeEvent {
            side: none,
            detail: none,
            other_side: none,
            other_class: none,
            key: none,
            ..AlifeEvent::default()
        };
        let blank = AlifeEvent { time: time.as_secs_f64(), ..blank };
        if let Some((kind, EventBuilder(_, event))) = EventBuilder(self, blank).of(event) {
            return AlifeEvent { kind, ..event };
        }
        let whole = self.protocol().event(&self.runtime, event);
        match whole.ok().and_then(|whole| self.common_fields(EVENT, &whole)) {
            Some(CommonFields { kind, group, site, pose, side, detail }) => {
                AlifeEvent { kind, group, subject: site, pose, side, detail, ..blank }
            }
            None => AlifeEvent { detail: self.words.get(UNKNOWN), ..blank },
        }
    }

    /// Keeps bytes until the next poll. Every key is different, so keeping keys as `Words` does would leak.
    fn lend(&self, bytes: Vec<u8>) -> *const u8 {
        let mut lent = self.lent.borrow_mut();
        lent.push(bytes);
        lent[lent.len() - 1].as_ptr()
    }
}

/// Takes the oldest unread events, as many as fit. The rest wait, up to `host.max_events`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_poll_events(
    alife: *mut Alife,
    events: *mut AlifeEvent,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |game| {
        game.lent.get_mut().clear();
        game.events.clear();
        let queue = std::iter::from_fn(|| {
            let (time, event) = game.runtime.poll_event()?;
            let typed = game.event(time, &event);
            game.events.push(event);
            Some(typed)
        });
        Buffer::new(events, capacity, count, "events")?.drain(queue)
    })
}

//! What the world tells of itself.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{GroupId, MemberId, Place, SiteId, VehicleId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::contacts::{ContactEnd, ContactSource};
use crate::content::Force;
use crate::entity::{Entity, JobId, OrderId, SideId};
use crate::goods::Belongings;
use crate::jobs::{JobKind, JobOutcome, JobReason};
use crate::orders::{Diversion, Outcome};
use crate::roster::{Sink, Source, UnitKind};
use crate::stimulus::Stimulus;

/// Something that happened, whether by a command or as time passed.
///
/// Where an event has `by`, that is who did it: a member, a vehicle or a player. `by_group`,
/// `by_side` and `by_kind` say what it was, even if it died in the same round or in the three
/// minutes before. A player's kind is that of the vehicle that they are in, if any.
///
/// ```
#[doc = example_world!()]
/// let sentry = world.edit().add_group(NewGroup::new("sentry", "red", [100.0, 100.0]))?;
/// let leader = world.group(sentry).unwrap().leader().id();
/// world.edit().kill(leader, None)?;
///
/// let events: Vec<Event> = world.drain_events().map(|(_, event)| event).collect();
/// assert!(matches!(
///     events[..],
///     [Event::GroupAdded { .. }, Event::Killed { .. }, Event::LeaderChanged { .. }]
/// ));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "WorldEvent"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// A group was created, with its members and vehicles, or split off from another.
    #[non_exhaustive]
    GroupAdded { group: GroupId },
    /// A group lost its last member. `by` is who killed that member.
    #[non_exhaustive]
    GroupGone {
        group: GroupId,
        side: SideId,
        at: Place,
        fate: Fate,
        by: Option<Entity>,
        by_group: Option<GroupId>,
        by_side: Option<SideId>,
        by_kind: Option<UnitKind>,
        belongings: Belongings,
    },
    /// A member joined a group from outside the world.
    #[non_exhaustive]
    MemberAdded { group: GroupId, member: MemberId, source: Source },
    /// A member changed group.
    #[non_exhaustive]
    Transferred { member: MemberId, from: GroupId, to: GroupId },
    /// A member died, aboard a vehicle or not. `force` is that of the vehicle. In Rust, `class` is a
    /// position in [`World::classes`](crate::World::classes).
    #[non_exhaustive]
    Killed {
        group: GroupId,
        member: MemberId,
        side: SideId,
        at: Place,
        #[cfg_attr(feature = "schemars", schemars(extend("x-type" = "class")))]
        class: usize,
        aboard: Option<VehicleId>,
        force: Force,
        by: Option<Entity>,
        by_group: Option<GroupId>,
        by_side: Option<SideId>,
        by_kind: Option<UnitKind>,
        belongings: Belongings,
    },
    /// A member left the world without dying.
    #[non_exhaustive]
    MemberRemoved {
        group: GroupId,
        member: MemberId,
        at: Place,
        aboard: Option<VehicleId>,
        sink: Sink,
        belongings: Belongings,
    },
    /// An essential member fell where another would have died.
    #[non_exhaustive]
    Downed {
        group: GroupId,
        member: MemberId,
        by: Option<Entity>,
        by_group: Option<GroupId>,
        by_side: Option<SideId>,
        by_kind: Option<UnitKind>,
    },
    /// A group has a new leader.
    #[non_exhaustive]
    LeaderChanged { group: GroupId, leader: MemberId },
    /// A command, or recovery, changed a group's side, stance or truce, or a member's or a vehicle's state.
    /// A load that applies an edit to a site tells of it so too.
    #[non_exhaustive]
    Changed { entity: Entity },
    /// An empty vehicle was created.
    #[non_exhaustive]
    VehicleAdded { vehicle: VehicleId },
    /// A vehicle was destroyed or removed. `group` is who drove it. In Rust, `kind` is a position in
    /// [`World::vehicle_kinds`](crate::World::vehicle_kinds).
    #[non_exhaustive]
    VehicleGone {
        vehicle: VehicleId,
        #[cfg_attr(feature = "schemars", schemars(extend("x-type" = "vehicle_kind")))]
        kind: usize,
        group: Option<GroupId>,
        side: Option<SideId>,
        at: Place,
        fate: Fate,
        by: Option<Entity>,
        by_group: Option<GroupId>,
        by_side: Option<SideId>,
        by_kind: Option<UnitKind>,
        belongings: Belongings,
    },
    /// Some of a group, or else a player, got into or out of a vehicle.
    #[non_exhaustive]
    Reseated { vehicle: VehicleId, group: Option<GroupId> },
    /// A group that was riding is on foot.
    #[non_exhaustive]
    SetDown { group: GroupId },
    /// A vehicle's tank is empty.
    #[non_exhaustive]
    OutOfFuel { vehicle: VehicleId },
    /// A group was put somewhere else: by a command, or because it could not stand where it was.
    #[non_exhaustive]
    Teleported { group: GroupId, from: Place, at: Place },
    /// A group came out of a gate.
    #[non_exhaustive]
    Crossed { group: GroupId, from: Place, at: Place },
    /// A group reached where its order led, or a point of its patrol.
    #[non_exhaustive]
    Arrived { group: GroupId, order: OrderId, at: Place },
    /// An order was completed, failed or was cancelled.
    #[non_exhaustive]
    OrderEnded { group: GroupId, order: OrderId, outcome: Outcome },
    /// A group came as near as it can, and holds there with its order unfinished.
    #[non_exhaustive]
    Stalled { group: GroupId, order: OrderId },
    /// A real group's waypoints changed.
    #[non_exhaustive]
    Rerouted { group: GroupId },
    /// A group's nearest hostile within range is now `other`.
    #[non_exhaustive]
    Met { group: GroupId, other: GroupId, distance: f64 },
    /// A group's last hostile left its range.
    #[non_exhaustive]
    Parted { group: GroupId },
    /// A site changed hands, or was left to nobody.
    #[non_exhaustive]
    Captured { site: SiteId, side: Option<SideId>, from: Option<SideId> },
    /// A lease ran out.
    #[non_exhaustive]
    LeaseEnded { group: GroupId },
    /// The host took a group, which is now real.
    #[non_exhaustive]
    Taken { group: GroupId },
    /// The host gave a group back.
    #[non_exhaustive]
    Released { group: GroupId },
    /// A fight, or a real enemy, began to hold a group.
    #[non_exhaustive]
    Engaged { group: GroupId },
    /// A fight, or a real enemy, let a group go.
    #[non_exhaustive]
    Disengaged { group: GroupId },
    /// A group broke off to do something that it was not told, such as run away.
    #[non_exhaustive]
    Diverted { group: GroupId, order: OrderId, reason: Diversion },
    /// Something happened that groups may notice.
    Stimulus(Stimulus),
    /// Some sides became hostile, or stopped being so.
    #[non_exhaustive]
    RelationsChanged,
    /// A zone was added or removed.
    #[non_exhaustive]
    ZonesChanged,
    /// A command added a site.
    #[non_exhaustive]
    SiteAdded { site: SiteId },
    /// A site was removed.
    #[non_exhaustive]
    SiteRemoved { site: SiteId },
    /// The last of a site's goods were taken.
    #[non_exhaustive]
    SiteEmptied { site: SiteId },
    /// A corpse or a wreck has no goods any more. `expired` is what was left when its time ran out,
    /// and is empty if all were taken.
    #[non_exhaustive]
    LootGone { holder: Entity, at: Place, expired: BTreeMap<String, u64> },
    /// A job is open for anyone to take up: it is new, or all who answered it are gone.
    #[non_exhaustive]
    JobPosted { job: JobId, side: SideId, kind: JobKind, at: Place },
    /// Someone serves a job, but for this reason cannot yet.
    #[non_exhaustive]
    JobDeferred { job: JobId, reason: JobReason },
    /// These groups or players answer a job, and are expected at that time.
    #[non_exhaustive]
    JobAccepted { job: JobId, answerers: Vec<Entity>, expected: WorldTime },
    /// A job ended, with so much of it `done` by these `answerers`.
    #[non_exhaustive]
    JobEnded {
        job: JobId,
        side: SideId,
        kind: JobKind,
        at: Place,
        outcome: JobOutcome,
        done: u64,
        answerers: Vec<Entity>,
    },
    /// A side has a new contact, sees one that it had only heard, or finds one again after a minute
    /// or more. `at` is where it believes the target to be.
    #[non_exhaustive]
    ContactFound { side: SideId, target: Entity, at: Place, source: ContactSource },
    /// A side no longer has a contact, which it last believed to be `at` a place.
    #[non_exhaustive]
    ContactEnded { side: SideId, target: Entity, at: Place, reason: ContactEnd },
    /// A command, or a contact that faded, added to a side's memory of danger.
    #[non_exhaustive]
    DangerMarked { side: SideId, at: Place, weight: f64 },
    /// A group took goods on board. `site` is `from`, if that is a site.
    #[non_exhaustive]
    Loaded {
        group: GroupId,
        from: Entity,
        site: Option<SiteId>,
        good: String,
        count: u64,
        at: Place,
    },
    /// A group handed cargo over. `site` is `to`, if that is a site.
    #[non_exhaustive]
    Delivered {
        group: GroupId,
        to: Entity,
        site: Option<SiteId>,
        good: String,
        count: u64,
        at: Place,
    },
    /// A site could not pay its upkeep, for lack of this good.
    #[non_exhaustive]
    SiteShort { site: SiteId, good: String },
    /// A site that was short pays its upkeep again.
    #[non_exhaustive]
    SiteRelieved { site: SiteId },
    /// A gun fired, or an aircraft let go. The shot `lands` at that time about the place of its `aim`,
    /// with a standard deviation of `scatter` metres. `kind` is the vehicle's, as a position in
    /// [`World::vehicle_kinds`](crate::World::vehicle_kinds).
    #[non_exhaustive]
    Fired {
        group: GroupId,
        vehicle: VehicleId,
        side: SideId,
        kind: usize,
        from: Place,
        aim: Place,
        scatter: f64,
        lands: WorldTime,
    },
}

alife_core::choice! {
    /// How a group or a vehicle came to be gone.
    pub enum Fate {
        /// Killed or wrecked.
        #[default]
        Destroyed = "destroyed",
        /// Taken out of the world.
        Removed = "removed",
        /// Its members went to another group.
        Merged = "merged",
    }
}

/// The fields of an event that hold positions in the world's content.
#[derive(Default)]
pub(crate) struct ContentFields<'a> {
    pub(crate) class: Option<&'a mut usize>,
    pub(crate) vehicle_kind: Option<&'a mut usize>,
    pub(crate) killer_kind: Option<&'a mut Option<UnitKind>>,
}

impl Event {
    /// The fields that a load must check, and must renumber if the content has changed.
    pub(crate) fn content_fields(&mut self) -> ContentFields<'_> {
        let none = ContentFields::default();
        match self {
            Self::Killed { class, by_kind, .. } => {
                ContentFields { class: Some(class), killer_kind: Some(by_kind), ..none }
            }
            Self::VehicleGone { kind, by_kind, .. } => {
                ContentFields { vehicle_kind: Some(kind), killer_kind: Some(by_kind), ..none }
            }
            Self::Fired { kind, .. } => ContentFields { vehicle_kind: Some(kind), ..none },
            Self::Downed { by_kind, .. } | Self::GroupGone { by_kind, .. } => {
                ContentFields { killer_kind: Some(by_kind), ..none }
            }
            Self::GroupAdded { .. }
            | Self::MemberAdded { .. }
            | Self::Transferred { .. }
            | Self::MemberRemoved { .. }
            | Self::LeaderChanged { .. }
            | Self::Changed { .. }
            | Self::VehicleAdded { .. }
            | Self::Reseated { .. }
            | Self::SetDown { .. }
            | Self::OutOfFuel { .. }
            | Self::Teleported { .. }
            | Self::Crossed { .. }
            | Self::Arrived { .. }
            | Self::OrderEnded { .. }
            | Self::Stalled { .. }
            | Self::Rerouted { .. }
            | Self::Met { .. }
            | Self::Parted { .. }
            | Self::Captured { .. }
            | Self::LeaseEnded { .. }
            | Self::Taken { .. }
            | Self::Released { .. }
            | Self::Engaged { .. }
            | Self::Disengaged { .. }
            | Self::Diverted { .. }
            | Self::Stimulus(_)
            | Self::ContactFound { .. }
            | Self::ContactEnded { .. }
            | Self::DangerMarked { .. }
            | Self::RelationsChanged
            | Self::ZonesChanged
            | Self::JobPosted { .. }
            | Self::JobDeferred { .. }
            | Self::JobAccepted { .. }
            | Self::JobEnded { .. }
            | Self::SiteAdded { .. }
            | Self::SiteRemoved { .. }
            | Self::SiteEmptied { .. }
            | Self::Loaded { .. }
            | Self::Delivered { .. }
            | Self::SiteShort { .. }
            | Self::SiteRelieved { .. }
            | Self::LootGone { .. } => none,
        }
    }
}

//! The saved types. Their fields are written by position, so changing one needs a migration.
//!
//! Rows are listed in the order of their table's slots, and link to each other by slot. Content is
//! named once, in `Content`, and then by position there.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{
    GroupId, MemberId, Place, PlayerId, Point, Pose, SiteId, Span, Stance, VehicleId, WorldTime,
};
use serde::{Deserialize, Serialize};

use super::knowledge::{KnowledgeRecord, KnowledgeResume};
use crate::economy::Production;
use crate::entity::{Entity, OrderId};
use crate::event::Event;
use crate::goods::{Account, Loot};
use crate::jobs::Job;
use crate::orders::{
    Controller, Detour, Diversion, GroundQuestion, LiftStage, Pace, Phase, RouteAction, RouteEnd,
    Task, Travel,
};
use crate::roster::{KeptSeat, Killer};
use crate::settings::WorldSettings;
use crate::zones::Ban;

/// The first field of a durable record, by which a later release can tell how to read the rest.
/// A later format holds what it has added, so the earlier ones are read by the same types.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a save has only one")]
pub(super) enum Format {
    V1,
    V2(AddedInV2),
}

macro_rules! records {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)+ })+) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        $visibility struct $name { $($(#[$doc])* pub(super) $field: $type,)+ }
    )+};
}

records! {
    /// All that must outlast the game being closed.
    pub struct DurableRecord {
        format: Format,
        now: WorldTime,
        settings: WorldSettings,
        calendar: (WorldTime, Span),
        content: Content,
        /// A row for each side, and in it a grade for each.
        relations: Vec<Vec<f64>>,
        ledger: LedgerRecord,
        last_order: u64,
        groups: TableRecord<GroupRecord>,
        member_layout: Layout,
        /// Each group's in turn, the leader first.
        members: Vec<MemberRecord>,
        vehicles: TableRecord<VehicleRecord>,
        players: TableRecord<PlayerRecord>,
        sites: TableRecord<SiteRecord>,
        zones: TableRecord<ZoneRecord>,
        attachments: Vec<AttachmentRecord>,
        posts: Vec<(MemberId, Pose)>,
        kits: Vec<(MemberId, String)>,
        pylons: Vec<(VehicleId, Vec<String>)>,
        leases: Vec<(GroupId, Controller, WorldTime)>,
        truces: Vec<(GroupId, WorldTime)>,
        recoveries: Vec<(MemberId, WorldTime)>,
        detours: Vec<(GroupId, Detour)>,
        /// The names of the definition's sites that were removed.
        razed: Vec<String>,
    }

    pub(super) struct AddedInV2 {
        goods: BTreeMap<String, Account>,
        /// The stances of groups, and with an order's id those of their orders.
        stances: Vec<(GroupId, Option<OrderId>, Stance)>,
        loot: Vec<Loot>,
        knowledge: KnowledgeRecord,
        economies: Vec<(SiteId, Production)>,
        lifts: Vec<(OrderId, (GroupId, LiftStage))>,
        diversions: Vec<(GroupId, OrderId, Diversion)>,
        kept_seats: Vec<(PlayerId, KeptSeat)>,
        last_job: u64,
        jobs: Vec<Job>,
        inhabitants: Vec<InhabitantsRecord>,
    }

    pub(super) struct InhabitantsRecord {
        site: SiteId,
        population: u32,
        attitudes: Vec<(u8, f64)>,
    }

    /// The work in hand. It suits only the [`DurableRecord`] taken with it, and the same
    /// definition.
    pub struct ResumeRecord {
        engaged: Vec<GroupId>,
        alerted: Vec<GroupId>,
        contacts: Vec<(GroupId, GroupId)>,
        knowledge: KnowledgeResume,
        starting: Vec<GroupId>,
        route_requests: Vec<(GroupId, RouteAction)>,
        ground_questions: Vec<(GroupId, GroundQuestion)>,
        /// The groups that have begun a repeating order in this whole second.
        repeating: Vec<GroupId>,
        recent_dead: Vec<(WorldTime, Entity, Killer)>,
        events: Vec<(WorldTime, Event)>,
    }

    pub(super) struct Content {
        maps: Vec<String>,
        sides: Vec<String>,
        factions: Vec<String>,
        classes: Vec<String>,
        vehicles: Vec<String>,
        templates: Vec<String>,
        roles: Vec<String>,
    }

    pub(super) struct LedgerRecord {
        created: Vec<u64>,
        removed: Vec<u64>,
        dead: u64,
        groups_created: u64,
    }

    /// Which slots are in use, and what ids come next.
    pub(super) struct Layout {
        stamps: Vec<u16>,
        free: Vec<u32>,
    }

    pub(super) struct GroupRecord {
        template: u16,
        faction: u16,
        role: u16,
        size: u16,
        /// The slots of the vehicles that it drives.
        fleet: Vec<u32>,
        /// Where it stands, or where its leg began.
        place: Place,
        since: WorldTime,
        /// Where and when its leg ends.
        leg: Option<(Point, WorldTime)>,
        heading: f32,
        watered_secs: u32,
        airborne: bool,
        /// Whether the host owned it, so that a restart can take it back.
        real: bool,
        plan: Option<PlanRecord>,
    }

    pub(super) struct PlanRecord {
        orders: Vec<OrderRecord>,
        phase: Phase,
        wake: Option<WorldTime>,
        steps: Vec<(Place, Travel, bool)>,
        cursor: u32,
        end: RouteEnd,
        lap: u16,
        /// How many goals in a row were reached without moving.
        fruitless: u16,
    }

    pub(super) struct OrderRecord {
        id: OrderId,
        task: Task,
        pace: Pace,
        radius: f32,
        repeats: bool,
        temporary: bool,
        stock: bool,
        /// The order's progress, as `Progress::to_saved` gives it.
        mark: u64,
    }

    pub(super) struct MemberRecord {
        slot: u32,
        class: u16,
        /// Health lost, which is usually none and so takes one byte.
        wounds: u16,
        ammunition: u16,
        rank: u8,
        /// Bit 0: it is essential. Bit 1: it has been real.
        traits: u8,
    }

    pub(super) struct VehicleRecord {
        kind: u16,
        seats: Vec<SeatRecord>,
        /// Its exact pose, which it lacks while it follows its group.
        pose: Option<Pose>,
        side: Option<u8>,
        fuel: f64,
        damage: [u16; 5],
        ammunition: u16,
        locked: bool,
        been_real: bool,
        real: bool,
    }

    pub(super) struct PlayerRecord {
        name: String,
        side: Option<u8>,
        online: bool,
        place: Option<Place>,
        standing: Vec<(u8, f64)>,
    }

    pub(super) struct SiteRecord {
        name: String,
        kind: String,
        place: Place,
        radius: f64,
        owner: Option<u8>,
        owned_since: WorldTime,
        defined: bool,
    }

    pub(super) struct ZoneRecord {
        centre: Place,
        radius: f64,
        bans: Vec<Ban>,
        sides: Vec<String>,
    }

    pub(super) struct AttachmentRecord {
        entity: Entity,
        key: Option<String>,
        data: Vec<u8>,
        goods: BTreeMap<String, u64>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct TableRecord<T> {
    pub(super) layout: Layout,
    pub(super) rows: Vec<T>,
}

impl Layout {
    pub(super) const fn empty() -> Self {
        Self { stamps: Vec::new(), free: Vec::new() }
    }
}

impl<T> TableRecord<T> {
    pub(super) const fn empty() -> Self {
        Self { layout: Layout::empty(), rows: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum SeatRecord {
    Free,
    Member(u32),
    Player(u32),
}

impl DurableRecord {
    /// The world's time when it was saved.
    pub fn time(&self) -> WorldTime {
        self.now
    }

    /// The names that its sides had, in the order of their ids.
    pub fn sides(&self) -> &[String] {
        &self.content.sides
    }

    /// How many groups, members, vehicles, players and sites it holds, each under its plural.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        [
            ("groups", self.groups.rows.len()),
            ("members", self.members.len()),
            ("vehicles", self.vehicles.rows.len()),
            ("players", self.players.rows.len()),
            ("sites", self.sites.rows.len()),
        ]
        .into_iter()
    }
}

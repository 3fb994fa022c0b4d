//! The roster's state, and following the links between its rows.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter::successors;

use alife_core::{MemberId, Pose, VehicleId};

use super::ledger::{Census, Ledger};
use super::recent_dead::RecentDead;
use super::rows::{
    GroupKey, GroupRow, MemberKey, MemberRow, PlayerKey, PlayerRow, VehicleKey, VehicleRow,
};
use crate::content::{Catalogue, ClassDefinition, MOST_MEMBERS, Names, VehicleDefinition};
use crate::entity::SideId;
use crate::error::Error;
use crate::orders::{Phase, Plan};
use crate::storage::{Expiring, HashTable, Table};

/// The most groups, and the most vehicles. It is what one spatial index holds.
const MOST_INDEXED: usize = 16_000_000;

/// Scratch memory that keeps the cost of many deaths in one group in proportion to its size.
#[derive(Debug, Clone, Default)]
pub(super) struct MassLosses {
    pub(super) is_under_way: bool,
    /// The groups whose speed and seating wait to be worked out.
    pub(super) deferred: Vec<GroupKey>,
    /// The member who stood before the last one to be taken out of a group.
    pub(super) last_gap: Option<MemberKey>,
}

#[derive(Debug, Clone)]
pub(crate) struct Roster {
    pub(super) catalogue: Arc<Catalogue>,
    pub(crate) groups: Table<GroupRow>,
    pub(crate) members: Table<MemberRow>,
    pub(crate) vehicles: Table<VehicleRow>,
    pub(crate) players: Table<PlayerRow>,
    pub(crate) roles: Names<String>,
    pub(crate) ledger: Ledger,
    pub(crate) recent_dead: RecentDead,

    // Few members or vehicles have any of these, so they are kept apart from the rows.
    pub(crate) posts: HashTable<MemberId, Pose>,
    pub(crate) kits: BTreeMap<MemberId, String>,
    pub(crate) pylons: BTreeMap<VehicleId, Vec<String>>,
    /// When each member who is down gets up.
    pub(crate) recoveries: Expiring<MemberId>,

    // These follow from the tables, and a load rebuilds them.
    pub(crate) census: [Census; SideId::LIMIT],
    pub(crate) aircraft: BTreeSet<VehicleId>,
    pub(crate) anti_air: BTreeSet<VehicleId>,
    pub(super) losses: MassLosses,
}

/// Refuses more groups, or more vehicles, than an index holds.
pub(crate) fn check_index_room(what: &'static str, count: usize) -> Result<(), Error> {
    let limit = MOST_INDEXED as u64;
    (count <= MOST_INDEXED).then_some(()).ok_or(Error::TooMany { what, limit })
}

pub(crate) fn check_group_size(size: usize) -> Result<(), Error> {
    let full = Error::TooMany { what: "members in a group", limit: MOST_MEMBERS as u64 };
    (size <= MOST_MEMBERS).then_some(()).ok_or(full)
}

impl Roster {
    pub(crate) fn new(catalogue: Arc<Catalogue>) -> Self {
        Self {
            catalogue,
            groups: Table::default(),
            members: Table::default(),
            vehicles: Table::default(),
            players: Table::default(),
            roles: Names::new("role"),
            ledger: Ledger::default(),
            recent_dead: RecentDead::default(),
            posts: HashTable::default(),
            kits: BTreeMap::new(),
            pylons: BTreeMap::new(),
            recoveries: Expiring::default(),
            census: [Census::default(); SideId::LIMIT],
            aircraft: BTreeSet::new(),
            anti_air: BTreeSet::new(),
            losses: MassLosses::default(),
        }
    }

    /// A group's members, the leader first.
    pub(crate) fn members_of(&self, key: GroupKey) -> impl Iterator<Item = MemberKey> + Clone + '_ {
        successors(self.groups[key].leader, |member| self.members[*member].next)
    }

    /// The vehicles that a group drives.
    pub(crate) fn vehicles_of(
        &self,
        key: GroupKey,
    ) -> impl Iterator<Item = VehicleKey> + Clone + '_ {
        successors(self.groups[key].first_vehicle, |vehicle| self.vehicles[*vehicle].next)
    }

    /// The members in a vehicle, by seat.
    pub(crate) fn members_aboard(&self, key: VehicleKey) -> impl Iterator<Item = MemberKey> + '_ {
        self.vehicles[key].seats.iter().filter_map(|seat| seat.member())
    }

    /// The groups that a group carries.
    pub(crate) fn carried_groups(&self, key: GroupKey) -> impl Iterator<Item = GroupKey> + '_ {
        self.vehicles_of(key).flat_map(|vehicle| self.members_aboard(vehicle)).filter_map(
            move |member| {
                let group = self.members[member].group;
                let passenger = &self.groups[group];
                (passenger.carrier == Some(key) && passenger.leader == Some(member))
                    .then_some(group)
            },
        )
    }

    pub(crate) fn class_of(&self, member: MemberKey) -> &ClassDefinition {
        &self.catalogue.classes[self.members[member].class]
    }

    pub(crate) fn kind_of(&self, vehicle: VehicleKey) -> &VehicleDefinition {
        &self.catalogue.vehicles[self.vehicles[vehicle].kind]
    }

    pub(crate) fn plan(&self, key: GroupKey) -> Option<&Plan> {
        self.groups[key].plan.as_deref()
    }

    pub(crate) fn plan_mut(&mut self, key: GroupKey) -> Option<&mut Plan> {
        self.groups[key].plan.as_deref_mut()
    }

    pub(crate) fn phase(&self, key: GroupKey) -> Option<Phase> {
        self.plan(key).map(|plan| plan.phase)
    }

    pub(crate) fn player_named(&self, name: &str) -> Option<PlayerKey> {
        self.players.keys().find(|key| self.players[*key].name == name)
    }
}

//! The rows of the three big tables. A million groups of eight must fit, so every byte counts.

use alloc::boxed::Box;
use core::iter::successors;

use alife_spatial::Handle;

use crate::orders::Plan;
use crate::players::PlayerRow;
use crate::storage::{Key, row};
use crate::travel::{Leg, nowhere};
use crate::{
    ClassDefinition, GroupId, MapId, Place, Pose, SideId, VehicleDefinition, World, WorldTime,
};

pub(crate) type GroupKey = Key<GroupRow>;
pub(crate) type MemberKey = Key<MemberRow>;
pub(crate) type VehicleKey = Key<VehicleRow>;

/// In one group.
pub(crate) const MOST_MEMBERS: usize = 10_000;
/// Of groups, and of vehicles: what one spatial index holds.
pub(crate) const MOST_INDEXED: usize = 16_000_000;
/// Full health, and total damage.
pub(crate) const WHOLE: u16 = 10_000;

/// A share from 0 to 1 in steps of [`WHOLE`], keeping "a little" apart from "none" and "all".
pub(crate) fn steps(share: f64) -> u16 {
    let rounded = (share * f64::from(WHOLE) + 0.5) as u16;
    if share > 0.0 && share < 1.0 { rounded.clamp(1, WHOLE - 1) } else { rounded }
}

pub(crate) fn share(steps: u16) -> f64 {
    f64::from(steps) / f64::from(WHOLE)
}

/// The yes-or-no state of a group.
pub(crate) mod flag {
    /// The host owns it.
    pub(crate) const REAL: u16 = 1;
    /// It is held where it is by a fight.
    pub(crate) const ENGAGED: u16 = 1 << 2;
    /// It is on a leg, or waiting out a gate.
    pub(crate) const MOVING: u16 = 1 << 3;
    pub(crate) const AIRBORNE: u16 = 1 << 4;
    /// Some of its members or vehicles may have exact poses.
    pub(crate) const POSTED: u16 = 1 << 5;
    /// It is in the queue of groups about to begin an order.
    pub(crate) const STARTING: u16 = 1 << 6;
    /// It has vehicles, but someone walks beside them.
    pub(crate) const SHORT_OF_SEATS: u16 = 1 << 7;
    /// Other groups may be riding with it.
    pub(crate) const CARRYING: u16 = 1 << 8;
    /// It will look at the next whole second.
    pub(crate) const LISTED: u16 = 1 << 9;
    /// It has appeared or taken a new leg since it last looked.
    pub(crate) const DISTURBED: u16 = 1 << 10;
    /// It has looked this second. A slot that was reused can be listed twice.
    pub(crate) const LOOKED: u16 = 1 << 11;
    /// It sits in a vehicle that it does not drive, or has others in one that it does.
    pub(crate) const MIXED: u16 = 1 << 12;
    /// It and a hostile in reach were both at rest, and so may be asleep.
    pub(crate) const CLOSE: u16 = 1 << 13;
    /// It is being visited, and will be refreshed once at the end.
    pub(crate) const VISITED: u16 = 1 << 14;
}

/// Two cache lines, of which a search reads only the first.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(crate) struct GroupRow {
    pub(crate) leg: Leg,
    pub(crate) map: MapId,
    pub(crate) flags: u16,
    pub(crate) template: u16,
    pub(crate) size: u16,
    pub(crate) faction: u16,
    /// One more than its role's number.
    pub(crate) role: u16,
    pub(crate) side: SideId,
    /// Its orders and route; an idle group has none.
    pub(crate) plan: Option<Box<Plan>>,
    /// When it is next visited.
    pub(crate) alarm: WorldTime,
    /// Its nearest hostile in range at the last whole second, which may since have gone.
    pub(crate) contact: Option<GroupId>,
    pub(crate) handle: Option<Handle>,
    /// The first of its members, who leads.
    pub(crate) leader: Option<MemberKey>,
    /// The first of the vehicles that it drives.
    pub(crate) first_vehicle: Option<VehicleKey>,
    /// The group in whose vehicles all of this one ride.
    pub(crate) carrier: Option<GroupKey>,
    /// Its slowest vehicle's speed, or its slowest member's if it has none; 0 if it cannot move.
    pub(crate) speed: f32,
    /// Where it faced when it last stopped.
    pub(crate) heading: f32,
    pub(crate) watered_secs: u32,
}
row!(GroupRow, GroupId, "groups");

impl Default for GroupRow {
    fn default() -> Self {
        Self {
            leg: Leg::default(),
            map: MapId::FIRST,
            side: SideId::default(),
            flags: 0,
            template: 0,
            plan: None,
            alarm: WorldTime::NEVER,
            contact: None,
            handle: None,
            leader: None,
            size: 0,
            first_vehicle: None,
            carrier: None,
            speed: 0.0,
            heading: 0.0,
            watered_secs: 0,
            faction: 0,
            role: 0,
        }
    }
}

impl GroupRow {
    /// Whether any of these flags is set.
    #[inline]
    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, flags: u16, on: bool) {
        self.flags = if on { self.flags | flags } else { self.flags & !flags };
    }
}

#[derive(Debug, Clone)]
pub(crate) struct MemberRow {
    pub(crate) group: GroupKey,
    pub(crate) next: Option<MemberKey>,
    pub(crate) vehicle: Option<VehicleKey>,
    pub(crate) class: u16,
    /// 0 only for an essential member who is down.
    pub(crate) health: u16,
    pub(crate) ammunition: u16,
    pub(crate) rank: u8,
    pub(crate) traits: u8,
}

/// Among a member's traits: it is downed where another would die.
pub(crate) const ESSENTIAL: u8 = 1;
/// Among a member's traits: the host has said where it stood.
pub(crate) const BEEN_REAL: u8 = 1 << 1;

impl MemberRow {
    pub(crate) fn essential(&self) -> bool {
        self.traits & ESSENTIAL != 0
    }

    pub(crate) fn set_essential(&mut self, essential: bool) {
        self.traits = self.traits & !ESSENTIAL | u8::from(essential);
    }
}
row!(MemberRow, MemberId, "members");

impl Default for MemberRow {
    fn default() -> Self {
        Self {
            group: Key::at(0),
            next: None,
            vehicle: None,
            class: 0,
            health: WHOLE,
            ammunition: 0,
            rank: 0,
            traits: 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seat {
    Free,
    Member(MemberKey),
    Player(Key<PlayerRow>),
}

#[derive(Debug, Clone)]
pub(crate) struct VehicleRow {
    pub(crate) kind: u16,
    /// The first is the driver's.
    pub(crate) seats: Box<[Seat]>,
    /// The group of the member who drives it. With none it is parked, and in its map's index.
    pub(crate) driver: Option<GroupKey>,
    pub(crate) next: Option<VehicleKey>,
    pub(crate) handle: Option<Handle>,
    /// Exact while it is parked or `posted`; otherwise it follows its driver's group.
    pub(crate) pose: Pose,
    pub(crate) posted: bool,
    /// Who drives it, or last did.
    pub(crate) side: Option<SideId>,
    pub(crate) fuel: f64,
    pub(crate) damage: [u16; 5],
    pub(crate) ammunition: u16,
    pub(crate) locked: bool,
    pub(crate) real: bool,
    pub(crate) been_real: bool,
}
row!(VehicleRow, VehicleId, "vehicles");

impl Default for VehicleRow {
    fn default() -> Self {
        Self {
            kind: 0,
            seats: Box::default(),
            driver: None,
            next: None,
            handle: None,
            pose: nowhere().into(),
            posted: true,
            side: None,
            fuel: 1.0,
            damage: [0; 5],
            ammunition: 0,
            locked: false,
            real: false,
            been_real: false,
        }
    }
}

impl World {
    /// A group's members, the leader first.
    pub(crate) fn roll(&self, key: GroupKey) -> impl Iterator<Item = MemberKey> + Clone + '_ {
        successors(self.groups[key].leader, |member| self.members[*member].next)
    }

    /// The vehicles that a group drives.
    pub(crate) fn fleet(&self, key: GroupKey) -> impl Iterator<Item = VehicleKey> + Clone + '_ {
        successors(self.groups[key].first_vehicle, |vehicle| self.vehicles[*vehicle].next)
    }

    /// The members in a vehicle, by seat.
    pub(crate) fn aboard(&self, key: VehicleKey) -> impl Iterator<Item = MemberKey> + '_ {
        self.vehicles[key].seats.iter().filter_map(|seat| match seat {
            Seat::Member(member) => Some(*member),
            _ => None,
        })
    }

    /// The groups that a group carries.
    pub(crate) fn riders(&self, key: GroupKey) -> impl Iterator<Item = GroupKey> + '_ {
        self.fleet(key).flat_map(|vehicle| self.aboard(vehicle)).filter_map(move |member| {
            let group = self.members[member].group;
            let rider = &self.groups[group];
            (rider.carrier == Some(key) && rider.leader == Some(member)).then_some(group)
        })
    }

    pub(crate) fn class_of(&self, member: MemberKey) -> &ClassDefinition {
        &self.catalogue.classes[self.members[member].class]
    }

    pub(crate) fn kind_of(&self, vehicle: VehicleKey) -> &VehicleDefinition {
        &self.catalogue.vehicles[self.vehicles[vehicle].kind]
    }

    #[inline]
    pub(crate) fn group_place(&self, key: GroupKey) -> Place {
        let group = &self.groups[key];
        Place::new(group.map, group.leg.at(self.now))
    }
}

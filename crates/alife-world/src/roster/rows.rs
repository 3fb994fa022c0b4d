//! The rows of the roster's tables. A million groups of eight must fit, so every byte counts.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;

use alife_core::{GroupId, MapId, Place, Pose, Stance, VehicleId, WorldTime};
use alife_spatial::Handle;
use serde::{Deserialize, Serialize};

use crate::entity::SideId;
use crate::geometry::blank_place;
use crate::leg::Leg;
use crate::orders::Plan;
use crate::storage::{Key, Shared, row};

pub(crate) type PlayerKey = Key<PlayerRow>;
pub(crate) type GroupKey = Key<GroupRow>;
pub(crate) type MemberKey = Key<MemberRow>;
pub(crate) type VehicleKey = Key<VehicleRow>;
/// Health and damage are kept in steps. This many are full health, or total damage.
pub(crate) const FULL_SHARE: u16 = 10_000;

/// Converts a share from 0 to 1 to steps. Only exactly 0 and exactly 1 give the two ends.
pub(crate) fn to_steps(share: f64) -> u16 {
    let rounded = (share * f64::from(FULL_SHARE) + 0.5) as u16;
    if share > 0.0 && share < 1.0 { rounded.clamp(1, FULL_SHARE - 1) } else { rounded }
}

pub(crate) fn from_steps(steps: u16) -> f64 {
    f64::from(steps) / f64::from(FULL_SHARE)
}

/// The yes-or-no state of a group.
pub(crate) mod flag {
    /// The host owns it.
    pub(crate) const REAL: u16 = 1;
    /// It has been alerted to a hostile in weapon range, and whoever took the alert watches it.
    pub(crate) const ALERTED: u16 = 1 << 1;
    /// It is held where it is by a fight.
    pub(crate) const ENGAGED: u16 = 1 << 2;
    /// It is on a leg, or waiting out a gate.
    pub(crate) const MOVING: u16 = 1 << 3;
    pub(crate) const AIRBORNE: u16 = 1 << 4;
    /// Some of its members or vehicles may have exact poses.
    pub(crate) const HAS_POSTS: u16 = 1 << 5;
    /// It is in the queue of groups about to begin an order.
    pub(crate) const STARTING: u16 = 1 << 6;
    /// It has vehicles, but someone walks beside them.
    pub(crate) const SHORT_OF_SEATS: u16 = 1 << 7;
    /// Other groups may be riding with it.
    pub(crate) const CARRYING: u16 = 1 << 8;
    /// It will look at the next whole second.
    pub(crate) const WILL_LOOK: u16 = 1 << 9;
    /// It has appeared or taken a new leg since it last looked.
    pub(crate) const MOVED_SINCE_LOOK: u16 = 1 << 10;
    /// It has looked this second. It is needed since a reused slot can be in the list twice.
    pub(crate) const HAS_LOOKED: u16 = 1 << 11;
    /// It sits in a vehicle that it does not drive, or has others in one that it does.
    pub(crate) const SHARES_VEHICLES: u16 = 1 << 12;
    /// It and a hostile in reach were both at rest, and so may be asleep.
    pub(crate) const RESTS_NEAR_HOSTILE: u16 = 1 << 13;
    /// It is being visited, and will be rescheduled once at the end.
    pub(crate) const BEING_VISITED: u16 = 1 << 14;
}

/// A group's row takes two cache lines, of which a search reads only the first.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(crate) struct GroupRow {
    pub(crate) leg: Leg,
    pub(crate) map: MapId,
    pub(crate) flags: u16,
    pub(crate) template: u16,
    pub(crate) size: u16,
    pub(crate) faction: u16,
    /// One more than its role's position among the roles, or 0 if it has none.
    pub(crate) role: u16,
    pub(crate) side: SideId,
    /// The stance that it was given in place of its template's.
    pub(crate) stance: Option<Stance>,
    /// How far its longest weapon reaches, in the steps of `from_range_steps`.
    pub(crate) weapon_range: u8,
    /// Its orders and route; an idle group has none.
    pub(crate) plan: Option<Shared<Plan>>,
    /// When it is next visited.
    pub(crate) next_visit: WorldTime,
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
    /// When it last had water, in whole seconds of world time.
    pub(crate) watered_secs: u32,
}
row!(GroupRow, GroupId, "groups");

impl Default for GroupRow {
    fn default() -> Self {
        Self {
            leg: Leg::default(),
            map: MapId::FIRST,
            side: SideId::default(),
            stance: None,
            weapon_range: 0,
            flags: 0,
            template: 0,
            plan: None,
            next_visit: WorldTime::NEVER,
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
    #[inline]
    pub(crate) fn place(&self, now: WorldTime) -> Place {
        Place::new(self.map, self.leg.at(now))
    }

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
    /// The next member of its group.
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
row!(MemberRow, MemberId, "members", SharedPage);

impl Default for MemberRow {
    fn default() -> Self {
        Self {
            group: Key::at(0),
            next: None,
            vehicle: None,
            class: 0,
            health: FULL_SHARE,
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
    Player(PlayerKey),
}

impl Seat {
    pub(crate) fn member(self) -> Option<MemberKey> {
        match self {
            Self::Member(member) => Some(member),
            Self::Free | Self::Player(_) => None,
        }
    }
}

/// What follows from where a group's members sit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Seating {
    pub(crate) carrier: Option<GroupKey>,
    pub(crate) speed: f32,
    pub(crate) is_short_of_seats: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct VehicleRow {
    pub(crate) kind: u16,
    /// The first is the driver's.
    pub(crate) seats: Box<[Seat]>,
    /// The group of the member who drives it. With none it is parked, and in its map's index.
    pub(crate) driver: Option<GroupKey>,
    /// The next vehicle in its group's column.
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
row!(VehicleRow, VehicleId, "vehicles", SharedPage);

impl Default for VehicleRow {
    fn default() -> Self {
        Self {
            kind: 0,
            seats: Box::default(),
            driver: None,
            next: None,
            handle: None,
            pose: blank_place().into(),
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

alife_core::choice! {
    /// A part of a vehicle that is damaged by itself.
    pub enum Part {
        /// The body. When it is wholly damaged, the vehicle is destroyed.
        #[default]
        Hull = "hull",
        /// The engine. Damage slows the vehicle, and at last stops it.
        Engine = "engine",
        /// Wheels, tracks, rotor or screw, with the same effect.
        Mobility = "mobility",
        /// The weapon.
        Turret = "turret",
        /// The tank.
        Fuel = "fuel",
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct PlayerRow {
    pub(crate) name: String,
    pub(crate) side: Option<SideId>,
    pub(crate) online: bool,
    pub(crate) place: Option<Place>,
    pub(crate) vehicle: Option<VehicleKey>,
    pub(crate) kept_seat: Option<KeptSeat>,
    /// How sides regard this player, where not as they regard the player's side.
    pub(crate) standing: BTreeMap<SideId, f64>,
}
row!(PlayerRow, PlayerId, "players");

/// The seat that a player was in when they last went offline. It outlasts their return, since a
/// host may have them on foot until it has spawned the vehicle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeptSeat {
    pub(crate) vehicle: VehicleId,
    pub(crate) seat: u8,
    /// Where the vehicle then stood.
    pub(crate) at: Place,
}

//! Adding and removing vehicles, and who sits in them.

use alloc::vec;

use alife_core::{MemberId, PlayerId, Pose};
use serde::{Deserialize, Serialize};

use super::rows::{GroupKey, MemberKey, Seat, VehicleKey, VehicleRow, flag};
use super::tables::Roster;
use crate::content::Force;

/// Who is in a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Occupant {
    /// A member.
    Member(MemberId),
    /// A player.
    Player(PlayerId),
}

impl Roster {
    pub(crate) fn create_vehicle(&mut self, kind: u16, pose: Pose) -> VehicleKey {
        let definition = &self.catalogue.vehicles[kind];
        let seats = vec![Seat::Free; definition.seats.into()].into();
        let row = VehicleRow {
            kind,
            seats,
            pose,
            ammunition: definition.ammunition,
            ..VehicleRow::default()
        };
        let key = self.vehicles.insert(row);
        self.register_vehicle(key);
        key
    }

    /// Adds a vehicle to the lists of aircraft and of anti-air that it belongs in.
    pub(crate) fn register_vehicle(&mut self, key: VehicleKey) {
        let id = self.vehicles.id(key);
        if self.kind_of(key).force == Force::Air {
            self.aircraft.insert(id);
        }
        if self.kind_of(key).anti_air {
            self.anti_air.insert(id);
        }
    }

    /// Removes an empty vehicle, with all that is kept about it.
    pub(crate) fn delete_vehicle(&mut self, key: VehicleKey) {
        let id = self.vehicles.id(key);
        self.vehicles.remove(key);
        self.pylons.remove(&id);
        self.aircraft.remove(&id);
        self.anti_air.remove(&id);
    }

    /// Fills a free seat. The caller then brings the vehicle up to date.
    pub(crate) fn fill_seat(&mut self, member: MemberKey, vehicle: VehicleKey, seat: usize) {
        self.vehicles[vehicle].seats[seat] = Seat::Member(member);
        self.members[member].vehicle = Some(vehicle);
        self.posts.remove(&self.members.id(member));
    }

    /// Frees a member's seat, and returns the vehicle, which the caller then brings up to date.
    pub(crate) fn leave_seat(&mut self, member: MemberKey) -> Option<VehicleKey> {
        let vehicle = self.members[member].vehicle.take()?;
        self.vacate(vehicle, Seat::Member(member));
        Some(vehicle)
    }

    pub(crate) fn vacate(&mut self, vehicle: VehicleKey, occupant: Seat) {
        let seats = self.vehicles[vehicle].seats.iter_mut();
        seats.filter(|seat| **seat == occupant).for_each(|seat| *seat = Seat::Free);
    }

    pub(crate) fn free_seats(&self, vehicle: VehicleKey) -> impl Iterator<Item = usize> + '_ {
        let seats = self.vehicles[vehicle].seats.iter().enumerate();
        seats.filter(|(_, seat)| **seat == Seat::Free).map(|(at, _)| at)
    }

    /// The group of the member in a vehicle's first seat.
    pub(crate) fn group_at_wheel(&self, vehicle: VehicleKey) -> Option<GroupKey> {
        Some(self.members[self.vehicles[vehicle].seats.first()?.member()?].group)
    }

    /// Whether a vehicle is locked, or is a drone that has its crew.
    pub(crate) fn refuses_boarding(&self, vehicle: VehicleKey) -> bool {
        self.vehicles[vehicle].locked
            || (self.kind_of(vehicle).drone && self.vehicles[vehicle].driver.is_some())
    }

    /// Puts a vehicle on the side of the player at its wheel, if there is one.
    pub(crate) fn take_side_of_driving_player(&mut self, vehicle: VehicleKey) {
        if let Seat::Player(player) = self.vehicles[vehicle].seats[0] {
            self.vehicles[vehicle].side = self.players[player].side;
        }
    }

    /// A group's members in vehicles that it does not drive.
    pub(crate) fn members_in_others_vehicles(
        &self,
        key: GroupKey,
    ) -> impl Iterator<Item = MemberKey> + '_ {
        let foreign = move |vehicle: VehicleKey| self.vehicles[vehicle].driver != Some(key);
        self.members_of(key)
            .filter(move |member| self.members[*member].vehicle.is_some_and(foreign))
    }

    /// The members of other groups in a group's vehicles.
    pub(crate) fn other_groups_members_aboard(
        &self,
        key: GroupKey,
    ) -> impl Iterator<Item = MemberKey> + '_ {
        let aboard = self.vehicles_of(key).flat_map(|vehicle| self.members_aboard(vehicle));
        aboard.filter(move |member| self.members[*member].group != key)
    }

    /// Whether a group sits in a vehicle that it does not drive, or has others in one that it does.
    pub(crate) fn shares_vehicles(&self, key: GroupKey) -> bool {
        self.members_in_others_vehicles(key)
            .chain(self.other_groups_members_aboard(key))
            .next()
            .is_some()
    }

    pub(crate) fn update_sharing_flag(&mut self, key: GroupKey) {
        let mixed = self.shares_vehicles(key);
        self.groups[key].set(flag::SHARES_VEHICLES, mixed);
    }
}

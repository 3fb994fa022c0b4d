//! Reading a vehicle.

use alloc::string::String;

use alife_core::Pose;

use super::handles::{Group, Member, Vehicle};
use crate::content::VehicleDefinition;
use crate::entity::SideId;
use crate::roster::{Occupant, Part, Seat, from_steps};

impl<'a> Vehicle<'a> {
    /// Its kind.
    pub fn kind(self) -> &'a VehicleDefinition {
        self.state.roster.kind_of(self.key)
    }

    /// Its kind's position in [`World::vehicle_kinds`](crate::World::vehicle_kinds).
    pub fn kind_index(self) -> usize {
        self.row().kind.into()
    }

    /// Where it is. On the move, each follows the one ahead along the group's route.
    pub fn pose(self) -> Pose {
        self.state.vehicle_pose(self.key)
    }

    /// Whether its pose was given or reported, rather than worked out from its group's.
    pub fn is_posted(self) -> bool {
        self.row().posted
    }

    /// The group that drives it.
    pub fn group(self) -> Option<Group<'a>> {
        self.row().driver.map(|key| Group { state: self.state, key })
    }

    /// The side of the member or the player who drives it, or last did.
    pub fn side(self) -> Option<SideId> {
        self.row().side
    }

    /// Who is in each seat, the driver first and the crew before the passengers.
    pub fn seats(self) -> impl Iterator<Item = Option<Occupant>> + 'a {
        self.row().seats.iter().map(move |seat| match *seat {
            Seat::Free => None,
            Seat::Member(key) => Some(Occupant::Member(self.state.roster.members.id(key))),
            Seat::Player(key) => Some(Occupant::Player(self.state.roster.players.id(key))),
        })
    }

    /// The members aboard, by seat.
    pub fn members(self) -> impl Iterator<Item = Member<'a>> {
        self.state.roster.members_aboard(self.key).map(move |key| Member { state: self.state, key })
    }

    /// How full its tank is, from 0 to 1.
    pub fn fuel(self) -> f64 {
        self.state.fuel_left(self.key)
    }

    /// The damage to a part, from 0 to 1.
    pub fn damage(self, part: Part) -> f64 {
        from_steps(self.row().damage[part as usize])
    }

    /// The rounds that it carries.
    pub fn ammunition(self) -> u16 {
        self.row().ammunition
    }

    /// What hangs on each pylon.
    pub fn pylons(self) -> &'a [String] {
        self.state.roster.pylons.get(&self.id()).unwrap_or(&self.kind().pylons)
    }

    /// Whether it refuses to be boarded.
    pub fn is_locked(self) -> bool {
        self.row().locked
    }

    /// Whether it is an aircraft in the air.
    pub fn is_airborne(self) -> bool {
        self.state.is_airborne(self.key)
    }

    /// Whether the host owns it.
    pub fn is_real(self) -> bool {
        self.row().real
    }

    /// Whether it has ever stood in the host.
    pub fn has_been_real(self) -> bool {
        self.row().been_real
    }
}

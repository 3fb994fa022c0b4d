//! Reading a member.

use alife_core::{Place, Pose};

use super::handles::{Group, Member, Vehicle};
use crate::content::ClassDefinition;
use crate::roster::{BEEN_REAL, from_steps};

impl<'a> Member<'a> {
    /// Its group.
    pub fn group(self) -> Group<'a> {
        Group { state: self.state, key: self.row().group }
    }

    /// Its class.
    pub fn class(self) -> &'a ClassDefinition {
        self.state.roster.class_of(self.key)
    }

    /// Its class's position in [`World::classes`](crate::World::classes).
    pub fn class_index(self) -> usize {
        self.row().class.into()
    }

    /// Its rank.
    pub fn rank(self) -> u8 {
        self.row().rank
    }

    /// What the host dresses it in.
    pub fn kit(self) -> &'a str {
        self.state.roster.kits.get(&self.id()).unwrap_or(&self.class().kit)
    }

    /// Its health, up to 1. It is 0 only for an essential member who is down.
    pub fn health(self) -> f64 {
        from_steps(self.row().health)
    }

    /// The rounds that it carries.
    pub fn ammunition(self) -> u16 {
        self.row().ammunition
    }

    /// Whether it is downed where another would die.
    pub fn is_essential(self) -> bool {
        self.row().essential()
    }

    /// Whether it has ever stood in the host.
    pub fn has_been_real(self) -> bool {
        self.row().traits & BEEN_REAL != 0
    }

    /// The vehicle that it is in.
    pub fn vehicle(self) -> Option<Vehicle<'a>> {
        self.row().vehicle.map(|key| Vehicle { state: self.state, key })
    }

    /// Its exact pose, if it has one and its group has not moved since.
    pub fn post(self) -> Option<Pose> {
        self.state.roster.posts.get(&self.id()).copied()
    }

    /// Where it is: in its vehicle, at its post, or with its group.
    pub fn place(self) -> Place {
        self.state.member_place(self.key)
    }

    /// Its [place](Self::place), with the height and heading of its vehicle or its post.
    pub fn pose(self) -> Pose {
        self.vehicle().map(Vehicle::pose).or(self.post()).unwrap_or_else(|| self.place().into())
    }
}

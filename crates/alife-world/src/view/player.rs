//! Reading a player.

use alife_core::Place;

use super::handles::{Player, Vehicle};
use crate::entity::SideId;

impl<'a> Player<'a> {
    /// The name that they joined under.
    pub fn name(self) -> &'a str {
        &self.row().name
    }

    /// Their side.
    pub fn side(self) -> Option<SideId> {
        self.row().side
    }

    /// Whether they are connected.
    pub fn is_online(self) -> bool {
        self.row().online
    }

    /// Where they were last seen.
    pub fn place(self) -> Option<Place> {
        self.row().place
    }

    /// The vehicle that they are in.
    pub fn vehicle(self) -> Option<Vehicle<'a>> {
        self.row().vehicle.map(|key| Vehicle { state: self.state, key })
    }

    /// How a side regards them, from −1 to 1: their own standing, or else their side's.
    pub fn standing(self, with: SideId) -> f64 {
        self.state.standing(self.key, with)
    }
}

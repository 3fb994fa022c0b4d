//! Reading a site.

use alife_core::{Place, WorldTime};

use super::handles::Site;
use crate::entity::SideId;

impl<'a> Site<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        &self.row().name
    }

    /// What it is, in the host's words.
    pub fn kind(self) -> &'a str {
        &self.row().kind
    }

    /// Its centre.
    pub fn place(self) -> Place {
        self.row().place
    }

    /// Its radius in metres.
    pub fn radius(self) -> f64 {
        self.row().radius
    }

    /// The side that holds it.
    pub fn owner(self) -> Option<SideId> {
        self.row().owner
    }

    /// When it last changed hands, or was added.
    pub fn owned_since(self) -> WorldTime {
        self.row().owned_since
    }

    /// How many of its people are at home. Those who have been drawn out are members until they return.
    pub fn population(self) -> u32 {
        self.state.inhabitants.get(&self.id()).map_or(0, |it| it.population)
    }

    /// What its people think of a side, from −1 to 1.
    pub fn attitude(self, side: SideId) -> f64 {
        self.attitudes().find(|(other, _)| *other == side).map_or(0.0, |(_, attitude)| attitude)
    }

    /// Each of its attitudes that is not 0.
    pub fn attitudes(self) -> impl Iterator<Item = (SideId, f64)> + use<'a> {
        let all = self.state.inhabitants.get(&self.id()).into_iter().flat_map(|it| &it.attitudes);
        all.map(|(side, attitude)| (*side, *attitude))
    }

    /// Whether it came from the definition, rather than from a command.
    pub(crate) fn is_defined(self) -> bool {
        self.row().defined
    }
}

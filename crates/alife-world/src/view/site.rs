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

    /// Whether it came from the definition, rather than from a command.
    pub(crate) fn is_defined(self) -> bool {
        self.row().defined
    }
}

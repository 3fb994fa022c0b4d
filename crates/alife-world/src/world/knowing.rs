//! Reading contacts, and running the search for them over ground of your own.

use alife_core::GroupId;

use super::World;
use crate::contacts::Contact;
use crate::entity::{Entity, SideId};
use crate::mechanics::knowledge;
use crate::view::sight::Landscape;

/// # What sides know
///
/// A [`SideView`](crate::knowledge::SideView) has the rest.
impl World {
    /// Whether a side has been asked to keep contacts, by a command or by the settings.
    pub fn keeps_contacts(&self, side: SideId) -> bool {
        self.state.knowledge.readers.contains(side)
    }

    /// What a side knows of a group or a player.
    pub fn contact(&self, side: SideId, target: impl Into<Entity>) -> Option<&Contact> {
        self.state.knowledge.contacts.get((target.into(), side)).map(|row| &row.contact)
    }

    /// The side's own group that has a target in sight, if any has.
    pub fn spotter(&self, side: SideId, target: impl Into<Entity>) -> Option<GroupId> {
        let spotter = self.state.knowledge.contacts.get((target.into(), side))?.spotter;
        spotter.filter(|group| self.contains(*group))
    }

    /// Stops groups from seeing as on flat, bare ground. From now on call [`scan`](Self::scan) each
    /// tick.
    pub fn ask_about_sight(&mut self) {
        self.state.knowledge.is_scanned_by_owner = true;
    }

    /// Brings every side's contacts up to date, as far as the tick's budget goes.
    /// [`advance`](Self::advance) does this itself, unless you [ask about
    /// sight](Self::ask_about_sight).
    #[inline]
    pub fn scan(&mut self, landscape: &dyn Landscape) {
        knowledge::scan(&mut self.state, landscape);
    }

    /// Has every group look again, after a change to the landscape. It reads them all.
    pub fn landscape_changed(&mut self) {
        self.state.knowledge.must_review_all = self.state.knowledge.is_on();
    }

    /// Lets a group's enemies within so many metres hear it, with no stimulus for behaviours.
    pub fn make_heard(&mut self, group: GroupId, range: f64) {
        if let Some(at) = self.place_of(group).filter(|_| self.state.knowledge.is_on()) {
            knowledge::hear(&mut self.state, group.into(), at, range);
        }
    }
}

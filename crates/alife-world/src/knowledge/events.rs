//! Which of the world's events a side knows of.

use core::ops::Deref;

use alife_core::GroupId;

use super::side_view::SideView;
use crate::behaviour::Senses;
use crate::entity::Entity;
use crate::event::Event;

impl<S: Deref<Target: Senses>> SideView<'_, S> {
    /// Whether the side knows of an event: it concerns its own or its friends' groups, its contacts,
    /// or what everybody knows. What enemies do reaches it only as news of contacts.
    #[expect(clippy::wildcard_enum_match_arm, reason = "an event that is not listed stays hidden")]
    pub fn notices(&self, event: &Event) -> bool {
        let is_ours = |group: GroupId| self.group(group).is_some();
        let is_friend = |side| self.friends().contains(side);
        match *event {
            Event::ContactFound { side, .. }
            | Event::ContactEnded { side, .. }
            | Event::DangerMarked { side, .. } => side == self.side,
            Event::JobDeferred { job, .. } | Event::JobAccepted { job, .. } => {
                self.world.job(job).is_some_and(|job| is_friend(job.side))
            }
            Event::GroupGone { side, .. }
            | Event::Fired { side, .. }
            | Event::JobPosted { side, .. }
            | Event::JobEnded { side, .. }
            | Event::Killed { side, .. }
            | Event::VehicleGone { side: Some(side), .. } => is_friend(side),
            Event::GroupAdded { group }
            | Event::MemberAdded { group, .. }
            | Event::Transferred { to: group, .. }
            | Event::MemberRemoved { group, .. }
            | Event::Downed { group, .. }
            | Event::LeaderChanged { group, .. }
            | Event::Reseated { group: Some(group), .. }
            | Event::Loaded { group, .. }
            | Event::Delivered { group, .. }
            | Event::SetDown { group }
            | Event::Teleported { group, .. }
            | Event::Crossed { group, .. }
            | Event::Arrived { group, .. }
            | Event::OrderEnded { group, .. }
            | Event::Stalled { group, .. }
            | Event::Rerouted { group }
            | Event::LeaseEnded { group }
            | Event::Taken { group }
            | Event::Released { group }
            | Event::Engaged { group }
            | Event::Disengaged { group }
            | Event::Diverted { group, .. } => is_ours(group),
            Event::OutOfFuel { vehicle } => self.world.group_of(vehicle).is_some_and(is_ours),
            Event::Changed { entity: Entity::Site(site) }
            | Event::SiteEmptied { site }
            | Event::SiteShort { site, .. }
            | Event::SiteRelieved { site } => self.site_owner(site).is_some_and(is_friend),
            Event::Changed { entity } => self.world.group_of(entity).is_some_and(is_ours),
            Event::Captured { site, side, from } => side != from && self.site_owner(site) == side,
            Event::RelationsChanged
            | Event::ZonesChanged
            | Event::SiteAdded { .. }
            | Event::SiteRemoved { .. } => true,
            _ => false,
        }
    }
}

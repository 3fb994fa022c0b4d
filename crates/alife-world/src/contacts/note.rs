//! What events mean for knowledge.

use alife_core::{GroupId, Place, SiteId};
use serde::{Deserialize, Serialize};

use crate::entity::{Entity, SideId};
use crate::event::Event;
use crate::stimulus::Stimulus;

/// Something that the next scan must take into account.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    /// A group, or the group of this member or vehicle, may look or see differently.
    Changed(Entity),
    /// A group has left the world.
    Gone(GroupId),
    /// Somebody made a sound.
    Sound { by: Entity, at: Place, range: f64 },
    /// Somebody killed one of this side.
    Kill { by: Entity, victim: SideId, at: Place },
    /// A site changed hands.
    Captured { site: SiteId, from: Option<SideId> },
    /// A site was removed.
    SiteRemoved(SiteId),
}

impl Note {
    #[expect(clippy::wildcard_enum_match_arm, reason = "most events change nothing that is seen")]
    pub(super) fn for_each_in(event: &Event, mut visit: impl FnMut(Self)) {
        let changed = |group: GroupId| Self::Changed(group.into());
        match *event {
            Event::Killed { group, side, at, by, by_group, .. } => {
                visit(changed(group));
                let player = by.filter(|by| matches!(by, Entity::Player(_)));
                if let Some(by) = player.or(by_group.map(Entity::from)) {
                    visit(Self::Kill { by, victim: side, at });
                }
            }
            Event::MemberAdded { group, .. }
            | Event::MemberRemoved { group, .. }
            | Event::Downed { group, .. }
            | Event::VehicleGone { group: Some(group), .. }
            | Event::Reseated { group: Some(group), .. }
            | Event::OrderEnded { group, .. }
            | Event::SetDown { group }
            | Event::Taken { group }
            | Event::Released { group }
            | Event::Engaged { group }
            | Event::Disengaged { group } => visit(changed(group)),
            Event::Transferred { from, to, .. } => {
                [from, to].map(changed).into_iter().for_each(visit)
            }
            Event::Changed { entity } => visit(Self::Changed(entity)),
            Event::SiteAdded { site } => visit(Self::Changed(site.into())),
            Event::GroupGone { group, .. } => visit(Self::Gone(group)),
            Event::Stimulus(Stimulus { by: Some(by), at, range, .. }) => {
                visit(Self::Sound { by, at, range });
            }
            Event::Captured { site, from, .. } => visit(Self::Captured { site, from }),
            Event::SiteRemoved { site } => visit(Self::SiteRemoved(site)),
            // Moving, appearing and changes of relations reach knowledge directly.
            _ => {}
        }
    }
}

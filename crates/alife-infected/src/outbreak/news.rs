//! What the outbreak announces.

use alife_core::{GroupId, MemberId, Place, PlayerId, SiteId};
use alife_horde::outbreak::{CacheChange, Fall, Victim};
use alife_world::behaviour::MessageType;
use alife_world::{Entity, World};
use serde::{Deserialize, Serialize};

/// An event of [`Infection`](crate::Infection), as other behaviours see it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum OutbreakNews {
    /// A dead member or player has risen as a new member.
    Rose { victim: Entity, member: MemberId, group: GroupId, at: Place },
    /// A town has fallen, for good.
    TownFell { site: SiteId, cause: Fall },
    /// Something became of a supply cache.
    Cache { site: SiteId, at: Place, change: CacheChange },
}

impl MessageType for OutbreakNews {
    const KIND: &str = "outbreak";
}

impl OutbreakNews {
    pub(super) fn rose(world: &World, victim: Victim, member: u64) -> Option<Self> {
        let victim = match victim {
            Victim::Member(id) => MemberId::new(id)?.into(),
            Victim::Player(id) => PlayerId::new(id)?.into(),
            // Only the deaths of those two are reported.
            _ => return None,
        };
        let member = world.member(MemberId::new(member)?)?;
        let (group, at) = (member.group().id(), member.place());
        Some(Self::Rose { victim, member: member.id(), group, at })
    }
}

//! What is put to the bus, for its causes to look at.

use alife_world::{Entity, GroupId, Place, SideId, SiteId, Stimulus};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Trigger {
    /// A group looks around.
    Look(GroupId),
    /// A side has found an enemy that its hunters may want.
    Sighting { side: SideId, target: GroupId },
    /// A side knows of enemies at a site.
    Alarm(SiteId),
    /// Something was heard.
    Noise(Stimulus),
    /// Someone took something valuable.
    Pickup(Stimulus),
    /// A member died.
    Death(Place),
    /// A group was wiped out.
    Loss { side: SideId, at: Place, killer: Entity },
    /// A group has wounded.
    Wound(GroupId),
    /// Some faction may raise replacements.
    ReplacementCheck,
    /// A site may be changing hands.
    CaptureCheck(SiteId),
    /// A group's errand is over, or is due to be checked.
    Turn(GroupId),
}

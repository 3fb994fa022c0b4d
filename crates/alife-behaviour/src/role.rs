//! What a group is for.

use alife_world::Group;

alife_core::choice! {
    /// What a group does when nothing else calls it. Set it by its word, as the group's role. A
    /// group with no role, or with a word of your own, is left alone.
    pub enum Role {
        /// Heads for sites that its side does not own, takes them, garrisons them and goes on.
        #[default]
        Advance = "advance",
        /// Wanders from site to site.
        Roam = "roam",
        /// Garrisons a site of its side for good, and retakes it if it is lost.
        Guard = "guard",
        /// Loots sites and the dead, and carries the goods to a site of its side.
        Scavenge = "scavenge",
        /// Goes after weaker enemies, and wanders when there are none.
        Hunt = "hunt",
    }
}

impl Role {
    /// The group's role, if it is one of these.
    pub fn of(group: Group<'_>) -> Option<Self> {
        Self::from_name(group.role()?)
    }
}

//! The roles that the quartermaster serves.

use alife_world::Group;

alife_world::behaviour::choice! {
    /// What a group does for the quartermaster. Set it by its word, as the group's role.
    pub enum Role {
        /// Carries goods from where they are spare to where they are wanted.
        #[default]
        Haul = "haul",
        /// Answers calls for a lift.
        Transport = "transport",
        /// Goes with a hauler or a transport that it can keep up with.
        Escort = "escort",
    }
}

impl Role {
    /// The group's role, if it is one of these.
    pub fn of(group: Group<'_>) -> Option<Self> {
        Self::from_name(group.role()?)
    }
}

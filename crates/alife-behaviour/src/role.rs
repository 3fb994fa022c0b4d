//! What a group is for.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_core::settings::{Kind, Value};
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
        /// Garrisons its side's sites, and retakes the one that it loses.
        Guard = "guard",
        /// Loots sites and the dead, and carries the goods to a site of its side.
        Scavenge = "scavenge",
        /// Goes after weaker enemies, and wanders when there are none.
        Hunt = "hunt",
    }
}

impl Role {
    /// The group's role, if it is one of these.
    ///
    /// ```
    /// use alife_behaviour::Role;
    /// use alife_behaviour::world::*;
    ///
    /// let mut definition = Definition::default();
    /// definition.maps.push(MapDefinition::new("plain", [5000.0, 5000.0]));
    /// definition.sides.push(SideDefinition::new("blue"));
    /// let mut world = World::new(&definition)?;
    /// let guards = NewGroup::new("sentry", "blue", [100.0, 100.0]).role(Role::Guard.name());
    /// let id = world.edit().add_group(guards)?;
    /// assert_eq!(Role::of(world.group(id).unwrap()), Some(Role::Guard));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn of(group: Group<'_>) -> Option<Self> {
        Self::from_name(group.role()?)
    }
}

/// A set of roles. As a setting it is their words with commas between; an empty one is nobody.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Roles(u32);

impl Roles {
    /// The set of these roles.
    pub(crate) fn of(roles: &[Role]) -> Self {
        Self(roles.iter().fold(0, |bits, role| bits | 1 << *role as u32))
    }

    /// Whether the role is in the set.
    pub(crate) fn contains(self, role: Role) -> bool {
        self.0 & 1 << role as u32 != 0
    }

    /// Whether the group has one of these roles.
    pub(crate) fn include(self, group: Group<'_>) -> bool {
        Role::of(group).is_some_and(|role| self.contains(role))
    }
}

impl Value for Roles {
    fn kind(&self) -> Kind {
        Kind::List
    }

    fn text(&self) -> String {
        let held = Role::ALL.iter().filter(|role| self.contains(**role));
        held.map(|role| String::from(role.name())).collect::<Vec<_>>().text()
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        let mut words = Vec::<String>::new();
        words.read(text)?;
        let mut roles = vec![Role::default(); words.len()];
        roles.iter_mut().zip(&words).try_for_each(|(role, word)| role.read(word))?;
        *self = Self::of(&roles);
        Ok(())
    }
}

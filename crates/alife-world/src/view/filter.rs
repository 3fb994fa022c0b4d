//! Choosing groups for a query.

use alloc::string::String;

use super::handles::Group;
use crate::content::Force;
use crate::entity::Sides;

/// Which groups a query wants. The default is all of them.
///
/// ```
#[doc = example_world!()]
/// world.edit().add_group(NewGroup::new("sentry", "red", [300.0, 100.0]))?;
/// let tank = world.edit().add_group(NewGroup::new("tank", "red", [800.0, 100.0]))?;
/// let enemies = world.enemies_of(world.side_named("blue")?);
/// let armour = Filter::sides(enemies).force(Force::Armour);
/// assert_eq!(world.groups_within([100.0, 100.0], 1000.0, &armour), [tank]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Filter {
    pub(crate) sides: Sides,
    faction: Option<String>,
    force: Option<Force>,
    real: Option<bool>,
}

impl Default for Filter {
    fn default() -> Self {
        Self::sides(Sides::ALL)
    }
}

impl Filter {
    /// Groups of one side, or of a set of them. The others cost a query nothing.
    pub fn sides(sides: impl Into<Sides>) -> Self {
        Self { sides: sides.into(), faction: None, force: None, real: None }
    }

    /// Only those of a faction.
    #[must_use]
    pub fn faction(self, faction: impl Into<String>) -> Self {
        Self { faction: Some(faction.into()), ..self }
    }

    /// Only those of a kind of force.
    #[must_use]
    pub fn force(self, force: Force) -> Self {
        Self { force: Some(force), ..self }
    }

    /// Only the real ones, or only the virtual.
    #[must_use]
    pub fn real(self, real: bool) -> Self {
        Self { real: Some(real), ..self }
    }

    /// Whether it wants this group.
    #[inline]
    pub fn accepts(&self, group: Group<'_>) -> bool {
        self.sides.contains(group.side()) && self.accepts_whatever_the_side(group)
    }

    pub(crate) fn accepts_whatever_the_side(&self, group: Group<'_>) -> bool {
        self.real.is_none_or(|real| real == group.is_real())
            && self.force.is_none_or(|force| force == group.force())
            && self.faction.as_ref().is_none_or(|faction| *faction == group.faction().name)
    }
}

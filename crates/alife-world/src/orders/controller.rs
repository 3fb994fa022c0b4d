//! Who gives commands.

use alloc::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Whoever gives commands: the host, a commander of its own, or stock behaviour.
///
/// ```
#[doc = example_world!()]
/// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
/// let mission = Controller::named("mission");
/// world.edit_as(&mission).lease(squad, Span::from_mins(10))?;
/// let refused = world.edit().order(squad, Order::move_to([900.0, 100.0]));
/// assert!(matches!(refused, Err(Error::Leased { .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Controller {
    name: Cow<'static, str>,
    stock: bool,
}

impl Controller {
    /// The host itself.
    pub const HOST: Self = Self { name: Cow::Borrowed("host"), stock: false };

    /// A mission script or commander. It is the host's equal, but has leases of its own.
    pub fn named(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), stock: false }
    }

    /// A behaviour that gives way: it cannot task a group that has orders from anyone but its like.
    pub fn stock(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), stock: true }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it gives way to the host.
    pub fn is_stock(&self) -> bool {
        self.stock
    }

    /// A stock controller's lease binds only other stock controllers.
    pub(crate) fn is_bound_by_lease_of(&self, holder: &Self) -> bool {
        holder != self && (self.stock || !holder.stock)
    }
}

//! What the orders to load, deliver and transport say, and how far a transport has got.

use alloc::string::String;
use core::fmt;

use alife_core::{GroupId, Place, Span};
use serde::{Deserialize, Serialize};

use crate::entity::{Entity, OrderId};

/// How much world time an order to follow, load, deliver or transport has, unless it is given another.
pub(super) const fn default_limit() -> Span {
    Span::from_hours(24)
}

/// The goods that an order loads or delivers, and the other party.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Consignment {
    /// Who gives or gets them: a site, group, member, vehicle or player, or a corpse or a wreck.
    pub holder: Entity,
    /// The one good to move. With none, all are moved in the order of their names.
    #[serde(default)]
    pub good: Option<String>,
    /// The most to move. With none, as many as there are and as fit.
    #[serde(default)]
    pub count: Option<u64>,
    /// How much world time to give it.
    #[serde(default = "default_limit")]
    pub limit: Span,
}

/// The goods, as `20 fuel`, `fuel` or `goods`.
impl fmt::Display for Consignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(count) = self.count {
            write!(f, "{count} ")?;
        }
        f.write_str(self.good.as_deref().unwrap_or("goods"))
    }
}

/// The group that an order transports, and where to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Lift {
    /// The group to fetch, which must be on foot.
    pub group: GroupId,
    /// Where to set it down.
    pub to: Place,
    /// How much world time to give it.
    #[serde(default = "default_limit")]
    pub limit: Span,
}

/// The stage that a transport is at.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum LiftStage {
    /// The carrier is on its way, and the passengers wait with this order.
    Fetching(Option<OrderId>),
    /// The carrier waits, and the passengers come to it with this order.
    Boarding(OrderId),
    Carrying,
    /// It looks for ground to set them down on, at `at` if it has been sent there.
    SettingDown {
        at: Option<Place>,
        is_short_of_goal: bool,
    },
}

impl LiftStage {
    /// The order that the passengers have been given for this stage.
    pub(crate) fn passengers_order(self) -> Option<OrderId> {
        match self {
            Self::Fetching(order) => order,
            Self::Boarding(order) => Some(order),
            Self::Carrying | Self::SettingDown { .. } => None,
        }
    }
}

//! What the behaviour is told, and what it announces.

use alloc::collections::BTreeMap;
use alloc::string::String;

use alife_world::behaviour::MessageType;
use alife_world::{Entity, GroupId, Place, SiteId};
use serde::{Deserialize, Serialize};

/// Declares a message for one direction of a deal.
macro_rules! deal {
    ($(#[$doc:meta])+ $name:ident = $kind:literal, $(#[$limit:meta])+) => {
        $(#[$doc])+
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name {
            /// A player, a group, a member or a vehicle, which holds both the goods and the money.
            pub customer: Entity,
            /// The market. The customer may be at any distance from it.
            pub site: SiteId,
            /// The good.
            pub good: String,
            /// How many.
            pub count: u64,
            $(#[$limit])+
            #[serde(default)]
            pub limit: Option<u64>,
        }

        impl $name {
            /// A deal at whatever the price is.
            pub fn new(
                customer: impl Into<Entity>,
                site: SiteId,
                good: impl Into<String>,
                count: u64,
            ) -> Self {
                Self { customer: customer.into(), site, good: good.into(), count, limit: None }
            }

            $(#[$limit])+
            #[must_use]
            pub fn limit(self, limit: u64) -> Self {
                Self { limit: Some(limit), ..self }
            }
        }

        impl MessageType for $name {
            const KIND: &str = $kind;
        }
    };
}

deal! {
    /// Buys goods from a market: all that are asked for, or none.
    Buy = "buy",
    /// The most that the customer will pay for them all.
}

deal! {
    /// Sells goods to a market: all that are offered, or none.
    Sell = "sell",
    /// The least that the customer will take for them all.
}

/// Goods were sold for money. Either the buyer or the seller is the market.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Traded {
    /// The market.
    pub site: SiteId,
    /// Who got the goods.
    pub buyer: Entity,
    /// Who got the money.
    pub seller: Entity,
    /// The good.
    pub good: String,
    /// How many.
    pub count: u64,
    /// The money for them all.
    pub paid: u64,
    /// Where the market is.
    pub at: Place,
}

impl MessageType for Traded {
    const KIND: &str = "traded";
}

/// A caravan gave up its money, and as much of its cargo as the robbers could carry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Robbed {
    /// The caravan.
    pub group: GroupId,
    /// The robbers.
    pub by: GroupId,
    /// What they took, the money included.
    pub goods: BTreeMap<String, u64>,
    /// Where.
    pub at: Place,
}

impl MessageType for Robbed {
    const KIND: &str = "robbed";
}

//! The events that wildlife announces.

use alloc::string::String;

use alife_world::behaviour::MessageType;
use alife_world::{GroupId, Place};
use serde::{Deserialize, Serialize};

/// Declares each event as a struct and a kind of message.
macro_rules! news {
    ($($(#[$doc:meta])+ $name:ident = $kind:literal { $($(#[$about:meta])+ $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])+
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$about])+ pub $field: $type,)+
        }

        impl MessageType for $name {
            const KIND: &str = $kind;
        }
    )+};
}

news! {
    /// A herd had young, out of every observer's sight.
    Born = "born" {
        /// The name of its species.
        species: String,
        /// The herd.
        group: GroupId,
        /// How many were born.
        count: u32,
        /// Where.
        at: Place,
    }

    /// Some of a herd died of hunger.
    Starved = "starved" {
        /// The name of its species.
        species: String,
        /// The herd.
        group: GroupId,
        /// How many died.
        count: u32,
        /// Where.
        at: Place,
    }

    /// Predators caught up with a herd.
    PreyAttacked = "prey_attacked" {
        /// The name of the predators' species.
        species: String,
        /// The predators.
        group: GroupId,
        /// The herd.
        prey: GroupId,
        /// How many they killed. It is 0 if either group is real, since the host then decides.
        count: u32,
        /// Where.
        at: Place,
    }

    /// The last herd of a species on a map died or left.
    DiedOut = "died_out" {
        /// The name of the species.
        species: String,
        /// Where that herd was.
        at: Place,
    }

    /// A herd came from beyond a map on which its species had died out.
    Immigrated = "immigrated" {
        /// The name of the species.
        species: String,
        /// How many came.
        count: u32,
        /// Where they are.
        at: Place,
    }
}

//! What hordes are told, and what they announce.

use alife_horde::{Area, HordeEvent, HordeId, Shelter};
use alife_world::behaviour::MessageType;
use serde::{Deserialize, Serialize};

/// A message to [`Hordes`](super::Hordes).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum HordeMessage {
    /// Adds, changes or removes the safe zone or territory with this key.
    SetShelter { key: u32, shelter: Option<Shelter> },
    /// Adds, moves or removes the event of the game's own with this key, over which no horde starts.
    SetEventArea { key: u32, area: Option<Area> },
    /// Begins to remove a horde now.
    Dismiss(HordeId),
}

impl MessageType for HordeMessage {
    const KIND: &str = "horde_message";
}

/// An event of [`Hordes`](super::Hordes), as other behaviours see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HordeNews(pub HordeEvent);

impl MessageType for HordeNews {
    const KIND: &str = "horde";
}

//! A change to the ground, as a host or a behaviour asks for it.

use serde::{Deserialize, Serialize};

use crate::{MapId, Shape};

/// What an edit does within its shape. Where edits overlap, the later one wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// Nothing passes by land or water.
    Block,
    /// Earlier edits are lifted, and the ground is as the map has it.
    Clear,
    /// Bridges are gone.
    DestroyBridge,
    /// A bridge spans whatever is there. A line carries a road along its middle.
    BuildBridge,
}

/// A change to part of a map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Edit {
    /// Which map.
    #[serde(default)]
    pub map: MapId,
    /// What happens.
    pub change: Change,
    /// Where.
    pub shape: Shape,
    /// How many metres a block rises above the ground. It hides what is behind it up to there; at
    /// the default of 0 it hides nothing.
    #[serde(default)]
    pub height: f64,
}

impl Edit {
    /// An edit from its parts.
    pub fn new(map: MapId, change: Change, shape: Shape) -> Self {
        Self { map, change, shape, height: 0.0 }
    }

    /// The same edit, so many metres high.
    #[must_use]
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }
}

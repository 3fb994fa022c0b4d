//! Things that groups may notice, handed in as plain data.

use alife_core::Place;
use serde::{Deserialize, Serialize};

use crate::entity::Entity;

alife_core::choice! {
    /// What sort of thing was noticed.
    pub enum StimulusKind {
        /// Any sound.
        #[default]
        Noise = "noise",
        /// Shooting.
        Gunfire = "gunfire",
        /// Someone took something valuable.
        Pickup = "pickup",
    }
}

/// Something that groups may notice.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stimulus {
    /// What sort of thing.
    #[serde(default)]
    pub kind: StimulusKind,
    /// Where.
    pub at: Place,
    /// How far it carries, in metres, through gates too.
    pub range: f64,
    /// Who caused it.
    #[serde(default)]
    pub by: Option<Entity>,
}

impl Stimulus {
    /// A stimulus of nobody's.
    pub fn new(kind: StimulusKind, at: impl Into<Place>, range: f64) -> Self {
        Self { kind, at: at.into(), range, by: None }
    }

    /// Says who caused it.
    #[must_use]
    pub fn by(self, entity: impl Into<Entity>) -> Self {
        Self { by: Some(entity.into()), ..self }
    }
}

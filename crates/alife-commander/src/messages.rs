//! What the host can tell a commander.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::MessageType;
use alife_world::{GroupId, SiteId};
use serde::{Deserialize, Serialize};

// Saves keep these by position, so new ones go last.
alife_world::behaviour::choice! {
    /// What a commander is to make of a site.
    pub enum Objective {
        /// It takes and holds it before any other, and never gives it up.
        #[default]
        Priority = "priority",
        /// It sends nobody there, and calls off what is under way.
        Forbidden = "forbidden",
        /// It judges for itself.
        Normal = "normal",
    }
}

/// Sets or forbids an objective. It overrides the commander's `objectives` and `forbidden`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SetObjective {
    /// The commander's name.
    pub commander: String,
    /// The site.
    pub site: SiteId,
    /// What to make of it.
    #[serde(default)]
    pub objective: Objective,
}

impl SetObjective {
    /// Tells one commander what to make of one site.
    pub fn new(commander: impl Into<String>, site: SiteId, objective: Objective) -> Self {
        Self { commander: commander.into(), site, objective }
    }
}

impl MessageType for SetObjective {
    const KIND: &str = "set_objective";
}

/// Gives groups to a commander of their side, or takes them from whichever has them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AssignGroups {
    /// The groups.
    pub groups: Vec<GroupId>,
    /// The name of the commander that gets them, with the role `command`. With none they lose that
    /// role and their commander's orders, and are the host's.
    #[serde(default)]
    pub commander: Option<String>,
}

impl AssignGroups {
    /// Takes groups for the host.
    pub fn take(groups: impl IntoIterator<Item = GroupId>) -> Self {
        Self { groups: groups.into_iter().collect(), commander: None }
    }

    /// Gives groups to a commander.
    pub fn give(groups: impl IntoIterator<Item = GroupId>, commander: impl Into<String>) -> Self {
        Self { commander: Some(commander.into()), ..Self::take(groups) }
    }
}

impl MessageType for AssignGroups {
    const KIND: &str = "assign_groups";
}

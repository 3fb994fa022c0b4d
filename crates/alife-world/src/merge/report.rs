//! What a load says of the edits that it found.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use serde::Serialize;

alife_core::choice! {
    /// What an edit is to.
    pub enum EditKind {
        /// A setting, named by its key.
        #[default]
        Setting = "setting",
        /// How one side regards another, named `FROM to TO`.
        Relation = "relation",
        /// A site.
        Site = "site",
        /// A map.
        Map = "map",
        /// A zone, named by where it is.
        Zone = "zone",
        /// A kill box, named by where it is.
        KillBox = "kill-box",
        /// A shelter from hordes, named by where it is.
        Shelter = "shelter",
        /// Some parked vehicles, named by their number and kind.
        Parked = "parked",
        /// A force, by its `name`, or else by its number, template and side.
        Force = "force",
        /// One of the scenario's events, by its `name`, or else by when it happens.
        Event = "event",
    }
}

/// One way in which the scenario, or what the builder was given, differs from a save's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ScenarioEdit {
    /// What it is to.
    pub kind: EditKind,
    /// Which one of those.
    pub name: String,
    /// What the load did, or why it did not, for people to read.
    pub detail: String,
}

impl Display for ScenarioEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.name().replace('-', " ");
        write!(f, "{kind} `{}`: {}", self.name, self.detail)
    }
}

/// Gathers the edits of one load.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EditReport {
    /// Those that took effect.
    pub applied: Vec<ScenarioEdit>,
    /// Those that did not.
    pub unapplied: Vec<ScenarioEdit>,
}

impl EditReport {
    /// Why a difference stands in a save that does not record what it was built from.
    pub const NO_BASELINE: &'static str = "the save does not say what its scenario had";

    /// Notes an edit that took effect.
    pub fn note_applied(&mut self, kind: EditKind, name: &str, detail: impl Into<String>) {
        self.applied.push(ScenarioEdit { kind, name: name.into(), detail: detail.into() });
    }

    /// Notes an edit that did not.
    pub fn note_unapplied(&mut self, kind: EditKind, name: &str, detail: impl Into<String>) {
        self.unapplied.push(ScenarioEdit { kind, name: name.into(), detail: detail.into() });
    }
}

pub(super) const PLAY_CHANGED_IT: &str = "play changed it too";

/// Why a saved value stands against the definition's, where nothing else is known of it.
pub(super) fn cause_of_conflict(has_baseline: bool) -> &'static str {
    if has_baseline { PLAY_CHANGED_IT } else { EditReport::NO_BASELINE }
}

/// The detail of an edit that did not apply because the saved value stands.
pub(super) fn stays(what: &str, saved: impl Display, wanted: impl Display, cause: &str) -> String {
    format!("{what} stays {saved}, not {wanted}, as {cause}")
}

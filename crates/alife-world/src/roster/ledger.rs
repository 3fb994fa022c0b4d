//! Every member who ever entered or left the world, by reason.

alife_core::choice! {
    /// Why a member was created.
    pub enum Source {
        /// The host or a scenario placed it.
        #[default]
        Placed = "placed",
        /// The host handed over a unit of its own.
        HandedOver = "handed-over",
        /// A site raised it.
        Replacement = "replacement",
        /// An ambient spawn point made it.
        SpawnPoint = "spawn-point",
        /// A horde formed.
        Horde = "horde",
        /// It rose from the dead.
        Risen = "risen",
        /// It was born.
        Born = "born",
        /// It came from beyond the map.
        Immigrated = "immigrated",
        /// It was drawn from a site's population.
        Population = "population",
    }
}

alife_core::choice! {
    /// Why a living member was removed.
    pub enum Sink {
        /// The host deleted it.
        #[default]
        Deleted = "deleted",
        /// It was no longer needed.
        Retired = "retired",
        /// Its horde ended.
        Expired = "expired",
        /// It joined a site's population.
        Population = "population",
    }
}

/// The count of members. `created` is always `alive + dead + removed`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Ledger {
    pub(crate) created: [u64; Source::ALL.len()],
    pub(crate) removed: [u64; Sink::ALL.len()],
    pub(crate) dead: u64,
    pub(crate) groups_created: u64,
}

impl Ledger {
    /// Members ever created.
    pub fn created(&self) -> u64 {
        self.created.iter().sum()
    }

    /// Members created for one reason.
    pub fn created_by(&self, source: Source) -> u64 {
        self.created[source as usize]
    }

    /// Members killed.
    pub fn dead(&self) -> u64 {
        self.dead
    }

    /// Members removed alive.
    pub fn removed(&self) -> u64 {
        self.removed.iter().sum()
    }

    /// Members removed for one reason.
    pub fn removed_by(&self, sink: Sink) -> u64 {
        self.removed[sink as usize]
    }

    /// Groups ever created, splits included.
    pub fn groups_created(&self) -> u64 {
        self.groups_created
    }
}

/// How many are alive.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Census {
    /// Groups.
    pub groups: u64,
    /// Members.
    pub members: u64,
}

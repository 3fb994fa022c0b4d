//! The outbreak in a save.

use alloc::vec::Vec;

use alife_core::{GroupId, SiteId};
use alife_horde::outbreak::{OutbreakDurable, OutbreakResume};
use alife_world::behaviour::Loading;
use serde::{Deserialize, Serialize};

use super::hunting::Chase;
use super::packs::Pack;
use super::retries::Retries;

/// The durable tier.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct InfectionRecord {
    pub(super) outbreak: OutbreakDurable,
    pub(super) homes: Vec<(GroupId, SiteId)>,
    pub(super) chases: Vec<(GroupId, Chase)>,
}

impl InfectionRecord {
    /// Brings it up to date with a restarted world: drops the groups that are gone, and gives those
    /// who are yet to rise the present names of their factions and classes.
    pub(super) fn follow_restart(&mut self, loading: &Loading<'_>) {
        let world = loading.world;
        self.homes.retain(|(group, _)| world.contains(*group));
        self.chases.retain(|(group, _)| world.contains(*group));
        let is_class = |name: &str| world.classes().iter().any(|class| class.name == name);
        for (faction, class) in self.outbreak.rising_names_mut() {
            *faction = loading.faction(faction).unwrap_or(faction).into();
            *class = loading.remap.resolve(class, is_class).unwrap_or(class).into();
        }
    }
}

/// The resume tier.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct InfectionResume {
    pub(super) outbreak: OutbreakResume,
    pub(super) packs: Vec<(GroupId, Pack)>,
    pub(super) retries: Retries,
}

//! What the merge reads and changes in a record, to fit it to a definition that has been edited.

use alloc::collections::BTreeMap;
use alloc::string::String;

use alife_core::Place;

use super::format::DurableRecord;
use crate::world::World;

impl DurableRecord {
    /// The names that its classes had, by position.
    pub(crate) fn classes(&self) -> &[String] {
        &self.content.classes
    }

    /// The names that its kinds of vehicle had, by position.
    pub(crate) fn vehicle_kinds(&self) -> &[String] {
        &self.content.vehicles
    }

    /// The names that its maps had, in the order of their ids.
    pub(crate) fn maps(&self) -> &[String] {
        &self.content.maps
    }

    /// Takes this world's list of maps for its own, once every place in it has been renumbered.
    pub(crate) fn adopt_maps(&mut self, world: &World) {
        self.content.maps = world.maps().iter().map(|map| map.name.clone()).collect();
    }

    /// The name and the place of each site that came from the definition.
    pub(crate) fn defined_sites(&self) -> impl Iterator<Item = (&str, Place)> {
        let defined = self.sites.rows.iter().filter(|site| site.defined);
        defined.map(|site| (site.name.as_str(), site.place))
    }

    /// Whether a command removed the definition's site of this name.
    pub(crate) fn was_site_removed(&self, name: &str) -> bool {
        self.razed.iter().any(|removed| removed == name)
    }

    /// Renames the definition's sites all at once, so that two may swap their names.
    pub(crate) fn rename_sites(&mut self, renames: &BTreeMap<String, String>) {
        let defined = self.sites.rows.iter_mut().filter(|site| site.defined);
        for name in defined.map(|site| &mut site.name).chain(&mut self.razed) {
            if let Some(new) = renames.get(name) {
                name.clone_from(new);
            }
        }
    }
}

//! What a world needs in order to have hordes.

use alloc::string::String;
use alloc::vec::Vec;

use alife_horde::{Loadout, Location};
use alife_world::behaviour::{Policy, Setup};
use alife_world::{ClassDefinition, Definition, SideDefinition};
use serde::Serialize;

use crate::content::{ZOMBIE, add_zombie_template};

/// The name of a horde's template, spawn pool and source.
pub(super) const HORDE: &str = "horde";

/// Where hordes form, from what, and for whom. When they do is up to the settings `hordes.*`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HordesDefinition {
    /// Their side or faction, at first `infected`. If there is none of that name, a side is added
    /// that is at war with all others.
    pub faction: String,
    /// Where they may form.
    pub locations: Vec<Location>,
    /// What their members are. A class that the world lacks is added as a copy of `zombie`.
    pub loadouts: Vec<Loadout>,
}

impl HordesDefinition {
    /// Hordes of the side `infected`.
    pub fn new(locations: impl Into<Vec<Location>>, loadouts: impl Into<Vec<Loadout>>) -> Self {
        Self { faction: "infected".into(), locations: locations.into(), loadouts: loadouts.into() }
    }

    /// Adds the side, the classes and the template that the world lacks.
    pub(super) fn add_to(&self, setup: &mut Setup) {
        self.add_side(&mut setup.content);
        self.add_classes(&mut setup.content);
        add_zombie_template(setup, HORDE, Policy::Manual);
    }

    fn add_side(&self, content: &mut Definition) {
        let sides: Vec<_> = content.sides.iter().map(|side| side.name.clone()).collect();
        let is_faction = content.factions.iter().any(|faction| faction.name == self.faction);
        if !is_faction && !sides.contains(&self.faction) {
            let side = SideDefinition::new(&self.faction);
            content.sides.push(sides.into_iter().fold(side, SideDefinition::enemy));
        }
    }

    fn add_classes(&self, content: &mut Definition) {
        let zombie = content.classes.iter().rfind(|class| class.name == ZOMBIE).cloned();
        let zombie = zombie.unwrap_or_else(|| ClassDefinition::new(ZOMBIE, ZOMBIE));
        let rolled = self.loadouts.iter().flat_map(|loadout| &loadout.classes);
        for name in rolled.map(|rolled| rolled.class.as_str()).chain([ZOMBIE]) {
            if !name.is_empty() && content.classes.iter().all(|class| class.name != name) {
                let mut class = zombie.clone();
                class.name = name.into();
                class.unit = Some(zombie.unit_name().into());
                content.classes.push(class);
            }
        }
    }
}

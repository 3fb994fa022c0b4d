//! What a world needs in order to have hordes.

use alife_horde::{Catalogue, Director, HordeSettings, Loadout, Location};
use alife_spawn::{Guards, Pacing, Policy, Pool, Spawner};
use alife_world::{ClassDefinition, Definition, SideDefinition, TemplateDefinition, World};
use serde::Serialize;

use super::Hordes;
use crate::error::Error;
use crate::infected::{ZOMBIE, set_aside, terms_of};
use crate::spawning::TermsBook;

/// The name of a horde's template, spawn pool and source.
pub const HORDE: &str = "horde";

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

    /// Adds the side, the classes and the template that the content lacks.
    pub(crate) fn furnish(&self, content: &mut Definition) {
        let sides: Vec<_> = content.sides.iter().map(|side| side.name.clone()).collect();
        if !sides.contains(&self.faction) && content.factions.iter().all(|f| f.name != self.faction)
        {
            let side = SideDefinition::new(&self.faction);
            content.sides.push(sides.into_iter().fold(side, SideDefinition::enemy));
        }
        let zombie = content.classes.iter().rfind(|class| class.name == ZOMBIE).cloned();
        let zombie = zombie.unwrap_or_else(|| ClassDefinition::new(ZOMBIE, ZOMBIE));
        let rolled = self.loadouts.iter().flat_map(|loadout| &loadout.classes);
        for name in rolled.map(|rolled| rolled.class.as_str()).chain([ZOMBIE]) {
            if !name.is_empty() && content.classes.iter().all(|class| class.name != name) {
                let mut class = zombie.clone();
                (class.name, class.unit) = (name.into(), Some(zombie.unit_name().into()));
                content.classes.push(class);
            }
        }
        content.templates.insert(0, TemplateDefinition::new(HORDE, &[ZOMBIE], &[]));
    }
}

impl Hordes {
    pub(crate) fn new(
        definition: &HordesDefinition,
        settings: &HordeSettings,
        (world, spawner, terms): (&World, &mut Spawner, &mut TermsBook),
        seed: u64,
    ) -> Result<Self, Error> {
        let HordesDefinition { faction, locations, loadouts } = definition.clone();
        let catalogue = Catalogue::new(locations, loadouts)?;
        for location in catalogue.locations().iter().filter(|location| location.enabled) {
            let what = format!("horde location `{}`", location.name);
            let off_map = |_| alife_world::Error::invalid(what, "is not on its map");
            world.check_place(location.area().centre).map_err(off_map)?;
        }
        let hordes =
            Self::of(Director::new(settings.clone(), catalogue, seed, world.now())?, faction);
        hordes.configure_spawner(spawner)?;
        terms.define(world, spawner, HORDE, terms_of(HORDE, Policy::Manual))?;
        Ok(hordes)
    }

    pub(super) fn of(director: Director, faction: String) -> Self {
        Self { director, faction, newcomers: Default::default(), bodies: Default::default() }
    }

    /// Holds the director's cap and distances up to the moment of each spawn, however late it is.
    pub(crate) fn configure_spawner(&self, spawner: &mut Spawner) -> Result<(), Error> {
        let (settings, mut pool, mut guards) =
            (self.director.settings(), Pool::new(HORDE), Guards::default());
        (pool.max_members, pool.pacing) = (Some(settings.max_population), Some(Pacing::default()));
        (guards.pop_in, guards.min_distance) = (0.0, settings.min_player_distance);
        (guards.sight_range, guards.check_spot) = (settings.sight_distance, true);
        set_aside(spawner, pool, guards)
    }
}

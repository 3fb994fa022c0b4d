//! From a scenario to a runtime.

use alife_core::Chance;
use alife_runtime::{Runtime, RuntimeBuilder};

use crate::atlas::Atlas;
use crate::baked::Baked;
use crate::deployment::Deployment;
use crate::problem::{Problem, Problems};
use crate::spawning::Spawning;
use crate::{Scenario, ScriptedPlayer, gates, kill_boxes, players, sites};

/// A world at its first moment.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ready {
    /// The world, with its forces placed and its route grids built.
    pub runtime: Runtime,
    /// The players for a stand-in host to move. A game brings its own.
    pub players: Vec<ScriptedPlayer>,
    /// The scenario that it was built from.
    pub scenario: Scenario,
    /// What is allowed but seldom meant, and what had to be changed in the files that it imports.
    pub warnings: Vec<Problem>,
}

impl Scenario {
    /// Makes the maps and places the forces. The same scenario always gives the same world.
    pub fn build(&self) -> Result<Ready, Problems> {
        self.build_with(|builder| builder)
    }

    /// As [`build`](Self::build), with a chance to add behaviours and activators of your own.
    pub fn build_with(
        &self,
        extend: impl FnOnce(RuntimeBuilder) -> RuntimeBuilder,
    ) -> Result<Ready, Problems> {
        let mut problems = Problems::default();
        let ready = self.assemble(extend, &mut problems);
        problems.or(ready)
    }

    /// Where there are problems already, it builds what it can in order to find the rest.
    pub(crate) fn assemble(
        &self,
        extend: impl FnOnce(RuntimeBuilder) -> RuntimeBuilder,
        problems: &mut Problems,
    ) -> Option<Ready> {
        let (seed, territory) = (self.seed(), &self.header.territory);
        let (sides, spawning) = match problems.any() {
            true => (self.sides.bare(), Spawning::default()),
            false => (self.sides.clone(), self.spawning.clone()),
        };
        let mut baked = Baked::open(self, problems);
        let mut atlas = Atlas::make(&self.maps, self.setup(), &mut baked, problems)?;
        let mut content = self.kinds.definition.clone();
        let chance = Chance::new(seed).purpose("scenario sites");
        content.sites = sites::place(&self.sites, territory, &mut atlas, &chance, problems);
        (content.sides, content.factions) = (sides.sides.clone(), sides.factions.clone());
        let chance = Chance::new(seed).purpose("scenario players");
        let players = players::script(&self.players, &atlas, chance, problems);

        let builder =
            Runtime::builder().seed(seed).settings(self.settings.clone()).content(content);
        let builder = builder.units(self.kinds.units.definition());
        let builder = builder.behaviour(problems.note(&self.origin, self.behaviour.stock())?);
        let builder =
            atlas.maps.iter().fold(builder, |builder, map| builder.map(&map.name, map.map.clone()));
        let builder = gates::place(&self.gates, &atlas, problems)
            .into_iter()
            .fold(builder, RuntimeBuilder::gate);
        let builder = self.kinds.modes.iter().cloned().fold(builder, RuntimeBuilder::mode);
        let builder = self.goods.iter().cloned().fold(builder, RuntimeBuilder::goods);
        let hordes = self.hordes.iter().map(|hordes| hordes.definition(&atlas, problems));
        let builder = hordes.fold(builder, RuntimeBuilder::hordes);
        let mut runtime = problems.note(&self.origin, extend(spawning.add_to(builder)).build())?;
        self.behaviour.check(runtime.world(), problems);
        baked.into_iter().for_each(|baked| baked.load_routes(&mut runtime, problems));

        self.hordes.iter().for_each(|hordes| hordes.add_shelters(&mut runtime, &atlas, problems));
        for plan in &self.zones {
            if let Some(zone) = plan.zone(&atlas, problems) {
                problems.note(plan.origin(), runtime.edit().add_zone(zone));
            }
        }
        kill_boxes::place(&self.kill_boxes, &atlas, &mut runtime, problems);
        let (atlas, sides, spawning) = (&atlas, &sides, &spawning);
        Deployment { atlas, sides, territory, spawning, runtime: &mut runtime, spawn_points: 0 }
            .deploy(&self.forces, &self.parked, problems);
        let warnings = [self.corrections(), &self.warnings, &problems.take_warnings()].concat();
        Some(Ready { runtime, players, scenario: self.clone(), warnings })
    }
}

//! From a scenario to a runtime.

use std::sync::Arc;

use alife_core::Chance;
use alife_runtime::{Runtime, RuntimeBuilder, ScenarioLink};

use crate::atlas::Atlas;
use crate::baked::{self, Baked};
use crate::deployment::{Deployed, Deployment};
use crate::edits::{
    ForceStatus, KnownForce, Placed, PlacedParked, ScenarioPlacements, described_forces,
};
use crate::problem::{Problem, Problems};
use crate::quartermaster::QuartermasterPlan;
use crate::sides::Sides;
use crate::spawning::Spawning;
use crate::support::SupportPlan;
use crate::{
    Scenario, ScriptedPlayer, commanders, dead_settings, events, gates, kill_boxes, players, sites,
    zones,
};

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

    /// Makes the maps, and the route grids that the forces need, as the contents of a file for
    /// `baked` to name. A world is the same with that file and without.
    pub fn bake(&self) -> Result<Vec<u8>, Problems> {
        let mut fresh = self.clone();
        fresh.header.baked = None;
        let runtime = fresh.build()?.runtime;
        baked::pack(&self.maps, self.setup(), &runtime)
            .map_err(|cause| Problems::one(&self.origin, cause))
    }

    /// Builds the world. If there are problems already, it builds what it can in order to find the
    /// rest.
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
        let baked_file = self.baked_path().map(|path| (std::fs::read(&path), path));
        let mut baked = baked_file.as_ref().and_then(|(bytes, path)| {
            Baked::open(path.clone(), bytes, self.baked_origin.clone(), problems)
        });
        let mut atlas = Atlas::make(&self.maps, self.setup(), &mut baked, problems)?;
        let mut content = self.kinds.definition.clone();
        let chance = Chance::new(seed).purpose("scenario sites");
        let mut link = ScenarioLink::default();
        (content.sites, link.generated_sites) = sites::place(
            (&self.sites, &self.town_economies),
            territory,
            &mut atlas,
            &chance,
            problems,
        );
        (content.sides, content.factions) = (sides.sides.clone(), sides.factions.clone());
        let chance = Chance::new(seed).purpose("scenario players");
        let players = players::script(&self.players, &atlas, chance, problems);

        let victory =
            self.victory.as_ref().and_then(|plan| plan.behaviour(&content.sites, problems));
        let builder =
            Runtime::builder().seed(seed).settings(self.settings.clone()).content(content);
        let builder = builder.units(self.kinds.units.definition());
        let builder = builder.behaviour(problems.note(&self.origin, self.behaviour.stock())?);
        let builder =
            atlas.maps.iter().fold(builder, |builder, map| builder.map(&map.name, map.map.clone()));
        let builder = gates::place(&self.gates, &atlas, problems)
            .into_iter()
            .fold(builder, RuntimeBuilder::gate);
        let support = self.support.iter().map(SupportPlan::behaviour);
        let builder = support.fold(builder, RuntimeBuilder::behaviour);
        let builder = self.kinds.modes.iter().cloned().fold(builder, RuntimeBuilder::mode);
        let quartermaster = self.quartermaster.iter().map(QuartermasterPlan::behaviour);
        let builder = quartermaster.fold(builder, RuntimeBuilder::behaviour);
        let commanders = commanders::behaviour(&self.commanders).into_iter();
        let builder = commanders.fold(builder, RuntimeBuilder::behaviour);
        let builder = self.goods.iter().cloned().fold(builder, RuntimeBuilder::goods);
        let hordes = self.hordes.iter().map(|hordes| hordes.definition(&atlas, problems));
        let builder = hordes.fold(builder, RuntimeBuilder::hordes);
        let builder =
            events::behaviour(&self.events).into_iter().fold(builder, RuntimeBuilder::behaviour);
        let builder = self.wildlife.iter().fold(builder, |to, plan| to.behaviour(plan.behaviour()));
        let builder = self.people.iter().fold(builder, |to, plan| to.behaviour(plan.behaviour()));
        let builder = self.trade.iter().fold(builder, |to, plan| to.behaviour(plan.behaviour()));
        let builder = victory.into_iter().fold(builder, RuntimeBuilder::behaviour);
        let mut runtime = problems.note(&self.origin, extend(spawning.add_to(builder)).build())?;
        self.behaviour.check(runtime.world(), problems);
        baked.into_iter().for_each(|baked| baked.load_routes(&mut runtime, problems));
        drop(baked_file);

        let placed = self.place(&atlas, (&sides, &spawning), &mut runtime, problems);
        link.placements = Some(Arc::new(ScenarioPlacements::new(self, &atlas, &placed)));
        link.overrides.clone_from(&self.overrides);
        link.written_seed = Some(self.written_seed);
        problems.note(&self.origin, runtime.link_scenario(link, placed.section()));
        if !self.events.is_empty() {
            let keys = self.forces.iter().flat_map(|force| force.keys());
            let names = keys.chain(players.iter().filter_map(|player| player.name.clone()));
            events::check(&self.events, &runtime, names.collect(), problems);
        }
        runtime.pass_on_events();
        dead_settings::check(self, &runtime, problems);
        let warnings = [self.corrections(), &self.warnings, &problems.take_warnings()].concat();
        Some(Ready { runtime, players, scenario: self.clone(), warnings })
    }

    /// Puts everything on the maps of a new world, and says what that was.
    fn place(
        &self,
        atlas: &Atlas,
        (sides, spawning): (&Sides, &Spawning),
        runtime: &mut Runtime,
        problems: &mut Problems,
    ) -> Placed {
        let shelters = self.hordes.as_ref().map(|it| it.add_shelters(runtime, atlas, problems));
        let zones = zones::place(&self.zones, atlas, runtime, problems);
        let kill_boxes = kill_boxes::place(&self.kill_boxes, atlas, runtime, problems);
        let shelters = shelters.unwrap_or_default();
        let (forces, parked) = if self.has_forces {
            let rules = (sides, &self.header.territory, spawning);
            let deployment = Deployment::new(atlas, rules, runtime);
            self.as_deployed(deployment.deploy(&self.forces, &self.parked, problems))
        } else {
            self.as_if_deployed()
        };
        Placed {
            zones,
            kill_boxes,
            shelters,
            parked,
            forces,
            events: crate::edits::known_events(self),
        }
    }

    fn as_deployed(&self, deployed: Deployed) -> (Vec<KnownForce>, Vec<PlacedParked>) {
        // A force that asks for no groups has no description.
        let groups = self.forces.iter().zip(deployed.groups).filter(|(plan, _)| plan.count > 0);
        let forces = described_forces(self).zip(groups).map(|((_, description), (_, groups))| {
            let status = if groups == 0 { ForceStatus::LeftOut } else { ForceStatus::Placed };
            KnownForce { description, status }
        });
        let parked = self.parked.iter().zip(deployed.vehicles);
        let parked = parked.map(|(plan, vehicles)| PlacedParked::new(plan, self, vehicles));
        (forces.collect(), parked.collect())
    }

    /// A world that was built without its forces must not gain them by being saved and loaded.
    fn as_if_deployed(&self) -> (Vec<KnownForce>, Vec<PlacedParked>) {
        let known = |(_, description)| KnownForce { description, status: ForceStatus::Placed };
        let parked = self.parked.iter().map(|plan| PlacedParked::assumed(plan, self));
        (described_forces(self).map(known).collect(), parked.collect())
    }
}

//! Putting a runtime together.

use std::fmt;
use std::sync::Arc;

use alife_combat::{Catalogue, CatalogueDefinition, Rules};
use alife_core::settings::Settings;
use alife_horde::outbreak::Goods;
use alife_navigation::{Gate, Map, Mode, Navigation};
use alife_spawn::{Activator, Guards, Pool, Spawner};
use alife_systems::fighting::Fights;
use alife_systems::infected::{Infected, InfectedDefinition};
use alife_systems::spawning::Spawning;
use alife_systems::{Parts, routing};
use alife_world::merge::Baseline;
use alife_world::{
    Behaviour, ClassDefinition, Definition, FactionDefinition, MapDefinition, SideDefinition,
    SiteDefinition, TemplateDefinition, VehicleDefinition, World,
};

use crate::{Error, HordesDefinition, Runtime, RuntimeSettings, SpawnTerms};

/// A [`Runtime`] in the making. It needs at least one map.
#[derive(Default)]
pub struct RuntimeBuilder {
    seed: u64,
    settings: RuntimeSettings,
    content: Definition,
    maps: Vec<(String, Map)>,
    gates: Vec<Gate>,
    modes: Vec<Mode>,
    units: Vec<CatalogueDefinition>,
    terms: Vec<(String, SpawnTerms)>,
    behaviours: Vec<Box<dyn Behaviour>>,
    lifecycle: Lifecycle,
    infected: InfectedDefinition,
}

/// What a spawner is given when it is made, and again after a load.
#[derive(Clone, Default)]
pub(crate) struct Lifecycle {
    pools: Vec<Pool>,
    sources: Vec<(String, Guards)>,
    activators: Vec<Arc<dyn Fn() -> Box<dyn Activator> + Send + Sync>>,
}

impl Lifecycle {
    pub(crate) fn install(&self, spawner: &mut Spawner, resuming: bool) -> Result<(), Error> {
        if !resuming {
            self.pools.iter().try_for_each(|pool| spawner.define_pool(pool.clone()).map(drop))?;
            self.sources.iter().try_for_each(|(name, guards)| {
                spawner.define_source(name, guards.clone()).map(drop)
            })?;
        }
        Ok(self.activators.iter().try_for_each(|make| spawner.add_activator(make()))?)
    }
}

impl fmt::Debug for RuntimeBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuntimeBuilder").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// Declares the methods that each add one thing to a list.
macro_rules! adders {
    ($($(#[$doc:meta])+ $name:ident($type:ty) => $($list:ident).+;)+) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.$($list).+.push($name);
            self
        }
    )+};
}

impl RuntimeBuilder {
    /// Sets the seed that all chance follows from.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Replaces the default settings.
    #[must_use]
    pub fn settings(self, settings: RuntimeSettings) -> Self {
        Self { settings, ..self }
    }

    /// Replaces all sides, factions, classes, vehicles, templates and sites at once. The
    /// definition's own maps and settings are not used.
    #[must_use]
    pub fn content(self, content: Definition) -> Self {
        Self { content, ..self }
    }

    /// Adds a map, which takes the next id: terrain, open ground, or a graph of places.
    #[must_use]
    pub fn map(mut self, name: impl Into<String>, map: impl Into<Map>) -> Self {
        self.maps.push((name.into(), map.into()));
        self
    }

    adders! {
        /// Adds a gate between two places.
        gate(Gate) => gates;
        /// Adds a way of moving, or replaces the standard one of that name.
        mode(Mode) => modes;
        /// Adds and changes units and weapons of combat.
        units(CatalogueDefinition) => units;
        /// Adds a side.
        side(SideDefinition) => content.sides;
        /// Adds a faction.
        faction(FactionDefinition) => content.factions;
        /// Adds a class of member, or replaces the stock one of that name.
        class(ClassDefinition) => content.classes;
        /// Adds a kind of vehicle, or replaces the stock one of that name.
        vehicle(VehicleDefinition) => content.vehicles;
        /// Adds a template, or replaces the stock one of that name.
        template(TemplateDefinition) => content.templates;
        /// Adds a site.
        site(SiteDefinition) => content.sites;
        /// Adds a pool with a spawn cap of its own.
        pool(Pool) => lifecycle.pools;
        /// Adds what one faction has that can fill the outbreak's supply caches.
        goods(Goods) => infected.goods;
    }

    /// Turns hordes on.
    #[must_use]
    pub fn hordes(mut self, hordes: HordesDefinition) -> Self {
        self.infected.hordes = Some(hordes);
        self
    }

    /// Adds a source with spawn guards of its own.
    #[must_use]
    pub fn source(mut self, name: impl Into<String>, guards: Guards) -> Self {
        self.lifecycle.sources.push((name.into(), guards));
        self
    }

    /// Sets the terms on which the groups of a template or a faction spawn.
    #[must_use]
    pub fn terms(mut self, template_or_faction: impl Into<String>, terms: SpawnTerms) -> Self {
        self.terms.push((template_or_faction.into(), terms));
        self
    }

    /// Adds a behaviour. They run in the order added.
    #[must_use]
    pub fn behaviour(mut self, behaviour: impl Behaviour + 'static) -> Self {
        self.behaviours.push(Box::new(behaviour));
        self
    }

    /// Adds an activator. Each load starts from a clone of it, and gives that its save section.
    #[must_use]
    pub fn activator(mut self, activator: impl Activator + Clone + 'static) -> Self {
        self.lifecycle.activators.push(Arc::new(move || Box::new(activator.clone())));
        self
    }

    /// Checks everything, and gives a world with its sites and nobody in it.
    pub fn build(mut self) -> Result<Runtime, Error> {
        self.settings.validate()?;
        let extent = |(name, map): &(String, Map)| {
            MapDefinition::new(name, <[f64; 2]>::from(map.size()).map(|metres| metres.max(1.0)))
        };
        (self.content.maps, self.content.settings) =
            (self.maps.iter().map(extent).collect(), self.settings.for_world());
        self.infected.furnish(&self.settings, &mut self.content, &mut self.units)?;
        let mut world = World::new(&self.content)?;
        world.ask_for_routes();
        world.ask_about_ground();

        let navigation = Navigation::builder().settings(self.settings.routes.clone());
        let navigation =
            self.maps.into_iter().fold(navigation, |navigation, (_, map)| navigation.map(map));
        let navigation =
            self.gates.into_iter().fold(navigation, |navigation, gate| navigation.gate(gate));
        let navigation = self
            .modes
            .into_iter()
            .fold(navigation, |navigation, mode| navigation.mode(mode))
            .build()?;
        routing::check_modes(&world, &navigation)?;

        let mut catalogue = Catalogue::default();
        self.units.iter().try_for_each(|changes| catalogue.apply(changes))?;
        let rules = Rules::new(catalogue, self.settings.combat.clone())?;
        let fights = Fights::new(
            &world,
            rules,
            self.settings.fights.clone(),
            self.settings.time.tick,
            self.seed,
        )?;

        let (mut spawner, mut spawning) =
            (Spawner::new(self.settings.spawn.clone(), self.seed)?, Spawning::default());
        self.lifecycle.install(&mut spawner, false)?;
        let needs = (&world, &mut spawner, &mut spawning.terms);
        let infected = Infected::new(&self.infected, &self.settings, needs, self.seed)?;
        for (name, terms) in &self.terms {
            spawning.terms.define(&world, &spawner, name, terms.clone())?;
        }

        self.content.settings = Default::default();
        let gates: Vec<_> = navigation
            .gates()
            .iter()
            .map(|gate| (gate.ends, gate.time, &gate.modes, gate.one_way))
            .collect();
        let cannot_encode = |_| Error::Inconsistent("its definition cannot be encoded");
        let ways = alife_save::digest(&(&gates, navigation.modes())).map_err(cannot_encode)?;
        let (units, lifecycle) = (
            fights.rules().catalogue().definition(),
            (&self.lifecycle.pools, &self.lifecycle.sources),
        );
        let behaviours: Vec<_> = self.behaviours.iter().map(|behaviour| behaviour.name()).collect();
        let content = alife_save::digest(&(
            &self.content,
            gates,
            navigation.modes(),
            units,
            lifecycle,
            &self.terms,
            behaviours,
            &self.infected,
        ));

        let parts = Parts { world, navigation, spawner, events: Default::default() };
        let mut runtime = Runtime::new(
            parts,
            fights,
            spawning,
            self.lifecycle,
            self.seed,
            content.map_err(cannot_encode)?,
        );
        runtime.infected = infected;
        runtime.adopt(self.settings);
        for behaviour in self.behaviours {
            runtime.behaviours.add(behaviour, runtime.seed)?;
        }
        runtime.baseline = Baseline::of(runtime.world(), runtime.describe_settings());
        runtime.baseline.ways = ways;
        runtime.baseline.content = runtime.content;
        runtime.baseline.seed = runtime.seed;
        Ok(runtime)
    }
}

//! Putting a runtime together.

use std::fmt;
use std::mem::take;
use std::sync::Arc;

use alife_combat::{Catalogue, CatalogueDefinition, Rules};
use alife_core::settings::Settings;
use alife_horde::outbreak::Goods;
use alife_navigation::{Gate, Map, Mode, Navigation, NavigationBuilder};
use alife_spawn::{Activator, Guards, Pool, Spawner};
use alife_systems::fighting::Fights;
use alife_systems::spawning::Spawning;
use alife_systems::{Parts, routing};
use alife_world::behaviour::Setup;
use alife_world::merge::Baseline;
use alife_world::record::Remap;
use alife_world::{
    Behaviour, ClassDefinition, Definition, FactionDefinition, Loading, MapDefinition,
    SideDefinition, SiteDefinition, TemplateDefinition, VehicleDefinition, World,
};
use serde::Serialize;

use crate::infected::InfectedDefinition;
use crate::snapshot::BEHAVIOUR;
use crate::{Error, HordesDefinition, Runtime, RuntimeSettings, SpawnTerms};

/// A [`Runtime`] in the making. It needs at least one map.
///
/// ```
/// use alife_runtime::*;
///
/// let game = Runtime::builder()
///     .seed(7)
///     .map("field", Map::open(5000.0, 5000.0))
///     .side(SideDefinition::new("blue").enemy("red"))
///     .side(SideDefinition::new("red"))
///     .site(SiteDefinition::new("Mill", [2500.0, 2500.0]))
///     .build()?;
/// assert!(game.world().site_named("Mill").is_some());
/// assert!(Runtime::builder().build().is_err());
/// # Ok::<(), Error>(())
/// ```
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
        let fingerprint = self.prepare_behaviours()?;
        let mut world = World::new(&self.content)?;
        world.ask_for_routes();
        world.ask_about_ground();
        world.ask_about_sight();
        let navigation = self.build_navigation()?;
        routing::check_modes(&world, &navigation)?;
        let fights = self.build_fights(&world)?;
        let (spawner, spawning) = self.build_spawning(&world)?;
        let ways = digest_of_ways(&navigation)?;
        let content = self.digest_of_content(ways, &fights, &fingerprint)?;

        let parts = Parts { world, navigation, spawner, events: Default::default() };
        let mut runtime = Runtime::new(parts, fights, spawning, self.lifecycle, self.seed, content);
        for behaviour in self.behaviours {
            runtime.behaviours.add(behaviour, &runtime.parts.world, self.seed)?;
        }
        runtime.adopt(self.settings);
        runtime.baseline = Baseline::of(runtime.world(), runtime.describe_settings());
        runtime.baseline.ways = ways;
        runtime.baseline.content = content;
        runtime.follow_up();
        Ok(runtime)
    }

    /// Completes the definition with what each behaviour adds, and gives their fingerprint.
    fn prepare_behaviours(&mut self) -> Result<Vec<u8>, Error> {
        let infected = take(&mut self.infected).behaviours(&self.settings)?;
        self.behaviours.splice(..0, infected);
        let extent = |(name, map): &(String, Map)| {
            MapDefinition::new(name, <[f64; 2]>::from(map.size()).map(|metres| metres.max(1.0)))
        };
        let maps: Vec<_> = self.maps.iter().map(extent).collect();
        let mut setup = Setup::new(take(&mut self.content), self.seed, self.settings.time.tick);
        setup.units = take(&mut self.units);
        setup.pools = take(&mut self.lifecycle.pools);
        setup.sources = take(&mut self.lifecycle.sources);
        setup.terms = take(&mut self.terms);
        setup.content.maps = maps.clone();
        setup.content.settings = self.settings.for_world();
        for behaviour in &mut self.behaviours {
            let prepared = behaviour.prepare(&mut setup);
            prepared.map_err(|cause| Error::of_behaviour(behaviour.name(), cause))?;
        }
        self.content = setup.content;
        // The other parts are built from the builder's own, so a behaviour's change must not count.
        self.content.maps = maps;
        self.content.settings = self.settings.for_world();
        self.units = setup.units;
        self.lifecycle.pools = setup.pools;
        self.lifecycle.sources = setup.sources;
        self.terms = setup.terms;
        Ok(setup.fingerprint)
    }

    fn build_navigation(&mut self) -> Result<Navigation, Error> {
        let builder = Navigation::builder().settings(self.settings.routes.clone());
        let builder = self.maps.drain(..).fold(builder, |builder, (_, map)| builder.map(map));
        let builder = self.gates.drain(..).fold(builder, NavigationBuilder::gate);
        Ok(self.modes.drain(..).fold(builder, NavigationBuilder::mode).build()?)
    }

    fn build_fights(&self, world: &World) -> Result<Fights, Error> {
        let mut catalogue = Catalogue::default();
        self.units.iter().try_for_each(|changes| catalogue.apply(changes))?;
        let rules = Rules::new(catalogue, self.settings.combat.clone())?;
        Fights::new(world, rules, self.settings.fights.clone(), self.settings.time.tick, self.seed)
    }

    fn build_spawning(&self, world: &World) -> Result<(Spawner, Spawning), Error> {
        let mut spawner = Spawner::new(self.settings.spawn.clone(), self.seed)?;
        self.lifecycle.install(&mut spawner, false)?;
        let mut spawning = Spawning::default();
        for (name, terms) in &self.terms {
            spawning.terms.define(world, &spawner, name, terms.clone())?;
        }
        Ok((spawner, spawning))
    }

    /// A digest of all that a resume depends on, the settings and the terrain aside.
    fn digest_of_content(
        &mut self,
        ways: u64,
        fights: &Fights,
        fingerprint: &[u8],
    ) -> Result<u64, Error> {
        self.content.settings = Default::default();
        let units = fights.rules().catalogue().definition();
        let spawning = (&self.lifecycle.pools, &self.lifecycle.sources, &self.terms);
        let behaviours: Vec<_> = self.behaviours.iter().map(|behaviour| behaviour.name()).collect();
        digest(&(&self.content, ways, units, spawning, behaviours, fingerprint))
    }
}

impl Runtime {
    /// Adds a behaviour to a world that is built already, so its [`prepare`](Behaviour::prepare) is
    /// not called. A load resumes only if the same ones were added before it, in the same order. One
    /// that is added after a load takes its section as after a restart.
    pub fn add_behaviour(&mut self, mut behaviour: impl Behaviour + 'static) -> Result<(), Error> {
        let name = behaviour.name().to_owned();
        let section_name = format!("{BEHAVIOUR}{name}");
        if let Some((section, bytes)) = self.kept.find(&section_name) {
            let remap = Remap::default();
            let mut loading = Loading::restart(self.world(), &remap);
            (loading.seed, loading.host_time) = (self.seed, self.clock.host);
            let restored = behaviour.restore(&loading, Some((section.version(), bytes)));
            restored.map_err(|cause| Error::of_behaviour(&name, cause))?;
        }
        let content = digest(&(self.content, &name))?;
        self.settle();
        self.behaviours.add(Box::new(behaviour), &self.parts.world, self.seed)?;
        self.kept.retain(|section| section.name() != section_name);
        self.content = content;
        self.follow_up();
        Ok(())
    }
}

/// A digest of the gates and the ways of moving, which saved routes depend on.
fn digest_of_ways(navigation: &Navigation) -> Result<u64, Error> {
    let gates = navigation.gates().iter();
    let gates: Vec<_> =
        gates.map(|gate| (gate.ends, gate.time, &gate.modes, gate.one_way)).collect();
    digest(&(gates, navigation.modes()))
}

fn digest(definition: &impl Serialize) -> Result<u64, Error> {
    alife_save::digest(definition)
        .map_err(|_| Error::Inconsistent("its definition cannot be encoded"))
}

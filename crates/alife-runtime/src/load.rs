//! Going back into a save: whole, or not at all.

use alife_combat::Rules;
use alife_core::settings::Settings;
use alife_save::Section;
use alife_spawn::Spawner;
use alife_systems::fighting::Fights;
use alife_systems::routing;
use alife_systems::spawning::{Spawning, follow_points};
use alife_world::Loading;
use alife_world::record::Remap;

use crate::snapshot::{BEHAVIOUR, Resume, fingerprint};
use crate::{Error, Runtime, RuntimeSettings, Snapshot, Span};

/// How to go back into a save.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Whether the host still has its bodies, observers and open tickets.
    pub resume: bool,
    /// Whether to keep the present settings, rather than take the saved values of the live ones.
    pub keep_settings: bool,
    /// Whether to load onto maps that have changed, and plan every route again.
    pub allow_changed_terrain: bool,
    /// What became of the names that are no longer defined.
    pub remap: Remap,
}

impl LoadOptions {
    /// After the game was closed: real groups come back as virtual where they were last reported, and
    /// spawn afresh.
    pub fn restart() -> Self {
        Self {
            resume: false,
            keep_settings: false,
            allow_changed_terrain: false,
            remap: Remap::default(),
        }
    }

    /// For a host that saved its own bodies too: going on is the same as never having stopped. If
    /// the revision, the content or the terrain has changed, it is a restart instead.
    pub fn resume() -> Self {
        Self { resume: true, ..Self::restart() }
    }
}

/// How a load went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// Whether it was an exact resume. If not, the host must drop any bodies that it has, and add its
    /// observers and join its players again.
    pub resumed: bool,
}

impl Runtime {
    /// Replaces all state with a save's, or changes nothing. Build the runtime as for a new game
    /// first, since a save holds no terrain or definitions.
    pub fn load(&mut self, bytes: &[u8], options: &LoadOptions) -> Result<Loaded, Error> {
        self.restore(Snapshot::from_bytes(bytes)?, options)
    }

    /// As [`load`](Self::load), from a snapshot.
    pub fn restore(
        &mut self,
        mut snapshot: Snapshot,
        options: &LoadOptions,
    ) -> Result<Loaded, Error> {
        let mut maps = self.navigation().maps().zip(&snapshot.durable.runtime.maps);
        let changed = maps.position(|(map, saved)| fingerprint(map) != *saved);
        drop(maps);
        if let Some(map) = changed.filter(|_| !options.allow_changed_terrain) {
            return Err(Error::TerrainChanged(self.world().maps()[map].name.clone()));
        }
        let present = self.describe_settings();
        let (mut live, mut same_rules) = (Vec::new(), changed.is_none());
        for (key, value) in &snapshot.durable.settings {
            match present
                .iter()
                .find(|setting| setting.key == *key)
                .filter(|setting| setting.value != *value)
            {
                Some(setting) if !setting.live => same_rules = false,
                Some(setting) => live.push((key.clone(), value.clone(), setting.value.clone())),
                None => {}
            }
        }
        let resume = snapshot
            .resume
            .take()
            .filter(|resume| options.resume && same_rules && resume.content == self.content);
        let loaded = Loaded { resumed: resume.is_some() };

        // The world is loaded under the saved settings, whichever are to hold afterwards.
        let (saved, ours): (Vec<_>, Vec<_>) =
            live.into_iter().map(|(key, saved, ours)| ((key.clone(), saved), (key, ours))).unzip();
        let mut settings = self.settings.clone();
        let sections = self.behaviours.sections();
        let outcome = (saved.iter())
            .try_for_each(|(key, value)| {
                self.behaviours.set(key, value).unwrap_or_else(|| settings.set(key, value))
            })
            .map_err(Error::from)
            .and_then(|()| self.replace_state(snapshot, resume, settings, options));
        if let Err(error) = outcome {
            // The sections go last, since a behaviour may note that a setting was touched.
            ours.iter().for_each(|(key, value)| _ = self.behaviours.set(key, value));
            _ = self.behaviours.load(&Loading::resume(&self.parts.world), &sections);
            return Err(error);
        }
        if options.keep_settings {
            self.change_settings(&ours)?;
        }
        if changed.is_some() {
            self.parts.world.replan(|_, _, _| true);
        }
        Ok(loaded)
    }

    /// How many saves it has gone back into. When this changes, whatever a host keeps by id is stale.
    pub fn load_count(&self) -> u64 {
        self.loads
    }

    /// Everything that can be refused comes before anything is replaced, the behaviours aside.
    fn replace_state(
        &mut self,
        snapshot: Snapshot,
        resume: Option<Resume>,
        settings: RuntimeSettings,
        LoadOptions { remap, keep_settings, .. }: &LoadOptions,
    ) -> Result<(), Error> {
        settings.validate()?;
        let Snapshot { mut durable, behaviours, remainder, mut kept, .. } = snapshot;
        let (seed, tick) = (durable.runtime.seed, settings.time.tick);
        let mut world = self.world().restore(
            &durable.world,
            resume.as_ref().map(|resume| &resume.world),
            remap,
        )?;
        world.configure(settings.for_world())?;
        durable.fights.follow(&Loading::restart(&world, remap));
        durable.infected.follow(&Loading::restart(&world, remap));
        let rules = Rules::new(self.combat_rules().catalogue().clone(), settings.combat.clone())?;
        let mut fights = Fights::new(&world, rules, settings.fights.clone(), tick, seed)?;
        fights.restore(&world, &durable.fights, resume.as_ref().map(|resume| &resume.fights))?;
        let mut spawner = Spawner::restore(
            settings.spawn.clone(),
            durable.spawn,
            resume.as_ref().map(|resume| resume.spawn.clone()),
        )?;
        self.lifecycle.install(&mut spawner, resume.is_some())?;
        let infected = self.infected.restored(
            (&mut world, &mut spawner),
            &settings,
            (seed, durable.runtime.clock.host),
            (durable.infected, resume.as_ref().map(|resume| resume.infected.clone())),
        )?;
        let mut spawning = Spawning::default();
        spawning.terms = self.spawning.terms.restored(&world, &spawner, durable.terms)?;
        let mut loading = if resume.is_some() {
            Loading::resume(&world)
        } else {
            Loading::restart(&world, remap)
        };
        loading.keep_settings = *keep_settings;
        follow_points(&loading, &mut spawner)?;
        self.behaviours.load(&loading, &behaviours)?;
        routing::follow_sides(&mut durable.routes, durable.world.sides(), &loading);
        let routes = resume.as_ref().map(|resume| &resume.routes);
        routing::restore(&mut self.parts.navigation, &settings.routes, &durable.routes, routes)?;

        // A behaviour that is not registered now may be again, so its section is kept.
        for (name, version, bytes) in
            behaviours.into_iter().filter(|(name, ..)| !self.behaviours.has(name))
        {
            _ = kept.put_bytes(Section::optional(&format!("{BEHAVIOUR}{name}"), version), bytes);
        }
        (self.parts.world, self.parts.spawner, self.parts.events) =
            (world, spawner, Default::default());
        (self.parts.events.totals, self.clock, self.seed) =
            (durable.runtime.totals.totals(), durable.runtime.clock, seed);
        (self.fights, self.spawning, self.kept, self.journal) = (fights, spawning, kept, None);
        self.infected = infected;
        self.loads += 1;
        self.remainder = Span::from_micros(remainder.as_micros() % tick.as_micros());
        self.adopt(settings);
        match resume {
            Some(resume) => {
                (self.routing, self.spawning.live) = (resume.routing, resume.spawning);
                self.behaviours.resume(seed, resume.behaviours);
            }
            None => {
                self.routing = Default::default();
                self.behaviours.resume(seed, Default::default());
                self.fights.muster(&mut self.parts, &durable.fights);
                self.clock.skip(&mut self.parts, self.clock.owed);
                self.clock.align(tick, &mut self.parts, &self.spawning);
                self.settle();
            }
        }
        Ok(())
    }
}

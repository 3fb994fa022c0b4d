//! Going back into a save: whole, or not at all.

use alife_combat::Rules;
use alife_core::settings::Settings;
use alife_infected::Hordes;
use alife_save::Section;
use alife_spawn::Spawner;
use alife_systems::fighting::Fights;
use alife_systems::spawning::{Spawning, follow_points};
use alife_systems::{placement, routing};
use alife_world::Loading;
use alife_world::merge::{
    Baselines, EditReport, EventTranslation, MapChanges, PresentSettings, SavedSettings,
    SettingsMerge, SitesMerge, merge_relations,
};

use crate::snapshot::{BEHAVIOUR, Resume, fingerprint};
use crate::{
    Error, LoadOptions, Loaded, Runtime, RuntimeSettings, SavedScenario, Snapshot, Span, infected,
};

/// What a load has worked out before it changes anything.
struct LoadPlan<'a> {
    options: &'a LoadOptions,
    maps: MapChanges,
    /// How the save's settings differ from those in force.
    saved: SavedSettings,
    /// The edits to them that apply.
    merge: SettingsMerge,
}

impl Runtime {
    /// Replaces all state with a save's, or changes nothing. Build the runtime as for a new game
    /// first, since a save holds no terrain or definitions. What it is now built with and was not
    /// then applies, unless play has changed the same thing.
    pub fn load(&mut self, bytes: &[u8], options: &LoadOptions) -> Result<Loaded, Error> {
        self.restore(Snapshot::from_bytes(bytes)?, options)
    }

    /// As [`load`](Self::load), from a snapshot.
    pub fn restore(
        &mut self,
        mut snapshot: Snapshot,
        options: &LoadOptions,
    ) -> Result<Loaded, Error> {
        self.require_frame_ended()?;
        // The events so far name sides and classes by positions that the load may change.
        self.show_watchers();
        let maps = self.follow_maps(&mut snapshot, options)?;
        let mut report = EditReport::default();
        maps.report(&mut report);
        let present = self.describe_settings();
        let saved = SavedSettings::compare(&snapshot.durable.settings, &present);
        let is_same_game = saved.has_same_rules && maps.changed.is_empty() && !maps.is_renumbered();
        snapshot
            .resume
            .take_if(|it| !(options.resume && is_same_game && it.content == self.content));
        let resumed = snapshot.can_resume();
        let had_hordes = snapshot.behaviours.iter().any(|(name, ..)| name == Hordes::NAME);
        let baselines = Baselines::new(snapshot.baseline.as_ref(), &self.baseline, &options.remap);
        baselines.report_seed(snapshot.seed(), &mut report);
        let must_replan = !maps.changed.is_empty() || baselines.have_other_ways();
        let has_other_content = !maps.changed.is_empty() || baselines.have_other_content();
        let merge = if options.keep_settings {
            SettingsMerge::default()
        } else {
            self.plan_settings(baselines, &snapshot.durable.settings, &mut report)
        };

        let plan = LoadPlan { options, maps, saved, merge };
        let merged = self.replace_or_revert(snapshot, &plan, &mut report)?;
        let events_dropped = self.parts.events.dropped;
        self.apply_edited_settings(merged, &plan, &mut report)?;
        if must_replan {
            self.parts.world.replan(|_, _, _| true);
        }
        let remap = &options.remap;
        let scenario = SavedScenario { section: None, remap, has_other_content, had_hordes };
        self.merge_placements(scenario, &mut report)?;
        if !resumed {
            placement::after_restart(&mut self.parts, must_replan);
            self.routing.landing.after_restart(&mut self.parts);
            self.settle();
            self.follow_up();
        }
        let EditReport { applied, unapplied, .. } = report;
        Ok(Loaded { resumed, applied, unapplied, events_dropped })
    }

    /// Replaces all state, or on a refusal puts the behaviours back as they were.
    fn replace_or_revert(
        &mut self,
        snapshot: Snapshot,
        plan: &LoadPlan<'_>,
        report: &mut EditReport,
    ) -> Result<RuntimeSettings, Error> {
        let (sections, woken) = (self.behaviours.sections(), self.behaviours.woken());
        self.replace_under_settings(snapshot, plan, report).inspect_err(|_| {
            // The behaviours held these very values a moment ago, so they take them back. The
            // sections go last, since a behaviour may note that a setting was touched.
            let values = self.of_behaviours(&plan.saved.present);
            _ = self.behaviours.set_all(&self.parts.world, &values);
            self.behaviours.revert(&self.parts.world, &sections, &woken);
        })
    }

    /// Goes from the saved settings to those that are to hold, as a live change would.
    fn apply_edited_settings(
        &mut self,
        merged: RuntimeSettings,
        plan: &LoadPlan<'_>,
        report: &mut EditReport,
    ) -> Result<(), Error> {
        if plan.options.keep_settings {
            self.change_settings(&plan.saved.present)?;
        } else if merged != self.settings {
            let values = merged.describe().into_iter().map(|it| (it.key, it.value));
            self.change_settings(&values.collect::<Vec<_>>())?;
        }
        let world = &self.parts.world;
        plan.merge.apply_to_behaviours(|changes| self.behaviours.set_all(world, changes), report);
        infected::copy_settings(&self.behaviours, &mut self.settings);
        Ok(())
    }

    fn plan_settings(
        &self,
        baselines: Baselines<'_>,
        saved: &[(String, String)],
        report: &mut EditReport,
    ) -> SettingsMerge {
        let mut defaults = RuntimeSettings::default().describe();
        defaults.extend(self.behaviours.default_settings());
        let present = PresentSettings {
            in_force: &self.describe_settings(),
            defaults: &defaults,
            overrides: &self.scenario.overrides,
        };
        SettingsMerge::plan(baselines, saved, present, |key| self.behaviours.owns(key), report)
    }

    /// Those of some settings that belong to behaviours.
    fn of_behaviours<'a>(&self, values: &'a [(String, String)]) -> Vec<(&'a str, Option<&'a str>)> {
        let owned = values.iter().filter(|(key, _)| self.behaviours.owns(key));
        owned.map(|(key, value)| (key.as_str(), Some(value.as_str()))).collect()
    }

    /// Gives the behaviours their saved settings. Those may no longer suit what a behaviour is built
    /// with, and are then tried again with the edits to them, or left out if they are to be dropped.
    fn give_saved_settings(&mut self, plan: &LoadPlan<'_>) -> Result<(), Error> {
        let LoadPlan { options, saved, merge, .. } = plan;
        let mut changes = self.of_behaviours(&saved.saved);
        if self.behaviours.set_all(&self.parts.world, &changes).is_ok() || options.keep_settings {
            return Ok(());
        }
        changes.extend(merge.of_behaviours());
        Ok(self.behaviours.set_all(&self.parts.world, &changes)?)
    }

    /// Matches the save's maps to ours by name, and gives its places our ids.
    fn follow_maps(
        &self,
        snapshot: &mut Snapshot,
        options: &LoadOptions,
    ) -> Result<MapChanges, Error> {
        let (durable, world) = (&mut snapshot.durable, self.world());
        let present: Vec<u64> = self.navigation().maps().map(fingerprint).collect();
        let saved = &durable.runtime.maps;
        let maps = MapChanges::find(&durable.world, saved, world, &present, &options.remap);
        if let Some(map) = maps.changed.first().filter(|_| !options.allow_changed_terrain) {
            return Err(Error::TerrainChanged(world.maps()[map.index()].name.clone()));
        }
        if maps.is_renumbered() {
            maps.renumber(durable, |durable| &mut durable.world, world)?;
        }
        Ok(maps)
    }

    /// How many saves it has gone back into. When this changes, whatever a host keeps by id is stale.
    pub fn load_count(&self) -> u64 {
        self.loads
    }

    /// Replaces all state, and gives the settings that are to hold afterwards. Behaviours load under
    /// the saved ones, and so does the work in hand of a resume, which was begun under them.
    fn replace_under_settings(
        &mut self,
        mut snapshot: Snapshot,
        plan: &LoadPlan<'_>,
        report: &mut EditReport,
    ) -> Result<RuntimeSettings, Error> {
        let LoadPlan { options, saved, merge, .. } = plan;
        self.give_saved_settings(plan)?;
        let mut settings = self.settings.clone();
        for (key, value) in saved.saved.iter().filter(|(key, _)| !self.behaviours.owns(key)) {
            settings.set(key, value)?;
        }
        infected::copy_settings(&self.behaviours, &mut settings);
        let merged = match options.keep_settings {
            true => self.settings.clone(),
            false => merge.apply_to(&settings, report),
        };
        let resume = snapshot.resume.take();
        let settings = if resume.is_some() { settings } else { merged.clone() };
        self.replace_state(snapshot, resume, settings, plan, report)?;
        Ok(merged)
    }

    /// Everything that can be refused comes before anything is replaced, the behaviours aside.
    fn replace_state(
        &mut self,
        snapshot: Snapshot,
        resume: Option<Resume>,
        settings: RuntimeSettings,
        plan: &LoadPlan<'_>,
        report: &mut EditReport,
    ) -> Result<(), Error> {
        settings.validate()?;
        let LoadPlan { options: LoadOptions { remap, keep_settings, .. }, maps, .. } = plan;
        let Snapshot {
            mut durable,
            behaviours,
            tickets,
            gates,
            skip_watch,
            baseline,
            events,
            remainder,
            mut kept,
            ..
        } = snapshot;
        let (seed, tick) = (durable.runtime.seed, settings.time.tick);
        let baselines = Baselines::new(baseline.as_ref(), &self.baseline, remap);
        let sites = SitesMerge::new(baselines, &self.scenario.generated_sites, maps);
        let work_in_hand = resume.as_ref().map(|resume| &*resume.world);
        let mut world = sites.restore(self.world(), &mut durable.world, work_in_hand, report)?;
        world.configure(settings.for_world())?;
        let new_zombies = infected::new_zombies(&durable.settings, &settings);
        merge_relations(&mut world, baselines, &new_zombies, report);
        durable.fights.follow(&Loading::restart(&world, remap), durable.world.sides());
        let rules = Rules::new(self.combat_rules().catalogue().clone(), settings.combat.clone())?;
        let mut fights = Fights::new(&world, rules, settings.fights.clone(), tick, seed)?;
        fights.restore(&world, &durable.fights, resume.as_ref().map(|resume| &resume.fights))?;
        let mut spawner = Spawner::restore(
            settings.spawn.clone(),
            durable.spawn,
            resume.as_ref().map(|resume| resume.spawn.clone()),
        )?;
        self.lifecycle.install(&mut spawner, resume.is_some())?;
        let mut spawning = Spawning::default();
        spawning.terms = self.spawning.terms.restored(&world, &spawner, durable.terms)?;
        let mut loading = if resume.is_some() {
            Loading::resume(&world)
        } else {
            Loading::restart(&world, remap)
        };
        loading.keep_settings = *keep_settings;
        loading.maps = Some(maps);
        loading.seed = seed;
        loading.host_time = durable.runtime.clock.host;
        let mut events = events.unwrap_or_default();
        events
            .follow(&EventTranslation::new(&durable.world, &world, maps, remap), resume.is_some());
        follow_points(&loading, &mut spawner)?;
        // A behaviour that is not registered now may be again, so its section is kept.
        for (name, version, bytes) in &behaviours {
            if !self.behaviours.has(name) {
                let name = format!("{BEHAVIOUR}{name}");
                kept.put_bytes(Section::optional(&name, *version), bytes.clone())?;
            }
        }
        self.behaviours.load(&loading, &behaviours)?;
        routing::follow_sides(&mut durable.routes, durable.world.sides(), &loading);
        let routes = resume.as_ref().map(|resume| &resume.routes);
        let gates = gates.follow_maps(&loading)?;
        let in_force = gates.applied_to(&self.built_gates);
        let navigation = &mut self.parts.navigation;
        routing::restore(navigation, &settings.routes, in_force, &durable.routes, routes)?;

        (self.parts.world, self.parts.spawner) = (world, spawner);
        (self.parts.events.totals, self.clock, self.seed) =
            (durable.runtime.totals.totals(), durable.runtime.clock, seed);
        (self.fights, self.spawning, self.kept, self.journal) = (fights, spawning, kept, None);
        (self.gate_changes, self.parts.events.skip_watch) = (gates, skip_watch);
        self.loads += 1;
        self.remainder = Span::from_micros(remainder.as_micros() % tick.as_micros());
        self.adopt(settings);
        events.deliver(&mut self.parts);
        match resume {
            Some(resume) => {
                self.routing = resume.routing;
                self.spawning.resume(&self.parts.world, resume.spawning);
                self.host = resume.host;
                self.shells = resume.shells;
                self.behaviours.take_up(seed, tickets, Some(resume.behaviours));
            }
            None => {
                self.routing = Default::default();
                self.host = Default::default();
                self.shells = Default::default();
                self.behaviours.take_up(seed, tickets, None);
                self.fights.rejoin_after_restart(&mut self.parts, &durable.fights);
                self.clock.skip(&mut self.parts, self.clock.owed);
                self.clock.align(tick, &mut self.parts, &self.spawning);
                self.settle();
            }
        }
        Ok(())
    }
}

//! The behaviour itself: when it runs, its settings and its save section.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, Loading, RuntimeEvent, Setting, SettingError, Settings,
    Setup, View, Wake,
};
use alife_world::{Event, GroupId, Span, World, WorldTime};

use crate::content::{self, Traits};
use crate::forage::Land;
use crate::memory::Memory;
use crate::record;
use crate::settings::{SpeciesSettings, WildlifeSettings};
use crate::species::Species;
use crate::turn::{self, Turn};

/// The work that it may do in a second of world time, however long a tick is.
const WORK_A_SECOND: f64 = 400_000.0;

/// Herds, predators and forage, as one [`Behaviour`] named `wildlife`. The [crate's page](crate) runs it.
#[derive(Debug)]
pub struct Wildlife {
    pub(crate) settings: WildlifeSettings,
    pub(crate) species: Vec<Species>,
    pub(crate) traits: Vec<Traits>,
    pub(crate) memory: Memory,
    pub(crate) seed: u64,
    /// The land as it is before anything grazes.
    untouched: Land,
    tick: Span,
}

impl Wildlife {
    /// Its name in saves, settings and events.
    pub const NAME: &'static str = "wildlife";

    /// Wildlife of these species. They are checked when the world is built.
    pub fn new(species: impl IntoIterator<Item = Species>) -> Self {
        Self {
            settings: WildlifeSettings::default(),
            species: species.into_iter().collect(),
            traits: Vec::new(),
            memory: Memory::default(),
            seed: 0,
            untouched: Land::default(),
            tick: Span::from_millis(25),
        }
    }

    /// Sets what the land gives.
    #[must_use]
    pub fn with_settings(self, settings: WildlifeSettings) -> Self {
        Self { settings, ..self }
    }

    /// Its species, in the order given.
    pub fn species(&self) -> &[Species] {
        &self.species
    }

    /// The species of a group, if it is a herd.
    pub fn species_of(&self, group: GroupId) -> Option<&Species> {
        self.species.get(usize::from(self.memory.herds.get(group)?.species))
    }

    fn check_settings(&self) -> Result<(), SettingError> {
        self.settings.validate()?;
        self.species.iter().try_for_each(|species| {
            species.settings.validate().map_err(|error| of_species(species, error))
        })
    }

    fn check(&self) -> Result<(), SettingError> {
        match Species::problems(&self.species).into_iter().next() {
            Some((number, error)) => Err(of_species(&self.species[number], error)),
            None => self.check_settings(),
        }
    }

    fn adopt_all(&mut self, world: &World) {
        for group in world.groups() {
            self.memory.adopt((world, self.seed), &self.species, group, world.now());
        }
    }

    fn describe(
        &self,
        land: &WildlifeSettings,
        of_one: impl Fn(&Species) -> Vec<Setting>,
    ) -> Vec<Setting> {
        let mut all = land.describe();
        for species in &self.species {
            for mut setting in of_one(species) {
                setting.key = format!("{}.{}", species.name(), setting.key);
                all.push(setting);
            }
        }
        all
    }
}

/// The same error, with the species' name before its key.
fn of_species(species: &Species, error: SettingError) -> SettingError {
    let key = format!("{}.{}", species.name(), error.key());
    match error {
        SettingError::Invalid { cause, .. } => SettingError::invalid(key, cause),
        _ => SettingError::unknown(key),
    }
}

impl Behaviour for Wildlife {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        self.check()?;
        content::add_to(setup, &self.species);
        (self.seed, self.tick) = (setup.seed, setup.tick);
        for species in &self.species {
            let SpeciesSettings { eats, herd_size, .. } = &species.settings;
            let fixed = (species.name(), species.template(), eats, herd_size);
            setup.fingerprint.extend(postcard::to_allocvec(&fixed).map_err(|it| format!("{it}"))?);
        }
        Ok(())
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        self.check()?;
        let traits = self.species.iter().map(|it| Traits::of(it, &self.species, world));
        self.traits = traits.collect::<Result<_, String>>()?;
        let grazers = self.species.iter().zip(&self.traits).filter(|it| it.1.diet.eats_plants());
        let needs = grazers.map(|(it, traits)| it.settings.appetite * traits.herd_size as f64);
        self.untouched = Land::new(&self.settings, needs.fold(0.0, f64::max));
        // One that is added to a loaded world has been given its section already.
        if self.memory.land.patches.is_empty() {
            self.memory.land = self.untouched.clone();
        }
        self.adopt_all(world);
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        view.events.iter().for_each(|(time, event)| self.take_note(view.world, *time, event));
        // A skip has fewer follow-up calls than play has, so nothing is decided in them.
        if !view.is_follow_up {
            let Self { settings, species, traits, memory, .. } = self;
            let (world, now, changed) = (view.world, view.world.now(), BTreeSet::new());
            Turn { view, world, now, settings, species, traits, memory, commands, changed }.take();
        }
    }

    fn wake(&self) -> Wake {
        // A time of zero would mean every tick, whatever its budget.
        Wake::at(self.memory.next_due().max(WorldTime::ZERO + Span::from_micros(1)))
    }

    fn wakes_for(&self, event: &Event) -> bool {
        turn::is_of_interest(&self.memory, event)
    }

    fn wakes_for_runtime(&self, _: &RuntimeEvent) -> bool {
        false
    }

    // Otherwise a herd could become real between the decision on a birth or a kill and the deed.
    fn acts_at_once(&self) -> bool {
        true
    }

    fn budget(&self) -> u32 {
        (WORK_A_SECOND * self.tick.as_secs_f64()) as u32
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        record::write(&self.memory, &self.species)
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        self.memory = match section {
            Some(section) => record::read(loading, &self.species, section)?,
            None => Memory { land: self.untouched.clone(), ..Memory::default() },
        };
        self.seed = loading.seed;
        if !loading.resumed {
            let has_started = !self.traits.is_empty();
            if has_started && self.memory.land.cell_side != self.untouched.cell_side {
                self.memory.land = self.untouched.clone();
            }
            self.adopt_all(loading.world);
        }
        Ok(())
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let memory = &self.memory;
        let mut all: Vec<(String, u64)> = Vec::from([
            ("herds".into(), memory.herds.all().len() as u64),
            ("reviews".into(), memory.working.reviews),
            ("grazed_cells".into(), memory.land.patches.len() as u64),
            ("carcasses".into(), memory.carrion.all().len() as u64),
        ]);
        for (number, species) in (0..).zip(&self.species) {
            let born = memory.counts.get(&number).map_or(0, |counts| counts.born);
            all.push((format!("{}.animals", species.name()), memory.herds.animals(number)));
            all.push((format!("{}.born", species.name()), born));
        }
        all
    }

    fn explain(&self, _: &World, group: GroupId) -> Option<String> {
        self.memory.herds.get(group)?.in_words()
    }

    fn settings(&self) -> Vec<Setting> {
        self.describe(&self.settings, |species| species.settings.describe())
    }

    fn default_settings(&self) -> Vec<Setting> {
        self.describe(&WildlifeSettings::default(), |_| SpeciesSettings::default().describe())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let Some((name, field)) = key.rsplit_once('.') else {
            return self.settings.set(key, value);
        };
        let species = self.species.iter_mut().find(|it| it.name() == name);
        let species = species.ok_or_else(|| SettingError::unknown(key))?;
        species.settings.set(field, value).map_err(|error| of_species(species, error))
    }

    fn apply_settings(&mut self) -> Result<(), SettingError> {
        self.check_settings()
    }
}

//! The behaviour itself: when it runs, what it is told, and what it adds to a world.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Stance;
use alife_core::settings::Settings;
use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, DeclaredSettings, Importance, Loading, Message,
    RuntimeEvent, Setup, SpawnTerms, View, Wake,
};
use alife_world::{
    Event, FactionDefinition, Group, GroupId, SideDefinition, Span, TemplateDefinition, World,
    WorldTime,
};

use crate::memory::{Memory, Resident, Stage};
use crate::messages::SetHome;
use crate::record;
use crate::settings::{PeopleSettings, TOWNSFOLK};
use crate::timetable::Timetable;
use crate::turn::{self, Turn};

/// The work that it may do in a second of world time, however long a tick is.
const WORK_A_SECOND: f64 = 400_000.0;

/// Timetables, townsfolk and attitudes, as one [`Behaviour`] named `people`. The
/// [crate's page](crate) runs it.
#[derive(Debug)]
pub struct People {
    pub(crate) settings: PeopleSettings,
    /// They are in the order of their names.
    pub(crate) timetables: Vec<Timetable>,
    pub(crate) memory: Memory,
    tick: Span,
}

impl Default for People {
    fn default() -> Self {
        Self::new([])
    }
}

impl People {
    /// Its name in saves, settings, messages and events.
    pub const NAME: &'static str = "people";

    /// People with these timetables, and the stock one of townsfolk. They are checked when the world
    /// is built.
    pub fn new(timetables: impl IntoIterator<Item = Timetable>) -> Self {
        let mut timetables: Vec<Timetable> = timetables.into_iter().collect();
        if timetables.iter().all(|it| it.name != TOWNSFOLK) {
            timetables.push(Timetable::townsfolk());
        }
        timetables.iter_mut().for_each(Timetable::sort);
        timetables.sort_by(|one, other| one.name.cmp(&other.name));
        let (settings, tick) = (PeopleSettings::default(), Span::from_millis(25));
        Self { settings, timetables, memory: Memory::default(), tick }
    }

    /// Sets how townsfolk come out, and what changes their minds.
    #[must_use]
    pub fn with_settings(self, settings: PeopleSettings) -> Self {
        Self { settings, ..self }
    }

    /// Its timetables, by name.
    pub fn timetables(&self) -> &[Timetable] {
        &self.timetables
    }

    pub(crate) fn timetable_of(&self, group: Group<'_>) -> Option<usize> {
        turn::timetable_named(&self.timetables, group.role()?)
    }

    /// Starts to keep a group that has a timetable, unless it is kept already.
    pub(crate) fn adopt(&mut self, group: Group<'_>, stage: Stage, due: WorldTime) {
        if self.timetable_of(group).is_some() && self.memory.residents.get(group.id()).is_none() {
            let resident = Resident { home: group.place(), town: None, stage, due };
            self.memory.residents.put(group.id(), resident);
        }
    }

    fn adopt_all(&mut self, world: &World) {
        world.groups().for_each(|group| self.adopt(group, Stage::Away, world.now()));
    }

    fn check(&self) -> Result<(), BehaviourError> {
        self.settings.validate()?;
        self.timetables.iter().try_for_each(Timetable::check)?;
        match self.timetables.windows(2).find(|pair| pair[0].name == pair[1].name) {
            Some(pair) => Err(format!("there is already a timetable `{}`", pair[0].name).into()),
            None => Ok(()),
        }
    }
}

impl Behaviour for People {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        self.check()?;
        self.tick = setup.tick;
        let (content, faction) = (&mut setup.content, &self.settings.faction);
        let mut names = content
            .sides
            .iter()
            .map(|it| &it.name)
            .chain(content.factions.iter().map(|it| &it.name));
        if !names.any(|name| name == faction) {
            let mut civilians = FactionDefinition::new(faction, faction);
            civilians.civilian = true;
            content.sides.push(SideDefinition::new(faction));
            content.factions.push(civilians);
        }
        if content.templates.iter().all(|it| it.name != TOWNSFOLK) {
            let mut template = TemplateDefinition::new(TOWNSFOLK, &["civilian:2"], &[]);
            template.stance = Stance::Flee;
            content.templates.push(template);
            // Under a tight cap, a crowd must not keep soldiers from appearing.
            let mut terms = SpawnTerms::default();
            terms.importance = Importance::Low;
            setup.terms.insert(0, (TOWNSFOLK.into(), terms));
        }
        let fixed = (&self.timetables, faction, &self.settings.template);
        setup.fingerprint.extend(postcard::to_allocvec(&fixed).map_err(|it| format!("{it}"))?);
        Ok(())
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        self.check()?;
        let name = &self.settings.template;
        match world.templates().find(|it| it.name == *name) {
            None => return Err(format!("`people.template`: there is no template `{name}`").into()),
            Some(template) if !template.vehicles.is_empty() => {
                return Err(format!("`people.template`: `{name}` has vehicles").into());
            }
            Some(_) => {}
        }
        self.adopt_all(world);
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        self.take_notes(view);
        // A skip has fewer follow-up calls than play has, so nothing is decided in them.
        if !view.is_follow_up {
            let Self { settings, timetables, memory, .. } = self;
            let (world, now) = (view.world, view.world.now());
            Turn { view, world, now, settings, timetables, memory, commands }.take();
        }
    }

    fn wake(&self) -> Wake {
        // A time of zero would mean every tick, whatever its budget.
        Wake::at(self.memory.next_due().max(WorldTime::ZERO + Span::from_micros(1)))
    }

    fn wakes_for(&self, event: &Event) -> bool {
        turn::is_of_interest(&self.memory, event)
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        turn::is_of_interest_in_runtime(event)
    }

    // Otherwise a restart could come between drawing a group and learning which town it is of.
    fn acts_at_once(&self) -> bool {
        true
    }

    fn budget(&self) -> u32 {
        (WORK_A_SECOND * self.tick.as_secs_f64()) as u32
    }

    fn receive(
        &mut self,
        world: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        let SetHome { group, at } = message.read()?;
        world.check_place(at)?;
        if world.group(group).and_then(|it| self.timetable_of(it)).is_none() {
            return Err(format!("group {group} has no timetable as its role").into());
        }
        let known = self.memory.residents.get(group);
        let town = known.and_then(|it| it.town);
        let stage = match known.map(|it| it.stage) {
            Some(stage @ (Stage::Unplaced | Stage::Hiding { .. })) => stage,
            Some(Stage::Away | Stage::Following(_)) | None => Stage::Away,
        };
        self.memory.residents.put(group, Resident { home: at, town, stage, due: world.now() });
        Ok(())
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        record::write(&self.memory)
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        self.memory = section.map_or(Ok(Memory::default()), |it| record::read(loading, it))?;
        if !loading.resumed {
            self.adopt_all(loading.world);
        }
        Ok(())
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let (residents, working) = (self.memory.residents.all(), &self.memory.working);
        Vec::from([
            ("groups".into(), residents.len() as u64),
            ("towns_visited".into(), working.visited.len() as u64),
            ("reviews".into(), working.reviews),
            ("sightings".into(), working.sightings),
        ])
    }

    fn explain(&self, world: &World, group: GroupId) -> Option<String> {
        self.routine(world, group)?.in_words(world)
    }

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.settings)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.settings)
    }
}

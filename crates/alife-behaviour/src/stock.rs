//! The behaviour itself: its parts, and their order in a tick.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::{Setting, SettingError};
use alife_react::{Bus, Counters, Trace};
use alife_world::{Behaviour, Commands, GroupId, View, World, WorldTime};

use crate::desk::{Desk, Life, Prompt, Scene};
use crate::memory::Memory;
use crate::record::{Record, VERSION};
use crate::tuning::Tuning;
use crate::{Errand, Role, books, capture, duty};

/// All stock behaviour, as one [`Behaviour`] named `behaviour`.
#[derive(Debug)]
pub struct Stock {
    tuning: Tuning,
    memory: Memory,
    bus: Bus<Life>,
    /// The names of the world's sides; empty before the first tick.
    sides: Vec<String>,
    /// Groups that had a role and no errand at a load.
    strays: Vec<GroupId>,
    /// Before this, a tick with no events has nothing to do.
    next_due: WorldTime,
}

impl Default for Stock {
    fn default() -> Self {
        Self::new()
    }
}

impl Stock {
    /// Its name in saves and settings.
    pub const NAME: &'static str = "behaviour";

    /// Stock behaviour with the default settings.
    pub fn new() -> Self {
        let mut bus = Bus::new();
        let wired = capture::register(&mut bus).and_then(|()| duty::register(&mut bus));
        debug_assert!(wired.is_ok(), "two rules share a name");
        Self {
            tuning: Tuning::default(),
            memory: Memory::default(),
            bus,
            sides: Vec::new(),
            strays: Vec::new(),
            next_due: WorldTime::ZERO,
        }
    }

    /// Changes one setting, as [`set`](Behaviour::set) does.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, SettingError> {
        self.set(key, value).map(|()| self)
    }

    /// Refuses settings that name a faction or a template which this world lacks. Once the
    /// behaviour has run or been loaded, [`set`](Behaviour::set) refuses them itself.
    pub fn check(&self, world: &World) -> Result<(), SettingError> {
        self.tuning.check(world)
    }

    /// What it has a group doing, if the group has a [`Role`].
    pub fn errand(&self, group: GroupId) -> Option<Errand> {
        self.memory.assignment(group).map(|assignment| assignment.errand)
    }

    /// What each stage of its bus has passed and dropped.
    pub fn counters(&self) -> Counters {
        self.bus.counters()
    }

    /// Keeps the latest so many steps for [`trace`](Self::trace). At first none are kept.
    pub fn set_trace_capacity(&mut self, steps: usize) {
        self.bus.set_trace_capacity(steps);
    }

    /// Its latest steps, each linked to the one that led to it.
    pub fn trace(&self) -> Trace<'_> {
        self.bus.trace()
    }

    fn meet(&mut self, world: &World) {
        self.tuning.meet(world);
        let is_stray = |group: &alife_world::Group<'_>| {
            Role::of(*group).is_some() && self.memory.assignment(group.id()).is_none()
        };
        self.strays = world.groups().filter(is_stray).map(|group| group.id()).collect();
    }

    #[inline(never)]
    fn work(&mut self, view: &View<'_>, commands: &mut Commands) {
        let (world, now) = (view.world, view.world.now());
        let is_first = self.sides.is_empty();
        if is_first {
            self.sides = side_names(world);
            self.meet(world);
        }
        let (senses, chance) = (view.senses, view.chance);
        let scene = Scene { world, senses, chance, tuning: &self.tuning, now };
        let mut desk = Desk { memory: &mut self.memory, commands, now };
        if is_first {
            books::suspect_all(&scene, &mut desk);
        }
        view.events.iter().for_each(|(_, event)| books::keep(&scene, &mut desk, event));
        for group in core::mem::take(&mut self.strays) {
            books::adopt(&scene, &mut desk, group);
        }
        for _ in 0..scene.tuning.budget.surveys_per_tick {
            let Some((_, site)) = desk.memory.next_survey().filter(|due| due.0 <= now) else {
                break;
            };
            self.bus.bypass(now.as_micros(), &Prompt::Survey(site), &scene, &mut desk);
        }
        for _ in 0..scene.tuning.budget.turns_per_tick {
            let Some((_, group)) = desk.memory.next_turn().filter(|due| due.0 <= now) else {
                break;
            };
            self.bus.bypass(now.as_micros(), &Prompt::Turn(group), &scene, &mut desk);
        }
        self.next_due = self.memory.next_due();
    }
}

fn side_names(world: &World) -> Vec<String> {
    world.sides().map(|side| world.side_name(side).into()).collect()
}

impl Behaviour for Stock {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        if !view.events.is_empty() || view.world.now() >= self.next_due {
            self.work(view, commands);
        }
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        let record = Record::of(&self.tuning, &self.memory, &self.sides);
        postcard::to_allocvec(&record).ok().map(|bytes| (VERSION, bytes))
    }

    fn load(&mut self, world: &World, section: Option<(u32, &[u8])>) -> Result<(), String> {
        let mut loaded = Self::new();
        if let Some((version, bytes)) = section {
            let record = Record::read(version, bytes)?;
            (loaded.tuning, loaded.memory) = (record.tuning()?, record.memory(world));
            if record.has_run() {
                loaded.sides = side_names(world);
            }
        } else {
            loaded.tuning = self.tuning.clone();
        }
        loaded.meet(world);
        *self = loaded;
        Ok(())
    }

    fn settings(&self) -> Vec<Setting> {
        self.tuning.describe()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        self.tuning.set(key, value)
    }
}

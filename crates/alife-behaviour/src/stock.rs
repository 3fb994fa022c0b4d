//! The behaviour itself: its parts, and their order in a tick.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use alife_core::settings::{Setting, SettingError};
use alife_react::{Bus, BusRecord, Counters, Trace};
use alife_world::behaviour::{BehaviourError, RuntimeEvent, Setup, Wake};
use alife_world::{
    Behaviour, ClassDefinition, Command, Commands, Group, GroupId, Loading, Place, View, World,
    WorldTime,
};

use crate::admission::{Admission, CooldownsRecord};
use crate::bookkeeping::{events, intruders, site_checks, triggers};
use crate::domain::StockDomain;
use crate::errand::Errand;
use crate::input::{NAME, RuleInput, SearchCost};
use crate::memory::{Memory, POLL_INTERVAL};
use crate::output::RuleOutput;
use crate::record::{Record, VERSION};
use crate::role::Role;
use crate::rules::replacements;
use crate::settings::StockSettings;
use crate::trigger::Trigger;
use crate::{restart, rules};

/// All stock behaviour, as one [`Behaviour`] named `behaviour`. The [crate's page](crate) runs it
/// on a world.
///
/// ```
/// use alife_behaviour::{Behaviour, Stock};
///
/// let stock = Stock::new().with("faction.red.revenge.time", "40m")?;
/// assert!(stock.settings().iter().any(|setting| setting.key == "faction.red.revenge.time"));
/// assert!(stock.with("revenge.groups", "many").is_err());
/// # Ok::<(), alife_behaviour::SettingError>(())
/// ```
#[derive(Debug)]
pub struct Stock {
    settings: StockSettings,
    memory: Memory,
    bus: Bus<StockDomain>,
    admission: Admission,
    trace_capacity: usize,
    /// The list of one tick's triggers, kept for its memory.
    triggers: Vec<(Trigger, Place)>,
    /// The names of the world's sides; empty before the first tick.
    sides: Vec<String>,
    /// The groups that had a role and no assignment when the world was first seen or was loaded.
    unassigned: Vec<GroupId>,
    /// Whether it has listed those, so that events tell it of all the others.
    knows_groups: bool,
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
    pub const NAME: &'static str = NAME;

    /// Stock behaviour with the default settings.
    pub fn new() -> Self {
        let mut bus = Bus::new();
        let registered = rules::register(&mut bus);
        debug_assert!(registered.is_ok(), "two rules share a name");
        Self {
            settings: StockSettings::default(),
            memory: Memory::default(),
            admission: Admission::new(&mut bus),
            bus,
            trace_capacity: 0,
            triggers: Vec::new(),
            sides: Vec::new(),
            unassigned: Vec::new(),
            knows_groups: false,
            next_due: WorldTime::ZERO,
        }
    }

    /// Changes one setting, as [`set`](Behaviour::set) does.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, SettingError> {
        self.set(key, value).map(|()| self)
    }

    /// Refuses settings that name a side or faction which this world lacks. Once the
    /// behaviour has run or been loaded, [`set`](Behaviour::set) refuses them itself.
    pub fn check(&self, world: &World) -> Result<(), SettingError> {
        self.settings.check(world)
    }

    /// What it has a group doing, if the group has a [`Role`].
    pub fn errand(&self, group: GroupId) -> Option<Errand> {
        self.memory.assignments.get(group).map(|assignment| assignment.errand)
    }

    /// What each stage of its bus has passed and dropped.
    pub fn bus_counters(&self) -> Counters {
        self.bus.counters()
    }

    /// Keeps the latest so many steps for [`trace`](Self::trace). At first none are kept.
    pub fn set_trace_capacity(&mut self, steps: usize) {
        self.trace_capacity = steps;
        self.bus.set_trace_capacity(steps);
    }

    /// Its latest steps, each linked to the one that led to it.
    pub fn trace(&self) -> Trace<'_> {
        self.bus.trace()
    }

    /// Learns of the factions and the groups that a new or loaded world has.
    fn learn_world(&mut self, world: &World) {
        self.settings.learn_factions(world);
        let is_unassigned = |group: &Group<'_>| {
            Role::of(*group).is_some() && self.memory.assignments.get(group.id()).is_none()
        };
        self.unassigned = world.groups().filter(is_unassigned).map(|group| group.id()).collect();
        self.knows_groups = true;
    }

    #[inline(never)]
    fn run_tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        let (world, now) = (view.world, view.world.now());
        let is_first = self.sides.is_empty();
        if is_first {
            self.sides = side_names(world);
            self.settings.learn_factions(world);
        }
        if !self.knows_groups {
            self.learn_world(world);
        }
        let settings_changed = core::mem::take(&mut self.settings.is_changed);
        if settings_changed {
            let applied = self.admission.apply_budget(&mut self.bus, &self.settings.budget, now);
            debug_assert!(applied.is_ok(), "a class is another bus's");
        }
        self.memory.kinds_being_raised.clear();
        self.memory.members_removed = world.ledger().removed();
        let (senses, chance) = (view.senses, view.chance);
        let search_cost = &SearchCost::default();
        let input = RuleInput { world, senses, chance, settings: &self.settings, search_cost, now };
        let mut output =
            RuleOutput { memory: &mut self.memory, commands, triggers: &mut self.triggers, now };
        if is_first || settings_changed {
            site_checks::schedule_all(&input, &mut output);
        }
        for (_, event) in view.events {
            events::apply_event(&input, &mut output, event);
            triggers::from_event(&input, &mut output, event);
        }
        // After a load the list may have groups whose events are still to come, which must be first.
        if !view.has_more_events {
            for group in core::mem::take(&mut self.unassigned) {
                events::update_role(&input, &mut output, group);
            }
        }
        // A load brings on a run when nothing is due, which must change nothing.
        if !view.events.is_empty() || now >= output.memory.next_poll {
            ask_for_contacts(&input, &mut output);
        }
        run_what_is_due(&mut self.bus, &input, &mut output);
        let mut offered = core::mem::take(output.triggers);
        for (trigger, at) in offered.drain(..) {
            self.admission.offer(&mut self.bus, &input, &mut output, trigger, at);
        }
        offered.shrink_to(1024);
        self.triggers = offered;
        self.next_due = self.memory.next_due();
    }

    /// Takes a saved state into a new behaviour. `present` is the settings from before the load.
    fn load_record(
        &mut self,
        loading: &Loading<'_>,
        record: Record,
        present: &StockSettings,
    ) -> Result<(), BehaviourError> {
        self.settings = record.settings()?;
        restart::merge_exceptions(loading, &mut self.settings, &record.factions, present);
        self.settings.learn_factions(loading.world);
        // Limits that cannot be read start afresh from the settings.
        let admission =
            postcard::from_bytes::<(BusRecord, CooldownsRecord)>(&record.admission).ok();
        match admission.filter(|(bus, _)| self.bus.restore(bus).is_ok()) {
            Some((_, cooldowns)) => self.admission.restore_cooldowns(cooldowns),
            None => self.settings.is_changed = true,
        }
        if record.has_run() {
            self.sides = side_names(loading.world);
        }
        self.memory = record.into_memory(loading);
        if !loading.resumed {
            restart::catch_up(loading.world, &mut self.memory);
        }
        Ok(restart::update_names(loading, &self.settings, &mut self.memory)?)
    }
}

/// Has each side that has a group with a role keep contacts. The others need pay nothing for them.
fn ask_for_contacts(input: &RuleInput<'_>, output: &mut RuleOutput<'_>) {
    for side in input.world.sides().filter(|side| !input.world.keeps_contacts(*side)) {
        if output.memory.assignments.has_any_of(side) {
            output.commands.push(Command::keep_contacts(input.world.side_name(side), true));
        }
    }
}

/// Runs the polls, checks and turns that are due. They bypass the rate limits, and whatever is over
/// the tick's budget waits for the next.
fn run_what_is_due(bus: &mut Bus<StockDomain>, input: &RuleInput<'_>, output: &mut RuleOutput<'_>) {
    let (now, budget) = (input.now, &input.settings.budget);
    if now >= output.memory.next_poll {
        output.memory.next_poll = now + POLL_INTERVAL;
        triggers::poll_host_movers(input, output);
        if replacements::factions_due(input, output).next().is_some() {
            bus.bypass(now.as_micros(), &Trigger::ReplacementCheck, input, output);
        }
    }
    for _ in 0..budget.surveys_per_tick {
        let next = output.memory.capture_checks.next();
        let Some((_, site)) = next.filter(|(due, _)| *due <= now) else { break };
        bus.bypass(now.as_micros(), &Trigger::CaptureCheck(site), input, output);
    }
    intruders::check_manned_sites(input, output);
    for taken in 0..budget.turns_per_tick {
        // Wide searches count as further turns, but one turn is always taken.
        let spent = taken.saturating_add(input.search_cost.in_turns());
        if taken > 0 && spent >= budget.turns_per_tick {
            break;
        }
        let next = output.memory.assignments.next_turn();
        let Some((_, group)) = next.filter(|(due, _)| *due <= now) else { break };
        bus.bypass(now.as_micros(), &Trigger::Turn(group), input, output);
    }
}

fn side_names(world: &World) -> Vec<String> {
    world.sides().map(|side| world.side_name(side).into()).collect()
}

impl Behaviour for Stock {
    fn name(&self) -> &str {
        Self::NAME
    }

    /// A `goods.load` beyond the usual capacity means that members are to carry that much.
    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        let usual = ClassDefinition::default().capacity;
        let loads =
            self.settings.describe().into_iter().filter(|it| it.key.ends_with("goods.load"));
        let load = loads.filter_map(|it| it.value.parse().ok()).fold(usual, f64::max);
        for class in setup.content.classes.iter_mut().filter(|class| class.capacity == usual) {
            class.capacity = load;
        }
        Ok(())
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        self.learn_world(world);
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        if !view.events.is_empty() || view.world.now() >= self.next_due {
            self.run_tick(view, commands);
        }
    }

    fn wake(&self) -> Wake {
        Wake::at(self.next_due)
    }

    fn wakes_for_runtime(&self, _event: &RuntimeEvent) -> bool {
        false
    }

    /// It has no limit here, since its own `budget` settings limit its work.
    fn budget(&self) -> u32 {
        u32::MAX
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        let admission =
            postcard::to_allocvec(&(self.bus.record(), &*self.admission.cooldowns)).ok()?;
        let record = Record::of(&self.settings, &self.memory, &self.sides, admission);
        record.write().map(|bytes| (VERSION, bytes))
    }

    fn load(&mut self, loading: &Loading<'_>, section: Option<(u32, &[u8])>) -> Result<(), String> {
        self.restore(loading, section).map_err(|error| error.to_string())
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let mut loaded = Self::new();
        match section {
            Some((version, bytes)) => {
                loaded.load_record(loading, Record::read(version, bytes)?, &self.settings)?
            }
            None => {
                loaded.settings = self.settings.clone();
                loaded.settings.is_changed = true;
            }
        }
        loaded.set_trace_capacity(self.trace_capacity);
        loaded.learn_world(loading.world);
        *self = loaded;
        Ok(())
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let Counters { classes, consequences, .. } = self.bus.counters();
        let admission = classes.into_iter().flat_map(|(class, counts)| {
            [
                ("admitted", counts.admitted),
                ("gated", counts.gated),
                ("throttled", counts.throttled),
            ]
            .map(|(verdict, count)| (format!("{class}.{verdict}"), count))
        });
        consequences
            .into_iter()
            .map(|(name, counts)| (name.replace(' ', "_"), counts.acted))
            .chain(admission)
            .chain([("turns_waiting".into(), self.memory.turns_overdue())])
            .collect()
    }

    fn explain(&self, world: &World, group: GroupId) -> Option<String> {
        self.errand(group).filter(|errand| *errand != Errand::Away).map(|it| it.in_words(world))
    }

    fn settings(&self) -> Vec<Setting> {
        self.settings.describe()
    }

    fn default_settings(&self) -> Vec<Setting> {
        StockSettings::default().describe()
    }

    fn unset(&mut self, key: &str) -> Result<(), SettingError> {
        self.settings.remove_exception(key);
        self.next_due = WorldTime::ZERO;
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        self.settings.set(key, value)?;
        self.next_due = WorldTime::ZERO;
        Ok(())
    }
}

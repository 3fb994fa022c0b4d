//! The behaviour itself: which commander gets which group, event, message and setting.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, Loading, Message, RuntimeEvent, Setting, SettingError,
    Settings, View, Wake,
};
use alife_world::{Command, Entity, Event, Group, GroupId, Span, World, WorldTime};
use serde::{Deserialize, Serialize};

use crate::commander::Commander;
use crate::messages::{AssignGroups, SetObjective};
use crate::plan::{OperationInfo, Plan};
use crate::settings::CommanderSettings;
use crate::turn::{self, Turn};
use crate::{explain, record};

const MOST_COMMANDERS: usize = 256;
/// The most new groups that are handed to their commanders in one tick.
const MOST_HANDED_OUT: usize = 2000;
/// A commander stops at its own budget, but finishes the step in hand. This many times their
/// budgets leaves room for that, so that one never holds another back.
const BUDGET_ROOM: u32 = 16;

/// The groups that are on their way to or from a commander.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Handover {
    /// Whether it has found the groups that the world had at the start, or after a restart.
    pub(crate) has_started: bool,
    pub(crate) new_groups: VecDeque<GroupId>,
}

/// Every commander of a world, as one [`Behaviour`] named `commander`. The [crate's page](crate)
/// runs it.
#[derive(Debug, Default)]
pub struct Commanders {
    pub(crate) all: Vec<Commander>,
    /// The groups that the host has given to the commander of a name, or has taken, until that is done.
    pub(crate) assignments: BTreeMap<GroupId, Option<String>>,
    pub(crate) handover: Handover,
}

fn has_role(group: &Group<'_>) -> bool {
    group.role() == Some(Commanders::ROLE)
}

impl Commanders {
    /// Its name in saves, settings and messages.
    pub const NAME: &'static str = turn::NAME;
    /// The role that puts a group at a commander's disposal.
    pub const ROLE: &'static str = turn::ROLE;

    /// The behaviour of these commanders.
    pub fn new(commanders: impl IntoIterator<Item = Commander>) -> Self {
        Self { all: commanders.into_iter().collect(), ..Self::default() }
    }

    /// The commanders, in the order given.
    pub fn commanders(&self) -> &[Commander] {
        &self.all
    }

    /// The commander that has a group.
    pub fn commander_of(&self, group: GroupId) -> Option<&Commander> {
        self.all.iter().find(|commander| commander.memory.forces.get(group).is_some())
    }

    /// What the commander of a name is doing, and on what belief.
    pub fn plan(&self, world: &World, name: &str) -> Option<Plan> {
        explain::plan(world, &self.all[self.position(name).ok()?])
    }

    /// One of that plan's operations, by its number, until it has ended.
    pub fn operation(&self, world: &World, name: &str, number: u64) -> Option<OperationInfo> {
        let commander = &self.all[self.position(name).ok()?];
        let operation = commander.memory.durable.operations.get(&number)?;
        Some(explain::operation(world, commander, operation))
    }

    /// Refuses a name that would not do as a part of a setting's key.
    pub fn check_name(name: &str) -> Result<(), String> {
        match name.trim().is_empty() || name.contains('.') {
            true => {
                Err(format!("a commander's name must not be blank or have a `.`, as `{name}` does"))
            }
            false => Ok(()),
        }
    }

    fn position(&self, name: &str) -> Result<usize, String> {
        self.all.iter().position(|commander| commander.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.all.iter().map(Commander::name).collect();
            format!("there is no commander `{name}`; there are: {}", names.join(", "))
        })
    }

    /// The commander for a new group: one of its faction before one of its whole side, then one
    /// whose area it is in, then the one with the fewest groups.
    fn choose_commander(&self, world: &World, group: Group<'_>) -> Option<usize> {
        let takes_it = |commander: &Commander| {
            commander.side == Some(group.side())
                && (!commander.is_of_faction(world) || commander.faction == group.faction().name)
        };
        let rank = |commander: &Commander| {
            let area = &commander.settings.area;
            let centres = area.around.iter().filter_map(|name| world.site_named(name));
            let metres = centres.map(|site| site.place().distance(group.place())).reduce(f64::min);
            let nearness = match metres {
                Some(metres) if metres <= area.radius => (0, metres as u64),
                None => (1, 0),
                Some(metres) => (2, metres as u64),
            };
            let memory = &commander.memory;
            let groups = memory.forces.all().len() + memory.working.to_check.len();
            (!commander.is_of_faction(world), nearness, groups)
        };
        let suitable = self.all.iter().enumerate().filter(|(_, commander)| takes_it(commander));
        suitable.min_by_key(|(_, commander)| rank(commander)).map(|(position, _)| position)
    }

    fn is_known(&self, group: GroupId) -> bool {
        self.all.iter().map(|commander| &commander.memory).any(|memory| {
            memory.forces.get(group).is_some() || memory.working.to_check.contains(&group)
        })
    }

    /// Lists the groups that the world has, once. Events tell of later ones.
    fn find_first_groups(&mut self, world: &World) {
        if !core::mem::replace(&mut self.handover.has_started, true) {
            self.handover.new_groups.extend(world.groups().filter(has_role).map(Group::id));
        }
    }

    fn hand_out_new_groups(&mut self, view: &View<'_>) {
        let world = view.world;
        self.find_first_groups(world);
        for (_, event) in view.events {
            if let Event::GroupAdded { group, .. }
            | Event::Changed { entity: Entity::Group(group), .. } = *event
                && let Some(changed) = world.group(group).filter(has_role)
            {
                // A group that has changed sides is still on its old commander's list.
                let has_left = |it: &Commander| it.side != Some(changed.side());
                for commander in self.all.iter_mut().filter(|it| has_left(it)) {
                    commander.memory.forces.remove(group);
                }
                self.handover.new_groups.push_back(group);
            }
        }
        for _ in 0..MOST_HANDED_OUT {
            let Some(id) = self.handover.new_groups.pop_front() else { break };
            let group = world.group(id).filter(|group| has_role(group) && !self.is_known(id));
            if let Some(position) = group.and_then(|group| self.choose_commander(world, group)) {
                self.all[position].memory.working.to_check.insert(id);
            }
        }
    }

    /// Carries out what the host has asked for. An assignment is kept until the group's role shows it,
    /// so that a restart cannot lose it.
    fn reassign_groups(&mut self, world: &World, commands: &mut Commands) {
        for (id, name) in core::mem::take(&mut self.assignments) {
            let Some(group) = world.group(id) else { continue };
            let new = name.as_deref().and_then(|name| self.position(name).ok());
            for (position, commander) in self.all.iter_mut().enumerate() {
                let memory = &mut commander.memory;
                if Some(position) != new {
                    memory.working.to_check.remove(&id);
                    memory.forces.remove(id);
                }
            }
            let has_role = has_role(&group);
            match new {
                Some(position) if has_role => {
                    _ = self.all[position].memory.working.to_check.insert(id)
                }
                Some(_) => commands.push(Command::set_role(id, Some(Self::ROLE))),
                None if has_role => {
                    commands.push(Command::set_role(id, None::<&str>));
                    if turn::may_task(world, id) {
                        commands.push(Command::clear_orders(id));
                    }
                }
                None => {}
            }
            if has_role != new.is_some() {
                self.assignments.insert(id, name);
            }
        }
    }

    fn assign(&mut self, world: &World, message: AssignGroups) -> Result<(), BehaviourError> {
        let position = message.commander.as_deref().map(|name| self.position(name)).transpose()?;
        for id in &message.groups {
            let group = world.group(*id).ok_or_else(|| format!("there is no group {id}"))?;
            if let Some(commander) = position.map(|position| &self.all[position])
                && commander.side != Some(group.side())
            {
                let name = &commander.name;
                return Err(format!("group {id} is not of the side of commander `{name}`").into());
            }
        }
        self.assignments.extend(message.groups.iter().map(|id| (*id, message.commander.clone())));
        Ok(())
    }

    fn describe(&self, of: impl Fn(&Commander) -> Vec<Setting>) -> Vec<Setting> {
        let under_name = |commander: &Commander| {
            let mut settings = of(commander);
            for setting in &mut settings {
                setting.key = format!("{}.{}", commander.name, setting.key);
            }
            settings
        };
        self.all.iter().flat_map(under_name).collect()
    }
}

impl Behaviour for Commanders {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        if self.all.len() > MOST_COMMANDERS {
            let count = self.all.len();
            return Err(
                format!("there are {count} commanders; the limit is {MOST_COMMANDERS}").into()
            );
        }
        for position in 0..self.all.len() {
            let name = &self.all[position].name;
            Self::check_name(name)?;
            if self.position(name)? != position {
                return Err(format!("two commanders are called `{name}`; give each a name").into());
            }
            self.all[position].settings.validate()?;
            self.all[position].find_side(world)?;
        }
        self.find_first_groups(world);
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        self.hand_out_new_groups(view);
        self.reassign_groups(view.world, commands);
        for position in 0..self.all.len() {
            let (before, rest) = self.all.split_at_mut(position);
            let Some((commander, after)) = rest.split_first_mut() else { continue };
            if let Some(turn) = Turn::new(view, commands, commander, [before, after]) {
                turn.take();
            }
        }
    }

    fn wake(&self) -> Wake {
        let is_handing_over = !self.handover.new_groups.is_empty() || !self.assignments.is_empty();
        let due = self.all.iter().map(turn::next_due).min().unwrap_or(WorldTime::NEVER);
        let due = if is_handing_over { WorldTime::ZERO } else { due };
        // A time of zero would mean every tick, whatever its budget.
        Wake::at(due.max(WorldTime::ZERO + Span::from_micros(1)))
    }

    fn wakes_for(&self, event: &Event) -> bool {
        matches!(event, Event::GroupAdded { .. } | Event::Changed { entity: Entity::Group(_), .. })
            || self.all.iter().any(|commander| turn::is_of_interest(commander, event))
    }

    fn wakes_for_runtime(&self, _: &RuntimeEvent) -> bool {
        false
    }

    fn budget(&self) -> u32 {
        let budgets = self.all.iter().map(|commander| commander.settings.budget);
        budgets.fold(0, u32::saturating_add).saturating_mul(BUDGET_ROOM).clamp(1, u32::MAX - 1)
    }

    fn receive(
        &mut self,
        world: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        if message.is::<AssignGroups>() {
            return self.assign(world, message.read()?);
        }
        if !message.is::<SetObjective>() {
            let kind = message.kind();
            return Err(
                format!("it takes `set_objective` and `assign_groups`, not `{kind}`").into()
            );
        }
        let SetObjective { commander, site, objective } = message.read()?;
        let position = self.position(&commander)?;
        world.site(site).ok_or_else(|| format!("there is no site {site}"))?;
        let memory = &mut self.all[position].memory;
        memory.durable.objectives.insert(site, objective);
        memory.working.last_review = None;
        Ok(())
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        record::write(self)
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        record::read(self, loading, section)
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let of_one = |commander: &Commander| {
            let (memory, counts) = (&commander.memory, commander.memory.durable.counts);
            [
                ("groups", memory.forces.all().len() as u64),
                ("operations", counts.operations),
                ("sites_taken", counts.sites_taken),
                ("repulsed", counts.repulsed),
                ("reinforcements", counts.reinforcements),
                ("bought", counts.bought),
                ("missions", counts.missions),
                (
                    "steps_waiting",
                    (memory.working.agenda.len() + memory.working.to_check.len()) as u64,
                ),
                ("work", memory.working.work),
            ]
            .map(|(name, count)| (format!("{}.{name}", commander.name), count))
        };
        self.all.iter().flat_map(of_one).collect()
    }

    fn explain(&self, world: &World, group: GroupId) -> Option<String> {
        explain::group(world, self.commander_of(group)?, group)
    }

    fn settings(&self) -> Vec<Setting> {
        self.describe(|commander| commander.settings.describe())
    }

    fn default_settings(&self) -> Vec<Setting> {
        self.describe(|_| CommanderSettings::default().describe())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let (name, rest) = key.split_once('.').ok_or_else(|| SettingError::unknown(key))?;
        let position = self.position(name).map_err(|_| SettingError::unknown(key))?;
        self.all[position].settings.set(rest, value).map_err(|error| match error {
            SettingError::Invalid { cause, .. } => SettingError::invalid(key, cause),
            _ => SettingError::unknown(key),
        })
    }
}

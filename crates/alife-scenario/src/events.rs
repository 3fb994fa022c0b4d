//! `[[event]]`: commands that are given at a time, or when something happens.

use std::collections::{BTreeMap, BTreeSet};

use alife_core::Span;
use alife_protocol::triggers::{Names, Trigger, Triggers, read_command, read_event};
use alife_protocol::{Error, Value};
use alife_runtime::behaviour::Action;
use alife_runtime::{Input, Runtime, World};
use serde::{Deserialize, Serialize};

use crate::document::{self, Entry, Node};
use crate::names::entries;
use crate::problem::{Origin, Problems};
use crate::suggest;

/// Each is looked at whenever any is set off.
const MOST_EVENTS: usize = 1000;

/// Some commands, and when they are given.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EventPlan {
    /// What a save and an error know it by. With none, it is known by when it happens.
    name: Option<String>,
    /// It happens so long after the start, in world time.
    at: Option<Span>,
    /// It happens this often, from `at` or else after the first such time.
    every: Option<Span>,
    /// In place of those: it happens at this event of the protocol, which may give some of its fields.
    on: Option<Value>,
    /// Whether it happens at each such event, and not only the first.
    repeats: bool,
    /// How long it then waits before its first command.
    delay: Span,
    /// Commands of the protocol, which are given in order, one in each tick.
    commands: Vec<Value>,
}

pub(crate) fn read(root: &mut Node, problems: &mut Problems) -> Vec<Entry<EventPlan>> {
    let mut events: Vec<Entry<EventPlan>> = entries(root, "event", problems);
    if let Some(extra) = events.get(MOST_EVENTS) {
        problems
            .add_past_limit(extra.origin(), format!("there are more than {MOST_EVENTS} events"));
        return Vec::new();
    }
    let mut names = BTreeSet::new();
    for event in &events {
        if let Some(name) = event.name.as_ref().filter(|name| !names.insert(*name)) {
            problems.add(event.at("name"), format!("there is already an event `{name}`"));
        }
    }
    events.retain(|event| event.is_whole && is_sound(event, problems));
    events
}

fn is_sound(event: &Entry<EventPlan>, problems: &mut Problems) -> bool {
    let has_time = event.value.at.is_some() || event.every.is_some();
    let faults = [
        (!has_time && event.on.is_none(), "", "an event needs `at`, `every` or `on`"),
        (has_time && event.on.is_some(), "on", "give `on`, or `at` and `every`, but not both"),
        (
            event.repeats && event.on.is_none(),
            "repeats",
            "`repeats` goes with `on`; for a time, give `every`",
        ),
        (event.every == Some(Span::ZERO), "every", "`every` must be more than no time"),
        (event.commands.is_empty(), "commands", "an event needs `commands`"),
    ];
    let faults = faults.iter().filter(|(is_there, ..)| *is_there);
    faults.map(|(_, key, cause)| problems.add(event.at(key), cause)).count() == 0
}

impl EventPlan {
    /// When it happens, in words. An edit to its commands leaves this alone, and so does not repeat it.
    fn occasion(&self) -> String {
        let on = self.on.as_ref().map(|on| format!("on {}", on.to_string().replace('"', "")));
        let times =
            [self.at.map(|at| format!("at {at}")), self.every.map(|it| format!("every {it}")), on];
        times.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// The behaviour that runs the events, if there are any.
pub(crate) fn behaviour(plans: &[Entry<EventPlan>]) -> Option<Triggers> {
    (!plans.is_empty()).then(|| Triggers::new(triggers(plans)))
}

pub(crate) fn triggers(plans: &[Entry<EventPlan>]) -> Vec<Trigger> {
    let mut seen = BTreeMap::<String, u32>::new();
    let triggers = plans.iter().map(|Entry { value: plan, .. }| {
        let name = plan.name.clone().unwrap_or_else(|| plan.occasion());
        let number = seen.entry(name.clone()).and_modify(|number| *number += 1).or_insert(1);
        let mut trigger = Trigger::default();
        trigger.name = if *number == 1 { name } else { format!("{name} ({number})") };
        (trigger.at, trigger.every, trigger.on) = (plan.at, plan.every, plan.on.clone());
        (trigger.repeats, trigger.delay) = (plan.repeats, plan.delay);
        trigger.commands.clone_from(&plan.commands);
        trigger
    });
    triggers.collect()
}

/// Whether any event ends the game.
pub(crate) fn declare_a_winner(plans: &[Entry<EventPlan>]) -> bool {
    let mut commands = plans.iter().flat_map(|plan| &plan.commands);
    commands.any(|command| command == "declare_winner" || command.get("declare_winner").is_some())
}

/// Gathers each key and name that a command gives to something.
fn names_given(value: &Value, names: &mut BTreeSet<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        names.extend(inner.as_str().filter(|_| key == "key" || key == "name").map(String::from));
        names_given(inner, names);
    }
    value.as_array().into_iter().flatten().for_each(|item| names_given(item, names));
}

/// Reports each event or command that could never be read or carried out. `later_names` are the keys
/// and names that the world may not have yet.
pub(crate) fn check(
    plans: &[Entry<EventPlan>],
    runtime: &Runtime,
    mut later_names: BTreeSet<String>,
    problems: &mut Problems,
) {
    plans.iter().flat_map(|plan| &plan.commands).for_each(|it| names_given(it, &mut later_names));
    let (world, mut trial) = (runtime.world(), runtime.world().clone());
    for plan in plans {
        if let Some(on) = &plan.on {
            read_ahead(plan.at("on"), &later_names, problems, |names| read_event(world, names, on));
        }
        for (position, command) in plan.commands.iter().enumerate() {
            let origin = origin_of_command(plan, position);
            let read = |names| read_command(world, names, command);
            if let Some(action) = read_ahead(origin, &later_names, problems, read) {
                problems.note(origin, try_out(action, runtime, &mut trial));
            }
        }
    }
}

/// Reads a part of an event. A key that the scenario never gives is only warned of, since the host
/// may give it.
fn read_ahead<'a, T>(
    origin: &Origin,
    later_names: &'a BTreeSet<String>,
    problems: &mut Problems,
    read: impl Fn(Names<'a>) -> Result<T, Error>,
) -> Option<T> {
    match read(Names::AndLater(later_names)) {
        Err(Error::NotFound(cause)) => {
            let value = problems.note(origin, read(Names::AndLaterOrAnyKey(later_names)))?;
            problems.warn(origin, cause);
            Some(value)
        }
        result => problems.note(origin, result),
    }
}

fn origin_of_command(plan: &Entry<EventPlan>, position: usize) -> &Origin {
    match plan.node.get("commands").map(|commands| &commands.value) {
        Some(document::Value::List(commands)) => &commands[position].origin,
        _ => plan.at("commands"),
    }
}

/// Gives only the refusals that no later state could mend, such as that of an unknown template.
fn try_out(action: Action, runtime: &Runtime, trial: &mut World) -> Result<(), String> {
    use alife_world::Error::{OffMap, UnknownName};
    let commands = if let Action::Command(command) = action {
        vec![command]
    } else if let Action::Batch(commands) = action {
        commands
    } else if let Action::Tell { message, .. } = action {
        return message.read().map_or(Ok(()), |input| check_settings(&input, runtime));
    } else {
        Vec::new()
    };
    let mut refusals = commands.into_iter().filter_map(|command| trial.edit().apply(command).err());
    let lasting = refusals.find(|refusal| matches!(refusal, UnknownName { .. } | OffMap(_)));
    lasting.map_or(Ok(()), |refusal| Err(refusal.to_string()))
}

fn check_settings(input: &Input, runtime: &Runtime) -> Result<(), String> {
    let keys = if let Input::Set { key, .. } = input {
        vec![key]
    } else if let Input::SetAll { changes, .. } = input {
        changes.iter().map(|(key, _)| key).collect()
    } else {
        return Ok(());
    };
    let settings = runtime.describe_settings();
    keys.into_iter().try_for_each(|key| match settings.iter().find(|it| it.key == *key) {
        Some(setting) if !setting.live => {
            Err(format!("`{key}` cannot be changed on a running world"))
        }
        // Stock behaviour lists a faction's settings only once they are set.
        None if !key.starts_with("behaviour.faction.") => {
            Err(suggest::unknown("setting", key, settings.iter().map(|it| it.key.as_str())))
        }
        _ => Ok(()),
    })
}

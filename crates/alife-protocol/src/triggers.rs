//! Commands that are given at a time, or when something happens. A scenario's `[[event]]` is one.

use std::collections::{BTreeMap, BTreeSet};

use alife_runtime::behaviour::{
    Action, Behaviour, BehaviourError, Commands, Loading, Refusal, RuntimeEvent, Setup, View, Wake,
};
use alife_runtime::{EventPattern, MessageType, Span, Ticket, World, WorldEvent, WorldTime};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::commands::{AnyCommand, declare_winner};
use crate::positions::HostAxes;
pub use crate::read::Names;
use crate::read::Reader;
use crate::subscription::{Subscription, freed_keys};
use crate::{Error, ProtocolCommand};

const SECTION_VERSION: u32 = 1;
/// How many runs may be under way, so that a trigger which sets itself off cannot fill the memory.
const MOST_RUNS: usize = 10_000;

/// Some commands, and when they are given.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trigger {
    /// What a save knows it by, which no other may have.
    pub name: String,
    /// The world time of its first run.
    pub at: Option<Span>,
    /// The world time between its runs. With no `at`, the first is after that long too.
    pub every: Option<Span>,
    /// The event that sets it off, with any of its fields left out.
    pub on: Option<Value>,
    /// Whether each such event does, and not only the first.
    pub repeats: bool,
    /// The world time between that event and the first command.
    pub delay: Span,
    /// The commands, which are given one in each tick. Numbers and switches may be text.
    pub commands: Vec<Value>,
}

/// One of the commands of a scenario's event was refused. The rest are still given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TriggerFailed {
    /// The event's name.
    pub name: String,
    /// Which command, from 1.
    pub command: u32,
    /// Why.
    pub cause: String,
}

impl MessageType for TriggerFailed {
    const KIND: &str = "event_failed";
}

fn reader<'a>(world: &'a World, names: Names<'a>) -> Reader<'a> {
    let mut reader = Reader::new(world, HostAxes::default());
    (reader.is_all_text, reader.names) = (true, names);
    reader
}

/// Reads the event that sets a trigger off.
pub fn read_event(world: &World, names: Names<'_>, on: &Value) -> Result<EventPattern, Error> {
    reader(world, names).pattern(on)
}

/// Reads one of a trigger's commands.
pub fn read_command(world: &World, names: Names<'_>, command: &Value) -> Result<Action, Error> {
    match AnyCommand::read(&mut reader(world, names), command)? {
        AnyCommand::World(command) => Ok(command.into()),
        AnyCommand::Runtime(input) => Ok(input.into()),
        AnyCommand::Protocol(ProtocolCommand::Batch { commands }) => Ok(Action::Batch(commands)),
        AnyCommand::Protocol(ProtocolCommand::DeclareWinner { sides }) => {
            Ok(declare_winner(world, sides).into())
        }
        AnyCommand::Protocol(
            ProtocolCommand::Advance { .. }
            | ProtocolCommand::AddScript { .. }
            | ProtocolCommand::EndTurn { .. },
        ) => Err(Error::Invalid("only a host can advance, add a script or end its turn".into())),
        AnyCommand::Protocol(
            ProtocolCommand::StartReplay { .. } | ProtocolCommand::StopReplay {},
        ) => Err(Error::Invalid("only a host can start or stop a replay".into())),
    }
}

impl Trigger {
    /// Its first time that is later than `after`. With none, its first time of all.
    fn next_time(&self, after: Option<WorldTime>) -> Option<WorldTime> {
        let first = WorldTime::ZERO + self.at.or(self.every)?;
        let Some(after) = after.filter(|after| *after >= first) else { return Some(first) };
        let every = self.every.filter(|every| *every > Span::ZERO)?;
        Some(first + every * ((after - first).as_micros() / every.as_micros() + 1))
    }
}

/// A trigger that has been set off, and has commands left to give.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Run {
    name: String,
    starts: WorldTime,
    /// How many of its commands have had a reply.
    done: u32,
    /// That of the command which waits for one.
    ticket: Option<Ticket>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Saved {
    has_started: bool,
    /// Those that run once, and have.
    spent: BTreeSet<String>,
    /// What each trigger's event last stood for.
    patterns: BTreeMap<String, EventPattern>,
    runs: Vec<Run>,
}

/// The behaviour that runs [`Trigger`]s. It is the host's equal.
#[derive(Debug, Clone, Default)]
pub struct Triggers {
    all: Vec<Trigger>,
    /// The events of those that are not spent, by the trigger's name.
    subscriptions: BTreeMap<String, Subscription>,
    saved: Saved,
    /// The time up to which the triggers' own times have been dealt with.
    checked: Option<WorldTime>,
}

impl Triggers {
    /// The behaviour's name.
    pub const NAME: &str = "events";

    /// Runs these triggers.
    pub fn new(triggers: Vec<Trigger>) -> Self {
        let mut behaviour = Self { all: triggers, ..Self::default() };
        behaviour.subscribe();
        behaviour
    }

    fn subscribe(&mut self) {
        let subscription =
            |it: &Trigger| Some((it.name.clone(), Subscription::new(it.on.clone()?, true)));
        self.subscriptions = self.live().filter_map(subscription).collect();
    }

    fn live(&self) -> impl Iterator<Item = &Trigger> {
        self.all.iter().filter(|trigger| !self.saved.spent.contains(&trigger.name))
    }

    fn set_off(&mut self, view: &View<'_>, commands: &mut Commands) {
        let freed = freed_keys(view);
        for trigger in &self.all {
            if self.saved.spent.contains(&trigger.name) {
                continue;
            }
            let is_time = trigger.next_time(self.checked).is_some_and(|it| it <= view.world.now());
            let mut times = usize::from(is_time);
            if let Some(subscription) = self.subscriptions.get(&trigger.name) {
                let mut last = self.saved.patterns.remove(&trigger.name);
                times += count_events(view, &subscription.patterns(view, &freed, &mut last));
                self.saved.patterns.extend(last.map(|last| (trigger.name.clone(), last)));
            }
            if trigger.repeats || trigger.every.is_some() {
                self.saved.start_runs(trigger, times, view.world.now(), commands);
            } else if times > 0 {
                self.saved.start_runs(trigger, 1, view.world.now(), commands);
                self.saved.patterns.remove(&trigger.name);
                self.subscriptions.remove(&trigger.name);
                self.saved.spent.insert(trigger.name.clone());
            }
        }
    }
}

fn count_events(view: &View<'_>, patterns: &[EventPattern]) -> usize {
    let of_world =
        view.events.iter().filter(|(_, event)| patterns.iter().any(|it| it.matches(event)));
    let others = view.runtime_events.iter();
    let others = others.filter(|(_, event)| patterns.iter().any(|it| it.matches_runtime(event)));
    of_world.count() + others.count()
}

impl Saved {
    fn start_runs(
        &mut self,
        trigger: &Trigger,
        times: usize,
        now: WorldTime,
        commands: &mut Commands,
    ) {
        let room = MOST_RUNS.saturating_sub(self.runs.len());
        let run = || Run {
            name: trigger.name.clone(),
            starts: now + trigger.delay,
            done: 0,
            ticket: None,
        };
        self.runs.extend(std::iter::repeat_with(run).take(times.min(room)));
        if times > room {
            let cause = format!("{MOST_RUNS} events are under way already");
            commands.emit(TriggerFailed { name: trigger.name.clone(), command: 1, cause });
        }
    }
}

impl Run {
    /// Hears how its last command went, and gives the next. Says whether it has more to do.
    fn advance(&mut self, trigger: &Trigger, view: &View<'_>, commands: &mut Commands) -> bool {
        if let Some(ticket) = self.ticket {
            match view.reply(ticket) {
                None => return true,
                Some(Ok(_)) => self.done += 1,
                Some(Err(Refusal::Restarted)) => {}
                Some(Err(refusal)) => self.fail(refusal, commands),
            }
            self.ticket = None;
        }
        while let Some(command) = trigger.commands.get(self.done as usize) {
            // It is read only now, since it may name what the command before it has made.
            match read_command(view.world, Names::Present, command) {
                Ok(action) => {
                    self.ticket = Some(commands.send(action));
                    return true;
                }
                Err(cause) => self.fail(cause, commands),
            }
        }
        false
    }

    fn fail(&mut self, cause: impl ToString, commands: &mut Commands) {
        self.done += 1;
        let (name, cause) = (self.name.clone(), cause.to_string());
        commands.emit(TriggerFailed { name, command: self.done, cause });
    }
}

impl Behaviour for Triggers {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn gives_way(&self) -> bool {
        false
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        setup.fingerprint.extend(serde_json::to_vec(&self.all)?);
        Ok(())
    }

    fn wake(&self) -> Wake {
        let times = self.live().filter_map(|trigger| trigger.next_time(self.checked));
        let waiting = self.saved.runs.iter().filter(|run| run.ticket.is_none());
        let times = times.chain(waiting.map(|run| run.starts));
        times.min().map_or(Wake::NEVER, Wake::at)
    }

    fn wakes_for(&self, event: &WorldEvent) -> bool {
        self.subscriptions.values().any(|it| it.wakes_for(event))
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        self.subscriptions.values().any(|it| it.wakes_for_runtime(event))
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        self.set_off(view, commands);
        let now = view.world.now();
        (self.checked, self.saved.has_started) = (Some(now), true);
        self.saved.runs.retain_mut(|run| {
            let trigger = self.all.iter().find(|trigger| trigger.name == run.name);
            trigger.is_some_and(|trigger| run.starts > now || run.advance(trigger, view, commands))
        });
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        Some((SECTION_VERSION, serde_json::to_vec(&self.saved).ok()?))
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let now = loading.world.now();
        self.saved = match section {
            Some((SECTION_VERSION, bytes)) => serde_json::from_slice(bytes)?,
            Some(_) => return Err("its section is from a later version".into()),
            None => Saved { has_started: now > WorldTime::ZERO, ..Saved::default() },
        };
        self.checked = self.saved.has_started.then_some(now);
        if !loading.resumed {
            // Sides and classes may have other positions now, and the triggers may be others.
            self.saved.patterns.clear();
        }
        self.subscribe();
        Ok(())
    }
}

//! Behaviours and activators that the host runs, in any language.
//!
//! The runtime never calls into a script. When one is due, the frame stops at the end of that tick. The
//! host asks for the [`Turn`], runs the script, and ends the turn. So a script acts at the same ticks
//! whatever the frame rate, and in a skip.

mod turn;

use std::collections::BTreeMap;
use std::mem::take;

use alife_runtime::behaviour::{
    Action, Behaviour, BehaviourError, Clock, Commands, Loading, RuntimeEvent, View, Wake,
};
use alife_runtime::{
    Claim, Controller, EventPattern, GroupId, HostTime, Message, Runtime, Span, World, WorldEvent,
    WorldTime,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use turn::{
    ScriptClaim, ScriptDefinition, ScriptErrand, SeenEvent, Turn, TurnEvent, TurnMessage,
    TurnResult,
};

use crate::Error;
use crate::subscription::{Subscription, freed_keys};

const SECTION_VERSION: u32 = 1;
/// The key of all of a script's claims.
const CLAIM_KEY: u32 = 0;
/// How many messages may wait for a turn, so that a paused world cannot gather them without end.
const MOST_MESSAGES: usize = 10_000;

/// All of a script that is saved. Its times are microseconds on its own clock.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Saved {
    has_had_a_turn: bool,
    state: Option<Value>,
    next_regular_turn: Option<u64>,
    next_extra_turn: Option<u64>,
    inbox: Vec<TurnMessage>,
    outbox: Vec<Message>,
    claimed: Vec<ScriptClaim>,
    /// The claims that are to replace those in its next tick.
    wanted: Option<Vec<ScriptClaim>>,
    errands: BTreeMap<u64, String>,
    /// What each of its subscriptions last stood for.
    patterns: Vec<Option<EventPattern>>,
}

/// The behaviour that stands for one script.
#[derive(Debug)]
pub struct Script {
    definition: ScriptDefinition,
    subscriptions: Vec<Subscription>,
    saved: Saved,
    /// The turn that the host has yet to end, and the time on the script's clock.
    turn: Option<(Turn, u64)>,
}

impl Script {
    pub(crate) fn new(definition: ScriptDefinition) -> Result<Self, Error> {
        if definition.every == Some(Span::ZERO) {
            return Err(Error::Invalid("`add_script.every` must be more than no time".into()));
        }
        let events = definition.events.iter().cloned();
        let subscriptions = events.map(|event| Subscription::new(event, false)).collect();
        Ok(Self { definition, subscriptions, saved: Saved::default(), turn: None })
    }

    /// The turn that the runtime waits for, if there is one.
    pub fn turn(runtime: &Runtime) -> Option<&Turn> {
        let script: &Self = runtime.behaviour_named(runtime.waiting_behaviour()?)?;
        script.turn.as_ref().map(|(turn, _)| turn)
    }

    /// Ends that turn, and goes on with the frame.
    pub fn end_turn(runtime: &mut Runtime, result: TurnResult) -> Result<(), Error> {
        let name = Self::turn(runtime).map(|turn| turn.script.clone());
        runtime.tell(name.ok_or_else(|| Error::Invalid("no script has a turn".into()))?, result)?;
        runtime.advance(Span::ZERO);
        Ok(())
    }

    pub(crate) fn controller(&self) -> Controller {
        let name = self.definition.name.clone();
        if self.gives_way() { Controller::stock(name) } else { Controller::named(name) }
    }

    fn take_result(&mut self, result: TurnResult, now: u64, world: &World) {
        let saved = &mut self.saved;
        let wake = result.wake_in.map(|span| now.saturating_add(span.as_micros().max(1)));
        saved.next_extra_turn = wake.or(saved.next_extra_turn);
        saved.state = result.state.or(saved.state.take());
        saved.wanted = result.claims.or(saved.wanted.take());
        saved.outbox.extend(result.emit);
        for ScriptErrand { group, text } in result.errands {
            match text.filter(|_| world.contains(group)) {
                Some(text) => saved.errands.insert(group.get(), text),
                None => saved.errands.remove(&group.get()),
            };
        }
    }

    /// Lets go of what is no longer wanted, and renews the rest, since a full pool may have dropped it.
    fn replace_claims(
        &mut self,
        mut wanted: Vec<ScriptClaim>,
        world: &World,
        commands: &mut Commands,
    ) {
        wanted.retain(|claim| world.contains(claim.entity));
        wanted.sort_by_key(|claim| claim.entity);
        let claim = |wanted: &ScriptClaim, lasts| {
            let mut claim = Claim::new(wanted.entity, CLAIM_KEY);
            (claim.importance, claim.lasts) = (wanted.importance, lasts);
            Action::Claim(claim)
        };
        for old in self.saved.claimed.iter().filter(|old| world.contains(old.entity)) {
            if wanted.binary_search_by_key(&old.entity, |claim| claim.entity).is_err() {
                commands.push_action(match self.definition.linger {
                    Span::ZERO => Action::Release { entity: old.entity, key: CLAIM_KEY },
                    linger => claim(old, Some(linger)),
                });
            }
        }
        wanted.iter().for_each(|wanted| commands.push_action(claim(wanted, None)));
        self.saved.claimed = wanted;
    }

    fn events_in(&mut self, view: &View<'_>) -> Vec<TurnEvent> {
        let freed = freed_keys(view);
        self.saved.patterns.resize(self.subscriptions.len(), None);
        let subscriptions = self.subscriptions.iter().zip(&mut self.saved.patterns);
        let patterns: Vec<_> =
            subscriptions.flat_map(|(it, last)| it.patterns(view, &freed, last)).collect();

        let of_world =
            view.events.iter().filter(|(_, event)| patterns.iter().any(|it| it.matches(event)));
        let of_world = of_world.map(|(time, event)| (*time, SeenEvent::World(event.clone())));
        let others = view.runtime_events.iter();
        let others =
            others.filter(|(_, event)| patterns.iter().any(|it| it.matches_runtime(event)));
        let others = others.map(|(time, event)| (*time, SeenEvent::Runtime(event.clone())));
        let mut events: Vec<_> =
            of_world.chain(others).map(|(time, event)| TurnEvent { time, event }).collect();
        events.sort_by_key(|event| event.time);
        events
    }

    /// Says whether one of its times has come, which is only in a tick of its own clock, and sets the next.
    fn take_due_time(&mut self, now: u64, is_own_clock: bool) -> bool {
        let Saved { next_regular_turn: regular, next_extra_turn: extra, .. } = &mut self.saved;
        let has_come = |at: &mut u64| is_own_clock && *at <= now;
        let is_due = regular.take_if(has_come).is_some() | extra.take_if(has_come).is_some();
        // Turns fall on multiples of the period, so that none drifts.
        let period = self.definition.every.map(Span::as_micros);
        *regular = regular.or(period.map(|period| (now / period + 1).saturating_mul(period)));
        is_due
    }
}

impl Behaviour for Script {
    fn name(&self) -> &str {
        &self.definition.name
    }

    fn gives_way(&self) -> bool {
        !self.definition.overrules_host
    }

    fn wake(&self) -> Wake {
        let next = self.saved.next_regular_turn.into_iter().chain(self.saved.next_extra_turn).min();
        match (self.definition.on_host_clock, next) {
            (true, next) => Wake::at_host(next.map_or(HostTime::NEVER, HostTime::from_micros)),
            (false, Some(next)) => Wake::at(WorldTime::from_micros(next)),
            (false, None) => Wake::NEVER,
        }
    }

    fn wakes_for(&self, event: &WorldEvent) -> bool {
        let ends_an_errand = matches!(event, WorldEvent::GroupGone { group, .. } if self.saved.errands.contains_key(&group.get()));
        ends_an_errand || self.subscriptions.iter().any(|it| it.wakes_for(event))
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        self.subscriptions.iter().any(|it| it.wakes_for_runtime(event))
    }

    fn waits_for_host(&self) -> bool {
        self.turn.is_some()
    }

    fn receive(
        &mut self,
        world: &World,
        from: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        if message.is::<TurnResult>() {
            let result = message.read()?;
            let (_, now) = self.turn.take().ok_or("it does not have a turn")?;
            self.take_result(result, now, world);
        } else if self.saved.inbox.len() < MOST_MESSAGES {
            self.saved
                .inbox
                .push(TurnMessage { from: from.map(String::from), message: message.clone() });
        } else {
            return Err(format!("{MOST_MESSAGES} messages wait for its next turn already").into());
        }
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        take(&mut self.saved.outbox).into_iter().for_each(|event| commands.emit(event));
        if let Some(wanted) = self.saved.wanted.take() {
            self.replace_claims(wanted, view.world, commands);
        }
        for (_, event) in view.events {
            if let WorldEvent::GroupGone { group, .. } = event {
                self.saved.errands.remove(&group.get());
            }
        }

        let (now, clock) = match self.definition.on_host_clock {
            true => (view.host_time.as_micros(), Clock::Host),
            false => (view.world.now().as_micros(), Clock::World),
        };
        let is_due = self.take_due_time(now, view.clock == clock);
        let (events, is_first) = (self.events_in(view), !self.saved.has_had_a_turn);
        if is_first || is_due || !events.is_empty() || !self.saved.inbox.is_empty() {
            self.saved.has_had_a_turn = true;
            let turn = Turn {
                script: self.definition.name.clone(),
                time: view.world.now(),
                is_first,
                is_due,
                events,
                messages: take(&mut self.saved.inbox),
                state: self.saved.state.clone(),
                claimed: self.saved.claimed.iter().map(|claim| claim.entity).collect(),
            };
            self.turn = Some((turn, now));
        }
    }

    fn explain(&self, _: &World, group: GroupId) -> Option<String> {
        self.saved.errands.get(&group.get()).cloned()
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        Some((SECTION_VERSION, serde_json::to_vec(&self.saved).ok()?))
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        self.saved = match section {
            Some((SECTION_VERSION, bytes)) => serde_json::from_slice(bytes)?,
            Some(_) => return Err("its section is from a later version".into()),
            None => Saved::default(),
        };
        if !loading.resumed {
            // A restart drops every claim, and the script may now have other times.
            let saved = &mut self.saved;
            saved.wanted = saved.wanted.take().or(Some(take(&mut saved.claimed)));
            (saved.has_had_a_turn, saved.next_regular_turn) = (false, None);
            saved.patterns.clear();
        }
        Ok(())
    }
}

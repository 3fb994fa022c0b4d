//! A behaviour that asks for a little of everything, and checks that each ticket gets one reply.

use std::collections::BTreeSet;

use alife_runtime::behaviour::{
    Action, Behaviour, BehaviourError, Claim, Commands, Loading, RuntimeEvent, Ticket, Trip, View,
    Wake,
};
use alife_runtime::world::Group;
use alife_runtime::{
    Command, Message, MessageType, NewGroup, Runtime, Span, World, WorldEvent, WorldTime,
};
use serde::{Deserialize, Serialize};

const NAME: &str = "asker";
const INTERVAL: Span = Span::from_secs(3);
const MOST_GROUPS: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
enum Note {
    /// From itself: the fights that it has seen so far.
    Fights(u64),
    /// From the host: ask for nothing more.
    Stop,
}

impl MessageType for Note {
    const KIND: &str = "note";
}

/// All of it is saved, so a resume that loses or repeats anything changes the state's hash.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Asker {
    next: WorldTime,
    has_stopped: bool,
    waiting: BTreeSet<Ticket>,
    unexpected_replies: u64,
    refusals: u64,
    fights: u64,
    noted_fights: u64,
    metres_planned: f64,
}

impl Asker {
    fn ask(&mut self, view: &View<'_>, commands: &mut Commands) -> Option<()> {
        let chance = &mut view.chance.subject(view.world.now().as_micros());
        let groups: Vec<Group<'_>> = view.world.groups().collect();
        let [one, other] = [*chance.pick(&groups)?, *chance.pick(&groups)?];
        let action = match chance.below(5) {
            0 | 1 => Trip::of_group(one.id(), other.place()).into(),
            // A long skip would otherwise fill the world.
            2 if groups.len() < MOST_GROUPS => Action::Batch(vec![
                Command::add_goods(one.id(), "tokens", 2),
                Command::add_goods(one.id(), "tokens", -i64::from(chance.between(0, 12))),
                Command::add_group(NewGroup::new("sentry", &one.faction().name, other.place())),
            ]),
            3 => {
                let mut claim = Claim::new(one.id(), 0);
                claim.lasts = Some(INTERVAL);
                claim.into()
            }
            _ => {
                commands.emit(Note::Fights(self.fights));
                Action::tell(NAME, Note::Fights(self.fights))
            }
        };
        self.waiting.insert(commands.send(action));
        Some(())
    }
}

/// Has the asker, if there is one, ask for nothing more.
pub(super) fn stop(runtime: &mut Runtime) -> Result<(), alife_runtime::Error> {
    match runtime.behaviour::<Asker>() {
        Some(_) => runtime.tell(NAME, Note::Stop),
        None => Ok(()),
    }
}

/// How many of its tickets have had no reply, or more than one.
pub(super) fn unsettled_tickets(runtime: &Runtime) -> u64 {
    let asker = runtime.behaviour::<Asker>();
    asker.map_or(0, |asker| asker.waiting.len() as u64 + asker.unexpected_replies)
}

impl Behaviour for Asker {
    fn name(&self) -> &str {
        NAME
    }

    fn wake(&self) -> Wake {
        if self.has_stopped { Wake::NEVER } else { Wake::at(self.next) }
    }

    fn wakes_for(&self, _: &WorldEvent) -> bool {
        false
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        matches!(event, RuntimeEvent::FightStarted { .. })
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        for (ticket, response) in view.replies {
            self.unexpected_replies += u64::from(!self.waiting.remove(ticket));
            match response {
                Ok(reply) => self.metres_planned += reply.trip().map_or(0.0, |plan| plan.metres),
                Err(_) => self.refusals += 1,
            }
        }
        let fights = view.runtime_events.iter().filter(|(_, event)| self.wakes_for_runtime(event));
        self.fights += fights.count() as u64;
        if !self.has_stopped && view.world.now() >= self.next {
            self.next = view.world.now() + INTERVAL;
            self.ask(view, commands);
        }
    }

    fn receive(
        &mut self,
        _: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        match message.read()? {
            Note::Fights(fights) => self.noted_fights = fights,
            Note::Stop => self.has_stopped = true,
        }
        Ok(())
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        Some((1, postcard::to_allocvec(self).ok()?))
    }

    fn restore(
        &mut self,
        _: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let saved = section.map(|(_, bytes)| postcard::from_bytes(bytes)).transpose();
        *self = saved.map_err(|cause| cause.to_string())?.unwrap_or_default();
        Ok(())
    }
}

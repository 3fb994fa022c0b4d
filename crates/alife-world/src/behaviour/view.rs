//! What a behaviour reads.

use core::fmt;

use alife_core::{Chance, HostTime, Ticket};

use super::{Clock, Response, RuntimeEvent, Senses};
use crate::{Event, World, WorldTime};

/// What a behaviour can see in one tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct View<'a> {
    /// The world as it is now.
    pub world: &'a World,
    /// What happened in the world since the last tick. None that the behaviour
    /// [wakes for](super::Behaviour::wakes_for) is ever dropped.
    pub events: &'a [(WorldTime, Event)],
    /// The same for spawns, fights, players' deaths and behaviours' own events.
    pub runtime_events: &'a [(WorldTime, RuntimeEvent)],
    /// The replies to what it [sent](super::Commands::send). Each ticket gets exactly one.
    pub replies: &'a [(Ticket, Response)],
    /// What the world alone does not know.
    pub senses: &'a dyn Senses,
    /// The world's seed, keyed by the behaviour's name. Derive a stream for each roll.
    pub chance: &'a Chance,
    /// The time on the host's clock.
    pub host_time: HostTime,
    /// The clock that this is a tick of.
    pub clock: Clock,
    /// Whether this call is outside its own tick, and only brings replies, events or the like. That
    /// happens only to one that [acts at once](super::Behaviour::acts_at_once).
    pub is_follow_up: bool,
    /// Whether more has happened than `events` shows. A flood of thousands is spread over ticks.
    pub has_more_events: bool,
}

impl<'a> View<'a> {
    /// A view of a tick of world time, with no replies and no events but the world's.
    pub fn new(
        world: &'a World,
        events: &'a [(WorldTime, Event)],
        senses: &'a dyn Senses,
        chance: &'a Chance,
    ) -> Self {
        Self {
            world,
            events,
            runtime_events: &[],
            replies: &[],
            senses,
            chance,
            host_time: HostTime::ZERO,
            clock: Clock::World,
            is_follow_up: false,
            has_more_events: false,
        }
    }

    /// The reply with this ticket, if it has come in this tick.
    pub fn reply(&self, ticket: Ticket) -> Option<&'a Response> {
        self.replies.iter().find(|(answered, _)| *answered == ticket).map(|(_, response)| response)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("events", &self.events)
            .field("runtime_events", &self.runtime_events)
            .field("replies", &self.replies)
            .finish_non_exhaustive()
    }
}

//! Behaviours and the world: showing each what happened, and carrying out what it asks for.

mod actions;
mod overflow;
mod record;
mod registered;
mod settings;
mod ticks;
mod trips;

use std::any::Any;
use std::fmt;

pub use actions::{Joins, RUNTIME, RuntimeCall};
use alife_core::{GroupId, MemberId, Outfit, Place, Span, WorldTime};
use alife_spawn::Notice;
use alife_world::behaviour::{Behaviour, Message, RuntimeEvent};
use alife_world::{Event, Group, World};
use overflow::Overflow;
pub use record::{BehaviourSections, BehavioursResume, OpenTickets};
use registered::Registered;
pub use ticks::Occasion;
use trips::Trips;

use crate::claim_keys;
use crate::error::Error;
use crate::event::Outbox;
use crate::spawning::{SpawnVeto, anchor_of};

/// The sections of the runtime's own settings, which share their keys with behaviours' names. The
/// list must never grow: a new part's settings go under `alife`.
const RESERVED: [&str; 8] =
    ["alife", "time", "world", "routes", "combat", "fights", "spawn", "host"];

/// The registered behaviours, in the order that they run. A method that takes an `index` is about
/// the one at that position.
#[derive(Default)]
pub struct Behaviours {
    all: Vec<Registered>,
    /// What has happened that some behaviour has not yet been shown.
    events: Vec<(WorldTime, Event)>,
    /// What has happened since those, if they are very many.
    overflow: Overflow,
    runtime_events: Vec<(WorldTime, RuntimeEvent)>,
    trips: Trips,
    /// The loaded save's tickets of behaviours that are not registered now, and may be again.
    tickets_of_absent: Vec<OpenTickets>,
    /// Whether any of them waits for the host, so that they need not be asked in every tick.
    is_waiting: bool,
    /// How many of their commands have been refused.
    pub refused: u64,
    /// The work units that have been charged to their budgets.
    pub work: u64,
}

impl fmt::Debug for Behaviours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all.iter().map(Registered::name)).finish()
    }
}

impl Behaviours {
    /// Registers a behaviour in a world that has just been built. Its name must be new, and fit to
    /// be part of a settings key.
    pub fn add(
        &mut self,
        mut behaviour: Box<dyn Behaviour>,
        world: &World,
        seed: u64,
    ) -> Result<(), Error> {
        let name = behaviour.name().to_owned();
        let is_word = (1..=64).contains(&name.len())
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        let is_taken = RESERVED.contains(&&*name)
            || self.claim_owner(claim_keys::owner_named(&name)).is_some();
        if !is_word {
            let cause = "its name is not 1 to 64 letters, digits, `-` and `_`".into();
            return Err(Error::Behaviour { name, cause });
        }
        if is_taken {
            let cause = "its name is taken by another, or by a section of the settings".into();
            return Err(Error::Behaviour { name, cause });
        }
        behaviour.start(world).map_err(|cause| Error::of_behaviour(&name, cause))?;
        let mut entry = Registered::new(behaviour, seed);
        // It must not be shown what happened before it came, so a flood is let through at once.
        self.admit_events(Span::MAX);
        entry.progress.events_seen = self.events.len();
        entry.progress.runtime_events_seen = self.runtime_events.len();
        if let Some(at) = self.tickets_of_absent.iter().position(|open| open.is_of(&name)) {
            self.tickets_of_absent.remove(at).refuse_in(&mut entry);
        }
        self.all.push(entry);
        self.apply_settings(self.all.len() - 1)?;
        Ok(())
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|entry| entry.name() == name)
    }

    /// Whether a behaviour of this name is registered.
    pub fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    /// The first behaviour of a type.
    pub fn get<B: Behaviour>(&self) -> Option<&B> {
        self.all.iter().find_map(|entry| (&*entry.behaviour as &dyn Any).downcast_ref())
    }

    /// The behaviour of this name, if it is of this type.
    pub fn named<B: Behaviour>(&self, name: &str) -> Option<&B> {
        (&*self.all[self.index_of(name)?].behaviour as &dyn Any).downcast_ref()
    }

    /// Whether any waits for the host.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// The name of the first that waits for the host.
    pub fn waiting(&self) -> Option<&str> {
        let candidates = if self.is_waiting { &self.all[..] } else { &[] };
        candidates.iter().find(|entry| entry.behaviour.waits_for_host()).map(Registered::name)
    }

    /// The name of the behaviour whose claims have keys with this upper half.
    pub(crate) fn claim_owner(&self, owner: u32) -> Option<&str> {
        self.all.iter().find(|entry| entry.claim_owner == owner).map(Registered::name)
    }

    /// What each behaviour has a group doing.
    pub fn explain(&self, world: &World, group: GroupId) -> Vec<String> {
        self.all.iter().filter_map(|entry| entry.behaviour.explain(world, group)).collect()
    }

    /// The first outfit that a behaviour has for a member.
    pub fn outfit(&self, member: MemberId) -> Option<&Outfit> {
        self.all.iter().find_map(|entry| entry.behaviour.outfit(member))
    }

    /// Every behaviour's counters, each under the behaviour's name.
    pub fn counters(&self) -> impl Iterator<Item = (String, u64)> + '_ {
        self.all.iter().flat_map(|entry| {
            let named = |(counter, count)| (format!("{}.{counter}", entry.name()), count);
            entry.behaviour.counters().into_iter().map(named)
        })
    }

    /// Gives the host's message to a behaviour.
    pub fn deliver(&mut self, world: &World, to: &str, message: &Message) -> Result<(), Error> {
        let index = self.index_of(to).ok_or_else(|| Error::UnknownBehaviour(to.into()))?;
        let entry = &mut self.all[index];
        message.check().map_err(|cause| Error::of_behaviour(to, cause.into()))?;
        let received = entry.behaviour.receive(world, None, message);
        received.map_err(|cause| Error::of_behaviour(to, cause))?;
        entry.wake_up();
        self.is_waiting = self.waiting().is_some();
        Ok(())
    }

    /// Keeps something that happened in the world, until each behaviour has had its turn.
    pub fn on_event(&mut self, time: WorldTime, event: Event) {
        if !self.overflow.is_empty() || self.events.len() >= overflow::BATCH {
            self.overflow.push(time, event);
        } else if !self.all.is_empty() {
            self.events.push((time, event));
        }
    }

    /// Lets behaviours see one tick's share of a flood of events.
    #[inline]
    pub fn admit_events(&mut self, tick: Span) {
        if !self.overflow.is_empty() {
            self.events.extend(self.overflow.take(tick));
        }
    }

    /// The same for something that only behaviours are told of.
    pub fn on_runtime_event(&mut self, time: WorldTime, event: RuntimeEvent) {
        if !self.all.is_empty() {
            self.runtime_events.push((time, event));
        }
    }

    /// The same for what the joins have told the host since the last call.
    #[inline]
    pub fn gather_runtime_events(&mut self, outbox: &mut Outbox) {
        for (time, event) in outbox.for_behaviours.drain(..) {
            self.on_runtime_event(time, event);
        }
    }

    /// Tells of a behaviour's claim that the spawner has dropped. The host is told only of its own.
    pub fn on_spawn_notice(&mut self, time: WorldTime, notice: &Notice) {
        let Notice::ClaimDropped { set, key, reason, .. } = *notice else { return };
        let (owner, key) = claim_keys::split(key);
        if let Some((owner, entity)) = self.claim_owner(owner).zip(anchor_of(set)) {
            let event = RuntimeEvent::claim_dropped(entity, Some(owner.into()), key, reason);
            self.on_runtime_event(time, event);
        }
    }
}

impl SpawnVeto for Behaviours {
    fn allows_spawn(&self, group: Group<'_>, at: Place) -> bool {
        self.all.iter().all(|entry| entry.behaviour.allows_spawn(group, at))
    }
}

#[cfg(test)]
mod tests {
    use alife_core::settings::Settings;

    #[test]
    fn every_section_of_the_settings_is_reserved_or_is_that_of_a_behaviour_of_ours() {
        for setting in crate::RuntimeSettings::default().describe() {
            let section = setting.key.split('.').next().unwrap();
            let is_ours = ["hordes", "outbreak"].contains(&section);
            assert!(is_ours || super::RESERVED.contains(&section), "{}", setting.key);
        }
    }
}

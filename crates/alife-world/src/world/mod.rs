//! [`World`], which is the public face of the state and the mechanics. It has no logic of its own
//! but for queries.

mod alerts;
mod hosting;
mod jobs;
mod knowing;
mod queries;
mod reading;

use alloc::sync::Arc;
use alloc::vec::Vec;

use alife_core::{Place, Span, WorldTime};

use crate::attachments::MOST_DATA;
use crate::audit;
use crate::content::{Catalogue, Definition};
use crate::error::Error;
use crate::event::Event;
use crate::mechanics::{clock, knowledge, sites};
use crate::orders::{Plan, QueuedOrder, Task, Waypoint};
use crate::settings::WorldSettings;
use crate::state::State;

/// Everything that lives in a game's world, as data.
///
/// Read it through its getters and queries, change it through [`edit`](Self::edit), let time pass
/// with [`advance`](Self::advance), and take what happened from
/// [`drain_events`](Self::drain_events).
///
/// ```
/// use alife_world::*;
///
/// let mut definition = Definition::default();
/// definition.maps.push(MapDefinition::new("plain", [5000.0, 5000.0]));
/// definition.sides.push(SideDefinition::new("blue"));
/// let mut world = World::new(&definition)?;
///
/// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
/// world.edit().order(squad, Order::move_to([900.0, 100.0]))?;
/// world.advance(Span::from_mins(15));
/// assert_eq!(world.place_of(squad), Some([900.0, 100.0].into()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct World {
    pub(crate) state: State,
}

/// Work done since the world was built or loaded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "WorldCounters"))]
#[non_exhaustive]
pub struct Counters {
    /// Orders begun or taken up again.
    pub orders: u64,
    /// Legs finished.
    pub legs: u64,
    /// Checks of when a hostile could first come in range.
    pub watches: u64,
    /// Exact looks for a hostile.
    pub looks: u64,
    /// Times that a site was settled.
    pub settlings: u64,
    /// Groups waiting now for their turn to begin an order.
    pub order_backlog: u64,
    /// Searches for the enemies that could come into sight of a group.
    pub sight_surveys: u64,
    /// Checks of who sees a group.
    pub sight_glances: u64,
    /// Work units spent on keeping contacts.
    pub sight_work: u64,
    /// Surveys and glances that wait their turn now.
    pub sight_backlog: u64,
}

/// Bytes held, by purpose. The sparse tables (posts, goods, the host's bytes) are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryUse {
    /// Groups, members and vehicles.
    pub rosters: usize,
    /// The spatial indexes and the schedule.
    pub indexes: usize,
    /// Orders.
    pub orders: usize,
    /// Routes, and the points of patrols.
    pub routes: usize,
}

impl World {
    /// The most bytes that the host can attach to one entity.
    pub const MAX_DATA: usize = MOST_DATA;

    /// A world with the definition's sites and nobody in it.
    pub fn new(definition: &Definition) -> Result<Self, Error> {
        let catalogue = Arc::new(Catalogue::new(definition)?);
        let mut state = State::new(catalogue, definition.settings.clone())?;
        for site in &definition.sites {
            sites::add_site(&mut state, site, true)?;
        }
        knowledge::update_sides(&mut state);
        Ok(Self { state })
    }

    /// The time on the world's clock.
    pub fn now(&self) -> WorldTime {
        self.state.now
    }

    /// The settings in force.
    pub fn settings(&self) -> &WorldSettings {
        &self.state.settings
    }

    /// Changes the settings. Groups on the move take up a new speed at once.
    pub fn configure(&mut self, settings: WorldSettings) -> Result<(), Error> {
        clock::configure(&mut self.state, settings)
    }

    /// Lets world time pass: groups move, finish orders and, at each whole second, meet.
    pub fn advance(&mut self, span: Span) {
        clock::advance(&mut self.state, span);
    }

    /// What has happened since the last call, in order, each with its time.
    pub fn drain_events(&mut self) -> impl Iterator<Item = (WorldTime, Event)> + '_ {
        self.state.events.drain(..)
    }

    /// What has happened and has not been drained yet, in order, each with its time.
    pub fn pending_events(&self) -> &[(WorldTime, Event)] {
        &self.state.events
    }

    /// Trades an empty buffer for the events, so that they can be read while the world is edited.
    pub fn swap_events(&mut self, buffer: &mut Vec<(WorldTime, Event)>) {
        buffer.clear();
        // A burst, such as filling a new world, should not keep its memory for good.
        buffer.shrink_to(1 << 14);
        core::mem::swap(&mut self.state.events, buffer);
    }

    /// Work done, and work waiting.
    pub fn counters(&self) -> Counters {
        let State { orders, meetings, legs_finished, knowledge, .. } = &self.state;
        let waiting =
            knowledge.watchers.iter().map(|it| it.surveys.backlog() + it.glances.backlog());
        Counters {
            orders: orders.begun,
            legs: *legs_finished,
            watches: meetings.watches,
            looks: meetings.looks,
            settlings: self.state.economies.settlings,
            order_backlog: orders.starting.len() as u64,
            sight_surveys: knowledge.surveys,
            sight_glances: knowledge.glances,
            sight_work: knowledge.work,
            sight_backlog: waiting.sum::<usize>() as u64,
        }
    }

    /// Adds up the world's memory. It reads every group.
    pub fn memory(&self) -> MemoryUse {
        let seats: usize = self
            .state
            .roster
            .vehicles
            .keys()
            .map(|key| size_of_val(&*self.state.roster.vehicles[key].seats))
            .sum();
        let mut memory = MemoryUse {
            rosters: self.state.roster.groups.memory_bytes()
                + self.state.roster.members.memory_bytes()
                + self.state.roster.vehicles.memory_bytes()
                + seats,
            indexes: self.state.schedule.memory_bytes()
                + self.state.index.memory_bytes()
                + self.state.knowledge.watchers.as_ref().map_or(0, |it| it.memory_bytes())
                + self.state.sites.index_bytes(),
            ..MemoryUse::default()
        };
        for plan in self.state.roster.groups.keys().filter_map(|key| self.state.roster.plan(key)) {
            let spilled = if plan.orders.spilled() { plan.orders.capacity() } else { 0 };
            memory.orders += size_of::<Plan>() + spilled * size_of::<QueuedOrder>();
            memory.routes += plan.steps.capacity() * size_of::<Waypoint>();
            for queued in &plan.orders {
                if let Task::Patrol { places } = &queued.order.task {
                    memory.routes += places.len() * size_of::<Place>();
                }
            }
        }
        memory
    }

    /// Checks that members and goods add up, and that every link leads somewhere. It reads
    /// everything.
    pub fn audit(&self) -> Result<(), Error> {
        audit::audit(&self.state)
    }
}

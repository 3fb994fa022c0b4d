//! What one commander does in one tick.
//!
//! It takes in its news, checks the operations that are due, and then goes on with its *review*: a list
//! of small steps that looks at every site of its area once in each `reaction_time`.
//!
//! | Module | Does |
//! |---|---|
//! | `events`, `roster` | take in events and replies; keep each group's entry true |
//! | `review` | begins a review, and puts its steps in order |
//! | `links` | finds each site's neighbours, and the real time to each |
//! | `survey`, `garrisons` | work out the enemy at each site, and the garrison that it needs |
//! | `draft`, `odds` | find who can be spared; work out how many of them it takes |
//! | `defence`, `reserves` | reinforce and give up sites; move the rest to the front, or into hiding |
//! | `attack`, `scouting`, `errands` | plan assaults and raids; send scouts; plan patrols, roadblocks and ambushes |
//! | `operations` | run each operation through its phases |
//! | `calls`, `purchases`, `missions` | ask for fire, lifts and goods; buy groups; give players work |

mod attack;
mod calls;
mod defence;
mod draft;
mod errands;
mod events;
mod garrisons;
mod links;
mod missions;
mod odds;
mod operations;
mod purchases;
mod recruiting;
mod reserves;
mod review;
mod roster;
mod scouting;
mod survey;

use alife_world::behaviour::{Commands, View};
use alife_world::knowledge::SideView;
use alife_world::{Command, Controller, GroupId, SideId, SiteId, World, WorldTime};
pub(crate) use events::is_of_interest;
pub(crate) use survey::{believed_defence, believed_threat};

use crate::commander::Commander;
use crate::memory::{Belief, Memory, SiteState};
use crate::settings::{CommanderSettings, Style};

pub(crate) const NAME: &str = "commander";
pub(crate) const ROLE: &str = "command";
/// The way of moving by which sites are near or far.
const FOOT: &str = "foot";
/// The speed on the best ground, in metres a second, of the walker whose times the links hold.
const WALKING_SPEED: f64 = 1.4;
/// Reading one group costs about this much of the budget, and giving it an order this much.
const GROUP_WORK: u64 = 4;
const ORDER_WORK: u64 = 20;

pub(crate) fn may_task(world: &World, group: GroupId) -> bool {
    world.may_task(&Controller::stock(NAME), group).is_ok()
}

/// When a commander next has something to do, if no news comes first.
pub(crate) fn next_due(commander: &Commander) -> WorldTime {
    let Memory { durable, working, forces } = &commander.memory;
    let has_first_groups = durable.began.is_none() && forces.fighting_groups() > 0;
    if has_first_groups || !working.agenda.is_empty() || !working.to_check.is_empty() {
        return WorldTime::ZERO;
    }
    let review =
        working.last_review.map_or(WorldTime::ZERO, |last| last + commander.settings.reaction_time);
    let operation = working.timers.first().map(|(due, _)| *due);
    let mission = (!durable.missions.is_empty()).then_some(working.next_mission_check);
    operation.into_iter().chain(mission).fold(review, WorldTime::min)
}

/// All that one commander's tick reads and writes.
pub(crate) struct Turn<'a> {
    view: &'a View<'a>,
    world: &'a World,
    /// All that it may know of enemies comes through this.
    known: SideView<'a>,
    now: WorldTime,
    name: &'a str,
    faction: &'a str,
    side: SideId,
    settings: &'a CommanderSettings,
    memory: &'a mut Memory,
    commands: &'a mut Commands,
    /// The other commanders.
    others: [&'a [Commander]; 2],
    work_at_start: u64,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        view: &'a View<'a>,
        commands: &'a mut Commands,
        commander: &'a mut Commander,
        others: [&'a [Commander]; 2],
    ) -> Option<Self> {
        let Commander { name, faction, settings, side, memory } = commander;
        let (world, side) = (view.world, (*side)?);
        Some(Self {
            view,
            world,
            known: view.side(side),
            now: world.now(),
            name,
            faction,
            side,
            settings,
            memory,
            commands,
            others,
            work_at_start: view.senses.work_left(),
        })
    }

    pub(crate) fn take(mut self) {
        for (_, event) in self.view.events {
            self.on_event(event);
        }
        for (ticket, response) in self.view.replies {
            self.on_reply(*ticket, response);
        }
        self.begin_review_if_due();
        while let Some(&(due, number)) = self.memory.working.timers.first()
            && due <= self.now
            && self.has_time()
        {
            self.memory.working.timers.pop_first();
            self.check_operation(number);
        }
        // Half of the budget is kept for the review, so that a flood of news cannot stop it.
        let is_reviewing =
            self.memory.durable.began.is_some() && !self.memory.working.agenda.is_empty();
        let budget = u64::from(self.settings.budget) / if is_reviewing { 2 } else { 1 };
        while self.has_time()
            && self.work_done() < budget
            && let Some(group) = self.memory.working.to_check.pop_first()
        {
            self.check_group(group);
        }
        self.check_missions_if_due();
        while self.has_time()
            && let Some(step) = self.memory.working.agenda.pop_front()
        {
            self.take_step(step);
        }
        self.memory.working.work += self.work_done();
    }

    fn work_done(&self) -> u64 {
        self.work_at_start - self.view.senses.work_left()
    }

    fn has_time(&self) -> bool {
        self.view.senses.work_left() > 0 && self.work_done() < u64::from(self.settings.budget)
    }

    fn spend(&self, units: u64) {
        self.view.senses.spend(units);
    }

    fn side_name(&self) -> &'a str {
        self.world.side_name(self.side)
    }

    fn is_insurgent(&self) -> bool {
        self.settings.style == Style::Insurgent
    }

    fn site(&self, site: SiteId) -> Option<&SiteState> {
        self.memory.working.sites.get(&site)
    }

    fn change_site(&mut self, site: SiteId, change: impl FnOnce(&mut SiteState)) {
        self.memory.working.sites.get_mut(&site).map(change);
    }

    fn belief(&self, site: SiteId) -> Belief {
        self.memory.durable.beliefs.get(&site).copied().unwrap_or_default()
    }

    fn belief_mut(&mut self, site: SiteId) -> &mut Belief {
        self.memory.durable.beliefs.entry(site).or_default()
    }

    fn give_order(&mut self, command: Command) {
        self.spend(ORDER_WORK);
        self.commands.push(command);
    }
}

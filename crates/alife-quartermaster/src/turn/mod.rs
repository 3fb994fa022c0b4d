//! What the quartermaster does in one tick.
//!
//! | Module | Does |
//! |---|---|
//! | `events` | takes in events and replies |
//! | `crews` | looks at each group when it is due, and sends the idle home |
//! | `round` | reviews the sites each minute, and serves needs in order of urgency |
//! | `hauls`, `lifts` | choose who is to serve a need |
//! | `planning` | plans an errand's routes, judges them, and gives the orders |
//! | `danger` | judges a route by what the side knows |
//! | `missions` | begins, checks and ends errands |
//! | `purchases` | raises reinforcements and replacements |
//! | `sites` | founds bases, and makes and clears away drops |

mod crews;
mod danger;
mod events;
mod hauls;
mod lifts;
mod missions;
mod planning;
mod purchases;
mod round;
mod sites;

use alloc::vec::Vec;

use alife_world::behaviour::{Commands, View};
use alife_world::{
    Controller, Group, GroupId, JobReason, Place, SideId, Site, SiteId, Span, World, WorldTime,
};
pub(crate) use events::is_of_interest;

use crate::index::Search;
use crate::memory::{Attempt, Memory, Sites};
use crate::role::Role;
use crate::settings::QuartermasterSettings;
use crate::stocks::Stock;

pub(crate) const NAME: &str = "quartermaster";
/// The most errands that are planned at once. It leaves room under the limit on a behaviour's trips.
pub(crate) const MOST_PLANNING: usize = 128;
/// How many of the nearest sites, and of the nearest groups of each way of moving, are weighed.
const CANDIDATES: usize = 3;
/// How long a way that was too dangerous is left alone. Danger fades, so it is soon looked at again.
const AFTER_DANGER: Span = Span::from_mins(5);
/// How long anything else that failed is left alone.
const AFTER_FAILURE: Span = Span::from_mins(30);

/// All that one tick reads and writes.
pub(crate) struct Turn<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) world: &'a World,
    pub(crate) now: WorldTime,
    pub(crate) settings: &'a QuartermasterSettings,
    pub(crate) memory: &'a mut Memory,
    pub(crate) commands: &'a mut Commands,
}

impl<'a> Turn<'a> {
    pub(crate) fn take(mut self) {
        let budget = self.view.senses.work_left();
        if !core::mem::replace(&mut self.memory.working.has_started, true) {
            self.start();
        }
        for (_, event) in self.view.events {
            self.on_event(event);
        }
        for (ticket, response) in self.view.replies {
            self.on_reply(*ticket, response);
        }
        self.found_bases();
        while let Some(&(due, group)) = self.memory.crews.lookups().timers.first()
            && due <= self.now
            && self.has_time()
        {
            self.check_crew(group);
        }
        self.go_on_with_round();
        self.memory.working.work += budget - self.view.senses.work_left();
    }

    fn has_time(&self) -> bool {
        self.view.senses.work_left() > 0
    }

    fn may_task(&self, group: GroupId) -> bool {
        self.world.may_task(&Controller::stock(NAME), group).is_ok()
    }

    /// Whether a group could set out now.
    fn is_ready(&self, group: Group<'_>) -> bool {
        let is_idle = group.orders().next().is_none() && group.carrier().is_none();
        is_idle
            && !group.is_engaged()
            && group.can_act()
            && !group.is_stranded()
            && self.may_task(group.id())
    }

    fn stock(&self, site: Site<'_>, good: &str) -> Stock {
        Stock::of(self.world, self.settings, site, good)
    }

    /// A site's goods, less those that haulers are on their way to load.
    fn unpromised_stock(&self, site: Site<'_>, good: &str) -> Stock {
        let stock = self.stock(site, good);
        Stock {
            held: stock.held.saturating_sub(self.memory.crews.promised(site.id(), good)),
            ..stock
        }
    }

    fn own_site(&self, side: SideId, site: SiteId) -> Option<Site<'a>> {
        self.world.site(site).filter(|site| site.owner() == Some(side))
    }

    /// Whether a place is near enough to a site to hand goods over.
    fn is_at(&self, place: Place, site: Site<'_>) -> bool {
        place.distance(site.place()) <= site.radius() + self.world.settings().reach
    }

    /// The nearest few of a side's sites in a list that `accept` takes, with their distances.
    fn nearest_sites(
        &self,
        side: SideId,
        list: &Sites,
        from: Place,
        accept: impl Fn(Site<'a>) -> bool,
    ) -> Vec<(f64, Site<'a>)> {
        let accept = |site| self.own_site(side, site).filter(|it| accept(*it)).map(Site::place);
        let search = Search { senses: self.view.senses, from, count: CANDIDATES, accept: &accept };
        let found = self.memory.working.sites.nearest(list, &search).into_iter();
        found.filter_map(|(distance, site)| Some((distance, self.world.site(site)?))).collect()
    }

    /// The ways of moving of a side's free groups with a role.
    fn free_modes(&self, side: SideId, role: Role) -> impl Iterator<Item = &str> {
        let lists = self.memory.crews.lookups().free.lists();
        lists.filter(move |list| (list.0, list.1) == (side, role)).map(|list| list.2.as_str())
    }

    /// The nearest few free groups of one role and way of moving that `accept` takes.
    fn nearest_free(
        &self,
        (side, role, mode): (SideId, Role, &str),
        from: Place,
        accept: impl Fn(Group<'a>) -> bool,
    ) -> Vec<(f64, Group<'a>)> {
        let will_do =
            |group: &Group<'a>| self.is_ready(*group) && group.speed() > 0.0 && accept(*group);
        let accept = |group| self.world.group(group).filter(will_do).map(Group::place);
        let search = Search { senses: self.view.senses, from, count: CANDIDATES, accept: &accept };
        let found = self.memory.crews.lookups().free.nearest(&(side, role, mode.into()), &search);
        found
            .into_iter()
            .filter_map(|(distance, it)| Some((distance, self.world.group(it)?)))
            .collect()
    }

    /// Why something is not to be tried now, if it failed a short while ago.
    fn failure(&self, attempt: &Attempt) -> Option<JobReason> {
        let (reason, until) = self.memory.working.failures.get(attempt)?;
        (self.now < *until).then_some(*reason)
    }

    fn note_failure(&mut self, attempt: Attempt, reason: JobReason) {
        let pause = if reason == JobReason::TooDangerous { AFTER_DANGER } else { AFTER_FAILURE };
        self.memory.working.failures.insert(attempt, (reason, self.now + pause));
    }
}

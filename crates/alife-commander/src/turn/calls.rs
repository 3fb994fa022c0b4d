//! Asking for fire, lifts and goods. It does not know who answers, and goes on if nobody does.

use alloc::vec::Vec;

use alife_world::{
    Command, Group, GroupId, JobId, JobKind, JobOutcome, JobReason, NewJob, Order, Place, SiteId,
    Span, Work,
};

use super::{GROUP_WORK, Turn, may_task};
use crate::memory::{Call, Duty, Progress, Request};

/// A kind of job that nobody serves is not asked for again for this long.
const UNSERVED_FOR: Span = Span::from_hours(2);
/// A site asks for fire or for goods at most once in this long.
const BETWEEN_CALLS: Span = Span::from_mins(10);
/// The least threat to a site, in squads, at which it asks for fire.
const WORTH_SHELLING: f64 = 2.0;
/// Its own guns hit nothing within this many metres of a friend.
const SAFE_DISTANCE: f64 = 250.0;
/// How many of its own guns and aircraft are asked, and how many fire.
const GUNS_ASKED: usize = 64;
const GUNS_FIRING: usize = 4;
/// The goods that a site should hold for each squad of its garrison.
const GOODS_FOR_A_SQUAD: f64 = 10.0;

impl Turn<'_> {
    pub(super) fn is_served(&self, kind: JobKind) -> bool {
        self.memory.working.unserved.get(&kind).is_none_or(|until| self.now >= *until)
    }

    /// Posts a job, unless nobody served the last of its kind.
    fn call(&mut self, call: Call, job: NewJob) -> bool {
        let is_served = self.is_served(job.work.kind());
        if is_served {
            self.spend(super::ORDER_WORK);
            let ticket = self.commands.send(Command::post_job(job));
            self.memory.working.tickets.insert(ticket, Request::Call(call));
        }
        is_served
    }

    pub(super) fn on_call_posted(&mut self, call: Call, job: Option<JobId>) {
        match job.filter(|job| self.world.job(*job).is_some()) {
            Some(job) => _ = self.memory.working.calls.insert(job, call),
            None => self.finish_call(call),
        }
    }

    pub(super) fn on_call_ended(&mut self, job: JobId, kind: JobKind, outcome: JobOutcome) {
        let Some(call) = self.memory.working.calls.remove(&job) else { return };
        if let JobOutcome::Failed(JobReason::Unanswered | JobReason::NoneSuitable) = outcome {
            self.memory.working.unserved.insert(kind, self.now + UNSERVED_FOR);
        }
        self.finish_call(call);
    }

    /// A group that has had its lift, or is to get none, goes on by itself.
    fn finish_call(&mut self, call: Call) {
        if let Call::Lift(group) = call
            && let Some(Duty::Operation(number)) = self.memory.forces.duty(group)
            && let Some(operation) = self.memory.durable.operations.get_mut(&number)
        {
            let participants = operation.participants.iter_mut();
            for participant in
                participants.filter(|it| it.group == group && it.progress == Progress::Riding)
            {
                participant.progress = Progress::Unordered;
            }
        }
    }

    pub(super) fn has_call(&self, call: Call) -> bool {
        let working = &self.memory.working;
        self.spend(working.calls.len() as u64 / 4);
        working.calls.values().any(|open| *open == call)
            || working.tickets.values().any(|it| matches!(it, Request::Call(open) if *open == call))
    }

    /// Takes back the calls that `is_stale` picks.
    pub(super) fn cancel_calls(&mut self, is_stale: impl Fn(Call) -> bool) {
        self.spend(self.memory.working.calls.len() as u64 / 4);
        let stale = self.memory.working.calls.extract_if(.., |_, call| is_stale(*call));
        for (job, _) in stale {
            self.commands.push(Command::end_job(job, JobOutcome::Cancelled));
        }
    }

    pub(super) fn call_for_lift(&mut self, group: GroupId, to: Place, limit: Span) -> bool {
        let job =
            NewJob::new(self.side_name(), to, Work::lift(group)).limit(limit.max(BETWEEN_CALLS));
        self.call(Call::Lift(group), job)
    }

    /// Has its own guns and aircraft hit a place, and calls on its side's. It says whether any may.
    pub(super) fn call_for_fire(&mut self, call: Call, at: Place, enemy: f64) -> bool {
        let rounds = (4.0 * enemy).clamp(6.0, 24.0) as u16;
        let mut is_called = self.fire_own_guns(at);
        for work in [Work::shelling(rounds), Work::air_strike(0)] {
            let job = NewJob::new(self.side_name(), at, work).priority(1).limit(BETWEEN_CALLS);
            is_called |= self.call(call, job);
        }
        is_called
    }

    fn fire_own_guns(&mut self, at: Place) -> bool {
        let support = self.memory.forces.support().iter().take(GUNS_ASKED);
        let is_free = |group: &Group<'_>| {
            group.most_shots() > 0
                && group.orders().next().is_none()
                && may_task(self.world, group.id())
        };
        let free: Vec<Group<'_>> =
            support.filter_map(|id| self.known.group(*id)).filter(is_free).collect();
        self.spend(GROUP_WORK * free.len() as u64);
        if free.is_empty() || !self.known.groups_near(at, SAFE_DISTANCE).is_empty() {
            return false;
        }
        let mut firing = 0;
        for group in free {
            let fire = match (group.time_to_shell(at), group.time_to_strike(at)) {
                _ if firing == GUNS_FIRING => None,
                (Ok(_), _) => Some(Order::shell(at, 0)),
                (_, Ok(time)) if time <= BETWEEN_CALLS => Some(Order::strike(at, 0)),
                _ => None,
            };
            firing += usize::from(fire.is_some());
            let is_low = 4 * group.shots_left() <= group.most_shots();
            let rearm = group.nearest_base().filter(|_| is_low).map(|base| Order::rearm(base.id()));
            for order in fire.into_iter().chain(rearm) {
                self.give_order(Command::order(group.id(), order));
            }
        }
        firing > 0
    }

    /// Whether any of its own guns or aircraft is still to hit a place.
    pub(super) fn is_firing_at(&self, at: Place) -> bool {
        let support = self.memory.forces.support().iter().take(GUNS_ASKED);
        support
            .filter_map(|id| self.known.group(*id))
            .any(|group| group.orders().any(|(_, order)| order.task.target() == Some(at.into())))
    }

    /// Has an enemy that is massing near a site shelled.
    pub(super) fn call_for_defensive_fire(&mut self, site: SiteId, centre: Place, threat: f64) {
        if threat < WORTH_SHELLING || self.site(site).is_none_or(|state| self.now < state.next_call)
        {
            return;
        }
        let contacts = self.enemies_near(centre, 2000.0);
        let target = contacts.iter().find(|contact| {
            contact.is_current(self.now)
                && contact.velocity.length() == 0.0
                && contact.place.distance(centre) > 2.0 * SAFE_DISTANCE
        });
        if let Some(target) = target {
            let next = self.now + BETWEEN_CALLS;
            self.change_site(site, |state| state.next_call = next);
            self.call_for_fire(Call::Fire(site, None), target.place, threat);
        }
    }

    /// With supply on, asks for goods for a garrison whose site has too few.
    pub(super) fn call_for_goods(&mut self, site: SiteId, centre: Place) {
        let supplies = &self.world.settings().supplies;
        let wanted = (GOODS_FOR_A_SQUAD * self.memory.forces.posted(site)) as u64;
        let is_due = self.site(site).is_some_and(|state| self.now >= state.next_call);
        if !supplies.from_stock
            || !is_due
            || 2 * self.world.goods_count(site, &supplies.good) >= wanted
        {
            return;
        }
        let next = self.now + BETWEEN_CALLS;
        self.change_site(site, |state| state.next_call = next);
        if !self.has_call(Call::Goods(site)) {
            let work = Work::goods(&supplies.good, 2 * wanted, Some(site.into()));
            self.call(
                Call::Goods(site),
                NewJob::new(self.side_name(), centre, work).limit(UNSERVED_FOR),
            );
        }
    }
}

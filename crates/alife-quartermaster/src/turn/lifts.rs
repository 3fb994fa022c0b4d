//! Choosing who gives a lift, and offering one to those who have far to walk.

use core::cell::Cell;

use alife_world::{
    Activity, Command, Filter, Group, GroupId, Job, JobReason, NewJob, Place, SideId, Span, Task,
    Work,
};

use super::Turn;
use crate::memory::{Attempt, Errand, Status};
use crate::role::Role;

/// After so many transports have been found no good for a job, it is declined.
const MOST_TRIED: usize = 4;
/// How far an idle transport looks for walkers, in metres.
const OFFER_RANGE: f64 = 3000.0;
/// Those who are bound for a site that is not their side's are set down this far from its edge.
const STAND_OFF: f64 = 900.0;
/// How long a lift that was offered may take.
const OFFER_LIMIT: Span = Span::from_hours(1);

impl<'a> Turn<'a> {
    pub(super) fn answer_call_for_lift(&mut self, job: &Job, passengers: GroupId) {
        let Some(passengers) = self.world.group(passengers) else { return };
        if !self.memory.crews.doing(job.id).is_empty() {
            return;
        }
        // A lift that it has offered is not worth waiting for, nor one for a group that has arrived.
        let may_wait = job.posted_by.name() != super::NAME
            || self.memory.working.reinforcing.contains_key(&passengers.id());
        if !may_wait && job.reason == Some(JobReason::Busy) {
            return self.commands.push(Command::decline_job(job.id, JobReason::NotNeeded));
        }
        match self.choose_transport(job, passengers) {
            Ok(carrier) => {
                let site = self
                    .world
                    .site_at(job.at)
                    .filter(|site| site.serves(job.side))
                    .map(|it| it.id());
                let (job, passengers, to) = (job.id, passengers.id(), job.at);
                self.begin_mission(
                    carrier,
                    Errand::Lift { job, passengers, to, site, has_carried: false },
                );
            }
            Err(JobReason::Busy) if may_wait => self.put_off(job, JobReason::Busy),
            Err(reason) => {
                self.memory.working.last_hindrance.insert((job.side, Role::Transport), reason);
                self.commands.push(Command::decline_job(job.id, reason));
            }
        }
    }

    fn choose_transport(&self, job: &Job, passengers: Group<'a>) -> Result<Group<'a>, JobReason> {
        if !self.memory.crews.has_any(job.side, Role::Transport) {
            return Err(JobReason::NoneSuitable);
        }
        if self.world.at_odds_with(job.side).contains(passengers.side()) {
            return Err(JobReason::Forbidden);
        }
        if passengers.vehicles().next().is_some() {
            return Err(JobReason::NotNeeded);
        }
        let is_taken =
            |other: &Job| other.id != job.id && !self.memory.crews.doing(other.id).is_empty();
        if passengers.carrier().is_some() || self.world.jobs_naming(passengers.id()).any(is_taken) {
            return Err(JobReason::Busy);
        }
        let (reason, tried) = (Cell::new(JobReason::Busy), Cell::new(0));
        let will_do = |carrier: Group<'_>| {
            let failure = self.failure(&Attempt::Lift(job.id, carrier.id()));
            tried.set(tried.get() + usize::from(failure.is_some()));
            failure.map(|why| reason.set(why)).is_none()
                && carrier.free_seats() >= passengers.size()
        };
        let ride = passengers.place().distance(job.at).min(1e5);
        let modes = self.free_modes(job.side, Role::Transport);
        let near = modes.flat_map(|mode| {
            self.nearest_free((job.side, Role::Transport, mode), passengers.place(), will_do)
        });
        let timed = near.map(|(approach, carrier)| ((approach + ride) / carrier.speed(), carrier));
        let best = timed.min_by(|one, other| one.0.total_cmp(&other.0));
        // Each way of moving gets its chance, however many of another have been tried.
        let most_tried = MOST_TRIED * self.free_modes(job.side, Role::Transport).count();
        match best.filter(|_| tried.get() < most_tried) {
            Some((_, carrier)) => Ok(carrier),
            None if self.has_seats_for(job.side, passengers) => Err(reason.get()),
            None => Err(JobReason::NoRoom),
        }
    }

    /// Whether any of a side's transports could seat a group, once it has set its passengers down.
    fn has_seats_for(&self, side: SideId, passengers: Group<'_>) -> bool {
        let crews = self.memory.crews.all().iter().inspect(|_| self.view.senses.spend(1));
        let transports = crews.filter(|(_, it)| (it.side, it.kind.role) == (side, Role::Transport));
        transports.filter_map(|(id, _)| self.world.group(*id)).any(|carrier| {
            let taken: usize = carrier.passengers().map(Group::size).sum();
            carrier.free_seats() + taken >= passengers.size()
        })
    }

    /// Has a free transport call for a lift on behalf of the nearest group that has far to walk.
    pub(super) fn offer_lift(&mut self, carrier: Group<'a>) {
        let is_free = self
            .memory
            .crews
            .get(carrier.id())
            .is_some_and(|it| matches!(it.status, Status::Free(_)));
        let Some(least) = self.settings.offer_lifts_from.filter(|_| is_free) else { return };
        let near =
            self.world.groups_within(carrier.place(), OFFER_RANGE, &Filter::sides(carrier.side()));
        self.view.senses.spend(10 * near.len() as u64);
        let offer = near.into_iter().filter_map(|it| self.world.group(it)).find_map(|walkers| {
            let to = self.walk_ahead(walkers).filter(|to| to.distance(walkers.place()) >= least)?;
            (walkers.size() <= carrier.free_seats()).then_some((walkers.id(), to))
        });
        if let Some((walkers, to)) = offer {
            self.note_failure(Attempt::Offer(walkers), JobReason::NotNeeded);
            let job = NewJob::new(self.world.side_name(carrier.side()), to, Work::lift(walkers));
            self.commands.push(Command::post_job(job.limit(OFFER_LIMIT)));
        }
    }

    /// Where to set down a group that is walking on some behaviour's errand, if it would take a lift.
    fn walk_ahead(&self, walkers: Group<'_>) -> Option<Place> {
        let (_, order) = walkers.orders().next()?;
        let would_ride = matches!(order.task, Task::Move { .. } | Task::Garrison { .. })
            && walkers.activity() == Activity::Travelling
            && walkers.vehicles().next().is_none()
            && walkers.diversion().is_none()
            && !walkers.faction().civilian
            && self.may_task(walkers.id())
            && self.memory.crews.get(walkers.id()).is_none()
            && self.failure(&Attempt::Offer(walkers.id())).is_none()
            && self.world.jobs_naming(walkers.id()).next().is_none();
        let goal = walkers.goal().filter(|_| would_ride)?;
        let side = self.view.side(walkers.side());
        let foreign =
            self.world.site_at(goal).filter(|it| side.site_owner(it.id()) != Some(walkers.side()));
        let Some(site) = foreign else { return Some(goal) };
        // The last point of their own route that is clear of the site is known to be walkable.
        let (clear, mut from) = (site.radius() + STAND_OFF, walkers.place());
        for to in walkers.waypoints().iter().map(|waypoint| waypoint.place) {
            if to.distance(site.place()) < clear {
                let (far, near) = (from.distance(site.place()), to.distance(site.place()));
                let share =
                    if far.is_finite() && far > clear { (far - clear) / (far - near) } else { 0.0 };
                return Some(Place::new(from.map, from.point.lerp(to.point, share)));
            }
            from = to;
        }
        None
    }
}

//! Beginning errands, checking on them, and ending them.

use alloc::vec::Vec;

use alife_world::{Activity, Command, Group, GroupId, JobOutcome, JobReason, JobStage, Span, Task};

use super::Turn;
use crate::memory::{Attempt, Errand, Mission, Need, Stage, Status};
use crate::role::Role;

/// How often a group on an errand is looked at.
const CHECK: Span = Span::from_secs(15);
/// A job whose routes are not planned within this time is deferred, or it would lapse unanswered.
const SLOW_PLANNING: Span = Span::from_secs(3);
/// How far an escort comes to join a group, in metres.
const ESCORT_RANGE: f64 = 3000.0;
/// The pause after an errand that failed doubles each time, from this up to 256 times as much.
const FIRST_PAUSE: Span = Span::from_secs(60);

impl<'a> Turn<'a> {
    pub(super) fn begin_mission(&mut self, group: Group<'a>, errand: Errand) {
        let escort =
            if matches!(errand, Errand::Return(_)) { None } else { self.find_escort(group) };
        if let Some(escort) = escort {
            self.memory.crews.change(escort, |crew| crew.status = Status::Escorting(group.id()));
        }
        let mission =
            Mission { errand, stage: Stage::UnderWay, escort, has_set_out: false, detours: 0 };
        let due = self.now + SLOW_PLANNING;
        self.memory
            .crews
            .change(group.id(), |crew| (crew.status, crew.due) = (Status::Busy(mission), due));
        self.plan_next_leg(group, Vec::new());
    }

    /// The nearest free escort that can go where a group goes, and keep up at a fast pace.
    fn find_escort(&self, group: Group<'a>) -> Option<GroupId> {
        let (side, force) = (group.side(), group.force());
        let keeps_up = |escort: Group<'_>| {
            let is_alike = escort.force() == force || (escort.force().is_land() && force.is_land());
            let speed = escort.speed() * self.world.settings().fast_pace;
            is_alike && speed >= group.speed() && escort.vehicles().all(|it| it.fuel() > 0.25)
        };
        let modes = self.free_modes(side, Role::Escort);
        let near = modes.flat_map(|mode| {
            self.nearest_free((side, Role::Escort, mode), group.place(), keeps_up)
        });
        let nearest = near.min_by(|one, other| one.0.total_cmp(&other.0))?;
        (nearest.0 <= ESCORT_RANGE).then(|| nearest.1.id())
    }

    pub(super) fn release_escort(&mut self, id: GroupId) {
        if self.world.group(id).is_some_and(|escort| escort.diversion().is_some()) {
            self.end_own_orders(id);
        } else if self.may_task(id) {
            // This also takes back an order that was given in this tick.
            self.commands.push(Command::clear_orders(id));
        }
        let due = self.now + Span::from_secs(1);
        self.memory.crews.change(id, |crew| (crew.status, crew.due) = (Status::Away, due));
    }

    /// Ends the orders of its errand, and leaves a retreat to run its course.
    fn end_own_orders(&mut self, id: GroupId) {
        let Some(group) = self.world.group(id).filter(|_| self.may_task(id)) else { return };
        for (order, _) in group.orders().skip(usize::from(group.diversion().is_some())) {
            self.commands.push(Command::end_order(id, order, alife_world::Outcome::Cancelled));
        }
    }

    pub(super) fn check_mission(&mut self, group: Group<'a>) {
        let id = group.id();
        self.memory.crews.set_due(id, self.now + CHECK);
        let Some(mission) = self.memory.crews.mission(id) else { return };
        let job = mission.errand.job().map(|job| self.world.job(job));
        match (&mission.stage, job) {
            (_, Some(None)) => self.call_off(id, JobReason::NotNeeded),
            (Stage::UnderWay, _) if !has_orders_for(group, &mission.errand) => {
                let failure = self.shortcoming(group, &mission.errand);
                self.end_mission(id, failure);
            }
            // A boat that makes for a site on the shore ends so, and has then arrived.
            (Stage::UnderWay, _) if group.activity() == Activity::Stalled => {
                self.call_off(id, JobReason::Interrupted)
            }
            (Stage::UnderWay, _) => {
                let must_turn = self.may_task(id) && self.is_heading_into_danger(group, mission);
                if must_turn {
                    self.plan_next_leg(group, Vec::new());
                }
            }
            (_, Some(Some(job))) if job.stage == JobStage::Open => {
                self.commands.push(Command::defer_job(job.id, JobReason::Busy))
            }
            _ => {}
        }
    }

    /// Why an errand whose orders have ended was not done, if it was not.
    fn shortcoming(&self, group: Group<'a>, errand: &Errand) -> Option<JobReason> {
        let is_done = match errand {
            Errand::Haul(haul) => match &haul.need {
                Need::Stock(_, good) => !haul.goods.contains_key(good),
                Need::Job(_) => haul.goods.is_empty(),
            },
            Errand::Lift { has_carried, .. } => *has_carried,
            Errand::Return(site) => {
                self.world.site(*site).is_some_and(|site| self.is_at(group.place(), site))
                    && group.cargo().is_empty()
                    && group.passengers().next().is_none()
            }
        };
        (!is_done).then_some(JobReason::Interrupted)
    }

    /// Stops a group's errand, if it has one, and takes its orders back.
    pub(super) fn call_off(&mut self, id: GroupId, reason: JobReason) {
        let Some(mission) = self.memory.crews.mission(id) else { return };
        let is_done =
            self.world.group(id).is_some_and(|it| self.shortcoming(it, &mission.errand).is_none());
        if matches!(mission.stage, Stage::Ordered(_)) {
            // Its orders may not be in its queue yet.
            self.commands.push(Command::clear_orders(id));
        } else if mission.has_set_out {
            self.end_own_orders(id);
        }
        self.end_mission(id, Some(reason).filter(|_| !is_done));
    }

    /// Frees a group and its escort, and tells whoever waits for it how it went.
    pub(super) fn end_mission(&mut self, id: GroupId, failure: Option<JobReason>) {
        let Some(Mission { errand, escort, has_set_out, .. }) =
            self.memory.crews.mission(id).cloned()
        else {
            return;
        };
        let has_failed =
            has_set_out && failure.is_some_and(|reason| reason != JobReason::NotNeeded);
        let now = self.now;
        self.memory.crews.change(id, |crew| {
            if has_set_out {
                crew.failures = if has_failed { crew.failures.saturating_add(1) } else { 0 };
            }
            // The first failure costs no pause, so that a convoy which turns back does so at once.
            let pause = FIRST_PAUSE * ((1 << crew.failures.min(9)) / 4 * 2);
            (crew.status, crew.due) = (Status::Away, now + pause.max(Span::from_millis(100)));
        });
        if let Some(escort) = escort {
            self.release_escort(escort);
        }
        if failure == Some(JobReason::Interrupted) && self.may_task(id) {
            self.remember_what_failed(id, &errand);
        }
        let Some(job) = errand.job().and_then(|job| self.world.job(job)) else { return };
        match (errand, failure) {
            (Errand::Lift { .. }, None) => {
                self.memory.durable.counts.lifts += 1;
                self.commands.push(Command::report_job(job.id, 1));
                self.commands.push(Command::end_job(job.id, JobOutcome::Completed));
            }
            (Errand::Lift { .. }, Some(reason @ JobReason::TooDangerous)) if has_set_out => {
                self.commands.push(Command::end_job(job.id, JobOutcome::Failed(reason)));
            }
            _ => self.serve_soon(Need::Job(job.id)),
        }
    }

    /// Has another group, source or site tried next time, after orders that came to nothing.
    fn remember_what_failed(&mut self, id: GroupId, errand: &Errand) {
        let attempt = match errand {
            Errand::Haul(haul) if !haul.to_load.is_empty() => Attempt::Approach(id, haul.source),
            Errand::Haul(_) => return,
            Errand::Lift { job, .. } => Attempt::Lift(*job, id),
            Errand::Return(site) => Attempt::Approach(id, *site),
        };
        self.note_failure(attempt, JobReason::Interrupted);
    }
}

/// Whether a group still has the orders that it was given for an errand.
fn has_orders_for(group: Group<'_>, errand: &Errand) -> bool {
    group.orders().any(|(_, order)| match (errand, &order.task) {
        (Errand::Haul(haul), Task::Deliver(goods)) => goods.holder == haul.target,
        (Errand::Lift { passengers, .. }, Task::Transport(lift)) => lift.group == *passengers,
        (Errand::Return(_), Task::Move { .. } | Task::Deliver(_) | Task::Transport(_)) => true,
        _ => false,
    })
}

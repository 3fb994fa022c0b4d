//! A mission is a job that this behaviour has accepted, with the order that carries it out. Both are
//! kept by the world, so a mission needs no saving.

use alife_world::behaviour::Commands;
use alife_world::{
    Command, Controller, Entity, Failure, Group, Job, JobKind, JobOutcome, JobReason, Order,
    OrderId, Outcome, Target, Task, Work, World,
};

/// The behaviour's name.
pub(crate) const NAME: &str = "support";
/// The kinds of job that it serves.
pub(crate) const KINDS: [JobKind; 2] = [JobKind::Shelling, JobKind::AirStrike];

pub(crate) fn controller() -> Controller {
    Controller::stock(NAME)
}

/// Whether the behaviour posted a job itself, for a target that it chose.
pub(crate) fn is_own(job: &Job) -> bool {
    job.posted_by.name() == NAME
}

/// The job that a group answers for this behaviour.
pub(crate) fn job_of<'a>(world: &'a World, group: Group<'_>) -> Option<&'a Job> {
    world.jobs_naming(group.id()).find(|job| {
        job.taken_by.as_ref().is_some_and(|taker| taker.name() == NAME)
            && job.answerers.contains(&group.id().into())
    })
}

pub(crate) fn fire_order(group: Group<'_>) -> Option<OrderId> {
    let fires = |order: &Order| matches!(order.task, Task::Shell { .. } | Task::Strike { .. });
    group.orders().find(|(_, order)| fires(order)).map(|(id, _)| id)
}

/// The contact that a job is against, if it is not against its place.
pub(crate) fn contact_of(job: &Job) -> Option<Entity> {
    match job.work {
        Work::Shelling { contact, .. } | Work::AirStrike { contact, .. } => contact,
        _ => None,
    }
}

/// The order that does what is left of a job.
pub(crate) fn order_for(job: &Job) -> Option<Order> {
    let target = contact_of(job).map_or(Target::Place(job.at), Target::Contact);
    let done = u16::try_from(job.done).unwrap_or(u16::MAX);
    let left = |asked: u16| if asked == 0 { 0 } else { asked.saturating_sub(done).max(1) };
    match job.work {
        Work::Shelling { rounds, .. } => Some(Order::shell(target, left(rounds))),
        Work::AirStrike { passes, .. } => Some(Order::strike(target, left(passes))),
        _ => None,
    }
}

pub(crate) fn reason_for(failure: Failure) -> JobReason {
    match failure {
        Failure::Unarmed | Failure::Stranded => JobReason::NoneSuitable,
        Failure::NoAmmunition => JobReason::NoAmmunition,
        Failure::OutOfRange => JobReason::OutOfRange,
        Failure::NoTarget => JobReason::NoTarget,
        Failure::Forbidden => JobReason::Forbidden,
        Failure::Unreachable => JobReason::NoRoute,
        _ => JobReason::Interrupted,
    }
}

/// How a job ends when its order has ended so.
pub(crate) fn outcome_for(outcome: Outcome) -> JobOutcome {
    match outcome {
        Outcome::Completed | Outcome::Closest => JobOutcome::Completed,
        Outcome::Failed(Failure::Unarmed | Failure::Stranded) => {
            JobOutcome::Failed(JobReason::Interrupted)
        }
        Outcome::Failed(failure) => JobOutcome::Failed(reason_for(failure)),
        _ => JobOutcome::Failed(JobReason::Interrupted),
    }
}

/// Takes back a group's order to fire, unless the host gave it that.
pub(crate) fn cease_fire(world: &World, group: Group<'_>, commands: &mut Commands) {
    if let Some(order) = fire_order(group)
        && world.may_task(&controller(), group.id()).is_ok()
    {
        commands.push(Command::end_order(group.id(), order, Outcome::Cancelled));
    }
}

//! Who can answer a call, and why nobody can.

use alloc::vec;

use alife_world::behaviour::{Action, Commands, View};
use alife_world::{
    Command, Entity, Failure, Group, Job, JobKind, JobOutcome, JobReason, Place, SideId, Span, Task,
};

use crate::SupportSettings;
use crate::missions::{self, contact_of, is_own, job_of};

/// Weighing one group for one call costs about this much of the behaviour's budget.
const OFFER_WORK: u64 = 20;
/// Why groups cannot answer, with the reason that leaves most hope first.
const MOST_HOPEFUL_FIRST: [JobReason; 5] = [
    JobReason::Busy,
    JobReason::NoAmmunition,
    JobReason::Forbidden,
    JobReason::OutOfRange,
    JobReason::NoneSuitable,
];

/// Whether a friend on the ground, other than `asker`, is too near a place for it to be hit.
pub(crate) fn endangers_friends(
    view: &View<'_>,
    settings: &SupportSettings,
    (side, asker): (SideId, Option<Entity>),
    at: Place,
) -> bool {
    if settings.safe_distance == 0.0 {
        return false;
    }
    let known = view.side(side);
    let is_at_risk = |group: &Group<'_>| !group.is_airborne() && asker != Some(group.id().into());
    let mut players = view.world.players().filter(|player| {
        player.is_online()
            && asker != Some(player.id().into())
            && player.side().is_some_and(|side| known.friends().contains(side))
            && !player.vehicle().is_some_and(|vehicle| vehicle.is_airborne())
    });
    known.groups_near(at, settings.safe_distance).iter().any(is_at_risk)
        || players
            .any(|it| it.place().is_some_and(|there| there.distance(at) <= settings.safe_distance))
}

/// Where a job's shots are to fall, or why none may.
pub(crate) fn aim_of(
    view: &View<'_>,
    settings: &SupportSettings,
    job: &Job,
) -> Result<Place, JobReason> {
    let at = match contact_of(job) {
        Some(target) => {
            let contact = view.side(job.side).contact(target).filter(|it| !it.airborne);
            contact.ok_or(JobReason::NoTarget)?.expected_place(view.world.now())
        }
        None => job.at,
    };
    let is_unsafe = endangers_friends(view, settings, (job.side, job.asked_by), at);
    if is_unsafe { Err(JobReason::FriendsNear) } else { Ok(at) }
}

/// How soon a group's first shot would land at a place, whatever else it has to do.
pub(crate) fn time_to_hit(group: Group<'_>, kind: JobKind, at: Place) -> Result<Span, Failure> {
    if kind == JobKind::Shelling { group.time_to_shell(at) } else { group.time_to_strike(at) }
}

/// Whether a group may be taken off what it is doing, to answer a job.
fn is_free_for(view: &View<'_>, group: Group<'_>, job: &Job) -> bool {
    // A target that the behaviour chose itself gives way to anybody's call.
    let can_drop_mission = job_of(view.world, group).map(|mission| is_own(mission) && !is_own(job));
    let can_drop = |task: &Task| match task {
        Task::Rearm { .. } => true,
        Task::Shell { .. } | Task::Strike { .. } => can_drop_mission == Some(true),
        _ => false,
    };
    can_drop_mission != Some(false)
        && !group.is_engaged()
        && group.orders().all(|(_, order)| can_drop(&order.task))
        && view.world.may_task(&missions::controller(), group.id()).is_ok()
}

/// How soon a group could answer a job, or why it cannot.
pub(crate) fn offer(
    view: &View<'_>,
    group: Group<'_>,
    job: &Job,
    at: Place,
) -> Result<Span, JobReason> {
    view.senses.spend(OFFER_WORK);
    match time_to_hit(group, job.work.kind(), at) {
        Ok(time) if is_free_for(view, group, job) => Ok(time),
        Ok(_) | Err(Failure::OutOfAction) => Err(JobReason::Busy),
        Err(failure) => Err(missions::reason_for(failure)),
    }
}

/// Of two reasons why groups cannot answer, the one to give to whoever asked.
pub(crate) fn more_hopeful(one: JobReason, other: JobReason) -> JobReason {
    MOST_HOPEFUL_FIRST.into_iter().find(|reason| [one, other].contains(reason)).unwrap_or(one)
}

/// Accepts a job for a group and gives it the order, as one batch.
pub(crate) fn accept(
    view: &View<'_>,
    group: Group<'_>,
    job: &Job,
    time: Span,
    commands: &mut Commands,
) {
    let Some(order) = missions::order_for(job) else { return };
    let dropped =
        job_of(view.world, group).map(|it| Command::end_job(it.id, JobOutcome::Cancelled));
    let accepted = [
        Command::accept_job(job.id, vec![group.id().into()], time),
        Command::replace_orders(group.id(), order),
    ];
    commands.push_action(Action::Batch(dropped.into_iter().chain(accepted).collect()));
}

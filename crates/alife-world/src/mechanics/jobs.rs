//! Posting, answering and ending jobs.

use alloc::format;
use alloc::vec::Vec;

use alife_core::Span;

use crate::entity::{Entity, JobId, SideId};
use crate::error::Error;
use crate::event::Event;
use crate::jobs::{Job, JobOutcome, JobReason, JobStage, NewJob, Work};
use crate::orders::{Controller, Target};
use crate::state::State;

const ANSWER_WITHIN: Span = Span::from_secs(10);
/// How long a job that one behaviour has declined stays open for the others.
const OPEN_AFTER_DECLINE: Span = Span::from_secs(2);
/// The longest that any job lasts.
pub(crate) const LONGEST_JOB: Span = Span::from_hours(30 * 24);
const MOST_ANSWERERS: usize = 1000;
const LONGEST_NAME: usize = 256;

/// Refuses a job that cannot be posted, or else returns its side.
pub(crate) fn check_new_job(state: &State, new: &NewJob) -> Result<SideId, Error> {
    let side = state.catalogue.side(&new.side)?;
    state.catalogue.check_place(new.at)?;
    new.asked_by.into_iter().chain(new.work.subject()).try_for_each(|it| state.require(it))?;
    for (what, span) in [("`answer_within`", new.answer_within), ("`limit`", new.limit)] {
        if span.is_some_and(|span| span == Span::ZERO || span > LONGEST_JOB) {
            let what = format!("a job's {what}");
            return Err(Error::invalid(what, "must be more than 0, and at most 30 days"));
        }
    }
    check_work(state, &new.work)?;
    state.jobs.room_for(1)?;
    Ok(side)
}

fn check_work(state: &State, work: &Work) -> Result<(), Error> {
    match work {
        Work::Goods { count: 0, .. } | Work::Reinforcements { groups: 0, .. } => {
            Err(Error::invalid("a job", "must ask for at least one"))
        }
        Work::Goods { good: name, .. } | Work::Mission { name, .. }
            if !(1..=LONGEST_NAME).contains(&name.len()) =>
        {
            Err(Error::invalid("the name of a job's good or mission", "needs from 1 to 256 bytes"))
        }
        Work::Shelling { contact: Some(target), .. }
        | Work::AirStrike { contact: Some(target), .. } => {
            state.check_target(Target::Contact(*target))
        }
        Work::Reinforcements { template: Some(template), .. } => {
            state.catalogue.templates.find(template).map(drop)
        }
        Work::Shelling { .. }
        | Work::AirStrike { .. }
        | Work::Lift { .. }
        | Work::Goods { .. }
        | Work::Reinforcements { .. }
        | Work::Mission { .. } => Ok(()),
    }
}

pub(crate) fn post_job(state: &mut State, by: &Controller, new: NewJob) -> Result<JobId, Error> {
    let side = check_new_job(state, &new)?;
    let id = state.jobs.next_id()?;
    let deadline = state.now + new.limit.unwrap_or(new.work.kind().default_limit());
    let job = Job {
        id,
        side,
        at: new.at,
        work: new.work,
        asked_by: new.asked_by,
        priority: new.priority,
        posted_by: by.clone(),
        posted_at: state.now,
        answer_within: new.answer_within.unwrap_or(ANSWER_WITHIN),
        lapses_at: deadline,
        deadline,
        stage: JobStage::Open,
        taken_by: None,
        answerers: Vec::new(),
        expected: None,
        done: 0,
        reason: None,
    };
    open(state, job);
    Ok(id)
}

/// Puts a job on the board for anyone to take up.
fn open(state: &mut State, mut job: Job) {
    (job.stage, job.taken_by, job.expected) = (JobStage::Open, None, None);
    job.answerers.clear();
    job.lapses_at = job.deadline.min(state.now + job.answer_within);
    state.emit(Event::JobPosted { job: job.id, side: job.side, kind: job.work.kind(), at: job.at });
    state.jobs.insert(job);
}

/// Refuses a job that another controller has accepted.
pub(crate) fn check_is_free_for<'a>(
    state: &'a State,
    by: &Controller,
    id: JobId,
) -> Result<&'a Job, Error> {
    let job = state.jobs.find(id)?;
    match &job.taken_by {
        Some(taker) if job.stage == JobStage::Accepted && taker != by => {
            Err(Error::JobTaken { job: id, controller: taker.name().into() })
        }
        _ => Ok(job),
    }
}

pub(crate) fn check_answerers(state: &State, answerers: &[Entity]) -> Result<(), Error> {
    if answerers.len() > MOST_ANSWERERS {
        return Err(Error::TooMany { what: "who answer one job", limit: MOST_ANSWERERS as u64 });
    }
    for &answerer in answerers {
        state.require(answerer)?;
        if !matches!(answerer, Entity::Group(_) | Entity::Player(_)) {
            return Err(Error::invalid("a job", "is answered by groups and players"));
        }
    }
    Ok(())
}

pub(crate) fn accept_job(
    state: &mut State,
    by: &Controller,
    id: JobId,
    mut answerers: Vec<Entity>,
    expected_in: Span,
) -> Result<(), Error> {
    let mut job = check_is_free_for(state, by, id)?.clone();
    check_answerers(state, &answerers)?;
    answerers.sort_unstable();
    answerers.dedup();
    let expected = state.now + expected_in.min(LONGEST_JOB);
    (job.stage, job.taken_by, job.reason) = (JobStage::Accepted, Some(by.clone()), None);
    (job.answerers, job.expected) = (answerers.clone(), Some(expected));
    job.lapses_at = job.deadline;
    state.jobs.insert(job);
    state.emit(Event::JobAccepted { job: id, answerers, expected });
    Ok(())
}

pub(crate) fn defer_job(
    state: &mut State,
    by: &Controller,
    id: JobId,
    reason: JobReason,
) -> Result<(), Error> {
    let mut job = check_is_free_for(state, by, id)?.clone();
    if (job.stage, job.reason) != (JobStage::Deferred, Some(reason)) {
        state.emit(Event::JobDeferred { job: id, reason });
    }
    (job.stage, job.taken_by, job.reason) = (JobStage::Deferred, Some(by.clone()), Some(reason));
    (job.answerers, job.expected) = (Vec::new(), None);
    job.lapses_at = job.deadline;
    state.jobs.insert(job);
    Ok(())
}

pub(crate) fn decline_job(
    state: &mut State,
    by: &Controller,
    id: JobId,
    reason: JobReason,
) -> Result<(), Error> {
    let mut job = state.jobs.find(id)?.clone();
    if job.taken_by.as_ref().is_some_and(|taker| taker != by) {
        return Ok(());
    }
    (job.stage, job.taken_by, job.reason) = (JobStage::Open, None, Some(reason));
    (job.answerers, job.expected) = (Vec::new(), None);
    job.lapses_at = job.lapses_at.min(state.now + OPEN_AFTER_DECLINE);
    state.jobs.insert(job);
    Ok(())
}

pub(crate) fn report_job(
    state: &mut State,
    by: &Controller,
    id: JobId,
    done: u64,
) -> Result<(), Error> {
    let job = check_is_free_for(state, by, id)?.clone();
    state.jobs.insert(Job { done, ..job });
    Ok(())
}

/// Refuses a behaviour that gives way, unless it posted the job or has taken it up.
pub(crate) fn check_may_end(state: &State, by: &Controller, id: JobId) -> Result<(), Error> {
    let job = state.jobs.find(id)?;
    if by.is_stock() && job.posted_by != *by && job.taken_by.as_ref() != Some(by) {
        let holder = job.taken_by.as_ref().unwrap_or(&job.posted_by);
        return Err(Error::JobTaken { job: id, controller: holder.name().into() });
    }
    Ok(())
}

pub(crate) fn end_job(
    state: &mut State,
    by: &Controller,
    id: JobId,
    outcome: JobOutcome,
) -> Result<(), Error> {
    check_may_end(state, by, id)?;
    end(state, id, outcome);
    Ok(())
}

fn end(state: &mut State, id: JobId, outcome: JobOutcome) {
    if let Some(Job { side, at, work, done, answerers, .. }) = state.jobs.remove(id) {
        let kind = work.kind();
        state.emit(Event::JobEnded { job: id, side, kind, at, outcome, done, answerers });
    }
}

/// Ends a job whose time has come, with the last reason that anyone gave for not doing it.
pub(super) fn lapse(state: &mut State, id: JobId) {
    let Some(job) = state.jobs.get(id) else { return };
    let otherwise = match job.stage {
        JobStage::Open => JobReason::Unanswered,
        JobStage::Deferred | JobStage::Accepted => JobReason::TimedOut,
    };
    end(state, id, JobOutcome::Failed(job.reason.unwrap_or(otherwise)));
}

/// Takes an entity that has left the world out of every job that names it.
pub(super) fn cut_links(state: &mut State, gone: Entity) {
    for mut job in state.jobs.naming(gone).cloned().collect::<Vec<_>>() {
        let had_answerers = !job.answerers.is_empty();
        job.answerers.retain(|answerer| *answerer != gone);
        job.asked_by.take_if(|asker| *asker == gone);
        if let Work::Mission { about, .. } = &mut job.work {
            about.take_if(|about| *about == gone);
        }
        if job.work.subject() == Some(gone) {
            let id = job.id;
            state.jobs.insert(job);
            end(state, id, JobOutcome::Failed(JobReason::TargetGone));
        } else if had_answerers && job.answerers.is_empty() {
            open(state, Job { reason: Some(JobReason::Lost), ..job });
        } else {
            state.jobs.insert(job);
        }
    }
}

/// Checks that each job names only what is in the world, and will end in bounded time.
pub(crate) fn audit(state: &State) -> Result<(), Error> {
    for job in state.jobs.iter() {
        let is_accepted = job.stage == JobStage::Accepted;
        let fault = if job.entities().any(|entity| !state.contains(entity)) {
            "names something that is gone"
        } else if job.id.get() > state.jobs.last_id {
            "has an id that was never given"
        } else if job.lapses_at < state.now || job.lapses_at > job.deadline {
            "has outlived its time"
        } else if job.posted_at > state.now || job.deadline > job.posted_at + LONGEST_JOB {
            "would last too long"
        } else if (job.stage == JobStage::Open) != job.taken_by.is_none()
            || is_accepted != job.expected.is_some()
            || !(is_accepted || job.answerers.is_empty())
        {
            "is wrong about who has taken it up"
        } else {
            continue;
        };
        return Err(Error::Inconsistent(format!("job {} {fault}", job.id)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use alife_core::{GroupId, WorldTime};

    use super::*;
    use crate::{Definition, MapDefinition, SideDefinition, World};

    #[test]
    fn the_audit_finds_each_kind_of_broken_job() {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [900.0; 2]));
        definition.sides.push(SideDefinition::new("blue"));
        let mut world = World::new(&definition).unwrap();
        let id = world.edit().post_job(NewJob::new("blue", [9.0; 2], Work::shelling(1))).unwrap();
        world.advance(Span::from_secs(1));
        type Damage = fn(&mut Job);
        let damages: [(Damage, &str); 5] = [
            (|job| job.asked_by = GroupId::new(7).map(Entity::from), "is gone"),
            (|job| job.id = JobId::new(9).unwrap(), "never given"),
            (|job| job.lapses_at = WorldTime::ZERO, "outlived"),
            (|job| job.deadline = WorldTime::NEVER, "too long"),
            (|job| job.stage = JobStage::Accepted, "taken it up"),
        ];
        assert_eq!(world.audit(), Ok(()));
        for (damage, words) in damages {
            let (mut world, mut job) = (world.clone(), world.job(id).unwrap().clone());
            damage(&mut job);
            world.state.jobs.insert(job);
            assert!(world.audit().unwrap_err().to_string().contains(words), "{words}");
        }
    }
}

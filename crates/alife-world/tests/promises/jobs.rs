//! The board of jobs.

use alife_world::record::Remap;
use alife_world::*;

use crate::scene::*;

fn post(world: &mut World, work: Work) -> JobId {
    world.edit().post_job(NewJob::new("blue", east(500.0), work)).unwrap()
}

/// The jobs that have ended since the events were last read, each with the second at which it did.
fn endings(world: &mut World) -> Vec<(JobId, JobOutcome, u64)> {
    let ended = |(time, event): (WorldTime, Event)| match event {
        Event::JobEnded { job, outcome, .. } => Some((job, outcome, time.as_secs_f64() as u64)),
        _ => None,
    };
    world.drain_events().filter_map(ended).collect()
}

#[test]
fn every_job_ends_in_bounded_time_with_a_reason() {
    let mut world = plain();
    let guns = world.blue("artillery");
    let [ignored, declined, deferred, accepted] =
        [(); 4].map(|()| post(&mut world, Work::shelling(0)));
    world.edit().decline_job(declined, JobReason::OutOfRange).unwrap();
    world.edit().defer_job(deferred, JobReason::Busy).unwrap();
    world.edit().accept_job(accepted, vec![guns.into()], Span::from_secs(30)).unwrap();
    world.run(3600);
    let expected = [
        (declined, JobOutcome::Failed(JobReason::OutOfRange), 2),
        (ignored, JobOutcome::Failed(JobReason::Unanswered), 10),
        (deferred, JobOutcome::Failed(JobReason::Busy), 1200),
        (accepted, JobOutcome::Failed(JobReason::TimedOut), 1200),
    ];
    assert_eq!(endings(&mut world), expected);
    assert_eq!(world.jobs().len(), 0);
}

#[test]
fn one_who_declines_does_not_keep_another_from_accepting() {
    let mut world = plain();
    let (army, navy) = (Controller::stock("army"), Controller::stock("navy"));
    let job = post(&mut world, Work::shelling(0));
    world.edit_as(&army).decline_job(job, JobReason::NoneSuitable).unwrap();
    world.edit_as(&navy).accept_job(job, Vec::new(), Span::from_secs(30)).unwrap();
    world.edit_as(&army).decline_job(job, JobReason::NoneSuitable).unwrap();
    world.run(60);
    assert_eq!(world.job(job).unwrap().taken_by, Some(navy));

    let stolen = world.edit_as(&army).accept_job(job, Vec::new(), Span::ZERO);
    assert_eq!(stolen.unwrap_err().to_string(), "job 1 belongs to `navy`");
    assert!(world.edit_as(&army).end_job(job, JobOutcome::Completed).is_err());
    world.edit().end_job(job, JobOutcome::Cancelled).unwrap();
    assert_eq!(world.edit().report_job(job, 1), Err(Error::UnknownJob(job)));
}

#[test]
fn no_link_outlives_either_end() {
    let mut world = plain();
    let [riders, carrier, escort, asker] = [(); 4].map(|()| world.blue("sentry"));
    let lift = NewJob::new("blue", east(5000.0), Work::lift(riders)).asked_by(asker);
    let lift = world.edit().post_job(lift).unwrap();
    let mission = post(&mut world, Work::mission("escort", Some(carrier.into())));
    world.edit().accept_job(mission, Vec::new(), Span::ZERO).unwrap();
    world.edit().accept_job(lift, vec![carrier.into(), escort.into()], Span::ZERO).unwrap();
    assert_eq!(world.jobs_naming(carrier).count(), 2);

    for gone in [asker, carrier] {
        world.edit().remove_group(gone, Sink::Deleted).unwrap();
    }
    world.run(60);
    let job = world.job(lift).unwrap();
    assert_eq!((job.asked_by, &job.answerers[..]), (None, &[escort.into()][..]));
    assert_eq!(world.job(mission).unwrap().work, Work::mission("escort", None));

    // With nobody left to do it, it is offered again.
    world.edit().remove_group(escort, Sink::Deleted).unwrap();
    assert_eq!(world.waiting_jobs(JobKind::Lift).count(), 1);
    let mut unanswered = world.clone();
    unanswered.run(60);
    assert_eq!(endings(&mut unanswered), [(lift, JobOutcome::Failed(JobReason::Lost), 70)]);

    world.edit().remove_group(riders, Sink::Deleted).unwrap();
    assert_eq!(endings(&mut world), [(lift, JobOutcome::Failed(JobReason::TargetGone), 60)]);
    assert_eq!(world.jobs_naming(riders).count(), 0);
}

#[test]
fn waiting_jobs_come_most_urgent_first() {
    let mut world = plain();
    let [low, high, later_high, taken] = [0, 255, 255, 9].map(|priority| {
        let new = NewJob::new("blue", HOME, Work::goods("fuel", 5, None)).priority(priority);
        world.edit().post_job(new).unwrap()
    });
    post(&mut world, Work::air_strike(1));
    world.edit().defer_job(high, JobReason::NoStock).unwrap();
    world.edit().accept_job(taken, Vec::new(), Span::ZERO).unwrap();
    assert!(world.waiting_jobs(JobKind::Goods).map(|job| job.id).eq([high, later_high, low]));
}

#[test]
fn a_bad_job_is_refused_with_its_cause() {
    let mut world = plain();
    let new = |work| NewJob::new("blue", HOME, work);
    let cases = [
        (NewJob::new("mauve", HOME, Work::shelling(1)), "no side `mauve`"),
        (NewJob::new("blue", [f64::NAN, 0.0], Work::shelling(1)), "not on the map"),
        (new(Work::lift(GroupId::new(9).unwrap())), "no group 9"),
        (new(Work::goods("fuel", 0, None)), "at least one"),
        (new(Work::goods("", 1, None)), "1 to 256 bytes"),
        (new(Work::reinforcements(Some("dragons"), 1)), "no template `dragons`"),
        (new(Work::shelling(1)).limit(Span::MAX), "at most 30 days"),
    ];
    for (job, words) in cases {
        let error = world.edit().post_job(job).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(world.jobs().len(), 0);
}

#[test]
fn a_batch_that_is_refused_accepts_no_job() {
    let mut world = plain();
    let guns = world.blue("artillery");
    let job = post(&mut world, Work::shelling(0));
    let accept = Command::accept_job(job, vec![guns.into()], Span::ZERO);
    let bad_order = Command::order(guns, Order::move_to([f64::NAN, 0.0]));
    let cancel = Command::end_job(job, JobOutcome::Cancelled);
    assert!(world.edit().apply_all(vec![accept.clone(), bad_order]).is_err());
    assert!(world.edit().apply_all(vec![cancel, accept]).is_err());
    assert_eq!(world.job(job).unwrap().stage, JobStage::Open);
}

#[test]
fn jobs_survive_a_restart_with_the_sides_in_another_order() {
    let mut world = plain();
    let carrier = world.blue("convoy");
    let job = post(&mut world, Work::goods("fuel", 50, Some(carrier.into())));
    world.edit().accept_job(job, vec![carrier.into()], Span::from_mins(5)).unwrap();
    world.edit().report_job(job, 20).unwrap();
    assert_eq!(world.restarted().job(job), world.job(job));

    let patched = plain_with(|definition| definition.sides.reverse());
    let mut loaded = patched.restore(&world.durable_record(), None, &Remap::default()).unwrap();
    assert_eq!(loaded.side_name(loaded.job(job).unwrap().side), "blue");
    assert!(post(&mut loaded, Work::shelling(0)) > job);
}

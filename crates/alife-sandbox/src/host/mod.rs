//! The stand-in host: its bodies, and the requests that it has yet to deal with.

mod bodies;
mod faults;
mod fire_support;
mod march;
mod skirmish;

use std::collections::BTreeMap;

use alife_runtime::{
    Answer, Body, Chance, HostTime, Incarnation, Request, Runtime, Span, Ticket, WorldTime,
};
use bodies::Bodies;
pub use faults::Faults;
use faults::Handling;
use fire_support::Incoming;
use march::Marches;
use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
enum Job {
    Work(Request, Handling),
    Send(Ticket, Answer),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Host {
    bodies: Bodies,
    /// By when each is due, then by when it was queued.
    jobs: BTreeMap<(HostTime, u64), Job>,
    queued: u64,
    marches: Marches,
    incoming: Vec<Incoming>,
    /// The world's time when real groups last moved.
    played: WorldTime,
}

fn chance(runtime: &Runtime, purpose: &str) -> Chance {
    Chance::new(runtime.seed()).purpose("sandbox").purpose(purpose)
}

impl Host {
    pub(crate) fn new(runtime: &Runtime) -> Self {
        Self {
            bodies: Bodies::default(),
            jobs: BTreeMap::new(),
            queued: 0,
            marches: Marches::default(),
            incoming: Vec::new(),
            played: runtime.world().now(),
        }
    }

    pub(crate) fn bodies(&self) -> impl ExactSizeIterator<Item = (Body, Incarnation)> + '_ {
        self.bodies.standing.iter().copied()
    }

    pub(crate) fn adopt(&mut self, bodies: Vec<(Body, Incarnation)>) {
        self.bodies.standing.extend(bodies);
    }

    fn queue(&mut self, due: HostTime, job: Job) {
        self.queued = self.queued.wrapping_add(1);
        self.jobs.insert((due, self.queued), job);
    }

    pub(crate) fn accept(&mut self, runtime: &Runtime, request: Request, faults: &Faults) {
        if let Some(ticket) = request.ticket() {
            let (wait, handling) =
                faults.roll(&mut chance(runtime, "faults").subject(ticket.get()));
            self.queue(runtime.host_time() + wait, Job::Work(request, handling));
        } else if let Request::Follow { group, .. } = request {
            self.marches.forget_route(group);
        } else if let Request::Impact { at, time, radius, by, .. } = request {
            self.incoming.push(Incoming { at, time, radius, by });
        }
    }

    /// Does the next job that is due, and says whether there was one.
    pub(crate) fn work(&mut self, runtime: &mut Runtime) -> Result<bool, Error> {
        let now = runtime.host_time();
        let Some(job) = self.jobs.first_entry().filter(|job| job.key().0 <= now) else {
            return Ok(false);
        };
        match job.remove() {
            Job::Work(request, Handling { carried_out, answers }) => {
                let answer = if carried_out { Answer::Done } else { Answer::Failed };
                if carried_out {
                    self.carry_out(runtime, request)?;
                }
                for (ticket, wait) in answers.into_iter().filter_map(|w| request.ticket().zip(w)) {
                    self.queue(now + wait, Job::Send(ticket, answer));
                }
            }
            // An answer to a ticket that is closed or forgotten is refused, harmlessly.
            Job::Send(ticket, answer) => _ = runtime.answer(ticket, answer),
        }
        Ok(true)
    }

    fn carry_out(&mut self, runtime: &mut Runtime, request: Request) -> Result<(), Error> {
        match request {
            Request::Spawn { body, incarnation, .. } => {
                self.bodies.standing.insert((body, incarnation));
            }
            Request::Remove { body, incarnation, .. } => {
                if runtime.incarnation(body) == Some(incarnation) {
                    self.marches.report_place(&self.bodies, runtime, body)?;
                }
                self.bodies.standing.remove(&(body, incarnation));
                self.jobs.retain(|_, job| {
                    !matches!(job, Job::Work(Request::Spawn { incarnation: pending, .. }, _) if *pending == incarnation)
                });
            }
            // It has no physics and no picture, so these leave it nothing to do but answer.
            Request::CheckSpot { .. }
            | Request::CheckSight { .. }
            | Request::Inspect { .. }
            | Request::Freeze { .. }
            | Request::Follow { .. }
            | Request::Impact { .. }
            | Request::Update { .. } => {}
            _ => {}
        }
        Ok(())
    }

    /// Plays one second: real groups that have an enemy in range fight, and the others march.
    pub(crate) fn play(&mut self, runtime: &mut Runtime) -> Result<(), Error> {
        // A skip's hours pass off screen, even for a group that stays real through it.
        let most = Span::from_secs_f64(runtime.settings().time.scale.max(1.0));
        let now = runtime.world().now();
        let seconds = (now - std::mem::replace(&mut self.played, now)).min(most).as_secs_f64();
        self.marches.forget_virtual_groups(runtime.world());
        if seconds == 0.0 {
            return Ok(());
        }
        march::land_idle_aircraft(&self.bodies, runtime)?;
        let mut hits = Vec::new();
        self.land_shots(runtime, &mut hits);
        self.fire_at_aircraft(runtime, seconds, &mut hits);
        for group in runtime.real_groups().collect::<Vec<_>>() {
            let fighting = self.fire(runtime, group, seconds, &mut hits);
            let left_over = self.marches.advance(
                &self.bodies,
                runtime,
                group,
                if fighting { 0.0 } else { seconds },
            )?;
            march::keep_flying(&self.bodies, runtime, group, left_over)?;
        }
        hits.into_iter().try_for_each(|hit| self.suffer(runtime, hit))
    }
}

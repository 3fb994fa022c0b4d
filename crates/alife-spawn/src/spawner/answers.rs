//! The host's answers, which may come late, twice, out of order or not at all.

use alife_core::{HostTime, Span, Ticket};

use super::Spawner;
use crate::body::Phase;
use crate::error::check_place;
use crate::{Action, Answer, BodyId, Error, Hindrance, Incarnation, Notice, Request};

/// How long the host's word on a spot holds while the body waits for its turn.
const CHECK_VALID_FOR: Span = Span::from_secs(2);

fn check(request: &Request, answer: Answer) -> Result<(), Error> {
    let expected = match (request.action, answer) {
        (_, Answer::Done | Answer::Failed)
        | (Action::CheckSpot { .. } | Action::CheckSight { .. }, Answer::Blocked) => return Ok(()),
        (Action::CheckSpot { pose: asked }, Answer::Moved(pose)) => {
            if !pose.is_finite() || pose.place.map != asked.place.map {
                return Err(Error::invalid(
                    "a corrected spot",
                    "must be finite and on the same map",
                ));
            }
            return check_place("a corrected spot", pose.place);
        }
        (Action::Inspect { .. }, Answer::Settled { damage, .. }) => {
            if (0.0..=1.0).contains(&damage) {
                return Ok(());
            }
            return Err(Error::invalid("a vehicle's damage", "must be from 0 to 1"));
        }
        (Action::CheckSpot { .. }, _) => "done, failed, blocked or moved",
        (Action::CheckSight { .. }, _) => "done, failed or blocked",
        (Action::Inspect { .. }, _) => "done, failed or settled",
        _ => "done or failed",
    };
    Err(Error::WrongAnswer { ticket: request.ticket, expected })
}

impl Spawner {
    /// Takes the host's answer to a request. A late one is fine: a body that is no longer wanted
    /// gets a removal. A second answer is a harmless [`Error::UnknownTicket`].
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<(), Error> {
        if let Some(request) = self.tickets.open.get(&ticket).copied() {
            check(&request, answer)?;
            if answer == Answer::Failed {
                self.counters.failed = self.counters.failed.wrapping_add(1);
                if matches!(request.action, Action::Spawn { .. }) {
                    // A host that changes its mind must not leave a body behind.
                    self.tickets.lapse(Some(ticket), self.settings.tickets.remembered);
                }
            }
            self.tickets.open.remove(&ticket);
            self.answer_in_time(&request, answer);
        } else {
            let request = *self.tickets.lapsed.get(&ticket).ok_or(Error::UnknownTicket(ticket))?;
            check(&request, answer)?;
            if answer != Answer::Failed {
                self.tickets.lapsed.remove(&ticket);
                self.answer_late(&request);
            }
        }
        Ok(())
    }

    /// The request behind a ticket that can still be answered, in time or late.
    pub fn request(&self, ticket: Ticket) -> Option<&Request> {
        self.tickets.open.get(&ticket).or_else(|| self.tickets.lapsed.get(&ticket))
    }

    fn answer_late(&mut self, request: &Request) {
        match request.action {
            Action::Spawn { incarnation, .. } => {
                self.counters.late_spawns = self.counters.late_spawns.wrapping_add(1);
                self.start_stray(request.set, request.body, incarnation);
            }
            Action::Remove { incarnation } => self.removed(request, incarnation),
            Action::CheckSpot { .. }
            | Action::CheckSight { .. }
            | Action::Inspect { .. }
            | Action::Freeze { .. } => {}
        }
    }

    fn answer_in_time(&mut self, request: &Request, answer: Answer) {
        let id = request.body;
        let asker = self.bodies.get_mut(&id).filter(|body| body.ticket == Some(request.ticket));
        let Some(body) = asker else { return self.answer_for_stray(request, answer) };
        body.ticket = None;
        if let Some(slot) = self.sets.slot(body.set) {
            self.sets.schedule_review(slot);
        }
        let fresh_until = self.now + CHECK_VALID_FOR;
        match (body.phase, answer) {
            (Phase::CheckingSpot(_), Answer::Moved(pose))
            | (Phase::CheckingSpot(pose), Answer::Done) => {
                body.enter(Phase::Checked { pose, unseen: false }, fresh_until);
            }
            (Phase::CheckingSight(pose), Answer::Done) => {
                body.enter(Phase::Checked { pose, unseen: true }, fresh_until);
            }
            (Phase::CheckingSpot(_), Answer::Blocked) => {
                self.record_failed_spawn(id, Hindrance::Vetoed)
            }
            (Phase::CheckingSight(_), Answer::Blocked) => {
                self.record_failed_spawn(id, Hindrance::InSight)
            }
            (Phase::Spawning { .. }, Answer::Done) => self.spawned(id),
            (Phase::CheckingSpot(_) | Phase::CheckingSight(_) | Phase::Spawning { .. }, _) => {
                body.incarnation = None;
                self.record_failed_spawn(id, Hindrance::HostFailed);
            }
            (_, Answer::Failed) => {
                body.failures = body.failures.saturating_add(1);
                body.due = self.now + self.settings.tickets.backoff_after(body.failures);
                self.keep_if_boarded(id);
            }
            (Phase::Inspecting | Phase::Freezing, _) => self.settled(id, answer),
            _ => {
                if let Action::Remove { incarnation } = request.action {
                    self.removed(request, incarnation);
                }
            }
        }
    }

    fn answer_for_stray(&mut self, request: &Request, answer: Answer) {
        let Action::Remove { incarnation } = request.action else { return };
        if answer == Answer::Done {
            self.removed(request, incarnation);
        } else if let Some(stray) = self.tickets.strays.get_mut(&incarnation) {
            (stray.ticket, stray.failures) = (None, stray.failures.saturating_add(1));
            stray.due = self.now + self.settings.tickets.backoff_after(stray.failures);
            self.tickets.strays_due = self.tickets.strays_due.min(stray.due);
        }
    }

    fn spawned(&mut self, id: BodyId) {
        let Some(body) = self.bodies.get_mut(&id) else { return };
        let (Phase::Spawning { pose, nearest_observer, first }, Some(incarnation)) =
            (body.phase, body.incarnation)
        else {
            return;
        };
        body.failures = 0;
        if body.vehicle && self.settings.settle.time > Span::ZERO {
            body.enter(Phase::Settling, self.now + self.settings.settle.time);
        } else {
            body.enter(Phase::Real, HostTime::NEVER);
        }
        let set = body.set;
        self.counters.spawned = self.counters.spawned.wrapping_add(1);
        let notice = Notice::Spawned { set, body: id, incarnation, pose, nearest_observer, first };
        self.notices.push_back(notice);
        if let Some(slot) = self.sets.slot(set) {
            (self.sets[slot].setbacks, self.sets[slot].attempts) = (0, 0);
        }
    }

    /// The host says that it no longer has an incarnation.
    fn removed(&mut self, request: &Request, incarnation: Incarnation) {
        let (id, remembered) = (request.body, self.settings.tickets.remembered);
        if self.tickets.strays.get(&incarnation).is_some_and(|stray| stray.since <= request.ticket)
        {
            let stray = self.tickets.strays.remove(&incarnation);
            self.tickets.lapse(stray.and_then(|stray| stray.ticket), remembered);
        }
        let holder = self.bodies.get_mut(&id).filter(|body| body.incarnation == Some(incarnation));
        let Some(body) = holder else { return };
        self.tickets.lapse(body.ticket.take(), remembered);
        let set = body.set;
        if body.phase != Phase::Withdrawing {
            body.failures = 0;
            self.counters.despawned = self.counters.despawned.wrapping_add(1);
            self.notices.push_back(Notice::Despawned { set, body: id, incarnation });
        }
        (body.incarnation, body.in_doubt) = (None, false);
        body.enter(Phase::Absent, self.now + self.settings.tickets.backoff_after(body.failures));
        if !body.listed {
            self.changed(set);
        }
        if let Some(slot) = self.sets.slot(set) {
            self.sets.schedule_review(slot);
        }
    }

    /// A host may refuse to remove a vehicle that a player has just got into. It then stays.
    fn keep_if_boarded(&mut self, id: BodyId) {
        let boarded = self.observers().any(|observer| observer.aboard == Some(id));
        let Some(body) = self.bodies.get_mut(&id) else { return };
        if boarded && body.listed && body.phase == Phase::Removing && !body.in_doubt {
            body.enter(Phase::Real, HostTime::NEVER);
            if let Some(slot) = self.sets.slot(body.set) {
                self.cancel_despawn(slot);
            }
        }
    }
}

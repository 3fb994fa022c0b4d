//! Asking the host, and repeating the requests that go unanswered.

use alife_core::HostTime;

use super::Spawner;
use crate::body::Phase;
use crate::tickets::Stray;
use crate::{Action, BodyId, Error, Hindrance, Incarnation, SetId};

impl Spawner {
    /// Removes from the host an incarnation that is not recognised: a corpse, or a body that the
    /// host reports although it should not have it. The request is repeated until it is confirmed.
    pub fn remove_stray(
        &mut self,
        set: SetId,
        body: BodyId,
        incarnation: Incarnation,
    ) -> Result<(), Error> {
        if self.recognises(body, incarnation) {
            return Err(Error::AlreadySpawned(body));
        }
        if incarnation.get() > self.tickets.last {
            return Err(Error::invalid("the incarnation", "was never given out"));
        }
        if !self.tickets.strays.contains_key(&incarnation) {
            self.start_stray(set, body, incarnation);
        }
        Ok(())
    }

    pub(super) fn start_stray(&mut self, set: SetId, body: BodyId, incarnation: Incarnation) {
        let since = self.tickets.issue(set, body, Action::Remove { incarnation });
        let due = self.now + self.settings.tickets.timeout;
        let stray = Stray { set, body, since, ticket: Some(since), due, failures: 0 };
        if let Some(before) = self.tickets.strays.insert(incarnation, stray) {
            self.tickets.lapse(before.ticket, self.settings.tickets.remembered);
        }
        self.tickets.strays_due = self.tickets.strays_due.min(due);
    }

    pub(super) fn retry_stray_removals(&mut self) {
        if self.tickets.strays_due > self.now {
            return;
        }
        let (tickets, settings) = (&mut self.tickets, &self.settings.tickets);
        let mut strays = core::mem::take(&mut tickets.strays);
        tickets.strays_due = HostTime::NEVER;
        for (&incarnation, stray) in &mut strays {
            if stray.due <= self.now {
                if stray.ticket.is_some() {
                    self.counters.timed_out = self.counters.timed_out.wrapping_add(1);
                    stray.failures = stray.failures.saturating_add(1);
                    tickets.lapse(stray.ticket, settings.remembered);
                }
                let action = Action::Remove { incarnation };
                stray.ticket = Some(tickets.issue(stray.set, stray.body, action));
                stray.due = self.now + settings.timeout + settings.backoff_after(stray.failures);
            }
            tickets.strays_due = tickets.strays_due.min(stray.due);
        }
        tickets.strays = strays;
    }

    /// Moves a body into a phase that waits for the host, in place of any request that it had open.
    pub(super) fn ask(&mut self, id: BodyId, phase: Phase, action: Action) {
        let Some(body) = self.bodies.get_mut(&id) else { return };
        let settings = &self.settings.tickets;
        self.tickets.lapse(body.ticket, settings.remembered);
        body.ticket = Some(self.tickets.issue(body.set, id, action));
        // A host that is only slow gets longer each time, and so is heard in the end.
        let attempts = self.sets.get(body.set).map_or(0, |set| set.attempts);
        let longer = settings.backoff_after(body.failures.saturating_add(attempts));
        let (set, was_real) = (body.set, body.phase == Phase::Real);
        body.enter(phase, self.now + settings.timeout + longer);
        if was_real {
            self.forget_progress(set);
        }
    }

    /// Asks for a body to be removed, or withdraws whatever was asked for it.
    pub(super) fn start_removal(&mut self, id: BodyId) {
        let Some(body) = self.bodies.get_mut(&id) else { return };
        let Some(incarnation) = body.incarnation else {
            self.tickets.lapse(body.ticket.take(), self.settings.tickets.remembered);
            return body.enter(Phase::Absent, HostTime::ZERO);
        };
        let phase = match body.phase {
            Phase::Removing | Phase::Withdrawing => return,
            Phase::Spawning { .. } => Phase::Withdrawing,
            Phase::Freezing | Phase::Frozen => {
                self.retire_vehicle(id);
                Phase::Removing
            }
            Phase::Absent
            | Phase::CheckingSpot(_)
            | Phase::CheckingSight(_)
            | Phase::Checked { .. }
            | Phase::Settling
            | Phase::Inspecting
            | Phase::Real => Phase::Removing,
        };
        self.ask(id, phase, Action::Remove { incarnation });
    }

    /// Drops the record of a body, which its set must no longer list.
    pub(super) fn forget_body(&mut self, id: BodyId) {
        if let Some(body) = self.bodies.remove(&id) {
            self.tickets.lapse(body.ticket, self.settings.tickets.remembered);
        }
    }

    /// Deals with each body of a set whose time has come.
    pub(super) fn handle_due_bodies(&mut self, slot: usize) {
        let progress = self.sets[slot].progress.clone();
        for at in progress.busy(self.sets[slot].bodies.len()) {
            let id = self.sets[slot].bodies[at];
            let Some(body) = self.bodies.get_mut(&id).filter(|body| body.due <= self.now) else {
                continue;
            };
            let timed_out = body.ticket.is_some();
            self.counters.timed_out = self.counters.timed_out.wrapping_add(timed_out.into());
            self.tickets.lapse(body.ticket.take(), self.settings.tickets.remembered);
            let action = match (body.phase, body.incarnation) {
                (Phase::CheckingSpot(_) | Phase::CheckingSight(_) | Phase::Spawning { .. }, _) => {
                    self.record_failed_spawn(id, Hindrance::TimedOut);
                    // The answer may be all that was lost, so the body goes before it is asked anew.
                    if self.bodies.get(&id).is_some_and(|body| body.is_present()) {
                        self.start_removal(id);
                    }
                    continue;
                }
                (Phase::Frozen, _) => {
                    self.end_freeze(id);
                    continue;
                }
                (Phase::Settling | Phase::Inspecting, Some(incarnation)) => {
                    body.phase = Phase::Inspecting;
                    Action::Inspect { incarnation }
                }
                (Phase::Freezing, Some(incarnation)) => Action::Freeze { incarnation },
                (Phase::Removing | Phase::Withdrawing, Some(incarnation)) => {
                    Action::Remove { incarnation }
                }
                _ => continue,
            };
            body.failures = body.failures.saturating_add(timed_out.into());
            body.in_doubt |= timed_out && body.is_on_its_way_out();
            let phase = body.phase;
            self.ask(id, phase, action);
        }
    }

    /// When the first of a set's requests times out, or must be made.
    pub(super) fn next_body_alarm(&self, slot: usize) -> HostTime {
        let bodies = self.busy_bodies(&self.sets[slot]);
        let timed = bodies.filter(|body| body.is_present() || body.is_being_checked());
        timed.map(|body| body.due).min().unwrap_or(HostTime::NEVER)
    }
}

//! A host that answers late, twice, out of order, with a failure, or never.

use std::collections::{BTreeMap, BTreeSet};

use alife_spawn::*;

use super::{Model, Script};

#[derive(Default)]
pub(super) struct Host {
    pub(super) inbox: Vec<Request>,
    /// Answers to what it has done, still on their way.
    outbox: Vec<(Ticket, Answer)>,
    answered: Vec<(Ticket, Answer)>,
    pub(super) bodies: BTreeMap<Incarnation, BodyId>,
    removed: BTreeSet<Incarnation>,
}

impl Host {
    /// Does what is asked. Says whether the answer is all that can tell of it: a body made after
    /// its own removal is beyond any spawner's knowledge if that answer is lost too.
    fn perform(&mut self, request: &Request) -> bool {
        match request.action {
            Action::Spawn { incarnation, .. } => {
                self.bodies.insert(incarnation, request.body);
                let overtaken = self.removed.contains(&incarnation);
                let mut twins = self.bodies.iter().filter(|(_, body)| **body == request.body);
                let doubled =
                    twins.any(|(other, _)| *other != incarnation && !self.removed.contains(other));
                assert!(overtaken || !doubled, "body {} is doubled", request.body);
                overtaken
            }
            Action::Remove { incarnation, .. } => {
                self.bodies.remove(&incarnation);
                self.removed.insert(incarnation);
                false
            }
            _ => false,
        }
    }

    pub(super) fn check_matches(&self, spawner: &Spawner) {
        for (incarnation, body) in &self.bodies {
            assert!(spawner.recognises(*body, *incarnation), "body {body} was left in the host");
        }
        let recognised: u32 = spawner
            .sets()
            .iter()
            .map(|(set, _)| spawner.explain(&SimpleWorld::new(), *set).real_bodies)
            .sum();
        assert_eq!(recognised as usize, self.bodies.len(), "a real body is not in the host");
    }
}

fn take<T>(items: &mut Vec<T>, script: &mut Script<'_>) -> Option<T> {
    (!items.is_empty()).then(|| items.remove(script.below(items.len() as u64) as usize))
}

impl Model {
    fn deliver(&mut self, ticket: Ticket, answer: Answer) {
        self.audit.note_answer(ticket, answer);
        self.both(|spawner, _| spawner.answer(ticket, answer)).unwrap();
        if answer != Answer::Failed {
            self.host.answered.push((ticket, answer));
        }
    }

    pub(super) fn serve_all(&mut self) {
        for (ticket, answer) in std::mem::take(&mut self.host.outbox) {
            self.deliver(ticket, answer);
        }
        while let Some(request) = self.both(|spawner, _| spawner.poll_request()) {
            self.audit.check_request(&request, &self.spawner, &self.world);
            self.host.inbox.push(request);
        }
        for request in std::mem::take(&mut self.host.inbox) {
            self.host.perform(&request);
            self.deliver(request.ticket, Answer::Done);
        }
    }

    pub(super) fn misbehave(&mut self, script: &mut Script<'_>) {
        let fault = script.below(10);
        if fault == 0 {
            if let Some((ticket, answer)) = take(&mut self.host.outbox, script) {
                self.deliver(ticket, answer);
            }
            return;
        }
        if fault == 1 {
            if let Some((ticket, answer)) = script.pick(&self.host.answered) {
                let again = self.both(|spawner, _| spawner.answer(ticket, answer));
                assert_eq!(again, Err(Error::UnknownTicket(ticket)));
            }
            return;
        }
        let Some(request) = take(&mut self.host.inbox, script) else { return };
        let answer = match request.action {
            Action::CheckSpot { .. } if script.one_in(3) => Answer::Moved(script.place().into()),
            Action::CheckSpot { .. } | Action::CheckSight { .. } if script.one_in(3) => {
                Answer::Blocked
            }
            Action::Inspect { .. } => Answer::settled(script.one_in(2), 0.0),
            _ => Answer::Done,
        };
        match fault {
            2 => {}
            3 | 4 => self.deliver(request.ticket, Answer::Failed),
            _ => {
                let must_answer = self.host.perform(&request);
                match fault {
                    5 if !must_answer => {}
                    5..=7 => self.host.outbox.push((request.ticket, answer)),
                    _ => self.deliver(request.ticket, answer),
                }
            }
        }
    }
}

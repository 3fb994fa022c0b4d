//! A new vehicle's inspection, and the end of one that settled badly.

use alife_core::HostTime;

use super::Spawner;
use crate::body::Phase;
use crate::{Action, Answer, BodyId, Notice, RetireReason};

impl Spawner {
    /// Takes the host's word on an inspection or a freeze.
    pub(super) fn settled(&mut self, id: BodyId, answer: Answer) {
        let boarded = self.observers().any(|observer| observer.aboard == Some(id));
        let settings = &self.settings.settle;
        let Some(body) = self.bodies.get_mut(&id) else { return };
        body.failures = 0;
        match (body.phase, answer, body.incarnation) {
            (Phase::Freezing, ..) => body.enter(Phase::Frozen, self.now + settings.remove_after),
            (_, Answer::Settled { underground, damage }, Some(incarnation))
                if !boarded && (underground || damage > settings.max_damage) =>
            {
                self.ask(id, Phase::Freezing, Action::Freeze { incarnation });
            }
            _ => body.enter(Phase::Real, HostTime::NEVER),
        }
    }

    /// Retires a frozen vehicle whose time is up, but not from under a player. An essential one is
    /// removed from the host only, and so spawns again.
    pub(super) fn end_freeze(&mut self, id: BodyId) {
        let boarded = self.observers().any(|observer| observer.aboard == Some(id));
        let Some(body) = self.bodies.get_mut(&id) else { return };
        if boarded {
            body.due = self.now + self.settings.scan_interval;
            return;
        }
        self.start_removal(id);
    }

    pub(super) fn retire_vehicle(&mut self, id: BodyId) {
        if let Some(body) = self.bodies.get(&id).filter(|body| body.listed && !body.essential) {
            let reason = RetireReason::SettledBadly;
            self.notices.push_back(Notice::Retire { set: body.set, body: Some(id), reason });
        }
    }
}

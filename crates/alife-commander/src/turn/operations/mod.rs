//! Starting, checking and ending operations.

mod movement;
mod phases;

use alloc::vec::Vec;

use alife_world::{Diversion, GroupId, Place, SiteId, Span};

use super::{GROUP_WORK, Turn, may_task};
use crate::memory::{Call, Duty, Operation, Participant, Progress};
use crate::messages::Objective;
use crate::news::{
    OperationEnded, OperationKind, OperationOutcome, OperationStarted, Phase, PhaseBegan,
};

/// How often an operation is checked: in an assault, and otherwise.
const CHECK_EVERY: [Span; 2] = [Span::from_secs(15), Span::from_secs(30)];
/// An assault is checked more often at first, or its vehicles would be under fire before they were halted.
const SETTING_OFF: Span = Span::from_secs(10);
const CHECK_WHILE_SETTING_OFF: Span = Span::from_secs(2);
/// Those who withdraw avoid all fights for this long.
pub(super) const WITHDRAWAL_LASTS: Span = Span::from_mins(12);

pub(super) struct NewOperation {
    pub(super) kind: OperationKind,
    pub(super) site: SiteId,
    pub(super) at: Place,
    pub(super) participants: Vec<Participant>,
    pub(super) enemy: f64,
    /// The least strength with which it would win.
    pub(super) needs: f64,
}

/// The time to allow for a march that should take so many seconds.
pub(super) fn time_to_allow(seconds: f64) -> Span {
    Span::from_secs_f64(1.5 * seconds) + Span::from_mins(20)
}

fn groups_of(operation: &Operation) -> Vec<GroupId> {
    let mut groups: Vec<GroupId> = operation.participants.iter().map(|it| it.group).collect();
    groups.sort_unstable();
    groups
}

impl Turn<'_> {
    pub(super) fn start_operation(&mut self, new: NewOperation, phase: Phase, allowed: Span) {
        let NewOperation { kind, site, at, participants, enemy, needs } = new;
        if participants.is_empty() {
            return;
        }
        self.memory.durable.counts.operations += 1;
        let number = self.memory.durable.counts.operations;
        let is_mustering = participants.iter().any(|it| it.goal != it.start);
        let mut operation = Operation {
            number,
            kind,
            site,
            at,
            started: self.now,
            phase,
            phase_began: self.now,
            deadline: self.now,
            participants,
            strength: 0.0,
            enemy,
            needs,
            flights: 0,
            killed: 0,
            has_fought: false,
            is_mustering,
            outcome: OperationOutcome::Succeeded,
        };
        for participant in &operation.participants {
            self.set_duty(participant.group, Duty::Operation(number));
        }
        operation.strength = self.strength_left(&operation);
        self.memory.working.totals.spare -= operation.strength;
        self.memory.working.note_operation(&operation);
        let (side, groups, commander) = (self.side, groups_of(&operation), self.name.into());
        self.commands.emit(OperationStarted {
            side,
            kind,
            site,
            groups,
            commander,
            operation: number,
            at,
        });
        match phase {
            Phase::Assault => self.begin_assault(&mut operation, allowed),
            _ => self.begin_phase(&mut operation, phase, allowed),
        }
        self.give_orders(&mut operation);
        self.keep_operation(operation);
    }

    fn begin_phase(&mut self, operation: &mut Operation, phase: Phase, allowed: Span) {
        (operation.phase, operation.phase_began) = (phase, self.now);
        (operation.deadline, operation.flights) = (self.now + allowed, 0);
        self.commands.emit(PhaseBegan {
            side: self.side,
            kind: operation.kind,
            site: operation.site,
            phase,
            deadline: operation.deadline,
            commander: self.name.into(),
            operation: operation.number,
        });
    }

    fn keep_operation(&mut self, operation: Operation) {
        let is_pressing = matches!(operation.phase, Phase::Assault | Phase::Prepare);
        let is_setting_off =
            operation.phase == Phase::Assault && self.now - operation.phase_began < SETTING_OFF;
        let pause = if is_setting_off {
            CHECK_WHILE_SETTING_OFF
        } else {
            CHECK_EVERY[usize::from(!is_pressing)]
        };
        let next = (self.now + pause).min(operation.deadline);
        self.memory
            .working
            .timers
            .insert((next.max(self.now + Span::from_secs(1)), operation.number));
        self.memory.durable.operations.insert(operation.number, operation);
    }

    pub(super) fn check_operation(&mut self, number: u64) {
        let Some(mut operation) = self.memory.durable.operations.remove(&number) else { return };
        self.spend(10 + GROUP_WORK * operation.participants.len() as u64);
        operation.participants.retain(|participant| {
            let id = participant.group;
            let is_listed = self.memory.forces.duty(id) == Some(Duty::Operation(number));
            let is_free = self.known.group(id).is_some() && may_task(self.world, id);
            if is_listed && !is_free {
                self.set_duty(id, Duty::Away);
                self.memory.working.to_check.insert(id);
            }
            is_listed && is_free
        });
        self.note_progress(&mut operation);
        if operation.phase == Phase::Gather {
            self.drop_the_broken(&mut operation);
        }
        let is_wanted = self.site(operation.site).is_some_and(|it| !it.is(Objective::Forbidden));
        let ending = if operation.participants.is_empty() {
            Some(match operation.phase {
                Phase::Withdraw | Phase::Consolidate => operation.outcome,
                _ if operation.has_fought => OperationOutcome::Repulsed,
                _ => OperationOutcome::CalledOff,
            })
        } else if !is_wanted && operation.phase != Phase::Withdraw {
            Some(OperationOutcome::CalledOff)
        } else {
            self.go_on_with(&mut operation)
        };
        match ending {
            Some(outcome) => self.end_operation(&operation, outcome),
            None => {
                self.give_orders(&mut operation);
                self.keep_operation(operation);
            }
        }
    }

    /// One that breaks on the way would only walk into the same enemy again.
    fn drop_the_broken(&mut self, operation: &mut Operation) {
        let strength = operation.strength;
        self.leave_behind(operation, |participant| participant.progress == Progress::Broken);
        operation.strength = strength;
    }

    /// The strength of those who have not broken.
    fn strength_left(&self, operation: &Operation) -> f64 {
        let steady = operation.participants.iter().filter(|it| it.progress != Progress::Broken);
        steady.filter_map(|it| self.memory.forces.get(it.group)).map(|unit| unit.strength()).sum()
    }

    pub(super) fn on_participant_diverted(
        &mut self,
        number: u64,
        group: GroupId,
        reason: Diversion,
    ) {
        let Some(operation) = self.memory.durable.operations.get_mut(&number) else { return };
        let (site, is_scouting) = (operation.site, operation.kind == OperationKind::Scout);
        if reason == Diversion::Rout && operation.phase != Phase::Withdraw {
            operation.has_fought = true;
            for participant in operation.participants.iter_mut().filter(|it| it.group == group) {
                (participant.progress, participant.tries) = (Progress::Broken, 0);
            }
        }
        if reason == Diversion::Flight {
            operation.flights = operation.flights.saturating_add(1);
        }
        if is_scouting && reason.is_retreat() {
            self.look_into(site, false);
        }
    }

    fn end_operation(&mut self, operation: &Operation, outcome: OperationOutcome) {
        let Operation { number, kind, site, at, killed, .. } = *operation;
        let (side, groups, commander) = (self.side, groups_of(operation), self.name.into());
        self.cancel_calls(|call| match call {
            Call::Fire(_, of) => of == Some(number),
            Call::Lift(group) => groups.binary_search(&group).is_ok(),
            Call::Goods(_) => false,
        });
        self.learn_from(operation, outcome);
        self.change_site(site, |state| {
            for under_way in [&mut state.attack, &mut state.scout, &mut state.errand] {
                under_way.take_if(|it| *it == number);
            }
        });
        let stays = self.is_own(site)
            && !self.is_insurgent()
            && (kind.takes_site() || matches!(kind, OperationKind::Scout | OperationKind::Patrol));
        let refuge = self
            .refuge_from(site)
            .filter(|_| operation.phase == Phase::Withdraw && !self.is_insurgent());
        let post = if stays { Some(site) } else { refuge.map(|(refuge, _)| refuge) };
        if stays {
            // The next review would find this out, but its groups are checked before that.
            self.note_capture(site);
        }
        for group in groups.iter().filter_map(|id| self.known.group(*id)).collect::<Vec<_>>() {
            match post.filter(|post| self.may_post_to(*post)) {
                Some(post) => self.post(group.id(), post, false),
                None => self.set_idle(group),
            }
        }
        self.commands.emit(OperationEnded {
            side,
            kind,
            site,
            groups,
            outcome,
            commander,
            operation: number,
            at,
            killed,
        });
    }

    fn is_own(&self, site: SiteId) -> bool {
        self.known.site_owner(site) == Some(self.side)
    }

    /// A failure deters it from the same again, until that fades.
    fn learn_from(&mut self, operation: &Operation, outcome: OperationOutcome) {
        let (site, now) = (operation.site, self.now);
        let has_failed = matches!(outcome, OperationOutcome::Repulsed | OperationOutcome::TimedOut);
        self.memory.durable.counts.repulsed += u64::from(outcome == OperationOutcome::Repulsed);
        if operation.kind.takes_site() && has_failed {
            self.belief_mut(site).add_failure(now);
        }
        let pause = Span::from_mins(if has_failed { 30 } else { 10 });
        self.change_site(site, |state| match operation.kind {
            _ if outcome == OperationOutcome::Succeeded => {}
            OperationKind::Scout => state.next_scout = now + pause,
            kind if kind.takes_site() => state.next_attack = now + pause,
            _ => {}
        });
    }
}

//! When an operation goes from one phase to the next. Each function gives its outcome if it is over.

use alloc::vec::Vec;

use alife_world::{Command, Group, Place, SiteId, Span};

use super::super::Turn;
use super::super::draft::Candidate;
use super::{WITHDRAWAL_LASTS, time_to_allow};
use crate::memory::{Call, Holder, Operation, Progress};
use crate::news::{OperationKind, OperationOutcome, Phase};

/// A scout watches for this long between two looks, and comes home after the second.
const WATCH: Span = Span::from_mins(20);
const SHORTEST_WATCH: Span = Span::from_mins(4);
const LONGEST_SCOUTING: Span = Span::from_hours(3);
/// A scout that has been turned back so many times gives up.
const MOST_FLIGHTS: u8 = 4;
/// A scout that stands in a site waits this long for it to fall.
const WAIT_FOR_CAPTURE: Span = Span::from_mins(3);
/// The share of a force that must have gathered for it to go on before the deadline.
const GATHERED: f64 = 0.9;
/// A force that is fought this near its target, in metres, has begun its assault.
const DRAWN_IN: f64 = 900.0;
/// A force that has gathered waits this long for a scout that is within so many metres of its target.
const LONGEST_LAST_LOOK: Span = Span::from_mins(12);
const SCOUT_AT_HAND: f64 = 1800.0;
/// It does not wait if the site was looked into within this long.
const STALE_LOOK: Span = Span::from_mins(15);
const LONGEST_PREPARATION: Span = Span::from_mins(8);
/// An assault is given up when less than this share of its strength has not broken.
const BEATEN: f64 = 0.35;
/// It goes ahead against a defence that has grown, if it would still beat this share of it.
const STILL_WORTH_IT: f64 = 0.9;
const CONSOLIDATION: Span = Span::from_mins(4);
/// How long an ambush waits, and a roadblock stands.
const LONGEST_WAIT: Span = Span::from_mins(90);
/// With nowhere of its own to go, a force withdraws this many metres.
const WITHDRAWAL_RANGE: f64 = 1500.0;
/// How much danger its side remembers where an operation was repulsed.
const DANGER_OF_FAILURE: f64 = 2.0;

type Ending = Option<OperationOutcome>;

impl<'a> Turn<'a> {
    pub(super) fn go_on_with(&mut self, operation: &mut Operation) -> Ending {
        let is_fighting = self.groups_in(operation).any(Group::is_engaged);
        operation.has_fought |= is_fighting;
        let is_under_way = matches!(
            operation.phase,
            Phase::Scout | Phase::Gather | Phase::Prepare | Phase::Assault
        );
        if operation.kind.takes_site() && is_under_way {
            if self.is_own(operation.site) {
                return self.consolidate(operation);
            }
            if self.site(operation.site).is_some_and(|state| state.holder == Holder::Other) {
                return Some(OperationOutcome::CalledOff);
            }
        }
        let is_beaten = self.strength_left(operation) < BEATEN * operation.strength;
        if is_beaten && !matches!(operation.phase, Phase::Withdraw | Phase::Consolidate) {
            return self.withdraw(operation, OperationOutcome::Repulsed);
        }
        let is_late = self.now >= operation.deadline;
        match operation.phase {
            Phase::Scout if operation.kind.takes_site() => {
                self.go_on_waiting_for_scout(operation, is_late || is_fighting)
            }
            Phase::Scout => self.go_on_scouting(operation, is_late),
            Phase::Gather => self.go_on_gathering(operation, is_late),
            Phase::Prepare => self.go_on_preparing(operation, is_late || is_fighting),
            Phase::Assault if is_late => self.withdraw(operation, OperationOutcome::TimedOut),
            Phase::Assault => self.go_on_assaulting(operation, is_fighting),
            Phase::Wait => self.go_on_waiting(operation, is_late, is_fighting),
            Phase::Consolidate if is_late && self.is_insurgent() => {
                self.withdraw(operation, OperationOutcome::Succeeded)
            }
            Phase::Consolidate => is_late.then_some(operation.outcome),
            Phase::Withdraw => (is_late || has_arrived(operation)).then_some(operation.outcome),
        }
    }

    pub(super) fn groups_in(&self, operation: &Operation) -> impl Iterator<Item = Group<'a>> {
        operation.participants.iter().filter_map(|it| self.known.group(it.group))
    }

    fn go_on_scouting(&mut self, operation: &mut Operation, is_late: bool) -> Ending {
        if self.is_own(operation.site) {
            return Some(OperationOutcome::Succeeded);
        }
        let scout = self.groups_in(operation).next()?;
        let is_inside = has_arrived(operation);
        if is_inside {
            self.look_into(operation.site, true);
        }
        let has_waited =
            scout.still_since().is_some_and(|since| self.now - since >= WAIT_FOR_CAPTURE);
        let has_seen =
            self.belief(operation.site).looked.is_some_and(|it| it > operation.phase_began);
        let is_driven_off = scout.diversion().is_some();
        // It runs until it is clear, and watches from there.
        let has_run = operation.participants[0].tries > 0 && !is_driven_off;
        if is_driven_off && has_seen {
            operation.participants[0].tries = 1;
        }
        if (has_seen && has_run) || (is_inside && has_waited) {
            operation.participants[0].send_to(scout.place());
            self.begin_phase(operation, Phase::Wait, WATCH);
            return None;
        }
        match has_seen {
            true => is_late.then_some(OperationOutcome::Succeeded),
            false if operation.flights >= MOST_FLIGHTS && !is_driven_off => {
                Some(OperationOutcome::Repulsed)
            }
            false => is_late.then_some(OperationOutcome::TimedOut),
        }
    }

    fn go_on_waiting(
        &mut self,
        operation: &mut Operation,
        is_late: bool,
        is_fighting: bool,
    ) -> Ending {
        match operation.kind {
            OperationKind::Scout => {
                let is_over =
                    self.now - operation.started >= LONGEST_SCOUTING || self.is_insurgent();
                if self.is_own(operation.site) || (is_late && is_over) {
                    return Some(OperationOutcome::Succeeded);
                }
                // It looks again as a force comes up to assault.
                let attack = self
                    .site(operation.site)
                    .and_then(|state| self.memory.durable.operations.get(&state.attack?));
                let is_near = |it: Group<'_>| it.place().distance(operation.at) <= SCOUT_AT_HAND;
                let is_wanted = self.now - operation.phase_began >= SHORTEST_WATCH
                    && attack.is_some_and(|it| {
                        matches!(it.phase, Phase::Gather | Phase::Scout)
                            && !it.is_mustering
                            && self.groups_in(it).any(is_near)
                    });
                if is_late || is_wanted {
                    let at = operation.at;
                    operation.participants.iter_mut().for_each(|it| it.send_to(at));
                    self.begin_phase(operation, Phase::Scout, time_to_allow(1000.0));
                }
                None
            }
            OperationKind::Ambush if operation.has_fought && (is_late || !is_fighting) => {
                self.withdraw(operation, OperationOutcome::Succeeded)
            }
            OperationKind::Ambush => is_late.then_some(OperationOutcome::TimedOut),
            _ => is_late.then_some(OperationOutcome::Succeeded),
        }
    }

    fn go_on_gathering(&mut self, operation: &mut Operation, is_late: bool) -> Ending {
        let strength_of = |progress: Progress| -> f64 {
            let those = operation.participants.iter().filter(|it| it.progress == progress);
            those
                .filter_map(|it| self.memory.forces.get(it.group))
                .map(|unit| unit.strength())
                .sum()
        };
        let (gathered, all) = (strength_of(Progress::Arrived), self.strength_left(operation));
        let is_ready = gathered >= GATHERED * all;
        if !operation.kind.takes_site() {
            if !is_ready && !is_late {
                self.keep_together(operation);
            } else if !is_ready && gathered < all / 2.0 {
                return Some(OperationOutcome::TimedOut);
            } else if operation.kind == OperationKind::Patrol {
                return Some(OperationOutcome::Succeeded);
            } else {
                operation.has_fought = false;
                self.begin_phase(operation, Phase::Wait, LONGEST_WAIT);
                let there =
                    operation.participants.iter_mut().filter(|it| it.progress == Progress::Arrived);
                there.for_each(|participant| participant.progress = Progress::Unordered);
            }
            return None;
        }
        if operation.is_mustering && is_ready && !is_late {
            operation.is_mustering = false;
            self.leave_behind(operation, |it| it.progress == Progress::Riding);
            operation.participants.iter_mut().for_each(|it| it.send_to(it.start));
            return None;
        }
        let is_drawn_in = |group: &Group<'_>| {
            group.is_engaged() && group.place().distance(operation.at) <= DRAWN_IN
        };
        if 3 * self.groups_in(operation).filter(is_drawn_in).count() > operation.participants.len()
        {
            self.begin_assault(operation, time_to_allow(1200.0));
            return None;
        }
        let has_grown = self.defence_of(operation.site) > 1.1 * operation.enemy + 0.25;
        if is_late && operation.is_mustering {
            return Some(OperationOutcome::TimedOut);
        }
        let has_shrunk = all < 0.8 * operation.strength;
        if is_ready || is_late || has_grown || has_shrunk {
            if !self.would_win(operation, is_late) {
                return Some(if is_late {
                    OperationOutcome::TimedOut
                } else {
                    OperationOutcome::CalledOff
                });
            }
            let defence = self.defence_of(operation.site);
            operation.needs *= (defence / operation.enemy.max(0.5)).max(1.0);
            (operation.enemy, operation.strength) = (defence, all);
        }
        if !is_ready && !is_late {
            self.keep_together(operation);
            return None;
        }
        if is_late {
            self.leave_behind(operation, |it| it.progress != Progress::Arrived);
        }
        operation.strength = self.strength_left(operation);
        if self.is_due_a_last_look(operation.site) {
            self.begin_phase(operation, Phase::Scout, LONGEST_LAST_LOOK);
        } else {
            self.prepare(operation);
        }
        None
    }

    /// Whether a scout is about to look into a site that nobody has seen for a while.
    fn is_due_a_last_look(&self, site: SiteId) -> bool {
        let Some(state) = self.site(site).filter(|state| state.holder == Holder::Enemy) else {
            return false;
        };
        let scouting = state.scout.and_then(|number| self.memory.durable.operations.get(&number));
        let is_near = |it: Group<'_>| it.place().distance(state.place) <= SCOUT_AT_HAND;
        scouting.is_some_and(|it| it.phase != Phase::Withdraw && self.groups_in(it).any(is_near))
            && self.belief(site).looked.is_none_or(|looked| self.now - looked > STALE_LOOK)
    }

    fn go_on_waiting_for_scout(&mut self, operation: &mut Operation, is_over: bool) -> Ending {
        if is_over || !self.is_due_a_last_look(operation.site) {
            if !self.would_win(operation, false) {
                return Some(OperationOutcome::CalledOff);
            }
            operation.enemy = self.defence_of(operation.site);
            self.prepare(operation);
        }
        None
    }

    /// Has the site shelled, or with nobody to do that begins the assault.
    fn prepare(&mut self, operation: &mut Operation) {
        let call = Call::Fire(operation.site, Some(operation.number));
        if operation.enemy >= 0.5 && self.call_for_fire(call, operation.at, operation.enemy) {
            self.begin_phase(operation, Phase::Prepare, LONGEST_PREPARATION);
        } else {
            self.begin_assault(operation, time_to_allow(1200.0));
        }
    }

    /// Whether the force, or the part that has gathered, beats the defence that is now believed in.
    fn would_win(&self, operation: &Operation, only_gathered: bool) -> bool {
        let counts = |progress| {
            if only_gathered { progress == Progress::Arrived } else { progress != Progress::Broken }
        };
        let force =
            operation.participants.iter().filter(|it| counts(it.progress)).filter_map(|it| {
                let (group, unit) =
                    self.known.group(it.group).zip(self.memory.forces.get(it.group))?;
                Some(Candidate {
                    group,
                    strength: unit.strength(),
                    seconds: 0.0,
                    by_way_of: operation.site,
                })
            });
        let defence = STILL_WORTH_IT * self.defence_with_margin(operation.site);
        // It has chosen these odds already, unless it has learnt or lost something since.
        let is_as_planned = !only_gathered
            && self.defence_of(operation.site) <= 1.1 * operation.enemy + 0.25
            && self.strength_left(operation) >= 0.8 * operation.strength;
        is_as_planned
            || self.needed_to_take(operation.site, defence, &force.collect::<Vec<_>>()).is_some()
    }

    fn go_on_preparing(&mut self, operation: &mut Operation, is_over: bool) -> Ending {
        let call = Call::Fire(operation.site, Some(operation.number));
        if is_over || !(self.has_call(call) || self.is_firing_at(operation.at)) {
            self.cancel_calls(|open| open == call);
            self.begin_assault(operation, time_to_allow(1200.0));
        }
        None
    }

    pub(super) fn begin_assault(&mut self, operation: &mut Operation, allowed: Span) {
        let at = operation.at;
        operation.is_mustering = false;
        let steady = operation.participants.iter_mut().filter(|it| it.progress != Progress::Broken);
        steady.for_each(|participant| participant.send_to(at));
        self.begin_phase(operation, Phase::Assault, allowed + Span::from_mins(10));
    }

    fn go_on_assaulting(&mut self, operation: &mut Operation, is_fighting: bool) -> Ending {
        if operation.kind == OperationKind::Strike && has_arrived(operation) && !is_fighting {
            return Some(OperationOutcome::Succeeded);
        }
        if operation.kind.takes_site() {
            self.look_into(operation.site, false);
            self.search_site(operation);
        }
        self.keep_together(operation);
        None
    }

    /// Sends those who stand in a site that does not fall to find whoever is still in it.
    fn search_site(&mut self, operation: &mut Operation) {
        let Some(radius) = self.site(operation.site).map(|state| state.radius) else { return };
        let is_tired_of_waiting = |id| {
            let group = self.known.group(id).filter(|group| !group.is_engaged());
            group
                .and_then(Group::still_since)
                .is_some_and(|since| self.now - since >= Span::from_mins(1))
        };
        let searchers =
            operation.participants.iter_mut().filter(|it| it.progress == Progress::Arrived);
        // The first stays, since somebody must stand in the site for it to fall.
        let mut searchers = searchers.skip(1).filter(|it| is_tired_of_waiting(it.group)).peekable();
        let known =
            searchers.peek().and_then(|_| self.enemies_near(operation.at, radius).first().copied());
        for searcher in searchers {
            let mut chance = self
                .view
                .chance
                .purpose("search")
                .subject(searcher.group.get())
                .subject(self.now.as_micros());
            let point = chance.point_within(operation.at.point, 0.9 * radius);
            searcher.send_to(
                known.map_or(Place::new(operation.at.map, point), |contact| contact.place),
            );
        }
    }

    fn consolidate(&mut self, operation: &mut Operation) -> Ending {
        self.memory.durable.counts.sites_taken += 1;
        self.note_capture(operation.site);
        if operation.phase != Phase::Assault {
            // A scout or a friend has taken it, and this force is to hold it.
            return Some(OperationOutcome::Succeeded);
        }
        let at = operation.at;
        operation.participants.iter_mut().for_each(|participant| participant.send_to(at));
        self.begin_phase(operation, Phase::Consolidate, CONSOLIDATION);
        None
    }

    fn withdraw(&mut self, operation: &mut Operation, outcome: OperationOutcome) -> Ending {
        let (at, senses) = (operation.at, self.view.senses);
        if outcome == OperationOutcome::Repulsed {
            let groups = self.groups_in(operation).map(Group::place);
            let there =
                groups.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at);
            self.commands.push(Command::mark_danger(self.side_name(), there, DANGER_OF_FAILURE));
        }
        let hideout = self.site(operation.site).and_then(|state| state.hideout);
        let refuge = if self.is_insurgent() {
            hideout
        } else {
            self.refuge_from(operation.site).map(|it| it.1)
        };
        for participant in &mut operation.participants {
            let Some(group) = self.known.group(participant.group) else { continue };
            let away = || {
                let from = if participant.start == at { group.place() } else { participant.start };
                let way = (from.point - at.point) / from.point.distance(at.point).max(1.0);
                let place = Place::new(at.map, at.point + way * WITHDRAWAL_RANGE);
                senses.standing_near(group.mode(), place, WITHDRAWAL_RANGE / 2.0).unwrap_or(from)
            };
            participant.send_to(refuge.unwrap_or_else(away));
        }
        (operation.outcome, operation.is_mustering) = (outcome, false);
        self.begin_phase(operation, Phase::Withdraw, WITHDRAWAL_LASTS);
        None
    }
}

/// Whether all who have not broken are at their goals.
fn has_arrived(operation: &Operation) -> bool {
    operation
        .participants
        .iter()
        .all(|it| matches!(it.progress, Progress::Arrived | Progress::Broken))
}

//! The orders of an operation's groups, and keeping those together on the way.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use alife_world::{
    Activity, Command, Force, Group, GroupId, Order, Pace, Place, Span, Stance, Travel,
};

use super::super::Turn;
use super::super::events::PAUSE_AFTER_FAILURE;
use crate::memory::{Operation, Participant, Progress};
use crate::news::{OperationKind, Phase};

/// A group that has stopped within this many metres of its goal has arrived.
const NEAR_ENOUGH: f64 = 250.0;
/// A group is sent so many times before it is left behind.
const MOST_TRIES: u8 = 2;
/// A group on foot asks for a lift if it has this many metres to go to where its force gathers.
const LIFT_FROM: f64 = 3000.0;
/// A garrison opens fire at about this many metres. A force keeps level until it is that near.
const UNDER_FIRE: f64 = 620.0;
/// A group halts when it is the first of so many seconds ahead of the slowest, and goes on at the
/// second: in an assault, and on the march.
const LEAD_IN_ASSAULT: [f64; 2] = [35.0, 15.0];
const LEAD_ON_MARCH: [f64; 2] = [150.0, 45.0];
/// The slowest one in so many is not waited for.
const STRAGGLERS: usize = 10;
/// Nor is one that would come so many seconds after there are enough to win.
const LONGEST_LAG: f64 = 900.0;

impl Turn<'_> {
    /// How an operation's groups move and fight in its present phase.
    fn manner(&self, operation: &Operation) -> (Pace, Stance) {
        let is_stealthy = self.is_insurgent() || operation.kind == OperationKind::Ambush;
        match (operation.phase, operation.kind) {
            (Phase::Withdraw, _) | (Phase::Scout | Phase::Wait, OperationKind::Scout) => {
                (Pace::Fast, Stance::Flee)
            }
            (Phase::Wait, OperationKind::Ambush) => (Pace::Normal, Stance::Ambush),
            (Phase::Gather | Phase::Scout | Phase::Prepare, _) if is_stealthy => {
                (Pace::Normal, Stance::HoldFire)
            }
            (Phase::Gather, kind) if kind.takes_site() => (Pace::Fast, Stance::Engage),
            (Phase::Gather | Phase::Scout | Phase::Prepare | Phase::Wait, _) => {
                (Pace::Normal, Stance::Engage)
            }
            (Phase::Assault | Phase::Consolidate, _) => (Pace::Fast, Stance::Engage),
        }
    }

    /// Gives an order to each group that is due one.
    pub(super) fn give_orders(&mut self, operation: &mut Operation) {
        let (pace, stance) = self.manner(operation);
        let is_cautious = matches!(operation.phase, Phase::Gather | Phase::Scout | Phase::Withdraw);
        let may_ride = operation.phase == Phase::Gather && operation.phase_began == self.now;
        for participant in &mut operation.participants {
            let Some(group) = self.known.group(participant.group) else { continue };
            let (id, goal) = (group.id(), participant.goal);
            if participant.progress == Progress::Broken && participant.tries == 0 {
                participant.tries = 1;
                let back = if participant.start == operation.at {
                    group.place()
                } else {
                    participant.start
                };
                self.give_order(Command::replace_orders(
                    id,
                    Order::move_to(back).pace(Pace::Fast).stance(Stance::HoldFire),
                ));
            }
            if participant.progress != Progress::Unordered {
                continue;
            }
            participant.progress = Progress::Moving;
            let is_walker = may_ride && group.force() == Force::Infantry;
            let has_way = !is_walker || self.can_get_to(group, goal, NEAR_ENOUGH);
            let wants_lift = is_walker && (!has_way || group.place().distance(goal) >= LIFT_FROM);
            if wants_lift && self.call_for_lift(id, goal, operation.deadline - self.now) && !has_way
            {
                participant.progress = Progress::Riding;
                self.give_order(Command::clear_orders(id));
                continue;
            }
            // Those who come singly to join the rest keep out of fights on the way.
            let is_alone =
                operation.is_mustering && group.place().distance(goal) > 3.0 * NEAR_ENOUGH;
            if is_alone {
                let order = Order::move_to(goal).pace(pace).stance(Stance::Flee).cautious();
                self.give_order(Command::replace_orders(id, order));
                continue;
            }
            let order = Order::move_to(goal).pace(pace).stance(stance);
            self.give_order(Command::replace_orders(
                id,
                if is_cautious { order.cautious() } else { order },
            ));
            if stance != Stance::Engage {
                // A stance lasts only as long as its order.
                self.give_order(Command::order(id, Order::hold(Span::MAX).stance(stance)));
            }
        }
    }

    /// Notes who has arrived. One that has stopped short is sent again, and in the end left behind.
    pub(super) fn note_progress(&mut self, operation: &mut Operation) {
        let is_scouting = operation.kind == OperationKind::Scout;
        for participant in
            operation.participants.iter_mut().filter(|it| it.progress == Progress::Moving)
        {
            let Some(group) = self.known.group(participant.group) else { continue };
            let has_stopped =
                matches!(group.activity(), Activity::Idle | Activity::Holding | Activity::Stalled);
            if !has_stopped || group.diversion().is_some() {
                continue;
            }
            if group.place().distance(participant.goal) <= NEAR_ENOUGH {
                participant.progress = Progress::Arrived;
            } else {
                participant.tries += if is_scouting { MOST_TRIES + 1 } else { 1 };
                participant.progress = Progress::Unordered;
            }
        }
        let stuck = operation.participants.iter().filter(|it| it.tries > MOST_TRIES);
        for participant in stuck {
            let until = self.now + PAUSE_AFTER_FAILURE;
            self.memory
                .forces
                .change(participant.group, |unit| unit.rests_until = until + PAUSE_AFTER_FAILURE);
        }
        self.leave_behind(operation, |participant| participant.tries > MOST_TRIES);
    }

    /// Takes some groups out of an operation, which is then that much smaller and not that much beaten.
    pub(super) fn leave_behind(
        &mut self,
        operation: &mut Operation,
        is_left: impl Fn(&Participant) -> bool,
    ) {
        for participant in operation.participants.extract_if(.., |it| is_left(it)) {
            let unit = self.memory.forces.get(participant.group);
            operation.strength -= unit.map_or(0.0, |unit| unit.strength());
            if let Some(group) = self.known.group(participant.group) {
                self.set_idle(group);
            }
        }
    }

    /// Halts the groups that would get there first, and lets them go on when the rest have caught up.
    /// It goes by their planned routes, so it holds over any ground, over water and through gates.
    pub(super) fn keep_together(&mut self, operation: &mut Operation) {
        if !self.settings.gathers || operation.participants.len() < 2 {
            return;
        }
        let (pace, stance) = self.manner(operation);
        let is_assault = operation.phase == Phase::Assault;
        let is_under_fire = |group: Group<'_>| group.place().distance(operation.at) <= UNDER_FIRE;
        let is_in_contact = is_assault && self.groups_in(operation).any(Group::is_engaged);
        let has_arrivals =
            is_assault && operation.participants.iter().any(|it| it.progress == Progress::Arrived);
        let short_by = if is_assault && !self.groups_in(operation).any(is_under_fire) {
            UNDER_FIRE
        } else {
            0.0
        };
        let mut is_planning = false;
        let times: Vec<Option<f64>> = operation
            .participants
            .iter()
            .map(|participant| {
                let group = self.known.group(participant.group)?;
                is_planning |= group.activity() == Activity::Planning;
                match participant.progress {
                    Progress::Waiting(seconds, measured) if measured == short_by => Some(seconds),
                    Progress::Moving
                        if group.activity() == Activity::Travelling
                            && group.diversion().is_none() =>
                    {
                        Some(self.time_to_go(group, pace, participant.goal, short_by))
                    }
                    _ => None,
                }
            })
            .collect();
        if operation.phase == Phase::Gather
            && !is_planning
            && self.leave_stragglers(operation, &times)
        {
            return;
        }
        if operation.is_mustering {
            return;
        }
        let mut sorted: Vec<f64> = times.iter().flatten().copied().collect();
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        let slowest = sorted.get(sorted.len() / STRAGGLERS).copied().unwrap_or(0.0);
        let [halts_at, goes_at] = if is_assault { LEAD_IN_ASSAULT } else { LEAD_ON_MARCH };
        // In a fight, everyone makes for it as fast as they can.
        let is_free_for_all = is_in_contact || has_arrivals;
        for (participant, seconds) in operation.participants.iter_mut().zip(times) {
            let lead =
                seconds.filter(|_| !is_free_for_all).map_or(0.0, |seconds| slowest - seconds);
            match (participant.progress, seconds) {
                (Progress::Waiting(..), _)
                    if lead <= goes_at && (is_free_for_all || !is_planning) =>
                {
                    participant.progress = Progress::Unordered
                }
                (Progress::Moving, Some(seconds)) if lead > halts_at => {
                    participant.progress = Progress::Waiting(seconds, short_by);
                    self.give_order(Command::replace_orders(
                        participant.group,
                        Order::hold(Span::MAX).stance(stance),
                    ));
                }
                _ => {}
            }
        }
    }

    /// Goes on without those whose real routes are far longer than the rest's, if it can win so.
    fn leave_stragglers(&mut self, operation: &mut Operation, times: &[Option<f64>]) -> bool {
        let timed =
            operation.participants.iter().zip(times).filter_map(|(participant, seconds)| {
                let seconds =
                    seconds.or((participant.progress == Progress::Arrived).then_some(0.0))?;
                Some((
                    seconds,
                    participant.group,
                    self.memory.forces.get(participant.group)?.strength(),
                ))
            });
        let mut timed: Vec<_> = timed.collect();
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut missing = operation.needs;
        let enough = timed.iter().find(|(.., strength)| {
            missing -= strength;
            missing <= 0.0
        });
        let Some(&(seconds, ..)) = enough else { return false };
        let late = timed.iter().filter(|it| it.0 > seconds + LONGEST_LAG);
        let late: BTreeSet<GroupId> = late.map(|(_, group, _)| *group).collect();
        self.leave_behind(operation, |participant| late.contains(&participant.group));
        !late.is_empty()
    }

    /// The seconds in which a group's route brings it within so many metres of its goal.
    fn time_to_go(&self, group: Group<'_>, pace: Pace, goal: Place, short_by: f64) -> f64 {
        let haste = if pace == Pace::Fast { self.world.settings().fast_pace } else { 1.0 };
        let speed = (group.speed() * haste).max(0.1);
        let (mut last, mut seconds) = (group.place(), 0.0);
        self.spend(group.waypoints().len() as u64 / 2);
        for waypoint in group.waypoints() {
            let metres = last.distance(waypoint.place);
            let leg = match waypoint.travel {
                Travel::Gate { seconds } => f64::from(seconds),
                Travel::Ferry { speed } => metres / f64::from(speed),
                Travel::Own { factor } | Travel::Wade { factor } => {
                    metres / (speed * f64::from(factor))
                }
                _ => metres / speed,
            };
            let leg = if leg.is_finite() { leg } else { 0.0 };
            let (from, to) = (last.distance(goal), waypoint.place.distance(goal));
            if to < short_by {
                let share =
                    if from.is_finite() { (from - short_by) / (from - to).max(1.0) } else { 1.0 };
                return seconds + leg * share.clamp(0.0, 1.0);
            }
            (last, seconds) = (waypoint.place, seconds + leg);
        }
        seconds
    }
}

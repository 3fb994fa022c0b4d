//! What rules write: the memory, commands and further triggers.

use alloc::vec::Vec;

use alife_world::{Command, Commands, Group, GroupId, Order, Place, Site, SiteId, Span, WorldTime};

use crate::errand::{Errand, Urgency};
use crate::input::RuleInput;
use crate::memory::{Assignment, Memory};
use crate::trigger::Trigger;

/// How long a group on its way goes unchecked at first.
pub(crate) const FIRST_TRAVEL_CHECK: Span = Span::from_mins(10);
/// How long a group with nothing to do waits before its next turn.
const IDLE_TIME: Span = Span::from_mins(2);
/// Extra idle time for each group that has a role. It keeps idle groups under 500 turns a second in
/// all.
const IDLE_TIME_PER_GROUP: Span = Span::from_millis(2);

pub(crate) struct RuleOutput<'a> {
    pub(crate) memory: &'a mut Memory,
    pub(crate) commands: &'a mut Commands,
    /// The triggers to offer to the bus at the end of the tick, each with where it happened.
    pub(crate) triggers: &'a mut Vec<(Trigger, Place)>,
    pub(crate) now: WorldTime,
}

impl RuleOutput<'_> {
    pub(crate) fn errand(&self, group: GroupId) -> Option<Errand> {
        self.memory.assignments.get(group).map(|assignment| assignment.errand)
    }

    pub(crate) fn idle_time(&self) -> Span {
        IDLE_TIME + IDLE_TIME_PER_GROUP * self.memory.assignments.count()
    }

    /// Whether a group can drop what it does for something so urgent.
    pub(crate) fn is_free(
        &self,
        input: &RuleInput<'_>,
        group: Group<'_>,
        urgency: Urgency,
    ) -> bool {
        let is_able = !group.is_engaged() && group.carrier().is_none() && group.speed() > 0.0;
        is_able
            && !group.is_stranded()
            && group.diversion().is_none()
            && self.errand_gives_way(group.id(), urgency)
            && input.may_task(group.id())
    }

    fn errand_gives_way(&self, group: GroupId, urgency: Urgency) -> bool {
        let assignments = &self.memory.assignments;
        let Some(Assignment { errand, arrived, .. }) = assignments.get(group) else { return false };
        // A group that keeps failing finishes its rest, or each call would have it fail once more.
        let keeps_failing = errand == Errand::Thwarted
            && assignments.failures.get(&group).is_some_and(|(_, count)| *count > 2);
        // A group that has arrived and waits for its turn has yet to do what it came for.
        errand.urgency() < urgency && !arrived && !keeps_failing
    }

    pub(crate) fn trigger(&mut self, trigger: Trigger, at: Place) {
        self.triggers.push((trigger, at));
    }

    /// Calls for help at a site, if its owner or a friend knows of an attack. An enemy that nobody
    /// has noticed must not start a cooldown or spend the budget.
    pub(crate) fn raise_alarm(&mut self, input: &RuleInput<'_>, site: Site<'_>) {
        if input.sides_behind(site).any(|side| input.knows_of_attack(side, site)) {
            self.trigger(Trigger::Alarm(site.id()), site.place());
        }
    }

    /// Gives a group an errand and a turn after `review`, and leaves its orders as they are.
    pub(crate) fn set_errand(&mut self, group: Group<'_>, errand: Errand, review: Span) {
        let Some(old) = self.memory.assignments.get(group.id()) else { return };
        // The turn is never in this tick, since this tick's commands have yet to apply.
        let turn = self.now + review.max(Span::from_micros(1));
        let new = Assignment { errand, since: self.now, turn, arrived: false, ..old };
        self.memory.assignments.insert(group.id(), new);
    }

    /// Gives a group an errand, and the order that carries it out.
    pub(crate) fn send(&mut self, group: Group<'_>, errand: Errand, order: Order) {
        self.commands.push(Command::replace_orders(group.id(), order));
        self.set_errand(group, errand, FIRST_TRAVEL_CHECK);
    }

    /// Has a group hold a site for a time.
    pub(crate) fn garrison(&mut self, group: Group<'_>, site: SiteId, time: Span) {
        self.commands.push(Command::replace_orders(group.id(), Order::garrison(site)));
        self.set_errand(group, Errand::Garrison(site), time);
    }

    /// Gives a group an errand that it does where it stands.
    pub(crate) fn halt(&mut self, group: Group<'_>, errand: Errand, review: Span) {
        // An order that was given in this tick is not in the group's queue yet.
        let may_have_been_sent =
            self.memory.assignments.get(group.id()).is_some_and(|old| old.since == self.now);
        if may_have_been_sent || group.orders().next().is_some() {
            self.commands.push(Command::clear_orders(group.id()));
        }
        self.set_errand(group, errand, review);
    }
}

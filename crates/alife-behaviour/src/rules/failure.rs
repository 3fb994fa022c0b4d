//! What a group does after an errand has failed, so that it does not fail the same way again.

use alife_world::{Command, Group, Place, Span};

use crate::errand::Errand;
use crate::input::RuleInput;
use crate::output::RuleOutput;

/// The rest after a failure doubles with each one in a row at one place, up to this.
const LONGEST_REST: Span = Span::from_hours(4);
/// Two failures within this many metres of each other are at the same place.
const SAME_PLACE_RANGE: f64 = 100.0;
/// How far from ground the crew of a stranded boat or aircraft will get out, in metres.
const SHORE_RANGE: f64 = 100.0;

pub(super) fn give_up(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, group: Group<'_>) {
    if group.is_stranded() {
        return leave_or_wait(input, output, group);
    }
    // A group that has moved since is not failing the same way, and one that is down has tried
    // nothing.
    let is_repeat =
        |(at, _): &(Place, u8)| at.distance(group.place()) <= SAME_PLACE_RANGE && group.can_act();
    let earlier = output.memory.assignments.failures.get(&group.id()).copied().filter(is_repeat);
    let (at, failures) = earlier.unwrap_or((group.place(), 0));
    let rest = (output.idle_time() * (1 << failures.min(16))).min(LONGEST_REST);
    output.halt(group, Errand::Thwarted, rest.max(output.idle_time()));
    output.memory.assignments.failures.insert(group.id(), (at, failures.saturating_add(1)));
}

/// A stranded crew walks on if there is ground to walk on, and otherwise waits to be mended.
pub(super) fn leave_or_wait(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, group: Group<'_>) {
    let on_foot = &group.leader().class().mode;
    let can_leave = !group.is_real()
        && !group.is_airborne()
        && group.vehicles().all(|vehicle| !vehicle.kind().drone)
        && input.senses.standing_near(on_foot, group.place(), SHORE_RANGE).is_some();
    if can_leave {
        output.commands.push(Command::dismount(group.id()));
    }
    output.halt(group, Errand::Thwarted, output.idle_time());
}

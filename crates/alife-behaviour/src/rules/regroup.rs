//! Broken groups fall back, and remnants merge.

use alife_world::{Command, Filter, Group, GroupId, Order, Pace, Span};

use crate::errand::Errand;
use crate::input::{RuleInput, SITE_OUTSKIRTS, full_size};
use crate::output::RuleOutput;

/// Sends a group that has run to a safe site of its side, or rests it where it is.
pub(super) fn fall_back(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, group: Group<'_>) {
    let rules = &input.settings_of(group).regroup;
    if !rules.enabled {
        return output.halt(group, Errand::Rest, Span::ZERO);
    }
    let refuge = input.best_site(group, rules.range, |site, distance| {
        let is_safe = || !input.is_threatened(group.side(), site, SITE_OUTSKIRTS);
        (input.is_friendly_site(group, site) && is_safe()).then_some(distance)
    });
    match refuge {
        // At a walk it would be caught again and again by whoever is going the same way.
        Some((site, spot)) => {
            output.send(group, Errand::FallBack(site.id()), Order::move_to(spot).pace(Pace::Fast));
        }
        None => output.halt(group, Errand::Recover, rules.rest),
    }
}

/// Whether one group may be merged into another. The host would miss a group that it has named or
/// stored bytes on, and owns one that is real.
fn may_merge(input: &RuleInput<'_>, remnant: Group<'_>, into: Group<'_>, full: usize) -> bool {
    let world = input.world;
    let is_same_kind =
        into.template() == remnant.template() && into.faction().name == remnant.faction().name;
    let has_room = remnant.size() + into.size() <= full + full / 2;
    let is_held = into.is_real() || remnant.is_real() || into.is_engaged();
    let matters_to_host =
        || world.key(remnant.id()).is_some() || !world.data(remnant.id()).is_empty();
    into.id() != remnant.id()
        && is_same_kind
        && has_room
        && !is_held
        && !matters_to_host()
        && input.may_task(into.id())
}

/// Sends a remnant to the nearest group of its kind that has room.
pub(super) fn send_to_merge(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
) -> Option<()> {
    let settings = input.settings_of(group);
    let (rules, full) = (&settings.regroup, full_size(input.world, group.template())?);
    if !rules.enabled || group.size() as f64 > full as f64 * rules.remnant {
        return None;
    }
    let ours = Filter::sides(group.side());
    let near = input.nearest(group.place(), rules.range, &ours, 1, |other, _| {
        output.errand(other.id()).is_some_and(|errand| errand != Errand::Flee)
            && may_merge(input, group, other, full)
            && input.way_near(group, other.place()).is_some()
    });
    let into = near.first()?.1.id();
    let order = Order::chase(into, Span::from_mins(30)).pace(Pace::Fast);
    output.send(group, Errand::Join(into), order.within(input.world.settings().reach as f32 / 2.0));
    Some(())
}

/// Merges a remnant into the group that it has caught up with, and says whether it did.
pub(super) fn merge(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
    into: GroupId,
) -> bool {
    let world = input.world;
    let (Some(other), Some(full)) = (world.group(into), full_size(world, group.template())) else {
        return false;
    };
    // Two remnants that meet in one tick must not each merge into the other. The second finds that
    // the first has just had its turn.
    let is_settled = output.memory.assignments.get(into).is_some_and(|it| it.since < input.now);
    let is_near = other.place().distance(group.place()) <= world.settings().reach;
    let can_merge = is_settled && is_near && may_merge(input, group, other, full);
    if can_merge {
        output.commands.push(Command::merge(into, group.id()));
    }
    can_merge
}

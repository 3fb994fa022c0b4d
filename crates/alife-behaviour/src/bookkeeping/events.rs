//! Applying each event to the memory.

use alloc::vec::Vec;

use alife_world::{Command, Diversion, Entity, Event, Fate, GroupId, OrderId, Outcome};

use super::{reasons, site_checks, vehicles};
use crate::errand::Errand;
use crate::input::RuleInput;
use crate::memory::Assignment;
use crate::output::{FIRST_TRAVEL_CHECK, RuleOutput};
use crate::role::Role;

pub(crate) fn apply_event(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, event: &Event) {
    match *event {
        Event::GroupAdded { group, .. } | Event::Changed { entity: Entity::Group(group), .. } => {
            update_role(input, output, group);
            reasons::recheck_target(input, output, group.into());
            reasons::recheck_when_seen(input, output, group.into());
            site_checks::schedule_for_group(input, output, group);
        }
        // The member may have got up, or been healed.
        Event::Changed { entity: member @ Entity::Member(_), .. } => {
            if let Some(group) = input.world.group_of(member) {
                reasons::recheck_target(input, output, group.into());
                site_checks::schedule_for_group(input, output, group);
            }
        }
        Event::OrderEnded { group, outcome, .. } => {
            on_order_ended(input, output, group, outcome);
            site_checks::schedule_for_group(input, output, group);
        }
        Event::Stalled { group, .. } => {
            output.memory.assignments.replan_by(group, input.now);
            site_checks::schedule_for_group(input, output, group);
        }
        Event::Taken { group, .. } => {
            output.memory.real_groups.insert(group);
            site_checks::schedule_for_group(input, output, group);
        }
        Event::Released { group, .. } => {
            output.memory.real_groups.remove(&group);
            site_checks::schedule_for_group(input, output, group);
        }
        Event::Arrived { group, .. }
        | Event::Teleported { group, .. }
        | Event::Crossed { group, .. }
        | Event::SetDown { group, .. }
        | Event::Engaged { group, .. }
        | Event::Disengaged { group, .. } => site_checks::schedule_for_group(input, output, group),
        Event::Reseated { vehicle, group, .. } => {
            vehicles::on_seats_changed(input, output, vehicle, group);
            if let Some(group) = group {
                site_checks::schedule_for_group(input, output, group);
            }
        }
        Event::GroupGone { group, fate, .. } => {
            if let Some(lost) =
                output.memory.assignments.remove(group).filter(|_| fate != Fate::Removed)
            {
                output.memory.group_kinds.count_loss(lost.kind);
            }
        }
        Event::Killed { group, aboard: Some(vehicle), .. } => {
            vehicles::on_seats_changed(input, output, vehicle, Some(group));
        }
        Event::VehicleGone { vehicle, .. } => output.memory.abandoned_vehicles.forget(vehicle),
        Event::LeaseEnded { group, .. } if output.errand(group) == Some(Errand::Away) => {
            output.memory.assignments.replan_by(group, input.now);
        }
        Event::Diverted { group, order, reason, .. } if reason.is_retreat() => {
            on_retreat(input, output, group, order, reason);
        }
        Event::Downed { group, .. } => reasons::recheck_when_seen(input, output, group.into()),
        Event::ContactEnded { target, .. } => reasons::recheck_target(input, output, target),
        Event::LootGone { holder, .. } => reasons::recheck_target(input, output, holder),
        Event::SiteRemoved { site, .. } | Event::SiteEmptied { site, .. } => {
            reasons::recheck_site(input, output, site);
        }
        Event::Captured { site, .. } | Event::Changed { entity: Entity::Site(site), .. } => {
            site_checks::schedule(input, output, site);
            let (assignments, owner) =
                (&output.memory.assignments, input.world.site(site).and_then(|it| it.owner()));
            let knows = |group: &GroupId| {
                assignments
                    .get(*group)
                    .is_some_and(|it| input.known_to(it.side).site_owner(site) == owner)
            };
            for group in assignments.bound_for(site).filter(knows).collect::<Vec<_>>() {
                output.memory.assignments.replan_by(group, input.now);
            }
        }
        Event::SiteAdded { site, .. } => site_checks::schedule(input, output, site),
        Event::RelationsChanged { .. } => {
            site_checks::schedule_all(input, output);
            reasons::recheck_all(input, output);
        }
        Event::MemberAdded { .. }
        | Event::Transferred { .. }
        | Event::Killed { .. }
        | Event::MemberRemoved { .. }
        | Event::LeaderChanged { .. }
        | Event::Changed { .. }
        | Event::VehicleAdded { .. }
        | Event::OutOfFuel { .. }
        | Event::Loaded { .. }
        | Event::Delivered { .. }
        | Event::SiteShort { .. }
        | Event::SiteRelieved { .. }
        | Event::Rerouted { .. }
        | Event::Met { .. }
        | Event::Parted { .. }
        | Event::LeaseEnded { .. }
        | Event::Diverted { .. }
        | Event::ContactFound { .. }
        | Event::DangerMarked { .. }
        | Event::JobPosted { .. }
        | Event::JobDeferred { .. }
        | Event::JobAccepted { .. }
        | Event::JobEnded { .. }
        | Event::Fired { .. }
        | Event::Stimulus(_)
        | Event::ZonesChanged { .. } => {}
        // A later version of the world may have more events.
        _ => {}
    }
}

/// Gives an assignment to a group that has a role, or takes it from one that no longer has.
pub(crate) fn update_role(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, id: GroupId) {
    // A group that is gone is dealt with by its own event, which counts the loss.
    let Some(group) = input.world.group(id) else { return };
    let Some(role) = Role::of(group) else {
        if output.memory.assignments.remove(id).is_some() && input.may_task(id) {
            output.commands.push(Command::clear_orders(id));
        }
        return;
    };
    let kind = output.memory.group_kinds.find_or_add(group, role);
    if output.memory.assignments.get(id).is_none_or(|old| old.kind != kind) {
        let (errand, side, now) = (Errand::Rest, group.side(), input.now);
        let assignment = Assignment { errand, side, kind, since: now, turn: now, arrived: false };
        output.memory.assignments.insert(id, assignment);
    }
}

fn on_order_ended(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    id: GroupId,
    outcome: Outcome,
) {
    let (Some(errand), Some(group)) = (output.errand(id), input.world.group(id)) else { return };
    let is_over = group.orders().next().is_none() && !errand.is_a_wait();
    if is_over && outcome == Outcome::Completed {
        output.memory.assignments.mark_arrived(id);
    }
    if is_over || (errand != Errand::Away && !input.may_task(id)) {
        output.memory.assignments.replan_by(id, input.now);
    }
}

/// A group that runs drops its errand, or it would walk straight back into the fight.
fn on_retreat(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    id: GroupId,
    retreat: OrderId,
    reason: Diversion,
) {
    let Some(group) = input.world.group(id) else { return };
    if output.errand(id).is_some() && input.may_task(id) {
        for (order, _) in group.orders().filter(|(order, _)| *order != retreat) {
            output.commands.push(Command::end_order(id, order, Outcome::Cancelled));
        }
        let errand = if reason == Diversion::Rout { Errand::Flee } else { Errand::Withdraw };
        output.set_errand(group, errand, FIRST_TRAVEL_CHECK);
    }
}

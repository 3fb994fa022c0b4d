//! Scheduling the checks of sites for a capture and for intruders.

use alife_world::{GroupId, Place, SideId, Site, SiteId};

use crate::input::RuleInput;
use crate::output::RuleOutput;

/// A group in one site also counts for each other that it is in, up to this far from the centre.
const OVERLAP_RANGE: f64 = 2000.0;

/// Has a site checked both for a capture and for intruders.
pub(crate) fn schedule(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, site: SiteId) {
    output.memory.capture_checks.schedule(site, input.now);
    output.memory.manned_sites.add(site, input.now);
}

pub(crate) fn schedule_all(input: &RuleInput<'_>, output: &mut RuleOutput<'_>) {
    input.world.sites().for_each(|site| schedule(input, output, site.id()));
}

/// Schedules the checks of the sites that a group stands in, unless it is gone or is of civilians.
pub(crate) fn schedule_for_group(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: GroupId,
) {
    if let Some(group) = input.world.group(group).filter(|group| !group.faction().civilian) {
        schedule_at(input, output, group.place(), group.side());
    }
}

/// Schedules the checks of the sites that someone of a side stands in. One that the side might take
/// is checked for a capture. One that is a friend's is now manned, and is checked for intruders.
pub(crate) fn schedule_at(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    place: Place,
    side: SideId,
) {
    let Some(nearest) = input.world.site_at(place) else { return };
    let mut consider = |site: Site<'_>| {
        if site.owner().is_none_or(|owner| input.world.enemies_of(side).contains(owner)) {
            output.memory.capture_checks.schedule(site.id(), input.now);
        } else if site.owner().is_some_and(|owner| input.world.friends_of(owner).contains(side)) {
            output.memory.manned_sites.add(site.id(), input.now);
        }
    };
    consider(nearest);
    input.world.for_each_site_within(place, OVERLAP_RANGE, |site, distance| {
        if distance <= site.radius() {
            consider(site);
        }
    });
}

//! Checking manned sites for intruders. A group that only passes through a site causes no event, so
//! each site with one of its own side in it is checked now and then for enemies.

use alife_world::{Attitude, Filter, Group, Site};

use crate::input::{RuleInput, is_a_threat};
use crate::memory::INTRUDER_CHECK_INTERVAL;
use crate::output::RuleOutput;
use crate::trigger::Trigger;

/// How far outside a site to look for those who crossed it since the last check, in metres.
const MARGIN: f64 = 300.0;

/// Makes the checks that are due, as far as the tick's budget goes. An empty site leaves the list.
pub(crate) fn check_manned_sites(input: &RuleInput<'_>, output: &mut RuleOutput<'_>) {
    for _ in 0..input.settings.budget.surveys_per_tick {
        let Some(id) = output.memory.manned_sites.pop_due(input.now) else { return };
        let Some(site) = input.world.site(id).filter(|site| is_manned(input, *site)) else {
            output.memory.manned_sites.stop_checking(id);
            continue;
        };
        output.memory.manned_sites.check_again(id, input.now);
        if has_intruder(input, site) {
            output.trigger(Trigger::Alarm(id), site.place());
        }
    }
}

fn is_manned(input: &RuleInput<'_>, site: Site<'_>) -> bool {
    let Some(owner) = site.owner() else { return false };
    let friends = input.world.friends_of(owner);
    let is_armed = |group: Group<'_>| !group.faction().civilian && group.can_act();
    input.world.any_group_within(site.place(), site.radius(), &Filter::sides(friends), is_armed)
        || input.players().any(|(player, place)| {
            player.side().is_some_and(|side| friends.contains(side))
                && place.distance(site.place()) <= site.radius()
        })
}

fn has_intruder(input: &RuleInput<'_>, site: Site<'_>) -> bool {
    let Some(owner) = site.owner() else { return false };
    let (centre, radius) = (site.place(), site.radius());
    let has_entered = |group: Group<'_>| {
        let here = group.place().point;
        let before = here - group.velocity() * INTRUDER_CHECK_INTERVAL.as_secs_f64();
        centre.point.distance_to_segment(before, here) <= radius
    };
    let mut found = input.players().any(|(player, place)| {
        place.distance(centre) <= radius
            && Attitude::of(player.standing(owner)) == Attitude::Hostile
    });
    let enemies = Filter::sides(input.world.at_odds_with(owner));
    input.world.for_each_group_within(centre, radius + MARGIN, &enemies, |group, _| {
        found |= has_entered(group) && is_a_threat(group);
    });
    found
}

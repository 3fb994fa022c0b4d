//! Checking manned sites for intruders. A group that only passes through a site causes no event, so
//! each site with one of its own side in it is checked now and then for enemies in sight.

use alife_world::knowledge::Contact;
use alife_world::{Filter, Group, Site};

use crate::input::RuleInput;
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
    let span = INTRUDER_CHECK_INTERVAL + input.world.settings().knowledge.interval;
    let has_entered = |contact: &Contact| {
        let before = contact.place.point - contact.velocity * span.as_secs_f64();
        contact.is_current(input.now)
            && centre.point.distance_to_segment(before, contact.place.point) <= radius
            && input.is_at_odds(owner, contact)
    };
    input
        .sides_behind(site)
        .any(|side| input.knows_of_threat(side, centre, radius + MARGIN, has_entered))
}

//! Turning what happened into triggers that groups may react to.

use alife_world::{Entity, Event, Fate, Filter, Place, SideId, Sides, StimulusKind};

use super::site_checks;
use crate::errand::Urgency;
use crate::input::{RuleInput, SITE_OUTSKIRTS, WOUNDED_HEALTH, has_wounded};
use crate::output::RuleOutput;
use crate::rules::hunt;
use crate::trigger::Trigger;

/// A site hears a fight up to this many metres from its centre.
const ALARM_RANGE: f64 = 1500.0;
/// How far a player moves, in metres, before the groups nearby look around again.
const PLAYER_STEP: f64 = 100.0;
/// How many of the groups nearest to a player look around.
const LOOKERS_PER_PLAYER: usize = 4;

pub(crate) fn from_event(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, event: &Event) {
    let world = input.world;
    match *event {
        Event::Stimulus(stimulus) if stimulus.kind == StimulusKind::Pickup => {
            output.trigger(Trigger::Pickup(stimulus), stimulus.at);
        }
        Event::Stimulus(stimulus) => {
            if stimulus.kind == StimulusKind::Gunfire {
                raise_alarm(input, output, stimulus.at);
            }
            output.trigger(Trigger::Noise(stimulus), stimulus.at);
        }
        Event::Killed { at, .. } => {
            raise_alarm(input, output, at);
            output.trigger(Trigger::Death(at), at);
        }
        Event::GroupGone { side, at, fate: Fate::Destroyed, by: Some(killer), .. } => {
            output.trigger(Trigger::Loss { side, at, killer }, at);
        }
        Event::Changed { entity: Entity::Member(member), .. } => {
            if let Some(member) =
                world.member(member).filter(|member| member.health() < WOUNDED_HEALTH)
            {
                output.trigger(Trigger::Wound(member.group().id()), member.place());
            }
        }
        Event::Downed { group, .. }
        | Event::Released { group, .. }
        | Event::Disengaged { group, .. } => {
            if let Some(group) = world.group(group).filter(|group| has_wounded(*group)) {
                output.trigger(Trigger::Wound(group.id()), group.place());
            }
        }
        Event::ContactFound { side, target: Entity::Group(target), at, .. } => {
            let has_a_hunter = hunt::free_hunters(input, output, side, at).next().is_some();
            if has_a_hunter {
                output.trigger(Trigger::Sighting { side, target }, at);
            }
        }
        Event::ContactFound { side, at, .. } => look_around(input, output, at, side.into()),
        Event::GroupAdded { .. }
        | Event::ContactEnded { .. }
        | Event::DangerMarked { .. }
        | Event::GroupGone { .. }
        | Event::MemberAdded { .. }
        | Event::Transferred { .. }
        | Event::MemberRemoved { .. }
        | Event::LeaderChanged { .. }
        | Event::Changed { .. }
        | Event::VehicleAdded { .. }
        | Event::VehicleGone { .. }
        | Event::Reseated { .. }
        | Event::SetDown { .. }
        | Event::OutOfFuel { .. }
        | Event::Teleported { .. }
        | Event::Crossed { .. }
        | Event::Arrived { .. }
        | Event::OrderEnded { .. }
        | Event::Stalled { .. }
        | Event::Rerouted { .. }
        | Event::Met { .. }
        | Event::Parted { .. }
        | Event::Captured { .. }
        | Event::LeaseEnded { .. }
        | Event::Taken { .. }
        | Event::Engaged { .. }
        | Event::Diverted { .. }
        | Event::RelationsChanged { .. }
        | Event::ZonesChanged { .. }
        | Event::SiteAdded { .. }
        | Event::SiteRemoved { .. }
        | Event::SiteEmptied { .. }
        | Event::Loaded { .. }
        | Event::Delivered { .. }
        | Event::SiteShort { .. }
        | Event::SiteRelieved { .. }
        | Event::Fired { .. }
        | Event::JobPosted { .. }
        | Event::JobDeferred { .. }
        | Event::JobAccepted { .. }
        | Event::JobEnded { .. }
        | Event::LootGone { .. } => {}
        // A later version of the world may have more events.
        _ => {}
    }
}

fn raise_alarm(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, at: Place) {
    let site = input.world.nearest_site(at, ALARM_RANGE, |site| {
        site.owner().is_some() && site.place().distance(at) <= site.radius() + SITE_OUTSKIRTS
    });
    if let Some(site) = site {
        output.raise_alarm(input, site);
    }
}

/// Checks on players and real groups. Either may now stand in a site, and a player who has moved
/// makes the groups nearby look around.
pub(crate) fn poll_host_movers(input: &RuleInput<'_>, output: &mut RuleOutput<'_>) {
    let world = input.world;
    let mut real = core::mem::take(&mut output.memory.real_groups);
    real.retain(|id| world.group(*id).is_some_and(|group| group.is_real()));
    real.iter().for_each(|group| site_checks::schedule_for_group(input, output, *group));
    output.memory.real_groups = real;
    output.memory.player_places.retain(|id, _| world.player(*id).is_some_and(|p| p.is_online()));
    for (player, place) in input.players() {
        if let Some(side) = player.side() {
            site_checks::schedule_at(input, output, place, side);
        }
        let last = output.memory.player_places.get(&player.id());
        if last.is_some_and(|last| last.distance(place) < PLAYER_STEP) {
            continue;
        }
        output.memory.player_places.insert(player.id(), place);
        // A hostile player whom a side does not see must change nothing that it does.
        let is_aware = |side: &SideId| {
            let contact = world.contact(*side, player.id());
            !input.is_enemy(*side, player.id().into())
                || contact.is_some_and(|it| it.is_current(input.now))
        };
        look_around(input, output, place, world.sides().filter(is_aware).collect());
    }
}

/// Has the free groups of some sides that are nearest to a player look around.
fn look_around(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, at: Place, sides: Sides) {
    let range = input.settings.greatest(|settings| settings.look.range);
    let nearest =
        input.nearest(at, range, &Filter::sides(sides), LOOKERS_PER_PLAYER, |group, _| {
            output.is_free(input, group, Urgency::Pressing)
        });
    for (_, group) in nearest {
        output.trigger(Trigger::Look(group.id()), group.place());
    }
}

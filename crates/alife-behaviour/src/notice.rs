//! Turning what happened into prompts that groups may react to.

use alife_world::{Entity, Event, Fate, Filter, Group, Place, Span, StimulusKind};

use crate::books;
use crate::desk::{Desk, Prompt, Scene};
use crate::errand::Urgency;

/// How often players and real groups, whose moves are no events, are looked at.
pub(crate) const PULSE: Span = Span::from_secs(2);
/// How far outside a site a fight is still an attack on it, in metres.
pub(crate) const OUTSKIRTS: f64 = 400.0;
/// A site hears a fight up to this far from its centre.
const ALARM_RANGE: f64 = 1500.0;
/// How far a player moves between prompts, in metres, and how many groups each prompts.
const STRIDE: f64 = 100.0;
const ONLOOKERS: usize = 4;
/// The health below which a member needs help.
const WOUNDED: f64 = 0.75;

pub(crate) fn notice(scene: &Scene<'_>, desk: &mut Desk<'_>, event: &Event) {
    let world = scene.world;
    match *event {
        Event::Stimulus(stimulus) if stimulus.kind == StimulusKind::Pickup => {
            desk.prompt(Prompt::Pickup(stimulus), stimulus.at);
        }
        Event::Stimulus(stimulus) => {
            if stimulus.kind == StimulusKind::Gunfire {
                raise_alarm(scene, desk, stimulus.at);
            }
            desk.prompt(Prompt::Noise(stimulus), stimulus.at);
        }
        Event::Killed { at, .. } => {
            raise_alarm(scene, desk, at);
            desk.prompt(Prompt::Death(at), at);
        }
        Event::GroupGone { side, at, fate: Fate::Destroyed, by: Some(killer), .. } => {
            desk.prompt(Prompt::Loss { side, at, killer }, at);
        }
        Event::Changed { entity: Entity::Member(member), .. } => {
            if let Some(member) = world.member(member).filter(|member| member.health() < WOUNDED) {
                desk.prompt(Prompt::Wound(member.group().id()), member.place());
            }
        }
        Event::Downed { group, .. }
        | Event::Released { group, .. }
        | Event::Disengaged { group, .. } => {
            if let Some(group) = world.group(group).filter(|group| has_wounded(*group)) {
                desk.prompt(Prompt::Wound(group.id()), group.place());
            }
        }
        _ => {}
    }
}

pub(crate) fn has_wounded(group: Group<'_>) -> bool {
    group.members().any(|member| member.health() < WOUNDED)
}

fn raise_alarm(scene: &Scene<'_>, desk: &mut Desk<'_>, at: Place) {
    let site = scene.world.nearest_site(at, ALARM_RANGE, |site| {
        site.owner().is_some() && site.place().distance(at) <= site.radius() + OUTSKIRTS
    });
    if let Some(site) = site {
        desk.prompt(Prompt::Alarm(site.id()), site.place());
    }
}

/// Follows those whom the host moves: they may stand in a site, and a player stirs groups nearby.
pub(crate) fn pulse(scene: &Scene<'_>, desk: &mut Desk<'_>) {
    let world = scene.world;
    let mut real = core::mem::take(&mut desk.memory.real);
    real.retain(|id| {
        let group = world.group(*id).filter(|group| group.is_real());
        group.inspect(|group| books::suspect_by(scene, desk, *group)).is_some()
    });
    desk.memory.real = real;
    desk.memory.footprints.retain(|id, _| world.player(*id).is_some_and(|p| p.is_online()));
    for (player, place) in scene.players() {
        if let Some(side) = player.side() {
            books::suspect(scene, desk, place, side);
        }
        let last = desk.memory.footprints.get(&player.id());
        if last.is_some_and(|last| last.distance(place) < STRIDE) {
            continue;
        }
        desk.memory.footprints.insert(player.id(), place);
        let range = scene.tuning.greatest(|conduct| conduct.look.range);
        let onlookers = scene.nearest(place, range, &Filter::default(), ONLOOKERS, |group, _| {
            desk.is_free(scene, group, Urgency::Pressing)
        });
        onlookers
            .iter()
            .for_each(|(_, group)| desk.prompt(Prompt::Look(group.id()), group.place()));
    }
}

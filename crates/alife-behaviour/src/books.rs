//! Keeping the memory true to the world. Every event comes through here, and none is dropped.

use alloc::vec::Vec;

use alife_world::{Entity, Event, GroupId, Place, Span};

use crate::desk::{Desk, Scene};
use crate::{Errand, Role};

pub(crate) fn keep(scene: &Scene<'_>, desk: &mut Desk<'_>, event: &Event) {
    match *event {
        Event::GroupAdded { group, .. } | Event::Changed { entity: Entity::Group(group), .. } => {
            adopt(scene, desk, group);
            suspect_around(scene, desk, group);
        }
        Event::GroupGone { group, .. } => desk.memory.release(group),
        Event::OrderEnded { group, .. } | Event::LeaseEnded { group, .. } => {
            if scene.world.group(group).is_some_and(|group| group.orders().next().is_none()) {
                desk.memory.hasten(group, scene.now);
                suspect_around(scene, desk, group);
            }
        }
        Event::Arrived { at, .. } | Event::Teleported { at, .. } | Event::Crossed { at, .. } => {
            suspect(scene, desk, at);
        }
        Event::Captured { site, .. } => {
            desk.memory.suspect(site, scene.now);
            for group in desk.memory.bound_for(site).collect::<Vec<_>>() {
                desk.memory.hasten(group, scene.now);
            }
        }
        Event::RelationsChanged => suspect_all(scene, desk),
        _ => {}
    }
}

/// Takes on a group that has a role, or lets go of one that no longer has.
pub(crate) fn adopt(scene: &Scene<'_>, desk: &mut Desk<'_>, id: GroupId) {
    match scene.world.group(id).filter(|group| Role::of(*group).is_some()) {
        Some(group) if desk.memory.assignment(id).is_none() => {
            desk.note(group, Errand::Rest, Span::ZERO);
        }
        Some(_) => {}
        None => desk.memory.release(id),
    }
}

pub(crate) fn suspect_all(scene: &Scene<'_>, desk: &mut Desk<'_>) {
    scene.world.sites().for_each(|site| desk.memory.suspect(site.id(), scene.now));
}

fn suspect_around(scene: &Scene<'_>, desk: &mut Desk<'_>, group: GroupId) {
    if let Some(place) = scene.world.place_of(group) {
        suspect(scene, desk, place);
    }
}

fn suspect(scene: &Scene<'_>, desk: &mut Desk<'_>, place: Place) {
    if let Some(site) = scene.world.site_at(place) {
        desk.memory.suspect(site.id(), scene.now);
    }
}

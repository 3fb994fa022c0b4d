//! What each side knows.

mod contacts;
mod saves;
mod schedule;
mod sharing;
mod sight;
mod view;

use alife_world::knowledge::*;
use alife_world::*;

use crate::scene::*;

struct NoTerrain;

impl Senses for NoTerrain {}

/// The plain, on which blue keeps contacts.
fn watched() -> World {
    watched_with(|_| {})
}

fn watched_with(change: impl FnOnce(&mut Definition)) -> World {
    let mut world = plain_with(change);
    world.edit().keep_contacts("blue", true).unwrap();
    world
}

fn side(world: &World, name: &str) -> SideId {
    world.side_named(name).unwrap()
}

fn view<'a>(world: &'a World, name: &str) -> SideView<'a> {
    SideView::new(world, &NoTerrain, side(world, name))
}

fn known(world: &World, name: &str, target: impl Into<Entity>) -> Option<Contact> {
    world.contact(side(world, name), target).cloned()
}

/// Why contacts have ended since the events were last read.
fn ends(world: &mut World) -> Vec<ContactEnd> {
    let reason = |event| match event {
        Event::ContactEnded { reason, .. } => Some(reason),
        _ => None,
    };
    world.events().into_iter().filter_map(reason).collect()
}

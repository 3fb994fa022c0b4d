//! Places, orders and reasons, by the names that a designer gave them.

use std::fmt::Display;

use alife_runtime::world::{Site, Task};
use alife_runtime::{Entity, MapId, ObserverId, Place, Runtime, World};

/// How near a site something must happen to be named after it, in metres.
const NEAR: f64 = 2500.0;

/// The site that a place is named after. A supply cache is a site too, but is no landmark.
pub fn landmark(world: &World, at: Place) -> Option<Site<'_>> {
    world.nearest_site(at, NEAR, |site| site.kind() != "cache")
}

/// `near Mosta`, or `at 9550,11450` far from any site.
pub fn whereabouts(world: &World, at: Place) -> String {
    match landmark(world, at) {
        Some(site) => format!("near {}", site.name()),
        None => name_maps(world.maps().iter().map(|map| &*map.name), format_args!("at {at}")),
    }
}

/// An explanation, or a line of one, with the names of maps and players in place of their numbers.
pub fn with_names(runtime: &Runtime, text: impl Display) -> String {
    let text = name_maps(runtime.world().maps().iter().map(|map| &*map.name), text);
    replace_numbered(&text, "observer ", |id| player_of(runtime, ObserverId::new(id)?))
}

/// What a panel calls an observer who is a player.
pub(crate) fn player_of(runtime: &Runtime, id: ObserverId) -> Option<String> {
    let observer = runtime.spawner().observers().find(|observer| observer.id == id)?;
    let name = runtime.world().player(observer.player?)?.name();
    Some(if name.starts_with("player") { name.into() } else { format!("player {name}") })
}

/// A place prints with its map's number, since it does not know the name.
pub(crate) fn name_maps<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    text: impl Display,
) -> String {
    replace_numbered(&text.to_string(), " on map ", |number| {
        let position = MapId::new(number.try_into().ok()?)?.index();
        Some(format!(" on {}", names.clone().nth(position)?))
    })
}

/// Replaces each `prefix` and the number after it, where `name` has something better.
fn replace_numbered(text: &str, prefix: &str, name: impl Fn(u64) -> Option<String>) -> String {
    let mut pieces = text.split(prefix);
    let mut replaced = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
        match piece[..piece.len() - rest.len()].parse().ok().and_then(&name) {
            Some(name) => replaced.extend([&name, rest]),
            None => replaced.extend([prefix, piece]),
        }
    }
    replaced
}

/// `1 group` or `3 groups`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A site's name, or else the kind and the id.
pub(crate) fn name_of(world: &World, entity: impl Into<Entity>) -> String {
    let entity = entity.into();
    let site = if let Entity::Site(site) = entity { world.site(site) } else { None };
    site.map_or_else(|| entity.to_string(), |site| site.name().into())
}

pub(crate) fn mission(world: &World, name: &str, about: Option<Entity>) -> String {
    about.map_or_else(|| name.into(), |about| format!("{name} {}", name_of(world, about)))
}

/// A task with the names of its sites. `site_at` names the site that a place is in.
pub(crate) fn task(
    task: &Task,
    name: impl Fn(Entity) -> String,
    site_at: impl Fn(Place) -> Option<String>,
) -> String {
    match task {
        Task::Garrison { site, .. } => format!("garrison {}", name((*site).into())),
        Task::Rearm { site, .. } => format!("rearm at {}", name((*site).into())),
        Task::Move { to, .. } => {
            site_at(*to).map_or_else(|| task.to_string(), |it| format!("move to {it}"))
        }
        Task::Load(goods) => format!("load {goods} at {}", name(goods.holder)),
        Task::Deliver(goods) => format!("deliver {goods} to {}", name(goods.holder)),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_is_named_and_a_number_that_is_no_map_is_left() {
        let named = |text| name_maps(["main", "cellar"].into_iter(), text);
        assert_eq!(
            named("move to 1,2 on map 2, then 3,4 on map 9"),
            "move to 1,2 on cellar, then 3,4 on map 9"
        );
        assert_eq!(named("it is on map duty"), "it is on map duty");
    }
}

//! Each join by itself, between the parts that it joins and with no runtime around it.

mod fighting;
mod landing;
mod placement;
mod routing;
mod spawning;

use alife_core::{GroupId, Span};
use alife_navigation::{Change, Edit, MapId, Navigation, Shape};
use alife_spawn::Spawner;
use alife_systems::{Parts, RuntimeSettings};
use alife_terrain::{Area, Cover, Terrain};
use alife_world::{Definition, Event, Group, MapDefinition, NewGroup, SideDefinition, World};

const TICK: Span = Span::from_millis(25);
const ASHORE: [f64; 2] = [500.0, 1000.0];
const AFLOAT: [f64; 2] = [1100.0, 1000.0];

/// Two sides at war on a map of 2 km, whose eastern half is a lake.
fn parts() -> Parts {
    let settings = RuntimeSettings::default();
    let mut definition = Definition::default();
    definition.settings = settings.for_world();
    definition.maps = vec![MapDefinition::new("field", [2000.0, 2000.0])];
    definition.sides = vec![SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")];
    let shore = [[1000.0, 0.0], [2000.0, 0.0], [2000.0, 2000.0], [1000.0, 2000.0]];
    let terrain = Terrain::flat(2000.0, 2000.0).area(Area::new(Cover::Water, shore));
    let mut events = alife_systems::event::Outbox::default();
    events.is_unbounded = true;
    Parts {
        world: World::new(&definition).unwrap(),
        navigation: Navigation::new(terrain.build().unwrap()).unwrap(),
        spawner: Spawner::new(settings.spawn, 1).unwrap(),
        events,
    }
}

fn add(parts: &mut Parts, template: &str, side: &str, at: [f64; 2]) -> GroupId {
    parts.world.edit().add_group(NewGroup::new(template, side, at)).unwrap()
}

fn group(parts: &Parts, id: GroupId) -> Group<'_> {
    parts.world.group(id).unwrap()
}

/// A wall 3 m high, 400 m long, that runs north and south through a point.
fn wall([x, y]: [f64; 2]) -> Edit {
    let line = Shape::line([x, y - 200.0], [x, y + 200.0], 1.0);
    Edit::new(MapId::FIRST, Change::Block, line).height(3.0)
}

/// Shows a join the world's events until no more follow, and gives them.
fn pass_events(parts: &mut Parts, mut on_event: impl FnMut(&mut Parts, &Event)) -> Vec<Event> {
    let (mut all, mut latest) = (Vec::new(), Vec::new());
    parts.world.swap_events(&mut latest);
    while !latest.is_empty() {
        for (_, event) in latest.drain(..) {
            on_event(parts, &event);
            all.push(event);
        }
        parts.world.swap_events(&mut latest);
    }
    all
}

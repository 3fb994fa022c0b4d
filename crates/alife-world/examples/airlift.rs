//! A helicopter lifts a squad to a ridge, and the squad walks on into an enemy patrol.

use alife_world::{
    Definition, Error, Event, MapDefinition, NewGroup, Order, SideDefinition, Span, World,
};

fn main() -> Result<(), Error> {
    let mut definition = Definition::default();
    definition.maps.push(MapDefinition::new("valley", [12_000.0, 6000.0]));
    definition.sides = vec![SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")];
    let mut world = World::new(&definition)?;

    let mut edit = world.edit();
    let flight =
        edit.add_group(NewGroup::new("helicopter", "blue", [1000.0, 1000.0]).key("the flight"))?;
    let squad =
        edit.add_group(NewGroup::new("rifle-squad", "blue", [1200.0, 1000.0]).key("the squad"))?;
    let patrol =
        edit.add_group(NewGroup::new("sentry", "red", [10_000.0, 3800.0]).key("the patrol"))?;
    let helicopter = edit.world().group(flight).and_then(|flight| flight.vehicles().next());
    let helicopter = helicopter.expect("its template has one").id();

    edit.order(patrol, Order::patrol([[10_000.0, 4200.0], [10_000.0, 3800.0]]))?;
    edit.order(flight, Order::hold(Span::from_mins(3)))?;
    edit.order(flight, Order::move_to([9000.0, 4000.0]))?;
    edit.order(flight, Order::unload())?;
    // A passenger's orders wait until it is set down.
    edit.order(squad, Order::board(helicopter))?;
    edit.order(squad, Order::move_to([10_000.0, 4000.0]))?;

    world.advance(Span::from_mins(20));
    for (time, event) in world.drain_events().collect::<Vec<_>>() {
        let name = |group| world.key(group).unwrap_or("someone");
        let news = match event {
            Event::Arrived { group, at, .. } if group != patrol => {
                format!("{} reaches {at}", name(group))
            }
            Event::SetDown { group, .. } => format!("{} is set down", name(group)),
            Event::Met { group, other, distance, .. } => {
                format!("{} sights {} at {distance:.0} m", name(group), name(other))
            }
            _ => continue,
        };
        println!("{:5.0} s  {news}", time.as_secs_f64());
    }
    Ok(())
}

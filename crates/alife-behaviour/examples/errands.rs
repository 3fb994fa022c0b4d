//! Follows five groups, one of each role, for an hour on open ground with no fights.

use std::collections::BTreeMap;

use alife_behaviour::world::{
    Commands, Controller, Definition, Event, MapDefinition, NewGroup, Senses, SideDefinition,
    SiteDefinition, Span, View, World,
};
use alife_behaviour::{Behaviour, Chance, Role, Stock};

struct OpenGround;

impl Senses for OpenGround {}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut cache = SiteDefinition::new("Cache", [1500.0, 1200.0]);
    cache.stock.insert("supplies".into(), 60);
    let mut definition = Definition::default();
    definition.maps.push(MapDefinition::new("plain", [4000.0, 4000.0]));
    definition.sides = vec![SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")];
    definition.sites = vec![
        SiteDefinition::new("Camp", [500.0, 500.0]).owner("blue"),
        SiteDefinition::new("Mill", [1200.0, 400.0]).owner("red"),
        cache,
    ];
    let mut world = World::new(&definition)?;
    for role in Role::ALL {
        let group = NewGroup::new("fire-team", "blue", [500.0, 500.0]);
        world.edit().add_group(group.role(role.name()))?;
    }

    let (mut stock, mut commands) = (Stock::new(), Commands::default());
    let (controller, chance) = (Controller::stock(Stock::NAME), Chance::new(1));
    let mut errands = BTreeMap::new();
    for second in 0..3600 {
        for command in commands.drain() {
            // The world may have changed since it was given. One that is refused is dropped.
            _ = world.edit_as(&controller).apply(command);
        }
        world.advance(Span::from_secs(1));
        let events: Vec<_> = world.drain_events().collect();
        stock.tick(&View::new(&world, &events, &OpenGround, &chance), &mut commands);

        let clock = format!("{:02}:{:02}", second / 60, second % 60);
        for (_, event) in &events {
            if let Event::Captured { site, .. } = event {
                println!("{clock}  {} falls", world.site(*site).map_or("", |site| site.name()));
            }
        }
        for group in world.groups() {
            if let Some(errand) = stock.errand(group.id())
                && errands.insert(group.id(), errand) != Some(errand)
            {
                println!("{clock}  {:<9} {errand}", group.role().unwrap_or_default());
            }
        }
    }
    Ok(())
}

//! The code of the integration guide.

use bevy_alife::runtime::world::Outcome;

use crate::*;

fn living_world(app: &mut App) {
    app.add_plugins(AlifePlugin::default())
        .add_systems(Startup, start)
        .add_systems(Update, (dress, walk));
}

fn start(mut commands: Commands) -> Result {
    let mut runtime = Runtime::builder()
        .map("plain", Map::open(8000.0, 8000.0))
        .side(SideDefinition::new("blue"))
        .build()?;
    let squad = runtime.edit().add_group(NewGroup::new("fire-team", "blue", [3000.0, 1000.0]))?;
    runtime.edit().order(squad, Order::move_to([3030.0, 1020.0]))?;
    commands.insert_resource(Alife::new(runtime));
    let player = Transform::from_xyz(2000.0, 0.0, -1000.0);
    commands.spawn((AlifeObserver::default().player("Ann"), player));
    Ok(())
}

fn dress(appeared: Query<(Entity, &Class), Added<AlifeBody>>, mut commands: Commands) {
    for (entity, class) in &appeared {
        commands.entity(entity).insert(Name::new(class.to_string())); // or a mesh and a collider
    }
}

fn walk(mut bodies: Query<(&mut Transform, &Route), Without<Aboard>>, time: Res<Time>) {
    for (mut body, route) in &mut bodies {
        let next = route.next().unwrap_or(body.translation);
        body.translation = body.translation.move_towards(next, route.speed() * time.delta_secs());
    }
}

#[test]
fn the_guides_game_dresses_a_squad_and_walks_it_to_its_goal() {
    let mut game = Game::with(living_world);
    game.run(40);
    let squad = game.alife().real_groups().next().unwrap();
    let (_, leader) = game.members(squad)[0];
    assert_eq!(game.get::<Name>(leader).as_str(), "squad-leader");
    assert!(game.get::<Transform>(leader).translation.distance(AT_CAMP) > 15.0);
    assert!(game.heard().events.iter().any(|event| {
        matches!(event, Event::World(WorldEvent::OrderEnded { outcome: Outcome::Completed, .. }))
    }));
}

#[test]
fn the_guide_quotes_this_file() {
    let read = |path| {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
    };
    let (guide, code) = (read("../../docs/integration.md"), read("tests/promises/guide.rs"));
    let (_, section) = guide.split_once("\n## Bevy\n").unwrap();
    let blocks: Vec<_> = section.split("```rust\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (block, _) = block.split_once("```").unwrap();
        assert!(code.contains(block), "the guide has code that does not run:\n{block}");
    }
}

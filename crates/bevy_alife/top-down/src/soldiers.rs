//! How the bodies that the plugin spawns look and walk.

use bevy::prelude::*;
use bevy_alife::prelude::*;
use bevy_alife::runtime::Body;

/// Where a body keeps, from its leader.
#[derive(Component)]
struct Station(Vec3);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (dress, show, walk).chain());
}

pub fn colour(allegiance: &Allegiance) -> Color {
    match allegiance.side_name() {
        "blue" => Color::srgb(0.35, 0.65, 1.0),
        "red" => Color::srgb(1.0, 0.25, 0.2),
        _ => Color::WHITE,
    }
}

fn dress(appeared: Query<(Entity, &AlifeBody), Added<AlifeBody>>, mut commands: Commands) {
    for (entity, body) in &appeared {
        let (number, size) = match body.id() {
            Body::Member(id) => (id.get(), vec2(5.0, 5.0)),
            Body::Vehicle(id) => (id.get(), vec2(7.0, 13.0)),
        };
        let station = Vec2::from_angle((number % 64) as f32 * 2.4).extend(0.0) * 12.0;
        commands.entity(entity).insert((Sprite::from_color(Color::NONE, size), Station(station)));
    }
}

fn show(mut bodies: Query<(&mut Sprite, &Allegiance, Has<Dead>, Has<Aboard>)>) {
    for (mut sprite, allegiance, is_dead, is_aboard) in &mut bodies {
        sprite.color = match (is_dead, is_aboard) {
            (_, true) => Color::NONE,
            (true, _) => Color::BLACK,
            _ => colour(allegiance),
        };
    }
}

fn walk(
    mut bodies: Query<(&mut Transform, &Route, &Allegiance, &Station), Without<Aboard>>,
    time: Res<Time>,
) {
    for (mut body, route, allegiance, station) in &mut bodies {
        let Some(next) = route.next() else { continue };
        let goal = if allegiance.is_leader() { next } else { next + station.0 };
        if let Some(ahead) = (goal - body.translation).truncate().try_normalize() {
            body.rotation = Quat::from_rotation_arc_2d(Vec2::Y, ahead);
        }
        body.translation = body.translation.move_towards(goal, route.speed() * time.delta_secs());
    }
}

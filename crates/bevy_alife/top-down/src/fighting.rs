//! Fights on screen are the game's. All that the plugin sees of them is `Health`.

use bevy::prelude::*;
use bevy_alife::prelude::*;

use crate::player::Player;
use crate::soldiers::colour;

/// In metres, and in shares of a whole body each second.
const SOLDIERS_RANGE: f32 = 100.0;
const SOLDIERS_DAMAGE: f32 = 0.05;
const PLAYERS_RANGE: f32 = 140.0;
const PLAYERS_DAMAGE: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, shoot);
}

fn shoot(
    fighters: Query<(Entity, &Transform, Option<&Allegiance>), With<Health>>,
    out_of_reach: Query<(), Or<(With<Dead>, With<Aboard>)>>,
    mut healths: Query<&mut Health>,
    player: Single<Entity, With<Player>>,
    (keys, time): (Res<ButtonInput<KeyCode>>, Res<Time>),
    mut gizmos: Gizmos,
) -> Result {
    let side = |allegiance: Option<&Allegiance>| match allegiance.map(Allegiance::side_name) {
        None | Some("blue") => Some(true),
        Some("red") => Some(false),
        _ => None,
    };
    let standing: Vec<_> = (fighters.iter())
        .filter(|&(entity, _, of)| !out_of_reach.contains(entity) && side(of).is_some())
        .map(|(entity, transform, of)| (entity, transform.translation.truncate(), of))
        .collect();
    for &(shooter, from, allegiance) in &standing {
        let (range, damage) = match shooter == *player {
            true if keys.pressed(KeyCode::Space) => (PLAYERS_RANGE, PLAYERS_DAMAGE),
            true => continue,
            false => (SOLDIERS_RANGE, SOLDIERS_DAMAGE),
        };
        let enemies = standing.iter().filter(|other| side(other.2) != side(allegiance));
        let nearest = enemies.min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)));
        if let Some(&(target, to, _)) = nearest.filter(|it| it.1.distance(from) <= range) {
            healths.get_mut(target)?.damage(damage * time.delta_secs(), shooter);
            gizmos.line_2d(from, to, allegiance.map_or(Color::WHITE, colour).with_alpha(0.5));
        }
    }
    Ok(())
}

//! The runtime's debug shapes, as gizmos.

use alife_runtime::{Layer, MapId, Mark, Place, Point};
use bevy_app::{App, Plugin, Update};
use bevy_color::{Alpha, Color};
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::{AppGizmoBuilder, GizmoConfigGroup, Gizmos};
use bevy_math::DVec3;
use bevy_reflect::Reflect;

use crate::Alife;

/// Draws [`AlifeGizmos`]. It needs Bevy's `GizmoPlugin`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AlifeGizmosPlugin;

/// What to draw. Change it, or turn it off, through Bevy's `GizmoConfigStore`.
///
/// Each side has its own hue, and what is virtual is faded. Drawing reads every group each frame.
#[derive(GizmoConfigGroup, Reflect, Debug, Clone)]
#[reflect(opaque, no_auto_register)]
#[non_exhaustive]
pub struct AlifeGizmos {
    /// By default, all but the route grid.
    pub layers: Vec<Layer>,
    /// By default, the first.
    pub map: MapId,
    /// The radius of a group's dot, in metres.
    pub dot_radius: f64,
}

impl Default for AlifeGizmos {
    fn default() -> Self {
        Self { layers: Layer::CHANGING.to_vec(), map: MapId::FIRST, dot_radius: 8.0 }
    }
}

impl Plugin for AlifeGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<AlifeGizmos>()
            .add_systems(Update, draw.run_if(resource_exists::<Alife>));
    }
}

fn draw(alife: Res<Alife>, mut gizmos: Gizmos<AlifeGizmos>) {
    let AlifeGizmos { layers, map, dot_radius } = gizmos.config_ext;
    let on_ground = |point: Point| {
        let position = alife.coordinates.to_host(Place::new(*map, point));
        position.ok().map(|position| DVec3::from(position).as_vec3())
    };
    let (mut points, is_enabled) = (Vec::new(), gizmos.config.enabled);
    for &layer in layers.iter().filter(|_| is_enabled) {
        alife.overlay(layer, *map, |mark| {
            mark.figure.outline(*dot_radius, &mut points);
            gizmos.linestrip(points.drain(..).filter_map(on_ground), colour(layer, mark));
        });
    }
}

fn colour(layer: Layer, mark: Mark) -> Color {
    let colour = match (mark.side, layer) {
        // From blue, in golden angles, which keeps any number of hues apart.
        (Some(side), _) => Color::hsl((220.0 + 137.5 * side.index() as f32) % 360.0, 0.9, 0.5),
        (None, Layer::Fights) => Color::hsl(35.0, 1.0, 0.55),
        (None, Layer::Hordes) => Color::hsl(290.0, 0.8, 0.6),
        (None, Layer::ReleaseRings | Layer::RouteGrid(_)) => Color::hsl(0.0, 0.0, 0.35),
        (None, _) => Color::WHITE,
    };
    colour.with_alpha(mark.weight)
}

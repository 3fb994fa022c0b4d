//! The runtime's debug shapes, as gizmos.

use alife_runtime::{Figure, Layer, MapId, Mark, Place, Point};
use bevy_app::{App, Plugin, Update};
use bevy_color::{Alpha, Color};
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::{AppGizmoBuilder, GizmoConfigGroup, Gizmos};
use bevy_math::DVec3;
use bevy_reflect::Reflect;

use crate::Alife;

/// A line is cut into pieces about this long, in metres, so that it follows the ground.
const PIECE: f64 = 50.0;
const MOST_PIECES: f64 = 64.0;
const FEWEST_CORNERS: f64 = 12.0;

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
            outline(mark.figure, *dot_radius, &mut points);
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

fn outline(figure: Figure, dot_radius: f64, points: &mut Vec<Point>) {
    match figure {
        Figure::Dot(centre) => circle(centre, dot_radius, points),
        Figure::Circle { centre, radius } => circle(centre, radius, points),
        Figure::Line { from, to } => line(from, to, points),
        Figure::Rectangle { low, high } => {
            let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y), low];
            corners.windows(2).for_each(|side| line(side[0], side[1], points));
        }
        _ => {}
    }
}

fn circle(centre: Point, radius: f64, points: &mut Vec<Point>) {
    // So many corners keep each side within half a metre of the true circle.
    let corners = (radius.sqrt() * 3.2).ceil().clamp(FEWEST_CORNERS, 2.0 * MOST_PIECES);
    let corner = |at: u32| centre + Point::from_heading(360.0 * f64::from(at) / corners) * radius;
    points.extend((0..=corners as u32).map(corner));
}

fn line(from: Point, to: Point, points: &mut Vec<Point>) {
    let pieces = (from.distance(to) / PIECE).ceil().clamp(1.0, MOST_PIECES);
    points.extend((0..=pieces as u32).map(|at| from.lerp(to, f64::from(at) / pieces)));
}

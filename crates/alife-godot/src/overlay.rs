//! The runtime's debug shapes, as lines to draw.

use alife_runtime::{Layer, MapId, Mark, Place, Runtime};
use godot::prelude::*;

use crate::space::Space;

/// In metres.
const DOT_RADIUS: f64 = 8.0;

fn colour(layer: Layer, mark: Mark) -> Color {
    let (hue, saturation) = match (mark.side, layer) {
        // From blue, in golden angles, which keeps any number of hues apart.
        (Some(side), _) => ((220.0 + 137.5 * side.index() as f64) % 360.0, 0.9),
        (None, Layer::Fights) => (35.0, 1.0),
        (None, Layer::Hordes) => (290.0, 0.6),
        (None, _) => (0.0, 0.0),
    };
    Color::from_hsv(hue / 360.0, saturation, 1.0).with_alpha(mark.weight)
}

/// Both ends of every line, and a colour for each end.
pub(crate) fn lines(
    runtime: &Runtime,
    space: &Space,
    layers: &[Layer],
    map: MapId,
) -> (PackedVector3Array, PackedColorArray) {
    let (mut ends, mut colours, mut outline) = (Vec::new(), Vec::new(), Vec::new());
    for &layer in layers {
        runtime.overlay(layer, map, |mark| {
            mark.figure.outline(DOT_RADIUS, &mut outline);
            let on_ground = outline
                .drain(..)
                .filter_map(|at| space.coordinates.to_host(Place::new(map, at)).ok());
            let points: Vec<_> =
                on_ground.map(|at| Vector3::from_array(at.map(|part| part as f32))).collect();
            ends.extend(points.windows(2).flatten());
            colours.resize(ends.len(), colour(layer, mark));
        });
    }
    (ends.into(), colours.into())
}

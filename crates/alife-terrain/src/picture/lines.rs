//! Rivers and roads, at their true width or as wide as they need to be seen.

use super::Picture;
use super::colour::{Colour, hex};
use super::ground::Painter;
use super::stroke::Stroke;
use crate::noise::ease;
use crate::{Road, RoadClass, Structure, Terrain};

const RIVER: Colour = hex(0x5B9BC0);
const CASING: Colour = hex(0x5E5140);
const BRIDGE: Colour = hex(0x2F2A24);

/// Each class, its colour, its least width in pixels close up, and the metres to a pixel by which
/// it has faded away.
const ROADS: [(RoadClass, Colour, f64, f64); 5] = [
    (RoadClass::Path, hex(0x8A7354), 0.6, 25.0),
    (RoadClass::Track, hex(0x8A7354), 0.9, 90.0),
    (RoadClass::Minor, hex(0xFBF8EE), 1.2, 400.0),
    (RoadClass::Main, hex(0xFBEFC4), 2.0, 2000.0),
    (RoadClass::Highway, hex(0xF0C987), 2.8, 8000.0),
];

pub(super) fn draw(picture: &mut Picture, terrain: &Terrain, painter: &Painter<'_>) {
    let (view, pixels) = (picture.view, &mut picture.pixels);
    for (is_dry, opacity) in [(true, 0.3), (false, 1.0)] {
        let mut stroke = Stroke::new(view);
        for river in terrain.rivers().iter().filter(|river| (river.depth == 0.0) == is_dry) {
            let width = river.width / view.scale;
            stroke.add(&river.points, width.max((2.2 * libm::sqrt(width)).min(2.5)));
        }
        stroke.paint(pixels, RIVER, |at| opacity * painter.land_share(at));
    }

    let thinning = libm::cbrt(10.0 / view.scale).clamp(0.4, 1.0);
    let mut layer = |colour, opacity: f64, width: &dyn Fn(&Road) -> Option<f64>| {
        let mut stroke = Stroke::new(view);
        for road in terrain.roads() {
            width(road).into_iter().for_each(|width| stroke.add(&road.points, width));
        }
        stroke.paint(pixels, colour, |_| opacity);
    };
    let width =
        |road: &Road| (road.width / view.scale).max(ROADS[road.class as usize].2 * thinning);
    let is_cased = |road: &Road| road.class >= RoadClass::Minor && width(road) > 1.15;
    let on = |road: &Road, structure| road.structure == structure;
    layer(CASING, 0.25, &|road| on(road, Structure::Tunnel).then(|| width(road)));
    layer(CASING, 0.45, &|road| {
        (!on(road, Structure::Tunnel) && is_cased(road)).then(|| width(road) + 1.3)
    });
    let close_up = ease(40.0, 10.0, view.scale);
    layer(BRIDGE, 0.85 * close_up, &|road| on(road, Structure::Bridge).then(|| width(road) + 2.4));
    for (class, colour, _, gone) in ROADS {
        let opacity = ease(gone, 0.0, view.scale);
        layer(colour, opacity, &|road| {
            (road.class == class && !on(road, Structure::Tunnel)).then(|| width(road))
        });
    }
}

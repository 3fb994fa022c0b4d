//! Cuts features to the map. What lies on the map already comes back unchanged.

use alloc::vec::Vec;

use alife_core::Point;

use crate::feature::{Area, Features, River, Road};

pub(crate) fn is_within(at: Point, size: Point) -> bool {
    (0.0..=size.x).contains(&at.x) && (0.0..=size.y).contains(&at.y)
}

/// The nearest point of the map; NaN counts as 0.
#[inline]
pub(crate) fn nearest_within(at: Point, size: Point) -> Point {
    Point::new(at.x.max(0.0).min(size.x), at.y.max(0.0).min(size.y))
}

/// Liang and Barsky's method: the shares of the way at which a segment enters and leaves the map.
pub(crate) fn shares_within(from: Point, to: Point, size: Point) -> Option<(f64, f64)> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (start, step, limit) in [(from.x, to.x - from.x, size.x), (from.y, to.y - from.y, size.y)] {
        if step != 0.0 {
            let (low, high) = (-start / step, (limit - start) / step);
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
        } else if !(0.0..=limit).contains(&start) {
            return None;
        }
    }
    (enter <= leave).then_some((enter, leave))
}

fn pieces_within(line: &[Point], size: Point) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for pair in line.windows(2) {
        let Some((enter, leave)) = shares_within(pair[0], pair[1], size) else { continue };
        let cut = |end: Point, share: f64| match is_within(end, size) {
            true => end,
            false => nearest_within(pair[0].lerp(pair[1], share), size),
        };
        let (start, end) = (cut(pair[0], enter), cut(pair[1], leave));
        match pieces.last_mut() {
            Some(piece) if piece.last() == Some(&start) => piece.push(end),
            _ => pieces.push(alloc::vec![start, end]),
        }
    }
    pieces
}

/// Sutherland and Hodgman's method, one side of the map at a time.
fn ring_within(mut ring: Vec<Point>, size: Point) -> Vec<Point> {
    if ring.iter().all(|at| is_within(*at, size)) {
        return ring;
    }
    let sides: [&dyn Fn(Point) -> f64; 4] =
        [&|at| at.x, &|at| size.x - at.x, &|at| at.y, &|at| size.y - at.y];
    for inset in sides {
        let mut kept = Vec::new();
        for (from, to) in edges(&ring) {
            if inset(from) >= 0.0 {
                kept.push(from);
            }
            if (inset(from) >= 0.0) != (inset(to) >= 0.0) {
                kept.push(from.lerp(to, inset(from) / (inset(from) - inset(to))));
            }
        }
        ring = kept;
    }
    ring.into_iter().map(|at| nearest_within(at, size)).collect()
}

/// Each edge of a ring, the closing one included.
pub(crate) fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

impl Features {
    /// The parts on a map of that size. Lines of one point and rings of two are dropped.
    pub(crate) fn clipped(self, size: Point) -> Self {
        let mut kept = Self { towns: self.towns, ..Self::default() };
        kept.towns.retain(|town| is_within(town.at, size));
        for road in self.roads {
            let pieces = pieces_within(&road.points, size).into_iter();
            kept.roads.extend(pieces.map(|points| Road { points, ..road }));
        }
        for river in self.rivers {
            let pieces = pieces_within(&river.points, size).into_iter();
            kept.rivers.extend(pieces.map(|points| River { points, ..river }));
        }
        for area in self.areas {
            let rings = area.rings.into_iter().map(|ring| ring_within(ring, size));
            let rings: Vec<_> = rings.filter(|ring| ring.len() > 2).collect();
            if !rings.is_empty() {
                kept.areas.push(Area { rings, ..area });
            }
        }
        kept
    }
}

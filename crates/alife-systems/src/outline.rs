//! A debug shape as one line through some points, for a host that draws only lines.

use alife_core::Point;

use crate::Figure;

/// A line is cut into pieces about this long, in metres, so that it follows the ground.
const PIECE: f64 = 50.0;
const MOST_PIECES: f64 = 64.0;
const FEWEST_CORNERS: f64 = 12.0;

impl Figure {
    /// Adds the points of its outline, near enough together for a line through them to follow the ground.
    /// A dot is a circle of `dot_radius` metres.
    pub fn outline(self, dot_radius: f64, points: &mut Vec<Point>) {
        match self {
            Self::Dot(centre) => circle(centre, dot_radius, points),
            Self::Circle { centre, radius } => circle(centre, radius, points),
            Self::Line { from, to } => line(from, to, points),
            Self::Rectangle { low, high } => {
                let corners =
                    [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y), low];
                corners.windows(2).for_each(|side| line(side[0], side[1], points));
            }
        }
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

//! Which part of a straight leg lies in a shape.

use crate::{Point, Shape};

/// A part of a line, from one distance along it to another, in metres.
type Interval = [f64; 2];

impl Shape {
    /// The metres from `start` at which a leg enters and leaves it, if the leg meets it. Every
    /// shape is convex, so there is only one such part.
    pub fn overlap(&self, start: Point, end: Point) -> Option<[f64; 2]> {
        if !self.meets_leg(start, end) {
            return None;
        }
        let length = start.distance(end);
        if length == 0.0 {
            return Some([0.0; 2]);
        }
        let (heading, (from, to, radius)) = ((end - start) / length, self.spine());
        let on_line = match self {
            Self::Rectangle(_) => common(
                between(start.x, heading.x, [from.x, to.x]),
                between(start.y, heading.y, [from.y, to.y]),
            ),
            Self::Circle { .. } | Self::Line { .. } => {
                let [first, last] =
                    [from, to].map(|centre| in_disc(start, heading, centre, radius));
                let parts = [first, last, in_strip(start, heading, [from, to], radius)];
                parts.into_iter().flatten().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            }
        };
        // Rounding can lose a leg that only grazes the shape, which it then does at a corner or an end.
        let grazed = || {
            let corners = match self {
                Self::Rectangle(bounds) => bounds.corners(),
                Self::Circle { .. } | Self::Line { .. } => [from, to, from, to],
            };
            let aside = |at: &Point| at.distance_to_segment(start, end);
            let corner = corners.into_iter().min_by(|a, b| aside(a).total_cmp(&aside(b)));
            [corner.unwrap_or(from).nearest_on_segment(start, end).distance(start); 2]
        };
        Some(on_line.unwrap_or_else(grazed).map(|metres| metres.clamp(0.0, length)))
    }
}

fn common(a: Option<Interval>, b: Option<Interval>) -> Option<Interval> {
    let (a, b) = a.zip(b)?;
    Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|[enters, leaves]| enters <= leaves)
}

/// Where a value that starts at `value` and changes by `rate` a metre is within limits.
fn between(value: f64, rate: f64, [low, high]: [f64; 2]) -> Option<Interval> {
    if rate == 0.0 {
        return (low..=high).contains(&value).then_some([f64::NEG_INFINITY, f64::INFINITY]);
    }
    let [a, b] = [low, high].map(|limit| (limit - value) / rate);
    Some([a.min(b), a.max(b)])
}

fn in_disc(start: Point, heading: Point, centre: Point, radius: f64) -> Option<Interval> {
    let (along, aside) = (heading.dot(centre - start), heading.perp_dot(centre - start));
    (aside.abs() <= radius).then(|| {
        let half = libm::sqrt(radius * radius - aside * aside);
        [along - half, along + half]
    })
}

/// The strip has square ends.
fn in_strip(start: Point, heading: Point, [from, to]: [Point; 2], radius: f64) -> Option<Interval> {
    let length = Some(from.distance(to)).filter(|length| *length > 0.0)?;
    let axis = (to - from) / length;
    common(
        between(axis.dot(start - from), axis.dot(heading), [0.0, length]),
        between(axis.perp_dot(start - from), axis.perp_dot(heading), [-radius, radius]),
    )
}

//! Which roads or rivers lie over a point.

use alloc::vec::Vec;

use alife_core::Point;

use super::{Buckets, check_room, layout, touched};
use crate::Error;
use crate::rectangle::Rectangle;

#[derive(Clone, Copy)]
struct Segment {
    ends: [Point; 2],
    half_width: f64,
    line: u32,
}

impl Segment {
    #[inline]
    fn covers(&self, at: Point) -> bool {
        let (along, offset) = (self.ends[1] - self.ends[0], at - self.ends[0]);
        let share = (offset.dot(along) / along.dot(along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        offset.distance_squared(along * share) <= self.half_width * self.half_width
    }
}

#[derive(Clone)]
pub(crate) struct LineIndex {
    segments: Vec<Segment>,
    buckets: Buckets<u32>,
}

impl LineIndex {
    /// Indexes lines, each given as its points and its width.
    pub(crate) fn new<'a>(
        size: Point,
        lines: impl Iterator<Item = (&'a [Point], f64)>,
    ) -> Result<Self, Error> {
        let mut segments = Vec::new();
        for (line, (points, width)) in (0..).zip(lines) {
            let half_width = width / 2.0;
            let segment = |pair: &[Point]| Segment { ends: [pair[0], pair[1]], half_width, line };
            segments.extend(points.windows(2).map(segment));
        }
        let layout = layout(size, segments.len());
        let mut pairs = Vec::new();
        for (number, segment) in (0..).zip(&segments) {
            for (row, columns) in touched(&layout, segment.ends, segment.half_width) {
                pairs
                    .extend(columns.map(|column| ((row * layout.columns + column) as u32, number)));
            }
            check_room(pairs.len())?;
        }
        Ok(Self { segments, buckets: Buckets::new(layout, &pairs) })
    }

    /// The lines over a point of the map, in order. One may come more than once.
    #[inline]
    pub(crate) fn at(&self, at: Point) -> impl Iterator<Item = usize> + '_ {
        let near = self.buckets.at(at).iter().map(|number| &self.segments[*number as usize]);
        near.filter(move |segment| segment.covers(at)).map(|segment| segment.line as usize)
    }

    /// Each segment that may touch a rectangle, with its line, perhaps more than once.
    pub(crate) fn near(&self, within: Rectangle) -> impl Iterator<Item = (usize, [Point; 2])> + '_ {
        let near = self.buckets.within(within).map(|number| &self.segments[*number as usize]);
        near.filter(move |segment| within.may_meet(segment.ends, segment.half_width))
            .map(|segment| (segment.line as usize, segment.ends))
    }

    /// Visits each line that touches a rectangle, perhaps more than once, and says whether that
    /// segment of it fills the rectangle.
    #[inline]
    pub(crate) fn touching(&self, within: Rectangle, mut visit: impl FnMut(usize, bool)) {
        self.buckets.within(within).for_each(|number| {
            let segment = &self.segments[*number as usize];
            if !within.may_meet(segment.ends, segment.half_width) {
                return;
            }
            let covered = within.corners().iter().filter(|corner| segment.covers(**corner)).count();
            let ends_beside =
                || segment.ends.iter().any(|end| segment.covers(within.nearest_to(*end)));
            if covered > 0 || within.meets(segment.ends) || ends_beside() {
                visit(segment.line as usize, covered == 4);
            }
        });
    }
}

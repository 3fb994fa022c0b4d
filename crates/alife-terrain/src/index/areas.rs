//! Which areas hold a point.
//!
//! A bucket that no edge touches is wholly inside an area or wholly outside it. In the others a ray
//! is cast against those edges of the area that reach the bucket's row.

use alloc::vec::Vec;

use alife_core::Point;

use super::{Buckets, check_room, layout, touched};
use crate::clip::edges;
use crate::rectangle::Rectangle;
use crate::{Area, Error};

/// An area in one bucket, with the edges to test: none if it fills the bucket.
#[derive(Clone, Copy, Default)]
struct Patch {
    area: u32,
    edges: [u32; 2],
}

#[derive(Clone)]
pub(crate) struct AreaIndex {
    edges: Vec<[Point; 2]>,
    buckets: Buckets<Patch>,
}

/// Whether a ray from the point to the east crosses an odd number of edges.
#[inline]
fn encloses(edges: &[[Point; 2]], at: Point) -> bool {
    let crossed = |[a, b]: &&[Point; 2]| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.iter().filter(crossed).count() % 2 == 1
}

impl AreaIndex {
    /// Indexes those areas that are `wanted`.
    pub(crate) fn new(
        size: Point,
        areas: &[Area],
        wanted: impl Fn(&Area) -> bool,
    ) -> Result<Self, Error> {
        let areas = || (0..).zip(areas).filter(|(_, area)| wanted(area));
        let layout = layout(size, areas().flat_map(|(_, area)| &area.rings).map(Vec::len).sum());
        let (mut row_edges, mut pairs, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for (area, Area { rings, .. }) in areas() {
            spans.clear();
            for (from, to) in rings.iter().flat_map(|ring| edges(ring)) {
                // Two areas that share an edge must round it alike, whichever way each runs.
                let (from, to) =
                    if (to.y, to.x) < (from.y, from.x) { (to, from) } else { (from, to) };
                let rows = touched(&layout, [from, to], 0.0);
                spans.extend(rows.map(|(row, columns)| (row, columns.into_inner(), [from, to])));
                check_room(spans.len() + row_edges.len())?;
            }
            spans.sort_by_key(|(row, columns, _)| (*row, *columns));
            for in_row in spans.chunk_by(|a, b| a.0 == b.0) {
                let (row_start, first_edge) = (in_row[0].0 * layout.columns, row_edges.len());
                row_edges.extend(in_row.iter().map(|(_, _, edge)| *edge));
                let border = Patch { area, edges: [first_edge as u32, row_edges.len() as u32] };
                let mut next = row_start + in_row[0].1.0;
                for (_, (west, east), _) in in_row {
                    let (west, east) = (row_start + west, row_start + east);
                    if next < west && encloses(&row_edges[first_edge..], layout.centre(next)) {
                        let whole = Patch { area, edges: [0; 2] };
                        pairs.extend((next..west).map(|bucket| (bucket as u32, whole)));
                    }
                    pairs.extend((next.max(west)..=east).map(|bucket| (bucket as u32, border)));
                    next = next.max(east + 1);
                }
                check_room(pairs.len())?;
            }
        }
        Ok(Self { edges: row_edges, buckets: Buckets::new(layout, &pairs) })
    }

    /// The areas that hold a point of the map, in order.
    #[inline]
    pub(crate) fn at(&self, at: Point) -> impl Iterator<Item = usize> + '_ {
        let holds = move |Patch { edges: [first, end], .. }: &&Patch| {
            first == end || encloses(&self.edges[*first as usize..*end as usize], at)
        };
        self.buckets.at(at).iter().filter(holds).map(|patch| patch.area as usize)
    }

    /// Whether no area so much as comes near a rectangle.
    #[inline]
    pub(crate) fn is_clear_of(&self, within: Rectangle) -> bool {
        self.edges.is_empty() || self.buckets.within(within).next().is_none()
    }

    /// The edges that enter a rectangle, each with its area and perhaps more than once.
    #[inline]
    pub(crate) fn edges_in(
        &self,
        within: Rectangle,
    ) -> impl Iterator<Item = (usize, [Point; 2])> + '_ {
        // Rounding can put a point on the wrong side of an edge that passes this close.
        let margin = Point::new(1e-7, 1e-7);
        let near = Rectangle { low: within.low - margin, high: within.high + margin };
        self.buckets.within(within).flat_map(move |Patch { area, edges: [first, end] }| {
            let edges = self.edges[*first as usize..*end as usize].iter();
            edges.filter(move |edge| near.meets(**edge)).map(|edge| (*area as usize, *edge))
        })
    }

    /// Whether the areas around a rectangle have this edge an even number of times in all.
    pub(crate) fn is_seam(&self, edge: [Point; 2], within: Rectangle) -> bool {
        let copies = |Patch { area, edges: [first, end] }: &Patch| {
            let edges = self.edges[*first as usize..*end as usize].iter();
            Some((*area, edges.filter(|it| **it == edge).count())).filter(|(_, count)| *count > 0)
        };
        let patches = || self.buckets.within(within).filter_map(copies);
        let first_of_each_area = patches()
            .enumerate()
            .filter(|(seen, (area, _))| patches().take(*seen).all(|(other, _)| other != *area));
        first_of_each_area.map(|(_, (_, count))| count).sum::<usize>() % 2 == 0
    }
}

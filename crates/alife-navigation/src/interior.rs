//! Routes along the links of a graph of places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_core::Point;

use crate::edit::Edits;
use crate::shape::nearest_on_leg;

/// A point this many metres from a link is on it.
pub(crate) const LINK_REACH: f64 = 1.0;

#[derive(Debug, Clone)]
pub(crate) struct Interior {
    points: Vec<Point>,
    /// Every link, then each place linked to itself so that a lone one can be stood on.
    links: Vec<[u32; 2]>,
    /// The places that each place has an unblocked link to.
    ways: Vec<Vec<u32>>,
    regions: Vec<u32>,
}

/// A point on a link, and the ends of the link that can be walked to from it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Footing {
    pub(crate) at: Point,
    link: usize,
    ends: [Option<u32>; 2],
}

impl Interior {
    pub(crate) fn new(points: &[Point], links: &[[u32; 2]], edits: &Edits) -> Self {
        let mut ways = vec![Vec::new(); points.len()];
        for &[a, b] in links {
            if !edits.blocks_leg(points[a as usize], points[b as usize]) {
                ways[a as usize].push(b);
                ways[b as usize].push(a);
            }
        }
        let mut regions = vec![u32::MAX; points.len()];
        for seed in 0..points.len() as u32 {
            let mut stack = vec![seed];
            while let Some(place) = stack.pop() {
                if regions[place as usize] == u32::MAX {
                    regions[place as usize] = seed;
                    stack.extend(&ways[place as usize]);
                }
            }
        }
        let links =
            links.iter().copied().chain((0..points.len() as u32).map(|it| [it; 2])).collect();
        Self { points: points.to_vec(), links, ways, regions }
    }

    /// The work of looking at every link once.
    pub(crate) fn work(&self) -> u64 {
        1 + self.links.len() as u64 / 4
    }

    /// The nearest point of any link, or of one that leads into `region`.
    pub(crate) fn footing(&self, edits: &Edits, at: Point, region: Option<u32>) -> Option<Footing> {
        let mut best: Option<Footing> = None;
        for (link, ends) in self.links.iter().enumerate() {
            let [a, b] = ends.map(|end| self.points[end as usize]);
            let on = nearest_on_leg(at, a, b);
            if best.is_some_and(|best| best.at.distance_squared(at) <= on.distance_squared(at)) {
                continue;
            }
            let leads = |end: &u32| {
                region.is_none_or(|region| self.regions[*end as usize] == region)
                    && !edits.blocks_leg(on, self.points[*end as usize])
            };
            let ends = ends.map(|end| Some(end).filter(leads));
            if ends != [None; 2] {
                best = Some(Footing { at: on, link, ends });
            }
        }
        best
    }

    pub(crate) fn region(&self, footing: Footing) -> u32 {
        footing.ends[0].or(footing.ends[1]).map_or(u32::MAX, |end| self.regions[end as usize])
    }

    pub(crate) fn is_on_a_link(&self, at: Point) -> bool {
        self.links.iter().any(|ends| {
            let [a, b] = ends.map(|end| self.points[end as usize]);
            at.distance_to_segment(a, b) <= LINK_REACH
        })
    }

    /// Calls `pass` with each place on the shortest way between two footings of one region.
    pub(crate) fn walk(&self, from: Footing, to: Footing, mut pass: impl FnMut(Point)) {
        if from.link == to.link {
            return;
        }
        let point = |place: u32| self.points[place as usize];
        // Searched from the goal, so that each place knows the next one toward it.
        let mut onward = vec![None; self.points.len()];
        let entry = |metres: f64, place: u32, next: u32| Reverse((metres.to_bits(), place, next));
        let last_legs = to.ends.into_iter().flatten();
        let mut open: BinaryHeap<_> =
            last_legs.map(|end| entry(point(end).distance(to.at), end, end)).collect();
        while let Some(Reverse((metres, place, next))) = open.pop() {
            if onward[place as usize].is_none() {
                let metres = f64::from_bits(metres);
                onward[place as usize] = Some((metres, next));
                let back = |to: &u32| entry(metres + point(place).distance(point(*to)), *to, place);
                open.extend(self.ways[place as usize].iter().map(back));
            }
        }
        let whole = |end: u32| Some((onward[end as usize]?.0 + from.at.distance(point(end)), end));
        let first =
            from.ends.into_iter().flatten().filter_map(whole).min_by(|a, b| a.0.total_cmp(&b.0));
        let mut place = first.map(|(_, end)| end);
        while let Some(here) = place {
            pass(point(here));
            place = onward[here as usize].map(|(_, next)| next).filter(|next| *next != here);
        }
    }
}

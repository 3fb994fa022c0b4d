//! Routes along the links of a graph of places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alife_core::Point;

use crate::edit::Edits;

/// A point this many metres from a link is on it.
pub(crate) const LINK_REACH: f64 = 1.0;

/// The metres between the spots along a link.
const SPOT_STEP: f64 = 0.5;
/// How far to each side of a link spots are offered, in metres.
const SPOT_ASIDE: f64 = 0.9;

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
pub(crate) struct LinkPosition {
    pub(crate) at: Point,
    link: usize,
    ends: [Option<u32>; 2],
}

/// How far a search for a spot has got along one link. The one that has come least far goes next.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SpotCursor {
    steps_in_all: u64,
    /// The place that it left, unless it began on this link.
    left: Option<u32>,
    ahead: u32,
    steps: u32,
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

    /// The nearest point of any link that no block cuts `at` off from, or the nearest of a link that
    /// leads into `region`.
    pub(crate) fn footing(
        &self,
        edits: &Edits,
        at: Point,
        region: Option<u32>,
    ) -> Option<LinkPosition> {
        let mut best: Option<LinkPosition> = None;
        for (link, ends) in self.links.iter().enumerate() {
            let [a, b] = ends.map(|end| self.points[end as usize]);
            let on = at.nearest_on_segment(a, b);
            if best.is_some_and(|best| best.at.distance_squared(at) <= on.distance_squared(at)) {
                continue;
            }
            let leads = |end: &u32| {
                region.is_none_or(|region| self.regions[*end as usize] == region)
                    && !edits.blocks_leg(on, self.points[*end as usize])
            };
            let ends = ends.map(|end| Some(end).filter(leads));
            let is_near_side = || !edits.blocks_leg(at, on) || edits.blocks_point(at);
            let fits = match region {
                Some(_) => ends != [None; 2],
                None => !edits.blocks_point(on) && is_near_side(),
            };
            if fits {
                best = Some(LinkPosition { at: on, link, ends });
            }
        }
        best
    }

    pub(crate) fn region(&self, footing: LinkPosition) -> u32 {
        // A stretch between two blocks is a region of its own.
        let own = u32::MAX - footing.link as u32;
        footing.ends[0].or(footing.ends[1]).map_or(own, |end| self.regions[end as usize])
    }

    pub(crate) fn is_on_a_link(&self, at: Point) -> bool {
        self.links.iter().any(|ends| {
            let [a, b] = ends.map(|end| self.points[end as usize]);
            at.distance_to_segment(a, b) <= LINK_REACH
        })
    }

    /// Whether the links lead from one point to the other in a straight line that nothing blocks.
    /// A point beside the links counts as on the nearest.
    pub(crate) fn is_straight_between(&self, edits: &Edits, from: Point, to: Point) -> bool {
        let Some((from, to)) = self.footing(edits, from, None).zip(self.footing(edits, to, None))
        else {
            return false;
        };
        let mut is_straight =
            self.region(from) == self.region(to) && !edits.blocks_leg(from.at, to.at);
        if is_straight {
            self.walk(from, to, |bend| {
                is_straight &= bend.distance_to_segment(from.at, to.at) <= LINK_REACH;
            });
        }
        is_straight
    }

    /// Offers spots on and beside the links, nearest first by the way there, until one is accepted.
    pub(crate) fn find_spot(
        &self,
        edits: &Edits,
        from: LinkPosition,
        mut accept: impl FnMut(Point) -> bool,
    ) -> Option<Point> {
        let point = |place: u32| self.points[place as usize];
        let mut offer = |on_link: Point, aside: &[Point]| {
            let spots = aside.iter().map(|offset| on_link + *offset);
            spots.filter(|spot| !edits.blocks_leg(on_link, *spot)).find(|spot| accept(*spot))
        };
        if let Some(spot) = offer(from.at, &[Point::default()]) {
            return Some(spot);
        }
        let first = |ahead| Reverse(SpotCursor { steps_in_all: 0, left: None, ahead, steps: 1 });
        let mut walkers = BinaryHeap::from(self.links[from.link].map(first));
        let mut reached = vec![false; self.points.len()];
        let around: [Point; 8] =
            std::array::from_fn(|at| Point::from_heading(at as f64 * 45.0) * SPOT_ASIDE);
        while let Some(Reverse(SpotCursor { steps_in_all, left, ahead, steps })) = walkers.pop() {
            let steps_in_all = steps_in_all + 1;
            let (start, end) = (left.map_or(from.at, point), point(ahead));
            let (metres, length) = (f64::from(steps) * SPOT_STEP, start.distance(end));
            let is_cut_off = edits.blocks_leg(start, start.lerp(end, (metres / length).min(1.0)));
            let found = if is_cut_off {
                None
            } else if metres < length {
                walkers.push(Reverse(SpotCursor { steps_in_all, left, ahead, steps: steps + 1 }));
                let along = (end - start) * (1.0 / length);
                let aside = -along.perp() * SPOT_ASIDE;
                offer(start + along * metres, &[Point::default(), aside, aside * -1.0])
            } else if std::mem::replace(&mut reached[ahead as usize], true) {
                None
            } else {
                let onward = self.ways[ahead as usize].iter().filter(|it| !reached[**it as usize]);
                walkers.extend(onward.map(|to| {
                    Reverse(SpotCursor { steps_in_all, left: Some(ahead), ahead: *to, steps: 1 })
                }));
                offer(end, &[Point::default()]).or_else(|| offer(end, &around))
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Calls `pass` with each place on the shortest way between two positions in one region.
    pub(crate) fn walk(&self, from: LinkPosition, to: LinkPosition, mut pass: impl FnMut(Point)) {
        // On one link, they reach the same ends unless a block lies between them.
        if from.link == to.link && from.ends == to.ends {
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

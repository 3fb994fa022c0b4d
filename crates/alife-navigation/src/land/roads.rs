//! The shortest way along a handful of road segments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use alife_core::Point;

/// Segments meet where their ends are the very same point.
type Key = [u64; 2];

fn key(at: Point) -> Key {
    [at.x.to_bits(), at.y.to_bits()]
}

fn point(key: Key) -> Point {
    key.map(f64::from_bits).into()
}

/// The points between `from` and `to`, and the length. `passes` is asked only about the segments
/// that the search comes to take.
pub(super) fn shortest_way(
    segments: impl Iterator<Item = [Point; 2]>,
    from: Point,
    to: Point,
    passes: impl Fn(Point, Point) -> bool,
) -> Option<(Vec<Point>, f64)> {
    let mut ways: Vec<_> =
        segments.flat_map(|[a, b]| [(key(a), key(b)), (key(b), key(a))]).collect();
    ways.sort_unstable();
    // Searched from the far end, so that each point knows the next.
    let (mut onward, first, last) = (BTreeMap::new(), key(from), key(to));
    let mut open = BinaryHeap::from([Reverse((0, 0, last, last))]);
    while let Some(Reverse((_, metres, here, next))) = open.pop() {
        if onward.contains_key(&here) || !passes(point(here), point(next)) {
            continue;
        }
        onward.insert(here, next);
        let metres = f64::from_bits(metres);
        if here == first {
            let chain = std::iter::successors(Some(next), |it| onward.get(it).copied());
            return Some((chain.take_while(|it| *it != last).map(point).collect(), metres));
        }
        let from_here = ways[ways.partition_point(|way| way.0 < here)..].iter();
        open.extend(from_here.take_while(|way| way.0 == here).map(|&(_, back)| {
            let metres = metres + point(here).distance(point(back));
            Reverse(((metres + point(back).distance(from)).to_bits(), metres.to_bits(), back, here))
        }));
    }
    None
}

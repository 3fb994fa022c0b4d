//! An index of rectangles of any size, which can be added and removed one at a time.

use alife_core::Point;

use crate::Bounds;

/// A node with more entries than this is split.
const NODE_ENTRIES: usize = 8;
/// No square is smaller than this, in metres.
const SMALLEST_SQUARE: f64 = 1.0;

/// Keys by the rectangle that each covers. The order of visits is not defined.
#[derive(Debug, Clone, Default)]
pub(crate) struct Quadtree {
    /// The side of the root's square, which starts at the origin and grows with what is added.
    side: f64,
    root: Node,
}

/// An entry lies in the smallest square that holds its centre and is at least as large as it is.
#[derive(Debug, Clone, Default)]
struct Node {
    /// The rectangle around every entry here and below. Queries trust this, and not the square.
    extent: Option<Bounds>,
    entries: Vec<(Bounds, u64)>,
    children: Option<Box<[Node; 4]>>,
}

#[derive(Debug, Clone, Copy)]
struct Square {
    low: Point,
    side: f64,
}

impl Square {
    /// The quarter that a rectangle belongs in, with its number, unless it is too large for one.
    fn quarter_for(self, bounds: Bounds) -> Option<(usize, Self)> {
        let (side, size) = (self.side / 2.0, bounds.high - bounds.low);
        let centre = bounds.centre() - self.low;
        let [east, north] = [centre.x, centre.y].map(|metres| u8::from(metres >= side));
        let low = self.low + Point::new(east.into(), north.into()) * side;
        (side >= size.x.max(size.y).max(SMALLEST_SQUARE))
            .then_some((usize::from(east + 2 * north), Self { low, side }))
    }
}

impl Quadtree {
    fn square(&self) -> Square {
        Square { low: Point::default(), side: self.side }
    }

    pub(crate) fn insert(&mut self, bounds: Bounds, key: u64) {
        let furthest = bounds.centre().x.max(bounds.centre().y);
        if furthest > self.side {
            self.side = (furthest as u64 + 1).next_power_of_two() as f64;
            let (old, square) = (std::mem::take(&mut self.root), self.square());
            old.visit(&|_| true, &mut |bounds, key| self.root.insert(square, bounds, key));
        }
        self.root.insert(self.square(), bounds, key);
    }

    /// Removes a key, given the rectangle that it was inserted with.
    pub(crate) fn remove(&mut self, bounds: Bounds, key: u64) {
        self.root.remove(self.square(), bounds, key);
    }

    /// Visits each key whose rectangle `meets` accepts. If that accepts a rectangle, it must also
    /// accept every one around it.
    #[inline]
    pub(crate) fn visit(&self, meets: impl Fn(Bounds) -> bool, mut visit: impl FnMut(u64)) {
        if self.root.extent.is_some() {
            self.root.visit(&meets, &mut |_, key| visit(key));
        }
    }
}

impl Node {
    fn insert(&mut self, square: Square, bounds: Bounds, key: u64) {
        self.extent = Some(self.extent.map_or(bounds, |extent| extent.union(bounds)));
        if let Some((children, (number, quarter))) =
            self.children.as_mut().zip(square.quarter_for(bounds))
        {
            return children[number].insert(quarter, bounds, key);
        }
        self.entries.push((bounds, key));
        if self.children.is_none() && self.entries.len() > NODE_ENTRIES {
            self.children = Some(Box::default());
            for (bounds, key) in std::mem::take(&mut self.entries) {
                self.insert(square, bounds, key);
            }
        }
    }

    fn remove(&mut self, square: Square, bounds: Bounds, key: u64) {
        match self.children.as_mut().zip(square.quarter_for(bounds)) {
            Some((children, (number, quarter))) => children[number].remove(quarter, bounds, key),
            None => self.entries.retain(|(_, other)| *other != key),
        }
        let below = self.children().filter_map(|child| child.extent);
        let here = self.entries.iter().map(|(bounds, _)| *bounds);
        self.extent = below.chain(here).reduce(Bounds::union);
        if self.extent.is_none() {
            self.children = None;
        }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().flat_map(|children| children.iter())
    }

    fn visit(&self, meets: &impl Fn(Bounds) -> bool, visit: &mut impl FnMut(Bounds, u64)) {
        for &(bounds, key) in &self.entries {
            if meets(bounds) {
                visit(bounds, key);
            }
        }
        for child in self.children() {
            if child.extent.is_some_and(meets) {
                child.visit(meets, visit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use alife_core::Chance;

    use super::*;

    fn any_bounds(chance: &mut Chance) -> Bounds {
        let at = Point::new(chance.range(-500.0, 9000.0), chance.range(-500.0, 9000.0));
        let size = *chance.pick(&[0.0, 3.0, 3.0, 80.0, 5000.0]).unwrap();
        Bounds::around(at, chance.point_within(at, size))
    }

    #[test]
    fn it_finds_what_a_scan_finds_as_entries_come_and_go() {
        let (mut chance, mut tree, mut all) = (Chance::new(1), Quadtree::default(), Vec::new());
        for key in 0..2000 {
            let bounds = any_bounds(&mut chance);
            tree.insert(bounds, key);
            all.push((bounds, key));
            if key % 3 == 2 {
                let (bounds, key) = all.remove(chance.range(0.0, all.len() as f64) as usize);
                tree.remove(bounds, key);
            }
            let (query, mut found) = (any_bounds(&mut chance), Vec::new());
            tree.visit(|bounds| bounds.meets(query), |key| found.push(key));
            found.sort_unstable();
            let scanned = all.iter().filter(|it| it.0.meets(query)).map(|it| it.1);
            assert_eq!(found, scanned.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_point_among_50_000_entries_is_compared_with_few() {
        let mut tree = Quadtree::default();
        for key in 0..50_000_u32 {
            let at = Point::new(f64::from(key % 250), f64::from(key / 250)) * 30.0;
            tree.insert(Bounds::around(at, at).grown(3.0), key.into());
        }
        let (compared, mut found) = (Cell::new(0), Vec::new());
        let meets = |bounds: Bounds| {
            compared.set(compared.get() + 1);
            bounds.contains(Point::new(3001.0, 3001.0))
        };
        tree.visit(meets, |key| found.push(key));
        assert_eq!(found, [25_100]);
        assert!(compared.get() < 60, "{}", compared.get());
    }
}

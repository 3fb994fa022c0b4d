//! Changes to the ground while the game runs.

use std::collections::BTreeMap;

use alife_core::{Bounds, Change, Edit, Point, Shape};

use crate::quadtree::Quadtree;

/// A part of a leg, from one distance along it to another, in metres.
type Interval = [f64; 2];

/// Edges that are this many metres apart count as one, so that rounding leaves no sliver of a block.
const TOLERANCE: f64 = 1e-6;

/// The edits in force on one map.
#[derive(Debug, Clone, Default)]
pub(crate) struct Edits {
    /// A later edit has a higher key.
    by_age: BTreeMap<u64, Edit>,
    index: Quadtree,
}

/// Takes edits that are in force, oldest first. It keeps even those that a later one undoes.
impl FromIterator<Edit> for Edits {
    fn from_iter<I: IntoIterator<Item = Edit>>(in_force: I) -> Self {
        let mut edits = Self::default();
        in_force.into_iter().for_each(|edit| edits.push(edit));
        edits
    }
}

impl Edits {
    /// Every edit, oldest first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Edit> + Clone {
        self.by_age.values()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_age.is_empty()
    }

    fn push(&mut self, edit: Edit) {
        let key = self.by_age.last_key_value().map_or(0, |(last, _)| last + 1);
        self.index.insert(edit.shape.bounds(), key);
        self.by_age.insert(key, edit);
    }

    /// The keys of the edits whose bounds `meets` accepts, oldest first.
    fn keys(&self, meets: impl Fn(Bounds) -> bool) -> Vec<u64> {
        let mut keys = Vec::new();
        self.index.visit(meets, |key| keys.push(key));
        keys.sort_unstable();
        keys
    }

    /// Adds an edit and forgets those that it undoes, so that a door which opens and shuts all day
    /// leaves no trail.
    pub(crate) fn add(&mut self, edit: Edit) {
        let of_bridges = |change| matches!(change, Change::DestroyBridge | Change::BuildBridge);
        let (bounds, mut overlaps) = (edit.shape.bounds(), false);
        for key in self.keys(|other| other.meets(bounds)) {
            let earlier = &self.by_age[&key];
            let undone = edit.change == Change::Clear
                || edit.change == earlier.change
                || (of_bridges(edit.change) && of_bridges(earlier.change));
            if undone && edit.shape.covers(&earlier.shape) {
                self.index.remove(earlier.shape.bounds(), key);
                self.by_age.remove(&key);
            } else {
                overlaps |= earlier.shape.meets(bounds);
            }
        }
        if edit.change != Change::Clear || overlaps {
            self.push(edit);
        }
    }

    /// Those that reach into a rectangle, oldest first.
    pub(crate) fn meeting(&self, bounds: Bounds) -> impl DoubleEndedIterator<Item = &Edit> {
        let near = self.keys(|other| other.meets(bounds)).into_iter().map(|key| &self.by_age[&key]);
        near.filter(move |edit| edit.shape.meets(bounds))
    }

    /// Those that a leg runs into, oldest first.
    pub(crate) fn on_leg(&self, from: Point, to: Point) -> impl DoubleEndedIterator<Item = &Edit> {
        let near = self.keys(|bounds| bounds.grown(TOLERANCE).meets_leg(from, to));
        let near = near.into_iter().map(|key| &self.by_age[&key]);
        near.filter(move |edit| edit.shape.meets_leg(from, to))
    }

    /// The latest edit near a rectangle that `accepts` accepts.
    #[inline]
    fn latest(&self, near: Bounds, accepts: impl Fn(&Edit) -> bool) -> Option<&Edit> {
        let mut latest = None;
        self.index.visit(
            |bounds| bounds.grown(TOLERANCE).meets(near),
            |key| {
                if Some(key) > latest && accepts(&self.by_age[&key]) {
                    latest = Some(key);
                }
            },
        );
        latest.map(|key| &self.by_age[&key])
    }

    /// Whether a bridge was built (true) or destroyed (false) at a point.
    pub(crate) fn bridge_at(&self, at: Point) -> Option<bool> {
        let applies = |edit: &Edit| edit.change != Change::Block && edit.shape.contains(at);
        let last = self.latest(Bounds { low: at, high: at }, applies)?;
        (last.change != Change::Clear).then_some(last.change == Change::BuildBridge)
    }

    pub(crate) fn blocks_point(&self, at: Point) -> bool {
        let holds = |shape: &Shape| shape.contains(at);
        self.blocks(Bounds { low: at, high: at }, holds, holds)
    }

    /// Whether any point of a leg is in a block and in no later clearing.
    #[inline]
    pub(crate) fn blocks_leg(&self, from: Point, to: Point) -> bool {
        !self.is_empty() && self.blocks_leg_where(from, to, |_, _| true)
    }

    /// The same, counting only the blocks that `counts` accepts. It is given each part of the leg,
    /// in metres from its start, that is in a block and in no later clearing.
    pub(crate) fn blocks_leg_where(
        &self,
        from: Point,
        to: Point,
        counts: impl Fn(&Edit, Interval) -> bool,
    ) -> bool {
        // The parts of the leg that later edits have cleared, by where they begin.
        let mut cleared: Vec<Interval> = Vec::new();
        for edit in self.on_leg(from, to).rev() {
            let Some([enters, leaves]) = edit.shape.overlap(from, to) else { continue };
            match edit.change {
                Change::Clear => {
                    let part = [enters - TOLERANCE, leaves + TOLERANCE];
                    cleared.insert(cleared.partition_point(|other| other[0] < part[0]), part);
                }
                Change::Block => {
                    let mut blocked_from = enters;
                    for &[begins, ends] in cleared.iter().take_while(|part| part[0] <= leaves) {
                        if begins > blocked_from && counts(edit, [blocked_from, begins]) {
                            return true;
                        }
                        blocked_from = blocked_from.max(ends);
                    }
                    if blocked_from <= leaves && counts(edit, [blocked_from, leaves]) {
                        return true;
                    }
                }
                // Bridges neither close the ground nor open a block.
                Change::DestroyBridge | Change::BuildBridge => {}
                _ => {}
            }
        }
        false
    }

    /// Whether a block `applies` with no later clearing that `lifts` it. Only edits that reach into
    /// `near` are asked about.
    pub(crate) fn blocks(
        &self,
        near: Bounds,
        applies: impl Fn(&Shape) -> bool,
        lifts: impl Fn(&Shape) -> bool,
    ) -> bool {
        let last = self.latest(near, |edit| match edit.change {
            Change::Block => applies(&edit.shape),
            Change::Clear => lifts(&edit.shape),
            Change::DestroyBridge | Change::BuildBridge => false,
            _ => false,
        });
        last.is_some_and(|edit| edit.change == Change::Block)
    }
}

#[cfg(test)]
mod tests {
    use alife_core::Chance;
    use alife_core::MapId;

    use super::*;

    fn edits(list: impl IntoIterator<Item = (Change, Shape)>) -> Edits {
        let mut edits = Edits::default();
        for (change, shape) in list {
            edits.add(Edit::new(MapId::FIRST, change, shape));
        }
        edits
    }

    #[test]
    fn a_clearing_opens_only_the_part_of_a_wall_that_it_covers() {
        let wall = (Change::Block, Shape::line([50.0, 0.0], [50.0, 100.0], 2.0));
        let clear = |low, high| (Change::Clear, Shape::rectangle(low, high));
        let blocks =
            |edits: &Edits, from: [f64; 2], to: [f64; 2]| edits.blocks_leg(from.into(), to.into());
        let door = edits([wall.clone(), clear([49.0, 40.0], [51.0, 44.0])]);
        assert!(!blocks(&door, [0.0, 41.0], [100.0, 43.0]));
        assert!(blocks(&door, [49.5, 42.0], [52.0, 60.0]));
        let (west, east) = (clear([40.0, 40.0], [50.0, 44.0]), clear([50.0, 40.0], [60.0, 44.0]));
        assert!(blocks(&edits([wall.clone(), west.clone()]), [0.0, 42.0], [100.0, 42.0]));
        assert!(!blocks(&edits([wall, west, east]), [0.0, 42.0], [100.0, 42.0]));
    }

    #[test]
    fn a_leg_is_blocked_when_some_point_of_it_is() {
        let (mut chance, mut blocked) = (Chance::new(7), 0);
        let centre = Point::new(30.0, 30.0);
        for _ in 0..300 {
            let edits = edits((0..8).map(|number| {
                let at = chance.point_within(centre, 25.0);
                let shapes = [
                    Shape::circle(at, chance.range(2.0, 15.0)),
                    Shape::line(at, chance.point_within(at, 40.0), chance.range(1.0, 12.0)),
                    Shape::rectangle(at, at + Point::new(20.0, 9.0)),
                ];
                let change = if number % 4 == 0 { Change::Block } else { Change::Clear };
                (change, chance.pick(&shapes).unwrap().clone())
            }));
            let [from, to] = [(); 2].map(|()| chance.point_within(centre, 30.0));
            let mut points = (0..=5000).map(|step| from.lerp(to, f64::from(step) / 5000.0));
            let expected = points.any(|at| edits.blocks_point(at));
            assert_eq!(edits.blocks_leg(from, to), expected, "{from} to {to} in {edits:?}");
            blocked += u32::from(expected);
        }
        assert!((60..240).contains(&blocked), "{blocked}");
    }
}

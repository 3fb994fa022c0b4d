//! The prey around some hunters, indexed so that each finds its nearest without reading them all.

use alloc::vec::Vec;

use alife_core::Point;
use alife_horde::outbreak::Prey;

/// A slice of a tree that is this short is read whole.
const LEAF: usize = 8;

/// Two k-d trees of one map's prey on foot.
#[derive(Debug, Default)]
pub(super) struct PreyIndex {
    soldiers: Vec<Node>,
    civilians: Vec<Node>,
}

/// The middle node of each slice of a tree splits it, and has the corners of the whole slice.
#[derive(Debug, Clone, Copy)]
struct Node {
    prey: Prey,
    corners: [Point; 2],
}

/// Where a hunter is, and the circle that its prey must be in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Look {
    pub(super) from: Point,
    pub(super) centre: Point,
    pub(super) range: f64,
}

impl PreyIndex {
    pub(super) fn fill(&mut self, prey: &[Prey]) {
        for (tree, is_soldier) in [(&mut self.soldiers, true), (&mut self.civilians, false)] {
            let wanted = prey.iter().filter(|it| it.is_soldier == is_soldier && !it.in_vehicle);
            tree.clear();
            tree.extend(wanted.map(|&prey| Node { prey, corners: [prey.place.point; 2] }));
            build(tree);
        }
    }

    /// The nearest soldier in range, or else the nearest civilian; the lowest id among equals. It
    /// does not depend on the order in which the prey were given.
    pub(super) fn best(&self, look: Look) -> Option<Prey> {
        [&self.soldiers, &self.civilians].into_iter().find_map(|tree| {
            let mut search = Search { look, best: None, read: 0 };
            search.descend(tree);
            search.best.map(|(_, prey)| prey)
        })
    }
}

/// A point's position along the longer side of a rectangle.
fn along([low, high]: [Point; 2], at: Point) -> f64 {
    if high.x - low.x >= high.y - low.y { at.x } else { at.y }
}

fn distance_to([low, high]: [Point; 2], at: Point) -> f64 {
    at.distance(Point::new(at.x.max(low.x).min(high.x), at.y.max(low.y).min(high.y)))
}

fn build(tree: &mut [Node]) {
    if tree.len() <= LEAF {
        return;
    }
    let corners = tree.iter().fold(tree[0].corners, |[low, high], node| {
        let Point { x, y } = node.prey.place.point;
        [Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y))]
    });
    let position = |node: &Node| along(corners, node.prey.place.point);
    let (before, middle, after) = tree.select_nth_unstable_by(tree.len() / 2, |a, b| {
        position(a).total_cmp(&position(b)).then(a.prey.id.cmp(&b.prey.id))
    });
    middle.corners = corners;
    build(before);
    build(after);
}

struct Search {
    look: Look,
    /// With its distance.
    best: Option<(f64, Prey)>,
    /// How many prey it has looked at.
    read: usize,
}

impl Search {
    fn descend(&mut self, tree: &[Node]) {
        if tree.len() <= LEAF {
            return tree.iter().for_each(|node| self.offer(node.prey));
        }
        let (Look { from, centre, range }, middle) = (self.look, tree.len() / 2);
        let Node { prey, corners } = tree[middle];
        if distance_to(corners, centre) > range
            || self.best.is_some_and(|(best, _)| distance_to(corners, from) > best)
        {
            return;
        }
        self.offer(prey);
        let (before, after) = (&tree[..middle], &tree[middle + 1..]);
        if corners[0] == corners[1] {
            // Prey on one spot are in order of id, so the later half has none better.
            self.descend(before);
        } else if along(corners, from) < along(corners, prey.place.point) {
            self.descend(before);
            self.descend(after);
        } else {
            self.descend(after);
            self.descend(before);
        }
    }

    fn offer(&mut self, prey: Prey) {
        let (Look { from, centre, range }, at) = (self.look, prey.place.point);
        let distance = from.distance(at);
        self.read += 1;
        if self.best.is_none_or(|(least, best)| (distance, prey.id) < (least, best.id))
            && centre.distance(at) <= range
        {
            self.best = Some((distance, prey));
        }
    }
}

#[cfg(test)]
mod tests {
    use alife_core::Chance;
    use alife_horde::outbreak::{Hunt, OutbreakSettings};

    use super::*;

    const TOWN: Point = Point::new(500.0, 500.0);

    /// A third of them stand on one spot.
    fn crowd(chance: &mut Chance, count: u64) -> Vec<Prey> {
        let one = |id| {
            let at = if chance.below(3) == 0 { TOWN } else { chance.point_within(TOWN, 90.0) };
            let mut prey = Prey::civilian(id, at);
            (prey.is_soldier, prey.in_vehicle) = (id % 100 == 1, id % 7 == 0);
            prey
        };
        (0..count).rev().map(one).collect()
    }

    #[test]
    fn it_picks_what_the_rules_pick_from_the_whole_list() {
        let (mut chance, settings, mut index) =
            (Chance::new(1), OutbreakSettings::default(), PreyIndex::default());
        for count in [0, 5, 60, 900] {
            let prey = crowd(&mut chance, count);
            index.fill(&prey);
            for _ in 0..200 {
                let [from, post] = [(); 2].map(|()| chance.point_within(TOWN, 200.0));
                let hunted = index.best(Look { from, centre: from, range: settings.hunt_range });
                let expected = settings.hunt(from.into(), prey.iter().copied());
                assert_eq!(hunted.map_or(Hunt::Nothing, Hunt::Chase), expected);
                let near = index.best(Look { from, centre: post, range: settings.garrison_range });
                let expected = settings.guard(from.into(), post.into(), prey.iter().copied());
                assert_eq!(near.map_or(Hunt::Hold(post.into()), Hunt::Chase), expected);
            }
        }
    }

    #[test]
    fn a_hunter_in_a_crowd_of_ten_thousand_reads_few_of_them() {
        let (mut chance, mut index, mut read) = (Chance::new(2), PreyIndex::default(), 0);
        index.fill(&crowd(&mut chance, 10_000));
        for spread in [0.0, 100.0].repeat(50) {
            let from = chance.point_within(TOWN, spread);
            let look = Look { from, centre: from, range: 100.0 };
            let mut search = Search { look, best: None, read: 0 };
            search.descend(&index.civilians);
            read += search.read;
        }
        assert!(read / 100 < 200, "{read}");
    }
}

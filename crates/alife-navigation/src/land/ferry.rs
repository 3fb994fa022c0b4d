//! Where walkers can take to a boat, and which shores that joins.

use std::collections::BTreeMap;

use alife_core::Point;
use alife_path::water::Chart;

use super::{Assessor, Berth, Land, Region};
use crate::frame::{Cell, Window};

/// How far a boat is dragged through shallows, in metres beyond the bank's cell.
const SHALLOWS: f64 = 200.0;
/// One landing is kept in each square of so many cells, for each shore and water.
const SPACING: u32 = 4;
/// A metre afloat counts as this much walking when landings are chosen.
const AFLOAT: f64 = 0.3;

/// A cell on the shore, and the nearest water that floats a boat.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Landing {
    pub(crate) berth: Berth,
    pub(crate) mooring: Point,
    /// Its waterway's node. The regions are the nodes before the waterways.
    water: usize,
}

/// Every shore cell with its mooring, which edits change only nearby.
#[derive(Debug, Clone, Default)]
pub(crate) struct Shores(BTreeMap<Cell, Point>);

/// Which regions and waters the shores join. An edit may renumber both, so it is then made anew.
#[derive(Debug, Clone)]
pub(crate) struct Ferries {
    waters: BTreeMap<alife_path::water::Waterway, usize>,
    /// Each node's landings, and the nodes that they lead to.
    landings: Vec<Vec<Landing>>,
    joined: Vec<Vec<usize>>,
    /// The lowest node that each is joined to, by any number of crossings.
    groups: Vec<usize>,
}

impl Shores {
    /// How far from an edit, in metres, a landing can change.
    pub(crate) fn reach(cell: f64) -> f64 {
        SHALLOWS + f64::from(Assessor::REACH + 4) * cell
    }

    /// Looks again at the shores of a window.
    pub(crate) fn revised(mut self, land: &Land<'_>, chart: &Chart, window: Window) -> Self {
        self.0.retain(|cell, _| window.position(*cell).is_none());
        // Few cells are by water, so the shore is found from those.
        let (around, mut shore) = (land.frame.grown(window, 1), Vec::new());
        let is_shore =
            |cell: &Cell| window.position(*cell).is_some() && land.foothold(*cell).is_plain();
        for y in around.first[1]..=around.last[1] {
            let row = &land.layer.footholds.cells[land.frame.index([around.first[0], y])..];
            let row = (around.first[0]..).zip(&row[..around.columns()]);
            for (x, _) in row.filter(|(_, foothold)| foothold.by_water) {
                shore.extend(land.frame.beside([x, y]).filter(is_shore));
            }
        }
        shore.sort_unstable();
        shore.dedup();
        self.0.extend(shore.into_iter().filter_map(|cell| {
            let anchor = land.anchor(cell);
            let mooring =
                chart.nearest(anchor.into(), SHALLOWS + 2.0 * land.frame.cell, None)?.into();
            (!land.ground.edits.blocks_leg(anchor, mooring)).then_some((cell, mooring))
        }));
        self
    }
}

impl Ferries {
    pub(crate) fn new(shores: &Shores, land: &Land<'_>, chart: &Chart) -> Self {
        let regions = land.layer.regions.count();
        let (mut waters, mut spaced) = (BTreeMap::new(), BTreeMap::new());
        for (&cell, &mooring) in &shores.0 {
            let Some((berth, waterway)) = land.berth_in(cell).zip(chart.waterway(mooring.into()))
            else {
                continue;
            };
            let next = regions + waters.len();
            let landing =
                Landing { berth, mooring, water: *waters.entry(waterway).or_insert(next) };
            let kept = spaced
                .entry((cell.map(|it| it / SPACING), berth.region, landing.water))
                .or_insert(landing);
            let drag = |it: &Landing| it.berth.at.distance(it.mooring);
            *kept = if drag(&landing) < drag(kept) { landing } else { *kept };
        }
        let nodes = regions + waters.len();
        let (mut landings, mut joined) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for landing in spaced.into_values() {
            let region = landing.berth.region.index() as usize;
            for (node, other) in [(region, landing.water), (landing.water, region)] {
                landings[node].push(landing);
                joined[node].push(other);
            }
        }
        for others in &mut joined {
            others.sort_unstable();
            others.dedup();
        }
        let mut groups = vec![usize::MAX; nodes];
        let mut stack = Vec::new();
        for seed in 0..nodes {
            stack.push(seed);
            while let Some(node) = stack.pop() {
                if groups[node] == usize::MAX {
                    groups[node] = seed;
                    stack.extend(&joined[node]);
                }
            }
        }
        Self { waters, landings, joined, groups }
    }

    /// A number that regions share when boats join them.
    pub(crate) fn group(&self, region: u32) -> u32 {
        self.groups[region as usize] as u32
    }

    /// The node of the water at a point, if it leads to `goal`.
    pub(crate) fn water_toward(&self, chart: &Chart, at: Point, goal: Region) -> Option<usize> {
        let water = *self.waters.get(&chart.waterway(at.into())?)?;
        (self.groups[water] == self.groups[goal.index() as usize]).then_some(water)
    }

    /// The landings, in order, of the fewest crossings from a node to a region of its group.
    pub(crate) fn chain(
        &self,
        land: &Land<'_>,
        (mut node, mut at): (usize, Point),
        goal: Region,
        to: Point,
    ) -> Vec<Landing> {
        let mut hops = BTreeMap::from([(goal.index() as usize, 0)]);
        let mut open = std::collections::VecDeque::from([goal.index() as usize]);
        while let Some(here) = open.pop_front().filter(|_| !hops.contains_key(&node)) {
            land.spend(4 * self.joined[here].len() as u64);
            let further = hops[&here] + 1;
            for &next in &self.joined[here] {
                hops.entry(next).or_insert_with(|| {
                    open.push_back(next);
                    further
                });
            }
        }
        let mut chain = Vec::new();
        while let Some(left) = hops.get(&node).copied().filter(|left| *left > 0) {
            land.spend(self.landings[node].len() as u64);
            let is_afloat = left % 2 == 1;
            let beyond =
                |it: &Landing| if is_afloat { it.berth.region.index() as usize } else { it.water };
            let weights = if is_afloat { [AFLOAT, 1.0] } else { [1.0, AFLOAT] };
            let effort = |it: &Landing| {
                let anchor = it.berth.at;
                weights[0] * at.distance(anchor)
                    + weights[1] * anchor.distance(to)
                    + 2.0 * anchor.distance(it.mooring)
            };
            let onward =
                self.landings[node].iter().filter(|it| hops.get(&beyond(it)) == Some(&(left - 1)));
            let Some((_, best)) =
                onward.map(|it| (effort(it), it)).min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            chain.push(*best);
            (node, at) = (beyond(best), best.mooring);
        }
        chain
    }
}

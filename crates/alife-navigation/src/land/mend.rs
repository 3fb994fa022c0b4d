//! Makes the hierarchy's chain of cells true to the ground.
//!
//! The hierarchy knows cells only, so it may step between two that a wall, a cliff or a tunnel's roof
//! keeps apart. Wherever the chain leaves plain cells, a fine search finds the real way. If that is
//! much longer, the search is made again from further back to further on, so that the route heads
//! for the gap or the bend in good time.

use std::ops::Range;

use alife_path::{BLOCKED, Patch};

use super::detail::Node;
use super::fine_search::{FineSearch, Progress, Stop};
use super::{Berth, Caution, Land, TOP_SPEED};
use crate::frame::{Cell, from_path, to_path};

/// A chain of at most so many cells is searched again whole if there is detail between its ends.
const SHORT: usize = 12;
/// The real way is much longer if it costs this share more, and as much as two more cells.
const EXCESS: f64 = 0.2;
/// The search is then widened at each end by as much as the excess, and at most so many cells.
const WIDEST: usize = 64;
/// A search past a gap takes the rest of the way to cost this many times what the chain does.
const EAGERNESS: f64 = 1.4;
/// The same for a long gap while route memory is off. With memory on it would cut through danger.
const LONG_GAP_EAGERNESS: f64 = 2.0;
/// The chain knows only roughly where a part at its end is, so that many more cells are searched.
const END_MARGIN: usize = 4;
/// The most steps of the chain that are looked through at once.
const SCAN: usize = 256;

/// The real way between two positions in the chain.
#[derive(Debug, Clone)]
pub(super) struct Splice {
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) stops: Range<usize>,
}

/// The stretch of the chain that is being searched.
#[derive(Debug, Clone, Copy)]
struct Gap {
    first: usize,
    last: usize,
    may_widen: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Mend {
    /// The chain. Its first and last cells are those of the berths.
    pub(super) cells: Vec<Cell>,
    pub(super) splices: Vec<Splice>,
    pub(super) stops: Vec<Stop>,
    /// The chain is true up to here.
    position: usize,
    gap: Option<Gap>,
    /// Whether the last splice is still being written out.
    is_tracing: bool,
    search: FineSearch,
}

impl Land<'_> {
    /// Two cells that the hierarchy joins, as near as may be to two berths of one region.
    pub(crate) fn chain_ends(&self, berths: [Berth; 2]) -> Option<[Cell; 2]> {
        let hierarchy = &self.layer.hierarchy;
        let ends = berths.map(|berth| self.open_cell_near(berth.node));
        let regions = ends.map(|end| hierarchy.region(to_path(end?)));
        if regions[0] == regions[1] {
            return Some([ends[0]?, ends[1]?]);
        }
        let sizes = regions.map(|region| region.map_or(0, |it| hierarchy.region_size(it)));
        let kept = usize::from(sizes[1] > sizes[0]);
        let (other, anywhere) = (berths[1 - kept].node.cell, self.frame.columns + self.frame.rows);
        self.spend(100);
        let nearest =
            hierarchy.closest_open(to_path(other), anywhere, |it| Some(it) == regions[kept]);
        let mut ends = [ends[kept]?; 2];
        ends[1 - kept] = from_path(nearest?);
        Some(ends)
    }

    /// How many steps at the start of a chain are to a neighbour, over nothing but plain cells.
    fn plain_steps(&self, cells: &[Cell]) -> usize {
        let is_plain = |cell: Cell| self.foothold(cell).is_plain();
        let is_plain_step = |from: Cell, to: Cell| {
            let [across, along] = [from[0].abs_diff(to[0]), from[1].abs_diff(to[1])];
            let has_plain_corners = || is_plain([from[0], to[1]]) && is_plain([to[0], from[1]]);
            across.max(along) <= 1 && is_plain(to) && (across != along || has_plain_corners())
        };
        match is_plain(cells[0]) {
            true => cells.windows(2).take_while(|step| is_plain_step(step[0], step[1])).count(),
            false => 0,
        }
    }

    /// The cell of a node, or of one within two links of it, that is open to the hierarchy.
    fn open_cell_near(&self, node: Node) -> Option<Cell> {
        let linked = |node: Node| {
            let links = self.detail(node.cell).zip(node.part);
            links.into_iter().flat_map(|(detail, part)| detail.links_of(part)).map(|link| link.to)
        };
        if self.cost(node.cell) != BLOCKED {
            return Some(node.cell);
        }
        let near = linked(node).chain(linked(node).flat_map(linked));
        near.map(|it| it.cell).find(|cell| self.cost(*cell) != BLOCKED)
    }
}

impl Mend {
    /// Takes up the chain that is in `cells`, which may be empty.
    pub(super) fn start(&mut self, land: &Land<'_>, berths: [Berth; 2], caution: Caution<'_>) {
        self.splices.clear();
        self.stops.clear();
        (self.position, self.gap, self.is_tracing) = (0, None, false);
        let [from, to] = berths.map(|berth| berth.node);
        if self.cells.first() != Some(&from.cell) {
            self.cells.insert(0, from.cell);
        }
        if self.cells.last() != Some(&to.cell) || (self.cells.len() == 1 && to.part.is_some()) {
            self.cells.push(to.cell);
        }
        let has_no_detail = |cell, _, _| land.detail(cell).is_none();
        if self.cells.len() <= SHORT && !land.frame.trace(berths[0].at, berths[1].at, has_no_detail)
        {
            self.search(land, berths, self.whole(), caution);
        }
    }

    fn whole(&self) -> Gap {
        Gap { first: 0, last: self.cells.len() - 1, may_widen: false }
    }

    /// Does a little more of the work. Once it is done, it says whether there is a way.
    pub(super) fn step(
        &mut self,
        land: &Land<'_>,
        berths: [Berth; 2],
        caution: Caution<'_>,
    ) -> Option<bool> {
        if let Some(splice) = self.splices.last_mut().filter(|_| self.is_tracing) {
            self.is_tracing = self.search.trace(land, &mut self.stops);
            splice.stops.end = self.stops.len();
            return None;
        }
        let Some(gap) = self.gap else { return self.scan(land, berths, caution) };
        let cost = match self.search.step(land, caution) {
            Progress::Searching => return None,
            Progress::Failed => return Some(false),
            // Danger that the chain runs through as well is no reason to widen the search.
            Progress::Found(cost) => cost / self.wariness(gap, caution),
        };
        let expected: f64 = (gap.first..gap.last).map(|it| self.step_cost(land, it)).sum();
        let two_cells = 2.0 * expected / (gap.last - gap.first).max(1) as f64;
        if gap.may_widen && cost - expected > EXCESS * expected + two_cells {
            let wider = self.widened(land, berths, gap, cost - expected);
            if (wider.first, wider.last) != (gap.first, gap.last) {
                self.search(land, berths, wider, caution);
                return None;
            }
        }
        self.search.begin_tracing(land);
        let stops = self.stops.len()..self.stops.len();
        self.splices.push(Splice { first: gap.first, last: gap.last, stops });
        (self.position, self.gap, self.is_tracing) = (gap.last, None, true);
        None
    }

    /// Goes on to the next step that is not between plain cells, and starts a search past it.
    fn scan(&mut self, land: &Land<'_>, berths: [Berth; 2], caution: Caution<'_>) -> Option<bool> {
        let ahead = &self.cells[self.position..];
        let plain = land.plain_steps(&ahead[..ahead.len().min(SCAN + 1)]);
        land.spend(1 + plain as u64 / 8);
        self.position += plain;
        if self.position + 1 == self.cells.len() {
            return Some(true);
        }
        if plain < SCAN {
            let margin = |is_at_an_end: bool| if is_at_an_end { END_MARGIN } else { 0 };
            let last =
                self.next_sound(land, berths, self.position + 1 + margin(self.position == 0));
            let mended = self.splices.last().map_or(0, |splice| splice.last);
            let first =
                self.position.saturating_sub(margin(last + 1 == self.cells.len())).max(mended);
            self.search(land, berths, Gap { first, last, may_widen: true }, caution);
        }
        None
    }

    /// The first position from this one on that the mover can really get to.
    fn next_sound(&self, land: &Land<'_>, berths: [Berth; 2], from: usize) -> usize {
        let is_sound = |position: &usize| {
            land.spend(1);
            land.berth_in(self.cells[*position]).is_some_and(|it| it.region == berths[0].region)
        };
        let end = self.cells.len() - 1;
        (from..end).find(is_sound).unwrap_or(end)
    }

    /// What the hierarchy took the step from a position to the next to cost.
    fn step_cost(&self, land: &Land<'_>, position: usize) -> f64 {
        let cells = [self.cells[position], self.cells[position + 1]];
        let [from, to] = cells.map(|cell| land.frame.centre(cell));
        let [one, other] = cells.map(|cell| f64::from(land.open_cost(cell).max(TOP_SPEED)));
        one.midpoint(other) * from.distance(to)
    }

    /// A gap with so much more cost at each end. Splices that it takes in are dropped.
    fn widened(&mut self, land: &Land<'_>, berths: [Berth; 2], gap: Gap, reach: f64) -> Gap {
        let (mut first, mut last) = (gap.first, gap.last);
        let (mut behind, mut ahead) = (0.0, 0.0);
        while first > gap.first.saturating_sub(WIDEST) && behind < reach {
            let splice = self.splices.last().filter(|splice| splice.last == first).cloned();
            let earlier = splice.as_ref().map_or(first - 1, |splice| splice.first);
            behind += (earlier..first).map(|it| self.step_cost(land, it)).sum::<f64>();
            if let Some(splice) = splice {
                // A long splice stays, or a road of many bends would be searched again at each.
                if behind > 2.0 * reach {
                    break;
                }
                self.stops.truncate(splice.stops.start);
                self.splices.pop();
            }
            first = earlier;
        }
        while last + 1 < self.cells.len().min(gap.last + WIDEST) && ahead < reach {
            ahead += self.step_cost(land, last);
            last += 1;
        }
        Gap { first, last: self.next_sound(land, berths, last), may_widen: false }
    }

    /// How many times dearer route memory makes the chain seem along a gap.
    fn wariness(&self, gap: Gap, caution: Caution<'_>) -> f64 {
        if !caution.is_varied {
            return 1.0;
        }
        let cells = &self.cells[gap.first..=gap.last];
        let factor = |cell: &Cell| f64::from(caution.overlay.factor(Patch::of(to_path(*cell))));
        cells.iter().map(factor).sum::<f64>() / cells.len() as f64
    }

    fn search(&mut self, land: &Land<'_>, berths: [Berth; 2], gap: Gap, caution: Caution<'_>) {
        let berth = |position: usize| land.berth_in(self.cells[position]);
        let from = berth(gap.first).filter(|_| gap.first > 0).unwrap_or(berths[0]);
        let to = berth(gap.last).filter(|_| gap.last + 1 < self.cells.len()).unwrap_or(berths[1]);
        // Taking the rest of the way to cost as the chain does keeps the search narrow.
        let costs = self.cells[gap.first..=gap.last].iter().map(|cell| land.open_cost(*cell));
        let total: f64 = costs.map(|cost| f64::from(cost.max(TOP_SPEED))).sum();
        land.spend(4 + (gap.last - gap.first) as u64 / 4);
        let count = gap.last - gap.first + 1;
        let eagerness = if count > SHORT {
            if caution.is_varied { EAGERNESS } else { LONG_GAP_EAGERNESS }
        } else if self.cells.len() > 2 * SHORT {
            EAGERNESS
        } else {
            // On a short trip a poor way past one gap would show.
            1.0
        };
        let cost_ahead = eagerness * self.wariness(gap, caution) * total / count as f64;
        self.search.start(land, [from, to], cost_ahead);
        self.gap = Some(gap);
    }
}

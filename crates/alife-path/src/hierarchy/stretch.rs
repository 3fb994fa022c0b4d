//! The part of a route that lies in one cluster, which can be written out when it is needed.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::cluster::Cluster;
use super::layout::{Node, PITCH};
use super::{Hierarchy, Portal};
use crate::{Cell, Error};

/// A part of a route, at most 32 columns and rows across, whose cells are not yet written out.
///
/// Between their first and last stretches, routes that go the same way have equal stretches. So
/// whatever a game works out for one, such as a smooth curve, it can keep under the stretch as a key.
///
/// ```
/// use alife_path::*;
///
/// let map = Hierarchy::build(CostGrid::from_fn(200, 40, |_| 1)?, Quality::Balanced);
/// let (start, goal) = (Cell::new(3, 20), Cell::new(190, 20));
/// let mut search = Search::new();
/// let mut cells = search.find(&map, Query::new(start, goal).in_stretches())?.cells().to_vec();
/// for stretch in search.stretches() {
///     assert_eq!(cells.last(), Some(&stretch.start()));
///     stretch.write(&map, &mut cells)?;
/// }
/// assert_eq!(cells.last(), Some(&goal));
/// # Ok::<(), alife_path::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stretch {
    /// The column and row of the end that the field is walked from, and then of the portal's end.
    ends: [u16; 4],
    cluster: u32,
    slot: u8,
    starts_at_portal: bool,
}

impl Stretch {
    /// The way from a cell to the portal in a slot of its cluster.
    pub(crate) fn to_portal(map: &Hierarchy, from: Cell, cluster: usize, slot: usize) -> Self {
        let to = map.portal(map.node_in(cluster, slot)).cell;
        Self {
            ends: [from.x, from.y, to.x, to.y].map(|along| along as u16),
            cluster: cluster as u32,
            slot: slot as u8,
            starts_at_portal: false,
        }
    }

    /// Its first cell.
    #[inline]
    pub fn start(self) -> Cell {
        self.end_cell(self.starts_at_portal)
    }

    /// Its last cell.
    #[inline]
    pub fn end(self) -> Cell {
        self.end_cell(!self.starts_at_portal)
    }

    /// The same cells in the opposite order.
    #[inline]
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { starts_at_portal: !self.starts_at_portal, ..self }
    }

    /// Appends its cells after the first. If an edit has done away with it, that is an error and
    /// nothing is appended.
    pub fn write(self, map: &Hierarchy, cells: &mut Vec<Cell>) -> Result<(), Error> {
        let (from, before) = (self.end_cell(false), cells.len());
        let holds_it = |cluster: &&Cluster| {
            usize::from(self.slot) < cluster.slot_count()
                && from.x.wrapping_sub(cluster.corner.x).max(from.y.wrapping_sub(cluster.corner.y))
                    <= PITCH
        };
        let cluster = map.clusters.get(self.cluster as usize).filter(holds_it);
        let cluster = cluster.ok_or(Error::Outdated)?;
        if self.starts_at_portal {
            cells.push(from);
        }
        cluster.walk(&map.grid, from, self.slot.into(), |cell, _| cells.push(cell));
        if *cells[before..].last().unwrap_or(&from) != self.end_cell(true) {
            cells.truncate(before);
            return Err(Error::Outdated);
        }
        if self.starts_at_portal {
            cells.pop();
            cells[before..].reverse();
        }
        Ok(())
    }

    #[inline]
    fn end_cell(self, is_portal: bool) -> Cell {
        let first = 2 * usize::from(is_portal);
        Cell::new(self.ends[first].into(), self.ends[first + 1].into())
    }
}

impl Hierarchy {
    /// Reads the portals and edges of some clusters on the line between two cells. A search would
    /// wait for each in turn, and these reads overlap.
    pub(crate) fn warm_between(&self, from: Cell, to: Cell) {
        const MOST_CLUSTERS: usize = 8;
        const EDGES_A_CACHE_LINE: usize = 16;
        let steps = (from.span(to) / PITCH + 1).min(MOST_CLUSTERS as u32 - 1);
        let mut edges = ArrayVec::<&[u32], MOST_CLUSTERS>::new();
        let mut portals = ArrayVec::<[&[Portal]; 4], MOST_CLUSTERS>::new();
        for step in 0..=steps {
            let between = |from: u32, to: u32| (from * (steps - step) + to * step) / steps;
            let cluster = self.layout.home(Cell::new(between(from.x, to.x), between(from.y, to.y)));
            edges.push(&self.clusters[cluster].edges);
            portals.push(self.layout.sides(cluster).map(|side| &self.sides[side][..]));
        }
        // A fixed number of reads for each leaves the processor no branch to mispredict.
        let mut read = 0;
        for side in portals.as_flattened() {
            for index in 0..3 {
                let portal = side.get(index.min(side.len().wrapping_sub(1)));
                read ^= portal.map_or(0, |portal| portal.marks[0] ^ portal.cell.x);
            }
        }
        for edges in edges {
            for line in 0..8 {
                let at = (line * EDGES_A_CACHE_LINE).min(edges.len().wrapping_sub(1));
                read ^= edges.get(at).copied().unwrap_or(0);
            }
        }
        core::hint::black_box(read);
    }

    /// The portal in a slot of a cluster.
    #[inline]
    pub(crate) fn node_in(&self, cluster: usize, slot: usize) -> Node {
        let firsts = self.clusters[cluster].firsts.map(usize::from);
        let place = firsts[1..4].iter().filter(|&&first| first <= slot).count();
        Node::new(self.layout.sides(cluster)[place], slot - firsts[place])
    }
}

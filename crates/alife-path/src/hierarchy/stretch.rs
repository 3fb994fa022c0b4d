//! The part of a route that lies in one cluster, which can be written out when it is needed.

use alloc::vec::Vec;

use super::Hierarchy;
use super::cluster::Cluster;
use super::layout::{Node, PITCH};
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
    /// The portal in a slot of a cluster.
    #[inline]
    pub(crate) fn node_in(&self, cluster: usize, slot: usize) -> Node {
        let firsts = self.clusters[cluster].firsts.map(usize::from);
        let place = firsts[1..4].iter().filter(|&&first| first <= slot).count();
        Node::new(self.layout.sides(cluster)[place], slot - firsts[place])
    }
}

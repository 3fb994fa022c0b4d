//! Which cells can reach each other.

use alloc::vec;
use alloc::vec::Vec;

use super::Hierarchy;
use crate::{BLOCKED, Cell};

/// A largest set of cells that can all reach each other. An edit may renumber the regions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(pub(super) u32);

impl Region {
    /// Its number, below [`Hierarchy::region_count`].
    pub fn index(self) -> u32 {
        self.0
    }
}

impl Hierarchy {
    /// The region of a cell, or `None` when it is blocked or outside the grid.
    #[inline]
    pub fn region(&self, cell: Cell) -> Option<Region> {
        (self.grid.cost(cell) != BLOCKED).then(|| {
            let cluster = &self.clusters[self.layout.home(cell)];
            Region(cluster.pieces[cluster.piece(cell)].region)
        })
    }

    /// Whether a route joins two cells. It takes a few look-ups.
    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        self.region(a).is_some_and(|region| self.region(b) == Some(region))
    }

    /// The number of regions.
    pub fn region_count(&self) -> u32 {
        self.region_cells.len() as u32
    }

    /// The number of cells in a region.
    pub fn region_size(&self, region: Region) -> u32 {
        self.region_cells.get(region.0 as usize).copied().unwrap_or(0)
    }

    /// Joins the clusters' pieces through the portals.
    pub(super) fn label_regions(&mut self) {
        let mut sets = Sets::default();
        let firsts: Vec<_> = self.clusters.iter().map(|c| sets.grow(c.pieces.len())).collect();
        for (side, portals) in self.sides.iter().enumerate() {
            for portal in portals {
                let [a, b] = self.layout.joined_by(side).map(|(cluster, _)| {
                    firsts[cluster] + self.clusters[cluster].piece(portal.cell)
                });
                sets.join(a, b);
            }
        }
        let (regions, count) = sets.numbered();
        self.region_cells = vec![0; count];
        let pieces = self.clusters.iter_mut().flat_map(|cluster| &mut cluster.pieces);
        for (piece, region) in pieces.zip(regions) {
            piece.region = region;
            self.region_cells[region as usize] += piece.cells;
        }
    }
}

/// Disjoint sets, each led by its lowest member.
#[derive(Debug, Default)]
pub(super) struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    /// Adds members, each alone, and returns the first.
    pub(super) fn grow(&mut self, count: usize) -> usize {
        let first = self.parents.len();
        self.parents.extend(first as u32..(first + count) as u32);
        first
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Each member's set, numbered in order of first appearance, and the number of sets.
    pub(super) fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        for member in 0..self.parents.len() {
            let parent = self.parents[member] as usize;
            self.parents[member] = if parent == member { count } else { self.parents[parent] };
            count += u32::from(parent == member);
        }
        (self.parents, count as usize)
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }
}

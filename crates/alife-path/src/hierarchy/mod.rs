//! The grid cut into clusters, with portals on the sides between them.

mod bake;
mod closest;
pub(crate) mod cluster;
mod fields;
pub(crate) mod flood;
pub(crate) mod landmarks;
pub(crate) mod layout;
mod pieces;
mod portal;
mod regions;
mod repair;
mod stretch;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::threads::map_each;
use crate::{BLOCKED, CostGrid, MAX_COST};
use cluster::Cluster;
use flood::Flood;
use layout::{Layout, Node};
pub(crate) use portal::Portal;
pub use regions::Region;
pub use stretch::Stretch;

/// Trades the cost of long routes against time and memory. It never changes what can be reached.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// The fewest portals and the most eager search.
    Performance,
    /// Long routes cost a few percent more than the cheapest.
    #[default]
    Balanced,
    /// More portals, and a more patient search.
    High,
}

/// A cost grid prepared for searching. Any number of [`Search`](crate::Search)es, on any threads,
/// can read one at a time.
///
/// It depends only on the grid and the quality: after any edits it equals a fresh build of the
/// edited grid, and so gives the same routes for the same work.
///
/// ```
/// use alife_path::*;
///
/// // A wall runs down column 20, with a gap in the last row.
/// let grid = CostGrid::from_fn(40, 40, |cell| if cell.x == 20 && cell.y < 39 { BLOCKED } else { 1 })?;
/// let mut map = Hierarchy::build(grid, Quality::Balanced);
/// let (west, east) = (Cell::new(0, 0), Cell::new(39, 0));
/// assert!(map.connected(west, east));
///
/// map.edit(&[(Cell::new(20, 39), BLOCKED)])?;
/// assert!(!map.connected(west, east));
/// # Ok::<(), alife_path::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Hierarchy {
    pub(crate) grid: CostGrid,
    pub(crate) quality: Quality,
    pub(crate) layout: Layout,
    pub(crate) sides: Vec<Vec<Portal>>,
    pub(crate) clusters: Vec<Cluster>,
    region_cells: Vec<u32>,
    /// How many cells have each cost, which keeps `cost_range` right through edits.
    cost_counts: Vec<u32>,
    /// The lowest and the highest cost of an open cell.
    pub(crate) cost_range: (u16, u16),
}

impl Hierarchy {
    /// Prepares a grid. With the feature `threads` this runs on rayon's current pool.
    pub fn build(grid: CostGrid, quality: Quality) -> Self {
        let layout = Layout::of(&grid);
        let sides = map_each(layout.side_count(), |flood: &mut Flood, side| {
            portal::choose(&grid, layout, side, quality, flood)
        });
        let clusters = map_each(layout.cluster_count(), |flood: &mut Flood, cluster| {
            Cluster::build(&grid, layout, cluster, &sides, flood)
        });
        let mut hierarchy = Self::assemble(grid, quality, sides, clusters);
        hierarchy.measure_from_landmarks();
        hierarchy
    }

    /// Adds everything but the distances from the landmarks.
    fn assemble(
        grid: CostGrid,
        quality: Quality,
        sides: Vec<Vec<Portal>>,
        clusters: Vec<Cluster>,
    ) -> Self {
        let cost_counts = count_costs(&grid);
        let mut hierarchy = Self {
            layout: Layout::of(&grid),
            grid,
            quality,
            sides,
            clusters,
            region_cells: Vec::new(),
            cost_range: cost_range(&cost_counts),
            cost_counts,
        };
        hierarchy.label_regions();
        hierarchy.choose_landmarks();
        hierarchy
    }

    /// The grid, with every edit so far.
    pub fn grid(&self) -> &CostGrid {
        &self.grid
    }

    /// The quality that it was built with.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// The bytes that it holds, the grid included.
    pub fn memory_bytes(&self) -> usize {
        let sides = self.sides.iter().map(|side| size_of_val(side) + size_of_val(&side[..]));
        size_of::<Self>()
            + size_of_val(self.grid.padded())
            + size_of_val(&self.region_cells[..])
            + size_of_val(&self.cost_counts[..])
            + sides.sum::<usize>()
            + self.clusters.iter().map(Cluster::memory_bytes).sum::<usize>()
    }

    /// Differs between hierarchies that would answer differently.
    pub(crate) fn identity(&self) -> (u64, Quality) {
        (self.grid.fingerprint(), self.quality)
    }

    #[inline]
    pub(crate) fn portal(&self, node: Node) -> &Portal {
        &self.sides[node.side()][node.index()]
    }

    fn portal_mut(&mut self, node: Node) -> &mut Portal {
        &mut self.sides[node.side()][node.index()]
    }

    fn nodes_on(&self, side: usize) -> impl Iterator<Item = Node> + use<> {
        (0..self.sides[side].len()).map(move |index| Node::new(side, index))
    }
}

impl fmt::Debug for Hierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hierarchy")
            .field("grid", &self.grid)
            .field("quality", &self.quality)
            .field("portals", &self.sides.iter().map(Vec::len).sum::<usize>())
            .field("regions", &self.region_cells.len())
            .finish_non_exhaustive()
    }
}

/// How many cells have each cost.
fn count_costs(grid: &CostGrid) -> Vec<u32> {
    // Neighbours often cost the same, and would wait on each other if they shared a tally.
    let mut tallies = vec![[0_u32; 4]; usize::from(MAX_COST) + 1];
    for row in grid.rows() {
        let (fours, rest) = row.as_chunks::<4>();
        for four in fours {
            (0..4).for_each(|tally| tallies[usize::from(four[tally])][tally] += 1);
        }
        rest.iter().for_each(|cost| tallies[usize::from(*cost)][0] += 1);
    }
    tallies.iter().map(|tallies| tallies.iter().sum()).collect()
}

fn cost_range(counts: &[u32]) -> (u16, u16) {
    let mut used = (BLOCKED + 1..=MAX_COST).filter(|&cost| counts[usize::from(cost)] > 0);
    let lowest = used.next().unwrap_or(1);
    (lowest, used.next_back().unwrap_or(lowest))
}

//! Changing costs, and rebuilding only what they touch.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::cluster::Cluster;
use super::flood::Flood;
use super::layout::PITCH;
use super::portal::{self, REACH};
use super::{Hierarchy, cost_range};
use crate::{Cell, Error};

impl Hierarchy {
    /// Gives cells new costs, in order, and repairs the hierarchy around them. One call with many
    /// cells is cheaper than many calls. A refused edit changes nothing.
    pub fn edit(&mut self, costs: &[(Cell, u16)]) -> Result<(), Error> {
        costs.iter().try_for_each(|&(cell, cost)| self.grid.check_cost(cell, cost))?;
        let layout = self.layout;
        let (mut clusters, mut sides) = (BTreeSet::new(), BTreeSet::new());
        for &(cell, cost) in costs {
            let old = self.grid.set(cell, cost);
            if old != cost {
                self.cost_counts[usize::from(old)] -= 1;
                self.cost_counts[usize::from(cost)] += 1;
                for cluster in layout.clusters_near(cell, 0) {
                    clusters.insert(cluster);
                    sides.extend(layout.sides(cluster).into_iter().filter(|&s| self.sees(s, cell)));
                }
            }
        }
        self.cost_range = cost_range(&self.cost_counts);

        let mut flood = Flood::default();
        let mut reshaped = false;
        for side in sides {
            if self.rechoose_portals(side, &mut flood) {
                clusters.extend(layout.joined_by(side).map(|(cluster, _)| cluster));
                reshaped = true;
            }
        }
        let mut touched = Vec::new();
        for index in clusters {
            let rebuilt = Cluster::build(&self.grid, layout, index, &self.sides, &mut flood);
            let old = core::mem::replace(&mut self.clusters[index], rebuilt);
            reshaped = reshaped || !self.inherit_regions(index, &old);
            touched.extend(layout.sides(index).into_iter().flat_map(|side| self.nodes_on(side)));
        }
        if reshaped {
            self.label_regions();
            touched.extend(self.choose_landmarks());
        }
        touched.sort_unstable();
        touched.dedup();
        self.repair_landmarks(&touched);
        Ok(())
    }

    /// Whether a cell's cost can affect where a side's portals are.
    fn sees(&self, side: usize, cell: Cell) -> bool {
        self.layout.line(side).is_some_and(|(first, along)| {
            let last = first.moved((along.0 * PITCH as i32, along.1 * PITCH as i32));
            cell.span(Cell::new(cell.x.clamp(first.x, last.x), cell.y.clamp(first.y, last.y)))
                <= REACH
        })
    }

    /// Says whether the side's portals changed. Those that stay keep their distances.
    fn rechoose_portals(&mut self, side: usize, flood: &mut Flood) -> bool {
        let mut portals = portal::choose(&self.grid, self.layout, side, self.quality, flood);
        for portal in &mut portals {
            if let Some(old) = self.sides[side].iter().find(|old| old.cell == portal.cell) {
                portal.clone_from(old);
            }
        }
        let changed = portals != self.sides[side];
        self.sides[side] = portals;
        changed
    }

    /// Carries the regions over to a rebuilt cluster, unless its pieces join the portals differently.
    fn inherit_regions(&mut self, index: usize, old: &Cluster) -> bool {
        let new = &mut self.clusters[index];
        let mut portals = self.layout.sides(index).into_iter().flat_map(|side| &self.sides[side]);
        if old.pieces.len() != new.pieces.len()
            || portals.any(|portal| old.piece(portal.cell) != new.piece(portal.cell))
        {
            return false;
        }
        for (new, old) in new.pieces.iter_mut().zip(&old.pieces) {
            new.region = old.region;
            let cells = &mut self.region_cells[old.region as usize];
            *cells = *cells + new.cells - old.cells;
        }
        true
    }
}

//! One search from a goal outwards, which everyone who heads there shares.

mod near_goal;
mod tree;

use alloc::vec::Vec;
use core::f32::consts::SQRT_2;

use crate::hierarchy::cluster::UNIT;
use crate::hierarchy::layout::{Node, PITCH};
use crate::search::frontier::Frontier;
use crate::search::variation_at;
use crate::{Cell, Error, Hierarchy, Quality, Query, Region};
use near_goal::NearGoal;
use tree::{Onward, PortalTree};

/// The way to one goal from everywhere, for many travellers.
///
/// Making one costs about as much as ten searches across the grid. After that each traveller takes
/// the cells that it is about to walk, with no search. It keeps nothing for a traveller, and any
/// number of threads can read it.
///
/// ```
/// use alife_path::*;
///
/// let map = Hierarchy::build(CostGrid::from_fn(300, 300, |_| 1)?, Quality::Balanced);
/// let town = Cell::new(280, 150);
/// let to_town = SharedSearch::new(&map, town)?;
///
/// let mut cells = Vec::new();
/// for row in [10, 150, 290] {
///     let mut at = Cell::new(5, row);
///     while at != town {
///         to_town.next_cells(&map, at, 50, &mut cells)?;
///         // A game would walk these, and ask again from their end.
///         at = cells[cells.len() - 1];
///     }
/// }
/// # Ok::<(), alife_path::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SharedSearch {
    identity: (u64, Quality),
    goal: Cell,
    region: Region,
    near: NearGoal,
    tree: PortalTree,
}

impl SharedSearch {
    /// Searches from a goal. One that is outside the grid or blocked is refused.
    pub fn new(map: &Hierarchy, goal: Cell) -> Result<Self, Error> {
        Self::varied(map, goal, 0, 0.0)
    }

    /// The same, with ground that seems dearer as under [`Query::varied`]. A few of these with
    /// different seeds spread a crowd over different ways.
    pub fn varied(map: &Hierarchy, goal: Cell, seed: u64, strength: f32) -> Result<Self, Error> {
        map.grid.check_inside(goal)?;
        let region = map.region(goal).ok_or(Error::GoalBlocked(goal))?;
        let (query, mut open) =
            (Query::new(goal, goal).varied(seed, strength), Frontier::default());
        let near = NearGoal::new(map, goal, &mut open);
        let tree = PortalTree::new(map, (goal, &near), |at| variation_at(query, at), &mut open);
        Ok(Self { identity: map.identity(), goal, region, near, tree })
    }

    /// Where it leads.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// Replaces the contents of `cells` with `start` and the way on from it: at least `steps` steps,
    /// or else all the way to the goal. Asking again from the last cell always gets to the goal.
    ///
    /// A start that is outside the grid, blocked or cut off is refused, and so is a hierarchy that
    /// has been edited since the search was made.
    pub fn next_cells(
        &self,
        map: &Hierarchy,
        start: Cell,
        steps: usize,
        cells: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        if self.identity != map.identity() {
            return Err(Error::Outdated);
        }
        map.grid.check_inside(start)?;
        if map.region(start).ok_or(Error::StartBlocked(start))? != self.region {
            return Err(Error::Unreachable { start, goal: self.goal });
        }
        cells.clear();
        cells.push(start);
        let mut hop = self.first_hop(map, start);
        while let Some((cluster, slot)) = hop {
            map.clusters[cluster]
                .walk(&map.grid, cells[cells.len() - 1], slot, |cell, _| cells.push(cell));
            if cells.len() > steps.max(1) && !is_corner(cells[cells.len() - 1]) {
                return Ok(());
            }
            let node = map.node_in(cluster, slot);
            hop = self.tree.way_from(node).1.hop(map, node);
        }
        self.near.walk(cells[cells.len() - 1], cells);
        Ok(())
    }

    /// The bytes that it holds.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.near.memory_bytes() + self.tree.memory_bytes()
    }

    /// The cluster to cross first and the slot to head for, unless the way is straight to the goal.
    fn first_hop(&self, map: &Hierarchy, start: Cell) -> Option<(usize, usize)> {
        let home = map.layout.home(start);
        let (cluster, here) = (&map.clusters[home], f32::from(map.grid.cost(start)));
        let piece = cluster.piece(start);
        // The two ways out of the cluster that look best, each with its guessed and onward weights.
        let mut best = [(f32::INFINITY, 0.0, 0); 2];
        for (place, side) in map.layout.sides(home).into_iter().enumerate() {
            for (index, portal) in map.sides[side].iter().enumerate() {
                let node = Node::new(side, index);
                let (weight, onward) = self.tree.way_from(node);
                // Following the tree from a portal is what makes sure that a traveller arrives.
                if portal.cell == start && !is_corner(start) {
                    return onward.hop(map, node);
                }
                let turns_back = match onward {
                    Onward::Owner(_) => place < 2,
                    Onward::Neighbour(_) => place >= 2,
                    Onward::Goal | Onward::Nowhere => false,
                };
                if turns_back || cluster.piece(portal.cell) != piece {
                    continue;
                }
                let (straight, diagonal) = start.steps_to(portal.cell);
                let line = (straight as f32 + diagonal as f32 * SQRT_2) * UNIT * here;
                let way = (line + weight, weight, usize::from(cluster.firsts[place]) + index);
                if way.0 < best[0].0 {
                    best = [way, best[0]];
                } else if way.0 < best[1].0 {
                    best[1] = way;
                }
            }
        }
        // A wrong guess weighs little on a long way. Near the goal the two are walked to make sure.
        let Some(mut least) = self.near.weight(start) else { return Some((home, best[0].2)) };
        let mut hop = None;
        for (_, onward, slot) in best.into_iter().filter(|way| way.0.is_finite()) {
            let (mut last, mut weight) = (here, 0.0);
            cluster.walk(&map.grid, start, slot, |cell, direction| {
                let cost = f32::from(map.grid.cost(cell));
                weight +=
                    (core::mem::replace(&mut last, cost) + cost) * [1.0, SQRT_2][direction % 2];
            });
            let total = weight * UNIT / 2.0 + onward;
            if total < least {
                (least, hop) = (total, Some((home, slot)));
            }
        }
        hop
    }
}

/// Several portals may lie on a corner of the clusters, so the cell does not say which is meant.
fn is_corner(cell: Cell) -> bool {
    cell.x.is_multiple_of(PITCH) && cell.y.is_multiple_of(PITCH)
}

//! The way to one goal from every portal.

use alloc::vec;
use alloc::vec::Vec;

use super::near_goal::{NearGoal, REACH};
use crate::hierarchy::cluster::{NO_EDGE, UNIT};
use crate::hierarchy::layout::Node;
use crate::search::frontier::Frontier;
use crate::{Cell, Hierarchy};

/// Where the way from a portal goes next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Onward {
    /// The portal has no way to the goal.
    Nowhere,
    /// Straight to the goal, through the square around it.
    Goal,
    /// To a slot of the first of the two clusters that its side joins.
    Owner(u8),
    /// To a slot of the second.
    Neighbour(u8),
}

impl Onward {
    /// The cluster that is crossed from a portal, and the slot that is come to.
    #[inline]
    pub(super) fn hop(self, map: &Hierarchy, node: Node) -> Option<(usize, usize)> {
        let [(owner, _), (neighbour, _)] = map.layout.joined_by(node.side());
        match self {
            Self::Nowhere | Self::Goal => None,
            Self::Owner(slot) => Some((owner, slot.into())),
            Self::Neighbour(slot) => Some((neighbour, slot.into())),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct PortalTree {
    /// The number of each side's first portal.
    firsts: Vec<u32>,
    weights: Vec<f32>,
    onward: Vec<Onward>,
}

impl PortalTree {
    /// Runs Dijkstra's algorithm outwards from the portals near the goal. `factor` says how many
    /// times dearer the cluster with some corner seems.
    pub(super) fn new(
        map: &Hierarchy,
        (goal, near): (Cell, &NearGoal),
        factor: impl Fn(Cell) -> f32,
        open: &mut Frontier,
    ) -> Self {
        let (mut firsts, mut nodes) = (Vec::with_capacity(map.sides.len()), Vec::new());
        for (side, portals) in map.sides.iter().enumerate() {
            firsts.push(nodes.len() as u32);
            nodes.extend((0..portals.len()).map(|index| Node::new(side, index)));
        }
        let mut weights = vec![u64::MAX; nodes.len()];
        let mut onward = vec![Onward::Nowhere; nodes.len()];
        // The order within a bucket is rough, so a portal is looked at again when its weight falls.
        let mut is_fresh = vec![true; nodes.len()];
        open.reset(0, (2.0 * UNIT) as u64 * u64::from(map.cost_range.0));
        for side in map.layout.clusters_near(goal, REACH).flat_map(|it| map.layout.sides(it)) {
            for (number, portal) in (firsts[side] as usize..).zip(&map.sides[side]) {
                if let Some(weight) = near.weight(portal.cell) {
                    (weights[number], onward[number]) = (weight as u64, Onward::Goal);
                    open.push(weights[number], number as u32);
                }
            }
        }
        while let Some(from) = open.pop(u64::MAX).map(|number| number as usize) {
            if !core::mem::take(&mut is_fresh[from]) {
                continue;
            }
            let (node, so_far) = (nodes[from], weights[from]);
            let crossed = onward[from].hop(map, node).map(|(cluster, _)| cluster);
            for (index, place) in map.layout.joined_by(node.side()) {
                // The next portal on the way reached all of the cluster that they share.
                if crossed == Some(index) {
                    continue;
                }
                let cluster = &map.clusters[index];
                let slot = usize::from(cluster.firsts[place]) + node.index();
                let sixteenths = (16.0 * factor(cluster.corner)) as u64;
                let edges = cluster.edges_from(slot);
                for (place, side) in map.layout.sides(index).into_iter().enumerate() {
                    let slots = cluster.firsts[place].into()..cluster.firsts[place + 1].into();
                    let way = [Onward::Owner(slot as u8), Onward::Neighbour(slot as u8)][place / 2];
                    for (to, &edge) in (firsts[side] as usize..).zip(&edges[slots]) {
                        let through = so_far + u64::from(edge) * sixteenths / 16;
                        if (edge != NO_EDGE) & (through < weights[to]) {
                            (weights[to], onward[to], is_fresh[to]) = (through, way, true);
                            open.push(through, to as u32);
                        }
                    }
                }
            }
        }
        let weights = weights.iter().map(|&weight| weight as f32).collect();
        Self { firsts, weights, onward }
    }

    /// The weight of a portal's way to the goal, and where that goes next.
    #[inline]
    pub(super) fn way_from(&self, node: Node) -> (f32, Onward) {
        let number = self.firsts[node.side()] as usize + node.index();
        (self.weights[number], self.onward[number])
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.firsts[..])
            + size_of_val(&self.weights[..])
            + size_of_val(&self.onward[..])
    }
}

//! Changes to the ground while the game runs.

use alife_core::{MapId, Point};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Shape};

/// What an edit does within its shape. Where edits overlap, the later one wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// Nothing passes by land or water.
    Block,
    /// Earlier edits are lifted, and the ground is as the map has it.
    Clear,
    /// Bridges are gone.
    DestroyBridge,
    /// A bridge spans whatever is there. A line carries a road along its middle, which should
    /// reach a cell of the route grid beyond each bank.
    BuildBridge,
}

/// A change to part of a map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// Which map.
    pub map: MapId,
    /// What happens.
    pub change: Change,
    /// Where.
    pub shape: Shape,
}

impl Edit {
    /// An edit from its parts.
    pub fn new(map: MapId, change: Change, shape: Shape) -> Self {
        Self { map, change, shape }
    }
}

/// The edits in force on one map, oldest first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Edits(pub(crate) Vec<Edit>);

impl Edits {
    /// Adds an edit and forgets those that it undoes, so that a door which opens and shuts all day
    /// leaves no trail.
    pub(crate) fn add(&mut self, edit: Edit) {
        let of_bridges = |change| matches!(change, Change::DestroyBridge | Change::BuildBridge);
        self.0.retain(|earlier| {
            let undone = edit.change == Change::Clear
                || edit.change == earlier.change
                || (of_bridges(edit.change) && of_bridges(earlier.change));
            !(undone && edit.shape.covers(&earlier.shape))
        });
        let overlaps = |earlier: &Edit| earlier.shape.meets(edit.shape.bounds());
        if edit.change != Change::Clear || self.0.iter().any(overlaps) {
            self.0.push(edit);
        }
    }

    /// Those that reach into a rectangle.
    pub(crate) fn within(&self, bounds: Bounds) -> Self {
        Self(self.0.iter().filter(|edit| edit.shape.meets(bounds)).cloned().collect())
    }

    /// Whether a bridge was built (true) or destroyed (false) at a point.
    pub(crate) fn bridge_at(&self, at: Point) -> Option<bool> {
        let mut edits = self.0.iter().rev();
        let last = edits.find(|edit| edit.change != Change::Block && edit.shape.contains(at))?;
        (last.change != Change::Clear).then_some(last.change == Change::BuildBridge)
    }

    pub(crate) fn blocks_point(&self, at: Point) -> bool {
        self.blocks(|shape| shape.contains(at), |shape| shape.contains(at))
    }

    /// Whether a leg runs into a block that no later clearing on the leg overlaps.
    pub(crate) fn blocks_leg(&self, from: Point, to: Point) -> bool {
        let on_leg = |edit: &Edit, change| edit.change == change && edit.shape.meets_leg(from, to);
        self.0.iter().enumerate().any(|(position, block)| {
            let lifts = |later: &Edit| {
                on_leg(later, Change::Clear) && later.shape.meets(block.shape.bounds())
            };
            on_leg(block, Change::Block) && !self.0[position..].iter().any(lifts)
        })
    }

    /// Whether a block `applies` with no later clearing that `lifts` it.
    pub(crate) fn blocks(
        &self,
        applies: impl Fn(&Shape) -> bool,
        lifts: impl Fn(&Shape) -> bool,
    ) -> bool {
        let last = self.0.iter().rev().find(|edit| match edit.change {
            Change::Block => applies(&edit.shape),
            Change::Clear => lifts(&edit.shape),
            _ => false,
        });
        last.is_some_and(|edit| edit.change == Change::Block)
    }
}

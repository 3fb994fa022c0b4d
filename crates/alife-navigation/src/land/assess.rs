//! What ground and roads cost one mode, and which of them it cannot cross.

use alife_path::{BLOCKED, MAX_COST};
use alife_terrain::Cover;

use super::survey::{CellGround, Stretch, Survey};
use crate::Mode;
use crate::frame::{Cell, Frame, Window};
use crate::ground::Ground;

/// The cost of a cell that is crossed at top speed.
pub(crate) const TOP_SPEED: u16 = 40;
/// Part of a cell is a cliff if it is this many degrees steeper than the mode can climb.
const CLIFF: f64 = 20.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Assessor<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) survey: &'a Survey,
    pub(crate) ground: Ground<'a>,
    pub(crate) mode: &'a Mode,
}

impl Assessor<'_> {
    /// How many cells away an edit can change how a cell is classified.
    pub(crate) const REACH: u32 = 6;

    /// What a cell's ground costs where it is dry and not too steep.
    pub(super) fn ground_cost(&self, plot: CellGround) -> u16 {
        let mode = self.mode;
        let factor =
            mode.on_cover(plot.cover) * mode.on_slope(mode.max_slope.min(plot.slope.into()));
        let is_forded = plot.has_water() && !plot.is_deeper_than(mode.wading);
        cost_of(if is_forded { factor.min(mode.ford) } else { factor })
    }

    pub(super) fn road_cost(&self, stretch: &Stretch) -> u16 {
        let mode = self.mode;
        let factor = mode.on_road(stretch.class) * mode.on_slope(stretch.grade.into());
        cost_of(factor.min(mode.on_structure(stretch.structure, stretch.class)))
    }

    /// Whether a cell's slopes are looked at part by part: beside roads, which cuttings and banks
    /// keep apart, and at cliffs, where the mean slope would hide a face or a pass.
    #[inline]
    pub(super) fn is_uneven(&self, cell: Cell, plot: CellGround) -> bool {
        let has_road = |cell| !self.survey.stretches(self.frame.index(cell)).is_empty();
        let around = || self.frame.grown(Window { first: cell, last: cell }, 1).cells();
        f64::from(plot.steepest) > self.mode.max_slope
            && (self.has_cliff(plot) || around().any(has_road))
    }

    /// Whether the road with this number is a bridge that an edit built.
    pub(super) fn is_built(&self, road: u32) -> bool {
        road as usize >= self.ground.terrain.roads().len()
    }

    /// Whether marsh closes part of a cell to the mode. A runway closes all of any cell it touches.
    pub(super) fn is_part_marsh(&self, plot: CellGround) -> bool {
        plot.by_marsh && self.mode.wet == 0.0 && plot.cover != Cover::Runway
    }

    pub(super) fn is_steep(&self, plot: CellGround) -> bool {
        f64::from(plot.slope) > self.mode.max_slope
    }

    pub(super) fn has_cliff(&self, plot: CellGround) -> bool {
        f64::from(plot.steepest) > self.mode.max_slope + CLIFF
    }
}

pub(super) fn cost_of(factor: f64) -> u16 {
    if factor > 0.0 {
        ((f64::from(TOP_SPEED) / factor + 0.5) as u16).min(MAX_COST)
    } else {
        BLOCKED
    }
}

//! Routes by land: from terrain to a cost grid, and from a chain of cells back to legs.
//!
//! | Word | Meaning |
//! |---|---|
//! | plain cell | a cell in which a mover can go straight between any two points |
//! | detailed cell | a cell that a wall, a bank or a bridge cuts into parts |
//! | part | one piece of open ground, or one run of road, in a detailed cell |
//! | node | a plain cell or a part |
//! | anchor | the point of a plain cell that routes pass through |
//! | foothold | a cell's kind and anchor, for one mode |
//! | berth | the node by which a point joins the graph, and where |
//! | region | all the nodes that can reach each other |
//! | layer | the hierarchy, footholds and regions of one mode on one map |

mod assess;
mod beeline;
mod berth;
mod caution;
mod classify;
mod detail;
mod detour;
mod draft;
mod escape;
mod ferry;
mod fine_search;
mod foothold;
mod grade;
mod layer;
mod links;
mod mask;
mod mend;
mod nearest;
mod packed;
mod parts;
mod passages;
mod quick_tidy;
mod raster;
mod regions;
mod shared_legs;
mod shore;
mod sight;
mod slopes;
mod stitch;
mod survey;
mod tidy;

use alife_core::Point;
use alife_path::BLOCKED;

pub(crate) use assess::{Assessor, TOP_SPEED};
pub(crate) use berth::Berth;
pub(crate) use caution::Caution;
use detail::{Detail, Node, Part};
pub(crate) use ferry::{Ferries, Landing, Shores};
pub(crate) use foothold::Footholds;
pub(crate) use layer::Layer;
pub(crate) use packed::PackedFootholds;
pub(crate) use regions::{Region, Regions};
pub(crate) use stitch::{Stitch, Walk};
pub(crate) use survey::Survey;
pub(crate) use tidy::{Bend, Care, Tidy};

use crate::frame::{Cell, Frame, to_path};
use crate::ground::Ground;
use crate::meter::Meter;
use crate::{Mode, NavigationSettings};

/// One map as one land mode finds it.
#[derive(Debug)]
pub(crate) struct Land<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) ground: Ground<'a>,
    pub(crate) mode: &'a Mode,
    pub(crate) layer: &'a Layer,
    pub(crate) settings: &'a NavigationSettings,
    /// The work that questions have taken so far.
    pub(crate) work: &'a Meter,
}

impl Land<'_> {
    /// What the hierarchy takes a cell to cost.
    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> u16 {
        self.layer.hierarchy.grid().cost(to_path(cell))
    }

    /// The hierarchy's cost of a cell or, if the hierarchy has it blocked, the cost of its last part.
    #[inline]
    fn open_cost(&self, cell: Cell) -> u16 {
        match self.cost(cell) {
            BLOCKED => {
                self.detail(cell).and_then(|it| it.parts.last()).map_or(BLOCKED, |it| it.cost)
            }
            cost => cost,
        }
    }

    /// What a cell costs to a mover who keeps off its bridges and out of its tunnels.
    #[inline]
    fn surface_cost(&self, cell: Cell) -> u16 {
        let Some(detail) = self.detail(cell) else { return self.cost(cell) };
        let on_ground = detail.parts.iter().filter(|part| !part.is_off_ground());
        on_ground.map(|part| part.cost).min().unwrap_or(BLOCKED)
    }

    fn cost_of(&self, node: Node) -> f64 {
        self.part(node).map_or_else(|| self.cost(node.cell), |part| part.cost).into()
    }

    /// The share of top speed at a berth.
    pub(crate) fn factor(&self, berth: Berth) -> f32 {
        (f32::from(TOP_SPEED) / self.cost_of(berth.node) as f32).min(1.0)
    }

    #[inline]
    fn detail(&self, cell: Cell) -> Option<&Detail> {
        self.layer.footholds.detail(self.frame.index(cell))
    }

    #[inline]
    fn part(&self, node: Node) -> Option<&Part> {
        let number = node.part? as usize;
        self.detail(node.cell)?.parts.get(number)
    }

    #[inline]
    fn foothold(&self, cell: Cell) -> foothold::Foothold {
        self.layer.footholds.cells[self.frame.index(cell)]
    }

    /// The point that a route through a plain cell passes: on its best road, or else its centre.
    #[inline]
    pub(crate) fn anchor(&self, cell: Cell) -> Point {
        self.foothold(cell).anchor(self.frame, cell)
    }

    pub(crate) fn stands(&self, at: Point) -> bool {
        self.plain_cell_at(at).is_some() || self.ground.stands(self.mode.wading, at)
    }

    /// The plain cell that a point is well inside. The survey found it dry but for its very edge.
    #[inline]
    fn plain_cell_at(&self, at: Point) -> Option<Cell> {
        let cell = self.frame.cell_at(at);
        let is_inside = self.frame.bounds(cell).grown(-2.0 * survey::EDGE).contains(at);
        (is_inside && self.foothold(cell).is_plain()).then_some(cell)
    }

    /// The region of a point that is well inside a plain cell, as most are. It is that of its berth.
    #[inline]
    pub(crate) fn plain_region_at(&self, at: Point) -> Option<Region> {
        self.plain_cell_at(at).map(|cell| self.layer.regions.of(Node::plain(cell)))
    }

    fn is_dry(&self, from: Point, to: Point) -> bool {
        self.work.is_dry(self.ground, self.mode.wading, from, to)
    }

    pub(crate) fn spend(&self, work: u64) {
        self.work.spend(work);
    }
}

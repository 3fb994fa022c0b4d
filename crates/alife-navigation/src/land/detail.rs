//! The inside of a cell that is more than one piece of open ground.
//!
//! Most cells are plain: a mover can go straight between any two points of one, and on into any
//! plain cell beside it. A cell with a wall, a bank, a bridge or a road through closed ground is
//! made of parts instead, with links that say exactly where a mover gets from one to another.

use alife_core::Point;
use alife_terrain::Structure;
use serde::{Deserialize, Serialize};

use super::mask::{Mask, Subgrid};
use super::survey::is_off_ground;
use crate::frame::Cell;

/// A plain cell, or one part of a detailed one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Node {
    pub(crate) cell: Cell,
    pub(super) part: Option<u32>,
}

impl Node {
    pub(super) fn plain(cell: Cell) -> Self {
        Self { cell, part: None }
    }

    /// A number that no other node has. A grid has at most 8,192 cells a side.
    #[inline]
    pub(super) fn key(self) -> u64 {
        let part = self.part.map_or(0, |part| u64::from(part) + 1);
        part << 32 | u64::from(self.cell[1] << 16 | self.cell[0])
    }

    pub(super) fn part(cell: Cell, part: usize) -> Self {
        Self { cell, part: Some(part as u32) }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Detail {
    /// The roads come first.
    pub(super) parts: Vec<Part>,
    pub(super) links: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) cost: u16,
    pub(super) form: Form,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Form {
    /// Subcells that are open all over and joined by their sides.
    Ground(Mask),
    Road(Run),
}

/// An unbroken length of one road within a cell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Run {
    /// Its centre line, of at least two points.
    pub(super) points: Vec<Point>,
    pub(super) half_width: f64,
    /// How far from the centre line a leg is surely still on open road, in metres.
    pub(super) leeway: f32,
    pub(super) structure: Structure,
}

/// A straight way from a part to another node. Each is kept at both of its ends, unless the other is
/// a plain cell.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Link {
    pub(super) part: u32,
    pub(super) to: Node,
    /// Where it leaves the part, and where it comes to the other node.
    pub(super) here: Point,
    pub(super) there: Point,
}

impl Detail {
    pub(super) fn links_of(&self, part: u32) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| link.part == part)
    }

    /// The pieces of ground, each with its position among the parts.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (usize, &Mask)> {
        self.parts.iter().enumerate().filter_map(|(position, part)| match &part.form {
            Form::Ground(mask) => Some((position, mask)),
            Form::Road(_) => None,
        })
    }

    /// The roads, each with its position among the parts.
    pub(super) fn runs(&self) -> impl Iterator<Item = (usize, &Run)> {
        self.parts.iter().enumerate().map_while(|(position, part)| match &part.form {
            Form::Road(run) => Some((position, run)),
            Form::Ground(_) => None,
        })
    }

    /// The piece of ground that holds a point.
    pub(super) fn piece_at(&self, grid: Subgrid, at: Point) -> Option<usize> {
        let subcell = grid.subcell_at(at);
        self.pieces().find(|(_, mask)| mask.has(subcell)).map(|(position, _)| position)
    }

    /// Whether a leg within the cell keeps to open ground.
    pub(super) fn holds_leg(&self, grid: Subgrid, from: Point, to: Point) -> bool {
        self.pieces().any(|(_, mask)| mask.holds_leg(grid, from, to))
    }
}

impl Part {
    pub(super) fn is_off_ground(&self) -> bool {
        matches!(&self.form, Form::Road(run) if run.is_off_ground())
    }

    /// Its point that is nearest another.
    pub(super) fn nearest(&self, grid: Subgrid, at: Point) -> Point {
        match &self.form {
            Form::Ground(mask) => mask.nearest(grid, at).unwrap_or(grid.origin),
            Form::Road(run) => run.nearest(at).1,
        }
    }

    /// The bends of the way between two of its points.
    pub(super) fn way(&self, grid: Subgrid, from: Point, to: Point) -> Vec<Point> {
        match &self.form {
            Form::Ground(mask) => mask.way(grid, from, to),
            Form::Road(run) if run.points.len() == 2 => Vec::new(),
            Form::Road(run) => match (run.nearest(from).0, run.nearest(to).0) {
                (first, last) if first <= last => run.points[first + 1..=last].to_vec(),
                (first, last) => run.points[last + 1..=first].iter().rev().copied().collect(),
            },
        }
    }
}

impl Run {
    pub(super) fn is_off_ground(&self) -> bool {
        is_off_ground(self.structure)
    }

    pub(super) fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// The point of its centre line that is nearest another, and the number of that segment.
    pub(super) fn nearest(&self, at: Point) -> (usize, Point) {
        let points = self.points.windows(2).map(|line| at.nearest_on_segment(line[0], line[1]));
        let distance = |it: &(usize, Point)| it.1.distance_squared(at);
        points.enumerate().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or((0, at))
    }
}

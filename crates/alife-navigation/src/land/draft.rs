//! A window's cells while they are classified and linked.

use alife_path::BLOCKED;

use super::Assessor;
use super::detail::Detail;
use super::foothold::{Foothold, Kind};
use super::survey::{End, Stretch};
use crate::frame::{Cell, Window};

#[derive(Debug, Clone, Copy)]
pub(super) struct CellClass {
    /// The cell's cost in the hierarchy's grid.
    pub(super) cost: u16,
    pub(super) foothold: Foothold,
    /// A detailed cell's position among the cell drafts.
    pub(super) cell_draft: u32,
}

/// A detailed cell, with what is needed only while it is linked.
#[derive(Debug)]
pub(super) struct CellDraft {
    pub(super) cell: Cell,
    pub(super) detail: Detail,
    /// One for each run.
    pub(super) notes: Vec<RunNote>,
    /// The cost of its cheapest unbroken road or of its unbroken ground, if it has either.
    pub(super) through_cost: u16,
    pub(super) is_near_edits: bool,
    /// Whether edits have left its ground and its roads whole.
    pub(super) is_untouched: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct RunNote {
    pub(super) road: u32,
    pub(super) ends: [End; 2],
    /// Whether an edit has broken the road in this cell.
    pub(super) is_broken: bool,
}

/// A window's cells while they are worked out.
pub(super) struct Draft<'a> {
    pub(super) of: Assessor<'a>,
    pub(super) window: Window,
    pub(super) classes: Vec<CellClass>,
    pub(super) cell_drafts: Vec<CellDraft>,
    /// The roads of bridges that were built, by position in the window.
    pub(super) decks: Vec<(usize, Stretch)>,
}

impl Draft<'_> {
    /// The stretches of a cell that the mode can use, whatever edits have done to them.
    pub(super) fn stretches(&self, cell: Cell) -> impl Iterator<Item = &Stretch> {
        let position = if self.decks.is_empty() { None } else { self.window.position(cell) };
        let decks = &self.decks[self.decks.partition_point(|(it, _)| Some(*it) < position)..];
        let decks = decks.iter().take_while(move |it| Some(it.0) == position).map(|it| &it.1);
        let roads = self.of.survey.stretches(self.of.frame.index(cell)).iter();
        roads.chain(decks).filter(|stretch| self.of.road_cost(stretch) != BLOCKED)
    }

    pub(super) fn class_of(&self, cell: Cell) -> Option<CellClass> {
        Some(self.classes[self.window.position(cell)?])
    }

    pub(super) fn is_plain(&self, cell: Cell) -> bool {
        self.class_of(cell).is_some_and(|class_of| class_of.foothold.is_plain())
    }

    /// A detailed cell's position among the cell drafts.
    pub(super) fn cell_draft_at(&self, cell: Cell) -> Option<usize> {
        let class_of = self.class_of(cell).filter(|it| it.foothold.kind == Kind::Detailed)?;
        Some(class_of.cell_draft as usize)
    }
}

//! What a search is asked, and what it answers.

use core::f64::consts::SQRT_2;

use crate::Cell;

/// A request for a route.
///
/// ```
/// use alife_path::{Cell, Query};
///
/// let query = Query::new(Cell::new(1, 2), Cell::new(30, 40)).varied(7, 0.2);
/// assert_eq!((query.start(), query.goal()), (Cell::new(1, 2), Cell::new(30, 40)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct Query {
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) exact: bool,
    pub(super) in_stretches: bool,
    pub(super) optimal_within: u32,
    pub(super) seed: u64,
    pub(super) variation: f32,
}

impl Query {
    /// The default for [`Self::optimal_within`].
    pub const DEFAULT_OPTIMAL_WITHIN: u32 = 32;

    /// A route from `start` to `goal`.
    pub fn new(start: Cell, goal: Cell) -> Self {
        Self {
            start,
            goal,
            exact: false,
            in_stretches: false,
            optimal_within: Self::DEFAULT_OPTIMAL_WITHIN,
            seed: 0,
            variation: 0.0,
        }
    }

    /// Where the route starts.
    pub fn start(self) -> Cell {
        self.start
    }

    /// Where the route ends.
    pub fn goal(self) -> Cell {
        self.goal
    }

    /// Asks for the cheapest route however far it goes. Time and scratch then grow with the area
    /// searched.
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    /// Asks for the quickest answer, which may cost a few percent more, and leaves a long route to be
    /// written out later. [`Search::route`](crate::Search::route) then has only its start, and
    /// [`Search::stretches`](crate::Search::stretches) has the rest. A short or an
    /// [exact](Self::exact) route is written out whole, and has no stretches.
    pub fn in_stretches(self) -> Self {
        Self { in_stretches: true, ..self }
    }

    /// Sets what counts as short. Ends at most this many columns and rows apart get the cheapest
    /// route, unless the way between them takes over half as many steps again, or a search of 64
    /// times that square is in vain. The default is 32; zero gives the quickest answers.
    pub fn optimal_within(self, cells: u32) -> Self {
        Self { optimal_within: cells, ..self }
    }

    /// Makes patches of ground seem dearer by up to `strength` (0 to 1; 0.2 is a fifth), in a
    /// pattern that depends on `seed`. Travellers with different seeds take different ways.
    pub fn varied(self, seed: u64, strength: f32) -> Self {
        Self { seed, variation: if strength > 0.0 { strength.min(1.0) } else { 0.0 }, ..self }
    }
}

/// A route, borrowed from the [`Search`](crate::Search) that found it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Route<'a> {
    pub(super) cells: &'a [Cell],
}

impl<'a> Route<'a> {
    /// Every cell from the start to the goal. [`CostGrid::route_cost`](crate::CostGrid::route_cost)
    /// prices them.
    pub fn cells(self) -> &'a [Cell] {
        self.cells
    }

    /// The start, each cell where the direction changes, and the goal.
    pub fn turns(self) -> impl Iterator<Item = Cell> + 'a {
        let bends = self.cells.windows(3).filter(|cells| {
            cells[0].x + cells[2].x != 2 * cells[1].x || cells[0].y + cells[2].y != 2 * cells[1].y
        });
        let goal = self.cells.last().filter(|_| self.cells.len() > 1);
        self.cells.first().into_iter().chain(bends.map(|cells| &cells[1])).chain(goal).copied()
    }

    /// The length in cells, with √2 for a diagonal step.
    pub fn length(self) -> f64 {
        let steps = self.cells.windows(2);
        let diagonal = steps.clone().filter(|s| s[0].x != s[1].x && s[0].y != s[1].y).count();
        (steps.len() - diagonal) as f64 + diagonal as f64 * SQRT_2
    }
}

//! Why a grid, an edit, a query or a baked hierarchy was refused.

use crate::{Cell, MAX_COST, MAX_SIDE};

/// Why a grid, an edit, a query or a baked hierarchy was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Error {
    #[error("a grid of {width} × {height} cells is outside the limits of 1 to {MAX_SIDE} a side")]
    #[non_exhaustive]
    Size { width: u32, height: u32 },
    #[error("the grid has {expected} cells, but {found} costs were given")]
    #[non_exhaustive]
    CostCount { expected: usize, found: usize },
    #[error("cell {cell} costs {cost}, and the limit is {MAX_COST}")]
    #[non_exhaustive]
    CostTooHigh { cell: Cell, cost: u16 },
    #[error("cell {cell} is outside the grid of {width} × {height} cells")]
    #[non_exhaustive]
    Outside { cell: Cell, width: u32, height: u32 },
    #[error("the start {0} is blocked")]
    StartBlocked(Cell),
    #[error("the goal {0} is blocked")]
    GoalBlocked(Cell),
    #[error("no route leads from {start} to {goal}")]
    #[non_exhaustive]
    Unreachable { start: Cell, goal: Cell },
    #[error("the search was advanced before it was started")]
    NotStarted,
    #[error("these bytes are not a baked hierarchy")]
    NotBaked,
    #[error("the hierarchy was baked by revision {found}, and this is {expected}: bake it again")]
    #[non_exhaustive]
    BakedRevision { found: u32, expected: u32 },
    #[error("the baked hierarchy is damaged: {0}")]
    BakedDamaged(&'static str),
    #[error("the hierarchy has changed since this was found on it: search again")]
    Outdated,
}

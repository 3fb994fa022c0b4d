//! The limit on the size of a grid.

/// The most columns, and the most rows, that a grid may have.
pub(crate) const MAX_CELLS_A_SIDE: u32 = 16_385;

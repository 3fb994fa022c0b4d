//! The limits of a grid.

/// The highest cost of a cell.
pub const MAX_COST: u16 = 4095;

/// The most cells along one side of a grid.
pub const MAX_SIDE: u32 = 16_385;

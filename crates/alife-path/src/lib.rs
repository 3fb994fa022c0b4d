//! Hierarchical land search and water search over plain grids.

pub mod water;

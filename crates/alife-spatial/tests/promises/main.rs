//! What the crate promises, checked through its public API.

mod edges;
mod memory;
mod scan;

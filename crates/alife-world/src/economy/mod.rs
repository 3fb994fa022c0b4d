//! What sites earn, make, use up and want.

mod plan;
mod production;
mod table;

pub use plan::{Economy, Recipe};
pub(crate) use production::{Production, Stock};
pub(crate) use table::{Economies, PERIOD};

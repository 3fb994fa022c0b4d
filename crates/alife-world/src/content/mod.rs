//! What a world is made from: maps, sides, classes, vehicles, templates and sites, all by name.

mod catalogue;
mod definition;
mod names;
mod stock;

pub(crate) use catalogue::{Catalogue, Named};
pub use definition::*;
pub(crate) use names::Names;

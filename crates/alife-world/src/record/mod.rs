//! The world as plain serde data, for saves.
//!
//! [`DurableRecord`] is durable: it names its content, so it loads into a world whose definition has
//! changed. [`ResumeRecord`] adds the work in hand, so that going on is the same as never having
//! stopped. Indexes and schedules are in neither.

mod format;
mod load;
mod remap;
mod save;
mod translate;

pub use format::{DurableRecord, ResumeRecord};
pub use remap::Remap;

//! Hordes: each is a group in a spawn pool of its own, which is claimed while it should be real.

mod behaviour;
mod definition;
mod failed_walks;
mod formation;
mod groups;
mod messages;
mod record;
mod survey;

pub use behaviour::Hordes;
pub use definition::HordesDefinition;
pub use messages::{HordeMessage, HordeNews};
pub(crate) use record::HordesRecord;

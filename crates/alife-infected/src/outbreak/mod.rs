//! The outbreak: zombie groups hunt, the dead rise, and sites are towns and caches.

mod behaviour;
mod caches;
mod content;
mod hunting;
mod news;
mod packs;
mod prey;
mod record;
mod retries;
mod rising;
mod towns;

pub use behaviour::Infection;
pub use news::OutbreakNews;
pub(crate) use record::InfectionRecord;

//! Reading the world. Everything is listed in an order that depends only on its state.

mod filter;
mod group;
mod handles;
mod member;
mod ordnance;
mod player;
pub(crate) mod sight;
mod silhouette;
mod site;
mod stance;
mod supply;
mod vehicle;

pub use filter::Filter;
pub(crate) use group::mode_of;
pub use handles::{Group, Member, Player, Site, Vehicle};
pub use silhouette::Silhouette;

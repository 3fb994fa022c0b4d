//! The settings, and what they come to for each faction.

mod all;
mod budget;
mod faction;
mod reactions;
mod roles;
mod sites;

pub(crate) use all::{Exceptions, StockSettings};
pub(crate) use budget::{Budget, Foreground};
pub(crate) use faction::FactionSettings;
pub(crate) use reactions::{Call, Look};
pub(crate) use sites::Recruitment;

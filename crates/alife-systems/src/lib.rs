#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod behaviours;
pub mod clock;
pub mod coordinates;
pub mod error;
pub mod event;
pub mod explain;
pub mod fighting;
pub mod gates;
pub mod hordes;
pub mod infected;
pub mod outbreak;
pub mod overlays;
pub mod routing;
pub mod senses;
pub mod settings;
pub mod spawning;
mod turnout;

use alife_navigation::Navigation;
use alife_spawn::Spawner;
use alife_world::World;

/// The crates' own state, which the joins borrow.
#[derive(Debug)]
pub struct Parts {
    /// Groups, vehicles, players and sites.
    pub world: World,
    /// Maps and routes.
    pub navigation: Navigation,
    /// The spawn lifecycle.
    pub spawner: Spawner,
    /// What the host may want to know.
    pub events: event::Outbox,
}

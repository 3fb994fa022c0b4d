#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod barriers;
pub mod behaviours;
mod claim_keys;
pub mod clock;
pub mod coordinates;
pub mod error;
pub mod event;
pub mod explain;
pub mod fighting;
pub mod gates;
pub mod host_state;
pub mod landing;
pub mod overlays;
pub mod placement;
pub mod routing;
pub mod senses;
pub mod settings;
pub mod skip;
pub mod spawning;
mod work_meter;

use alife_navigation::Navigation;
use alife_spawn::Spawner;
use alife_world::World;
pub use coordinates::Coordinates;
pub use error::Error;
pub use event::{Event, Totals};
pub use explain::Explanation;
pub use fighting::{FightId, Remains, VirtualFight};
pub use overlays::{Figure, Layer, Mark};
pub use settings::{FightSettings, HostSettings, RuntimeSettings, TimeSettings};
pub use spawning::{Body, Claim, Report, Request, SpawnPoint, SpawnTerms};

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

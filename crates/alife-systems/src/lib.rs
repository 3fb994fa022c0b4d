#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod barriers;
#[doc(hidden)]
pub mod behaviours;
#[doc(hidden)]
pub mod clock;
#[doc(hidden)]
pub mod coordinates;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod event;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod fighting;
#[doc(hidden)]
pub mod gates;
#[doc(hidden)]
pub mod hordes;
#[doc(hidden)]
pub mod infected;
#[doc(hidden)]
pub mod landing;
#[doc(hidden)]
pub mod outbreak;
#[doc(hidden)]
pub mod overlays;
mod own_claims;
#[doc(hidden)]
pub mod placement;
#[doc(hidden)]
pub mod routing;
#[doc(hidden)]
pub mod senses;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod skip;
#[doc(hidden)]
pub mod spawning;
mod turnout;

use alife_navigation::Navigation;
use alife_spawn::Spawner;
use alife_world::World;
pub use coordinates::Coordinates;
pub use error::Error;
pub use event::{Event, Totals};
pub use explain::Explanation;
pub use fighting::{FightId, Remains, VirtualFight};
pub use hordes::HordesDefinition;
pub use outbreak::CacheChange;
pub use overlays::{Figure, Layer, Mark};
pub use settings::{FightSettings, HostSettings, RuntimeSettings, TimeSettings};
pub use spawning::{Body, Claim, Report, Request, SpawnPoint, SpawnTerms};

/// The crates' own state, which the joins borrow.
#[doc(hidden)]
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

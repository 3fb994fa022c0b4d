#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

mod awareness;
pub mod behaviours;
mod claim_keys;
pub mod clock;
pub mod coordinates;
pub mod error;
pub mod event;
mod event_pattern;
pub mod event_queue;
pub mod explain;
pub mod fighting;
pub mod gate_changes;
pub mod gates;
mod hash_table;
pub mod host_state;
pub mod knowledge;
pub mod landing;
pub mod modes;
mod outline;
pub mod overlays;
pub mod placement;
pub mod reasons;
pub mod report;
pub mod routing;
pub mod senses;
pub mod settings;
pub mod shells;
pub mod skip;
pub mod skip_stops;
pub mod spawning;
mod work_meter;

use alife_navigation::Navigation;
use alife_spawn::Spawner;
use alife_world::World;
pub use awareness::{Awareness, ContactSummary};
pub use coordinates::Coordinates;
pub use error::Error;
pub use event::{Event, Totals};
pub use event_pattern::EventPattern;
pub use explain::Explanation;
pub use fighting::{FightId, Remains, VirtualFight};
pub use overlays::{Figure, Layer, Mark};
pub use reasons::Reasons;
pub use report::Report;
pub use settings::{FightSettings, HostSettings, RuntimeSettings, TimeSettings};
pub use skip_stops::{SkipStop, SkipStops};
pub use spawning::{Body, Claim, Request, SpawnPoint, SpawnTerms};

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

/// Takes the result of a change whose conditions the caller has just checked. A refusal is a fault in
/// the join, which stops a test but not a game.
#[track_caller]
fn cannot_fail<T, E: std::fmt::Display>(result: Result<T, E>) {
    if let Err(error) = result {
        debug_assert!(false, "a change that was checked has been refused: {error}");
    }
}

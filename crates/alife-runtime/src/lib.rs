#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod builder;
mod configure;
mod deferred;
mod frame;
mod infected;
mod input;
mod journal;
mod knowledge;
mod load;
mod load_options;
mod questions;
mod runtime;
mod scenario;
mod snapshot;
mod turns;
mod unread;
mod watchers;

pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{
    Axes, AxesError, Chance, Convention, GroupId, HostTime, MapId, MemberId, ObserverId, Place,
    PlayerId, Point, Pose, SiteId, Span, SpanError, Stance, Ticket, VehicleId, WorldTime,
};
pub use alife_horde::outbreak::CacheChange;
pub use alife_infected::{HordeMessage, HordeNews, HordesDefinition, OutbreakNews};
pub use alife_navigation::{Gate, Map};
pub use alife_spawn::{
    Answer, BodyId, Importance, Incarnation, Observer, ObserverKind, Policy, Stage,
};
pub use alife_systems::{
    Awareness, Body, Claim, ContactSummary, Coordinates, Error, Event, EventPattern, Explanation,
    FightId, FightSettings, Figure, HostSettings, Layer, Mark, Reasons, Remains, Report, Request,
    RuntimeSettings, SkipStop, SkipStops, SpawnPoint, SpawnTerms, TimeSettings, Totals,
    VirtualFight,
};
pub use alife_terrain::Terrain;
pub use alife_world::behaviour::{self, Message, MessageType};
pub use alife_world::merge::{EditKind, ScenarioEdit};
pub use alife_world::{
    Behaviour, Command, Controller, Editor, Entity, Event as WorldEvent, Filter, Loading, NewGroup,
    NewMember, NewVehicle, Order, Senses, SideDefinition, SiteDefinition, World,
};
pub use builder::RuntimeBuilder;
pub use input::{Input, Reply};
pub use load_options::{LoadOptions, Loaded};
pub use questions::Counters;
pub use runtime::Runtime;
pub use scenario::{Placements, SavedScenario, ScenarioLink};
pub use snapshot::{SIMULATION_REVISION, Snapshot};
pub use watchers::Watcher;
pub use {
    alife_combat as combat, alife_horde as horde, alife_navigation as navigation,
    alife_save as save, alife_spawn as spawn, alife_terrain as terrain, alife_world as world,
};

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/behaviours.md")]
struct BehavioursPage;

/// Runs the example of the board of jobs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/jobs.md")]
struct JobsPage;

/// A first lesson, the game loop, saves, and how to write a behaviour.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/tutorial.md")]
#[doc = include_str!("../manual/integration.md")]
#[doc = include_str!("../manual/players.md")]
#[doc = include_str!("../manual/saves.md")]
#[doc = include_str!("../manual/behaviours.md")]
#[doc = include_str!("../manual/stability.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

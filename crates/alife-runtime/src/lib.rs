#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod builder;
mod configure;
mod input;
mod load;
mod questions;
mod runtime;
mod snapshot;

pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{
    Axes, Chance, Convention, GroupId, HostTime, MapId, MemberId, ObserverId, Place, PlayerId,
    Point, Pose, SiteId, Span, Ticket, VehicleId, WorldTime,
};
pub use alife_navigation::{Gate, Map};
pub use alife_spawn::{Answer, Importance, Incarnation, Observer, ObserverKind, Policy, Stage};
pub use alife_systems::coordinates::Coordinates;
pub use alife_systems::error::Error;
pub use alife_systems::event::{Event, Totals};
pub use alife_systems::explain::Explanation;
pub use alife_systems::fighting::{Battle, FightId, Remains};
pub use alife_systems::hordes::HordesDefinition;
pub use alife_systems::outbreak::CacheChange;
pub use alife_systems::overlays::{Figure, Layer, Mark};
pub use alife_systems::settings::{FightSettings, HostSettings, RuntimeSettings, TimeSettings};
pub use alife_systems::spawning::{AmbientPoint, Body, Claim, Report, Request, SpawnTerms};
pub use alife_terrain::Terrain;
pub use alife_world::{
    Behaviour, Command, Controller, Editor, Entity, Event as WorldEvent, Filter, NewGroup,
    NewMember, NewVehicle, Order, Senses, SideDefinition, SiteDefinition, World,
};
pub use builder::Builder;
pub use input::{Input, Reply};
pub use load::{LoadOptions, Loaded};
pub use questions::Counters;
pub use runtime::Runtime;
pub use snapshot::{SIMULATION_REVISION, Snapshot};
pub use {
    alife_combat as combat, alife_horde as horde, alife_navigation as navigation,
    alife_save as save, alife_spawn as spawn, alife_terrain as terrain, alife_world as world,
};

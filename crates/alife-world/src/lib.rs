#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

/// The hidden first lines of a doc example. They make an empty `world` where blue and red are at
/// war.
macro_rules! example_world {
    () => {
        r#"# use alife_world::*;
# let mut definition = Definition::default();
# definition.maps.push(MapDefinition::new("plain", [5000.0, 5000.0]));
# definition.sides = vec![SideDefinition::new("blue").enemy("red"), SideDefinition::new("red")];
# let mut world = World::new(&definition)?;"#
    };
}

mod attachments;
mod audit;
mod audit_contacts;
mod batch;
pub mod behaviour;
mod calendar;
mod command;
mod contacts;
mod content;
mod economy;
mod entity;
mod error;
mod event;
mod geometry;
mod goods;
mod inhabitants;
mod jobs;
pub mod knowledge;
mod leg;
mod mechanics;
pub mod merge;
mod orders;
mod pooling;
pub mod record;
mod relations;
mod roster;
mod settings;
mod sites;
mod state;
mod stimulus;
mod storage;
mod travel;
mod view;
mod world;
mod zones;

pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{
    Chance, GroupId, MapId, MemberId, Place, PlayerId, Point, Pose, SiteId, Span, Stance,
    VehicleId, WorldTime,
};
pub use batch::BatchError;
pub use behaviour::{Behaviour, Commands, Forecast, Loading, Senses, View};
pub use command::{Command, Editor, Reply};
pub use content::{
    ClassDefinition, Definition, FactionDefinition, Force, GoodDefinition, MagazineDefinition,
    MapDefinition, OrdnanceDefinition, SideDefinition, SiteDefinition, TemplateDefinition,
    VehicleDefinition,
};
pub use economy::{Economy, Recipe};
pub use entity::{Entity, JobId, OrderId, SideId, Sides, ZoneId};
pub use error::Error;
pub use event::{Event, Fate};
pub use goods::{Belongings, GoodsTotal, Loot};
pub use jobs::{Job, JobKind, JobOutcome, JobReason, JobStage, NewJob, Work};
pub use orders::{
    Activity, Consignment, Controller, Diversion, Failure, GroundQuestion, Lift, Order, Outcome,
    Pace, RouteEnd, RouteRequest, Target, Task, Travel, Unloading, Waypoint,
};
pub use pooling::PoolingRule;
pub use relations::Attitude;
pub use roster::{
    Census, Ledger, NewGroup, NewMember, NewVehicle, Occupant, Part, Sink, Source, UnitKind,
};
pub use settings::{CalendarSettings, SupplyCosts, SupplySettings, WorldSettings};
pub use stimulus::{Stimulus, StimulusKind};
pub use travel::WeaponRanges;
pub use view::{Filter, Group, Member, Player, Site, Vehicle};
pub use world::{Counters, MemoryUse, World};
pub use zones::{Ban, Zone};

/// The rules of groups, orders, contacts and jobs.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/world.md")]
#[doc = include_str!("../manual/knowledge.md")]
#[doc = include_str!("../manual/jobs.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

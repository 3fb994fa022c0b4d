#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod attachments;
mod audit;
pub mod behaviour;
mod calendar;
mod command;
mod content;
mod entity;
mod error;
mod event;
mod goods;
mod handover;
pub mod merge;
mod orders;
mod players;
pub mod record;
mod relations;
mod roster;
mod settings;
mod sites;
mod stimulus;
mod storage;
mod supplies;
mod travel;
mod view;
mod world;
mod zones;

pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{
    Chance, GroupId, MapId, MemberId, Place, PlayerId, Point, Pose, SiteId, Span, VehicleId,
    WorldTime,
};
pub use behaviour::{Behaviour, Commands, Forecast, Loading, Senses, View};
pub use command::{Command, Editor, Reply};
pub use content::{
    ClassDefinition, Definition, FactionDefinition, Force, MagazineDefinition, MapDefinition,
    PoolingRule, SideDefinition, SiteDefinition, TemplateDefinition, VehicleDefinition,
};
pub use entity::{Entity, OrderId, SideId, Sides, ZoneId};
pub use error::Error;
pub use event::{Event, Fate};
pub use goods::{Belongings, GoodsTotal, Loot};
pub use orders::{Activity, Controller, Diversion, Failure, Order, Outcome, Pace, Task};
#[doc(hidden)]
pub use orders::{GroundQuestion, Unloading};
pub use relations::Attitude;
pub use roster::{Ledger, NewGroup, NewMember, NewVehicle, Occupant, Part, Sink, Source, UnitKind};
pub use settings::{CalendarSettings, SupplySettings, WorldSettings};
pub use stimulus::{Stimulus, StimulusKind};
pub use travel::{RouteEnd, RouteRequest, Travel, Waypoint};
pub use view::{Census, Filter, Group, Member, MemoryUse, Player, Site, Vehicle};
pub use world::{Counters, World};
pub use zones::{Ban, Zone};

#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

mod bake;
mod edit;
mod error;
mod frame;
mod gates;
mod ground;
mod headway;
mod interior;
mod land;
mod map;
mod memory;
mod meter;
mod mode;
mod navigation;
mod pace;
mod plan;
mod quadtree;
mod queue;
mod record;
mod route;
mod sea;
mod settings;
mod sheet;
mod threads;

pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{Bounds, Change, Edit, MapId, Place, Point, Shape, Span, WorldTime, glam};
/// All that building or generating a [`Terrain`] takes.
pub use alife_terrain as terrain;
pub use alife_terrain::Terrain;
pub use error::Error;
pub use headway::Headway;
pub use map::{Gate, Map};
pub use memory::{Danger, Harm, Obstacle};
pub use mode::{Element, Mode, ModeId};
pub use navigation::{Counters, EYE_HEIGHT, Navigation, NavigationBuilder, RouteGrid};
pub use record::{DurableRecord, ResumeRecord};
pub use route::{Outcome, Reason, Request, Route, Travel, Waypoint};
pub use settings::{Crossing, Memory, NavigationSettings, Quality, Sharing};

/// The rules of routes and of the ground.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/routes.md")]
#[doc = include_str!("../manual/ground.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

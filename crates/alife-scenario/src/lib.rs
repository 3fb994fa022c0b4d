#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
// A wildcard must not hide a variant that is added to one of our enums.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod assembly;
mod atlas;
mod baked;
mod behaviour;
mod belongings;
mod bulk;
mod catalogue;
mod commanders;
mod dayz;
mod dead_settings;
mod deployment;
mod description;
mod document;
mod edits;
mod events;
mod files;
mod flat_sea;
mod forces;
mod gates;
mod hordes;
mod kill_boxes;
mod limits;
mod map_settings;
mod maps;
mod names;
mod outbreak;
mod overrides;
mod parked;
mod people;
mod players;
mod preset;
mod problem;
mod quartermaster;
#[cfg(test)]
mod reference;
mod sample_points;
mod scenario;
mod sides;
mod sites;
mod source;
mod spawning;
mod spot;
mod spread;
mod standing_ground;
mod suggest;
mod supply;
mod support;
mod territory;
mod town_economies;
mod trade;
mod victory;
mod wildlife;
mod zones;

pub use alife_navigation::Map;
pub use alife_runtime::{
    MapId, ObserverKind, Point, Runtime, RuntimeBuilder, RuntimeSettings, Span,
};
pub use alife_spawn::{ScriptedPlayer, Teleport};
pub use assembly::Ready;
pub use dayz::ServerHordes;
pub use document::set_setting;
pub use preset::Preset;
pub use problem::{Problem, Problems};
pub use scenario::Scenario;
pub use source::Source;

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/players.md")]
struct PlayersPage;

/// The scenario file, with every key.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/scenarios.md")]
#[doc = include_str!("../manual/editing.md")]
#[doc = include_str!("../manual/settings.md")]
#[doc = include_str!("../manual/stock.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

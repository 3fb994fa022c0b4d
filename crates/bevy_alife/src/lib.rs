#![doc = include_str!("../README.md")]
#![cfg(feature = "bevy_0_20")]
#![forbid(unsafe_code)]
// A wildcard must not hide a variant that is added to one of our enums.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod alife;
mod bodies;
mod components;
#[cfg(feature = "bevy_0_20_gizmos")]
mod gizmos;
mod messages;
mod mirror;
mod observer_state;
mod observers;
mod placement;
mod plugin;
mod reports;
mod requests;
mod route;
mod synced;

pub use alife::Alife;
pub use alife_runtime as runtime;
pub use components::{
    Aboard, AlifeBody, Allegiance, Ammunition, Class, Dead, Frozen, Fuel, Health, Invulnerable,
    Occupants, OnMap,
};
#[cfg(feature = "bevy_0_20_gizmos")]
pub use gizmos::{AlifeGizmos, AlifeGizmosPlugin};
pub use messages::{AlifeEvent, AlifeRefusal, AlifeRequest};
pub use observers::AlifeObserver;
pub use plugin::{AlifePlugin, AlifeSystems};
pub use route::{Route, Waypoint};

/// What most games need. None of it has the name of something in Bevy's prelude.
pub mod prelude {
    pub use crate::runtime::{
        Axes, Convention, LoadOptions, Map, NewGroup, ObserverKind, Order, Runtime, SideDefinition,
    };
    pub use crate::{
        Aboard, Alife, AlifeBody, AlifeEvent, AlifeObserver, AlifePlugin, AlifeSystems, Allegiance,
        Class, Dead, Health, Route,
    };
}

/// The game loop, and what each component does.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/integration.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

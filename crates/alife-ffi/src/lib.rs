#![doc = include_str!("../README.md")]
#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "the functions share the front page's contract, and only pass it on to `memory`"
)]
// The header declares things in this order.

// A wildcard must not hide a variant that is added to one of our enums.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod status;

mod coordinates;
mod entity;

mod maps;
mod world;

mod observers;
mod reports;
mod requests;

mod event_kinds;
mod events;

mod claims;
mod commands;
mod orders;
mod settings;

mod data;
mod protocol;

mod bodies;
mod goods;
mod groups;
mod hordes;
mod overview;
mod saves;

mod limiters;
mod routes;

mod first_sizes;
mod guard;
mod memory;
mod new_kinds;
mod variant_names;
mod words;

#[doc(hidden)]
pub use bodies::*;
#[doc(hidden)]
pub use claims::*;
#[doc(hidden)]
pub use commands::*;
#[doc(hidden)]
pub use coordinates::*;
#[doc(hidden)]
pub use data::*;
#[doc(hidden)]
pub use entity::*;
#[doc(hidden)]
pub use event_kinds::*;
#[doc(hidden)]
pub use events::*;
#[doc(hidden)]
pub use goods::*;
#[doc(hidden)]
pub use groups::*;
#[doc(hidden)]
pub use hordes::*;
#[doc(hidden)]
pub use limiters::*;
#[doc(hidden)]
pub use maps::*;
#[doc(hidden)]
pub use observers::*;
#[doc(hidden)]
pub use orders::*;
#[doc(hidden)]
pub use overview::*;
#[doc(hidden)]
pub use protocol::*;
#[doc(hidden)]
pub use reports::*;
#[doc(hidden)]
pub use requests::*;
#[doc(hidden)]
pub use routes::*;
#[doc(hidden)]
pub use saves::*;
#[doc(hidden)]
pub use settings::*;
#[doc(hidden)]
pub use status::*;
#[doc(hidden)]
pub use world::*;

/// The game loop in C and in Lua.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/integration.md")]
#[doc = include_str!("../manual/players.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

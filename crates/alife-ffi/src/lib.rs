#![doc = include_str!("../README.md")]
#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "the functions share the front page's contract, and only pass it on to `memory`"
)]

// The header declares things in this order.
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
mod json;
mod orders;
mod settings;

mod bodies;
mod groups;
mod hordes;
mod overview;
mod saves;

mod limiters;
mod routes;

mod guard;
mod memory;
mod words;

pub use bodies::*;
pub use claims::*;
pub use commands::*;
pub use coordinates::*;
pub use entity::*;
pub use event_kinds::*;
pub use events::*;
pub use groups::*;
pub use hordes::*;
pub use json::*;
pub use limiters::*;
pub use maps::*;
pub use observers::*;
pub use orders::*;
pub use overview::*;
pub use reports::*;
pub use requests::*;
pub use routes::*;
pub use saves::*;
pub use settings::*;
pub use status::*;
pub use world::*;

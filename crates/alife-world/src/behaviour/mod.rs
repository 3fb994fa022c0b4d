//! Everything that a [`Behaviour`] reads and writes. `use alife_world::behaviour::*` is enough to
//! write one.
//!
//! A behaviour reads a [`View`] and puts [`Commands`] out. `alife-runtime` runs it, and the manual's
//! page on behaviours has the rules.

mod action;
mod body;
mod claim;
mod commands;
mod declared;
mod fight_losses;
mod interface;
mod loading;
mod message;
mod runtime_event;
mod section_error;
mod senses;
mod setup;
mod trip;
mod view;
mod wake;

pub use action::{Action, ActionReply, Refusal, Response};
pub use alife_combat::CatalogueDefinition;
pub use alife_core::settings::{Setting, SettingError, Settings};
pub use alife_core::{
    Change, Edit, HostTime, Item, Outfit, Shape, Span, Ticket, WorldTime, choice, settings,
};
pub use alife_spawn::{
    DropReason, Guards, Hindrance, Importance, Incarnation, Observer, Pacing, Policy, Pool,
};
pub use body::Body;
pub use claim::{Claim, SpawnTerms};
pub use commands::Commands;
pub use declared::DeclaredSettings;
pub use fight_losses::FightLosses;
pub use interface::{Behaviour, BehaviourError};
pub use loading::Loading;
pub use message::{Message, MessageError, MessageType};
pub use runtime_event::{FightId, RuntimeEvent};
pub use section_error::SectionError;
pub use senses::{Forecast, Ground, Senses};
pub use setup::Setup;
pub use trip::{Traveller, Trip, TripPlan};
pub use view::View;
pub use wake::{Clock, Wake};

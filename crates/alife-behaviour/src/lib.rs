#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod books;
mod budget;
mod capture;
mod conduct;
mod desk;
mod duty;
mod errand;
mod memory;
mod record;
mod role;
mod search;
mod stock;
mod tuning;

pub use alife_core::settings::{Setting, SettingError};
pub use alife_react::{Counters, Trace};
pub use alife_world::Behaviour;
pub use budget::Budget;
pub use conduct::*;
pub use errand::Errand;
pub use role::Role;
pub use stock::Stock;

#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod catalogue;
mod credit;
mod definition;
mod error;
mod estimate;
mod event;
mod fight;
mod fighter;
mod fixed;
mod force;
mod group;
mod odds;
mod readiness;
mod roster;
mod rules;
mod stock;
mod unit;

pub use alife_core::{Span, WorldTime};
pub use catalogue::{Catalogue, UnitId};
pub use credit::LastHit;
pub use definition::{Armour, CatalogueDef, DamageDef, UnitDef, WeaponDef};
pub use error::CombatError;
pub use estimate::estimate;
pub use event::{Event, Outcome};
pub use fight::{Fight, FightRecord};
pub use fighter::{Damage, FULL, Fighter, Seat};
pub use force::Force;
pub use group::{Group, GroupState, GroupStatus};
pub use odds::{Odds, odds};
pub use readiness::Readiness;
pub use roster::Roster;
pub use rules::{CombatSettings, Rules};
pub use unit::Unit;

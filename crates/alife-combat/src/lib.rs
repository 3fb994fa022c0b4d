#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::wildcard_enum_match_arm)]

extern crate alloc;

mod approach;
mod armament;
mod blast;
mod calibrate;
mod catalogue;
mod credit;
mod definition;
mod encounter;
mod error;
mod estimate;
mod event;
mod fight;
mod fighter;
#[cfg(feature = "files")]
mod files;
mod flanking;
mod force;
mod group;
mod health;
mod number;
mod odds;
mod readiness;
mod recorded;
mod roster;
mod rules;
mod stock;
mod unit;

pub use alife_core::settings::{SettingError, Settings};
pub use alife_core::{Span, Stance, WorldTime};
pub use approach::Approach;
pub use armament::Armament;
pub use blast::{Blast, Exposed, Shock};
pub use calibrate::{Calibration, FitWarning, FittedUnit, Misfit, calibrate};
pub use catalogue::{Catalogue, UnitId};
pub use credit::LastHit;
pub use definition::{
    Armour, CatalogueDefinition, DamageDefinition, UnitDefinition, WeaponDefinition,
};
pub use error::Error;
pub use estimate::estimate;
pub use event::{Event, Outcome};
pub use fight::{Attack, Fight, FightRecord};
pub use fighter::{Damage, Fighter, Seat};
#[cfg(feature = "files")]
pub use files::{read_fights, read_units, write_fights, write_units};
pub use flanking::Directions;
pub use force::Force;
pub use group::{Group, GroupState, GroupStatus};
pub use health::FULL;
pub use odds::{Odds, odds};
pub use readiness::Readiness;
pub use recorded::RecordedFight;
pub use roster::Roster;
pub use rules::{CombatSettings, Rules};
pub use unit::Unit;

/// The model of a fight, its units and its calibration.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/combat.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

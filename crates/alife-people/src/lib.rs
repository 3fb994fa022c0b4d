#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod memory;
mod messages;
mod people;
mod record;
mod routine;
mod settings;
mod timetable;
mod turn;

pub use messages::{AttitudeChanged, RoutineChanged, SetHome};
pub use people::People;
pub use routine::{Routine, RoutineStage};
pub use settings::PeopleSettings;
pub use timetable::{Timetable, TimetableEntry};

/// The rules of timetables, populations and attitudes.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/people.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}

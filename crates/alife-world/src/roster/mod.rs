//! Who there is: groups, their members, and the vehicles that they sit in.

mod boarding;
mod groups;
mod ledger;
mod members;
mod rows;
mod seating;
mod vehicles;

pub use groups::NewGroup;
pub use ledger::{Ledger, Sink, Source};
pub use members::NewMember;
pub(crate) use rows::*;
pub use seating::Occupant;
pub use vehicles::{NewVehicle, Part};

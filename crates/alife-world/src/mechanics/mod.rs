//! What happens when something is tried: the changes that touch more than one part of the state.
//!
//! Each module calls only those in the rows above its own.
//!
//! | Modules | Job |
//! |---|---|
//! | `tracking`, `goods` | keep the indexes, the schedule and the goods true |
//! | `movement`, `routines`, `detours` | lay legs, halt groups, and keep timetables |
//! | `order_queue` | add and end orders |
//! | `diversions`, `waiting`, `removal`, `supplies`, `seating` | what follows from an order, a loss or a change of seats |
//! | `boarding`, `casualties`, `players`, `sites`, `standing` | commands that use those |
//! | `ground`, `members`, `vehicles` | and commands that use these |
//! | `execution`, `groups` | carry out the order in hand; make, split and merge groups |
//! | `order_start`, `answers` | begin orders, and take routes and answers about the ground |
//! | `visits`, `zones` | finish legs; add and remove zones |
//! | `clock`, `handover` | let time pass; take the host's word on real groups |

pub(crate) mod answers;
pub(crate) mod boarding;
pub(crate) mod casualties;
pub(crate) mod clock;
mod detours;
pub(crate) mod diversions;
mod execution;
pub(crate) mod goods;
pub(crate) mod ground;
pub(crate) mod groups;
pub(crate) mod handover;
pub(crate) mod members;
pub(crate) mod movement;
pub(crate) mod order_queue;
pub(crate) mod order_start;
pub(crate) mod players;
mod removal;
mod routines;
pub(crate) mod seating;
pub(crate) mod sites;
pub(crate) mod standing;
pub(crate) mod supplies;
pub(crate) mod tracking;
pub(crate) mod vehicles;
mod visits;
mod waiting;
pub(crate) mod zones;

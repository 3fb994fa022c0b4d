//! Who there is: groups, their members, the vehicles that they sit in, and players.
//!
//! The roster keeps its own links and counts true. It knows nothing of events or the passing of
//! time.

mod groups;
mod killers;
mod ledger;
mod members;
mod new;
mod recent_dead;
mod rows;
mod tables;
mod vehicles;

pub use ledger::{Census, Ledger, Sink, Source};
pub use new::{NewGroup, NewMember, NewVehicle};
pub(crate) use recent_dead::Killer;
pub use recent_dead::UnitKind;
pub use rows::Part;
pub(crate) use rows::{
    BEEN_REAL, FULL_SHARE, GroupKey, GroupRow, KeptSeat, MemberKey, MemberRow, PlayerKey,
    PlayerRow, Seat, Seating, VehicleKey, VehicleRow, flag, from_steps, to_steps,
};
pub(crate) use tables::{Roster, check_group_size, check_index_room};
pub use vehicles::Occupant;

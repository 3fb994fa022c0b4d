//! Keeping track of groups as they move: where they are, when each next needs attention, and whom
//! they meet. Nothing here is saved, and a load rebuilds it.

mod alerts;
mod crowd;
mod index;
mod meetings;
mod schedule;
mod search;
mod weapon_ranges;

pub(crate) use index::{BATCH, SpatialIndex};
pub(crate) use meetings::Meetings;
pub(crate) use schedule::{Schedule, prefetch_groups};
pub(crate) use search::MeetingSearch;
pub use weapon_ranges::WeaponRanges;
pub(crate) use weapon_ranges::{from_range_steps, to_range_steps};

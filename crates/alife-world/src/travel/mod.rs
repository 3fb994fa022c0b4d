//! Keeping track of groups as they move: where they are, when each next needs attention, and whom
//! they meet. Nothing here is saved, and a load rebuilds it.

mod crowd;
mod index;
mod meetings;
mod schedule;
mod search;

pub(crate) use index::{BATCH, SpatialIndex};
pub(crate) use meetings::Meetings;
pub(crate) use schedule::{Schedule, prefetch_groups};
pub(crate) use search::MeetingSearch;

//! Answers about guns and aircraft.

use alife_runtime::world::{Failure, Force, Group};
use alife_runtime::{Place, SiteId, Span};

use super::answer;

answer! {
    /// What a group has to shell or strike with.
    OrdnanceInfo {
        /// The shells or bombs that it has left.
        shots_left: u32,
        /// How many it can carry.
        most_shots: u32,
        /// The nearest site at which it can rearm.
        base: Option<SiteId>,
        /// The speed below which it cannot stay in the air, in metres a second; 0 if there is none.
        least_speed: f64,
        /// How long after an order its first shot would land at the place, if one would.
        time_to_hit: Option<Span>,
        /// Why none would.
        cannot_hit: Option<Failure>,
    }
}

impl OrdnanceInfo {
    pub(super) fn of(group: Group<'_>, at: Option<Place>) -> Self {
        let flies = group.force() == Force::Air;
        let hit =
            at.map(|at| if flies { group.time_to_strike(at) } else { group.time_to_shell(at) });
        Self {
            shots_left: group.shots_left(),
            most_shots: group.most_shots(),
            base: group.nearest_base().map(|base| base.id()),
            least_speed: group.least_speed(),
            time_to_hit: hit.and_then(Result::ok),
            cannot_hit: hit.and_then(Result::err),
        }
    }
}

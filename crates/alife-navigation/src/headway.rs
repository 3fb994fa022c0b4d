//! Notices a real group that is getting nowhere.

use alife_core::{Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

/// Getting this many metres nearer counts as headway.
const HEADWAY: f64 = 10.0;

/// One mover's progress toward its next waypoint. Keep one for each real group on the move, feed it
/// through [`Navigation::watch`](crate::Navigation::watch), and start a new one after a halt.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Headway(Option<Best>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Best {
    toward: Place,
    distance: f64,
    since: WorldTime,
}

impl Headway {
    /// A tracker that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes a position, and says whether `patience` has just run out. The wait then starts again.
    pub(crate) fn is_stuck(
        &mut self,
        now: WorldTime,
        at: Place,
        toward: Place,
        patience: Span,
    ) -> bool {
        let distance = at.distance(toward);
        let no_nearer = |best: &Best| best.toward == toward && distance > best.distance - HEADWAY;
        let waited =
            self.0.filter(no_nearer).filter(|_| distance > HEADWAY).map(|best| now - best.since);
        if waited.is_none_or(|waited| waited >= patience) {
            self.0 = distance.is_finite().then_some(Best { toward, distance, since: now });
        }
        waited.is_some_and(|waited| waited >= patience)
    }
}

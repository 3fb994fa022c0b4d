//! What a group asks about the ground, since the world knows no terrain.

use alife_core::Place;
use serde::{Deserialize, Serialize};

/// What a group needs to know about the ground where it is. See
/// [`World::ask_about_ground`](crate::World::ask_about_ground).
///
/// A group waits for ever on a question that is not answered, so this enum is exhaustive.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum GroundQuestion {
    /// Whether its aircraft can land. If they can, call [`World::land`](crate::World::land).
    Land,
    /// Where it can unload. Call [`World::answer_unloading`](crate::World::answer_unloading).
    Unload {
        /// Whether it may be sent somewhere else. It is false once the group has moved for this
        /// order.
        may_move: bool,
    },
    /// Whether it can get to a vehicle nearby. Call
    /// [`World::answer_boarding`](crate::World::answer_boarding).
    Board {
        /// Where the vehicle is.
        at: Place,
    },
}

/// Where a group can unload.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Unloading {
    /// Where it is.
    Here,
    /// At this place on its map. It goes there and asks again.
    At(Place),
    /// Nowhere near, so the order fails.
    Nowhere,
}

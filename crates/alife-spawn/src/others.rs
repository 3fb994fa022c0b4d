//! The bodies that a new one must keep clear of.

use alife_core::{Place, Pose};

use crate::body::Body;
use crate::{BodyId, SpotIndex, Table};

/// What the spawner knows of the other bodies, for [`World::spot`](crate::World::spot).
#[derive(Debug, Clone, Copy)]
pub struct Others<'a> {
    pub(crate) bodies: &'a Table<BodyId, Body>,
    pub(crate) promised: &'a SpotIndex,
    pub(crate) position: usize,
}

impl Others<'_> {
    /// Whether a body stands in the host, so that it is where the world has it.
    pub fn has_appeared(self, body: BodyId) -> bool {
        let body = self.bodies.get(&body);
        body.is_some_and(|body| body.is_present() && body.promised_spot().is_none())
    }

    /// How many attempts in a row to spawn a body have come to nothing, so that the next may try
    /// another spot.
    pub fn setbacks(self, body: BodyId) -> u32 {
        self.bodies.get(&body).map_or(0, |body| body.failures)
    }

    /// The position of the body that needs a spot among those of its set, counted from 0.
    pub fn position(self) -> usize {
        self.position
    }

    /// The bodies that are being asked about or spawned within so many metres of a place, each with
    /// the spot that is kept for it.
    pub fn promised_near(self, place: Place, metres: f64) -> impl Iterator<Item = (BodyId, Pose)> {
        let spot = move |id: BodyId| Some((id, self.bodies.get(&id)?.promised_spot()?));
        self.promised.near(place, metres).filter_map(spot)
    }
}

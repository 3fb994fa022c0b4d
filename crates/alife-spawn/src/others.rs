//! The bodies that a new one must keep clear of.

use alife_core::Pose;

use crate::body::Body;
use crate::{BodyId, Table};

/// What the spawner knows of the other bodies, for [`World::spot`](crate::World::spot).
#[derive(Debug, Clone, Copy)]
pub struct Others<'a> {
    pub(crate) bodies: &'a Table<BodyId, Body>,
    pub(crate) promised: &'a [(BodyId, Pose)],
}

impl<'a> Others<'a> {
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

    /// The spots of the bodies that are being asked about or spawned, in no fixed order. Within one
    /// call of [`Spawner::advance`](crate::Spawner::advance) the list only grows, so an index of it can be kept up cheaply.
    pub fn promised(self) -> &'a [(BodyId, Pose)] {
        self.promised
    }
}

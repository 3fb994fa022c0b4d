//! Observers: whatever makes sets real by being near them.

use alloc::vec::Vec;

use alife_core::{HostTime, ObserverId, PlayerId, Point, Pose};
use serde::{Deserialize, Serialize};

use crate::claim::ScanClaim;
use crate::error::check_place;
use crate::{BodyId, Error, ObserverKind, SetId, SpawnSettings};

/// Whatever makes sets real: a player's body, a drone, a camera. One player can be several.
///
/// ```
/// use alife_spawn::*;
///
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// let pose = Pose::new([500.0, 500.0], 120.0, 90.0);
/// let mut pilot = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Helicopter, pose);
/// pilot.velocity = Point::new(60.0, 0.0);
/// spawner.observe(pilot)?;
/// assert_eq!(spawner.observers().next(), Some(&pilot));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Observer {
    /// Its id.
    pub id: ObserverId,
    /// Whose share of a pool the sets nearest to it count towards.
    pub player: Option<PlayerId>,
    /// What it is.
    #[serde(default)]
    pub kind: ObserverKind,
    /// Where it is.
    pub pose: Pose,
    /// Metres a second, east and north.
    #[serde(default)]
    pub velocity: Point,
    /// The vehicle that it is in, or the unit that it controls, if that is a body of your world.
    #[cfg_attr(feature = "schemars", schemars(extend("x-type" = "body")))]
    pub aboard: Option<BodyId>,
}

impl Observer {
    /// An observer at rest, of no player.
    pub fn new(id: ObserverId, kind: ObserverKind, pose: impl Into<Pose>) -> Self {
        Self { id, player: None, kind, pose: pose.into(), velocity: Point::default(), aboard: None }
    }

    /// Makes it that player's.
    #[must_use]
    pub fn player(self, player: PlayerId) -> Self {
        Self { player: Some(player), ..self }
    }

    /// Whether someone looks out from it.
    pub(crate) fn sees(&self, settings: &SpawnSettings) -> bool {
        match self.kind {
            ObserverKind::Camera => settings.cameras,
            ObserverKind::Beacon => false,
            ObserverKind::Foot
            | ObserverKind::Vehicle
            | ObserverKind::Boat
            | ObserverKind::Helicopter
            | ObserverKind::Plane
            | ObserverKind::Drone
            | ObserverKind::Controlled => true,
        }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_place("an observer's position", self.pose.place)?;
        check_place("an observer's velocity", self.velocity.into())?;
        if !self.pose.is_finite() {
            return Err(Error::invalid("an observer's height and heading", "must be finite"));
        }
        Ok(())
    }
}

/// An observer and its claims.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ObserverState {
    pub(crate) observer: Observer,
    /// When it joined or last teleported.
    pub(crate) arrived: HostTime,
    /// The set of the body that it is aboard, as of its last scan.
    pub(crate) riding: Option<SetId>,
    pub(crate) scan_at: HostTime,
    /// In order of set.
    pub(crate) held: Vec<ScanClaim>,
}

impl ObserverState {
    pub(crate) fn arrive(&mut self, now: HostTime) {
        (self.arrived, self.scan_at) = (now, HostTime::ZERO);
    }

    pub(crate) fn is_past_arrival_grace(&self, now: HostTime, settings: &SpawnSettings) -> bool {
        now - self.arrived >= settings.arrival_grace
    }
}

//! What the caller says of its world: the time, the players, and circles on the map.

use alife_core::{Chance, HostTime, Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::Error;

const FARTHEST: f64 = 1e9;

pub(crate) fn checked_place(place: impl Into<Place>) -> Result<Place, Error> {
    let place = place.into();
    let near = place.point.x.abs() <= FARTHEST && place.point.y.abs() <= FARTHEST;
    if near { Ok(place) } else { Err(Error::BadPlace) }
}

/// The present moment on both clocks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Now {
    /// The clock of attempts, lifetimes and delays, which may be paused or skipped.
    pub world: WorldTime,
    /// The clock of pacing and time-outs.
    pub host: HostTime,
}

impl Now {
    /// So long after the start, for a game that has only one clock.
    pub fn after(span: Span) -> Self {
        Self { world: WorldTime::ZERO + span, host: HostTime::ZERO + span }
    }
}

/// A circle on a map.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Area {
    /// Its centre.
    pub centre: Place,
    /// Its radius in metres.
    pub radius: f64,
}

impl Area {
    /// A circle from its parts.
    pub fn new(centre: impl Into<Place>, radius: f64) -> Self {
        Self { centre: centre.into(), radius }
    }

    /// Whether a place is inside, or on the edge.
    pub fn contains(self, place: Place) -> bool {
        self.centre.distance(place) <= self.radius
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.centre.distance(other.centre) < self.radius + other.radius
    }

    /// The same circle.
    ///
    /// # Errors
    ///
    /// If its centre or its radius is not a number, is negative, or is absurdly large.
    pub fn checked(self) -> Result<Self, Error> {
        checked_place(self.centre)?;
        if (0.0..=FARTHEST).contains(&self.radius) { Ok(self) } else { Err(Error::BadRadius) }
    }

    pub(crate) fn random_place(self, chance: &mut Chance) -> Place {
        let point = chance.point_within(self.centre.point, self.radius);
        Place::new(self.centre.map, [point.x, point.y].map(|at| at.clamp(-FARTHEST, FARTHEST)))
    }
}

/// Someone who is online.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Player {
    pub(crate) id: u64,
    pub(crate) body: Option<Place>,
    pub(crate) sheltered: bool,
}

impl Player {
    /// A player who is alive at `place`.
    ///
    /// # Errors
    ///
    /// If the place is not a number, or is absurdly far off.
    pub fn living(id: u64, place: impl Into<Place>) -> Result<Self, Error> {
        Ok(Self { id, body: Some(checked_place(place)?), sheltered: false })
    }

    /// A player who is dead or has no body yet, and so only counts as online.
    pub fn dead(id: u64) -> Self {
        Self { id, body: None, sheltered: false }
    }

    /// The same player, activating no horde. This is for safe places that are not the circles of
    /// [`Shelter`](crate::Shelter).
    #[must_use]
    pub fn sheltered(self) -> Self {
        Self { sheltered: true, ..self }
    }

    /// Your id for them.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Where they are, if they are alive.
    pub fn place(&self) -> Option<Place> {
        self.body
    }

    pub(crate) fn distance(&self, place: Place) -> f64 {
        self.body.map_or(f64::INFINITY, |body| body.distance(place))
    }
}

pub(crate) fn anyone_within(players: &[Player], place: Place, distance: f64) -> bool {
    players.iter().any(|player| player.distance(place) <= distance)
}

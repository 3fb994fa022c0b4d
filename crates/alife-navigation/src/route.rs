//! What is asked, and what comes back.

use std::fmt;

use alife_core::{Place, Span};
use serde::{Deserialize, Serialize};

use crate::ModeId;

/// A route that is wanted.
///
/// ```
/// use alife_navigation::glam::DVec2;
/// use alife_navigation::{ModeId, Place, Request};
///
/// let camp = DVec2::new(200.0, 300.0);
/// let trip = Request::new(ModeId::FOOT, camp, camp + DVec2::X * 500.0).side(1).has_boat(true);
/// assert_eq!(trip.to, Place::from([700.0, 300.0]));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// How the mover travels. A group aboard a vehicle uses the vehicle's mode.
    pub mode: ModeId,
    /// Where it starts.
    pub from: Place,
    /// Where it is going.
    pub to: Place,
    /// Whose route memory applies.
    pub side: u16,
    /// With route memory on, movers with different numbers take different ways.
    pub variation: u64,
    /// Whether it gets a boat under [`Crossing::Auto`](crate::Crossing::Auto): its faction has one,
    /// or it is civilian or real.
    pub has_boat: bool,
    /// Whether to search every cell for the very best land route, which is far slower. Route
    /// memory is then left out.
    pub exact: bool,
    /// Whether danger seems as dear as under [`Memory::High`](crate::Memory::High), whatever the
    /// settings say.
    pub cautious: bool,
}

impl Request {
    /// A request for side 0, with no boat.
    pub fn new(mode: ModeId, from: impl Into<Place>, to: impl Into<Place>) -> Self {
        let (from, to) = (from.into(), to.into());
        Self {
            mode,
            from,
            to,
            side: 0,
            variation: 0,
            has_boat: false,
            exact: false,
            cautious: false,
        }
    }

    /// The same request for a side.
    #[must_use]
    pub fn side(self, side: u16) -> Self {
        Self { side, ..self }
    }

    /// The same request with a variation, such as the mover's id.
    #[must_use]
    pub fn variation(self, variation: u64) -> Self {
        Self { variation, ..self }
    }

    /// The same request with or without a boat.
    #[must_use]
    pub fn has_boat(self, has_boat: bool) -> Self {
        Self { has_boat, ..self }
    }

    /// The same request, round its side's danger or not.
    #[must_use]
    pub fn cautious(self, cautious: bool) -> Self {
        Self { cautious, ..self }
    }

    pub(crate) fn heeds_danger(&self, settings: &crate::NavigationSettings) -> bool {
        self.cautious || settings.memory != crate::Memory::Off
    }

    /// The same request, searched exactly or not.
    #[must_use]
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }
}

/// Where a route ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "RouteOutcome"))]
#[non_exhaustive]
pub enum Outcome {
    /// At the goal.
    #[default]
    Reached,
    /// At the shore by a goal that is in the other element. The order completes there.
    Shore,
    /// As near as the mover can get. On land the order moves there; a boat holds there, and its
    /// order does not complete.
    Closest(Reason),
    /// At the start, with no waypoints.
    Stayed(Reason),
}

impl Outcome {
    /// `reached`, `shore`, `closest` or `stayed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reached => "reached",
            Self::Shore => "shore",
            Self::Closest(_) => "closest",
            Self::Stayed(_) => "stayed",
        }
    }

    /// Why the route falls short, if it does.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Reached | Self::Shore => None,
            Self::Closest(reason) | Self::Stayed(reason) => Some(reason),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.reason().map_or(Ok(()), |reason| write!(f, ": {reason}"))
    }
}

/// Why a route falls short of its goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "RouteReason"))]
#[non_exhaustive]
pub enum Reason {
    /// Nothing that the mode can cross leads there.
    #[error("no way leads there")]
    NoWay,
    /// The only way is over water, and the mover has no boat.
    #[error("the only way is over water, and there is no boat")]
    NoBoat,
    /// The goal is in water, far from any land.
    #[error("there is no land near the goal")]
    NoLandNearGoal,
    /// No gates that the mode can reach and pass lead to the goal's map.
    #[error("no gate leads to the goal's map")]
    NoGate,
    /// A boat starts out of deep water.
    #[error("the boat is not afloat")]
    NotAfloat,
    /// There is no ground that the mode can cross near the start.
    #[error("there is no ground to move on near the start")]
    Stranded,
}

impl Reason {
    /// Its word in logs, such as `no-boat`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoWay => "no-way",
            Self::NoBoat => "no-boat",
            Self::NoLandNearGoal => "no-land-near-goal",
            Self::NoGate => "no-gate",
            Self::NotAfloat => "not-afloat",
            Self::Stranded => "stranded",
        }
    }
}

/// How a leg is travelled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "RouteTravel"))]
#[non_exhaustive]
pub enum Travel {
    /// In the mover's own element, where [`can_stand`](crate::Navigation::can_stand) holds all
    /// along the leg.
    Own {
        /// The share of its top speed that it makes, over 0 and at most 1.
        factor: f32,
    },
    /// Through the shallows, between land and a crossing boat or out of water that it was left in.
    Wade {
        /// The share of its top speed that it makes.
        factor: f32,
    },
    /// In a crossing boat.
    Ferry {
        /// In metres a second.
        speed: f32,
    },
    /// Through a gate.
    #[non_exhaustive]
    Gate {
        /// The gate's position among the gates.
        gate: u32,
        /// How long it takes.
        time: Span,
    },
}

impl Travel {
    /// The seconds that a leg of so many metres takes a mover with this top speed in m/s.
    pub fn seconds(self, metres: f64, top_speed: f64) -> f64 {
        match self {
            Self::Own { factor } | Self::Wade { factor } => {
                metres / (top_speed * f64::from(factor))
            }
            Self::Ferry { speed } => metres / f64::from(speed),
            Self::Gate { time, .. } => time.as_secs_f64(),
        }
    }
}

/// The end of one leg.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "RouteWaypoint"))]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is.
    pub place: Place,
    /// How the leg to it is travelled.
    pub travel: Travel,
}

impl Waypoint {
    /// A waypoint from its parts.
    pub fn new(place: impl Into<Place>, travel: Travel) -> Self {
        Self { place: place.into(), travel }
    }
}

/// The way from a start to a goal, or as far toward it as there is one.
///
/// ```
/// use alife_navigation::*;
///
/// let mut navigation = Navigation::new(terrain::Terrain::flat(1000.0, 1000.0).build().unwrap())?;
/// let wall = Shape::line([500.0, 0.0], [500.0, 700.0], 10.0);
/// navigation.edit(Edit::new(MapId::FIRST, Change::Block, wall))?;
///
/// let route = navigation.route(Request::new(ModeId::FOOT, [100.0, 100.0], [900.0, 100.0]))?;
/// assert_eq!(route.outcome(), Outcome::Reached);
/// assert!(route.waypoints().iter().any(|waypoint| waypoint.place.point.y > 700.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub(crate) start: Place,
    pub(crate) outcome: Outcome,
    pub(crate) waypoints: Vec<Waypoint>,
}

impl Default for Route {
    /// A route from the first map's origin to itself.
    fn default() -> Self {
        Self { start: [0.0; 2].into(), outcome: Outcome::Reached, waypoints: Vec::new() }
    }
}

impl Route {
    /// Where it ends, and why.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Where it starts.
    pub fn start(&self) -> Place {
        self.start
    }

    /// Its last waypoint's place, or its start if it has none.
    pub fn end(&self) -> Place {
        self.waypoints.last().map_or(self.start, |last| last.place)
    }

    /// The end of each leg. The start is not among them, so a mover that is already there has none.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// Each leg's start, and the waypoint that it leads to.
    pub fn legs(&self) -> impl Iterator<Item = (Place, Waypoint)> + '_ {
        let starts = [self.start].into_iter().chain(self.waypoints.iter().map(|it| it.place));
        starts.zip(self.waypoints.iter().copied())
    }

    /// Its length in metres, gates left out.
    pub fn length(&self) -> f64 {
        let walked = self.legs().filter(|(_, to)| !matches!(to.travel, Travel::Gate { .. }));
        walked.fold(0.0, |sum, (from, to)| sum + from.distance(to.place))
    }

    /// The seconds that it takes a mover with this top speed in m/s.
    pub fn seconds(&self, top_speed: f64) -> f64 {
        self.legs().fold(0.0, |sum, (from, to)| {
            sum + to.travel.seconds(from.distance(to.place), top_speed)
        })
    }

    /// Adds a leg, unless it goes nowhere.
    pub(crate) fn push(&mut self, place: Place, travel: Travel) {
        if place != self.end() || matches!(travel, Travel::Gate { .. }) {
            self.waypoints.push(Waypoint { place, travel });
        }
    }
}

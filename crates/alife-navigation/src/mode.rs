//! Ways of moving, as data.

use alife_terrain::{Cover, RoadClass, Structure};
use serde::{Deserialize, Serialize};

use crate::Error;

/// The least share of top speed other than 0.
pub(crate) const SLOWEST: f64 = 0.04;

/// A mode's position among a [`Navigation`](crate::Navigation)'s modes. Save its name instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModeId(u8);

impl ModeId {
    /// `foot`.
    pub const FOOT: Self = Self(0);
    /// `wheeled`.
    pub const WHEELED: Self = Self(1);
    /// `tracked`.
    pub const TRACKED: Self = Self(2);
    /// `boat`.
    pub const BOAT: Self = Self(3);
    /// `helicopter`.
    pub const HELICOPTER: Self = Self(4);
    /// `plane`.
    pub const PLANE: Self = Self(5);

    /// The mode at this position: the six standard ones, then the user's own in the order given.
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// The mode's position.
    pub const fn index(self) -> u8 {
        self.0
    }

    pub(crate) fn slot(self) -> usize {
        self.0.into()
    }
}

alife_core::choice! {
    /// What a mode moves on.
    pub enum Element {
        /// Ground, roads and shallow streams.
        #[default]
        Land = "land",
        /// Water that is deep enough.
        Water = "water",
        /// Straight lines over anything.
        Air = "air",
    }
}

/// A way of moving. Each kind of ground has a share of the mover's top speed, from 0.04 to 1, or 0
/// if it cannot be crossed. Whatever is left out is as for `foot`.
///
/// ```
/// use alife_navigation::*;
///
/// let mut goat = Mode::new("goat");
/// goat.max_slope = 60.0;
/// let navigation = Navigation::builder().map(Map::open(1000.0, 1000.0)).mode(goat).build()?;
///
/// let trip = Request::new(navigation.mode_id("goat")?, [0.0, 0.0], [300.0, 400.0]);
/// assert_eq!(navigation.route(trip)?.length(), 500.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mode {
    /// What requests, gates and saves call it.
    pub name: String,
    /// What it moves on.
    pub element: Element,
    /// A typical top speed in m/s. It only weighs distance against the time that gates take.
    pub speed: f64,
    /// Ground marked as blocked for one size is blocked for all larger ones. Walkers are 0.
    pub size: u8,
    /// Whether it can take a boat where there is no way by land.
    pub boards_boats: bool,
    /// The steepest ground that it crosses off the road, in degrees.
    pub max_slope: f64,
    /// The slope that halves its speed, in degrees.
    pub half_speed_slope: f64,
    /// The deepest stream or ford that it crosses, up to 5 m. It never enters a sea or a lake.
    pub wading: f64,
    /// Its share of top speed on open ground.
    pub open: f64,
    /// In woods.
    pub woods: f64,
    /// On marsh and mud.
    pub wet: f64,
    /// Among buildings.
    pub buildings: f64,
    /// On runways and taxiways.
    pub airfield: f64,
    /// The most that it keeps through a stream or a ford.
    pub ford: f64,
    /// On a footpath. A road with 0 counts as the ground around it.
    pub path: f64,
    /// On a track.
    pub track: f64,
    /// On a street or a lane.
    pub minor_road: f64,
    /// On a main road.
    pub main_road: f64,
    /// On a highway.
    pub highway: f64,
    /// The most that it keeps in the tunnel of a main road or a highway.
    pub road_tunnel: f64,
    /// On water: the depth that it needs, in metres.
    pub draught: f64,
    /// On water: how far that depth must reach to each side, in metres.
    pub clearance: f64,
}

impl Default for Mode {
    fn default() -> Self {
        Self::new("")
    }
}

impl Mode {
    /// A mode that moves as `foot` does until its fields are changed.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            element: Element::Land,
            speed: 1.5,
            size: 0,
            boards_boats: true,
            max_slope: 40.0,
            half_speed_slope: 17.0,
            wading: 1.0,
            open: 0.75,
            woods: 0.55,
            wet: 0.4,
            buildings: 0.5,
            airfield: 0.0,
            ford: 0.4,
            path: 0.95,
            track: 1.0,
            minor_road: 1.0,
            main_road: 1.0,
            highway: 0.9,
            road_tunnel: 0.05,
            draught: 1.0,
            clearance: 2.5,
        }
    }

    /// `foot`, `wheeled`, `tracked`, `boat`, `helicopter` and `plane`, in the order of their ids.
    pub fn standard() -> Vec<Self> {
        let vehicle = |name, element, speed| Self {
            element,
            speed,
            size: 1,
            boards_boats: false,
            path: 0.0,
            highway: 1.0,
            road_tunnel: 1.0,
            ..Self::new(name)
        };
        let wheeled = Self {
            max_slope: 20.0,
            half_speed_slope: 14.0,
            wading: 0.6,
            open: 0.16,
            woods: 0.06,
            wet: 0.0,
            buildings: 0.06,
            ford: 0.12,
            track: 0.3,
            minor_road: 0.5,
            main_road: 0.8,
            ..vehicle("wheeled", Element::Land, 20.0)
        };
        let tracked = Self {
            size: 2,
            max_slope: 30.0,
            half_speed_slope: 16.0,
            wading: 1.2,
            open: 0.5,
            woods: 0.16,
            wet: 0.2,
            buildings: 0.12,
            ford: 0.25,
            track: 0.65,
            minor_road: 0.75,
            ..vehicle("tracked", Element::Land, 12.0)
        };
        vec![
            Self::new("foot"),
            wheeled,
            tracked,
            vehicle("boat", Element::Water, 10.0),
            vehicle("helicopter", Element::Air, 55.0),
            vehicle("plane", Element::Air, 150.0),
        ]
    }

    /// Names the first field that is outside its limits.
    pub fn validate(&self) -> Result<(), Error> {
        let refuse = |cause| Err(Error::Mode { name: self.name.clone(), cause });
        if self.name.trim().is_empty() {
            return refuse("it needs a name".into());
        }
        for (field, value, least, greatest) in [
            ("speed", self.speed, 0.01, 10_000.0),
            ("max_slope", self.max_slope, 0.0, 90.0),
            ("half_speed_slope", self.half_speed_slope, 1.0, 1000.0),
            ("wading", self.wading, 0.0, 5.0),
            ("draught", self.draught, 0.0, 100.0),
            ("clearance", self.clearance, 0.0, 500.0),
        ] {
            if !(least..=greatest).contains(&value) {
                return refuse(format!("`{field}` is {value}, not from {least} to {greatest}"));
            }
        }
        for (field, share) in [
            ("open", self.open),
            ("woods", self.woods),
            ("wet", self.wet),
            ("buildings", self.buildings),
            ("airfield", self.airfield),
            ("ford", self.ford),
            ("path", self.path),
            ("track", self.track),
            ("minor_road", self.minor_road),
            ("main_road", self.main_road),
            ("highway", self.highway),
            ("road_tunnel", self.road_tunnel),
        ] {
            if share != 0.0 && !(SLOWEST..=1.0).contains(&share) {
                return refuse(format!("`{field}` is {share}, not 0 or from {SLOWEST} to 1"));
            }
        }
        Ok(())
    }

    pub(crate) fn on_cover(&self, cover: Cover) -> f64 {
        match cover {
            Cover::Woods => self.woods,
            Cover::Wet => self.wet,
            Cover::Buildings => self.buildings,
            Cover::Runway | Cover::Taxiway => self.airfield,
            Cover::Open | Cover::Water => self.open,
            _ => self.open,
        }
    }

    /// The most of its speed that it keeps on what carries a road.
    pub(crate) fn on_structure(&self, structure: Structure, class: RoadClass) -> f64 {
        match structure {
            Structure::Ford => self.ford,
            Structure::Tunnel if class >= RoadClass::Main => self.road_tunnel,
            Structure::Ground | Structure::Bridge | Structure::Tunnel => 1.0,
            _ => 1.0,
        }
    }

    pub(crate) fn on_road(&self, class: RoadClass) -> f64 {
        match class {
            RoadClass::Path => self.path,
            RoadClass::Track => self.track,
            RoadClass::Main => self.main_road,
            RoadClass::Highway => self.highway,
            RoadClass::Minor => self.minor_road,
            _ => self.minor_road,
        }
    }

    /// The share of its speed that it keeps on a slope.
    pub(crate) fn on_slope(&self, degrees: f64) -> f64 {
        let steepness = degrees / self.half_speed_slope;
        1.0 / (1.0 + steepness * steepness)
    }
}

/// The standard modes, with the user's own replacing them by name or following them.
pub(crate) fn with_standard(own: Vec<Mode>) -> Result<Vec<Mode>, Error> {
    let mut modes = Mode::standard();
    for (position, mode) in own.iter().enumerate() {
        mode.validate()?;
        let refuse = |cause: &str| Error::Mode { name: mode.name.clone(), cause: cause.into() };
        if own[..position].iter().any(|earlier| earlier.name == mode.name) {
            return Err(refuse("it is defined twice"));
        }
        match modes.iter().position(|standard| standard.name == mode.name) {
            Some(standard) => modes[standard] = mode.clone(),
            None if modes.len() > u8::MAX.into() => return Err(refuse("there are over 256 modes")),
            None => modes.push(mode.clone()),
        }
    }
    Ok(modes)
}

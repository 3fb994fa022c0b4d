//! What lies on the ground: roads, rivers, areas and towns, in map metres.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Point;
use serde::{Deserialize, Serialize};

alife_core::choice! {
    /// What covers the ground. Where areas overlap, the one later in this list wins.
    pub enum Cover {
        /// Fields, heath or bare ground.
        #[default]
        Open = "open",
        /// Trees.
        Woods = "woods",
        /// Marsh, mud or a lake that dries out.
        Wet = "wet",
        /// Houses and yards.
        Buildings = "buildings",
        /// A taxiway or an apron.
        Taxiway = "taxiway",
        /// A runway.
        Runway = "runway",
        /// Sea, lake or river.
        Water = "water",
    }
}

alife_core::choice! {
    /// How good a road is, from worst to best.
    pub enum RoadClass {
        /// A footpath, too narrow for vehicles.
        Path = "path",
        /// An unpaved track.
        Track = "track",
        /// A street or a country lane.
        #[default]
        Minor = "minor",
        /// A road between towns.
        Main = "main",
        /// A motorway or a trunk road.
        Highway = "highway",
    }
}

impl RoadClass {
    /// The width in metres of a road that states none.
    pub const fn usual_width(self) -> f64 {
        match self {
            Self::Path => 2.0,
            Self::Track => 4.0,
            Self::Minor => 6.0,
            Self::Main => 8.0,
            Self::Highway => 12.0,
        }
    }
}

alife_core::choice! {
    /// What carries a road. Every road can be travelled from end to end, whatever lies under it.
    pub enum Structure {
        /// The ground. It is a causeway through the sea, and spans any river or lake in its way.
        #[default]
        Ground = "ground",
        /// A bridge, which boats pass under.
        Bridge = "bridge",
        /// A tunnel, which ignores the ground above it.
        Tunnel = "tunnel",
        /// A ford, where the road runs through shallow water.
        Ford = "ford",
    }
}

fn points_of(points: impl IntoIterator<Item = impl Into<Point>>) -> Vec<Point> {
    points.into_iter().map(Into::into).collect()
}

/// A stretch of road of one class on one structure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Road {
    /// Its centre line.
    pub points: Vec<Point>,
    /// How good it is.
    pub class: RoadClass,
    /// What carries it.
    pub structure: Structure,
    /// Metres from edge to edge.
    pub width: f64,
}

impl Road {
    /// A road on the ground, of its class's usual width.
    pub fn new(class: RoadClass, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let (structure, width) = (Structure::Ground, class.usual_width());
        Self { points: points_of(points), class, structure, width }
    }

    /// The same road as a bridge, a tunnel or a ford.
    #[must_use]
    pub fn on(self, structure: Structure) -> Self {
        Self { structure, ..self }
    }
}

/// A stretch of river, stream or canal, equally deep from bank to bank.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct River {
    /// Its centre line, from upstream where that is known.
    pub points: Vec<Point>,
    /// Metres from bank to bank.
    pub width: f64,
    /// Metres of water; 0 for a dry bed.
    pub depth: f64,
}

impl River {
    /// A river of that width and depth in metres.
    pub fn new(width: f64, depth: f64, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { points: points_of(points), width, depth }
    }
}

/// A wood, a lake, a runway or any other patch of one cover.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    /// Its outline and its holes, each closed from its last point back to its first. A point is
    /// inside the area when it is inside an odd number of them.
    pub rings: Vec<Vec<Point>>,
    /// What covers it.
    pub cover: Cover,
    /// Metres of water. It counts only when the cover is water.
    pub depth: f64,
}

impl Area {
    /// An area with no holes. Water is 3 m deep.
    pub fn new(cover: Cover, outline: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let depth = if cover == Cover::Water { 3.0 } else { 0.0 };
        Self { rings: alloc::vec![points_of(outline)], cover, depth }
    }

    /// A rectangle `width` metres across, along a centre line such as a runway's.
    pub fn strip(cover: Cover, from: impl Into<Point>, to: impl Into<Point>, width: f64) -> Self {
        let (from, to) = (from.into(), to.into());
        let along = (to - from) * (0.5 * width / from.distance(to).max(1e-9));
        let side = along.perp();
        Self::new(cover, [from - side, to - side, to + side, from + side])
    }
}

/// A named settlement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Town {
    /// What it is called.
    pub name: String,
    /// Its centre.
    pub at: Point,
    /// Roughly how far its houses reach, in metres.
    pub radius: f64,
}

impl Town {
    /// A town from its parts.
    pub fn new(name: impl Into<String>, at: impl Into<Point>, radius: f64) -> Self {
        Self { name: name.into(), at: at.into(), radius }
    }
}

/// Every feature of a map.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Features {
    pub(crate) roads: Vec<Road>,
    pub(crate) rivers: Vec<River>,
    pub(crate) areas: Vec<Area>,
    pub(crate) towns: Vec<Town>,
}

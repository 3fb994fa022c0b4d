//! What maps and gates are made from.

use std::sync::Arc;

use alife_core::{Place, Point, Span};
use alife_terrain::Terrain;

/// The most metres along a map's side.
pub(crate) const WIDEST_MAP: f64 = 1e8;

/// One map of a world.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Map {
    /// Real ground.
    Terrain(Arc<Terrain>),
    /// Open ground with this north-east corner, which every mode crosses at top speed.
    Open(Point),
    /// An interior: places, and straight links between them. Land modes move along the links at top
    /// speed, and others cannot enter.
    #[non_exhaustive]
    Places {
        /// Where the places are.
        points: Vec<Point>,
        /// Pairs of positions in `points`. Each can be walked both ways.
        links: Vec<[u32; 2]>,
    },
}

impl Map {
    /// Open ground, so many metres east and north.
    pub fn open(width: f64, height: f64) -> Self {
        Self::Open(Point::new(width, height))
    }

    /// An interior from its places and the links between them.
    pub fn places(
        points: impl IntoIterator<Item = impl Into<Point>>,
        links: impl IntoIterator<Item = [u32; 2]>,
    ) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self::Places { points, links: links.into_iter().collect() }
    }

    /// The north-east corner. An interior reaches as far as its places do.
    pub fn size(&self) -> Point {
        match self {
            Self::Terrain(terrain) => terrain.size(),
            Self::Open(size) => *size,
            Self::Places { points, .. } => {
                points.iter().fold(Point::default(), |size, at| at.max(size))
            }
        }
    }

    /// Its terrain, if it has any.
    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        match self {
            Self::Terrain(terrain) => Some(terrain),
            Self::Open(_) | Self::Places { .. } => None,
        }
    }

    pub(crate) fn problem(&self) -> Option<String> {
        let Self::Places { points, links } = self else {
            let Point { x, y } = self.size();
            let fits = [x, y].iter().all(|side| (1.0..=WIDEST_MAP).contains(side));
            return (!fits)
                .then(|| format!("it is {x} by {y} m, not from 1 to {WIDEST_MAP} m a side"));
        };
        let on_map = |at: &&Point| [at.x, at.y].iter().all(|it| (0.0..=WIDEST_MAP).contains(it));
        if let Some(at) = points.iter().find(|at| !on_map(at)) {
            return Some(format!(
                "the place at {at} is not from 0 to {WIDEST_MAP} m east and north"
            ));
        }
        if let Some(end) = links.iter().flatten().find(|end| **end as usize >= points.len()) {
            return Some(format!(
                "a link leads to place {end}, of {} counted from 0",
                points.len()
            ));
        }
        points.is_empty().then(|| "it has no places".into())
    }
}

impl From<Arc<Terrain>> for Map {
    fn from(terrain: Arc<Terrain>) -> Self {
        Self::Terrain(terrain)
    }
}

impl From<Terrain> for Map {
    fn from(terrain: Terrain) -> Self {
        Self::Terrain(Arc::new(terrain))
    }
}

/// A way between two places, on one map or on two, that takes a fixed time.
///
/// ```
/// use alife_navigation::*;
///
/// let island = Place::new(MapId::new(2).unwrap(), [10.0, 10.0]);
/// let footbridge = Gate::new([990.0, 10.0], island, Span::from_mins(2)).only(["foot"]);
/// let maps = Navigation::builder().map(Map::open(1000.0, 1000.0)).map(Map::open(200.0, 200.0));
/// let navigation = maps.gate(footbridge).build()?;
///
/// assert!(navigation.is_reachable(Request::new(ModeId::FOOT, [0.0, 0.0], island)));
/// assert!(!navigation.is_reachable(Request::new(ModeId::WHEELED, [0.0, 0.0], island)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(from = "GateFields", into = "GateFields")]
#[non_exhaustive]
pub struct Gate {
    /// Its two ends.
    pub ends: [Place; 2],
    /// How long it takes, in world time.
    pub time: Span,
    /// The names of the modes that may pass. If there are none, all may.
    pub modes: Vec<String>,
    /// Whether it leads only from its first end to its second.
    pub one_way: bool,
}

/// A gate as a scenario spells it.
#[derive(serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
struct GateFields {
    /// One end.
    from: Place,
    /// The other.
    to: Place,
    /// How long it takes, in world time.
    #[serde(default = "a_minute")]
    time: Span,
    /// The names of the modes that may pass. If there are none, all may.
    #[serde(default)]
    modes: Vec<String>,
    /// Whether it leads only from its first end to its second.
    #[serde(default)]
    one_way: bool,
}

fn a_minute() -> Span {
    Span::from_mins(1)
}

impl From<GateFields> for Gate {
    fn from(GateFields { from, to, time, modes, one_way }: GateFields) -> Self {
        Self { ends: [from, to], time, modes, one_way }
    }
}

impl From<Gate> for GateFields {
    fn from(Gate { ends: [from, to], time, modes, one_way }: Gate) -> Self {
        Self { from, to, time, modes, one_way }
    }
}

impl Gate {
    /// A gate that every mode may pass, both ways.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>, time: Span) -> Self {
        Self { ends: [from.into(), to.into()], time, modes: Vec::new(), one_way: false }
    }

    /// The same gate for these modes alone.
    #[must_use]
    pub fn only(self, modes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { modes: modes.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same gate, leading only from its first end to its second.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    pub(crate) fn admits(&self, mode: &str) -> bool {
        self.modes.is_empty() || self.modes.iter().any(|name| name == mode)
    }
}

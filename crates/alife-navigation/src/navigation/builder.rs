//! Checks maps, gates, modes and settings, and joins them.

use alife_core::WorldTime;
use alife_core::settings::Settings;

use crate::gates::Gates;
use crate::plan::{Atlas, EntranceCache};
use crate::queue::Queue;
use crate::sheet::{LevelGround, Sheet};
use crate::{Error, Gate, Map, Mode, Navigation, NavigationSettings, mode};

/// A [`Navigation`] in the making.
///
/// ```
/// use alife_navigation::*;
///
/// let bunker = Map::places([[0.0, 0.0], [20.0, 0.0]], [[0, 1]]);
/// let inside = |x: f64| Place::new(MapId::new(2).unwrap(), [x, 0.0]);
/// let navigation = Navigation::builder()
///     .map(Map::open(1000.0, 1000.0))
///     .map(bunker)
///     .gate(Gate::new([500.0, 500.0], inside(0.0), Span::from_secs(5)))
///     .build()?;
///
/// let route = navigation.route(Request::new(ModeId::FOOT, [100.0, 500.0], inside(20.0)))?;
/// assert_eq!(route.outcome(), Outcome::Reached);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct NavigationBuilder {
    settings: NavigationSettings,
    maps: Vec<Map>,
    gates: Vec<Gate>,
    modes: Vec<Mode>,
}

impl NavigationBuilder {
    /// Replaces the default settings.
    pub fn settings(self, settings: NavigationSettings) -> Self {
        Self { settings, ..self }
    }

    /// Adds a map, which takes the next id.
    pub fn map(mut self, map: impl Into<Map>) -> Self {
        self.maps.push(map.into());
        self
    }

    /// Adds a gate.
    pub fn gate(mut self, gate: Gate) -> Self {
        self.gates.push(gate);
        self
    }

    /// Adds a mode, or replaces the standard one of the same name.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.modes.push(mode);
        self
    }

    /// Checks everything. Nothing costly is built until it is needed, or
    /// [prepared](Navigation::prepare).
    pub fn build(self) -> Result<Navigation, Error> {
        let Self { settings, maps, gates, modes } = self;
        settings.validate()?;
        let modes = mode::with_standard(modes)?;
        if !(1..=u16::MAX.into()).contains(&maps.len()) {
            return Err(Error::MapCount(maps.len()));
        }
        let mut level_ground = LevelGround::default();
        let sheet = |(map, number)| {
            Sheet::new(map, modes.len(), &settings, &mut level_ground)
                .map_err(|cause| Error::Map { map: number, cause })
        };
        let sheets: Vec<Sheet> = maps.into_iter().zip(1..).map(sheet).collect::<Result<_, _>>()?;
        check_gates(&gates, &sheets, &modes)?;
        let entrances = vec![vec![EntranceCache::default(); modes.len()]; sheets.len()];
        let gates = Gates::new(gates, sheets.len());
        Ok(Navigation {
            atlas: Atlas { settings, modes, sheets, gates, entrances },
            memory: Default::default(),
            queue: Queue::new(),
            planner: Default::default(),
            pace: Default::default(),
            now: WorldTime::ZERO,
            counters: Default::default(),
        })
    }
}

pub(super) fn check_gates(gates: &[Gate], sheets: &[Sheet], modes: &[Mode]) -> Result<(), Error> {
    for (end, place) in (0..).zip(gates.iter().flat_map(|gate| gate.ends)) {
        let sheet = sheets.get(place.map.index()).ok_or(Error::UnknownMap(place.map))?;
        let on_map = || sheet.bounds().contains(place.point);
        if !sheet.interior.as_ref().map_or_else(on_map, |it| it.is_on_a_link(place.point)) {
            let cause = format!("gate {} ends at {}, which is not on it", end / 2 + 1, place.point);
            return Err(Error::Map { map: place.map.get().into(), cause });
        }
    }
    let mut named = gates.iter().flat_map(|gate| &gate.modes);
    if let Some(name) = named.find(|name| modes.iter().all(|mode| mode.name != **name)) {
        return Err(Error::UnknownMode(name.clone()));
    }
    Ok(())
}

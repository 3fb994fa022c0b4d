//! The one type that a game holds.

mod barriers;
mod builder;
mod changes;
mod questions;
mod requests;
mod resting;
mod sight;
mod spots;

use alife_core::settings::{SettingError, Settings};
use alife_core::{MapId, Place, WorldTime};

pub use barriers::EYE_HEIGHT;
pub use builder::NavigationBuilder;
pub use questions::RouteGrid;
pub use requests::Counters;

use crate::gates::Gates;
use crate::memory::RouteMemory;
use crate::pace::Pace;
use crate::plan::{Atlas, EntranceCache, Planner, Way};
use crate::queue::Queue;
use crate::{Crossing, Error, Gate, Map, Mode, ModeId, NavigationSettings};

/// A world's maps, and the routes asked for over them.
///
/// Each tick: [`request`](Self::request) and [`cancel`](Self::cancel) as orders change, call
/// [`advance`](Self::advance), then [`poll`](Self::poll) until it gives nothing. Questions that take
/// `&self` may be asked at any time, from any thread.
///
/// ```
/// use alife_navigation::*;
///
/// let mut navigation = Navigation::new(Map::open(1000.0, 1000.0))?;
/// navigation.request(7, Request::new(ModeId::FOOT, [100.0, 100.0], [400.0, 500.0]))?;
/// navigation.advance(WorldTime::ZERO);
///
/// let (key, route) = navigation.poll().unwrap();
/// assert_eq!((key, route.length()), (7, 500.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Navigation {
    pub(crate) atlas: Atlas,
    pub(crate) memory: RouteMemory,
    pub(crate) queue: Queue,
    /// At work on the first waiting request, if its work is not zero.
    pub(crate) planner: Planner,
    pub(crate) pace: Pace,
    pub(crate) now: WorldTime,
    pub(crate) counters: Counters,
}

impl Navigation {
    /// One map, with the standard modes and default settings.
    pub fn new(map: impl Into<Map>) -> Result<Self, Error> {
        Self::builder().map(map).build()
    }

    /// Starts on a world of several maps, or with settings or modes of its own.
    pub fn builder() -> NavigationBuilder {
        NavigationBuilder::default()
    }

    /// The settings in force.
    pub fn settings(&self) -> &NavigationSettings {
        &self.atlas.settings
    }

    /// Changes the live settings. The search under way starts again.
    ///
    /// ```
    /// use alife_navigation::*;
    ///
    /// let mut navigation = Navigation::new(Map::open(1000.0, 1000.0))?;
    /// let mut settings = navigation.settings().clone();
    /// settings.sharing = Sharing::Always;
    /// navigation.configure(settings)?;
    /// assert_eq!(navigation.settings().sharing, Sharing::Always);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn configure(&mut self, settings: NavigationSettings) -> Result<(), Error> {
        settings.validate()?;
        let mut pairs = settings.describe().into_iter().zip(self.atlas.settings.describe());
        if let Some((fixed, _)) = pairs.find(|(new, old)| !new.live && new.value != old.value) {
            return Err(SettingError::not_live(fixed.key).into());
        }
        if settings != self.atlas.settings {
            self.atlas.settings = settings;
            self.atlas.entrances.iter_mut().flatten().for_each(EntranceCache::clear);
            self.planner.forget();
        }
        Ok(())
    }

    /// The maps, in the order of their ids.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = &Map> {
        self.atlas.sheets.iter().map(|sheet| &sheet.map)
    }

    /// One map.
    pub fn map(&self, map: MapId) -> Option<&Map> {
        self.atlas.sheets.get(map.index()).map(|sheet| &sheet.map)
    }

    /// The gates, in the order given.
    pub fn gates(&self) -> &[Gate] {
        self.atlas.gates.all()
    }

    /// Puts these gates in place of all the present ones, or changes nothing. Routes still in the
    /// queue are planned again. Gates are not saved, so set them again before a
    /// [`restore`](Self::restore).
    pub fn set_gates(&mut self, gates: Vec<Gate>) -> Result<(), Error> {
        builder::check_gates(&gates, &self.atlas.sheets, &self.atlas.modes)?;
        self.atlas.gates = Gates::new(gates, self.atlas.sheets.len());
        self.atlas.entrances.iter_mut().flatten().for_each(EntranceCache::clear);
        self.planner.reset();
        self.queue.reopen(|_, _| true);
        Ok(())
    }

    /// Finds where something at `from`, such as a sound or an observer's reach, comes out on other
    /// maps. `visit` is called with the far end of each gate within `radius`, nearest first, and the
    /// metres to it. Distances run in straight lines through at most `most_gates` gates, and an end
    /// that there is a shorter way to is left out.
    pub fn exits(
        &self,
        from: Place,
        radius: f64,
        most_gates: u8,
        visit: &mut dyn FnMut(Place, f64),
    ) {
        self.atlas.gates.exits(from, radius, most_gates, None, visit);
    }

    /// As [`exits`](Self::exits), but it enters each map by at most so many gates, the nearest. That
    /// is far cheaper where hundreds join the same maps, and what it finds there is never nearer
    /// than the truth.
    pub fn nearest_exits(
        &self,
        from: Place,
        radius: f64,
        most_gates: u8,
        most_per_map: u32,
        visit: &mut dyn FnMut(Place, f64),
    ) {
        self.atlas.gates.exits(from, radius, most_gates, Some(most_per_map), visit);
    }

    /// The metres between places on two maps, in straight lines through at most `most_gates` gates.
    /// It is infinite if there is no such way.
    pub fn distance_through_gates(&self, from: Place, to: Place, most_gates: u8) -> f64 {
        self.atlas.gates.distance(from, to, most_gates)
    }

    /// The modes, in the order of their ids.
    pub fn modes(&self) -> &[Mode] {
        &self.atlas.modes
    }

    /// One mode.
    pub fn mode(&self, mode: ModeId) -> Option<&Mode> {
        self.atlas.modes.get(mode.slot())
    }

    /// The id of the mode with this name.
    pub fn mode_id(&self, name: &str) -> Result<ModeId, Error> {
        let position = self.atlas.modes.iter().position(|mode| mode.name == name);
        position
            .map(|it| ModeId::from_index(it as u8))
            .ok_or_else(|| Error::UnknownMode(name.into()))
    }

    /// Builds now, for every map, what these modes would otherwise build when first needed. It
    /// changes no route and no count of work.
    pub fn prepare(&self, modes: &[ModeId]) -> Result<(), Error> {
        modes.iter().try_for_each(|mode| self.atlas.check_mode(*mode).map(drop))?;
        for map in (0..self.atlas.sheets.len()).filter_map(MapId::from_index) {
            modes.iter().for_each(|mode| {
                self.prepare_map(map, *mode, self.atlas.settings.crossing != Crossing::Never)
            });
            self.atlas.prepare_gates(map, modes);
        }
        Ok(())
    }

    fn prepare_map(&self, map: MapId, mode: ModeId, with_ferries: bool) {
        let work = Default::default();
        if let (Way::Land(land), true) = (self.atlas.way(map, mode, &work), with_ferries) {
            self.atlas.ferries(map, &land);
        }
    }

    /// How many land hierarchies are held. Modes and maps with equal costs share one.
    #[doc(hidden)]
    pub fn hierarchy_count(&self) -> usize {
        let mut held: Vec<_> = self.atlas.hierarchies().map(std::sync::Arc::as_ptr).collect();
        held.sort_unstable();
        held.dedup();
        held.len()
    }
}

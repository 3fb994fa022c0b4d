//! Everything that routes are planned over: the maps, the gates, the modes and the settings.

use std::sync::Arc;

use alife_core::{MapId, Place, Point};
use alife_path::Hierarchy;
use alife_path::water::Chart;

use super::EntranceCache;
use crate::edit::Edits;
use crate::gates::Gates;
use crate::interior::Interior;
use crate::land::{Ferries, Land, Shores};
use crate::meter::Meter;
use crate::sea::Sea;
use crate::sheet::Sheet;
use crate::{
    Crossing, Element, Error, Map, Mode, ModeId, NavigationSettings, Quality, Request, Sharing,
};

/// A place is refused when it is further off its map than the map's own size and this many metres.
const OFF_MAP: f64 = 10_000.0;
/// Routes share legs on a map with more area than a square of so many metres a side.
const LARGE_MAP: f64 = 50_000.0;
/// What a request is expected to take, and how much more for each cell between its ends.
const LEAST_WORK: u32 = 16;
const WORK_A_CELL: f64 = 5.0;

#[derive(Debug, Clone)]
pub(crate) struct Atlas {
    pub(crate) settings: NavigationSettings,
    pub(crate) modes: Vec<Mode>,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) gates: Gates,
    /// By map, and then by mode.
    pub(crate) entrances: Vec<Vec<EntranceCache>>,
}

/// How one mode gets about on one map.
#[derive(Debug)]
pub(crate) enum Way<'a> {
    Straight,
    Closed,
    Links(&'a Interior, &'a Edits),
    Land(Land<'a>),
    Water(&'a Chart, Sea<'a>),
}

impl Atlas {
    pub(crate) fn sheet(&self, map: MapId) -> &Sheet {
        &self.sheets[map.index()]
    }

    pub(crate) fn check_mode(&self, mode: ModeId) -> Result<&Mode, Error> {
        self.modes.get(mode.slot()).ok_or_else(|| Error::UnknownMode(format!("#{}", mode.index())))
    }

    pub(crate) fn check_place(&self, place: Place) -> Result<&Sheet, Error> {
        let sheet = self.sheets.get(place.map.index()).ok_or(Error::UnknownMap(place.map))?;
        let near = sheet.bounds().grown(OFF_MAP + sheet.frame.size.x.max(sheet.frame.size.y));
        if near.contains(place.point) { Ok(sheet) } else { Err(Error::OffMap(place)) }
    }

    pub(crate) fn check(&self, request: &Request) -> Result<(), Error> {
        self.check_mode(request.mode)?;
        self.check_place(request.from).and(self.check_place(request.to)).map(drop)
    }

    /// Whether a map's land routes are put together from shared legs.
    pub(crate) fn shares_legs(&self, map: MapId) -> bool {
        let size = self.sheet(map).frame.size;
        match self.settings.sharing {
            Sharing::Auto => {
                size.x * size.y > LARGE_MAP * LARGE_MAP && self.settings.quality != Quality::High
            }
            Sharing::Always => true,
            Sharing::Never => false,
        }
    }

    /// A guess at the work of a request, from the cells between its ends.
    pub(crate) fn expected_work(&self, &Request { from, to, mode, .. }: &Request) -> u32 {
        let is_straight =
            !self.settings.pathfinding || self.modes[mode.slot()].element == Element::Air;
        let metres = if is_straight || from.map != to.map { 0.0 } else { from.distance(to) };
        LEAST_WORK + (metres / self.sheet(from.map).frame.cell * WORK_A_CELL).min(1e5) as u32
    }

    pub(crate) fn hierarchies(&self) -> impl Iterator<Item = &Arc<Hierarchy>> {
        let layers = self.sheets.iter().flat_map(|sheet| &sheet.layers);
        layers.filter_map(|layer| Some(&layer.get()?.hierarchy))
    }

    pub(crate) fn land<'a>(&'a self, map: MapId, mode: ModeId, work: &'a Meter) -> Land<'a> {
        let (sheet, slot, settings) = (self.sheet(map), mode.slot(), &self.settings);
        let mode = &self.modes[slot];
        let layer = sheet.layers[slot]
            .or_make(|| sheet.build_layer(mode, settings.quality, self.hierarchies()));
        Land { frame: &sheet.frame, ground: sheet.ground(), mode, layer, settings, work }
    }

    /// A mode's chart, or else the crossing boat's.
    pub(crate) fn chart(&self, map: MapId, mode: Option<ModeId>) -> Option<&Chart> {
        self.sheet(map).chart(mode.map(|it| (it.slot(), &self.modes[it.slot()])), &self.settings)
    }

    /// The crossings of a map, if the mode can board a boat there.
    pub(crate) fn ferries<'a>(
        &'a self,
        map: MapId,
        land: &Land<'a>,
    ) -> Option<(&'a Ferries, &'a Chart)> {
        self.sheet(map).map.terrain().filter(|_| land.mode.boards_boats)?;
        let chart = self.chart(map, None)?;
        let shores = land
            .layer
            .shores
            .or_make(|| Shores::default().revised(land, chart, land.frame.whole()));
        Some((land.layer.ferries.or_make(|| Ferries::new(shores, land, chart)), chart))
    }

    pub(crate) fn gets_boat(&self, request: &Request) -> bool {
        self.modes[request.mode.slot()].boards_boats
            && match self.settings.crossing {
                Crossing::Auto => request.has_boat,
                Crossing::Always => true,
                Crossing::Never => false,
            }
    }

    /// How a mode's routes are planned on a map.
    pub(crate) fn way<'a>(&'a self, map: MapId, mode: ModeId, work: &'a Meter) -> Way<'a> {
        let (sheet, element) = (self.sheet(map), self.modes[mode.slot()].element);
        match (&sheet.map, &sheet.interior, element) {
            _ if !self.settings.pathfinding => Way::Straight,
            (_, Some(interior), Element::Land) => Way::Links(interior, &sheet.edits),
            (_, Some(_), _) => Way::Closed,
            (_, _, Element::Air) => Way::Straight,
            (Map::Open(_), ..) if sheet.edits.is_empty() && !self.heeds_memory(element) => {
                Way::Straight
            }
            (Map::Terrain(_), _, Element::Water) => self
                .chart(map, Some(mode))
                .map_or(Way::Closed, |chart| Way::Water(chart, sheet.sea())),
            _ => Way::Land(self.land(map, mode, work)),
        }
    }

    /// The same for one request. A cautious one needs a grid even on open ground.
    pub(crate) fn way_for<'a>(&'a self, map: MapId, request: &Request, work: &'a Meter) -> Way<'a> {
        let is_on_land = self.modes[request.mode.slot()].element == Element::Land;
        let way = self.way(map, request.mode, work);
        let must_search = request.cautious && is_on_land && self.settings.pathfinding;
        if must_search && matches!(way, Way::Straight) {
            return Way::Land(self.land(map, request.mode, work));
        }
        way
    }

    fn heeds_memory(&self, element: Element) -> bool {
        element == Element::Land && self.settings.memory != crate::Memory::Off
    }

    /// Forgets which of a map's gates can be got to, after a change to its ground or the settings.
    pub(crate) fn forget_entrances(&mut self, map: MapId) {
        self.entrances[map.index()].iter_mut().for_each(EntranceCache::clear);
    }
}

impl Way<'_> {
    /// A number that two points share when a mover can get from one to the other.
    pub(crate) fn region(&self, at: Point) -> Option<u32> {
        match self {
            Self::Straight => Some(0),
            Self::Closed => None,
            Self::Links(interior, edits) => {
                Some(interior.region(interior.footing(edits, at, None)?))
            }
            Self::Land(land) => {
                let ashore = || land.way_ashore(at);
                let at = land.frame.window_bounds(land.frame.whole()).nearest(at);
                Some(if land.stands(at) { land.escape(at, None) } else { ashore() }?.region.index())
            }
            Self::Water(chart, sea) => {
                Some(chart.waterway(chart.mooring(sea, at.into())?)?.index())
            }
        }
    }
}

//! One map, with its edits and whatever has been prepared for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use alife_core::Point;
use alife_path::water::{Boat, Chart};
use alife_path::{CostGrid, Hierarchy};
use alife_terrain::Terrain;

use crate::edit::Edits;
use crate::frame::{Frame, MOST_CELLS, to_path};
use crate::ground::Ground;
use crate::interior::Interior;
use crate::land::{Assessor, Footholds, Land, Layer, Regions, Shores, Survey};
use crate::sea::{OuterSea, Sea};
use crate::threads::{self, Lazy};
use crate::{Bounds, Map, Mode, ModeId, NavigationSettings, Quality};

/// The water that a crossing boat needs to each side, in metres.
const FERRY_CLEARANCE: f64 = 0.5;

#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    pub(crate) map: Map,
    pub(crate) frame: Frame,
    pub(crate) edits: Edits,
    /// Level ground stands in where the map has no terrain.
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) interior: Option<Interior>,
    outer_sea: Option<OuterSea>,
    survey: Lazy<Survey>,
    /// By mode.
    pub(crate) layers: Vec<Lazy<Layer>>,
    /// By mode, and then the crossing boat's.
    pub(crate) charts: Vec<Lazy<Option<Chart>>>,
}

/// What had been prepared for a map.
#[derive(Debug)]
pub(crate) struct Prepared {
    /// The land modes, each with whether its shores were known.
    pub(crate) layers: Vec<(ModeId, bool)>,
    /// The water modes, and `None` for the crossing boat.
    pub(crate) charts: Vec<Option<ModeId>>,
}

/// The terrains that stand in for maps with none. Maps of one size share one.
#[derive(Debug, Default)]
pub(crate) struct LevelGround(BTreeMap<[u64; 2], Arc<Terrain>>);

impl LevelGround {
    fn of_size(&mut self, size: Point) -> Result<Arc<Terrain>, String> {
        let key = [size.x, size.y].map(f64::to_bits);
        if let Some(known) = self.0.get(&key) {
            return Ok(known.clone());
        }
        let level = Terrain::builder(128, 128, (size / 128.0).into(), vec![0.0; 128 * 128]).build();
        let level = Arc::new(level.map_err(|error| error.to_string())?);
        self.0.insert(key, level.clone());
        Ok(level)
    }
}

impl Quality {
    pub(crate) fn of_search(self) -> alife_path::Quality {
        match self {
            Self::High => alife_path::Quality::High,
            Self::Balanced => alife_path::Quality::Balanced,
            Self::Performance => alife_path::Quality::Performance,
        }
    }
}

impl Sheet {
    pub(crate) fn new(
        map: Map,
        modes: usize,
        settings: &NavigationSettings,
        level_ground: &mut LevelGround,
    ) -> Result<Self, String> {
        map.problem().map_or(Ok(()), Err)?;
        let size = map.size().max(Point::new(1.0, 1.0));
        let cell = settings.cell_size.unwrap_or_else(|| Frame::cell_for(size));
        if size.x.max(size.y) / cell > MOST_CELLS {
            return Err(format!("cells of {cell} m would be over {MOST_CELLS} to a side"));
        }
        let terrain = match map.terrain() {
            Some(terrain) => terrain.clone(),
            None => level_ground.of_size(size)?,
        };
        let mut sheet = Self {
            map,
            frame: Frame::new(size, cell),
            edits: Edits::default(),
            outer_sea: OuterSea::of(&terrain),
            terrain,
            interior: None,
            survey: Lazy::default(),
            layers: vec![Lazy::default(); modes],
            charts: vec![Lazy::default(); modes + 1],
        };
        sheet.link_places();
        Ok(sheet)
    }

    fn link_places(&mut self) {
        if let Map::Places { points, links } = &self.map {
            self.interior = Some(Interior::new(points, links, &self.edits));
        }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { low: Point::default(), high: self.frame.size }
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        Ground { terrain: &self.terrain, edits: &self.edits }
    }

    pub(crate) fn sea(&self) -> Sea<'_> {
        Sea {
            terrain: &self.terrain,
            edits: &self.edits,
            outer_sea: self.outer_sea,
            draught: f64::INFINITY,
        }
    }

    /// Calls `work` with the rules by which a mode crosses this map.
    fn with_assessor<T>(&self, mode: &Mode, work: impl FnOnce(Assessor<'_>) -> T) -> T {
        let unhindered = self.map.terrain().is_none().then(|| Mode {
            open: 1.0,
            size: mode.size,
            ..Mode::default()
        });
        let survey = self.survey.or_make(|| Survey::new(&self.terrain, &self.frame));
        let mode = unhindered.as_ref().unwrap_or(mode);
        work(Assessor { frame: &self.frame, survey, ground: self.ground(), mode })
    }

    /// Prepares the map for a mode, using one of the `built` hierarchies if it has the same costs.
    pub(crate) fn build_layer<'a>(
        &self,
        mode: &Mode,
        quality: Quality,
        mut built: impl Iterator<Item = &'a Arc<Hierarchy>>,
    ) -> Layer {
        let bands = self.with_assessor(mode, |it| {
            threads::map(&self.frame.bands(), |(), band| it.assess(*band))
        });
        let mut costs = Vec::with_capacity(self.frame.count());
        let mut footholds = Footholds::with_room_for(bands.iter().map(|(_, band)| band));
        for (band_costs, band) in bands {
            costs.extend(band_costs);
            footholds.append(band);
        }
        let grid = CostGrid::new(self.frame.columns, self.frame.rows, &costs)
            .expect("the frame and the costs are within the grid's limits");
        let shared = built.find(|it| *it.grid() == grid).cloned();
        let hierarchy =
            shared.unwrap_or_else(|| Arc::new(Hierarchy::build(grid, quality.of_search())));
        let regions = Regions::new(&self.frame, &footholds);
        Layer::new(hierarchy, footholds, regions)
    }

    /// The chart of a mode, given by its position, or else of the crossing boat.
    pub(crate) fn chart(
        &self,
        mode: Option<(usize, &Mode)>,
        settings: &NavigationSettings,
    ) -> Option<&Chart> {
        let slot = mode.map_or(self.layers.len(), |(slot, _)| slot);
        let chart = || {
            self.boats_to_chart(mode.map(|(_, mode)| mode), settings).find_map(|boat| {
                Chart::new(&Sea { draught: boat.draught, ..self.sea() }, boat).ok()
            })
        };
        self.charts[slot].or_make(chart).as_ref()
    }

    /// A mode's boat, or else the crossing boat, at ever coarser detail. The first that the map is
    /// not too large or too intricate for is charted.
    pub(crate) fn boats_to_chart(
        &self,
        mode: Option<&Mode>,
        settings: &NavigationSettings,
    ) -> impl Iterator<Item = Boat> + use<> {
        let mut boat = match mode {
            Some(mode) => Boat::new(mode.draught, mode.clearance),
            None => Boat::new(settings.crossing_draught, FERRY_CLEARANCE),
        };
        boat.shore_reach = settings.shore_distance;
        // Walkers need no boat for a stream that they can wade.
        let shallowest = if mode.is_some() { 0.0 } else { Mode::default().wading };
        let finest = self.sea().detail(&boat, boat.draught.max(shallowest));
        (0..9).map(move |doublings| {
            boat.detail = finest * f64::from(1 << doublings);
            boat
        })
    }

    /// Drops all that was prepared under other edits, and says what that was.
    pub(crate) fn unprepare(&mut self) -> Prepared {
        self.link_places();
        let modes = (0..=u8::MAX).map(ModeId::from_index).take(self.layers.len());
        let layers = modes.clone().zip(&mut self.layers);
        let charts = modes.map(Some).chain([None]).zip(&mut self.charts);
        Prepared {
            layers: layers
                .filter_map(|(mode, layer)| Some((mode, layer.take()?.shores.get().is_some())))
                .collect(),
            charts: charts.filter_map(|(mode, chart)| chart.take().map(|_| mode)).collect(),
        }
    }

    /// Brings all that is prepared into line with the edits, which have changed within `bounds`.
    pub(crate) fn repair(&mut self, bounds: Bounds, modes: &[Mode], settings: &NavigationSettings) {
        self.link_places();
        for chart in self.charts.iter_mut().filter_map(Lazy::get_mut).flatten() {
            let draught = chart.boat().draught;
            let sea = Sea {
                terrain: &self.terrain,
                edits: &self.edits,
                outer_sea: self.outer_sea,
                draught,
            };
            chart.update(&sea, bounds.low.into(), bounds.high.into()).expect("an edit is checked");
        }
        let frame = self.frame;
        let window = frame.grown(frame.window(bounds), Assessor::REACH + 1);
        // Layers that shared a hierarchy, and change alike, go on sharing it.
        let mut repairs = Vec::new();
        let mut layers = Vec::new();
        for (slot, mode) in modes.iter().enumerate() {
            let Some(Layer { hierarchy, mut footholds, regions, shores, .. }) =
                self.layers[slot].take()
            else {
                continue;
            };
            let (costs, patch) = self.with_assessor(mode, |it| it.assess(window));
            footholds.patch(&frame, window, patch);
            let regions = regions.revised(&frame, &footholds, window);
            let mut changes: Vec<_> = window.cells().map(to_path).zip(costs).collect();
            changes.retain(|(cell, cost)| hierarchy.grid().cost(*cell) != *cost);
            let same = repairs
                .iter()
                .position(|(it, alike)| Arc::ptr_eq(it, &hierarchy) && *alike == changes);
            layers.push((slot, same.unwrap_or(repairs.len()), footholds, regions, shores));
            repairs.extend(same.is_none().then_some((hierarchy, changes)));
        }
        for (hierarchy, changes) in repairs.iter_mut().filter(|(_, changes)| !changes.is_empty()) {
            Arc::make_mut(hierarchy)
                .edit(changes)
                .expect("the cells and costs are within the grid's limits");
        }
        let coast = frame.window(bounds.grown(Shores::reach(frame.cell)));
        for (slot, repair, footholds, regions, mut shores) in layers {
            let mut layer = Layer::new(repairs[repair].0.clone(), footholds, regions);
            if let Some((shores, chart)) =
                shores.take().and_then(|it| Some((it, self.chart(None, settings)?)))
            {
                let (mode, work) = (&modes[slot], &Default::default());
                let land = Land {
                    frame: &frame,
                    ground: self.ground(),
                    mode,
                    layer: &layer,
                    settings,
                    work,
                };
                layer.shores = Lazy::with(shores.revised(&land, chart, coast));
            }
            self.layers[slot] = Lazy::with(layer);
        }
    }
}

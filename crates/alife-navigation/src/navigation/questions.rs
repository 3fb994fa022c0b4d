//! What can be asked without planning a route.

use alife_core::{MapId, Place};
use alife_path::{BLOCKED, CostGrid};

use super::requests::with_planner;
use crate::frame::to_path;
use crate::land::TOP_SPEED;
use crate::plan::Way;
use crate::{Element, Map, ModeId, Navigation, Outcome, Request};

/// A land mode's route grid on one map, for overlays. Cell (0, 0) is at the south-west corner.
#[derive(Debug, Clone, Copy)]
pub struct RouteGrid<'a> {
    cell: f64,
    costs: &'a CostGrid,
}

impl RouteGrid<'_> {
    /// The side of a cell in metres.
    pub fn cell_size(&self) -> f64 {
        self.cell
    }

    /// Cells from west to east.
    pub fn columns(&self) -> u32 {
        self.costs.width()
    }

    /// Cells from south to north.
    pub fn rows(&self) -> u32 {
        self.costs.height()
    }

    /// The share of top speed in a cell; 0 if it is closed or off the map. A cell that a wall or a
    /// bank runs through gives 0 unless there is a way through it, though its open part is used.
    pub fn factor(&self, column: u32, row: u32) -> f32 {
        match self.costs.cost(to_path([column, row])) {
            BLOCKED => 0.0,
            cost => f32::from(TOP_SPEED) / f32::from(cost),
        }
    }
}

impl Navigation {
    /// Whether a place is in a mode's element: on the map and out of the sea, lakes and deep rivers
    /// for a land mode, deeper than its draught for a boat, or on a link of an interior. Slopes,
    /// cover and blocks are left out, since a mover that is boxed in by them still gets out.
    ///
    /// With pathfinding on, it holds all along every [`Travel::Own`](crate::Travel::Own) leg of a
    /// route that starts where it holds.
    pub fn can_stand(&self, mode: ModeId, place: impl Into<Place>) -> bool {
        let place = place.into();
        let (Ok(mode), Ok(sheet)) = (self.atlas.check_mode(mode), self.atlas.check_place(place))
        else {
            return false;
        };
        match (&sheet.map, &sheet.interior, mode.element) {
            (_, Some(interior), element) => {
                element == Element::Land && interior.is_on_a_link(place.point)
            }
            (_, _, Element::Air) | (Map::Open(_), ..) => true,
            (_, _, Element::Land) => {
                sheet.bounds().contains(place.point)
                    && sheet.ground().stands(mode.wading, place.point)
            }
            (_, _, Element::Water) => sheet.sea().depth(place.point) > mode.draught,
        }
    }

    /// A good place to put a mover, within so many metres: `place` itself if the mode can move off
    /// from there, and otherwise the nearest that it can. Pockets of ground that are boxed in are
    /// taken only when there is nothing else.
    pub fn nearest_standing(
        &self,
        mode: ModeId,
        place: impl Into<Place>,
        within: f64,
    ) -> Option<Place> {
        let (place, work) = (place.into(), Default::default());
        let (rules, sheet) =
            (self.atlas.check_mode(mode).ok()?, self.atlas.check_place(place).ok()?);
        let at = sheet.bounds().nearest(place.point);
        let is_near = |found: &alife_core::Point| found.distance(place.point) <= within;
        let found = match self.atlas.way(place.map, mode, &work) {
            Way::Straight if rules.element == Element::Air => place.point,
            Way::Straight => at,
            Way::Closed => return None,
            Way::Links(interior, edits) => interior.footing(edits, place.point, None)?.at,
            Way::Water(chart, sea) => match sea.bounds().nearest(place.point) {
                at if chart.is_clear(at.into(), at.into()) => at,
                at => chart.nearest(at.into(), within, None)?.into(),
            },
            Way::Land(land) if land.plain_region_at(at).is_some_and(|it| !land.is_pocket(it)) => at,
            Way::Land(land) => {
                let own = land.berth(at, None);
                let nearest = |accept: &dyn Fn(_) -> bool| {
                    let here = own.filter(|own| accept(own.region)).map(|_| at);
                    here.or_else(|| Some(land.nearest(at, within, accept)?.at)).filter(is_near)
                };
                nearest(&|region| !land.is_pocket(region)).or_else(|| nearest(&|_| true))?
            }
        };
        is_near(&found).then_some(Place::new(place.map, found))
    }

    /// Whether a route would end at the request's very goal. It takes no search.
    pub fn is_reachable(&self, request: Request) -> bool {
        let outcome = || with_planner(|it| it.outline(&self.atlas, &request, &Default::default()));
        self.atlas.check(&request).is_ok()
            && (self.is_within_one_region(&request) || outcome() == Outcome::Reached)
    }

    /// Whether both ends are in plain cells that are joined, with no gates to choose from.
    fn is_within_one_region(&self, &Request { mode, from, to, .. }: &Request) -> bool {
        if from.map != to.map || self.atlas.gates.has_loops(from.map) {
            return false;
        }
        let work = Default::default();
        let Way::Land(land) = self.atlas.way(from.map, mode, &work) else { return false };
        land.plain_region_at(from.point)
            .is_some_and(|it| land.plain_region_at(to.point) == Some(it))
    }

    /// A mode's route grid on a map, if its routes there use one.
    pub fn grid(&self, map: MapId, mode: ModeId) -> Option<RouteGrid<'_>> {
        let (sheet, work) = (self.atlas.sheets.get(map.index())?, Default::default());
        self.atlas.check_mode(mode).ok()?;
        matches!(self.atlas.way(map, mode, &work), Way::Land(_)).then_some(())?;
        Some(RouteGrid {
            cell: sheet.frame.cell,
            costs: sheet.layers[mode.slot()].get()?.hierarchy.grid(),
        })
    }
}

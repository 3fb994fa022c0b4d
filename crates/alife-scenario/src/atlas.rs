//! The maps once they are made, and how a position in the file becomes a place on one.

use std::collections::BTreeMap;

use alife_core::{MapId, Place, Point};
use alife_navigation::Map;
use alife_terrain::Terrain;

use crate::baked::Baked;
use crate::maps::{MapInputs, MapPlan};
use crate::problem::Problems;
use crate::sample_points::sample_points;
use crate::spot::Spot;
use crate::suggest;
use crate::territory::Land;

/// The steepest ground that a site or a gate is moved to, in metres a metre.
const GENTLE: f64 = 0.3;

#[derive(Debug)]
pub(crate) struct NamedMap<'a> {
    pub(crate) id: MapId,
    pub(crate) name: String,
    pub(crate) map: Map,
    pub(crate) land: Land,
    pub(crate) plan: &'a MapPlan,
}

#[derive(Debug)]
pub(crate) struct Atlas<'a> {
    pub(crate) maps: Vec<NamedMap<'a>>,
    /// Where each site is, by name.
    pub(crate) sites: BTreeMap<String, Place>,
}

impl<'a> Atlas<'a> {
    pub(crate) fn make(
        plans: &'a [MapPlan],
        setup: MapInputs,
        baked: &mut Option<Baked>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (mut maps, mut is_whole) = (Vec::new(), true);
        for plan in plans {
            let made = plan.make(setup, || baked.as_mut()?.maps(plan, setup, problems));
            let made = problems.note(&plan.origin, made);
            plan.notes().for_each(|note| problems.warn(&plan.origin, note));
            is_whole &= made.is_some();
            for map in made.into_iter().flatten() {
                // The generator puts its land in the middle.
                let brought = map.terrain().filter(|_| !plan.is_generated());
                let land = brought.and_then(|it| Land::dry(it)).unwrap_or(Land::whole(map.size()));
                maps.push((map, land));
            }
        }
        (is_whole && !maps.is_empty()).then(|| Self::of(plans, maps, BTreeMap::new()))
    }

    /// From the maps that the plans have made, in order.
    pub(crate) fn of(
        plans: &'a [MapPlan],
        made: impl IntoIterator<Item = (Map, Land)>,
        sites: BTreeMap<String, Place>,
    ) -> Self {
        let names = plans.iter().flat_map(|plan| plan.names().map(move |name| (name, plan)));
        let maps = names.zip(made).zip((0..).map_while(MapId::from_index));
        let maps =
            maps.map(|(((name, plan), (map, land)), id)| NamedMap { id, name, map, land, plan });
        Self { maps: maps.collect(), sites }
    }

    /// The map of that name, or every copy that shares it. With no name, the first map's copies.
    pub(crate) fn maps_called(&self, name: Option<&str>) -> Vec<&NamedMap<'a>> {
        let name = name.unwrap_or(&self.maps[0].plan.settings.name);
        self.maps.iter().filter(|map| map.name == name || map.plan.settings.name == name).collect()
    }

    pub(crate) fn map(&self, id: MapId) -> &NamedMap<'a> {
        &self.maps[id.index()]
    }

    /// Where a spot is. A site is on its own map, whichever is named.
    pub(crate) fn locate(&self, spot: &Spot, map: Option<&str>) -> Result<Place, String> {
        let on = |point: &dyn Fn(Point) -> Point| {
            let found = self.maps_called(map).first().copied();
            let found =
                found.ok_or_else(|| format!("there is no map `{}`", map.unwrap_or_default()))?;
            let (size, point) = (found.map.size(), point(found.map.size()));
            if (0.0..=size.x).contains(&point.x) && (0.0..=size.y).contains(&point.y) {
                return Ok(Place::new(found.id, point));
            }
            Err(format!(
                "[{spot}] is off the map, which runs from [0, 0] to [{:.0}, {:.0}]",
                size.x, size.y
            ))
        };
        match spot {
            Spot::Metres(point) => on(&|_| *point),
            Spot::Shares(share) => on(&|size| Point::new(size.x * share.x, size.y * share.y)),
            Spot::Site(name) => self.sites.get(name).copied().ok_or_else(|| {
                suggest::unknown("site", name, self.sites.keys().map(String::as_str))
            }),
        }
    }

    pub(crate) fn locate_path(
        &self,
        path: &[Spot],
        map: Option<&str>,
    ) -> Result<Vec<Place>, String> {
        path.iter().map(|spot| self.locate(spot, map)).collect()
    }

    /// As `locate`, but a spot in percent, whose writer could not know the coast, is moved ashore.
    pub(crate) fn locate_ashore(&self, spot: &Spot, map: Option<&str>) -> Result<Place, String> {
        let place = self.locate(spot, map)?;
        Ok(if matches!(spot, Spot::Shares(_)) {
            self.map(place.map).ashore(place.point)
        } else {
            place
        })
    }
}

impl NamedMap<'_> {
    /// Gentle, dry points all over the map: along its roads, if it has enough of them.
    pub(crate) fn candidate_points(&self) -> Vec<Point> {
        const ENOUGH: usize = 1000;
        match &self.map {
            Map::Terrain(terrain) => {
                let gentle = |at: &Point| is_gentle(terrain, *at);
                let roads = terrain.roads().iter().flat_map(|road| road.points.iter().copied());
                let by_road: Vec<Point> = roads.filter(gentle).collect();
                if by_road.len() >= ENOUGH {
                    by_road
                } else {
                    sample_points(terrain.size()).filter(gentle).collect()
                }
            }
            Map::Places { points, .. } => points.clone(),
            Map::Open { .. } => sample_points(self.map.size()).collect(),
            _ => sample_points(self.map.size()).collect(),
        }
    }

    /// The point itself if it is gentle, dry ground; otherwise the nearest road, or any such ground.
    pub(crate) fn ashore(&self, point: Point) -> Place {
        let moved = match &self.map {
            Map::Terrain(terrain) if !is_gentle(terrain, point) => {
                let roads = terrain.roads().iter().flat_map(|road| road.points.iter().copied());
                nearest_gentle(terrain, point, roads)
                    .or_else(|| nearest_gentle(terrain, point, sample_points(terrain.size())))
            }
            Map::Places { points, .. } => nearest(point, points.iter().copied()),
            Map::Terrain(_) | Map::Open { .. } => None,
            _ => None,
        };
        Place::new(self.id, moved.unwrap_or(point))
    }
}

fn is_gentle(terrain: &Terrain, at: Point) -> bool {
    terrain.depth(at) == 0.0 && terrain.gradient(at).length() <= GENTLE
}

fn nearest_gentle(
    terrain: &Terrain,
    to: Point,
    among: impl Iterator<Item = Point>,
) -> Option<Point> {
    nearest(to, among.filter(|at| is_gentle(terrain, *at)))
}

fn nearest(to: Point, among: impl Iterator<Item = Point>) -> Option<Point> {
    among.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
}

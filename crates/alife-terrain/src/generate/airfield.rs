//! Gives the largest towns a runway and a taxiway, on the flattest ground near them.

use alloc::vec::Vec;

use alife_core::{Chance, Point};

use super::survey::Survey;
use super::{Channel, Land};
use crate::{Area, Cover};

const SMALLEST_MAP: f64 = 8000.0;
const TOWNS_TO_AN_AIRFIELD: usize = 40;
const TAXIWAY_OFFSET: f64 = 90.0;
const STEEPEST: f64 = 0.025;

struct Strip {
    start: Point,
    along: Point,
    across: Point,
}

impl Strip {
    /// The cells under the airfield and within `margin` metres of it.
    fn cells<'a>(&'a self, land: &'a Land, margin: f64) -> impl Iterator<Item = usize> + 'a {
        let (length, step) = (self.along.length(), land.cell() / 2.0);
        let marks = move |span: f64| {
            (0..=((span + 2.0 * margin) / step) as u32 + 1)
                .map(move |mark| f64::from(mark) * step - margin)
        };
        marks(length).flat_map(move |ahead| {
            let on_line = self.start + self.along * (ahead / length);
            marks(TAXIWAY_OFFSET)
                .map(move |aside| land.raster.cell_at(on_line + self.across * aside))
        })
    }

    /// How far it rises from its lowest to its highest point, if it is dry and empty, with room
    /// for a road all round.
    fn unevenness(&self, land: &Land, survey: &Survey) -> Option<f32> {
        let is_free =
            |cell: usize| survey.costs[cell].is_finite() && land.cover[cell] == Cover::Open;
        let is_dry = |cell: usize| land.channels[cell] == Channel::None;
        let fits = self.cells(land, 40.0).all(is_dry)
            && self.cells(land, 40.0 + 3.0 * land.cell()).all(is_free);
        let heights = || self.cells(land, 0.0).map(|cell| land.heights[cell]);
        fits.then(|| heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min))
    }
}

pub(super) fn lay_out(land: &mut Land, survey: &mut Survey, chance: &Chance) {
    if land.side() < SMALLEST_MAP {
        return;
    }
    let mut chance = chance.purpose("airfields");
    let length = (land.side() / 18.0).clamp(600.0, 2500.0);
    let towns: Vec<_> = land.features.towns.iter().map(|town| (town.at, town.radius)).collect();
    let mut wanted = towns.len().div_ceil(TOWNS_TO_AN_AIRFIELD);
    for (centre, radius) in towns {
        if wanted == 0 {
            return;
        }
        let candidates = (0..300).filter_map(|_| {
            let way = Point::from_heading(chance.range(0.0, 360.0));
            let start = chance.point_within(centre, radius + 2.5 * length);
            let strip = Strip { start, along: way * length, across: way.perp() };
            Some((strip.unevenness(land, survey)?, strip))
        });
        let flattest = candidates.min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, strip)) = flattest.filter(|(rise, _)| f64::from(*rise) < STEEPEST * length)
        else {
            continue;
        };
        strip.cells(land, 40.0 + land.cell()).for_each(|cell| survey.costs[cell] = f32::INFINITY);
        let at = |ahead: f64, aside: f64| strip.start + strip.along * ahead + strip.across * aside;
        let taxiway = |from, to| Area::strip(Cover::Taxiway, from, to, 18.0);
        let areas = &mut land.features.areas;
        areas.push(Area::strip(Cover::Runway, at(0.0, 0.0), at(1.0, 0.0), 45.0));
        areas.push(taxiway(at(0.05, TAXIWAY_OFFSET), at(0.95, TAXIWAY_OFFSET)));
        areas.extend(
            [0.05, 0.5, 0.95].map(|ahead| taxiway(at(ahead, 0.0), at(ahead, TAXIWAY_OFFSET + 9.0))),
        );
        wanted -= 1;
    }
}

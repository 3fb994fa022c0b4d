//! Founds towns on good ground, and gives them houses and streets.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use alife_core::{Chance, Point};

use super::names::{self, Setting};
use super::survey::Survey;
use super::{Channel, GeneratorSettings, Land, Landform};
use crate::noise::Noise;
use crate::{Cover, Road, RoadClass, Town};

/// An island with fewer cells than this is left wild.
const SMALLEST_ISLAND: u32 = 400;
const STEEPEST_STREET: f64 = 0.22;

fn setting(land: &Land, cell: usize) -> Setting {
    let near = |found: &dyn Fn(usize) -> bool| {
        let ring = [(5, 0), (-5, 0), (0, 5), (0, -5), (3, 3), (-3, 3), (3, -3), (-3, -3)];
        ring.iter().filter_map(|(east, north)| land.raster.step(cell, *east, *north)).any(found)
    };
    if near(&|cell| land.heights[cell] < 0.0) {
        Setting::Coast
    } else if near(&|cell| land.channels[cell] != Channel::None) {
        Setting::River
    } else {
        Setting::Inland
    }
}

/// Cells to build on, the best first: level, beside water but not in it, and on a large island.
fn sites(
    land: &Land,
    survey: &Survey,
    chance: &mut Chance,
    count: usize,
    landform: Landform,
) -> Vec<usize> {
    let largest = f64::from(survey.island_cells.iter().copied().max().unwrap_or_default());
    // Outside an archipelago every town can be reached by land.
    let smallest =
        if landform == Landform::Archipelago { SMALLEST_ISLAND.into() } else { largest.max(1.0) };
    let mut scored = Vec::new();
    for _ in 0..4000 + 60 * count {
        let cell = chance.below(land.raster.len() as u64) as usize;
        let island = survey.island_cells[survey.islands[cell] as usize];
        let is_clear = |cell: usize| land.channels[cell] == Channel::None;
        if f64::from(island) >= smallest
            && is_clear(cell)
            && land.raster.neighbours(cell).all(is_clear)
        {
            let water = match setting(land, cell) {
                Setting::Coast => 0.25,
                Setting::River => 0.3,
                Setting::Inland => 0.0,
            };
            let slope = land.raster.neighbours(cell).map(|it| land.slope(it)).fold(0.0, f64::max);
            let room = f64::from(island) / largest;
            let score = water + 0.5 * room - 4.0 * slope + 0.5 * chance.fraction();
            scored.push((score, slope, cell));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    // On a map that is all mountains, towns make do with the best tenth of the ground.
    let makeshift = scored.len() / 10;
    let sites = scored.into_iter().enumerate();
    let sites =
        sites.filter(|(rank, (_, slope, _))| *rank < makeshift || *slope < 0.6 * STEEPEST_STREET);
    sites.map(|(_, (.., cell))| cell).collect()
}

pub(super) fn found(
    land: &mut Land,
    survey: &Survey,
    chance: &Chance,
    settings: &GeneratorSettings,
) {
    let mut chance = chance.purpose("towns");
    let area = f64::from(survey.island_cells.iter().sum::<u32>()) * land.cell() * land.cell();
    let count =
        settings.towns.map_or((1.2 * libm::pow(area / 1e6, 0.56)).clamp(3.0, 2000.0), f64::from)
            as usize;
    let sites = sites(land, survey, &mut chance, count, settings.landform);
    let closest = 4.0 * land.cell();
    let mut spacing = (1.6 * libm::sqrt(area / count.max(1) as f64)).max(closest);
    let largest = (3.9 * libm::sqrt(land.side())).min(land.side() / 14.0).min(spacing / 6.0);
    let (mut towns, mut taken) = (Vec::<Town>::new(), BTreeSet::new());
    // The first towns, which are the largest, stand far apart. Later ones fill the gaps.
    while towns.len() < count && spacing >= closest {
        for cell in &sites {
            let at = land.raster.centre(*cell);
            let is_apart = |town: &Town| town.at.distance_squared(at) > spacing * spacing;
            if towns.len() < count && towns.iter().all(is_apart) {
                let name = names::invent(setting(land, *cell), &mut chance, &mut taken);
                let radius = largest / libm::cbrt(1.0 + towns.len() as f64).min(4.0);
                towns.push(Town { name, at, radius });
            }
        }
        spacing *= 0.8;
    }
    for town in &towns {
        build_houses(land, town, &mut chance);
        lay_streets(land, town, &mut chance);
    }
    land.features.towns = towns;
}

fn build_houses(land: &mut Land, town: &Town, chance: &mut Chance) {
    let sprawl = Noise::new(chance.purpose(&town.name), town.radius, 2);
    let (centre, reach) =
        (land.raster.cell_at(town.at), (1.5 * town.radius / land.cell()) as isize);
    for (east, north) in
        (-reach..=reach).flat_map(|north| (-reach..=reach).map(move |east| (east, north)))
    {
        let Some(cell) = land.raster.step(centre, east, north) else { continue };
        let at = land.raster.centre(cell);
        let is_within = at.distance(town.at) < town.radius * (0.95 + 0.5 * sprawl.at(at));
        if is_within && land.heights[cell] > 0.0 && land.slope(cell) < STEEPEST_STREET {
            land.cover[cell] = Cover::Buildings;
        }
    }
    land.cover[centre] = Cover::Buildings;
}

/// Two streets cross at the centre, and side streets run from them as far as the houses do.
fn lay_streets(land: &mut Land, town: &Town, chance: &mut Chance) {
    let block = (town.radius / 4.0).max(70.0);
    let grain = chance.range(0.0, 90.0);
    let mut streets = Vec::new();
    let mut street = |from: Point, heading: f64, chance: &mut Chance| {
        let (mut points, mut heading) = (alloc::vec![from], heading);
        while points.len() < 8 {
            heading += chance.range(-9.0, 9.0);
            let last = points[points.len() - 1];
            let next = last + Point::from_heading(heading) * (block * chance.range(0.8, 1.2));
            let is_built_up = |step: u32| {
                let at = last.lerp(next, f64::from(step) / 8.0);
                let cell = land.raster.cell_at(at);
                land.cover[cell] == Cover::Buildings
                    && land.channels[cell] != Channel::Deep
                    && land.height(at) > 0.2
            };
            if !(1..=8).all(is_built_up) {
                break;
            }
            points.push(next);
        }
        streets.extend((points.len() > 1).then(|| Road::new(RoadClass::Minor, points.clone())));
        points
    };
    for heading in [0.0, 90.0, 180.0, 270.0].map(|turn| grain + turn) {
        for corner in street(town.at, heading, chance).into_iter().skip(1) {
            for turn in [-90.0, 90.0] {
                if chance.happens(0.8) {
                    street(corner, heading + turn, chance);
                }
            }
        }
    }
    land.features.roads.extend(streets);
}

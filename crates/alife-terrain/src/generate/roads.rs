//! Joins the towns of each island with roads, and carries those over the rivers.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_core::{Chance, Point};

use super::road_search::RoadSearch;
use super::survey::Survey;
use super::{Land, curve};
use crate::index::LineIndex;
use crate::rectangle::Rectangle;
use crate::{Cover, Error, River, Road, RoadClass, Structure};

/// One town in this many is on a highway.
const TOWNS_TO_A_CITY: usize = 4;
/// How far a bridge reaches past each bank, in metres.
const ABUTMENT: f64 = 5.0;
const DEEPEST_FORD: f64 = 0.5;

/// For each paved cell, the cells that its road goes on to.
type Network = BTreeMap<usize, Vec<(usize, RoadClass)>>;

/// The pairs of towns on one island with no third town `between` them, which is asked of the
/// squares of its distances to each and of theirs to each other. Nearest pairs come first.
fn neighbours(towns: &[(Point, u32)], between: fn(f64, f64, f64) -> bool) -> Vec<[Point; 2]> {
    let mut pairs = Vec::new();
    for (number, (from, island)) in towns.iter().enumerate() {
        let others =
            towns.iter().enumerate().filter(|(other, town)| *other != number && town.1 == *island);
        let mut others: Vec<_> =
            others.map(|(other, (at, _))| (from.distance_squared(*at), other, *at)).collect();
        others.sort_unstable_by_key(|(apart, other, _)| (apart.to_bits(), *other));
        for (rank, (apart, other, to)) in others.iter().enumerate() {
            let is_between = |(near, _, third): &(f64, _, Point)| {
                between(*near, third.distance_squared(*to), *apart)
            };
            if *other > number && !others[..rank].iter().any(is_between) {
                pairs.push((*apart, [*from, *to]));
            }
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

fn pave(network: &mut Network, search: &mut RoadSearch, cells: &[usize], class: RoadClass) {
    for pair in cells.windows(2) {
        if network.get(&pair[0]).is_none_or(|links| links.iter().all(|link| link.0 != pair[1])) {
            network.entry(pair[0]).or_default().push((pair[1], class));
            network.entry(pair[1]).or_default().push((pair[0], class));
        }
    }
    search.pave(cells);
}

pub(super) fn connect(land: &mut Land, survey: &Survey, chance: &Chance) -> Result<(), Error> {
    let raster = land.raster;
    let towns =
        land.features.towns.iter().map(|town| (town.at, survey.islands[raster.cell_at(town.at)]));
    let towns: Vec<_> = towns.collect();
    // The relative neighbourhood graph joins every town; Gabriel's adds the short cuts.
    let nearer_both = |a: f64, b: f64, apart: f64| a.max(b) < apart;
    let plans = [
        (RoadClass::Highway, neighbours(&towns[..towns.len() / TOWNS_TO_A_CITY], nearer_both)),
        (RoadClass::Main, neighbours(&towns, nearer_both)),
        (RoadClass::Minor, neighbours(&towns, |a, b, apart| a + b < apart)),
    ];
    let (mut network, mut search) = (Network::new(), RoadSearch::new(land, survey));
    for (class, pairs) in plans {
        for [from, to] in pairs.into_iter().map(|pair| pair.map(|at| raster.cell_at(at))) {
            let cells = search.route(from, Some(to)).unwrap_or_default();
            pave(&mut network, &mut search, &cells, class);
        }
    }
    // Lanes lead to hamlets, and tracks to the fields and woods.
    let mut chance = chance.purpose("tracks");
    let tries = (12 * towns.len()).min(3000);
    for number in 0..tries {
        let end = chance.below(raster.len() as u64) as usize;
        let has_town = towns.iter().any(|(_, island)| *island == survey.islands[end]);
        if has_town && search.building_cost(end) < 3.0 {
            let cells = search.route(end, None).unwrap_or_default();
            let is_lane = 3 * number < tries && cells.len() > 8 && land.slope(end) < 0.08;
            pave(
                &mut network,
                &mut search,
                &cells,
                if is_lane { RoadClass::Minor } else { RoadClass::Track },
            );
            for cell in raster.neighbours(end).chain([end]).filter(|_| is_lane) {
                if chance.happens(0.8) {
                    land.cover[cell] = Cover::Buildings;
                }
            }
        }
    }

    let mut roads = core::mem::take(&mut land.features.roads);
    for (cells, class) in stretches(&network, towns.iter().map(|(at, _)| raster.cell_at(*at))) {
        let eased = |easings| curve::through(&raster, &cells, easings);
        let is_ashore = |points: &Vec<Point>| {
            samples(points, land.cell() / 4.0).all(|at| land.height(at) > 0.0)
        };
        roads.push(Road::new(class, Some(eased(4)).filter(is_ashore).unwrap_or_else(|| eased(0))));
    }
    let rivers = &land.features.rivers;
    let banks = rivers.iter().map(|river| (&*river.points, river.width + 2.0 * ABUTMENT));
    let banks = LineIndex::new(raster.size(), banks)?;
    land.features.roads = roads.iter().flat_map(|road| span_rivers(road, rivers, &banks)).collect();
    Ok(())
}

/// The network as walks of one class that end at junctions and at the `stops`.
fn stretches(
    network: &Network,
    stops: impl Iterator<Item = usize>,
) -> Vec<(Vec<usize>, RoadClass)> {
    let mut stops: Vec<usize> = stops.collect();
    stops.sort_unstable();
    let onward = |cell: usize, from: usize| match network[&cell][..] {
        [a, b] if a.1 == b.1 && stops.binary_search(&cell).is_err() => {
            Some(if a.0 == from { b.0 } else { a.0 })
        }
        _ => None,
    };
    let mut stretches = Vec::new();
    for (start, links) in network.iter().filter(|(cell, _)| onward(**cell, **cell).is_none()) {
        for (first, class) in links {
            let mut cells = alloc::vec![*start, *first];
            while let Some(next) = onward(cells[cells.len() - 1], cells[cells.len() - 2]) {
                cells.push(next);
            }
            // Each walk is found from both of its ends, and is kept once.
            if cells.iter().le(cells.iter().rev()) {
                stretches.push((cells, *class));
            }
        }
    }
    stretches
}

/// Points along a line, at most `step` apart, after its first.
fn samples(line: &[Point], step: f64) -> impl Iterator<Item = Point> + '_ {
    line.windows(2).flat_map(move |pair| {
        let count = (pair[0].distance(pair[1]) / step) as u32 + 1;
        (1..=count).map(move |mark| pair[0].lerp(pair[1], f64::from(mark) / f64::from(count)))
    })
}

/// Cuts a road into ground, bridges and, for a track over a stream, fords.
fn span_rivers(road: &Road, rivers: &[River], banks: &LineIndex) -> Vec<Road> {
    let structure = |at| match banks.at(at).map(|river| rivers[river].depth).reduce(f64::max) {
        None => Structure::Ground,
        Some(depth) if depth <= DEEPEST_FORD && road.class == RoadClass::Track => Structure::Ford,
        Some(_) => Structure::Bridge,
    };
    let start = |at| Road::new(road.class, [at]).on(structure(at));
    let (mut pieces, mut piece) = (Vec::new(), start(road.points[0]));
    for pair in road.points.windows(2) {
        // Most of a road is far from any river. The margin covers the rounding of the samples.
        let margin = Point::new(1.0, 1.0);
        let (low, high) = (pair[0].min(pair[1]) - margin, pair[0].max(pair[1]) + margin);
        let may_change = piece.structure != Structure::Ground
            || banks.near(Rectangle { low, high }).next().is_some();
        for at in samples(pair, ABUTMENT * 0.8).take_while(|_| may_change) {
            if structure(at) != piece.structure {
                piece.points.push(at);
                pieces.push(core::mem::replace(&mut piece, start(at)));
            }
        }
        piece.points.push(pair[1]);
    }
    pieces.push(piece);
    pieces
}

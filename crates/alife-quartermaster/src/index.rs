//! Finding the nearest few of the sites that have a good, or of the groups that are free.
//!
//! The world's own indexes hold everything, so a search of them for a rare thing reads the whole map.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_world::{MapId, Place, Senses};
use serde::{Deserialize, Serialize};

/// The width of a cell, in metres.
const CELL: f64 = 1000.0;
/// No map is wider than this many cells.
const WIDEST: i32 = 1 << 14;
/// The most entries that one search of one map reads.
const MOST_READ: usize = 512;
/// The work of reading one entry.
const READ_WORK: u64 = 4;
/// How far a gate is looked for, in metres.
const GATE_RANGE: f64 = 1e6;
/// The distance that is assumed to a map that lies beyond more gates than can be sensed.
const FAR_MAP: f64 = 1e5;

type Cell = (MapId, i32, i32);

fn cell_of(place: Place) -> Cell {
    (place.map, (place.point.x / CELL) as i32, (place.point.y / CELL) as i32)
}

/// Things at places, in lists that are each searched by themselves.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Index<List: Ord, T: Ord>(BTreeMap<List, BTreeMap<Cell, BTreeSet<T>>>);

impl<List: Ord, T: Ord> Default for Index<List, T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

/// What one search looks for.
pub(crate) struct Search<'a, T> {
    pub(crate) senses: &'a dyn Senses,
    pub(crate) from: Place,
    pub(crate) count: usize,
    /// Where a thing is, if it will do.
    pub(crate) accept: &'a dyn Fn(T) -> Option<Place>,
}

impl<List: Ord, T: Ord + Copy> Index<List, T> {
    pub(crate) fn insert(&mut self, list: List, at: Place, thing: T) {
        self.0.entry(list).or_default().entry(cell_of(at)).or_default().insert(thing);
    }

    pub(crate) fn remove(&mut self, list: &List, at: Place, thing: T) {
        let Some(cells) = self.0.get_mut(list) else { return };
        if cells.get_mut(&cell_of(at)).is_some_and(|cell| cell.remove(&thing) && cell.is_empty()) {
            cells.remove(&cell_of(at));
        }
        if cells.is_empty() {
            self.0.remove(list);
        }
    }

    /// The lists that have anything in them.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &List> {
        self.0.keys()
    }

    /// About the nearest few things in a list that will do, nearest first, each with its distance
    /// in metres. The distance to another map is by its gates.
    pub(crate) fn nearest(&self, list: &List, search: &Search<'_, T>) -> Vec<(f64, T)> {
        let Some(cells) = self.0.get(list) else { return Vec::new() };
        let mut found = nearest_on_map(cells, search, search.from);
        let ends = [cells.first_key_value(), cells.last_key_value()];
        if ends.iter().flatten().any(|((map, ..), _)| *map != search.from.map) {
            found.extend(nearest_beyond_gates(cells, search));
        }
        found.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        found.truncate(search.count);
        found
    }
}

fn nearest_beyond_gates<T: Ord + Copy>(
    cells: &BTreeMap<Cell, BTreeSet<T>>,
    search: &Search<'_, T>,
) -> Vec<(f64, T)> {
    let mut entrances: BTreeMap<MapId, (f64, Place)> = BTreeMap::new();
    search.senses.exits(search.from, GATE_RANGE, &mut |place, distance| {
        let known = entrances.entry(place.map).or_insert((distance, place));
        if (distance, place.point.x, place.point.y) < (known.0, known.1.point.x, known.1.point.y) {
            *known = (distance, place);
        }
    });
    entrances.remove(&search.from.map);
    let mut found = Vec::new();
    for &(to_gate, entrance) in entrances.values() {
        let beyond = nearest_on_map(cells, search, entrance).into_iter();
        found.extend(beyond.map(|(distance, thing)| (to_gate + distance, thing)));
    }
    if found.is_empty() {
        let is_far = |map: &MapId| *map != search.from.map && !entrances.contains_key(map);
        let far = cells.iter().take(MOST_READ).filter(|((map, ..), _)| is_far(map));
        let things = far.flat_map(|(_, things)| things).take(MOST_READ);
        let accepted = things.filter(|thing| (search.accept)(**thing).is_some());
        found.extend(accepted.take(search.count).map(|thing| (FAR_MAP, *thing)));
    }
    found
}

/// Reads ever wider squares round a place, until they have given enough.
fn nearest_on_map<T: Ord + Copy>(
    cells: &BTreeMap<Cell, BTreeSet<T>>,
    search: &Search<'_, T>,
    centre: Place,
) -> Vec<(f64, T)> {
    let (map, x, y) = cell_of(centre);
    let (mut found, mut read, mut cells_read) = (Vec::new(), 0, 0);
    let (mut done, mut reach) = (-1, 1);
    while found.len() < search.count
        && read < MOST_READ
        && cells_read < cells.len()
        && done < WIDEST
    {
        let mut next = Some((map, x - reach, y - reach));
        // Each seek skips to the next cell that has anything, so empty ground costs nothing.
        while let Some(start) = next.take().filter(|_| read < MOST_READ) {
            search.senses.spend(READ_WORK);
            for (&(_, east, north), things) in cells.range(start..=(map, x + reach + 1, i32::MIN)) {
                if (north - y).abs() > reach {
                    let column = if north < y { east } else { east + 1 };
                    next = Some((map, column, y - reach)).filter(|_| column <= x + reach);
                    break;
                }
                if (east - x).abs().max((north - y).abs()) > done {
                    cells_read += 1;
                    let unread = things.iter().take(MOST_READ.saturating_sub(read));
                    let accepted = unread.inspect(|_| read += 1).filter_map(|thing| {
                        Some(((search.accept)(*thing)?.distance(centre), *thing))
                    });
                    found.extend(accepted.take(search.count));
                }
            }
        }
        (done, reach) = (reach, reach * 2);
    }
    search.senses.spend(read as u64 * READ_WORK);
    found
}

#[cfg(test)]
mod tests {
    use alife_world::Chance;

    use super::*;

    struct Plain;

    impl Senses for Plain {}

    #[test]
    fn a_search_finds_one_about_as_near_as_the_nearest_however_far_that_is() {
        for seed in 0..200 {
            let mut chance = Chance::new(seed);
            let width = [3e3, 5e4, 5e6][seed as usize % 3];
            let mut place = || Place::from([chance.range(0.0, width), chance.range(0.0, width)]);
            let (from, places): (Place, Vec<Place>) = (place(), (0..60).map(|_| place()).collect());
            let mut index = Index::default();
            places.iter().enumerate().for_each(|(thing, at)| index.insert((), *at, thing));
            index.remove(&(), places[0], 0);
            let accept = |thing: usize| Some(places[thing]).filter(|_| thing.is_multiple_of(7));
            let found =
                index.nearest(&(), &Search { senses: &Plain, from, count: 3, accept: &accept });
            let least =
                (1..60).filter_map(accept).map(|at| at.distance(from)).fold(f64::MAX, f64::min);
            assert!(found.len() == 3 && found.iter().all(|(_, thing)| *thing != 0), "{seed}");
            assert!(found[0].0 <= least * 1.5 + 2.0 * CELL, "{seed}");
        }
    }
}

//! Finding the bodies near a spot, among any number.

use alloc::collections::BTreeSet;

use alife_core::{MapId, Place};

use crate::{BodyId, Table};

/// The side of a square of the index, in metres.
const SQUARE: f64 = 8.0;

/// A map, a column and a row.
type Square = (MapId, i64, i64);

/// Bodies by where they stand. A search costs the same however many stand elsewhere.
///
/// ```
/// use alife_spawn::{BodyId, SpotIndex};
///
/// let mut index = SpotIndex::default();
/// index.insert(BodyId(1), [100.0, 100.0].into());
/// index.insert(BodyId(2), [400.0, 100.0].into());
/// assert!(index.near([101.0, 100.0].into(), 5.0).eq([BodyId(1)]));
/// ```
#[derive(Debug, Clone, Default)]
pub struct SpotIndex {
    places: Table<BodyId, Place>,
    by_square: BTreeSet<(Square, BodyId)>,
}

fn line_of(metres: f64) -> i64 {
    (metres / SQUARE) as i64
}

fn square_of(place: Place) -> Square {
    (place.map, line_of(place.point.x), line_of(place.point.y))
}

impl SpotIndex {
    /// Lists a body at a place, and no longer where it was.
    pub fn insert(&mut self, body: BodyId, place: Place) {
        let (before, now) = (self.places.insert(body, place).map(square_of), square_of(place));
        if before != Some(now) {
            if let Some(square) = before {
                self.by_square.remove(&(square, body));
            }
            self.by_square.insert((now, body));
        }
    }

    /// Takes a body off the list, if it is on it.
    pub fn remove(&mut self, body: BodyId) {
        if let Some(place) = self.places.remove(&body) {
            self.by_square.remove(&(square_of(place), body));
        }
    }

    /// How many bodies are listed.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The bodies within so many metres of a place. It is meant for short distances.
    pub fn near(&self, place: Place, metres: f64) -> impl Iterator<Item = BodyId> {
        let Place { map, point } = place;
        let (south, north) = (line_of(point.y - metres), line_of(point.y + metres));
        let in_column = move |column| {
            let first = ((map, column, south), BodyId(0));
            let rest = self.by_square.range(first..);
            rest.take_while(move |(square, _)| *square <= (map, column, north))
        };
        let is_near = move |body: &BodyId| self.places[body].distance(place) <= metres;
        let columns = line_of(point.x - metres)..=line_of(point.x + metres);
        columns.flat_map(in_column).map(|(_, body)| *body).filter(is_near)
    }

    /// Asks where each body is now, and drops those that are nowhere.
    pub(crate) fn refresh(&mut self, place_of: impl Fn(BodyId) -> Option<Place>) {
        // The squares are read, since the table is as slow to read as it ever was large.
        let mut moved = alloc::vec::Vec::new();
        self.by_square.retain(|&(_, body)| {
            let place = place_of(body);
            let stays = place == self.places.get(&body).copied();
            if !stays {
                self.places.remove(&body);
                moved.extend(place.map(|place| (body, place)));
            }
            stays
        });
        moved.into_iter().for_each(|(body, place)| self.insert(body, place));
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::vec::Vec;

    use alife_core::{Chance, Point};

    use super::*;

    #[test]
    fn it_finds_what_reading_every_body_finds() {
        let mut chance = Chance::new(1);
        let anywhere = |chance: &mut Chance| {
            let map = MapId::new(chance.between(1, 2) as u16).unwrap();
            Place::new(map, chance.point_within(Point::default(), 40.0))
        };
        let (mut index, mut all, mut found) = (SpotIndex::default(), BTreeMap::new(), 0);
        for step in 0..2000 {
            let (body, place) = (BodyId(chance.below(100)), anywhere(&mut chance));
            if chance.happens(0.2) {
                index.remove(body);
                all.remove(&body);
            } else {
                index.insert(body, place);
                all.insert(body, place);
            }
            if step % 50 == 0 {
                all.pop_first();
                all.values_mut().step_by(3).for_each(|place| *place = anywhere(&mut chance));
                index.refresh(|body| all.get(&body).copied());
            }
            let (centre, metres) = (anywhere(&mut chance), chance.range(0.0, 16.0));
            let mut near: Vec<_> = index.near(centre, metres).collect();
            near.sort_unstable();
            let expected = all.iter().filter(|(_, place)| place.distance(centre) <= metres);
            assert!(near.iter().eq(expected.map(|(body, _)| body)));
            assert_eq!(index.len(), all.len());
            found += near.len();
        }
        assert!(found > 1000, "{found}");
    }
}

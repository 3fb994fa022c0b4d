//! Where something was, kept only where it turned or changed speed.

use alife_runtime::Place;
use serde::{Serialize, Serializer};

use super::Frame;

/// How far a track may lie from a sample, in metres east or north.
const TOLERANCE: f64 = 3.0;
const ANY_SPEED: [[f64; 2]; 2] = [[f64::NEG_INFINITY, f64::INFINITY]; 2];

/// A map's position in the list of maps, and whole metres east and north on it.
pub(super) type Spot = [i32; 3];

pub(super) fn spot(place: Place) -> Spot {
    [place.map.index() as i32, place.point.x.round() as i32, place.point.y.round() as i32]
}

/// Rows as one flat list, each as its difference from the row before, which compresses far better.
pub(super) fn differences<const N: usize>(rows: impl IntoIterator<Item = [i32; N]>) -> Vec<i32> {
    let (mut flat, mut last) = (Vec::new(), [0; N]);
    for row in rows {
        flat.extend(row.iter().zip(last).map(|(now, before)| now - before));
        last = row;
    }
    flat
}

/// A frame, then a [`Spot`].
type Key = [i32; 4];

#[derive(Default)]
pub(super) struct Track {
    /// The last is the newest sample, and gives way to the next if a straight line allows.
    keys: Vec<Key>,
    /// For east and north, the least and greatest speed from the key before last that passes every
    /// sample since.
    speeds: [[f64; 2]; 2],
}

impl Track {
    pub(super) fn push(&mut self, frame: Frame, place: Place) {
        let [map, x, y] = spot(place);
        let key = [frame as i32, map, x, y];
        match self.keys[..] {
            [.., start, _] if self.runs_straight(start, key) => _ = self.keys.pop(),
            _ => self.speeds = ANY_SPEED,
        }
        if let Some(&start) = self.keys.last() {
            for (axis, [least, greatest]) in self.speeds.iter_mut().enumerate() {
                *least = least.max(speed(start, key, axis, -TOLERANCE));
                *greatest = greatest.min(speed(start, key, axis, TOLERANCE));
            }
        }
        self.keys.push(key);
    }

    fn runs_straight(&self, start: Key, key: Key) -> bool {
        let fits = |(axis, [least, greatest]): (usize, [f64; 2])| {
            (least..=greatest).contains(&speed(start, key, axis, 0.0))
        };
        let on_one_map = |last: &Key| last[1] == start[1] && last[1] == key[1];
        self.keys.last().is_some_and(on_one_map) && self.speeds.into_iter().enumerate().all(fits)
    }

    /// How many numbers it holds.
    pub(super) fn weight(&self) -> usize {
        self.keys.as_flattened().len()
    }
}

fn speed(from: Key, to: Key, axis: usize, offset: f64) -> f64 {
    (f64::from(to[2 + axis] - from[2 + axis]) + offset) / f64::from(to[0] - from[0])
}

impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        differences(self.keys.iter().copied()).serialize(serializer)
    }
}

//! Where something was, kept only where it turned or changed speed.

use alife_runtime::Place;
use serde::{Serialize, Serializer};

use crate::Frame;

/// How far a track may lie from a sample, in metres east or north.
const TOLERANCE: f64 = 3.0;
const ANY_SPEED: [[f64; 2]; 2] = [[f64::NEG_INFINITY, f64::INFINITY]; 2];
const NO_SPEED: [[f64; 2]; 2] = [[f64::INFINITY, f64::NEG_INFINITY]; 2];

/// A map's position in the list of maps, and whole metres east and north on it.
pub(crate) type Spot = [i32; 3];

pub(crate) fn spot(place: Place) -> Spot {
    [place.map.index() as i32, place.point.x.round() as i32, place.point.y.round() as i32]
}

/// Rows as one flat list, each as its difference from the row before, which compresses far better.
pub(crate) fn differences<const N: usize>(rows: impl IntoIterator<Item = [i32; N]>) -> Vec<i32> {
    let (mut flat, mut last) = (Vec::new(), [0; N]);
    for row in rows {
        flat.extend(row.iter().zip(last).map(|(now, before)| now.wrapping_sub(before)));
        last = row;
    }
    flat
}

/// A frame, then a [`Spot`].
type Key = [i32; 4];

#[derive(Debug, Default)]
pub(crate) struct Track {
    /// The last is the newest sample, and gives way to the next if a straight line allows.
    keys: Vec<Key>,
    /// For east and north, the least and greatest speed from the key before last that passes every
    /// sample since.
    speeds: [[f64; 2]; 2],
}

impl Track {
    pub(crate) fn push(&mut self, frame: Frame, place: Place) {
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

    /// Drops the first frames, and says whether anything is left.
    pub(crate) fn forget(&mut self, frames: Frame) -> bool {
        let first = frames as i32;
        if self.keys.last().is_none_or(|last| last[0] < first) {
            return false;
        }
        let passed = self.keys.partition_point(|key| key[0] <= first);
        self.keys.drain(..passed.saturating_sub(1));
        if let [start, next, ..] = &mut self.keys[..]
            && start[0] < first
        {
            if start[1] == next[1] {
                let moved = [0, 1]
                    .map(|axis| speed(*start, *next, axis, 0.0) * f64::from(first - start[0]));
                (start[2], start[3]) =
                    (start[2] + moved[0].round() as i32, start[3] + moved[1].round() as i32);
            }
            // The speeds were measured from where that key was.
            (start[0], self.speeds) = (first, NO_SPEED);
        }
        self.keys.iter_mut().for_each(|key| key[0] -= first);
        true
    }

    pub(crate) fn bytes(&self) -> usize {
        self.keys.capacity() * size_of::<Key>()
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

#[cfg(test)]
mod tests {
    use alife_runtime::{Chance, MapId, Point};

    use super::*;

    /// Walks with a turn every 40 frames, over three maps, and forgets `forgotten` frames on the way.
    fn check_walk(forgotten: Frame, tolerance: f64) {
        let (mut chance, mut track) = (Chance::new(1), Track::default());
        let (mut at, mut velocity, mut samples) = (Point::default(), Point::default(), Vec::new());
        for number in 0..2000 {
            if number % 40 == 0 {
                velocity = chance.point_within(Point::default(), 9.0);
            }
            if number == 1030 {
                assert!(track.forget(forgotten));
                samples.drain(..forgotten as usize);
            }
            at += velocity;
            let place = Place::new(MapId::from_index(number / 700).unwrap(), at);
            track.push(samples.len() as Frame, place);
            samples.push(place);
        }
        let keys: Vec<_> = track.keys.iter().map(|key| key.map(f64::from)).collect();
        assert!(keys.len() < 120, "{}", keys.len());
        assert_eq!((keys[0][0], keys[keys.len() - 1][0]), (0.0, samples.len() as f64 - 1.0));
        for pair in keys.windows(2) {
            let ([start, map, x, y], [end, _, to_x, to_y]) = (pair[0], pair[1]);
            for (step, sample) in samples[start as usize..end as usize].iter().enumerate() {
                let drawn =
                    Point::new(x, y).lerp(Point::new(to_x, to_y), step as f64 / (end - start));
                let error = drawn - sample.point;
                assert!(error.x.abs().max(error.y.abs()) <= tolerance);
                assert_eq!(map as usize, sample.map.index());
            }
        }
    }

    #[test]
    fn a_track_keeps_only_turns_and_stays_near_every_sample() {
        check_walk(0, 3.5);
    }

    #[test]
    fn it_stays_near_them_when_its_start_is_forgotten() {
        [15, 700, 1015, 1029].into_iter().for_each(|frames| check_walk(frames, 4.0));
    }
}

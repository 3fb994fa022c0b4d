//! Smooth seeded noise, from arithmetic that is the same on every platform.

use alife_core::{Chance, Point};

const DIRECTIONS: [[f64; 2]; 8] = [
    [0.924, 0.383],
    [0.383, 0.924],
    [-0.383, 0.924],
    [-0.924, 0.383],
    [-0.924, -0.383],
    [-0.383, -0.924],
    [0.383, -0.924],
    [0.924, -0.383],
];

/// 0 up to `from`, 1 from `to`, and eased between them.
#[inline]
pub(crate) fn ease(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Gradient noise in octaves, mostly between −1 and 1.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    key: u64,
    frequency: f64,
    octaves: u32,
}

impl Noise {
    pub(crate) fn new(mut chance: Chance, wavelength: f64, octaves: u32) -> Self {
        Self { key: chance.bits(), frequency: 1.0 / wavelength, octaves }
    }

    pub(crate) fn at(&self, at: Point) -> f64 {
        let (mut at, mut weight, mut sum) = (at * self.frequency, 1.5, 0.0);
        for _ in 0..self.octaves {
            // Each octave is turned and shifted, so that no two lattices line up.
            at = Point::new(0.8 * at.x - 0.6 * at.y + 17.3, 0.6 * at.x + 0.8 * at.y + 5.7);
            sum += weight * self.octave(at);
            (at, weight) = (at * 2.0, weight * 0.52);
        }
        sum
    }

    #[inline]
    fn octave(&self, at: Point) -> f64 {
        let floor = |value: f64| (value as i64).wrapping_sub(i64::from(value < 0.0));
        let (column, row) = (floor(at.x), floor(at.y));
        let (x, y) = (at.x - column as f64, at.y - row as f64);
        let corner = |east: u32, north: u32| {
            let column =
                (column as u64).wrapping_add(east.into()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let row = (row as u64).wrapping_add(north.into()).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
            let hash = self.key ^ column ^ row;
            let hash = (hash ^ hash >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let [dx, dy] = DIRECTIONS[(hash >> 61) as usize];
            dx * (x - f64::from(east)) + dy * (y - f64::from(north))
        };
        let fade = |t: f64| t * t * t * (10.0 + t * (6.0 * t - 15.0));
        let along = |north| corner(0, north) + (corner(1, north) - corner(0, north)) * fade(x);
        let south = along(0);
        south + (along(1) - south) * fade(y)
    }
}

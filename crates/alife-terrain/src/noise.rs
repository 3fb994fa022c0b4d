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

const MOST_OCTAVES: usize = 6;

/// Gradient noise in octaves, mostly between −1 and 1.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    key: u64,
    frequency: f64,
    octaves: usize,
}

/// The same noise, for points that are each near the last.
#[derive(Clone)]
pub(crate) struct CachedNoise {
    noise: Noise,
    /// The square of each octave's lattice that the last point was in.
    squares: [Square; MOST_OCTAVES],
}

#[derive(Clone, Copy)]
struct Square {
    south_west: Point,
    /// The gradient at each corner: the southern two first, from west to east.
    gradients: [[f64; 2]; 4],
}

impl Noise {
    pub(crate) fn new(mut chance: Chance, wavelength: f64, octaves: usize) -> Self {
        Self { key: chance.bits(), frequency: 1.0 / wavelength, octaves }
    }

    pub(crate) fn cached(self) -> CachedNoise {
        let squares = [Square::around(self.key, Point::default()); MOST_OCTAVES];
        CachedNoise { noise: self, squares }
    }

    pub(crate) fn at(&self, at: Point) -> f64 {
        self.sum(at, |_, at| Square::around(self.key, at).value(at))
    }

    #[inline(always)]
    fn sum(&self, at: Point, mut value: impl FnMut(usize, Point) -> f64) -> f64 {
        let (mut at, mut weight, mut sum) = (at * self.frequency, 1.5, 0.0);
        for octave in 0..self.octaves {
            // Each octave is turned and shifted, so that no two lattices line up.
            at = Point::new(0.8 * at.x - 0.6 * at.y + 17.3, 0.6 * at.x + 0.8 * at.y + 5.7);
            sum += weight * value(octave, at);
            (at, weight) = (at * 2.0, weight * 0.52);
        }
        sum
    }
}

impl CachedNoise {
    #[inline]
    pub(crate) fn at(&mut self, at: Point) -> f64 {
        self.noise.sum(at, |octave, at| {
            let square = &mut self.squares[octave];
            if !square.holds(at) {
                *square = Square::around(self.noise.key, at);
            }
            square.value(at)
        })
    }
}

impl Square {
    #[inline]
    fn around(key: u64, at: Point) -> Self {
        let floor = |value: f64| (value as i64).wrapping_sub(i64::from(value < 0.0));
        let (column, row) = (floor(at.x), floor(at.y));
        let corner = |east: u64, north: u64| {
            let column = (column as u64).wrapping_add(east).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let row = (row as u64).wrapping_add(north).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
            let hash = key ^ column ^ row;
            let hash = (hash ^ hash >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            DIRECTIONS[(hash >> 61) as usize]
        };
        Self {
            south_west: Point::new(column as f64, row as f64),
            gradients: [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)],
        }
    }

    #[inline]
    fn holds(&self, at: Point) -> bool {
        let Point { x, y } = at - self.south_west;
        (x > 0.0) & (x < 1.0) & (y > 0.0) & (y < 1.0)
    }

    #[inline]
    fn value(&self, at: Point) -> f64 {
        let Point { x, y } = at - self.south_west;
        let corner = |east: u8, north: u8| {
            let [dx, dy] = self.gradients[usize::from(2 * north + east)];
            dx * (x - f64::from(east)) + dy * (y - f64::from(north))
        };
        let fade = |t: f64| t * t * t * (10.0 + t * (6.0 * t - 15.0));
        let along = |north| corner(0, north) + (corner(1, north) - corner(0, north)) * fade(x);
        let south = along(0);
        south + (along(1) - south) * fade(y)
    }
}

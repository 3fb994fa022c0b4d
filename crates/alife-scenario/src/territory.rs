//! `[territory]`: which side starts with which ground, on a map that nobody has seen.

use alife_core::Point;
use alife_terrain::Terrain;

use crate::sample_points::sample_points;

/// The height of a row of hexagons that are 1 across: √3 / 2.
const ROW: f64 = 0.866_025_403_784_438_6;

alife_core::settings! {
    /// Shares each map out among some sides.
    pub struct Territory {
        /// The sides that start with the towns in their share, and with their forces in it.
        sides: Vec<String> = Vec::new();
        /// The width of a patchwork's patches. With none, each side has one wedge of the map, the
        /// first in the west and the rest clockwise.
        across: Option<f64> = None, unit("m"), range(100, 1_000_000);
        /// The width of the strip between two sides that is nobody's, up to a third of the land's.
        gap: f64 = 1000.0, unit("m"), range(0, 1_000_000);
    }
}

/// The part of a map that is shared out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Land {
    middle: Point,
    /// Its extent from west to east or from south to north, whichever is less.
    width: f64,
}

impl Land {
    pub(crate) fn whole(size: Point) -> Self {
        Self { middle: size * 0.5, width: size.x.min(size.y) }
    }

    /// Finds the dry land of a map, which may all lie to one side. Its middle is the median of the
    /// land on each axis.
    pub(crate) fn dry(terrain: &Terrain) -> Option<Self> {
        let dry: Vec<Point> =
            sample_points(terrain.size()).filter(|at| terrain.depth(*at) == 0.0).collect();
        let along = |axis: fn(&Point) -> f64| {
            let mut sorted: Vec<f64> = dry.iter().map(axis).collect();
            sorted.sort_by(f64::total_cmp);
            let quartile = |number: usize| sorted.get(sorted.len() * number / 4).copied();
            // The width is taken from quartiles, so that a far islet does not add to it.
            Some((quartile(2)?, 2.0 * (quartile(3)? - quartile(1)?)))
        };
        let ((x, wide), (y, tall)) = (along(|at| at.x)?, along(|at| at.y)?);
        Some(Self { middle: Point::new(x, y), width: wide.min(tall) })
    }
}

impl Territory {
    pub(crate) fn includes(&self, side: &str) -> bool {
        self.sides.iter().any(|known| known == side)
    }

    /// Whose ground a point is.
    pub(crate) fn owner(&self, land: Land, point: Point) -> Option<&str> {
        let sides = self.sides.len();
        let (offset, gap) = (point - land.middle, self.gap.min(land.width / 3.0));
        match self.across {
            _ if sides == 0 => None,
            Some(across) => {
                self.nearest(offset, gap, patches_around(offset, across, sides).iter().copied())
            }
            None => {
                let heading = |side: usize| 270.0 + 360.0 * side as f64 / sides as f64;
                self.nearest(
                    offset,
                    gap,
                    (0..sides).map(|side| (Point::from_heading(heading(side)), side)),
                )
            }
        }
    }

    /// The side with the nearest centre, unless the point is too near its border with another.
    fn nearest(
        &self,
        point: Point,
        gap: f64,
        centres: impl Iterator<Item = (Point, usize)> + Clone,
    ) -> Option<&str> {
        let squared = |centre: Point| centre.distance_squared(point);
        // The bits of a square sort as it does.
        let (own, side) = centres.clone().min_by_key(|(centre, _)| squared(*centre).to_bits())?;
        let is_too_near = |(other, rival): (Point, usize)| {
            // This is the distance to their border, times twice that between the two centres.
            let lead = squared(other) - squared(own);
            (rival != side) & (lead * lead < gap * gap * own.distance_squared(other))
        };
        (!centres.into_iter().any(is_too_near)).then(|| self.sides[side].as_str())
    }
}

/// The centres of the hexagons near a point, each with its side. Three meet at the origin.
fn patches_around(point: Point, across: f64, sides: usize) -> [(Point, usize); 16] {
    let row = point.y / across / ROW + 1.0 / 3.0;
    let column = point.x / across + 0.5 - row / 2.0;
    let (column, row) = (column.floor() as i64, row.floor() as i64);
    let first_side = (column - 1 + 2 * (row - 1)).rem_euclid(sides as i64) as usize;
    let mut in_turn = (0..sides).cycle().skip(first_side);
    let side_at: [usize; 10] = std::array::from_fn(|_| in_turn.next().unwrap_or_default());
    std::array::from_fn(|near| {
        let (east, north) = (near % 4, near / 4);
        let (column, row) = (column - 1 + east as i64, row - 1 + north as i64);
        let x = (column as f64 + row as f64 / 2.0 - 0.5) * across;
        let y = (row as f64 - 1.0 / 3.0) * ROW * across;
        (Point::new(x, y), side_at[east + 2 * north])
    })
}

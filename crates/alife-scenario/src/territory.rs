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
            Some(across) => match patch_well_around(offset, across, gap) {
                Some(patch) => Some(&self.sides[side_of(patch, sides)]),
                None => self.nearest(offset, gap, patches_around(offset, across, sides)),
            },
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
        let (own, side) = centres.clone().min_by(|a, b| squared(a.0).total_cmp(&squared(b.0)))?;
        let to_border =
            |other: Point| (squared(other) - squared(own)) / (2.0 * own.distance(other));
        let mut rivals = centres.filter(|(_, rival)| *rival != side);
        rivals.all(|(other, _)| to_border(other) >= gap / 2.0).then(|| self.sides[side].as_str())
    }
}

/// The centres of the hexagons near a point, each with its side. Three meet at the origin.
fn patches_around(
    point: Point,
    across: f64,
    sides: usize,
) -> impl Iterator<Item = (Point, usize)> + Clone {
    let [column, row] = patch_south_west_of(point, across);
    (0..16).map(move |near: i64| {
        let patch = [column - 1 + near % 4, row - 1 + near / 4];
        (centre_of(patch, across), side_of(patch, sides))
    })
}

/// The hexagon that a point is in, if it is too far inside for any border to matter.
fn patch_well_around(point: Point, across: f64, gap: f64) -> Option<[i64; 2]> {
    let [column, row] = patch_south_west_of(point, across);
    let radius = 0.499 * (across - gap).max(0.0);
    let corners = [[column, row], [column + 1, row], [column, row + 1], [column + 1, row + 1]];
    corners.into_iter().find(|it| centre_of(*it, across).distance_squared(point) < radius * radius)
}

/// The column and row of the first of the four hexagons whose centres lie around a point.
fn patch_south_west_of(point: Point, across: f64) -> [i64; 2] {
    let row = point.y / across / ROW + 1.0 / 3.0;
    let column = point.x / across + 0.5 - row / 2.0;
    [column.floor() as i64, row.floor() as i64]
}

fn centre_of([column, row]: [i64; 2], across: f64) -> Point {
    let x = (column as f64 + row as f64 / 2.0 - 0.5) * across;
    Point::new(x, (row as f64 - 1.0 / 3.0) * ROW * across)
}

fn side_of([column, row]: [i64; 2], sides: usize) -> usize {
    (column + 2 * row).rem_euclid(sides as i64) as usize
}

//! Bounds on the depth over a rectangle, for charts that must never be wrong about a shore.

use alife_core::Point;

use crate::raster::Bracket;
use crate::rectangle::Rectangle;
use crate::{Cover, River, Structure, Terrain};

impl Terrain {
    /// The least and the greatest that [`depth`](Self::depth) can be between two corners. The
    /// greatest is 0 where no water touches the rectangle. The bounds are exact inside one body of
    /// water, and may be wider than the truth where two meet. The cost grows with the area.
    pub fn depth_range(&self, corner: Point, opposite: Point) -> [f64; 2] {
        let within = Rectangle::on_map(corner, opposite, self.size());
        let [mut least, mut greatest] = self.still_depth_range(within.low, within.high);
        self.river_index.touching(within, |river, fills| {
            let depth = self.features.rivers[river].depth;
            greatest = greatest.max(depth);
            least = if fills { least.max(depth) } else { least };
        });
        [least, greatest]
    }

    /// As [`depth_range`](Self::depth_range), for [`still_depth`](Self::still_depth).
    pub fn still_depth_range(&self, corner: Point, opposite: Point) -> [f64; 2] {
        let within = Rectangle::on_map(corner, opposite, self.size());
        let ([sea_least, sea_greatest], [least, greatest]) =
            (self.sea_range(within), self.lake_range(within));
        [least.max(sea_least), greatest.max(sea_greatest)]
    }

    /// Every straight piece of river that touches the rectangle between two corners, and some that
    /// only come near. One may come more than once.
    pub fn rivers_near(
        &self,
        corner: Point,
        opposite: Point,
    ) -> impl Iterator<Item = (&River, [Point; 2])> {
        let near = self.river_index.near(Rectangle::on_map(corner, opposite, self.size()));
        near.map(|(river, ends)| (&self.features.rivers[river], ends))
    }

    fn sea_range(&self, within: Rectangle) -> [f64; 2] {
        let (raster, Rectangle { low, high }) = (&self.raster, within);
        let (west, east) = (raster.columns_around(low.x), raster.columns_around(high.x));
        let (south, north) = (raster.rows_around(low.y), raster.rows_around(high.y));
        // Most rectangles are far inland, and the heights of the cells around them prove that quickly.
        let (mut is_low, mut is_by_water) = (false, false);
        for row in south.before..north.after + 1 {
            let cells = row * raster.columns + west.before..row * raster.columns + east.after + 1;
            for (height, cover) in self.heights[cells.clone()].iter().zip(&self.cover[cells]) {
                is_low |= f64::from(*height) < self.sea_level;
                is_by_water |= *cover == Cover::Water;
            }
        }
        if !is_low && !is_by_water {
            return [0.0; 2];
        }

        // A bilinear surface has its extremes on the lines through cell centres, or on the border.
        let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
        let between = |first: Bracket, last: Bracket, line: usize| match line {
            0 => first,
            1 => last,
            _ => Bracket::on(first.before + line - 1),
        };
        for rows in (0..north.before - south.before + 2).map(|line| between(south, north, line)) {
            for line in 0..east.before - west.before + 2 {
                let height = self.height_between(between(west, east, line), rows);
                lowest = if height < lowest { height } else { lowest };
                highest = if height > highest { height } else { highest };
            }
        }
        let depth = |height: f64| (self.sea_level - height).max(0.0);
        let (mut least, mut greatest) = (depth(highest), depth(lowest));
        if is_by_water {
            let columns = raster.column(low.x)..raster.column(high.x) + 1;
            let (mut has_water, mut has_land) = (false, false);
            for row in raster.row(low.y)..raster.row(high.y) + 1 {
                for cover in &self.cover[row * raster.columns..][columns.clone()] {
                    has_water |= *cover == Cover::Water;
                    has_land |= *cover != Cover::Water;
                }
            }
            greatest = if has_water { greatest.max(self.water_depth) } else { greatest };
            least = if has_land { least } else { least.max(self.water_depth) };
        }
        if greatest > 0.0 {
            self.road_index.touching(within, |road, fills| {
                if self.features.roads[road].structure == Structure::Ground {
                    (least, greatest) = (0.0, if fills { 0.0 } else { greatest });
                }
            });
        }
        [least, greatest]
    }

    fn lake_range(&self, within: Rectangle) -> [f64; 2] {
        if self.lake_index.is_clear_of(within) {
            return [0.0; 2];
        }
        let depth = |lake: usize| self.features.areas[lake].depth;
        let shores = || self.lake_index.edges_in(within);
        let (mut least, mut at_centre, mut with_shores) = (0.0_f64, 0.0_f64, 0);
        for lake in self.lake_index.at(within.centre()) {
            at_centre = at_centre.max(depth(lake));
            if shores().all(|(other, _)| other != lake) {
                least = least.max(depth(lake));
            } else {
                with_shores += 1;
            }
        }
        // A wide river is mapped as areas end to end, and the seam between two is no shore. Across
        // seams, an odd number of lakes stays odd, so there is always one.
        let is_seam =
            |(_, [a, b]): (usize, [Point; 2])| a == b || self.lake_index.is_seam([a, b], within);
        let depths = || shores().map(|(lake, _)| depth(lake));
        if least == 0.0 && with_shores % 2 == 1 && shores().all(is_seam) {
            least = depths().fold(at_centre, f64::min);
        }
        [least, depths().fold(at_centre, f64::max)]
    }
}

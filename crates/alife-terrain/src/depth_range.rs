//! Bounds on the depth over a rectangle, for charts that must never be wrong about a shore.

use alife_core::Point;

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
        // Most rectangles are far inland, and the heights of the cells around them prove that quickly.
        let ([first, ..], [.., last]) = (raster.around(low), raster.around(high));
        let span = last % raster.columns - first % raster.columns;
        let mut around =
            (first..=last).step_by(raster.columns).flat_map(|start| start..=start + span);
        if around.all(|cell| {
            f64::from(self.heights[cell]) >= self.sea_level && self.cover[cell] != Cover::Water
        }) {
            return [0.0; 2];
        }

        let (columns, rows) =
            (raster.column(low.x)..=raster.column(high.x), raster.row(low.y)..=raster.row(high.y));
        // A bilinear surface has its extremes on the lines through cell centres, or on the border.
        let marks = |cells: &core::ops::RangeInclusive<usize>, side: f64, [low, high]: [f64; 2]| {
            let centres = cells.clone().map(move |cell| (cell as f64 + 0.5) * side);
            centres.filter(move |at| low < *at && *at < high).chain([low, high])
        };
        let (mut least, mut greatest) = (f64::MAX, 0.0_f64);
        for y in marks(&rows, raster.cell[1], [low.y, high.y]) {
            for x in marks(&columns, raster.cell[0], [low.x, high.x]) {
                let depth = (self.sea_level - self.height(Point::new(x, y))).max(0.0);
                (least, greatest) = (least.min(depth), greatest.max(depth));
            }
        }
        let cells = rows.flat_map(|row| &self.cover[row * raster.columns..][columns.clone()]);
        let mut is_water = cells.map(|cover| *cover == Cover::Water);
        if is_water.clone().any(|is_water| is_water) {
            greatest = greatest.max(self.water_depth);
            least =
                if is_water.all(|is_water| is_water) { least.max(self.water_depth) } else { least };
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

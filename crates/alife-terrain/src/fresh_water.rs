//! Finding the nearest river or lake.

use alife_core::Point;

use crate::Terrain;
use crate::rectangle::Rectangle;

impl Terrain {
    /// The nearest point on the bank of a river, a stream or a lake, within so many metres. Only
    /// water that is mapped as a shape counts, so the sea does not. The cost grows with the area.
    ///
    /// ```
    /// use alife_core::Point;
    /// use alife_terrain::{River, Terrain};
    ///
    /// let river = River::new(20.0, 1.0, [[500.0, 0.0], [500.0, 1000.0]]);
    /// let terrain = Terrain::flat(1000.0, 1000.0).river(river).build()?;
    /// let from = Point::new(100.0, 300.0);
    /// assert_eq!(terrain.fresh_water_near(from, 400.0), Some(Point::new(490.0, 300.0)));
    /// assert_eq!(terrain.fresh_water_near(from, 380.0), None);
    /// # Ok::<(), alife_terrain::Error>(())
    /// ```
    pub fn fresh_water_near(&self, at: Point, within: f64) -> Option<Point> {
        let reach = Point::new(within, within);
        let wet_rivers = self.rivers_near(at - reach, at + reach).filter(|(it, _)| it.depth > 0.0);
        let river_banks = wet_rivers.map(|(river, [start, end])| {
            let middle = at.nearest_on_segment(start, end);
            let half_width = river.width / 2.0;
            let distance = middle.distance(at);
            if distance > half_width { middle + (at - middle) / distance * half_width } else { at }
        });
        let shores =
            self.lake_index.edges_in(Rectangle::on_map(at - reach, at + reach, self.size()));
        let lake_banks = shores.map(|(_, [start, end])| at.nearest_on_segment(start, end));
        river_banks
            .chain(lake_banks)
            .filter(|bank| bank.distance(at) <= within && self.contains(*bank))
            .min_by(|one, other| one.distance_squared(at).total_cmp(&other.distance_squared(at)))
    }
}

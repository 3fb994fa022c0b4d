//! Where a grid lies: from its own coordinates, or the globe's, to map metres.

use alloc::format;

use alife_core::Point;

use super::fault::Fault;
use super::grid::{Grid, Placement};
use super::projection::{FOOT, Projection, longitude_near, metres_per_degree, web_mercator_scale};
use super::{GridUnits, ImportSettings};
use crate::builder::{CELL_SIDES, COORDINATES};
use crate::error::check_range;
use crate::raster::Raster;

/// A cell smaller than this is taken to be in degrees, if the grid fits on the globe.
const LARGEST_CELL_IN_DEGREES: f64 = 0.2;

#[derive(Debug, Clone)]
pub(super) struct Frame {
    pub(super) raster: Raster,
    /// The south-west and north-east corners in the grid's own coordinates.
    pub(super) corners: [[f64; 2]; 2],
    pub(super) projection: Option<Projection>,
    /// Metres in one unit of a projected grid.
    unit: f64,
}

impl Frame {
    /// A grid whose own coordinates are map metres.
    pub(super) fn at_origin(raster: Raster) -> Self {
        Self { raster, corners: [[0.0; 2], raster.size().into()], projection: None, unit: 1.0 }
    }

    pub(super) fn of(
        grid: &Grid,
        prj: Option<&str>,
        settings: &ImportSettings,
    ) -> Result<Self, Fault> {
        let given = settings.cell_size.map(|east| [east, settings.cell_size_y.unwrap_or(east)]);
        let at_origin = given.map(|cell| Placement { south_west: [0.0; 2], cell });
        let Some(Placement { south_west: [west, south], cell }) = grid.placement.or(at_origin)
        else {
            return Err(Fault::new(
                "it does not say how large its cells are; give `cell_size` in metres (an SRTM tile \
                 says so by a name such as N42E001.hgt)",
            ));
        };
        let (east, north) =
            (west + cell[0] * grid.columns as f64, south + cell[1] * grid.rows as f64);
        for edge in [west, south, east, north] {
            check_range(edge, COORDINATES, || "the grid's edge".into())?;
        }
        if east <= west || north <= south {
            return Err(Fault::new(format!(
                "its cells of {} × {} cover no ground",
                cell[0], cell[1]
            )));
        }
        let fits_globe = west >= -361.0 && east <= 361.0 && south >= -91.0 && north <= 91.0;
        let (prj_projection, prj_unit) = prj.map_or((None, None), Projection::of_prj);
        let stated = settings.projection.as_deref().and_then(Projection::named);
        let known = stated.or(grid.projection).or(prj_projection);
        let projected = known.filter(|known| *known != Projection::Degrees);
        let unit = grid.unit.or(prj_unit);
        let is_unknown = known.is_none() && unit.is_none() && grid.placement.is_some();
        let (projection, unit) = match settings.grid_units {
            GridUnits::Metres => (projected, 1.0),
            GridUnits::Feet => (projected, FOOT),
            GridUnits::Auto if !(is_unknown && fits_globe && cell[1] < LARGEST_CELL_IN_DEGREES) => {
                (known, unit.unwrap_or(1.0))
            }
            GridUnits::Auto | GridUnits::Degrees => (Some(Projection::Degrees), 1.0),
        };
        let scale = match projection {
            Some(Projection::Degrees) if !fits_globe => {
                return Err(Fault::new(format!(
                    "it runs from {west}, {south} to {east}, {north}, which cannot be degrees; \
                     set `grid_units`"
                )));
            }
            Some(Projection::Degrees) => metres_per_degree(south.midpoint(north)),
            Some(Projection::WebMercator) => web_mercator_scale(south.midpoint(north)),
            _ => [unit; 2],
        };
        let metres = given.unwrap_or([cell[0] * scale[0], cell[1] * scale[1]]);
        for side in metres {
            check_range(side, CELL_SIDES, || "the cell size in metres".into())?;
        }
        let raster = Raster::new(grid.columns, grid.rows, metres);
        Ok(Self { raster, corners: [[west, south], [east, north]], projection, unit })
    }

    /// The map point at coordinates of the grid's own.
    pub(super) fn place(&self, [x, y]: [f64; 2]) -> Point {
        let ([[west, south], [east, north]], size) = (self.corners, self.raster.size());
        Point::new((x - west) * (size.x / (east - west)), (y - south) * (size.y / (north - south)))
    }

    /// The map point at a longitude and latitude, if the grid is in that projection.
    pub(super) fn place_degrees(&self, projection: Projection, [x, y]: [f64; 2]) -> Point {
        let middle = self.corners[0][0].midpoint(self.corners[1][0]);
        self.place(match projection {
            Projection::Degrees => [longitude_near(x, middle), y],
            _ => projection.project([x, y]).map(|metres| metres / self.unit),
        })
    }
}

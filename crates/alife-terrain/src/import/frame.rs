//! Where a grid lies: from its own coordinates, or the globe's, to map metres.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Point;

use super::crs::{
    CoordinateSystem, Kind, Projection, ground_scale, longitude_near, metres_per_degree,
};
use super::fault::Fault;
use super::grid::{Grid, Placement};
use super::units::FOOT;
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
    pub(super) system: CoordinateSystem,
}

impl Frame {
    /// A grid whose own coordinates are map metres.
    pub(super) fn at_origin(raster: Raster) -> Self {
        let system = CoordinateSystem::default();
        Self { raster, corners: [[0.0; 2], raster.size().into()], system }
    }

    pub(super) fn of(
        grid: &Grid,
        settings: &ImportSettings,
        notes: &mut Vec<String>,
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
        let looks_like_degrees =
            grid.placement.is_some() && fits_globe && cell[1] < LARGEST_CELL_IN_DEGREES;
        let system = system(&grid.system, looks_like_degrees, settings);
        if system.kind == Kind::Degrees && !fits_globe {
            return Err(Fault::new(format!(
                "it runs from {west}, {south} to {east}, {north}, which cannot be degrees; set \
                 `grid_units`"
            )));
        }
        let corners = [[west, south], [east, north]];
        let metres = match given {
            Some(metres) => metres,
            None => {
                let scale = metres_in_a_unit(&system, middle(corners), notes)?;
                [cell[0] * scale[0], cell[1] * scale[1]]
            }
        };
        for side in metres {
            check_range(side, CELL_SIDES, || "the cell size in metres".into())?;
        }
        Ok(Self { raster: Raster::new(grid.columns, grid.rows, metres), corners, system })
    }

    /// The map point at coordinates of the grid's own.
    pub(super) fn place(&self, [x, y]: [f64; 2]) -> Point {
        let ([[west, south], [east, north]], size) = (self.corners, self.raster.size());
        Point::new((x - west) * (size.x / (east - west)), (y - south) * (size.y / (north - south)))
    }

    /// The way from longitude and latitude into a system whose coordinates are like the grid's.
    pub(super) fn projection_into(&self, system: &CoordinateSystem) -> Option<Projection> {
        Projection::new(system, middle(self.corners).map(|units| units * unit(system)))
    }

    /// The map point at a longitude and latitude, unless the grid's projection cannot show it.
    pub(super) fn place_degrees(&self, projection: &Projection, at: [f64; 2]) -> Option<Point> {
        let [x, y] = projection.project(at)?;
        Some(self.place(match self.system.kind {
            Kind::Degrees => [longitude_near(x, middle(self.corners)[0]), y],
            Kind::Unstated
            | Kind::Local
            | Kind::Projected(_)
            | Kind::Unlisted(_)
            | Kind::Unknown(_) => [x, y].map(|metres| metres / unit(&self.system)),
        }))
    }
}

fn middle([[west, south], [east, north]]: [[f64; 2]; 2]) -> [f64; 2] {
    [west.midpoint(east), south.midpoint(north)]
}

fn unit(system: &CoordinateSystem) -> f64 {
    system.unit.filter(|_| system.kind != Kind::Degrees).unwrap_or(1.0)
}

/// The file's system, as the settings overrule it.
fn system(
    of_file: &CoordinateSystem,
    looks_like_degrees: bool,
    settings: &ImportSettings,
) -> CoordinateSystem {
    let mut system = of_file.clone();
    if let Some(stated) = settings.projection.as_deref().map(CoordinateSystem::parse) {
        system = CoordinateSystem { unit: of_file.unit.or(stated.unit), ..stated };
    }
    let is_projected = matches!(system.kind, Kind::Projected(_));
    match settings.grid_units {
        GridUnits::Metres | GridUnits::Feet => {
            system.unit = Some(if settings.grid_units == GridUnits::Feet { FOOT } else { 1.0 });
            system.kind = if is_projected { system.kind } else { Kind::Local };
        }
        GridUnits::Degrees if is_projected => system = CoordinateSystem::of_kind(Kind::Degrees),
        GridUnits::Degrees => system.kind = Kind::Degrees,
        GridUnits::Auto if system.kind == Kind::Unstated && looks_like_degrees => {
            system.kind = Kind::Degrees;
        }
        GridUnits::Auto => {}
    }
    system
}

/// Metres on the ground in one unit of a system, east and north, at a place in it.
fn metres_in_a_unit(
    system: &CoordinateSystem,
    at: [f64; 2],
    notes: &mut Vec<String>,
) -> Result<[f64; 2], Fault> {
    let unit = unit(system);
    match &system.kind {
        Kind::Unstated | Kind::Local => Ok([unit; 2]),
        Kind::Degrees => Ok(metres_per_degree(at[1])),
        Kind::Projected(definition) => match ground_scale(definition, at.map(|it| it * unit)) {
            Some(scale) => Ok(scale.map(|scale| scale * unit)),
            None => Err(Fault::new(
                "its coordinates are not on the globe in its projection; give the right \
                 `projection`, or `cell_size`",
            )),
        },
        Kind::Unlisted(what) if system.unit.is_some() => {
            notes.push(format!(
                "it is in {what}, which is not known, so only its unit of {unit} m is used; to \
                 name the system, set `projection`"
            ));
            Ok([unit; 2])
        }
        Kind::Unlisted(what) | Kind::Unknown(what) => Err(Fault::new(format!(
            "its coordinates are in {what}, which is not known; give the grid's `projection`, or \
             set `grid_units` to take its cells at their stated size"
        ))),
    }
}

//! What lies in each cell of the route grid, whoever crosses it.

use alife_core::Point;
use alife_terrain::{Cover, Road, RoadClass, Structure, Terrain};

use super::grade::Grades;
use crate::frame::{Cell, Frame};
use crate::{Shape, threads};

/// So many metres are left off each side of a cell, to keep out water that ends at its edge.
pub(super) const EDGE: f64 = 1e-3;
/// Steps of `Plot::water` to a metre.
const DEPTH_STEPS: f64 = 50.0;
/// Heights under a road are rougher than the road, so no grade is believed beyond this, in degrees.
const STEEPEST_ROAD: f64 = 12.0;
const STEEPEST_PATH: f64 = 25.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Plot {
    /// In whole degrees.
    pub(super) slope: u8,
    pub(super) cover: Cover,
    /// The deepest river that touches the cell; the greatest value for any sea or lake.
    water: u8,
}

impl Plot {
    pub(super) fn has_water(self) -> bool {
        self.water > 0
    }

    pub(super) fn is_deeper_than(self, wading: f64) -> bool {
        f64::from(self.water) > wading * DEPTH_STEPS + 1e-6
    }
}

/// A point on a road's centre line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    pub(super) at: Point,
    /// The road's spot before this one, or this one at its start.
    pub(super) after: Point,
    pub(super) class: RoadClass,
    pub(super) structure: Structure,
    /// The road's grade in whole degrees.
    pub(super) grade: u8,
}

#[derive(Debug, Clone)]
pub(crate) struct Survey {
    pub(super) plots: Vec<Plot>,
    /// Where each cell's spots start, and then their count.
    starts: Vec<u32>,
    spots: Vec<Spot>,
}

impl Survey {
    pub(crate) fn new(terrain: &Terrain, frame: &Frame) -> Self {
        let bands = threads::map(&frame.bands(), |(), band| {
            band.cells().map(|cell| plot(terrain, frame, cell)).collect::<Vec<_>>()
        });
        let mut plots = bands.concat();
        let mut paint = |line: &[Point], width: f64, change: &dyn Fn(&mut Plot)| {
            let shape = Shape::line(line[0], line[1], width);
            frame.paint(&shape, frame.window(shape.bounds()), &mut |cell| {
                change(&mut plots[frame.index(cell)]);
            });
        };
        for river in terrain.rivers() {
            let depth = libm::ceil(river.depth * DEPTH_STEPS - 1e-6) as u8;
            for line in river.points.windows(2) {
                paint(line, river.width, &|plot| plot.water = plot.water.max(depth));
            }
        }
        // A runway can be narrower than a cell, and would then be full of gaps.
        for area in terrain.areas().iter().filter(|area| area.cover == Cover::Runway) {
            for ring in &area.rings {
                for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                    paint(&[*from, *to], 0.0, &|plot| plot.cover = Cover::Runway);
                }
            }
        }

        let mut spots = Vec::new();
        terrain.roads().iter().for_each(|road| add_spots(terrain, frame, road, &mut spots));
        spots.sort_by_key(|(cell, _)| *cell);
        let mut starts = vec![0; frame.count() + 1];
        spots.iter().for_each(|(cell, _)| starts[cell + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        Self { plots, starts, spots: spots.into_iter().map(|(_, spot)| spot).collect() }
    }

    #[inline]
    pub(super) fn spots(&self, index: usize) -> &[Spot] {
        &self.spots[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

fn plot(terrain: &Terrain, frame: &Frame, cell: Cell) -> Plot {
    let bounds = frame.bounds(cell).grown(-EDGE);
    let [least, greatest] = terrain.still_depth_range(bounds.low, bounds.high);
    let (centre, water) = (bounds.centre(), if greatest > 0.0 { u8::MAX } else { 0 });
    if least > 0.0 {
        return Plot { slope: 0, cover: Cover::Open, water };
    }
    let rise = |at| terrain.gradient(at).length();
    let rise = match frame.cell > 1.5 * terrain.cell_size()[0].min(terrain.cell_size()[1]) {
        true => bounds.corners().iter().map(|it| rise(centre.lerp(*it, 0.5))).sum::<f64>() / 4.0,
        false => rise(centre),
    };
    Plot { slope: (degrees(rise) + 0.5) as u8, cover: terrain.land_cover(centre), water }
}

fn degrees(rise: f64) -> f64 {
    libm::atan(rise).to_degrees()
}

/// Adds a road's bends, and the middle of each of its stretches within a cell.
fn add_spots(terrain: &Terrain, frame: &Frame, road: &Road, spots: &mut Vec<(usize, Spot)>) {
    let steepest = match (road.structure, road.class) {
        (Structure::Bridge | Structure::Tunnel, _) => 0.0,
        (_, RoadClass::Path) => STEEPEST_PATH,
        _ => STEEPEST_ROAD,
    };
    let Some(&(mut last)) = road.points.first() else { return };
    let grades = Grades::of(terrain, road);
    for (number, line) in road.points.windows(2).enumerate() {
        let (from, to) = (line[0], line[1]);
        let mut add = |cell: Cell, at: Point| {
            let grade = (degrees(grades.at(number, at)).min(steepest) + 0.5) as u8;
            let after = std::mem::replace(&mut last, at);
            let spot = Spot { at, after, class: road.class, structure: road.structure, grade };
            spots.push((frame.index(cell), spot));
        };
        if number == 0 {
            add(frame.cell_at(from), from);
        }
        frame.trace(from, to, |cell, enters, leaves| {
            add(cell, from.lerp(to, enters.midpoint(leaves)));
            true
        });
        add(frame.cell_at(to), to);
    }
}

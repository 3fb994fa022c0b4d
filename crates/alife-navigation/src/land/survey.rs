//! What lies in each cell of the route grid, whoever crosses it.

use std::collections::BTreeMap;

use alife_core::Point;
use alife_terrain::{Cover, Road, RoadClass, Structure, Terrain};

use super::grade::Grades;
use super::mask::{Mask, Subgrid};
use super::shore;
use super::slopes::{self, degrees};
use crate::frame::{Cell, Frame, Window};
use crate::{Shape, threads};

/// So many metres are left off each side of a cell, to keep out water that ends at its edge.
pub(super) const EDGE: f64 = 1e-3;
/// Steps of `CellGround::water` to a metre.
const DEPTH_STEPS: f64 = 50.0;
/// Dry land is told from water in squares of this many cells first.
const BLOCK: u32 = 8;
/// Heights under a road are rougher than the road, so no grade is believed beyond this, in degrees.
const STEEPEST_ROAD: f64 = 12.0;
const STEEPEST_PATH: f64 = 25.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct CellGround {
    /// In whole degrees.
    pub(super) slope: u8,
    /// That of its steepest part, or 0 where the terrain is no finer than the cells.
    pub(super) steepest: u8,
    pub(super) cover: Cover,
    /// Whether the edge of an area of marsh runs through it.
    pub(super) by_marsh: bool,
    /// The deepest river that touches the cell; the greatest value for any sea or lake.
    pub(super) water: u8,
}

impl CellGround {
    pub(super) fn has_water(self) -> bool {
        self.water > 0
    }

    pub(super) fn is_deeper_than(self, wading: f64) -> bool {
        f64::from(self.water) > wading * DEPTH_STEPS + 1e-6
    }
}

/// What lies beyond an end of a stretch of road.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum End {
    /// The same road goes on.
    Onward,
    /// The road ends on the ground.
    Ground,
    /// The road ends in mid-bridge or mid-tunnel, and another goes on.
    Joint,
}

/// A straight part of a road's centre line within one cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) ends: [End; 2],
    /// The road's position among the terrain's. Built bridges come after those.
    pub(super) road: u32,
    pub(super) width: f32,
    pub(super) class: RoadClass,
    pub(super) structure: Structure,
    /// The road's grade in whole degrees.
    pub(super) grade: u8,
}

impl Stretch {
    /// The part between two shares of its length. Its own ends are kept to the last bit.
    pub(super) fn part(self, enters: f64, leaves: f64) -> Self {
        let at = |share: f64| if share >= 1.0 { self.to } else { self.from.lerp(self.to, share) };
        let end = |end: usize, is_kept: bool| if is_kept { self.ends[end] } else { End::Onward };
        let ends = [end(0, enters <= 0.0), end(1, leaves >= 1.0)];
        Self { from: at(enters), to: at(leaves), ends, ..self }
    }

    /// Gives its part in each cell that it runs through.
    pub(super) fn cut_into_cells(self, frame: &Frame, mut visit: impl FnMut(Cell, Self)) {
        frame.trace(self.from, self.to, |cell, enters, leaves| {
            visit(cell, self.part(enters, leaves));
            true
        });
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Survey {
    pub(super) plots: Vec<CellGround>,
    /// The subcells that are clear of seas and lakes, for each cell that has some and some water.
    shores: Vec<(usize, Mask)>,
    /// The edges of areas of marsh, under each cell that they touch.
    marsh_edges: Vec<(usize, [Point; 2])>,
    /// Where each cell's stretches start, and then their count.
    starts: Vec<u32>,
    stretches: Vec<Stretch>,
}

impl Survey {
    pub(crate) fn new(terrain: &Terrain, frame: &Frame) -> Self {
        let bands = threads::map(&frame.bands(), |(), band| survey_band(terrain, frame, *band));
        let (mut plots, mut shores) = (Vec::with_capacity(frame.count()), Vec::new());
        for (band_plots, band_shores) in bands {
            plots.extend(band_plots);
            shores.extend(band_shores);
        }
        let mut paint = |line: &[Point], width: f64, change: &dyn Fn(&mut CellGround)| {
            let shape = Shape::line(line[0], line[1], width);
            frame.paint(&shape, frame.window(shape.bounds()), &mut |cell| {
                change(&mut plots[frame.index(cell)]);
            });
        };
        for river in terrain.rivers() {
            let depth = (libm::ceil(river.depth * DEPTH_STEPS - 1e-6) as u8).min(u8::MAX - 1);
            for line in river.points.windows(2) {
                paint(line, river.width, &|plot| plot.water = plot.water.max(depth));
            }
        }
        // A runway can be narrower than a cell, and would then be full of gaps.
        for edge in edges_of(terrain, Cover::Runway) {
            paint(&edge, 0.0, &|plot| plot.cover = Cover::Runway);
        }
        let mut marsh_edges = Vec::new();
        for edge in edges_of(terrain, Cover::Wet) {
            let line = Shape::line(edge[0], edge[1], 0.0);
            frame.paint(&line, frame.window(line.bounds()), &mut |cell| {
                plots[frame.index(cell)].by_marsh = true;
                marsh_edges.push((frame.index(cell), edge));
            });
        }
        marsh_edges.sort_by_key(|(cell, _)| *cell);

        let mut stretches = Vec::new();
        for ((number, road), ends) in (0..).zip(terrain.roads()).zip(road_ends(terrain.roads())) {
            add_stretches(terrain, frame, (number, road), ends, &mut stretches);
        }
        stretches.sort_by_key(|(cell, _)| *cell);
        let mut starts = vec![0; frame.count() + 1];
        stretches.iter().for_each(|(cell, _)| starts[cell + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let stretches = stretches.into_iter().map(|(_, stretch)| stretch).collect();
        Self { plots, shores, marsh_edges, starts, stretches }
    }

    /// A cell's stretches, road by road and in order along each.
    #[inline]
    pub(super) fn stretches(&self, index: usize) -> &[Stretch] {
        &self.stretches[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub(super) fn marsh_edges(&self, index: usize) -> impl Iterator<Item = [Point; 2]> {
        let edges = &self.marsh_edges[self.marsh_edges.partition_point(|it| it.0 < index)..];
        edges.iter().take_while(move |it| it.0 == index).map(|it| it.1)
    }

    /// The subcells of a cell that are clear of seas and lakes, unless there are none.
    pub(super) fn dry(&self, index: usize) -> Option<&Mask> {
        if self.plots[index].water < u8::MAX {
            return Some(&Mask::FULL);
        }
        let position = self.shores.binary_search_by_key(&index, |(cell, _)| *cell).ok()?;
        Some(&self.shores[position].1)
    }
}

/// The outlines of all the areas of one cover.
fn edges_of(terrain: &Terrain, cover: Cover) -> impl Iterator<Item = [Point; 2]> {
    let areas = terrain.areas().iter().filter(move |area| area.cover == cover);
    let rings = areas.flat_map(|area| &area.rings);
    rings.flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| [*a, *b]))
}

fn survey_band(
    terrain: &Terrain,
    frame: &Frame,
    band: Window,
) -> (Vec<CellGround>, Vec<(usize, Mask)>) {
    let (squares, mut shores) = (slopes::squares(terrain, frame), Vec::new());
    let blocks =
        Window { first: band.first.map(|it| it / BLOCK), last: band.last.map(|it| it / BLOCK) };
    let is_dry = |block: Cell| {
        let first = block.map(|it| it * BLOCK);
        let bounds = frame.window_bounds(Window { first, last: first.map(|it| it + BLOCK - 1) });
        terrain.still_depth_range(bounds.low, bounds.high)[1] <= 0.0
    };
    let dry_blocks: Vec<bool> = blocks.cells().map(is_dry).collect();
    let mut plot = |cell: Cell| {
        let bounds = frame.bounds(cell).grown(-EDGE);
        let [least, greatest] = match blocks.position(cell.map(|it| it / BLOCK)) {
            Some(block) if dry_blocks[block] => [0.0; 2],
            _ => terrain.still_depth_range(bounds.low, bounds.high),
        };
        let (centre, water) = (bounds.centre(), if greatest > 0.0 { u8::MAX } else { 0 });
        if least > 0.0 {
            return CellGround {
                slope: 0,
                steepest: 0,
                cover: Cover::Open,
                by_marsh: false,
                water,
            };
        }
        if greatest > 0.0 {
            let dry = shore::dry_subcells(terrain, Subgrid::of(frame, cell));
            shores.extend((!dry.is_empty()).then_some((frame.index(cell), dry)));
        }
        let rise = |at| terrain.gradient(at).length();
        let (rise, steepest) = if squares > 1 {
            let rises = bounds.corners().map(|corner| rise(centre.lerp(corner, 0.5)));
            let steepest = slopes::steepest(terrain, Subgrid::of(frame, cell), squares);
            (rises.iter().sum::<f64>() / 4.0, steepest as u8)
        } else {
            (rise(centre), 0)
        };
        let slope = (degrees(rise) + 0.5) as u8;
        CellGround { slope, steepest, cover: terrain.land_cover(centre), by_marsh: false, water }
    };
    let mut plots = Vec::with_capacity(band.count());
    band.cells().for_each(|cell| plots.push(plot(cell)));
    (plots, shores)
}

/// Whether a road on this structure is off the ground, and so is joined only at its ends.
pub(super) fn is_off_ground(structure: Structure) -> bool {
    matches!(structure, Structure::Bridge | Structure::Tunnel)
}

/// How each road ends. A bridge or a tunnel may be mapped as several roads, end to end.
fn road_ends(roads: &[Road]) -> impl Iterator<Item = [End; 2]> {
    let keys = |road: &Road| {
        let ends = [road.points.first(), road.points.last()];
        ends.map(|end| end.map(|at| [at.x.to_bits(), at.y.to_bits()]))
    };
    let mut meeting: BTreeMap<_, Vec<Structure>> = BTreeMap::new();
    for key in roads.iter().filter(|road| is_off_ground(road.structure)).flat_map(keys) {
        meeting.entry(key).or_default();
    }
    for (road, key) in roads.iter().flat_map(|road| keys(road).map(|key| (road, key))) {
        meeting.entry(key).and_modify(|structures| structures.push(road.structure));
    }
    roads.iter().map(move |road| {
        let is_joint = |all: &Vec<_>| all.len() > 1 && all.iter().all(|it| *it == road.structure);
        let end =
            |key| if meeting.get(&key).is_some_and(is_joint) { End::Joint } else { End::Ground };
        keys(road).map(end)
    })
}

fn add_stretches(
    terrain: &Terrain,
    frame: &Frame,
    (number, road): (u32, &Road),
    [first, last]: [End; 2],
    stretches: &mut Vec<(usize, Stretch)>,
) {
    let steepest = match road.class {
        _ if is_off_ground(road.structure) => 0.0,
        RoadClass::Path => STEEPEST_PATH,
        RoadClass::Track | RoadClass::Minor | RoadClass::Main | RoadClass::Highway => STEEPEST_ROAD,
        _ => STEEPEST_ROAD,
    };
    let grades = Grades::of(terrain, road);
    for (segment, line) in road.points.windows(2).enumerate() {
        let whole = Stretch {
            from: line[0],
            to: line[1],
            ends: [
                if segment == 0 { first } else { End::Onward },
                if segment + 2 == road.points.len() { last } else { End::Onward },
            ],
            road: number,
            width: road.width as f32,
            class: road.class,
            structure: road.structure,
            grade: 0,
        };
        whole.cut_into_cells(frame, |cell, part| {
            let rise = grades.at(segment, part.from.lerp(part.to, 0.5));
            let grade = (degrees(rise).min(steepest) + 0.5) as u8;
            stretches.push((frame.index(cell), Stretch { grade, ..part }));
        });
    }
}

//! The shape of the land.
//!
//! Noise gives only a coast and how hard the rock is. Heights come from water: a river in balance
//! with its bed is steeper the less land it drains, so each cell is set that much above the one it
//! drains into, and the water is routed again. A few rounds, from a coarse grid to the final one,
//! leave branching valleys between ridges. Last the sea rises a little and drowns their mouths.

use alloc::vec::Vec;

use alife_core::{Chance, Point};

use super::drainage::Drainage;
use super::{GeneratorSettings, Landform};
use crate::noise::{CachedNoise, Noise, ease};
use crate::parallel::tabulate_cells;
use crate::raster::Raster;

/// For each grid, how many times coarser than the final one it is and how many rounds it gets.
const STAGES: [(usize, u32); 4] = [(8, 12), (4, 6), (2, 4), (1, 2)];
/// How much of the way to balance the land moves in one round.
const WEAR: f32 = 0.4;

/// The noise that a map is made from, over a square of side 1.
#[derive(Clone)]
struct Geology {
    landform: Landform,
    /// The direction in which an island is longest.
    axis: Point,
    warp: [CachedNoise; 2],
    coast: CachedNoise,
    ranges: CachedNoise,
    hills: CachedNoise,
}

impl Geology {
    fn new(chance: &Chance, settings: &GeneratorSettings) -> Self {
        let noise = |name, wavelength, octaves| {
            Noise::new(chance.purpose(name), wavelength, octaves).cached()
        };
        // A larger map has more ranges, not only larger ones.
        let range = 0.42 * libm::cbrt((30_000.0 / settings.size).min(1.0));
        let bays = if settings.landform == Landform::Island { 0.3 } else { 0.22 };
        Self {
            landform: settings.landform,
            axis: Point::from_heading(
                chance.purpose("axis").range(20.0, 70.0)
                    + 90.0 * chance.purpose("turn").below(2) as f64,
            ),
            warp: [noise("warp east", 0.5, 2), noise("warp north", 0.5, 2)],
            coast: noise("coast", bays, 6),
            ranges: noise("ranges", range, 2),
            hills: noise("hills", range / 3.0, 3),
        }
    }

    /// Positive on land and negative at sea, the more so the further from the coast.
    fn inland(&mut self, at: Point) -> f64 {
        let to_edge = at.x.min(at.y).min(1.0 - at.x).min(1.0 - at.y);
        if self.landform == Landform::Continent {
            let mut margin = || 0.006 + 0.045 * ease(-0.6, 1.6, self.coast.at(at));
            return if to_edge > 0.135 { 0.5 } else { (6.0 * (to_edge - margin())).min(0.5) };
        }
        let middle = Point::new(0.5, 0.5);
        let warped = at + Point::from(self.warp.each_mut().map(|warp| warp.at(at))) * 0.09;
        let along = (warped - middle).dot(self.axis);
        let out = (warped.distance_squared(middle) - 0.45 * along * along) / (0.36 * 0.36);
        let body = match self.landform {
            Landform::Archipelago => 0.08 - 0.1 * out,
            Landform::Island | Landform::Continent => 0.4 * (1.0 - out),
        };
        // The falloff is a rounded square, so that a coast near the edge does not run along it.
        let [x, y] = [at.x, at.y].map(|it| (it - 0.5) * (it - 0.5));
        let rim = ease(0.38, 0.58, libm::sqrt(libm::sqrt(x * x + y * y + 0.6 * x * y)));
        let inland = body + 0.46 * self.coast.at(warped) - rim;
        if inland < 0.0 { inland / (1.0 - inland) } else { inland }
    }

    /// How steep the land can stand: little on plains, much in the ranges.
    fn hardness(&mut self, at: Point, inland: f64) -> f64 {
        let range = ease(-0.3, 0.75, self.ranges.at(at) + 0.5 * inland.min(0.6) - 0.1);
        (0.15 + range * range) * (1.0 + 0.7 * self.hills.at(at)).max(0.25)
    }
}

/// The grid, its heights and how it drains.
pub(super) fn shape(chance: &Chance, settings: &GeneratorSettings) -> (Raster, Vec<f32>, Drainage) {
    let cells = 8 * (libm::sqrt(settings.size) as usize / 2 + 1).min(192);
    let geology = Geology::new(chance, settings);
    let mut worn = (Raster::new(1, 1, [1.0; 2]), alloc::vec![0.0_f32]);
    for (coarseness, rounds) in STAGES {
        let side = cells / coarseness;
        let raster = Raster::new(side, side, [1.0 / side as f64; 2]);
        let chance = chance.purpose("erosion").subject(side as u64);
        let mut grain = Noise::new(chance.clone(), 5.0 / side as f64, 2).cached();
        let (mut geology, (coarse, coarse_heights)) = (geology.clone(), &worn);
        let rock = tabulate_cells(&raster, move |cell, at| {
            let mut inland = geology.inland(at).min(1.0);
            if inland > -0.01 && raster.is_on_edge(cell) {
                inland = -0.01;
            }
            let (hardness, grain) = (geology.hardness(at, inland), grain.at(at));
            let before = coarse.blend(at, |cell| coarse_heights[cell].max(0.0).into());
            let start = if coarse.len() == 1 { inland * hardness * 4.0 } else { before };
            let bumps = hardness * (1.0 + grain) * 0.12;
            let height = if inland < 0.0 { inland } else { (start + bumps).max(0.0) };
            (height as f32, (hardness * (1.0 + 0.3 * grain)) as f32)
        });
        let (mut heights, hardness): (Vec<f32>, Vec<f32>) = rock.into_iter().unzip();
        for round in 0..rounds {
            let drainage = Drainage::of(&raster, &mut heights, &chance.subject(round.into()));
            wear(&raster, &mut heights, &hardness, &drainage);
        }
        worn = (raster, heights);
    }

    let raster = Raster::new(cells, cells, [settings.size / cells as f64; 2]);
    let mut heights = soften(&raster, &worn.1);
    let peak =
        settings.peak.unwrap_or((3.4 * libm::sqrt(settings.size)).min(0.045 * settings.size));
    let drowned = if settings.landform == Landform::Continent { 0.001 } else { 0.022 } * peak;
    let scale = (peak + drowned) as f32 / heights.iter().copied().fold(1e-6, f32::max);
    for height in &mut heights {
        *height = if *height < 0.0 { *height * 160.0 - 1.5 } else { *height * scale };
    }
    let drainage = Drainage::of(&raster, &mut heights, &chance.purpose("rivers"));
    heights.iter_mut().for_each(|height| *height -= drowned as f32);
    (raster, heights, drainage)
}

/// Moves the land towards the slopes that its rivers would keep.
fn wear(raster: &Raster, heights: &mut [f32], hardness: &[f32], drainage: &Drainage) {
    // Only the sum along each river goes in the order of the flow, which is scattered in memory.
    let mut balanced = tabulate_cells(raster, |cell, _| {
        let apart = cell.abs_diff(drainage.outlet[cell] as usize);
        let is_straight = (apart == 1) | (apart == raster.columns);
        let length = [core::f32::consts::SQRT_2, 1.0][usize::from(is_straight)];
        // Near a ridge the soil creeps more than water cuts, which caps the slope.
        let flow = libm::sqrtf(drainage.catchment[cell] as f32 + 6.0);
        if apart == 0 { 0.0 } else { length * hardness[cell] / flow }
    });
    for cell in drainage.upstream.iter().map(|cell| *cell as usize) {
        balanced[cell] += balanced[drainage.outlet[cell] as usize];
    }
    for (cell, (height, balanced)) in heights.iter_mut().zip(balanced).enumerate() {
        if drainage.outlet[cell] as usize != cell {
            *height += (balanced - *height) * WEAR;
        }
    }
}

/// Rounds off what is only one cell wide.
fn soften(raster: &Raster, heights: &[f32]) -> Vec<f32> {
    let steps = raster.inner_steps();
    tabulate_cells(raster, |cell, _| {
        if heights[cell] < 0.0 {
            return heights[cell];
        }
        let around =
            steps.iter().map(|(step, _)| heights[cell.wrapping_add_signed(*step)].max(0.0));
        0.3 * heights[cell] + 0.7 * around.sum::<f32>() / 8.0
    })
}

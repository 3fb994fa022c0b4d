//! The colour of the ground or the sea at one pixel.

use alife_core::{Chance, Point};

use super::colour::{Colour, hex};
use super::shore::Shore;
use crate::noise::{Noise, ease};
use crate::{Cover, Terrain};

const OFF_MAP: Colour = hex(0x2B2F33);
const LAKE: Colour = hex(0x6FAAC8);
const SAND: Colour = hex(0xE6DDB4);
const FIELDS: [Colour; 2] = [hex(0xA9BE86), hex(0xD6D19A)];
const SHADOW: Colour = hex(0x515C7C);
const SUNLIGHT: Colour = hex(0xFFFBE6);
const LAND: [(f64, Colour); 5] = [
    (0.0, hex(0xB7C793)),
    (0.2, hex(0xC6CC98)),
    (0.5, hex(0xCCC898)),
    (0.78, hex(0xC2B896)),
    (1.0, hex(0xE4DED2)),
];
const SEA: [(f64, Colour); 4] =
    [(0.0, hex(0xA6D3D6)), (0.25, hex(0x76B2C8)), (0.6, hex(0x4F8DB2)), (1.0, hex(0x3A709B))];
/// Each cover, its darker and its lighter colour, and how far it hides the ground.
const COVERS: [(Cover, [Colour; 2], f64); 5] = [
    (Cover::Woods, [hex(0x527F4E), hex(0x749C62)], 0.82),
    (Cover::Wet, [hex(0x7FAE9F), hex(0xA5C2A0)], 0.85),
    (Cover::Buildings, [hex(0xA88878), hex(0xCDB5A3)], 0.92),
    (Cover::Taxiway, [hex(0x8F9094); 2], 1.0),
    (Cover::Runway, [hex(0x6B6D74); 2], 1.0),
];
/// Where a pixel is sampled to smooth the edges of shapes.
const SAMPLES: [Point; 4] = [
    Point::new(-0.125, -0.375),
    Point::new(0.375, -0.125),
    Point::new(0.125, 0.375),
    Point::new(-0.375, 0.125),
];

pub(super) struct Painter<'a> {
    terrain: &'a Terrain,
    /// Metres to a pixel.
    scale: f64,
    /// The heights at the two ends of the colour scale.
    heights: [f64; 2],
    deepest: f64,
    /// What slopes are multiplied by, so that both downs and mountains read well.
    exaggeration: f64,
    shore: Shore,
    patches: Noise,
    grain: Noise,
    waver: [Noise; 2],
}

impl<'a> Painter<'a> {
    pub(super) fn new(terrain: &'a Terrain, scale: f64) -> Self {
        let (raster, sea_level) = (&terrain.raster, terrain.sea_level);
        let (mut low, mut high, mut deepest) = (f64::MAX, f64::MIN, 5.0_f64);
        let (mut slopes, mut count) = (0.0, 1e-9);
        for cell in (0..raster.len()).step_by((raster.len() / 50_000) | 1) {
            let height = f64::from(terrain.heights[cell]);
            deepest = deepest.max(sea_level - height);
            if height >= sea_level && terrain.cover[cell] != Cover::Water {
                (low, high) = (low.min(height), high.max(height));
                slopes += terrain.gradient(raster.centre(cell)).length();
                count += 1.0;
            }
        }
        let (chance, cell) = (Chance::new(0), raster.cell[0].min(raster.cell[1]));
        Self {
            terrain,
            scale,
            // A low island is not given the colours of a mountain top.
            heights: [low, high.max(low + 0.8 * (high - low) + 120.0)],
            deepest,
            exaggeration: (0.3 / (slopes / count + 1e-6)).clamp(1.0, 7.0),
            shore: Shore::new(terrain),
            patches: Noise::new(chance.subject(1), (14.0 * cell).clamp(200.0, 4000.0), 3),
            grain: Noise::new(chance.subject(2), (2.6 * scale).max(14.0), 1),
            waver: [3, 4].map(|axis| Noise::new(chance.subject(axis), 1.7 * cell, 2)),
        }
    }

    /// How much of the pixel at a point is not sea.
    pub(super) fn land_share(&self, at: Point) -> f64 {
        let Terrain { raster, cover, sea_level, .. } = self.terrain;
        let is_land = |offset: &&Point| {
            let at = at + **offset * self.scale;
            self.terrain.height(at) >= *sea_level
                && raster.blend(at, |cell| f64::from(cover[cell] == Cover::Water)) < 0.5
        };
        SAMPLES.iter().filter(is_land).count() as f64 / 4.0
    }

    pub(super) fn colour(&self, at: Point) -> Colour {
        let margin = Point::new(self.scale, self.scale);
        if !crate::clip::is_within(at + margin * 0.5, self.terrain.size() + margin) {
            return OFF_MAP;
        }
        let land = self.land_share(at);
        let colour = match land {
            0.0 => self.sea(at),
            1.0 => self.land(at),
            _ => self.sea(at).mix(self.land(at), land).mix(SHADOW, 0.2),
        };
        let in_lake = |offset: &&Point| {
            self.terrain.lake_index.at(at + **offset * self.scale).next().is_some()
        };
        colour.mix(LAKE, land * SAMPLES.iter().filter(in_lake).count() as f64 / 4.0)
    }

    /// The rise of the ground over `cells` cells or pixels, whichever are larger, and how far the
    /// point stands above those around it, both for each metre.
    fn lie(&self, at: Point, cells: f64, height: impl Fn(Point) -> f64) -> (Point, f64) {
        let [x, y] = self.terrain.raster.cell.map(|side| side.max(self.scale) * cells / 2.0);
        let around = [[x, 0.0], [-x, 0.0], [0.0, y], [0.0, -y]];
        let [east, west, north, south] = around.map(|step| height(at + step.into()));
        let rise = Point::new((east - west) / (2.0 * x), (north - south) / (2.0 * y));
        (rise, (height(at) - (east + west + north + south) / 4.0) / (x + y))
    }

    fn sea(&self, at: Point) -> Colour {
        let (terrain, size) = (self.terrain, self.terrain.size());
        let offshore = self.shore.distance(at) / (0.02 * (size.x + size.y));
        let offshore = offshore / (offshore + 0.6);
        let depth = (terrain.sea_level - terrain.height(at)).max(0.0) / self.deepest;
        let unsounded =
            terrain.raster.blend(at, |cell| f64::from(terrain.cover[cell] == Cover::Water));
        let by_depth = 0.7 * libm::sqrt(depth.min(1.0)) + 0.3 * offshore;
        let colour = Colour::on_scale(&SEA, by_depth + (offshore - by_depth) * unsounded);
        let (rise, _) = self.lie(at, 2.0, |at| terrain.height(at).min(terrain.sea_level));
        lit(colour, 0.25 * light(rise))
    }

    fn land(&self, at: Point) -> Colour {
        let terrain = self.terrain;
        let (height, [low, high]) = (terrain.surface(at), self.heights);
        let altitude = (height - low) / (high - low);
        let (near, _) = self.lie(at, 1.0, |at| terrain.surface(at));
        let (far, crest) = self.lie(at, 7.0, |at| terrain.surface(at));
        let rise = near.lerp(far, 0.3) * self.exaggeration;

        let farmland = ease(0.4, 0.1, rise.length()) * ease(0.6, 0.2, altitude);
        let fields = FIELDS[0].mix(FIELDS[1], 0.5 + 0.8 * self.patches.at(at));
        let mut colour = Colour::on_scale(&LAND, altitude).mix(fields, 0.5 * farmland);
        let beach = ease(0.006 * (high - low), 0.0, height - terrain.sea_level);
        colour = colour.mix(SAND, 0.7 * beach);
        colour = self.covered(colour, at);
        lit(colour, light(rise) + (0.9 * crest * self.exaggeration).clamp(-0.15, 0.15))
    }

    fn covered(&self, mut colour: Colour, at: Point) -> Colour {
        let Terrain { raster, cover: cells, land_index, features, .. } = self.terrain;
        let in_shapes = SAMPLES.map(|offset| {
            land_index.at(at + offset * self.scale).map(|area| features.areas[area].cover).max()
        });
        // Close up, a little noise in the position hides the steps between cells.
        let close_up = ease(0.6, 0.2, self.scale / raster.cell[0]);
        let waver =
            |noise: Noise| noise.at(at) * 0.4 * close_up * raster.cell[0].min(raster.cell[1]);
        let wavered = if close_up > 0.0 { at + self.waver.map(waver).into() } else { at };
        let in_cells = raster.around(wavered).map(|cell| cells[cell]);
        let blur = (0.6 * self.scale / raster.cell[0]).clamp(0.04, 0.5);
        for (cover, [dark, light], opacity) in COVERS {
            if in_cells.contains(&cover) || in_shapes.contains(&Some(cover)) {
                let grain = self.grain.at(at);

                let of_cells = raster.blend(wavered, |cell| f64::from(cells[cell] == cover));
                let of_cells = ease(0.5 - blur, 0.5 + blur, of_cells * (1.0 + 0.3 * grain));
                let of_shapes =
                    in_shapes.iter().filter(|it| **it == Some(cover)).count() as f64 / 4.0;
                colour = colour
                    .mix(dark.mix(light, 0.5 + 0.55 * grain), opacity * of_cells.max(of_shapes));
            }
        }
        colour
    }
}

/// How much more light than level ground a slope gets from a sun in the north-west.
fn light(rise: Point) -> f64 {
    (0.62 * (rise.x - rise.y) + 0.85) / libm::sqrt(1.0 + rise.dot(rise)) - 0.85
}

fn lit(colour: Colour, light: f64) -> Colour {
    match light < 0.0 {
        true => colour.mix(colour.through(SHADOW), -0.95 * light),
        false => colour.mix(SUNLIGHT, 0.75 * light),
    }
}

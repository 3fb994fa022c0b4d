//! A shaded-relief picture of a terrain, and simple marks on top of it.

mod colour;
mod ground;
mod lines;
mod shore;
mod stroke;

use alloc::vec::Vec;
use core::fmt;

use alife_core::Point;

use self::stroke::Stroke;
use crate::builder::COORDINATES;
use crate::error::check_range;
use crate::parallel::tabulate;
use crate::{Error, Terrain};

const MAX_PIXELS_A_SIDE: u32 = 16_384;

/// Which part of the map a picture shows.
#[derive(Debug, Clone, Copy, PartialEq)]
struct View {
    width: usize,
    height: usize,
    north_west: Point,
    /// Metres to a pixel, which is square.
    scale: f64,
}

impl View {
    fn pixel_at(&self, at: Point) -> Point {
        Point::new(at.x - self.north_west.x, self.north_west.y - at.y) * (1.0 / self.scale)
    }

    fn centre_of(&self, pixel: usize) -> Point {
        let (column, row) = ((pixel % self.width) as f64, (pixel / self.width) as f64);
        self.north_west + Point::new(column + 0.5, -row - 0.5) * self.scale
    }
}

/// Shaded relief with water, woods, towns and roads, north up. The colours are quiet, so that
/// whatever is drawn on top stands out.
///
/// ```
/// use alife_terrain::{Picture, Point, Terrain};
///
/// let mut picture = Picture::of(&Terrain::flat(2000.0, 1000.0).build()?, 64)?;
/// picture.draw_dot(Point::new(500.0, 500.0), 5.0, [255, 0, 0]);
/// assert_eq!((picture.width(), picture.height()), (64, 32));
/// assert!(picture.rgb().chunks(3).any(|pixel| pixel == [255, 0, 0]));
/// # Ok::<(), alife_terrain::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Picture {
    view: View,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The whole map, with that many pixels along its longer side.
    ///
    /// # Errors
    /// If `pixels` is not from 1 to 16,384.
    pub fn of(terrain: &Terrain, pixels: u32) -> Result<Self, Error> {
        Self::window(terrain, Point::default(), terrain.size(), pixels)
    }

    /// The rectangle between two corners, with that many pixels along its longer side, up to
    /// 16,384. Whatever lies off the map is grey.
    ///
    /// # Errors
    /// If `pixels` is out of range, a corner is not a number, or the corners are under a millimetre
    /// apart.
    pub fn window(
        terrain: &Terrain,
        corner: Point,
        opposite: Point,
        pixels: u32,
    ) -> Result<Self, Error> {
        let sides = [1.0, MAX_PIXELS_A_SIDE.into()];
        check_range(pixels.into(), sides, || "the picture's size in pixels".into())?;
        for coordinate in [corner.x, corner.y, opposite.x, opposite.y] {
            check_range(coordinate, COORDINATES, || "a corner of the picture".into())?;
        }
        let [across, down] = (opposite - corner).as_dvec2().abs().to_array();
        let longer = across.max(down);
        check_range(longer, [0.001, COORDINATES[1]], || "the picture's size in metres".into())?;
        let scale = longer / f64::from(pixels);
        let [width, height] = [across, down].map(|side| ((side / scale + 0.5) as usize).max(1));
        let north_west = Point::new(corner.x.min(opposite.x), corner.y.max(opposite.y));
        let view = View { width, height, north_west, scale };

        let painter = ground::Painter::new(terrain, scale);
        let pixels =
            tabulate(width * height, |pixel| painter.colour(view.centre_of(pixel)).bytes());
        let mut picture = Self { view, pixels };
        lines::draw(&mut picture, terrain, &painter);
        Ok(picture)
    }

    /// Pixels from left to right.
    pub fn width(&self) -> u32 {
        self.view.width as u32
    }

    /// Pixels from top to bottom.
    pub fn height(&self) -> u32 {
        self.view.height as u32
    }

    /// Red, green and blue for each pixel, row by row from the top left.
    pub fn rgb(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The same, to draw on.
    pub fn rgb_mut(&mut self) -> &mut [u8] {
        self.pixels.as_flattened_mut()
    }

    /// How many metres one pixel is across.
    pub fn metres_per_pixel(&self) -> f64 {
        self.view.scale
    }

    /// Where a map point falls, in pixels right of and below the top left corner.
    pub fn pixel_at(&self, at: Point) -> [f64; 2] {
        self.view.pixel_at(at).into()
    }

    /// Draws a smooth line, so many pixels wide, through map points. NaN and infinity are skipped.
    pub fn draw_line(&mut self, points: &[Point], pixels: f64, colour: [u8; 3]) {
        let mut stroke = Stroke::new(self.view);
        stroke.add(points, pixels);
        stroke.paint(&mut self.pixels, colour.into(), |_| 1.0);
    }

    /// Draws a dot, so many pixels across, at a map point.
    pub fn draw_dot(&mut self, at: Point, pixels: f64, colour: [u8; 3]) {
        self.draw_line(&[at, at], pixels, colour);
    }

    /// The picture as a PNG file. Needs the `png` feature.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_color(png::ColorType::Rgb);
        // A vector takes any write, and the size was checked when the picture was made.
        let written = encoder.write_header().and_then(|mut file| file.write_image_data(self.rgb()));
        debug_assert!(written.is_ok());
        bytes
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("view", &self.view).finish_non_exhaustive()
    }
}

//! Smooth lines of any width.

use alloc::vec::Vec;

use alife_core::Point;

use super::View;
use super::colour::Colour;
use crate::builder::COORDINATES;

/// Lines of one colour. They are gathered before they are painted, so that joints are no darker.
pub(super) struct Stroke {
    view: View,
    /// For each row, the columns that lines touch and how much of each they cover.
    rows: Vec<Vec<(u16, u8)>>,
}

impl Stroke {
    pub(super) fn new(view: View) -> Self {
        Self { view, rows: alloc::vec![Vec::new(); view.height] }
    }

    pub(super) fn add(&mut self, points: &[Point], width: f64) {
        // A line thinner than a pixel is drawn a pixel wide and fainter.
        let (reach, strength) = (width.max(1.0) / 2.0 + 0.5, width.clamp(0.0, 1.0));
        let is_usable = |at: &Point| at.x.abs() + at.y.abs() <= COORDINATES[1];
        let within = |low: f64, high: f64, count: usize| {
            (low - reach) as usize..((high + reach + 1.0) as usize).min(count)
        };
        for pair in points.windows(2).filter(|pair| pair.iter().all(is_usable)) {
            let (from, to) = (self.view.pixel_at(pair[0]), self.view.pixel_at(pair[1]));
            for row in within(from.y.min(to.y), from.y.max(to.y), self.view.height) {
                let y = row as f64 + 0.5;
                let x_at =
                    |y: f64| from.lerp(to, ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)).x;
                let (a, b) = if from.y == to.y {
                    (from.x, to.x)
                } else {
                    (x_at(y - reach), x_at(y + reach))
                };
                for column in within(a.min(b), a.max(b), self.view.width) {
                    let away = Point::new(column as f64 + 0.5, y).distance_to_segment(from, to);
                    let cover = ((reach - away).min(1.0) * strength * 255.0) as u8;
                    if cover > 0 {
                        self.rows[row].push((column as u16, cover));
                    }
                }
            }
        }
    }

    /// Paints the lines, as opaque at each map point as `opacity` says.
    pub(super) fn paint(
        self,
        pixels: &mut [[u8; 3]],
        colour: Colour,
        opacity: impl Fn(Point) -> f64,
    ) {
        for (row, mut touched) in self.rows.into_iter().enumerate() {
            touched.sort_unstable_by_key(|(column, cover)| (*column, u8::MAX - cover));
            touched.dedup_by_key(|(column, _)| *column);
            for (column, cover) in touched {
                let pixel = row * self.view.width + usize::from(column);
                let share = f64::from(cover) / 255.0 * opacity(self.view.centre_of(pixel));
                pixels[pixel] = Colour::from(pixels[pixel]).mix(colour, share).bytes();
            }
        }
    }
}

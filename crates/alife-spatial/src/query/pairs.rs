//! All pairs of points that are close to each other.

use core::ops::ControlFlow::Continue;

use super::{Found, PIECE, Scratch};
use crate::Grid;
use crate::kernel::Filter;
use crate::shape::{Circle, Rect, Shape};

impl Grid {
    /// Visits the ids of each two points within `radius` of each other whose masks both share a bit
    /// with `mask`. Each pair comes once, either way round.
    pub fn for_each_pair(&self, radius: f32, mask: u32, mut visit: impl FnMut(u32, u32)) {
        let Some(Circle { squared_radius, .. }) = Circle::new([0.0; 2], radius) else { return };
        let mut ids: Scratch = [0; _];
        let mut join = |first: Found, second: Found| {
            let (others, others_mask) =
                (self.run(second.bucket), self.mask_to_test(second.bucket, mask));
            for (index, (centre, bits, id)) in self.run(first.bucket).points().enumerate() {
                let circle = Circle { centre, squared_radius };
                if bits & mask == 0 || !circle.touches(second.area) {
                    continue;
                }
                let filter = Filter { shape: Some(circle), mask: others_mask };
                let done = if first.index == second.index { index + 1 } else { 0 };
                for piece in others.skip(done).pieces(PIECE) {
                    let count = self.scanner.select(piece, filter, &mut ids);
                    ids[..count].iter().for_each(|other| visit(id, *other));
                }
            }
        };
        let everywhere = self.layout.cells_in(Rect::at([0.0; 2]).widened(f32::INFINITY));
        // The visitor never breaks, so the result says nothing.
        let _ = self.walk(
            everywhere,
            mask,
            |_| true,
            |first| {
                let cells = self.layout.cells_in(first.area.widened(libm::sqrtf(squared_radius)));
                let touches = |area| first.area.squared_gap(area) <= squared_radius;
                self.walk(cells, mask, touches, |second| {
                    if second.index >= first.index {
                        join(first, second);
                    }
                    Continue(())
                })
            },
        );
    }
}

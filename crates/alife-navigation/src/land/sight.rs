//! Whether a straight leg can be taken.

use alife_core::Point;

use super::Land;
use super::mask::Subgrid;
use crate::Bounds;
use crate::frame::{Cell, Window};

/// A leg that passes this near a corner of the grid, in metres, touches all four cells there.
pub(super) const GRAZE: f64 = 0.02;

impl Land<'_> {
    /// The mean cost of the cells along a leg, in which a closed one counts for nothing.
    pub(super) fn mean_cost(&self, from: Point, to: Point) -> f64 {
        let mut cost = 0.0;
        self.frame.trace(from, to, |cell, enters, leaves| {
            self.spend(1);
            cost += f64::from(self.surface_cost(cell)) * (leaves - enters);
            true
        });
        cost
    }

    /// Whether a leg is no longer than the way to a berth may be, and meets neither water nor a block.
    pub(crate) fn is_a_short_step(&self, from: Point, to: Point) -> bool {
        from.distance(to) <= 2.0 * self.slack()
            && !self.ground.edits.blocks_leg(from, to)
            && self.is_dry(from, to)
    }

    /// Whether a leg keeps to open ground, in cells that cost at most `dearest`.
    pub(crate) fn costs_at_most(&self, from: Point, to: Point, dearest: u16) -> bool {
        if dearest == u16::MAX && self.is_all_plain(from, to) {
            return true;
        }
        let graze = GRAZE / from.distance(to);
        self.frame.trace(from, to, |cell, enters, leaves| {
            self.spend(1);
            let part = || [enters, leaves].map(|share| from.lerp(to, share));
            let is_open_around = |[from, to]: [Point; 2]| {
                let mut cells = self.frame.window(Bounds::around(from, to).grown(GRAZE)).cells();
                cells.all(|cell| self.is_open_within(cell, [from, to]))
            };
            let is_open = match leaves - enters > graze {
                true => self.foothold(cell).is_plain() || self.is_open_within(cell, part()),
                false => is_open_around(part()),
            };
            is_open && (dearest == u16::MAX || self.surface_cost(cell) <= dearest)
        })
    }

    /// Whether all the cells that a leg passes or grazes are plain. It reads them a column or a row
    /// at a time, which has fewer branches to mispredict than tracing the leg has.
    pub(super) fn is_all_plain(&self, from: Point, to: Point) -> bool {
        let (frame, per_metre) = (self.frame, 1.0 / self.frame.cell);
        let is_tall = (to.y - from.y).abs() > (to.x - from.x).abs();
        // From here on `x` is the axis along which the leg goes furthest, and rises.
        let turned = |at: Point| if is_tall { Point::new(at.y, at.x) } else { at } * per_metre;
        let (mut first, mut last) = (turned(from), turned(to));
        if last.x < first.x {
            (first, last) = (last, first);
        }
        let columns = frame.columns as usize;
        let ([x_stride, y_stride], [width, height]) = match is_tall {
            true => ([columns, 1], [frame.rows, frame.columns]),
            false => ([1, columns], [frame.columns, frame.rows]),
        };
        let graze = GRAZE * per_metre;
        let lean = (last.y - first.y) / (last.x - first.x).max(f64::MIN_POSITIVE);
        let reach = lean.abs() / 2.0 + 2.0 * graze;
        let (lowest, highest) = (first.y.min(last.y) - graze, first.y.max(last.y) + graze);
        let row = |y: f64| (y.clamp(lowest, highest) as u32).min(height - 1) as usize;
        let [start, end] = [first.x - graze, last.x + graze].map(|x| (x as u32).min(width - 1));
        let cells = &self.layer.footholds.cells;
        let is_plain = (start..end + 1).all(|x| {
            let middle = first.y + (f64::from(x) + 0.5 - first.x) * lean;
            let (low, high) = (row(middle - reach), row(middle + reach));
            let is_plain = |y: usize| cells[x as usize * x_stride + y * y_stride].is_plain();
            is_plain(low) & is_plain(high) & is_plain(low.midpoint(high))
        });
        self.spend(if is_plain { u64::from(end - start) / 2 + 1 } else { 1 });
        is_plain
    }

    /// Whether all the cells of a window are plain.
    pub(super) fn is_plain_within(&self, window: Window) -> bool {
        self.spend(window.count() as u64 / 32);
        (window.first[1]..=window.last[1]).fold(true, |is_plain, y| {
            let row = &self.layer.footholds.cells[self.frame.index([window.first[0], y])..];
            row[..window.columns()].iter().fold(is_plain, |is_plain, it| is_plain & it.is_plain())
        })
    }

    /// Whether a leg within a cell keeps to open ground.
    fn is_open_within(&self, cell: Cell, [from, to]: [Point; 2]) -> bool {
        self.foothold(cell).is_plain()
            || self.detail(cell).is_some_and(|detail| {
                self.spend(8);
                detail.holds_leg(Subgrid::of(self.frame, cell), from, to)
            })
    }
}

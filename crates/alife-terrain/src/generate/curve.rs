//! Turns a walk from cell to cell into a curve.

use alloc::vec::Vec;

use alife_core::Point;

use crate::raster::Raster;

/// A curve with the same ends, eased that many times and then with its corners cut.
pub(super) fn through(raster: &Raster, cells: &[usize], easings: u32) -> Vec<Point> {
    let mut points: Vec<Point> = cells.iter().map(|cell| raster.centre(*cell)).collect();
    for _ in 0..easings {
        let before = points.clone();
        for (point, around) in points.iter_mut().skip(1).zip(before.windows(3)) {
            *point = around[1].lerp(around[0].lerp(around[2], 0.5), 0.5);
        }
    }
    let mut curve: Vec<Point> = points.first().copied().into_iter().collect();
    for around in points.windows(3) {
        curve.extend([around[1].lerp(around[0], 0.25), around[1].lerp(around[2], 0.25)]);
    }
    curve.extend(points.last());
    straighten(&curve, raster.cell[0] / 50.0)
}

/// Leaves out each point that lies within `slack` of the straight way past it.
fn straighten(curve: &[Point], slack: f64) -> Vec<Point> {
    let (mut kept, mut anchor) = (Vec::from(&curve[..curve.len().min(1)]), 0);
    for next in 2..curve.len() {
        let strays = |at: &Point| at.distance_to_segment(curve[anchor], curve[next]) > slack;
        if curve[anchor + 1..next].iter().any(strays) {
            anchor = next - 1;
            kept.push(curve[anchor]);
        }
    }
    kept.extend(curve.last());
    kept
}

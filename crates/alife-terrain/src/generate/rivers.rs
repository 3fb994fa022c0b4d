//! Draws rivers where enough water gathers.

use super::drainage::Drainage;
use super::{Channel, Land, curve};
use crate::River;

/// How many cells must drain through one for a stream to start there.
const SPRING: u32 = 350;
/// From this order up, a river is too deep to wade and deep enough for boats.
const DEEP_ORDER: u32 = 4;

/// A stream's order rises by one for each doubling of the land that it drains.
fn order(catchment: u32) -> Option<u32> {
    (catchment / SPRING).checked_ilog2()
}

pub(super) fn trace(land: &mut Land, drainage: &Drainage) {
    let Drainage { upstream, outlet, catchment } = drainage;
    let flowing =
        || upstream.iter().map(|cell| *cell as usize).filter(|it| catchment[*it] >= SPRING);
    let mut feeders = alloc::vec![0_u8; land.raster.len()];
    // A stretch starts at a spring, at a confluence, and wherever the river widens.
    let mut starts = alloc::vec![true; land.raster.len()];
    for cell in flowing() {
        let below = outlet[cell] as usize;
        feeders[below] += 1;
        let is_mouth = outlet[below] as usize == below;
        starts[below] =
            is_mouth || feeders[below] > 1 || order(catchment[cell]) != order(catchment[below]);
    }
    for start in flowing().filter(|cell| starts[*cell]) {
        let order = order(catchment[start]).unwrap_or_default();
        let mut cells = alloc::vec![start];
        loop {
            let cell = cells[cells.len() - 1];
            land.channels[cell] = if order < DEEP_ORDER { Channel::Shallow } else { Channel::Deep };
            cells.push(outlet[cell] as usize);
            if starts[outlet[cell] as usize] {
                break;
            }
        }
        let scale = libm::sqrt(land.cell() / 30.0);
        let (width, depth) = match order.checked_sub(DEEP_ORDER) {
            None => ((2.0 + f64::from(order)) * scale, 0.2 + 0.05 * f64::from(order)),
            Some(over) => {
                ((14.0 + 6.0 * f64::from(over)) * scale.max(0.8), 2.0 + 0.5 * f64::from(over))
            }
        };
        let points = curve::through(&land.raster, &cells, 1);
        land.features.rivers.push(River { points, width, depth });
    }
}

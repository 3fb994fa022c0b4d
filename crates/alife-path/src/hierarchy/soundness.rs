//! Checks the fields of a loaded cluster, a row of cells at a time.

use super::cluster::Cluster;
use super::flood::NOWHERE;
use super::layout::{AREA, SPAN};
use crate::grid::STEPS;
use crate::{BLOCKED, Cell, CostGrid};

/// A bit for each cell of a cluster, with an empty row before and after.
type Cells = [u64; SPAN + 2];

/// Whether legal steps lead from every cell of each portal's piece to that portal, and every other
/// cell leads nowhere.
pub(super) fn fields_lead_to_portals(grid: &CostGrid, cluster: &Cluster, portals: &[Cell]) -> bool {
    let mut open: Cells = [0; SPAN + 2];
    for (y, bits) in (0..).zip(&mut open[1..=SPAN]) {
        let row = grid.row_from(cluster.corner.moved((0, y)), SPAN);
        *bits = row.iter().rfold(0, |bits, &cost| bits << 1 | u64::from(cost != BLOCKED));
    }
    (0..2 * cluster.fields.len()).all(|slot| {
        let Some(steps) = sort_by_step(&cluster.fields[slot / 2], slot % 2 * 4) else {
            return false;
        };
        let mut reached: Cells = [0; SPAN + 2];
        if let Some(portal) = portals.get(slot) {
            reached[(portal.y - cluster.corner.y) as usize + 1] =
                1 << (portal.x - cluster.corner.x);
        }
        let end = reached;
        follow_back(&steps, &open, &mut reached);
        (1..=SPAN).all(|y| {
            let moving = steps[y - 1].iter().fold(0, |all, step| all | step);
            let beside = reached[y] << 1 | reached[y] >> 1 | reached[y - 1] | reached[y + 1];
            moving == reached[y] ^ end[y] && beside & open[y] & !reached[y] == 0
        })
    })
}

/// For each row, the cells that take each step. `None` when some code is no step.
fn sort_by_step(plane: &[u8; AREA], shift: usize) -> Option<[[u64; 8]; SPAN]> {
    const _: () = assert!(NOWHERE == 8);
    let mut steps = [[0; 8]; SPAN];
    for (row, steps) in plane.chunks_exact(SPAN).zip(&mut steps) {
        let bits: [u64; 4] = core::array::from_fn(|bit| {
            let (words, last) = row.as_chunks();
            words.iter().rfold(u64::from(last[0] >> (shift + bit) & 1), |bits, &word| {
                // The product gathers the lowest bit of each byte into the highest byte.
                let lowest = u64::from_le_bytes(word) >> (shift + bit) & 0x0101_0101_0101_0101;
                bits << 8 | lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56
            })
        });
        if bits[3] & (bits[0] | bits[1] | bits[2]) != 0 {
            return None;
        }
        *steps = core::array::from_fn(|step| {
            let agrees = |bit: usize| if step >> bit & 1 == 1 { bits[bit] } else { !bits[bit] };
            (0..4).fold((1 << SPAN) - 1, |cells, bit| cells & agrees(bit))
        });
    }
    Some(steps)
}

/// Adds every cell whose legal steps come to a reached one.
fn follow_back(steps: &[[u64; 8]; SPAN], open: &Cells, reached: &mut Cells) {
    let moved = |bits: u64, dx: i32| bits << 1 >> (1 + dx);
    loop {
        let before = *reached;
        for y in (1..=SPAN).chain((1..=SPAN).rev()) {
            let mut row = reached[y];
            for (step, (dx, dy)) in steps[y - 1].iter().zip(STEPS) {
                let next = y.wrapping_add_signed(dy as isize);
                row |= step & moved(reached[next] & open[y], dx) & open[y] & open[next];
            }
            let (mut east, mut west) = (steps[y - 1][0] & open[y], steps[y - 1][4] & open[y]);
            for by in [1, 2, 4, 8, 16, 32] {
                row |= east & row >> by | west & row << by;
                (east, west) = (east & east >> by, west & west << by);
            }
            reached[y] = row;
        }
        if before == *reached {
            return;
        }
    }
}

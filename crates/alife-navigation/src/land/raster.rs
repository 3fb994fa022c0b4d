//! Draws shapes, blocks and decks onto a cell's subcells.

use std::ops::RangeInclusive;

use alife_core::Point;

use super::mask::{Mask, SIDE, Subgrid};
use crate::ground::Ground;
use crate::{Bounds, Change, Edit, Shape};

/// Shapes are taken to be this many metres larger or smaller, whichever is safe against rounding.
const ROUNDING: f64 = 1e-6;
/// The subcells around a cell in which blocks are drawn too, since clearance reaches in from there.
const MARGIN: i32 = 16;

/// Which subcells of a shape are wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Fill {
    Touched,
    Covered,
}

/// How far west and east a shape reaches between two latitudes.
fn extent(shape: &Shape, south: f64, north: f64) -> Option<[f64; 2]> {
    let (from, to, radius) = shape.spine();
    if let Shape::Rectangle(_) = shape {
        return (from.y <= north && south <= to.y).then_some([from.x, to.x]);
    }
    let (mut west, mut east) = (f64::INFINITY, f64::NEG_INFINITY);
    let mut reach = |x: f64| (west, east) = (west.min(x), east.max(x));
    for end in [from, to] {
        let aside = end.y - end.y.clamp(south, north);
        if aside.abs() <= radius {
            let half = (radius * radius - aside * aside).sqrt();
            reach(end.x - half);
            reach(end.x + half);
        }
    }
    // Between its round ends, the shape reaches furthest where a long edge crosses a latitude.
    let along = to - from;
    if along.y != 0.0 {
        let side = along.perp() * (radius / along.length());
        for (start, y) in
            [from + side, from - side].into_iter().flat_map(|it| [(it, south), (it, north)])
        {
            let share = (y - start.y) / along.y;
            if (0.0..=1.0).contains(&share) {
                reach(start.x + along.x * share);
            }
        }
    }
    (west <= east).then_some([west, east])
}

/// A shape's subcells in one row. Bit `MARGIN` is the cell's first column.
fn row_of(shape: &Shape, grid: Subgrid, y: i32, fill: Fill) -> u64 {
    let south = grid.origin.y + f64::from(y) * grid.side - ROUNDING;
    let north = south + grid.side + 2.0 * ROUNDING;
    let column = |x: f64| (x - grid.origin.x) / grid.side + f64::from(MARGIN);
    // Casting rounds down, and takes whatever lies west of the margin to its first column.
    let columns = match fill {
        Fill::Touched => extent(shape, south, north).map(|[west, east]| {
            [column(west - ROUNDING) as u32, (column(east + ROUNDING) + 1.0) as u32]
        }),
        Fill::Covered => {
            extent(shape, south, south).zip(extent(shape, north, north)).map(|(a, b)| {
                let (west, east) = (a[0].max(b[0]) + ROUNDING, a[1].min(b[1]) - ROUNDING);
                [(column(west) + 1.0) as u32, column(east) as u32]
            })
        }
    };
    let from = |column: u32| u64::MAX.checked_shl(column).unwrap_or(0);
    columns.map_or(0, |[first, end]| from(first) & !from(end))
}

/// The rows of subcells, counted from the cell's first, that a shape may reach into.
fn rows_of(shape: &Shape, grid: Subgrid) -> RangeInclusive<i32> {
    let bounds = shape.bounds();
    let row = |y: f64| ((y - grid.origin.y) / grid.side) as i32;
    // Casting rounds toward zero, so there are two rows to spare.
    row(bounds.low.y).saturating_sub(2)..=row(bounds.high.y).saturating_add(2)
}

pub(super) fn draw(shape: &Shape, grid: Subgrid, fill: Fill) -> Mask {
    let (rows, mut mask) = (rows_of(shape, grid), Mask::EMPTY);
    for (y, bits) in (0..).zip(&mut mask.0).filter(|(y, _)| rows.contains(y)) {
        *bits = (row_of(shape, grid, y, fill) >> MARGIN) as u32;
    }
    mask
}

/// The sides and the diagonals of the square with this south-west corner.
fn outline(corner: Point, side: f64) -> [[Point; 2]; 6] {
    let [a, b, c, d] =
        [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]].map(|it| corner + it.into());
    [[a, c], [b, d], [a, b], [b, c], [c, d], [d, a]]
}

/// The subcells that a block touches, or comes within `clearance` metres of. `edits` are those near
/// the cell, oldest first.
pub(super) fn blocked(ground: Ground<'_>, edits: &[&Edit], grid: Subgrid, clearance: f64) -> Mask {
    let reach = ((clearance / grid.side + ROUNDING) as i32).min(MARGIN);
    let size = Point::new(grid.side, grid.side) * f64::from(SIDE);
    let near = Bounds { low: grid.origin, high: grid.origin + size };
    let near = near.grown(f64::from(reach + 1) * grid.side);
    let blocks = edits.iter().filter(|it| it.change == Change::Block && it.shape.meets(near));
    let rows = blocks.map(|edit| rows_of(&edit.shape, grid).into_inner());
    let Some((first, last)) = rows.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Mask::EMPTY;
    };
    let mut mask = Mask::EMPTY;
    for y in first.max(-reach)..=last.min(SIDE as i32 + reach - 1) {
        let row = blocked_row(ground, edits, grid, y);
        for north in (-reach..=reach).filter(|_| row != 0) {
            let across = (reach * reach - north * north).isqrt();
            let wider = (1..=across).fold(row, |wider, step| wider | row << step | row >> step);
            if let Some(bits) = usize::try_from(y + north).ok().and_then(|y| mask.0.get_mut(y)) {
                *bits |= (wider >> MARGIN) as u32;
            }
        }
    }
    mask
}

fn blocked_row(ground: Ground<'_>, edits: &[&Edit], grid: Subgrid, y: i32) -> u64 {
    let (mut blocked, mut partly_cleared) = (0, 0);
    for edit in edits {
        let row = |fill| row_of(&edit.shape, grid, y, fill);
        match edit.change {
            Change::Block => {
                let touched = row(Fill::Touched);
                (blocked, partly_cleared) = (blocked | touched, partly_cleared & !touched);
            }
            Change::Clear if blocked != 0 => {
                blocked &= !row(Fill::Covered);
                partly_cleared |= row(Fill::Touched);
            }
            Change::Clear | Change::DestroyBridge | Change::BuildBridge => {}
            _ => {}
        }
    }
    // A door that is only as deep as its wall covers none of the subcells on the wall's faces.
    let mut doubted = blocked & partly_cleared;
    while doubted != 0 {
        let column = doubted.trailing_zeros() as i32;
        doubted &= doubted - 1;
        let corner = grid.origin + Point::new((column - MARGIN).into(), y.into()) * grid.side;
        if !outline(corner, grid.side).iter().any(|[a, b]| ground.edits.blocks_leg(*a, *b)) {
            blocked &= !(1 << column);
        }
    }
    blocked
}

/// The subcells that built bridges cover.
pub(super) fn deck(edits: &[&Edit], grid: Subgrid) -> Mask {
    edits.iter().fold(Mask::EMPTY, |deck, edit| match edit.change {
        Change::BuildBridge => deck.with(draw(&edit.shape, grid, Fill::Covered)),
        Change::Clear | Change::DestroyBridge if !deck.is_empty() => {
            deck.without(draw(&edit.shape, grid, Fill::Touched))
        }
        Change::Block | Change::Clear | Change::DestroyBridge => deck,
        _ => deck,
    })
}

/// Those of the `doubted` subcells that turn out to be dry, such as where a deck meets a bank.
pub(super) fn dry_among(doubted: Mask, ground: Ground<'_>, grid: Subgrid, wading: f64) -> Mask {
    let mut dry = Mask::EMPTY;
    for subcell in doubted.subcells() {
        let legs = outline(grid.corner(subcell), grid.side);
        if legs.iter().all(|[from, to]| ground.is_dry(wading, *from, *to)) {
            dry.add_square(subcell, 1);
        }
    }
    dry
}

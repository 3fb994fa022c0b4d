//! Which subcells of a cell on a shore are clear of the sea and the lakes.

use alife_terrain::Terrain;

use super::mask::{Mask, SIDE, Subcell, Subgrid};

/// A shore is first followed in squares of so many subcells, eight to a cell's side.
const SQUARE: u32 = 4;
/// Masks of those squares, a bit to each, without their first or their last column.
const NOT_WEST: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_EAST: u64 = 0x7f7f_7f7f_7f7f_7f7f;
/// The squares along the cell's sides.
const RIM: u64 = 0xff81_8181_8181_81ff;

/// Some squares and the eight around each.
fn grown(squares: u64) -> u64 {
    let wider = squares | (squares << 1 & NOT_WEST) | (squares >> 1 & NOT_EAST);
    wider | wider << 8 | wider >> 8
}

struct ShoreSampler<'a> {
    terrain: &'a Terrain,
    grid: Subgrid,
    dry: Mask,
    /// The squares that the shore runs through.
    shore: u64,
}

/// Wide land is mapped square by square. Only thin land is sampled subcell by subcell.
pub(super) fn dry_subcells(terrain: &Terrain, grid: Subgrid) -> Mask {
    let mut sounding = ShoreSampler { terrain, grid, dry: Mask::EMPTY, shore: 0 };
    sounding.quarters([0, 0], SIDE, SQUARE);
    let corner = |square: u32| [square % 8 * SQUARE, square / 8 * SQUARE];
    let is_dry = |square: &u32| sounding.dry.has(corner(*square));
    let dry = (0..64).filter(is_dry).fold(0_u64, |dry, square| dry | 1 << square);
    let pairs = dry & dry >> 1 & NOT_EAST;
    let blocks = pairs & pairs >> 8;
    let broad = blocks | blocks << 1 | blocks << 8 | blocks << 9;
    // Thin land is followed to where it joins wide land, which may be in a square on the rim.
    let mut thin = sounding.shore & (grown(grown(sounding.shore & !grown(broad))) | RIM);
    // Two pieces of wide land may be joined by a short neck.
    let mut rest = sounding.dry;
    if rest.take_piece().is_some() && !rest.is_empty() {
        thin = sounding.shore;
    }
    for square in (0..64).filter(|square| thin >> square & 1 == 1) {
        sounding.quarters(corner(square), SQUARE, 1);
    }
    sounding.dry
}

impl ShoreSampler<'_> {
    fn quarters(&mut self, [x, y]: Subcell, side: u32, finest: u32) {
        let half = side / 2;
        for first in [[x, y], [x + half, y], [x, y + half], [x + half, y + half]] {
            let [low, high] = [first, first.map(|it| it + half)].map(|it| self.grid.corner(it));
            let [least, greatest] = self.terrain.still_depth_range(low, high);
            if greatest <= 0.0 {
                self.dry.add_square(first, half);
            } else if least <= 0.0 && half > finest {
                self.quarters(first, half, finest);
            } else if least <= 0.0 {
                self.shore |= 1 << (first[1] / SQUARE * 8 + first[0] / SQUARE);
            }
        }
    }
}

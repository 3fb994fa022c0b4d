//! Asks the depths where a boat fits: open water in large squares, and banks cell by cell.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, UVec2};

use super::channel::Banks;
use super::tile::{SIDE, WetCells, bit_range};
use super::{Boat, Channel, DepthRangeFn, Depths, Error};
use crate::threads::map_each;

/// The most tiles that hold a bank, which take about a kilobyte each.
pub(super) const MOST_BANKS: usize = 1 << 20;
/// Added to the clearance, in metres, so that rounding never eats into it.
const ROUNDING: f64 = 1e-3;
/// The most tiles along a square that is asked about, since sources may scan it.
const BLOCK: u32 = 8;
/// Rows of blocks are shared among threads so many at a time, and the banks counted in between.
const ROWS_AT_ONCE: u32 = 32;

/// Rectangles that together cover a disc of radius 1, as their half-widths and half-heights. None
/// reaches more than 1.09 from the centre towards a corner of the grid. Those that fail most come first.
const DISC: [[f64; 2]; 8] = [
    [0.8315, 0.7072],
    [0.7072, 0.8315],
    [1.0, 0.1951],
    [0.1951, 1.0],
    [0.9239, 0.5556],
    [0.5556, 0.9239],
    [0.9808, 0.3827],
    [0.3827, 0.9808],
];
/// The half-side of a square within that disc.
const WITHIN_DISC: f64 = 0.7;

/// How much of a tile a boat fits in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Nowhere,
    InPart,
    Everywhere,
}

/// What soundings found, tile by tile.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Soundings {
    pub(super) tiles: [u32; 2],
    pub(super) fits: Vec<Fit>,
    /// The tiles that it fits in part of.
    pub(super) banks: BTreeMap<u32, WetCells>,
}

/// One boat on one map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct DepthSampler {
    pub(super) boat: Boat,
    pub(super) origin: DVec2,
    pub(super) size: DVec2,
}

impl Soundings {
    fn dry(tiles: [u32; 2]) -> Self {
        Self {
            tiles,
            fits: vec![Fit::Nowhere; (tiles[0] * tiles[1]) as usize],
            banks: BTreeMap::new(),
        }
    }

    pub(super) fn of_map(
        sampler: &DepthSampler,
        depths: &(impl Depths + Sync + ?Sized),
        tiles: [u32; 2],
    ) -> Result<Self, Error> {
        let mut whole = Self { tiles, fits: Vec::new(), banks: BTreeMap::new() };
        for south in (0..tiles[1]).step_by((ROWS_AT_ONCE * BLOCK) as usize) {
            let count = (tiles[1] - south).div_ceil(BLOCK).min(ROWS_AT_ONCE);
            let bands = map_each(count as usize, |(), band| {
                let south = south + band as u32 * BLOCK;
                sampler.sound(depths, [0, south], [tiles[0], tiles[1].min(south + BLOCK)])
            });
            for band in bands {
                let first = whole.fits.len() as u32;
                whole.fits.extend(band.fits);
                whole.banks.extend(band.banks.into_iter().map(|(tile, bits)| (first + tile, bits)));
            }
            if whole.banks.len() > MOST_BANKS {
                return Err(Error::TooIntricate);
            }
        }
        Ok(whole)
    }

    pub(super) fn index(&self, [x, y]: [u32; 2]) -> u32 {
        y * self.tiles[0] + x
    }

    /// Puts new soundings in from the tile `first` on, and says whether they differ.
    pub(super) fn patch(&mut self, first: [u32; 2], mut patch: Self) -> bool {
        let mut changed = false;
        for (at, fit) in (0..).zip(patch.fits) {
            let tile = self.index([first[0] + at % patch.tiles[0], first[1] + at / patch.tiles[0]]);
            let bits = patch.banks.remove(&at);
            changed |= core::mem::replace(&mut self.fits[tile as usize], fit) != fit;
            changed |= self.banks.remove(&tile) != bits;
            self.banks.extend(bits.map(|bits| (tile, bits)));
        }
        changed
    }
}

impl DepthSampler {
    pub(super) fn in_metres(&self, at: DVec2) -> DVec2 {
        self.origin + at * self.boat.detail
    }

    /// The tiles from `first` up to `end`, as a map of their own.
    pub(super) fn sound(
        &self,
        depths: &(impl Depths + ?Sized),
        first: [u32; 2],
        end: [u32; 2],
    ) -> Soundings {
        let mut found = Soundings::dry([0, 1].map(|axis| end[axis].saturating_sub(first[axis])));
        if !found.fits.is_empty() {
            self.sound_tiles(depths, first, end, &mut |[x, y], bits| {
                let tile = found.index([x - first[0], y - first[1]]);
                if *bits == WetCells::FULL {
                    found.fits[tile as usize] = Fit::Everywhere;
                } else if *bits != WetCells::EMPTY {
                    found.fits[tile as usize] = Fit::InPart;
                    found.banks.insert(tile, bits.clone());
                }
            });
        }
        found
    }

    /// Tells `wet` of each tile that may hold a cell that the boat fits in.
    fn sound_tiles(
        &self,
        depths: &(impl Depths + ?Sized),
        first: [u32; 2],
        end: [u32; 2],
        wet: &mut impl FnMut([u32; 2], &WetCells),
    ) {
        let count = [end[0] - first[0], end[1] - first[1]];
        let cells = [first, end].map(|tile| tile.map(|tile| tile * SIDE));
        let asks = count[0].max(count[1]) <= BLOCK;
        match asks.then(|| self.fit(&|low, high| depths.depth_range(low, high), cells)) {
            Some(Fit::Nowhere) => {}
            Some(Fit::Everywhere) => {
                (first[1]..end[1])
                    .for_each(|y| (first[0]..end[0]).for_each(|x| wet([x, y], &WetCells::FULL)));
            }
            _ if count == [1, 1] => wet(first, &self.sound_bank(depths, cells)),
            _ => {
                let axis = usize::from(count[1] > count[0]);
                let (mut first_end, mut second) = (end, first);
                second[axis] += count[axis] / 2;
                first_end[axis] = second[axis];
                self.sound_tiles(depths, first, first_end, wet);
                self.sound_tiles(depths, second, end, wet);
            }
        }
    }

    /// The cells of one tile that the boat fits in.
    fn sound_bank(&self, depths: &(impl Depths + ?Sized), cells: [[u32; 2]; 2]) -> WetCells {
        let [low, high] = self.swept(cells, [1.0; 2]);
        // A boat needs no clearance beyond the map's edge, which only the soundings allow for.
        let is_inside = DVec2::from(low).cmpgt(self.origin).all()
            && DVec2::from(high).cmplt(self.origin + self.size).all();
        if let Some(channels) = is_inside.then(|| depths.channels(low, high)).flatten() {
            return self.fit_in_channels(&channels, cells[0]);
        }
        let mut bits = WetCells::EMPTY;
        depths.with_area(low, high, &mut |range| {
            self.sound_quarters(range, cells[0], SIDE, &mut bits)
        });
        bits
    }

    /// Finds the cells that [`fits_in_cell`](Self::fits_in_cell) would, a whole row at a time.
    fn fit_in_channels(&self, channels: &[Channel], corner: [u32; 2]) -> WetCells {
        let corner = self.origin + self.offset_of(corner);
        let deep = channels.iter().filter(|channel| channel.depth > self.boat.draught);
        let deep: Vec<Banks> = deep.map(|channel| Banks::new(channel, corner)).collect();
        let (detail, per_metre) = (self.boat.detail, 1.0 / self.boat.detail);
        let whole_cells = |cells: f64| cells.clamp(0.0, SIDE.into()) as u32;
        // The cells of a row that lie in one channel, with some shares of the clearance around them.
        let deep_cells = |y: u32, shares: [f64; 2]| {
            let margin = self.boat.clearance * DVec2::from(shares) + ROUNDING;
            let south = f64::from(y) * detail - margin.y;
            let north = f64::from(y + 1) * detail + margin.y;
            let mut row = 0;
            for [west, east] in deep.iter().filter_map(|banks| banks.between(south, north)) {
                let first = SIDE - whole_cells(f64::from(SIDE) - (west + margin.x) * per_metre);
                let end = whole_cells((east - margin.x) * per_metre);
                row |= if first < end { bit_range(first, end - 1) } else { 0 };
            }
            row
        };
        let mut bits = WetCells::EMPTY;
        for (y, row) in (0..).zip(&mut bits.0) {
            *row = deep_cells(y, [WITHIN_DISC; 2]);
            let sure = if *row == 0 { 0 } else { deep_cells(y, [1.0; 2]) };
            for shares in DISC {
                if *row == sure {
                    break;
                }
                *row &= deep_cells(y, shares);
            }
        }
        bits
    }

    fn sound_quarters(
        &self,
        range: DepthRangeFn<'_>,
        corner: [u32; 2],
        side: u32,
        bits: &mut WetCells,
    ) {
        let half = side / 2;
        for [east, north] in [[0, 0], [half, 0], [0, half], [half, half]] {
            let first = [corner[0] + east, corner[1] + north];
            let fit = match half {
                1 if self.fits_in_cell(range, first) => Fit::Everywhere,
                1 => Fit::Nowhere,
                2 if !self.may_fit_around(range, first.map(|cell| cell + 1)) => Fit::Nowhere,
                _ => self.fit(range, [first, first.map(|cell| cell + half)]),
            };
            match fit {
                Fit::Everywhere => {
                    let [x, y] = first.map(|cell| cell % SIDE);
                    let rows = &mut bits.0[y as usize..(y + half) as usize];
                    rows.iter_mut().for_each(|row| *row |= bit_range(x, x + half - 1));
                }
                Fit::InPart => self.sound_quarters(range, first, half, bits),
                Fit::Nowhere => {}
            }
        }
    }

    fn is_deep(&self, range: DepthRangeFn<'_>, cells: [[u32; 2]; 2], shares: [f64; 2]) -> bool {
        let [low, high] = self.swept(cells, shares);
        range(low, high)[0] > self.boat.draught
    }

    /// Whether the boat could fit in any of the four cells around a corner.
    fn may_fit_around(&self, range: DepthRangeFn<'_>, corner: [u32; 2]) -> bool {
        self.is_deep(range, [corner; 2], [WITHIN_DISC; 2])
    }

    /// Whether the boat fits all over one cell. Its clearance is round: as a square, it would need
    /// two fifths more of a channel that runs aslant.
    fn fits_in_cell(&self, range: DepthRangeFn<'_>, cell: [u32; 2]) -> bool {
        let cells = [cell, cell.map(|cell| cell + 1)];
        let is_on_map = self.offset_of(cells[1]).cmple(self.size).all();
        let is_deep = |shares| self.is_deep(range, cells, shares);
        is_on_map
            && is_deep([WITHIN_DISC; 2])
            && (is_deep([1.0; 2]) || DISC.into_iter().all(is_deep))
    }

    /// Where the boat fits in a rectangle of cells. It says `InPart` whenever it cannot be sure.
    #[inline]
    fn fit(&self, range: DepthRangeFn<'_>, cells: [[u32; 2]; 2]) -> Fit {
        let [low, high] = cells.map(|cell| self.offset_of(cell));
        if low.cmpge(self.size).any() {
            return Fit::Nowhere;
        }
        let swept = self.swept(cells, [1.0; 2]);
        let [least, greatest] = range(swept[0], swept[1]);
        if least > self.boat.draught && high.cmple(self.size).all() {
            Fit::Everywhere
        } else if greatest > self.boat.draught {
            Fit::InPart
        } else {
            Fit::Nowhere
        }
    }

    /// The part of the map within some shares of the clearance, east and north, of some cells.
    #[inline]
    fn swept(&self, [first, end]: [[u32; 2]; 2], shares: [f64; 2]) -> [[f64; 2]; 2] {
        let margin = self.boat.clearance * DVec2::from(shares) + ROUNDING;
        let corners = [self.offset_of(first) - margin, self.offset_of(end) + margin];
        corners.map(|offset| (self.origin + offset.clamp(DVec2::ZERO, self.size)).into())
    }

    /// The metres from the map's corner to a cell's.
    #[inline]
    fn offset_of(&self, cell: [u32; 2]) -> DVec2 {
        UVec2::from(cell).as_dvec2() * self.boat.detail
    }
}

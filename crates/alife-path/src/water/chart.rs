//! Where one kind of boat fits: open water in large squares, and banks cell by cell.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::boat::within;
use super::pieces::Pieces;
use super::tile::{Bits, SIDE, span};
use super::{Boat, Depths, WaterError, Xy, distance};

/// The most tiles along a side: 655 km at the default detail.
const MOST_TILES: u32 = 4096;
/// The most tiles that hold a bank, which take about a kilobyte each.
const MOST_BANKS: usize = 1 << 20;
/// Added to the clearance, in metres, so that rounding never eats into it.
const ROUNDING: f64 = 1e-3;
/// How many cells from the charted water a boat that fits can still be.
const MOORING_CELLS: f64 = 8.0;

/// A connected body of water. Ids hold until the chart is next changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Waterway(pub(super) u32);

impl Waterway {
    /// A number that no other waterway of the chart has.
    pub fn index(self) -> u32 {
        self.0
    }
}

/// What soundings found, tile by tile.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Soundings {
    pub(super) tiles: [u32; 2],
    /// Whether the boat fits in the whole of each tile.
    pub(super) open: Vec<bool>,
    /// The tiles that it fits in part of.
    pub(super) banks: BTreeMap<u32, Bits>,
}

/// Where one kind of boat fits, and which waters are joined.
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    boat: Boat,
    size: Xy,
    soundings: Soundings,
    pub(super) pieces: Pieces,
}

impl Chart {
    /// Charts the water. A map may be up to 262,144 times the boat's `detail` across.
    pub fn new(depths: &(impl Depths + ?Sized), boat: Boat) -> Result<Self, WaterError> {
        boat.validate()?;
        let (size, tile) = (depths.size(), boat.detail * f64::from(SIDE));
        within("map's width", size[0], 0.01, tile * f64::from(MOST_TILES))?;
        within("map's height", size[1], 0.01, tile * f64::from(MOST_TILES))?;
        let tiles = size.map(|metres| libm::ceil(metres / tile) as u32);
        let open = vec![false; (tiles[0] * tiles[1]) as usize];
        let soundings = Soundings { tiles, open, banks: BTreeMap::new() };
        let mut chart = Self { boat, size, soundings, pieces: Pieces::default() };
        chart.sound_tiles(depths, [0, 0], tiles, true)?;
        chart.pieces = Pieces::new(&chart.soundings);
        Ok(chart)
    }

    /// Sounds a rectangle again after its depths have changed, and says whether that changed the
    /// chart. The chart is then the same as a new one. Voyages under way must be started again.
    pub fn update(
        &mut self,
        depths: &(impl Depths + ?Sized),
        low: [f64; 2],
        high: [f64; 2],
    ) -> bool {
        let margin = self.boat.clearance + self.boat.detail;
        let first = self.tile_at(low.map(|metres| metres - margin));
        let end = self.tile_at(high.map(|metres| metres + margin)).map(|tile| tile + 1);
        let changed = self.sound_tiles(depths, first, end, false) != Ok(false);
        if changed {
            self.pieces = Pieces::new(&self.soundings);
        }
        changed
    }

    /// The boat that this was charted for.
    pub fn boat(&self) -> Boat {
        self.boat
    }

    /// The water that a point is in, if the boat fits anywhere in the cell around it.
    pub fn waterway(&self, at: [f64; 2]) -> Option<Waterway> {
        let piece = self.pieces.at(self.in_cells(at))?;
        Some(self.pieces.all[piece as usize].waterway)
    }

    /// The charted point from which a boat at `at` sets out: `at` itself, or one a few cells away
    /// if it lies hard by a bank. `None` if the boat is not afloat there.
    pub fn mooring(&self, depths: &(impl Depths + ?Sized), at: [f64; 2]) -> Option<[f64; 2]> {
        if self.is_clear(at, at) {
            return Some(at);
        }
        let near = self.nearest(at, MOORING_CELLS * self.boat.detail, None)?;
        self.boat.fits(depths, at, near).then_some(near)
    }

    /// The nearest centre of a charted cell within so many metres, in one waterway or in any.
    pub fn nearest(
        &self,
        at: [f64; 2],
        within: f64,
        waterway: Option<Waterway>,
    ) -> Option<[f64; 2]> {
        let found = self.pieces.nearest(self.in_cells(at), within / self.boat.detail, waterway)?;
        Some(self.in_metres(found)).filter(|found| distance(*found, at) <= within)
    }

    /// Whether a leg keeps to charted cells.
    pub fn is_clear(&self, from: [f64; 2], to: [f64; 2]) -> bool {
        self.pieces.sees(self.in_cells(from), self.in_cells(to), 0.0)
    }

    /// About how many bytes the chart holds.
    pub fn bytes(&self) -> usize {
        self.soundings.open.len()
            + self.soundings.banks.len() * size_of::<Bits>()
            + self.pieces.bytes()
    }

    pub(super) fn in_cells(&self, at: Xy) -> Xy {
        at.map(|metres| metres / self.boat.detail)
    }

    pub(super) fn in_metres(&self, at: Xy) -> Xy {
        at.map(|cells| cells * self.boat.detail)
    }

    fn tile_at(&self, at: Xy) -> [u32; 2] {
        let cells = self.in_cells(at);
        [0, 1].map(|axis| (cells[axis] as u32 / SIDE).min(self.soundings.tiles[axis] - 1))
    }

    /// Whether the boat fits in all or none of the cells from `first` up to `end`, if that is plain.
    fn verdict(
        &self,
        depths: &(impl Depths + ?Sized),
        first: [u32; 2],
        end: [u32; 2],
    ) -> Option<bool> {
        let (low, high) =
            (self.in_metres(first.map(f64::from)), self.in_metres(end.map(f64::from)));
        if low[0] >= self.size[0] || low[1] >= self.size[1] {
            return Some(false);
        }
        let margin = self.boat.clearance + ROUNDING;
        let [least, greatest] = depths.depth_range(
            low.map(|metres| (metres - margin).max(0.0)),
            [0, 1].map(|axis| (high[axis] + margin).min(self.size[axis])),
        );
        if least > self.boat.draught && high[0] <= self.size[0] && high[1] <= self.size[1] {
            return Some(true);
        }
        (greatest.is_nan() || greatest <= self.boat.draught).then_some(false)
    }

    /// Sounds the tiles from `first` up to `end`, and says whether any changed.
    fn sound_tiles(
        &mut self,
        depths: &(impl Depths + ?Sized),
        first: [u32; 2],
        end: [u32; 2],
        limited: bool,
    ) -> Result<bool, WaterError> {
        let count = [0, 1].map(|axis| end[axis].saturating_sub(first[axis]));
        if count == [1, 1] {
            let mut bits = Bits::EMPTY;
            self.sound_cells(depths, first.map(|tile| tile * SIDE), SIDE, &mut bits);
            if limited && self.soundings.banks.len() >= MOST_BANKS {
                return Err(WaterError::TooIntricate);
            }
            return Ok(self.soundings.set(first, &bits));
        }
        if count.contains(&0) {
            return Ok(false);
        }
        // Sources may scan what they are asked about, so the largest questions are not put.
        let asks = count[0].max(count[1]) <= 8;
        let cells = |tile: [u32; 2]| tile.map(|tile| tile * SIDE);
        if let Some(fits) = asks.then(|| self.verdict(depths, cells(first), cells(end))).flatten() {
            let tiles = (first[1]..end[1]).flat_map(|y| (first[0]..end[0]).map(move |x| [x, y]));
            return Ok(tiles.filter(|tile| self.soundings.fill(*tile, fits)).count() > 0);
        }
        let axis = usize::from(count[1] > count[0]);
        let (mut first_end, mut second) = (end, first);
        second[axis] += count[axis] / 2;
        first_end[axis] = second[axis];
        let changed = self.sound_tiles(depths, first, first_end, limited)?;
        Ok(self.sound_tiles(depths, second, end, limited)? || changed)
    }

    fn sound_cells(
        &self,
        depths: &(impl Depths + ?Sized),
        first: [u32; 2],
        side: u32,
        bits: &mut Bits,
    ) {
        match self.verdict(depths, first, first.map(|cell| cell + side)) {
            Some(true) => {
                let [x, y] = first.map(|cell| cell % SIDE);
                let rows = &mut bits.0[y as usize..(y + side) as usize];
                rows.iter_mut().for_each(|row| *row |= span(x, x + side - 1));
            }
            None if side > 1 => {
                let half = side / 2;
                for [east, north] in [[0, 0], [half, 0], [0, half], [half, half]] {
                    self.sound_cells(depths, [first[0] + east, first[1] + north], half, bits);
                }
            }
            _ => {}
        }
    }
}

impl Soundings {
    pub(super) fn index(&self, [x, y]: [u32; 2]) -> u32 {
        y * self.tiles[0] + x
    }

    /// Makes a tile all open or all dry, and says whether that changed it.
    fn fill(&mut self, tile: [u32; 2], open: bool) -> bool {
        let index = self.index(tile);
        let was_open = core::mem::replace(&mut self.open[index as usize], open);
        self.banks.remove(&index).is_some() || was_open != open
    }

    fn set(&mut self, tile: [u32; 2], bits: &Bits) -> bool {
        if *bits == Bits::EMPTY || *bits == Bits::FULL {
            return self.fill(tile, *bits == Bits::FULL);
        }
        let index = self.index(tile);
        self.open[index as usize] = false;
        self.banks.insert(index, bits.clone()).as_ref() != Some(bits)
    }
}

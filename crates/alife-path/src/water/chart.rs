//! Where one kind of boat fits, and which waters are joined.

use glam::{DVec2, UVec2};

use super::error::{check_point, within};
use super::pieces::Pieces;
use super::soundings::{DepthSampler, Soundings};
use super::tile::{SIDE, WetCells};
use super::{Boat, Depths, Error, Waterway};

/// The most tiles along a side: 655 km at the default detail.
const MOST_TILES: u32 = 4096;
/// How many cells from the charted water a boat that fits can still be.
const MOORING_CELLS: f64 = 8.0;

/// Where one kind of boat fits, and which waters are joined.
///
/// ```
/// use alife_path::water::*;
///
/// // Two lakes, with land between them.
/// let depths = DepthGrid::new(3, 100.0, vec![5.0, -5.0, 5.0])?;
/// let chart = Chart::new(&depths, Boat::default())?;
/// let [west, land, east] = [30.0, 150.0, 270.0].map(|x| chart.waterway([x, 50.0]));
/// assert!(west.is_some() && east.is_some() && west != east);
/// assert_eq!(land, None);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    pub(super) sampler: DepthSampler,
    pub(super) soundings: Soundings,
    pub(super) pieces: Pieces,
}

impl Chart {
    /// Charts the water. A map may be up to 262,144 times the boat's `detail` across. With the
    /// feature `threads` this runs on rayon's current pool.
    pub fn new(depths: &(impl Depths + Sync + ?Sized), boat: Boat) -> Result<Self, Error> {
        let (sampler, tiles) = Self::lay_out(depths, boat)?;
        Ok(Self::of_soundings(sampler, Soundings::of_map(&sampler, depths, tiles)?))
    }

    /// Checks the boat and the map, and says how many tiles the chart has each way.
    pub(super) fn lay_out(
        depths: &(impl Depths + ?Sized),
        boat: Boat,
    ) -> Result<(DepthSampler, [u32; 2]), Error> {
        boat.validate()?;
        let (size, tile) = (depths.size(), boat.detail * f64::from(SIDE));
        within("map's width", size[0], 0.01, tile * f64::from(MOST_TILES))?;
        within("map's height", size[1], 0.01, tile * f64::from(MOST_TILES))?;
        let origin = depths.origin();
        origin.iter().try_for_each(|metres| within("map's origin", *metres, -1e8, 1e8))?;
        let tiles = size.map(|metres| libm::ceil(metres / tile) as u32);
        Ok((DepthSampler { boat, origin: origin.into(), size: size.into() }, tiles))
    }

    pub(super) fn of_soundings(sampler: DepthSampler, soundings: Soundings) -> Self {
        let pieces = Pieces::default().revised(&soundings, [0; 2], soundings.tiles);
        Self { sampler, soundings, pieces }
    }

    /// Sounds the rectangle between two corners again after its depths have changed, and says whether
    /// that changed the chart. It is then the same as a new one. Voyages under way must be started again.
    ///
    /// # Errors
    ///
    /// If a corner is NaN, or further from the origin than any map reaches.
    pub fn update(
        &mut self,
        depths: &(impl Depths + ?Sized),
        corner: [f64; 2],
        opposite: [f64; 2],
    ) -> Result<bool, Error> {
        [corner, opposite].into_iter().try_for_each(|at| check_point("corner", at))?;
        let (corner, opposite) = (DVec2::from(corner), DVec2::from(opposite));
        let margin = self.boat().clearance + self.boat().detail;
        let first = self.tile_at(corner.min(opposite) - margin);
        let end = self.tile_at(corner.max(opposite) + margin).map(|tile| tile + 1);
        let changed = self.soundings.patch(first, self.sampler.sound(depths, first, end));
        if changed {
            self.pieces = core::mem::take(&mut self.pieces).revised(&self.soundings, first, end);
        }
        Ok(changed)
    }

    /// The boat that this was charted for.
    pub fn boat(&self) -> Boat {
        self.sampler.boat
    }

    /// The water that a point is in, if the boat fits anywhere in the cell around it.
    pub fn waterway(&self, at: [f64; 2]) -> Option<Waterway> {
        let piece = self.pieces.at(self.in_cells(at.into()))?;
        Some(self.pieces.all[piece as usize].waterway)
    }

    /// The charted point from which a boat at `at` sets out: `at` itself, or one a few cells away
    /// if it lies hard by a bank. `None` if the boat is not afloat there.
    pub fn mooring(&self, depths: &(impl Depths + ?Sized), at: [f64; 2]) -> Option<[f64; 2]> {
        if self.is_clear(at, at) {
            return Some(at);
        }
        let near = self.nearest(at, MOORING_CELLS * self.boat().detail, None)?;
        self.boat().fits(depths, at, near).then_some(near)
    }

    /// The nearest centre of a charted cell within so many metres, in one waterway or in any.
    pub fn nearest(
        &self,
        at: [f64; 2],
        within: f64,
        waterway: Option<Waterway>,
    ) -> Option<[f64; 2]> {
        let at = DVec2::from(at);
        let found =
            self.pieces.nearest(self.in_cells(at), within / self.boat().detail, waterway)?;
        let found = self.in_metres(found);
        (found.distance(at) <= within).then(|| found.into())
    }

    /// Whether a leg keeps to charted cells.
    pub fn is_clear(&self, from: [f64; 2], to: [f64; 2]) -> bool {
        self.pieces.sees(self.in_cells(from.into()), self.in_cells(to.into()), 0.0)
    }

    /// About how many bytes the chart holds.
    pub fn memory_bytes(&self) -> usize {
        self.soundings.fits.len()
            + self.soundings.banks.len() * size_of::<WetCells>()
            + self.pieces.bytes()
    }

    pub(super) fn in_cells(&self, at: DVec2) -> DVec2 {
        (at - self.sampler.origin) / self.boat().detail
    }

    pub(super) fn in_metres(&self, at: DVec2) -> DVec2 {
        self.sampler.in_metres(at)
    }

    fn tile_at(&self, at: DVec2) -> [u32; 2] {
        let last = UVec2::from(self.soundings.tiles) - 1;
        (self.in_cells(at).as_uvec2() / SIDE).min(last).into()
    }
}

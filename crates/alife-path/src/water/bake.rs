//! A chart as bytes, and back. Only its soundings are kept, and the pieces are cut again from them.
//!
//! All numbers are little-endian. The bytes are: the signature, which ends in the revision; the
//! draught, clearance, detail, origin and size (`f64`); runs of tiles, each as its kind (`u8`) and its
//! length (`u32`); each row of each tile with a bank, as how many runs of wet cells it has and the
//! first and last cell of each (`u8`); and a CRC-32 of all that.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::soundings::{DepthSampler, Fit, MOST_BANKS, Soundings};
use super::tile::{SIDE, WetCells, bit_range, runs};
use super::{Boat, Chart, Depths, Error};

/// The last byte rises whenever the same depths would be charted differently, or the layout changes.
const SIGNATURE: &[u8; 8] = b"ALIFECH1";
const FITS: [Fit; 3] = [Fit::Nowhere, Fit::InPart, Fit::Everywhere];
const CUT_SHORT: Error = Error::BakedDamaged("it is cut short");
const BAD_TILES: Error = Error::BakedDamaged("its tiles do not fit its map");
const BAD_BANK: Error = Error::BakedDamaged("a bank makes no sense");

impl Chart {
    /// The chart, for [`Self::from_bytes`]. Equal charts give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&SIGNATURE[..], &heading(&self.sampler)].concat();
        for run in self.soundings.fits.chunk_by(|one, other| one == other) {
            bytes.push(run[0] as u8);
            bytes.extend((run.len() as u32).to_le_bytes());
        }
        for row in self.soundings.banks.values().flat_map(|bank| bank.0) {
            bytes.push(runs(row).count() as u8);
            bytes.extend(runs(row).flat_map(|(first, last)| [first as u8, last as u8]));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Gives what [`Self::new`] would, from what [`Self::to_bytes`] gave for the same depths.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged or from another revision of the format, or are for another draught,
    /// clearance or detail, or for a map of another extent. The depths themselves are not compared.
    pub fn from_bytes(
        bytes: &[u8],
        depths: &(impl Depths + ?Sized),
        boat: Boat,
    ) -> Result<Self, Error> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
        let rest = body
            .strip_prefix(SIGNATURE)
            .ok_or(Error::BakedDamaged("it is something else, or from another version"))?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(Error::BakedDamaged("it is cut short or its checksum is wrong"));
        }
        let (sampler, tiles) = Self::lay_out(depths, boat)?;
        let mut rest = rest.strip_prefix(&*heading(&sampler)).ok_or(Error::BakedForOther)?;
        let fits = read_fits(&mut rest, (tiles[0] * tiles[1]) as usize)?;
        let with_banks = (0..).zip(&fits).filter(|(_, fit)| **fit == Fit::InPart);
        let banks =
            with_banks.take(MOST_BANKS + 1).map(|(tile, _)| Ok((tile, read_bank(&mut rest)?)));
        let banks = banks.collect::<Result<BTreeMap<_, _>, _>>()?;
        if !rest.is_empty() || banks.len() > MOST_BANKS {
            return Err(Error::BakedDamaged("its length is wrong"));
        }
        Ok(Self::of_soundings(sampler, Soundings { tiles, fits, banks }))
    }
}

/// All but the depths that the soundings depend on.
fn heading(&DepthSampler { boat, origin, size }: &DepthSampler) -> Vec<u8> {
    let figures = [boat.draught, boat.clearance, boat.detail, origin.x, origin.y, size.x, size.y];
    figures.into_iter().flat_map(f64::to_le_bytes).collect()
}

fn take<const SIZE: usize>(rest: &mut &[u8]) -> Result<[u8; SIZE], Error> {
    let (taken, left) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
    *rest = left;
    Ok(*taken)
}

fn read_fits(rest: &mut &[u8], count: usize) -> Result<Vec<Fit>, Error> {
    let mut fits = Vec::with_capacity(count);
    while fits.len() < count {
        let [kind, length @ ..] = take::<5>(rest)?;
        let fit = *FITS.get(usize::from(kind)).ok_or(BAD_TILES)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > count - fits.len() {
            return Err(BAD_TILES);
        }
        fits.resize(fits.len() + length, fit);
    }
    Ok(fits)
}

fn read_bank(rest: &mut &[u8]) -> Result<WetCells, Error> {
    let mut bank = WetCells::EMPTY;
    for row in &mut bank.0 {
        let [count] = take(rest)?;
        for _ in 0..count {
            let [first, last] = take(rest)?.map(u32::from);
            if first > last || last >= SIDE {
                return Err(BAD_BANK);
            }
            *row |= bit_range(first, last);
        }
    }
    if bank == WetCells::EMPTY || bank == WetCells::FULL { Err(BAD_BANK) } else { Ok(bank) }
}

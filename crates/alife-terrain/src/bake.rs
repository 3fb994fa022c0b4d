//! A terrain as bytes, and the fingerprint that also guards them.
//!
//! The layout is [`MAGIC`], the revision, the fingerprint, a postcard [`Outline`], each height as a
//! little-endian `f32`, and a byte for each cell's cover.

use alloc::vec::Vec;

use alife_core::Chance;

use crate::builder::cell_count;
use crate::feature::Features;
use crate::{Cover, Error, Terrain};

pub(crate) const MAGIC: &[u8; 8] = b"ALIFETER";
const REVISION: u8 = 1;
/// Saves hold the fingerprint, so its seed must not follow the revision.
const FINGERPRINT_SEED: u64 = 1;

/// Columns, rows, cell size, sea level, water depth and features.
type Outline<F> = (u32, u32, [f64; 2], f32, f64, F);

fn absorb(hash: Chance, bytes: impl IntoIterator<Item = u8>) -> Chance {
    hash.subject(bytes.into_iter().fold(1, |word, byte| word << 8 | u64::from(byte)))
}

impl Terrain {
    fn outline(&self) -> Vec<u8> {
        let (columns, rows, cell) = (self.columns(), self.rows(), self.cell_size());
        let outline: Outline<_> =
            (columns, rows, cell, self.sea_level as f32, self.water_depth, &self.features);
        // Writing numbers, text and lists to a vector cannot fail.
        postcard::to_allocvec(&outline).unwrap_or_default()
    }

    pub(crate) fn digest(&self) -> u64 {
        let outline = self.outline();
        let words = outline.chunks(7).map(|word| word.iter().copied());
        let hash = words.fold(Chance::new(FINGERPRINT_SEED), absorb);
        let cells = self.heights.iter().zip(&self.cover);
        let words = cells.map(|(height, cover)| u64::from(height.to_bits()) << 8 | *cover as u64);
        words.fold(hash, |hash, word| hash.subject(word)).bits()
    }

    /// Bakes the terrain, so that it need not be imported or generated again. The same terrain
    /// always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let fingerprint = self.fingerprint.to_le_bytes();
        let mut bytes = [&MAGIC[..], &[REVISION], &fingerprint, &self.outline()].concat();
        bytes.reserve_exact(5 * self.heights.len());
        bytes.extend(self.heights.iter().flat_map(|height| height.to_le_bytes()));
        bytes.extend(self.cover.iter().map(|cover| *cover as u8));
        bytes
    }

    /// Loads what [`to_bytes`](Self::to_bytes) baked.
    ///
    /// # Errors
    /// If it is cut short, damaged or from another revision of the format.
    #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is another project's")]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        const SHORT: Error = Error::Baked("it is cut short");
        const DAMAGED: Error = Error::Baked("it is damaged");
        let rest = bytes.strip_prefix(MAGIC).ok_or(Error::Baked("it is something else"))?;
        let ([revision, fingerprint @ ..], body) = rest.split_first_chunk::<9>().ok_or(SHORT)?;
        if *revision != REVISION {
            return Err(Error::Baked("it is from another version; bake it again"));
        }
        let ((columns, rows, cell, sea_level, water_depth, features), rest): (
            Outline<Features>,
            _,
        ) = postcard::take_from_bytes(body).map_err(|error| match error {
            postcard::Error::DeserializeUnexpectedEnd => SHORT,
            _ => DAMAGED,
        })?;
        let cells = cell_count(columns.into(), rows.into())?;
        if rest.len() != 5 * cells {
            return Err(if rest.len() < 5 * cells { SHORT } else { DAMAGED });
        }
        let (heights, cover) = rest.split_at(4 * cells);
        let heights = heights.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes));
        let cover = cover.iter().map(|code| Cover::ALL.get(usize::from(*code)).copied());
        let mut builder = Self::builder(columns, rows, cell, heights.collect())
            .cover(cover.collect::<Option<_>>().ok_or(DAMAGED)?)
            .sea_level(sea_level.into())
            .water_depth(water_depth);
        builder.features = features;
        let terrain = builder.build()?;
        // Building clips features, which could hide a damaged point.
        let is_intact = terrain.fingerprint.to_le_bytes() == *fingerprint
            && body.starts_with(&terrain.outline());
        if is_intact { Ok(terrain) } else { Err(DAMAGED) }
    }
}

//! A 64-bit fingerprint of serde data: XXH64, with seed 0, of its encoding.

use core::hash::Hasher;

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use twox_hash::XxHash64;

use crate::EncodingError;
use crate::encoding::explain;

/// The fingerprint of one value. See [`Digest`].
///
/// # Errors
///
/// As [`encode`](crate::encode).
pub fn digest<T: Serialize + ?Sized>(value: &T) -> Result<u64, EncodingError> {
    Ok(Digest::new().add_value(value)?.finish())
}

/// A running fingerprint, for telling whether two states are the same. It allocates nothing, and
/// depends on neither the platform nor this crate's version. It is no defence against forgery.
///
/// ```
/// use alife_save::{Digest, digest};
///
/// let heroes = vec![("Ada", 3), ("Brin", 1)];
/// assert_eq!(Digest::new().add_value(&heroes)?.finish(), digest(&heroes)?);
/// # Ok::<(), alife_save::EncodingError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Digest(XxHash64);

impl Digest {
    /// The fingerprint of nothing so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value, as the bytes that [`encode`](crate::encode) would give.
    ///
    /// # Errors
    ///
    /// As [`encode`](crate::encode). The fingerprint is then unchanged.
    pub fn add_value<T: Serialize + ?Sized>(
        &mut self,
        value: &T,
    ) -> Result<&mut Self, EncodingError> {
        let output = Batch { hasher: self.0.clone(), waiting: [0; BATCH], len: 0 };
        let mut serializer = postcard::Serializer { output };
        let outcome = value.serialize(&mut serializer);
        let mut batch = serializer.output;
        batch.flush(&[]);
        outcome.map_err(|error| explain(&error, batch.hasher.total_len() - self.0.total_len()))?;
        self.0 = batch.hasher;
        Ok(self)
    }

    /// Adds bytes as they are, with no length before them.
    pub fn add_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.write(bytes);
        self
    }

    /// The fingerprint of all that was added.
    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}

const BATCH: usize = 1024;

/// Postcard emits a few bytes at a time, and the hash is only fast on longer runs.
struct Batch {
    hasher: XxHash64,
    waiting: [u8; BATCH],
    len: usize,
}

impl Batch {
    #[cold]
    #[inline(never)]
    fn flush(&mut self, overflow: &[u8]) {
        self.hasher.write(&self.waiting[..self.len]);
        self.hasher.write(overflow);
        self.len = 0;
    }
}

impl Flavor for Batch {
    type Output = ();

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if let Some(room) = self.waiting.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
            self.len += bytes.len();
        } else {
            self.flush(bytes);
        }
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

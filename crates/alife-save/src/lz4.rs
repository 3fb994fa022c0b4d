//! A compressed section: a run of independent LZ4 blocks, each after its length.

use alloc::vec;
use alloc::vec::Vec;

use lz4_flex::block::{compress_into, decompress_into, get_maximum_output_size};

/// Small enough that even a block that grew has a 16-bit length, and that memory is only taken as
/// blocks prove sound.
const BLOCK: usize = 60 * 1024;

/// `None` unless packing makes the bytes smaller.
pub(crate) fn pack(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut packed = Vec::new();
    let mut scratch = vec![0; get_maximum_output_size(bytes.len().min(BLOCK))];
    for block in bytes.chunks(BLOCK) {
        let len = compress_into(block, &mut scratch).ok()?;
        packed.extend_from_slice(&u16::try_from(len).ok()?.to_le_bytes());
        packed.extend_from_slice(&scratch[..len]);
    }
    (packed.len() < bytes.len()).then_some(packed)
}

/// `None` unless the blocks hold exactly `size` bytes.
pub(crate) fn unpack(mut packed: &[u8], size: u64) -> Option<Vec<u8>> {
    let size = usize::try_from(size).ok()?;
    let mut bytes = Vec::new();
    while bytes.len() < size {
        let (len, rest) = packed.split_first_chunk()?;
        let (block, rest) = rest.split_at_checked(u16::from_le_bytes(*len).into())?;
        let start = bytes.len();
        let wanted = BLOCK.min(size - start);
        bytes.try_reserve(wanted).ok()?;
        bytes.resize(start + wanted, 0);
        if decompress_into(block, &mut bytes[start..]).ok()? != wanted {
            return None;
        }
        packed = rest;
    }
    packed.is_empty().then_some(bytes)
}

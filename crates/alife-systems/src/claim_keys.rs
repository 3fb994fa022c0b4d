//! Whose a claim is. The spawner knows each by a key of 64 bits, of which the upper half tells its
//! owner: zero for the host, and a number of its own for each behaviour.

use alife_core::Chance;

/// The key of the claim on a virtual group that has met a real enemy.
pub(crate) const BOUNDARY: u64 = u64::MAX;

/// The upper half of a behaviour's keys. It follows from the name, so that it holds across saves.
pub(crate) fn owner_named(name: &str) -> u32 {
    // The result is neither the host's number nor that of `BOUNDARY`.
    Chance::new(0).purpose(name).below(u64::from(u32::MAX) - 1) as u32 + 1
}

pub(crate) fn join(owner: u32, key: u32) -> u64 {
    u64::from(owner) << 32 | u64::from(key)
}

/// The owner of a claim, and the owner's own key for it.
pub(crate) fn split(key: u64) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

//! The keys of the claims that the systems hand in, above the 32 bits that a host has.

use alife_spawn::Claimant;

pub(crate) const BOUNDARY: u64 = u64::MAX;
pub(crate) const HORDE: u64 = u64::MAX - 1;

/// Puts a name in place of one of these keys, which would mean nothing to a reader.
pub(crate) fn name(claimant: &mut Claimant) {
    match claimant {
        Claimant::Claim(BOUNDARY) => *claimant = Claimant::Activator("a real enemy".into()),
        Claimant::Claim(HORDE) => *claimant = Claimant::Activator("its horde".into()),
        _ => {}
    }
}

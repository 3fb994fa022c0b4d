//! The host's wishes for things to be real.

use alife_runtime::{Claim, Importance};

use crate::guard::call;
use crate::status::{choose, span, unless_zero};
use crate::{Alife, AlifeEntity, AlifeEntityKind, AlifeStatus, memory};

/// Who spawns first, and who gives way.
pub type AlifeImportance = u32;
/// Evicts nobody.
pub const ALIFE_IMPORTANCE_LOW: AlifeImportance = 0;
/// Most groups.
pub const ALIFE_IMPORTANCE_NORMAL: AlifeImportance = 1;
/// Waits for room even where others are dropped.
pub const ALIFE_IMPORTANCE_HIGH: AlifeImportance = 2;
/// Goes before all others.
pub const ALIFE_IMPORTANCE_CRITICAL: AlifeImportance = 3;

/// A wish for a group or a vehicle, and all that ride with it, to be real.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeClaim {
    /// The struct's size.
    pub size: u32,
    /// Your number for this claim, which tells it from others on the same entity.
    pub key: u32,
    /// A group, a member or a vehicle.
    pub entity: AlifeEntity,
    /// It counts as this important, or as its own importance if that is higher.
    pub importance: AlifeImportance,
    /// How many members are wanted, from the first; 0 for all.
    pub members: u32,
    /// The seconds of host time that it lasts; 0 for until it is released.
    pub lasts: f64,
    /// The seconds of host time that it waits for a slot; 0 for no limit.
    pub patience: f64,
    /// It is dropped if no observer is this near when its turn comes; 0 for never.
    pub observer_range: f64,
}

/// Hands in a claim, or renews the one with the same entity and key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_claim(alife: *mut Alife, claim: *const AlifeClaim) -> AlifeStatus {
    use Importance::{Critical, High, Low, Normal};
    call(alife, |game| {
        let given = memory::read(claim, "claim")?;
        let mut claim = Claim::new(given.entity.entity()?, given.key);
        claim.importance = choose("importance", given.importance, &[Low, Normal, High, Critical])?;
        claim.members = unless_zero(given.members);
        claim.lasts = unless_zero(given.lasts).map(span).transpose()?;
        claim.patience = unless_zero(given.patience).map(span).transpose()?;
        claim.observer_range = unless_zero(game.coordinates.axes.metres(given.observer_range));
        Ok(game.runtime.claim(claim)?)
    })
}

/// Takes back the claim with this key. The group may still linger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_release(
    alife: *mut Alife,
    kind: AlifeEntityKind,
    id: u64,
    key: u32,
) -> AlifeStatus {
    call(alife, |game| Ok(game.runtime.release(AlifeEntity { kind, id }.entity()?, key)?))
}

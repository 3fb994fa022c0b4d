//! Claims: those that the caller hands in, and those that scans leave.

use alife_core::{HostTime, Span};
use serde::{Deserialize, Serialize};

use crate::{Importance, SetId};

/// A wish for one set to be real. Times are host time.
///
/// ```
/// use alife_spawn::*;
///
/// let mut world = SimpleWorld::new();
/// world.insert(SetId(1), SimpleSet::on_foot([9000.0, 0.0], [11, 12]));
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
///
/// // A mission wants the squad for five minutes, although no player is near it.
/// let mut claim = Claim::new(SetId(1), 7);
/// claim.lasts = Some(Span::from_mins(5));
/// spawner.claim(&world, claim)?;
/// spawner.advance(Span::from_millis(25), &world);
/// assert_eq!(spawner.stage(SetId(1)), Stage::Spawning);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// The set.
    pub set: SetId,
    /// Your number for this claim, which tells it from others on the same set.
    pub key: u64,
    /// The set counts as this important, or as its own importance if that is higher.
    pub importance: Importance,
    /// How long it lasts; with none, until it is released.
    pub lasts: Option<Span>,
    /// How long it waits for the host to be given the set. Renewing a claim does not extend this.
    pub patience: Option<Span>,
    /// How many members are wanted, from the first; with none, all.
    pub members: Option<u32>,
    /// It is dropped if no observer is within so many metres when its turn comes.
    pub observer_range: Option<f64>,
}

impl Claim {
    /// A claim on the whole set, at its own importance, until it is released.
    pub fn new(set: SetId, key: u64) -> Self {
        let importance = Importance::Low;
        let (lasts, patience, members, observer_range) = (None, None, None, None);
        Self { set, key, importance, lasts, patience, members, observer_range }
    }
}

/// A [`Claim`] as it is kept, with its spans turned into moments.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct CallerClaim {
    pub(crate) key: u64,
    pub(crate) importance: Importance,
    pub(crate) until: HostTime,
    pub(crate) gives_up: HostTime,
    pub(crate) members: Option<u32>,
    pub(crate) observer_range: Option<f64>,
}

/// One observer's or activator's claim on a set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScanClaim {
    pub(crate) set: SetId,
    #[serde(skip)]
    pub(crate) slot: usize,
    pub(crate) importance: Importance,
    /// From the observer, at its last scan.
    pub(crate) distance: f64,
    /// The widest release distance that it has had, so that boarding a plane drops nothing near.
    pub(crate) release: f64,
    /// A wider release distance for a set claimed ahead. It shrinks as the observer approaches.
    pub(crate) lead: f64,
}

impl ScanClaim {
    pub(crate) fn new(set: SetId, slot: usize, importance: Importance) -> Self {
        Self { set, slot, importance, distance: 0.0, release: 0.0, lead: 0.0 }
    }
}

pub(crate) fn find(held: &[ScanClaim], set: SetId) -> Option<usize> {
    held.binary_search_by_key(&set, |held| held.set).ok()
}

//! What an outbreak asks for and reports.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Place, Ticket};
use serde::{Deserialize, Serialize};

use super::{CacheId, Fall, Marker, Victim};
use crate::{Item, Removal};

/// What the caller must do. Carry out those about one cache in the order given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OutbreakRequest {
    /// Create a zombie in the victim's clothes, without guns. It is a new member, with a new id,
    /// and may be real or virtual. Answer [`Created`](crate::Answer::Created).
    #[non_exhaustive]
    Raise {
        /// What to answer by.
        ticket: Ticket,
        /// Whose body it is.
        victim: Victim,
        /// Where they died.
        place: Place,
        /// The killer's faction, which it joins.
        faction: String,
        /// The victim's class.
        class: String,
    },
    /// Delete a zombie that rose too late.
    Remove(Removal),
    /// Put a crate here. Answer [`Done`](crate::Answer::Done).
    #[non_exhaustive]
    PlaceCache {
        /// What to answer by.
        ticket: Ticket,
        /// Which cache.
        cache: CacheId,
        /// Your id for its town.
        town: u64,
        /// Where it goes.
        place: Place,
        /// What it holds.
        items: Vec<Item>,
    },
    /// Take a crate away. Answer [`Done`](crate::Answer::Done), even if it was never there. Until
    /// then it comes again with the same ticket, three times in all.
    #[non_exhaustive]
    RemoveCache {
        /// What to answer by.
        ticket: Ticket,
        /// Which cache.
        cache: CacheId,
    },
    /// Change how a cache shows on the map. It takes no answer.
    #[non_exhaustive]
    MarkCache {
        /// Which cache.
        cache: CacheId,
        /// Where it is.
        place: Place,
        /// How it shows from now on.
        marker: Marker,
    },
}

impl OutbreakRequest {
    /// What to answer it by, if it takes an answer.
    pub fn ticket(&self) -> Option<Ticket> {
        match self {
            Self::Raise { ticket, .. }
            | Self::Remove(Removal { ticket, .. })
            | Self::PlaceCache { ticket, .. }
            | Self::RemoveCache { ticket, .. } => Some(*ticket),
            Self::MarkCache { .. } => None,
        }
    }
}

impl From<Removal> for OutbreakRequest {
    fn from(removal: Removal) -> Self {
        Self::Remove(removal)
    }
}

/// What the caller may want to know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum OutbreakEvent {
    /// A victim has risen.
    #[non_exhaustive]
    Rose {
        /// Who died.
        victim: Victim,
        /// Your id for the zombie.
        member: u64,
    },
    /// The request to raise a victim failed or timed out, so they stay dead.
    #[non_exhaustive]
    DidNotRise {
        /// Who died.
        victim: Victim,
    },
    /// A town has fallen, for good.
    #[non_exhaustive]
    TownFell {
        /// Your id for it.
        town: u64,
        /// By which rule.
        cause: Fall,
    },
    /// A cache is in place.
    #[non_exhaustive]
    CacheHidden {
        /// Which cache.
        cache: CacheId,
    },
    /// A player came close to a cache for the first time.
    #[non_exhaustive]
    CacheFound {
        /// Which cache.
        cache: CacheId,
    },
    /// Most of a cache's items have been taken.
    #[non_exhaustive]
    CacheEmptied {
        /// Which cache.
        cache: CacheId,
    },
    /// A cache is gone, or could not be placed.
    #[non_exhaustive]
    CacheGone {
        /// Which cache.
        cache: CacheId,
    },
    /// A cache's removal was never confirmed. It is no longer counted, and is left to you.
    #[non_exhaustive]
    CacheAbandoned {
        /// Which cache.
        cache: CacheId,
    },
    /// A zombie's removal was never confirmed. It is left to you.
    Abandoned(Removal),
}

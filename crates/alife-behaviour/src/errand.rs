//! What a group is about, and why.

use alife_world::SiteId;
use serde::{Deserialize, Serialize};

/// What stock behaviour has a group doing.
// Saves keep these by position, so new ones go last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Errand {
    /// It has orders or a lease from someone else.
    Away,
    /// It waits to choose its next errand.
    Rest,
    /// It makes for a site that its side does not own.
    Advance(SiteId),
    /// It is in a site, and waits for it to fall.
    Take(SiteId),
    /// It holds a site.
    Garrison(SiteId),
}

impl Errand {
    /// The site that it is bound for, or stays in.
    pub fn site(self) -> Option<SiteId> {
        match self {
            Self::Advance(site) | Self::Take(site) | Self::Garrison(site) => Some(site),
            _ => None,
        }
    }
}

//! One supply cache, from being hidden to being taken away.

use alloc::vec::Vec;

use alife_core::{HostTime, Place, Span, Ticket, WorldTime};
use serde::{Deserialize, Serialize};

use super::{CacheSettings, Mail, MarkerMode, OutbreakEvent, OutbreakRequest};
use crate::removal::MOST_TRIES;
use crate::scene::anyone_within;
use crate::{Item, Now, Player};

alife_core::id! {
    /// One supply cache. A cache that moves is a new one.
    CacheId
}

/// How a cache shows on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Marker {
    /// Not at all.
    Hidden,
    /// As a supply cache, in green.
    Stocked,
    /// As an empty one, in grey.
    Emptied,
}

/// One supply cache, to look at.
#[derive(Debug, Clone, PartialEq)]
pub struct Cache {
    pub(super) id: CacheId,
    pub(super) town: u64,
    pub(super) place: Place,
    pub(super) items: Vec<Item>,
    /// How many items it began with.
    pub(super) stocked: u64,
    pub(super) found: bool,
    pub(super) emptied: Option<WorldTime>,
    pub(super) stage: Stage,
    pub(super) marker: Marker,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Stage {
    Placing {
        ticket: Ticket,
        deadline: HostTime,
    },
    Placed,
    /// To be taken away as soon as no player is near.
    Unwanted,
    Removing {
        ticket: Ticket,
        deadline: HostTime,
        tries: u8,
    },
}

impl Stage {
    pub(super) fn ticket(self) -> Option<Ticket> {
        match self {
            Self::Placing { ticket, .. } | Self::Removing { ticket, .. } => Some(ticket),
            Self::Placed | Self::Unwanted => None,
        }
    }
}

pub(super) fn count_items(items: &[Item]) -> u64 {
    items.iter().map(|item| u64::from(item.quantity)).sum()
}

impl Cache {
    /// Its id.
    pub fn id(&self) -> CacheId {
        self.id
    }

    /// Your id for its town.
    pub fn town(&self) -> u64 {
        self.town
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// What it was last known to hold.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Whether a player has come close to it.
    pub fn is_found(&self) -> bool {
        self.found
    }

    /// Whether most of its items have been taken. Putting them back does not undo that.
    pub fn is_emptied(&self) -> bool {
        self.emptied.is_some()
    }

    /// How it shows on the map.
    pub fn marker(&self) -> Marker {
        self.marker
    }

    pub(super) fn ask_to_place(&mut self, deadline: HostTime, out: &mut Mail) {
        let (ticket, items) = (out.ticket(), self.items.clone());
        self.stage = Stage::Placing { ticket, deadline };
        let (cache, town, place) = (self.id, self.town, self.place);
        out.request(OutbreakRequest::PlaceCache { ticket, cache, town, place, items });
    }

    pub(super) fn look(
        &mut self,
        now: Now,
        players: &[Player],
        settings: &CacheSettings,
        out: &mut Mail,
    ) {
        match self.stage {
            // The crate may be there, so it holds its town until it is known to be gone.
            Stage::Placing { deadline, .. } if now.host >= deadline => self.stage = Stage::Unwanted,
            Stage::Placed => {
                if !self.found && anyone_within(players, self.place, settings.find_distance) {
                    self.found = true;
                    out.event(OutbreakEvent::CacheFound { cache: self.id });
                }
                self.mark(self.marker_under(settings.markers), out);
            }
            _ => {}
        }
    }

    /// Asks for its removal if that is due and nobody would see it. True once asking is given up.
    pub(super) fn withdraw(
        &mut self,
        now: Now,
        deadline: HostTime,
        players: &[Player],
        settings: &CacheSettings,
        out: &mut Mail,
    ) -> bool {
        let delay = settings.move_delay;
        let moves = delay > Span::ZERO && self.emptied.is_some_and(|at| now.world >= at + delay);
        let tries = match self.stage {
            Stage::Placed if moves => 0,
            Stage::Unwanted => 0,
            Stage::Removing { deadline, tries, .. } if now.host >= deadline => tries,
            _ => return false,
        };
        if tries < MOST_TRIES && !anyone_within(players, self.place, settings.player_distance) {
            let ticket = self.stage.ticket().unwrap_or_else(|| out.ticket());
            self.stage = Stage::Removing { ticket, deadline, tries: tries + 1 };
            self.mark(Marker::Hidden, out);
            out.request(OutbreakRequest::RemoveCache { ticket, cache: self.id });
        }
        tries >= MOST_TRIES
    }

    fn marker_under(&self, mode: MarkerMode) -> Marker {
        match mode {
            MarkerMode::Never => Marker::Hidden,
            MarkerMode::OnceFound if !self.found => Marker::Hidden,
            _ if self.is_emptied() => Marker::Emptied,
            _ => Marker::Stocked,
        }
    }

    fn mark(&mut self, marker: Marker, out: &mut Mail) {
        if marker != self.marker {
            self.marker = marker;
            out.request(OutbreakRequest::MarkCache { cache: self.id, place: self.place, marker });
        }
    }
}

/// What became of a supply cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum CacheChange {
    /// It was hidden: put a crate there.
    Hidden,
    /// A player came close to it for the first time.
    Found,
    /// Most of its goods have been taken.
    Emptied,
    /// It shows on the map like this from now on.
    Marked(Marker),
    /// It was removed: take the crate away.
    Gone,
}

//! What each side knows of its enemies, and the schedule by which that is kept up to date.

mod contact;
mod far_index;
mod note;
mod settings;
mod table;
mod timers;
mod watchers;

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

use alife_core::{SiteId, WorldTime};
use serde::{Deserialize, Serialize};

pub use contact::{Contact, ContactEnd, ContactSource, Strength, UnitCount};
pub(crate) use note::Note;
pub use settings::KnowledgeSettings;
pub(crate) use table::{ContactRow, ContactTable};
pub(crate) use watchers::{
    CrowdKey, SPEED_MARGIN, SURVEY_DISTANCE, SightBounds, Watchers, WatchersRecord, glance_wait,
};

use crate::entity::{Entity, SideId, Sides};
use crate::event::Event;

/// What one side has told a friend, and the friend has not yet received.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedReport {
    pub(crate) sent: WorldTime,
    pub(crate) from: SideId,
    pub(crate) to: SideId,
    pub(crate) target: Entity,
    /// The sender's contact, or why it no longer has one.
    pub(crate) news: Result<Contact, ContactEnd>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Knowledge {
    /// The sides that a command has asked to keep contacts.
    pub(crate) asked: Sides,
    /// Those, or every side if the settings say so.
    pub(crate) readers: Sides,
    /// The readers, and the friends who share with them.
    pub(crate) lookers: Sides,
    pub(crate) contacts: ContactTable,
    /// In the order sent.
    pub(crate) shared: VecDeque<SharedReport>,
    /// Whom a side still takes to hold a site that has changed hands out of its sight.
    pub(crate) stale_owners: BTreeMap<(SiteId, SideId), Option<SideId>>,
    /// What has happened since the last scan that may change what somebody knows.
    pub(crate) notes: Vec<Note>,
    /// Whether something has changed that could alter what anyone sees.
    pub(crate) must_review_all: bool,
    /// There are none until the first scan in which some side looks.
    pub(crate) watchers: Option<Box<Watchers>>,
    /// Whether the world's owner runs the scans, with a landscape of its own.
    pub(crate) is_scanned_by_owner: bool,
    pub(crate) surveys: u64,
    pub(crate) glances: u64,
    pub(crate) work: u64,
}

impl Knowledge {
    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        !self.lookers.is_empty()
    }

    /// Keeps what an event means for knowledge until the next scan.
    #[inline]
    pub(crate) fn note_event(&mut self, event: &Event) {
        if self.is_on() {
            Note::for_each_in(event, |note| self.notes.push(note));
        }
    }
}

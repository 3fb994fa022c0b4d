//! The requests that the host has been sent, by ticket.

use alloc::collections::{BTreeMap, VecDeque};
use core::num::NonZeroU64;

use alife_core::{HostTime, MAX_ID, Ticket};
use serde::{Deserialize, Serialize};

use crate::{Action, BodyId, Incarnation, Request, SetId, Table};

/// The removal of an incarnation that no set holds: a late spawn, or remains.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stray {
    pub(crate) set: SetId,
    pub(crate) body: BodyId,
    /// The first ticket that counts. The host may have done an earlier one before the spawn.
    pub(crate) since: Ticket,
    pub(crate) ticket: Option<Ticket>,
    pub(crate) due: HostTime,
    pub(crate) failures: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Tickets {
    /// The last number given to a ticket or an incarnation.
    pub(crate) last: u64,
    pub(crate) outbox: VecDeque<Request>,
    pub(crate) open: Table<Ticket, Request>,
    /// Requests that were withdrawn or timed out, and spawns that failed.
    pub(crate) lapsed: BTreeMap<Ticket, Request>,
    pub(crate) strays: BTreeMap<Incarnation, Stray>,
    /// No stray is due before this.
    pub(crate) strays_due: HostTime,
}

impl Tickets {
    fn next_number(&mut self) -> NonZeroU64 {
        // At a million requests a second, the numbers last for over a century.
        self.last = (self.last + 1).min(MAX_ID);
        NonZeroU64::new(self.last).unwrap_or(NonZeroU64::MIN)
    }

    pub(crate) fn new_incarnation(&mut self) -> Incarnation {
        const FIRST: Incarnation = Incarnation::new(1).unwrap();
        Incarnation::new(self.next_number().get()).unwrap_or(FIRST)
    }

    pub(crate) fn issue(&mut self, set: SetId, body: BodyId, action: Action) -> Ticket {
        const FIRST: Ticket = Ticket::new(1).unwrap();
        let ticket = Ticket::new(self.next_number().get()).unwrap_or(FIRST);
        let request = Request { ticket, set, body, action };
        self.open.insert(ticket, request);
        self.outbox.push_back(request);
        ticket
    }

    /// Stops waiting for a ticket, but remembers it in case it is answered after all.
    pub(crate) fn lapse(&mut self, ticket: Option<Ticket>, remembered: u32) {
        if let Some(request) = ticket.and_then(|ticket| self.open.remove(&ticket)) {
            self.lapsed.insert(request.ticket, request);
            while self.lapsed.len() > remembered as usize {
                self.lapsed.pop_first();
            }
        }
    }
}

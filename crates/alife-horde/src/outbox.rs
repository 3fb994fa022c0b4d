//! Tickets, their answers, and the queues that the caller drains.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use alife_core::{MAX_ID, Ticket};
use serde::{Deserialize, Serialize};

use crate::error::check_saved;
use crate::{Error, SpawnFailure};

const MOST_UNREAD_EVENTS: usize = 1024;

/// What became of a request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// One verdict for each spot of a survey, in order.
    Surveyed(Vec<Verdict>),
    /// The member exists, under this id of yours. Never give an id out twice.
    Created(u64),
    /// Any other request was carried out, or there was nothing left to do.
    Done,
    /// The request was not carried out.
    Failed,
    /// The member was not created, since its spot turned out not to do. It counts as one of
    /// `spot_tries`, and not as a whole failure.
    Vetoed(SpawnFailure),
}

/// Whether a member may appear at a spot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Verdict {
    /// It may.
    Clear,
    /// One of the spot's watchers has a line of sight to it.
    Seen,
    /// Nobody can stand there: it is water, off the navigation mesh, or blocked.
    BadGround,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outbox<Request, Event> {
    pub(crate) last_ticket: u64,
    pub(crate) requests: VecDeque<Request>,
    pub(crate) events: VecDeque<Event>,
    pub(crate) events_dropped: u64,
}

impl<Request, Event> Outbox<Request, Event> {
    pub(crate) fn after(last_ticket: u64) -> Self {
        Self { last_ticket, requests: VecDeque::new(), events: VecDeque::new(), events_dropped: 0 }
    }

    pub(crate) fn ticket(&mut self) -> Ticket {
        const LAST: Ticket = Ticket::new(MAX_ID).unwrap();
        self.last_ticket += 1;
        Ticket::new(self.last_ticket).unwrap_or(LAST)
    }

    pub(crate) fn has_issued(&self, ticket: Ticket) -> bool {
        ticket.get() <= self.last_ticket
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub(crate) fn event(&mut self, event: Event) {
        if self.events.len() >= MOST_UNREAD_EVENTS {
            self.events.pop_front();
            self.events_dropped = self.events_dropped.saturating_add(1);
        }
        self.events.push_back(event);
    }
}

/// Leaves room for any game to go on counting without running out of ids.
pub(crate) fn check_counters(counters: &[u64]) -> Result<(), Error> {
    check_saved(counters.iter().all(|count| *count <= MAX_ID / 2), "a counter is too large")
}

/// Whether a request that takes [`Answer::Done`] was carried out.
pub(crate) fn is_done(ticket: Ticket, answer: &Answer) -> Result<bool, Error> {
    match answer {
        Answer::Done => Ok(true),
        Answer::Failed => Ok(false),
        _ => Err(Error::WrongAnswer { ticket, expected: "`Done`" }),
    }
}

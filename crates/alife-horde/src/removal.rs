//! Asking for members to be removed, until the caller says that they are.

use alloc::vec::Vec;

use alife_core::{HostTime, Span, Ticket};
use serde::{Deserialize, Serialize};

use crate::error::check_saved;
use crate::outbox::{Outbox, is_done};
use crate::{Answer, Error, HordeId};

/// After so many requests go unanswered, waiting longer would only hold a slot for ever.
pub(crate) const MOST_TRIES: u8 = 3;

/// A request to delete members, living or dead. Answer [`Answer::Done`], even if some were already
/// gone. Until then it comes again with the same ticket, three times in all.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Removal {
    /// What to answer by.
    pub ticket: Ticket,
    /// Your ids for them.
    pub members: Vec<u64>,
    /// Why they go.
    pub reason: RemovalReason,
}

/// Why members are to be removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum RemovalReason {
    /// Their horde is ending.
    HordeEnding(HordeId),
    /// They are the oldest corpses of a horde that has too many, or that went virtual.
    Corpses(HordeId),
    /// It was created for a request that had timed out or was already answered.
    Unwanted,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wait {
    deadline: HostTime,
    tries: u8,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Removals(Vec<(Removal, Wait)>);

impl Removals {
    pub(crate) fn start<R: From<Removal>, E>(
        &mut self,
        members: Vec<u64>,
        reason: RemovalReason,
        deadline: HostTime,
        outbox: &mut Outbox<R, E>,
    ) {
        let removal = Removal { ticket: outbox.ticket(), members, reason };
        outbox.request(removal.clone().into());
        self.0.push((removal, Wait { deadline, tries: 1 }));
    }

    /// Whether the ticket was one of these.
    pub(crate) fn answer(&mut self, ticket: Ticket, answer: &Answer) -> Result<bool, Error> {
        let Some(at) = self.0.iter().position(|(removal, _)| removal.ticket == ticket) else {
            return Ok(false);
        };
        if is_done(ticket, answer)? {
            self.0.remove(at);
        }
        Ok(true)
    }

    pub(crate) fn repeat_overdue<R: From<Removal>, E>(
        &mut self,
        now: HostTime,
        timeout: Span,
        outbox: &mut Outbox<R, E>,
        abandoned: fn(Removal) -> E,
    ) {
        self.0.retain_mut(|(removal, wait)| {
            if now < wait.deadline {
                return true;
            }
            if wait.tries >= MOST_TRIES {
                outbox.event(abandoned(removal.clone()));
                return false;
            }
            *wait = Wait { deadline: now + timeout, tries: wait.tries + 1 };
            outbox.request(removal.clone().into());
            true
        });
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Removal> {
        self.0.iter().map(|(removal, _)| removal)
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = u64> {
        self.iter().flat_map(|removal| &removal.members).copied()
    }

    pub(crate) fn waits(&self) -> Vec<Wait> {
        self.0.iter().map(|(_, wait)| *wait).collect()
    }

    /// Each one is asked for afresh at the next tick, unless [`resume`](Self::resume) follows.
    pub(crate) fn restore(saved: Vec<Removal>, last_ticket: u64) -> Result<Self, Error> {
        let in_order = saved.is_sorted_by(|a, b| a.ticket < b.ticket);
        let issued = saved.iter().all(|removal| removal.ticket.get() <= last_ticket);
        check_saved(in_order && issued, "a removal has an impossible ticket")?;
        let wait = Wait { deadline: HostTime::ZERO, tries: 0 };
        Ok(Self(saved.into_iter().map(|removal| (removal, wait)).collect()))
    }

    pub(crate) fn resume(&mut self, waits: Vec<Wait>) -> Result<(), Error> {
        check_saved(waits.len() == self.0.len(), "the two tiers have different removals")?;
        self.0.iter_mut().zip(waits).for_each(|((_, wait), saved)| *wait = saved);
        Ok(())
    }
}

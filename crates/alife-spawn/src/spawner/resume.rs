//! The resume tier of a save: claims, the queue, tickets and pacing.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{HostTime, Ticket};
use serde::{Deserialize, Serialize};

use super::{Counters, Spawner, frame_rate_gate};
use crate::body::{Body, Phase};
use crate::claim::ScanClaim;
use crate::error::check_place;
use crate::linger::Death;
use crate::observer::ObserverState;
use crate::pool::PoolPacing;
use crate::set::Set;
use crate::tickets::Stray;
use crate::{Action, BodyId, Error, Incarnation, Load, Notice, Request, SetId, Stage};

/// All that a spawner is in the middle of. It holds only for the version of this crate that wrote
/// it, and only with the [`DurableRecord`](crate::DurableRecord) taken at the same moment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResumeRecord {
    /// The clock and the last ticket, which must be the durable record's.
    moment: (HostTime, u64),
    pacers: Vec<PoolPacing>,
    sets: Vec<Set>,
    /// In the order that the sets list them.
    bodies: Vec<Body>,
    observers: Vec<ObserverState>,
    activators: Vec<(String, HostTime, Vec<ScanClaim>)>,
    deaths: Vec<Death>,
    changed: Vec<SetId>,
    outbox: Vec<Request>,
    open: Vec<Request>,
    lapsed: Vec<Request>,
    strays: Vec<(Incarnation, Stray)>,
    notices: Vec<Notice>,
    paused: bool,
    suspended: bool,
    admit_at: HostTime,
    counters: Counters,
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Damaged(otherwise)) }
}

/// Whether a body in this phase could have that request open, or none.
fn is_consistent(body: &Body, open: Option<Action>) -> bool {
    match (body.phase, body.incarnation, open) {
        (Phase::Absent | Phase::Checked { .. }, None, None)
        | (Phase::CheckingSpot(_), None, Some(Action::CheckSpot { .. }))
        | (Phase::CheckingSight(_), None, Some(Action::CheckSight { .. }))
        | (Phase::Settling | Phase::Frozen | Phase::Real, Some(_), None)
        | (
            Phase::Inspecting | Phase::Freezing | Phase::Removing | Phase::Withdrawing,
            Some(_),
            None,
        ) => true,
        (Phase::Spawning { .. }, Some(own), Some(Action::Spawn { incarnation, .. }))
        | (Phase::Inspecting, Some(own), Some(Action::Inspect { incarnation }))
        | (Phase::Freezing, Some(own), Some(Action::Freeze { incarnation }))
        | (Phase::Removing | Phase::Withdrawing, Some(own), Some(Action::Remove { incarnation })) => {
            own == incarnation
        }
        _ => false,
    }
}

impl Spawner {
    /// The resume tier of a save.
    pub fn resume_record(&self) -> ResumeRecord {
        let mut sets: Vec<Set> = self.sets.iter().map(|(_, set)| set.clone()).collect();
        sets.sort_unstable_by_key(|set| set.id);
        let bodies = sets.iter().flat_map(|set| self.bodies_of(set)).map(|(_, body)| body.clone());
        let mut open: Vec<Request> = self.tickets.open.values().copied().collect();
        open.sort_unstable_by_key(|request| request.ticket);
        let mut record = ResumeRecord {
            moment: (self.now, self.tickets.last),
            pacers: self.pools.iter().map(|pool| pool.pacers.clone()).collect(),
            bodies: bodies.collect(),
            sets,
            observers: self.observers.clone(),
            activators: self
                .activators
                .iter()
                .map(|s| (s.name.clone(), s.scan_at, s.held.clone()))
                .collect(),
            deaths: self.deaths.clone(),
            changed: self.changed.clone(),
            outbox: self.tickets.outbox.iter().copied().collect(),
            open,
            lapsed: self.tickets.lapsed.values().copied().collect(),
            strays: self.tickets.strays.iter().map(|(key, stray)| (*key, *stray)).collect(),
            notices: self.notices.iter().cloned().collect(),
            paused: self.is_paused(),
            suspended: self.suspended,
            admit_at: self.admit_at,
            counters: self.counters,
        };
        // What is worked out again on loading is cleared, so that equal states give equal records.
        for set in &mut record.sets {
            (set.pinned, set.scanned) = (false, [0; 4]);
        }
        let observers = record.observers.iter_mut().flat_map(|state| &mut state.held);
        for held in observers.chain(record.activators.iter_mut().flat_map(|state| &mut state.2)) {
            held.slot = 0;
        }
        record
    }

    pub(super) fn load_resume(&mut self, record: ResumeRecord) -> Result<(), Error> {
        let together = record.moment == (self.now, self.tickets.last);
        require(together && record.pacers.len() == self.pools.len(), "its tiers do not match")?;
        for (pool, pacers) in self.pools.iter_mut().zip(record.pacers) {
            pool.load_pacers(pacers, self.now);
        }
        self.load_tickets(record.open, record.lapsed, record.strays)?;
        self.load_sets(record.sets, record.bodies)?;
        self.check_open_tickets()?;
        require(
            record.observers.is_sorted_by(|a, b| a.observer.id < b.observer.id),
            "its observers are out of order",
        )?;
        for mut state in record.observers {
            state.observer.check()?;
            self.load_scan_claims(&mut state.held)?;
            self.observers.push(state);
        }
        require(
            record.activators.is_sorted_by(|a, b| a.0 < b.0),
            "its activators are out of order",
        )?;
        for (name, scan_at, mut held) in record.activators {
            self.load_scan_claims(&mut held)?;
            let state = self.activator_state(&name);
            (state.scan_at, state.held) = (scan_at, held);
        }
        record.deaths.iter().try_for_each(|death| check_place("a death's place", death.place))?;
        self.frame_rate = frame_rate_gate(&self.settings, record.paused)?;
        (self.deaths, self.changed) = (record.deaths, record.changed);
        (self.tickets.outbox, self.notices) = (record.outbox.into(), record.notices.into());
        (self.suspended, self.admit_at) = (record.suspended, record.admit_at);
        self.counters = record.counters;
        Ok(())
    }

    fn load_tickets(
        &mut self,
        open: Vec<Request>,
        lapsed: Vec<Request>,
        strays: Vec<(Incarnation, Stray)>,
    ) -> Result<(), Error> {
        let tickets = &mut self.tickets;
        let issued = |request: &Request| request.ticket.get() <= tickets.last;
        require(open.iter().chain(&lapsed).all(issued), "a ticket was never issued")?;
        let count = open.len() + lapsed.len();
        tickets.open.extend(open.into_iter().map(|request| (request.ticket, request)));
        let lapsed =
            lapsed.into_iter().filter(|request| !tickets.open.contains_key(&request.ticket));
        tickets.lapsed.extend(lapsed.map(|request| (request.ticket, request)));
        require(tickets.open.len() + tickets.lapsed.len() == count, "a ticket is there twice")?;
        tickets.strays.extend(strays);
        Ok(())
    }

    fn load_sets(&mut self, sets: Vec<Set>, bodies: Vec<Body>) -> Result<(), Error> {
        require(sets.is_sorted_by(|a, b| a.id < b.id), "its sets are out of order")?;
        let mut bodies = bodies.into_iter();
        for set in sets {
            let holds = !set.bodies.is_empty() || set.granted != Load::NONE;
            let active = holds || set.owned || set.ready || set.leaving;
            let known = !matches!(set.stage, Stage::Virtual | Stage::Gone);
            require(known && (set.stage.is_admitted() || !active), "a set is at the wrong stage")?;
            let usable =
                set.terms == set.terms.usable() && set.terms.pool.index() < self.pools.len();
            require(usable, "a set's terms make no sense")?;
            for id in &set.bodies {
                let body = bodies.next().ok_or(Error::Damaged("a body is missing"))?;
                self.check_body(&set, *id, &body)?;
                if let Some(spot) = body.promised_spot() {
                    self.promised.insert(*id, spot.place);
                }
                require(self.bodies.insert(*id, body).is_none(), "a body is in two sets")?;
            }
            let used = &mut self.pools[set.terms.pool.index()].used;
            *used = used.plus(set.granted);
            self.ready.extend(set.ready.then_some(set.id));
            self.sets.insert(Set { pinned: self.pins.contains(&set.id), scanned: [0; 4], ..set });
        }
        require(bodies.next().is_none(), "a body is in no set")
    }

    fn check_body(&self, set: &Set, id: BodyId, body: &Body) -> Result<(), Error> {
        let open = body.ticket.and_then(|ticket| self.tickets.open.get(&ticket));
        let open = open.filter(|request| request.body == id).map(|request| request.action);
        let given = body.incarnation.is_none_or(|own| set.owned && own.get() <= self.tickets.last);
        let placed = body.promised_spot().is_none_or(|pose| pose.is_finite());
        let ticketed = open.is_some() == body.ticket.is_some() && is_consistent(body, open);
        require(
            body.set == set.id && given && placed && ticketed,
            "a body is at odds with its set or ticket",
        )
    }

    /// Every open ticket is some body's or stray's, or it would never time out.
    fn check_open_tickets(&self) -> Result<(), Error> {
        let of_strays = self.tickets.strays.values().filter_map(|stray| stray.ticket);
        let mut owned: Vec<Ticket> = self.bodies.values().filter_map(|body| body.ticket).collect();
        owned.extend(of_strays);
        owned.sort_unstable();
        let open = |ticket: &Ticket| self.tickets.open.contains_key(ticket);
        let matched = owned.len() == self.tickets.open.len() && owned.iter().all(open);
        require(matched && owned.is_sorted_by(|a, b| a < b), "an open ticket belongs to nothing")
    }

    fn load_scan_claims(&mut self, list: &mut [ScanClaim]) -> Result<(), Error> {
        require(list.is_sorted_by(|a, b| a.set < b.set), "its claims are out of order")?;
        for held in list {
            held.slot = self.sets.slot(held.set).ok_or(Error::Damaged("a claim is on no set"))?;
            self.sets[held.slot].scanned[held.importance as usize] += 1;
        }
        Ok(())
    }
}

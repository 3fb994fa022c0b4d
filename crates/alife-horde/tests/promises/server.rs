//! A game server for the director's tests.

use std::collections::VecDeque;

pub(crate) use alife_horde::*;

use crate::{TICK, with};

pub(crate) struct Server {
    pub(crate) director: Director,
    pub(crate) now: Span,
    pub(crate) players: Vec<Player>,
    pub(crate) verdict: fn(&Spot) -> Verdict,
    /// Requests for which this is false are never answered.
    pub(crate) answers: fn(&HordeRequest) -> bool,
    pub(crate) latency: Span,
    pub(crate) requests: Vec<(Span, HordeRequest)>,
    pub(crate) events: Vec<(Span, HordeEvent)>,
    due: VecDeque<(Span, Ticket, Answer)>,
    last_member: u64,
}

pub(crate) fn player(id: u64, x: f64) -> Player {
    Player::living(id, [x, 0.0]).unwrap()
}

pub(crate) fn walkers() -> Loadout {
    Loadout::new("Default").class("Walker", 1.0)
}

/// Locations named `L0`, `L1` and so on, 100 m in radius and 250 m apart from the origin northwards.
pub(crate) fn locations(count: u32) -> Vec<Location> {
    (0..count).map(|n| Location::new(format!("L{n}"), [0.0, f64::from(n) * 250.0], 100.0)).collect()
}

impl Server {
    /// One location, a sure attempt every 10 s, hordes of 10, and two players 500 m off.
    pub(crate) fn new(changes: &str) -> Self {
        Self::of(changes, locations(1), walkers())
    }

    pub(crate) fn of(changes: &str, locations: Vec<Location>, loadout: Loadout) -> Self {
        let usual = "interval=10s chance_percent=100 min_size=10 max_size=10";
        let settings = with(with(HordeSettings::default(), usual), changes);
        let catalogue = Catalogue::new(locations, vec![loadout]).unwrap();
        Self {
            director: Director::new(settings, catalogue, 1, WorldTime::ZERO).unwrap(),
            now: Span::ZERO,
            players: vec![player(1, 500.0), player(2, 500.0)],
            verdict: |_| Verdict::Clear,
            answers: |_| true,
            latency: Span::ZERO,
            requests: Vec::new(),
            events: Vec::new(),
            due: VecDeque::new(),
            last_member: 0,
        }
    }

    pub(crate) fn set(&mut self, changes: &str) {
        self.director.set_settings(with(self.director.settings().clone(), changes)).unwrap();
    }

    pub(crate) fn run_to(&mut self, time: &str) -> &mut Self {
        let time: Span = time.parse().unwrap();
        while self.now < time {
            self.step(TICK);
        }
        self
    }

    pub(crate) fn step(&mut self, span: Span) {
        self.now += span;
        self.director.advance(Now::after(self.now), &self.players);
        while let Some(request) = self.director.poll_request() {
            if (self.answers)(&request)
                && let Some((ticket, answer)) = self.carry_out(&request)
            {
                self.due.push_back((self.now + self.latency, ticket, answer));
            }
            self.requests.push((self.now, request));
        }
        while let Some((_, ticket, answer)) = self.due.pop_front_if(|(due, ..)| *due <= self.now) {
            self.director.answer(ticket, answer).unwrap();
        }
        self.events
            .extend(std::iter::from_fn(|| self.director.poll_event()).map(|e| (self.now, e)));
    }

    fn carry_out(&mut self, request: &HordeRequest) -> Option<(Ticket, Answer)> {
        Some(match request {
            HordeRequest::Survey { ticket, spots, .. } => {
                (*ticket, Answer::Surveyed(spots.iter().map(self.verdict).collect()))
            }
            HordeRequest::Create { ticket, .. } => {
                self.last_member += 1;
                (*ticket, Answer::Created(self.last_member))
            }
            HordeRequest::Remove(Removal { ticket, .. })
            | HordeRequest::GoVirtual { ticket, .. }
            | HordeRequest::GoReal { ticket, .. } => (*ticket, Answer::Done),
            _ => return None,
        })
    }

    /// Jumps to the next attempt, and gives its location and size.
    pub(crate) fn attempt(&mut self) -> Result<(String, u32), SkipReason> {
        self.events.clear();
        self.step(self.director.next_attempt().unwrap() - Now::after(self.now).world);
        let outcome = self.events.iter().find_map(|(_, event)| match event {
            HordeEvent::Started { location, size, .. } => Some(Ok((location.clone(), *size))),
            HordeEvent::Skipped(reason) => Some(Err(*reason)),
            _ => None,
        });
        outcome.unwrap()
    }

    pub(crate) fn dismiss_all(&mut self) {
        while let Some(horde) = self.director.hordes().first() {
            self.director.dismiss(horde.id()).unwrap();
            self.step(TICK);
        }
    }

    pub(crate) fn horde(&self) -> &Horde {
        &self.director.hordes()[0]
    }

    pub(crate) fn kill(&mut self, members: impl IntoIterator<Item = u64>) {
        members.into_iter().for_each(|member| assert!(self.director.handle_death(member)));
    }

    pub(crate) fn creations(&self) -> Vec<(Span, HordeId, Place, &Outfit)> {
        let creations = self.requests.iter().filter_map(|(at, request)| match request {
            HordeRequest::Create { horde, place, outfit, .. } => {
                Some((*at, *horde, *place, outfit))
            }
            _ => None,
        });
        creations.collect()
    }

    pub(crate) fn removals(&self) -> Vec<Vec<u64>> {
        let removals = self.requests.iter().filter_map(|(_, request)| match request {
            HordeRequest::Remove(removal) => Some(removal.members.clone()),
            _ => None,
        });
        removals.collect()
    }

    pub(crate) fn failures(&self) -> Vec<SpawnFailure> {
        let failures = self.events.iter().filter_map(|(_, event)| match event {
            HordeEvent::SpawnFailed { cause, .. } => Some(*cause),
            _ => None,
        });
        failures.collect()
    }

    pub(crate) fn ending(&self) -> Option<EndReason> {
        self.events.iter().find_map(|(_, event)| match event {
            HordeEvent::Ended { reason, .. } => Some(*reason),
            _ => None,
        })
    }
}

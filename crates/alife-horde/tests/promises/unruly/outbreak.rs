//! A host that answers an outbreak late, twice, wrongly or never.

use std::collections::{BTreeMap, BTreeSet};

use alife_horde::outbreak::*;
use alife_horde::*;

use super::script::{Script, a_second_after};

#[derive(Default)]
struct Land {
    people: Option<u32>,
    zombie: Option<Place>,
}

impl Surroundings for Land {
    fn has_zombies(&mut self, area: Area) -> bool {
        self.zombie.is_some_and(|zombie| area.contains(zombie))
    }

    fn people_in(&mut self, town: &Town) -> Option<u32> {
        self.people.filter(|_| town.id() > 1)
    }
}

/// What the host has been asked for and has said.
#[derive(Default)]
struct Ledger {
    /// Each ticket with its right answer: those not given yet, and all of them.
    open: Vec<(Ticket, Answer)>,
    issued: Vec<(Ticket, Answer)>,
    reported: BTreeSet<u64>,
    zombies: BTreeSet<u64>,
    crates: BTreeMap<CacheId, Place>,
    fallen: BTreeSet<u64>,
}

struct Host {
    /// The second gets every input too, and is saved and loaded at every tick.
    outbreaks: [Outbreak; 2],
    now: Now,
    players: (Vec<Player>, Vec<Place>),
    land: Land,
    ledger: Ledger,
}

fn settings(script: &mut Script) -> OutbreakSettings {
    let mut settings = OutbreakSettings::default();
    settings.factions = vec!["dead".into()];
    settings.max_risen = script.below(8) as u32;
    settings.rise_delay = Span::from_secs(script.below(4) as u64);
    settings.timeout = Span::from_secs(1 + script.below(8) as u64);
    let caches = &mut settings.caches;
    (caches.enabled, caches.count) = (true, 1 + script.below(6) as u32);
    caches.towns = if script.flag() { CacheTowns::Any } else { CacheTowns::Fallen };
    caches.markers = [MarkerMode::OnceFound, MarkerMode::Always][script.below(2)];
    caches.move_delay = Span::from_secs(script.below(4) as u64);
    caches.loot = vec!["Kit:0-9".into()];
    settings
}

fn record(outbreak: &Outbreak) -> Vec<u8> {
    postcard::to_allocvec(&(outbreak.durable_record(), outbreak.resume_record())).unwrap()
}

impl Host {
    fn each<T: PartialEq + std::fmt::Debug>(&mut self, input: impl Fn(&mut Outbreak) -> T) -> T {
        let [steady, reloaded] = self.outbreaks.each_mut().map(input);
        assert_eq!(steady, reloaded);
        steady
    }

    fn load(&self, bytes: &[u8]) -> Option<Outbreak> {
        let (durable, resume) = postcard::from_bytes(bytes).ok()?;
        Outbreak::resume(self.outbreaks[0].settings().clone(), Vec::new(), durable, resume).ok()
    }

    fn tick(&mut self) {
        for outbreak in &mut self.outbreaks {
            outbreak.advance(self.now, &self.players.0, &mut self.land);
        }
        self.outbreaks[1] = self.load(&record(&self.outbreaks[1])).expect("its own save loads");
        while let Some(request) = self.each(Outbreak::poll_request) {
            self.check_request(request);
        }
        while let Some(event) = self.each(Outbreak::poll_event) {
            match event {
                OutbreakEvent::TownFell { town, .. } => assert!(self.ledger.fallen.insert(town)),
                OutbreakEvent::CacheGone { cache: id, .. }
                | OutbreakEvent::CacheAbandoned { cache: id, .. } => {
                    assert!(self.ledger.crates.remove(&id).is_some());
                }
                _ => {}
            }
        }
        let ([outbreak, twin], ledger) = (&self.outbreaks, &self.ledger);
        assert_eq!(record(outbreak), record(twin));
        let settings = outbreak.settings();
        assert!(outbreak.risen().len() + outbreak.rising().len() <= settings.max_risen as usize);
        assert!(outbreak.risen().eq(ledger.zombies.iter().copied()), "no zombie goes uncounted");
        assert!(outbreak.caches().iter().map(Cache::id).eq(ledger.crates.keys().copied()));
        let towns: BTreeSet<u64> = outbreak.caches().iter().map(Cache::town).collect();
        assert!(
            towns.len() == ledger.crates.len() && towns.len() <= settings.caches.count as usize
        );
        assert!(settings.caches.towns == CacheTowns::Any || towns.is_subset(&ledger.fallen));
        assert!(
            outbreak
                .towns()
                .all(|town| town.fallen().is_some() == ledger.fallen.contains(&town.id()))
        );
    }

    fn check_request(&mut self, request: OutbreakRequest) {
        let ledger = &mut self.ledger;
        let unseen = |place: Place| self.players.1.iter().all(|at| at.distance(place) > 300.0);
        let answer = match request {
            OutbreakRequest::Raise { ticket, .. } => (ticket, Answer::Created(1000 + ticket.get())),
            OutbreakRequest::Remove(Removal { ticket, members, .. }) => {
                ledger.zombies.retain(|zombie| !members.contains(zombie));
                (ticket, Answer::Done)
            }
            OutbreakRequest::PlaceCache { ticket, cache, place, .. } => {
                let is_restored = ledger.crates.insert(cache, place).is_some();
                assert!(is_restored || unseen(place));
                (ticket, Answer::Done)
            }
            OutbreakRequest::RemoveCache { ticket, cache, .. } => {
                assert!(unseen(ledger.crates[&cache]));
                (ticket, Answer::Done)
            }
            _ => return,
        };
        ledger.issued.push(answer.clone());
        ledger.open.push(answer);
    }

    fn answer(&mut self, (ticket, answer): (Ticket, Answer)) {
        let accepted = self.each(|outbreak| outbreak.answer(ticket, answer.clone())).is_ok();
        if let Answer::Created(zombie) = answer
            && accepted
            && self.ledger.reported.insert(zombie)
        {
            self.ledger.zombies.insert(zombie);
        }
    }

    fn kill(&mut self, victim: Victim, place: Place) {
        let (now, death) = (self.now.world, Death::new(victim, "folk", "Farmer", place));
        self.each(|outbreak| outbreak.handle_death(now, death.killed_by("dead"))).unwrap();
    }

    fn act(&mut self, script: &mut Script) -> Option<()> {
        match script.below(32) {
            0..10 => {
                script.pass_time(&mut self.now);
                self.tick();
            }
            10..14 => {
                std::mem::take(&mut self.ledger.open).into_iter().for_each(|a| self.answer(a))
            }
            14 => self.ledger.open.pop().map(drop)?,
            15..18 => {
                let issued = &self.ledger.issued;
                let (ticket, right) = script.pick(&issued[issued.len().saturating_sub(6)..])?;
                let another = Answer::Created(u64::MAX - script.0.len() as u64);
                self.answer((
                    ticket,
                    script.pick(&[right, another, Answer::Done, Answer::Failed])?,
                ));
            }
            18..21 => self.kill(Victim::Member(script.below(20) as u64), script.place()),
            21 => self.kill(Victim::Player(script.below(2) as u64), script.place()),
            22..25 => {
                let zombie = self.ledger.zombies.pop_first()?;
                self.kill(Victim::Member(zombie), script.place());
            }
            25 | 26 => self.players = script.players(),
            27 => {
                self.land =
                    Land { people: Some(script.below(50) as u32), zombie: Some(script.place()) }
            }
            28 | 29 => {
                let (cache, now) = (script.pick(self.outbreaks[0].caches())?.id(), self.now.world);
                let left = vec![Item::new("Kit", script.below(3) as u32)];
                self.each(|outbreak| outbreak.handle_cache_items(now, cache, left.clone()))
                    .unwrap();
            }
            30 if script.below(8) == 0 => {
                let town = script.below(5) as u64;
                self.each(|outbreak| outbreak.remove_town(town));
            }
            30 if script.flag() => {
                self.tick();
                self.now.host = HostTime::ZERO;
                self.outbreaks = self.outbreaks.each_ref().map(|old| {
                    Outbreak::restart(
                        old.settings().clone(),
                        Vec::new(),
                        old.durable_record(),
                        self.now,
                    )
                    .unwrap()
                });
            }
            _ => {
                let mut bytes = record(&self.outbreaks[0]);
                script.corrupt(&mut bytes);
                let mut damaged = self.load(&bytes)?;
                for (ticket, answer) in self.ledger.issued.iter().rev().take(5) {
                    let _ = damaged.answer(*ticket, answer.clone());
                    damaged.advance(a_second_after(self.now), &[], &mut self.land);
                }
            }
        }
        Some(())
    }
}

/// Panics if a promise is broken.
pub(crate) fn play(bytes: &[u8]) {
    let script = &mut Script(bytes);
    let mut outbreak =
        Outbreak::new(settings(script), Vec::new(), script.below(256) as u64).unwrap();
    for id in 0..5 {
        outbreak
            .add_town(Town::new(id, "Town", Area::new([id as f64 * 450.0, 0.0], 80.0)))
            .unwrap();
    }
    let (now, players, land, ledger) = Default::default();
    let mut host = Host { outbreaks: [outbreak.clone(), outbreak], now, players, land, ledger };
    while !script.0.is_empty() {
        host.act(script);
    }

    // The host falls silent for good, and the towns go: every slot must still come back.
    host.players = Default::default();
    (0..5).for_each(|town| _ = host.each(|outbreak| outbreak.remove_town(town)));
    for second in 0..60 {
        host.now = a_second_after(host.now);
        host.ledger.open.clear();
        host.tick();
        assert!(second < 50 || host.ledger.open.is_empty(), "nothing is asked for any more");
    }
    assert_eq!(host.outbreaks[0].rising().len() + host.outbreaks[0].caches().len(), 0);
}

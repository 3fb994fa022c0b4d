//! A host that answers a director late, twice, wrongly or never.

use std::collections::BTreeSet;
use std::iter;

use alife_horde::*;

use super::script::{Script, a_second_after};

struct Host {
    director: Director,
    /// Gets every input, and is saved and loaded at every tick.
    twin: Director,
    now: Now,
    players: (Vec<Player>, Vec<Place>),
    /// Each ticket with its right answer: those not given yet, and all of them.
    open: Vec<(Ticket, Answer)>,
    issued: Vec<(Ticket, Answer)>,
    /// Members whom the director was told of, and has not asked to remove.
    living: BTreeSet<u64>,
    reported: BTreeSet<u64>,
    last_creation: Option<HostTime>,
    last_member: u64,
}

fn settings(script: &mut Script) -> HordeSettings {
    let mut settings = HordeSettings::default();
    settings.interval = Span::from_secs(1);
    settings.timeout = Span::from_secs(1 + script.below(20) as u64);
    settings.lifetime = Span::from_secs(script.below(4) as u64 * 5);
    settings.chance_percent = 90;
    settings.max_hordes = 1 + script.below(3) as u32;
    settings.min_size = 1 + script.below(4) as u32;
    settings.max_size = settings.min_size + script.below(6) as u32;
    settings.max_population = settings.min_size + script.below(16) as u32;
    settings.max_failures = 1 + script.below(10) as u32;
    settings.max_corpses = script.below(3) as u32;
    (settings.only_near_players, settings.min_players) = (script.flag(), 1);
    (settings.keep_corpses, settings.release_locations) = (script.flag(), script.below(8) > 0);
    (settings.roam.enabled, settings.spot_tries) = (script.flag(), 2);
    settings
}

fn saved(director: &Director) -> Vec<u8> {
    postcard::to_allocvec(&(director.durable_record(), director.resume_record())).unwrap()
}

impl Host {
    fn both<T: PartialEq + std::fmt::Debug>(&mut self, input: impl Fn(&mut Director) -> T) -> T {
        let outcome = input(&mut self.director);
        assert_eq!(input(&mut self.twin), outcome);
        outcome
    }

    fn load(&self, bytes: &[u8]) -> Option<Director> {
        let (durable, resume) = postcard::from_bytes(bytes).ok()?;
        let (settings, catalogue) = (self.director.settings(), self.director.catalogue());
        Director::resume(settings.clone(), catalogue.clone(), durable, resume).ok()
    }

    fn tick(&mut self, now: Now) {
        self.now = now;
        self.director.advance(now, &self.players.0);
        self.twin.advance(now, &self.players.0);
        self.twin = self.load(&saved(&self.twin)).expect("its own save loads");
        while let Some(request) = self.both(Director::poll_request) {
            let answer = self.check_request(request);
            self.open.extend(answer.clone());
            self.issued.extend(answer);
        }
        while self.both(Director::poll_event).is_some() {}
        assert_eq!(saved(&self.twin), saved(&self.director));

        let (settings, hordes) = (self.director.settings(), self.director.hordes());
        assert!(hordes.len() <= settings.max_hordes as usize);
        assert!(self.director.reserved() <= settings.max_population);
        for horde in hordes {
            assert!((settings.min_size..=settings.max_size).contains(&horde.size()));
            assert!(horde.members().len() + horde.corpses().len() <= horde.size() as usize);
            assert_eq!(
                hordes.iter().filter(|other| other.location() == horde.location()).count(),
                1
            );
        }
        let tracked: BTreeSet<u64> = hordes.iter().flat_map(Horde::members).map(|m| m.id).collect();
        assert_eq!(tracked, self.living, "each member is in a horde, or its removal was asked for");
    }

    fn check_request(&mut self, request: HordeRequest) -> Option<(Ticket, Answer)> {
        let settings = self.director.settings();
        Some(match request {
            HordeRequest::Survey { ticket, spots, .. } => {
                (ticket, Answer::Surveyed(vec![Verdict::Clear; spots.len()]))
            }
            HordeRequest::Create { ticket, place, .. } => {
                assert!(!self.director.is_paused());
                assert!(
                    self.players
                        .1
                        .iter()
                        .all(|at| at.distance(place) >= settings.min_player_distance)
                );
                let last = self.last_creation.replace(self.now.host);
                assert!(last.is_none_or(|last| self.now.host - last >= settings.pace));
                self.last_member += 1;
                (ticket, Answer::Created(self.last_member))
            }
            HordeRequest::Remove(Removal { ticket, members, .. }) => {
                assert!((1..=3).contains(&members.len()));
                self.living.retain(|member| !members.contains(member));
                (ticket, Answer::Done)
            }
            HordeRequest::GoVirtual { ticket, .. } | HordeRequest::GoReal { ticket, .. } => {
                (ticket, Answer::Done)
            }
            _ => return None,
        })
    }

    fn answer(&mut self, (ticket, answer): (Ticket, Answer)) {
        let before = saved(&self.director);
        match (self.both(|director| director.answer(ticket, answer.clone())), answer) {
            (Err(_), _) => assert_eq!(saved(&self.director), before, "a refusal changes nothing"),
            (Ok(()), Answer::Created(member)) if self.reported.insert(member) => {
                self.living.insert(member);
            }
            _ => {}
        }
    }

    fn act(&mut self, script: &mut Script) -> Option<()> {
        let member = self.last_member.saturating_sub(script.below(12) as u64);
        let horde = self.director.hordes().get(script.below(3)).map(Horde::id);
        match script.below(40) {
            0..16 => {
                let mut now = self.now;
                script.pass_time(&mut now);
                self.tick(now);
            }
            16..25 => std::mem::take(&mut self.open).into_iter().for_each(|a| self.answer(a)),
            25 => self.open.pop().map(drop)?,
            26 => self.open.pop().map(|answer| self.answer(answer))?,
            27 | 28 => {
                let (ticket, right) =
                    script.pick(&self.issued[self.issued.len().saturating_sub(9)..])?;
                let seen = Answer::Surveyed(vec![Verdict::Seen; 2]);
                let second_body = Answer::Created(u64::MAX - script.0.len() as u64);
                let answer =
                    script.pick(&[second_body, Answer::Failed, Answer::Done, seen, right])?;
                self.answer((ticket, answer));
            }
            29..32 => {
                self.both(|director| director.handle_death(member));
                self.living.remove(&member);
            }
            32 => {
                self.both(|director| director.handle_gone(member));
                self.living.remove(&member);
            }
            33 | 34 => self.players = script.players(),
            35 => {
                let rate = script.below(200) as f64;
                self.both(|director| director.handle_frame_rate(rate)).unwrap();
            }
            36 => {
                let (horde, place) = (horde?, script.place());
                self.both(|director| director.handle_horde_moved(horde, place)).unwrap();
                self.both(|director| director.handle_moved(member, place)).unwrap();
                self.both(|director| director.handle_noise(Area::new([700.0, 0.0], 900.0)))
                    .unwrap();
            }
            37 => self.both(|director| director.dismiss(horde?).ok())?,
            38 if script.below(4) == 0 => self.restart(),
            _ => {
                let mut bytes = saved(&self.director);
                script.corrupt(&mut bytes);
                let mut damaged = self.load(&bytes)?;
                for now in
                    iter::successors(Some(self.now), |now| Some(a_second_after(*now))).take(5)
                {
                    damaged.advance(now, &self.players.0);
                    for (ticket, answer) in &self.open {
                        let _ = damaged.answer(*ticket, answer.clone());
                    }
                }
            }
        }
        Some(())
    }

    fn restart(&mut self) {
        // Requests are drained first, since those that are not are lost with the game.
        self.tick(self.now);
        (self.now.host, self.last_creation) = (HostTime::ZERO, None);
        let (settings, catalogue) =
            (self.director.settings().clone(), self.director.catalogue().clone());
        self.director =
            Director::restart(settings, catalogue, self.director.durable_record(), self.now)
                .unwrap();
        self.twin = self.director.clone();
    }
}

/// Panics if a promise is broken.
pub(crate) fn play(bytes: &[u8]) {
    let script = &mut Script(bytes);
    let locations = (0..4).map(|n| Location::new(n.to_string(), [f64::from(n) * 50.0, 0.0], 30.0));
    let loadout = Loadout::new("Default").class("Walker", 1.0).loot(ItemRoll::new("Rag", 50.0));
    let catalogue = Catalogue::new(locations.collect(), vec![loadout]).unwrap();
    let director =
        Director::new(settings(script), catalogue, script.below(256) as u64, WorldTime::ZERO)
            .unwrap();
    let mut host = Host {
        twin: director.clone(),
        director,
        now: Now::default(),
        players: script.players(),
        open: Vec::new(),
        issued: Vec::new(),
        living: BTreeSet::new(),
        reported: BTreeSet::new(),
        last_creation: None,
        last_member: 0,
    };
    while !script.0.is_empty() {
        host.act(script);
    }

    // The host falls silent for good, and everyone dies: every slot must still come back.
    let mut settings = host.director.settings().clone();
    (settings.chance_percent, settings.timeout) = (0, Span::from_secs(1));
    host.both(|director| director.set_settings(settings.clone())).unwrap();
    host.both(|director| director.handle_frame_rate(60.0)).unwrap();
    for _ in 0..120 {
        host.tick(a_second_after(host.now));
        for member in std::mem::take(&mut host.living) {
            assert!(host.both(|director| director.handle_death(member)));
        }
    }
    assert_eq!(host.director.reserved(), 0);
    host.open.clear();
    (0..3).for_each(|_| host.tick(a_second_after(host.now)));
    assert_eq!(host.open, [], "nothing is asked for any more");
}

//! An island for the outbreak's tests.

pub(crate) use alife_horde::outbreak::*;
pub(crate) use alife_horde::*;

pub(crate) use crate::server::player;
use crate::{TICK, with};

/// Every town has the same number of people.
#[derive(Default)]
pub(crate) struct Land {
    pub(crate) people: Option<u32>,
    pub(crate) zombie: Option<Place>,
    pub(crate) counted: u32,
}

impl Surroundings for Land {
    fn has_zombies(&mut self, area: Area) -> bool {
        self.zombie.is_some_and(|zombie| area.contains(zombie))
    }

    fn people_in(&mut self, _: &Town) -> Option<u32> {
        self.counted += 1;
        self.people
    }

    fn hiding_place(&mut self, town: &Town, proposed: Place) -> Option<Place> {
        assert!(town.area().contains(proposed));
        Some(town.area().centre)
    }
}

pub(crate) struct Island {
    pub(crate) outbreak: Outbreak,
    pub(crate) land: Land,
    pub(crate) now: Span,
    pub(crate) players: Vec<Player>,
    pub(crate) obeys: bool,
    pub(crate) requests: Vec<OutbreakRequest>,
    pub(crate) events: Vec<OutbreakEvent>,
}

pub(crate) fn bitten(victim: Victim) -> Death<'static> {
    Death::new(victim, "folk", "Farmer", [5.0, 6.0]).killed_by("dead")
}

impl Island {
    /// Towns 0, 1 and so on are 100 m in radius and 1 km apart, from the origin eastwards.
    pub(crate) fn new(changes: &str, towns: u64) -> Self {
        Self::of(changes, towns, Vec::new(), 1)
    }

    pub(crate) fn of(changes: &str, towns: u64, goods: Vec<Goods>, seed: u64) -> Self {
        let settings =
            with(OutbreakSettings::default(), &format!("factions=dead,ghouls {changes}"));
        let mut outbreak = Outbreak::new(settings, goods, seed).unwrap();
        for id in 0..towns {
            let area = Area::new([id as f64 * 1000.0, 0.0], 100.0);
            outbreak.add_town(Town::new(id, format!("T{id}"), area)).unwrap();
        }
        let (players, requests, events) = Default::default();
        Self {
            outbreak,
            land: Land::default(),
            now: Span::ZERO,
            players,
            obeys: true,
            requests,
            events,
        }
    }

    pub(crate) fn run_to(&mut self, time: &str) -> &mut Self {
        let time: Span = time.parse().unwrap();
        while self.now < time {
            self.now += TICK;
            self.outbreak.advance(Now::after(self.now), &self.players, &mut self.land);
            while let Some(request) = self.outbreak.poll_request() {
                match request {
                    _ if !self.obeys => {}
                    OutbreakRequest::Raise { ticket, .. } => {
                        self.outbreak.answer(ticket, Answer::Created(1000 + ticket.get())).unwrap();
                    }
                    OutbreakRequest::PlaceCache { ticket, .. }
                    | OutbreakRequest::RemoveCache { ticket, .. }
                    | OutbreakRequest::Remove(Removal { ticket, .. }) => {
                        self.outbreak.answer(ticket, Answer::Done).unwrap();
                    }
                    _ => {}
                }
                self.requests.push(request);
            }
            self.events.extend(std::iter::from_fn(|| self.outbreak.poll_event()));
        }
        self
    }

    pub(crate) fn die(&mut self, death: Death) -> Fate {
        self.outbreak.handle_death(Now::after(self.now).world, death).unwrap()
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.outbreak.caches()[0]
    }

    pub(crate) fn leave_in_cache(&mut self, kits: u32) {
        let (now, cache) = (Now::after(self.now).world, self.cache().id());
        self.outbreak.handle_cache_items(now, cache, vec![Item::new("Kit", kits)]).unwrap();
    }
}

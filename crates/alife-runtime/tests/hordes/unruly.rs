//! Hordes in a runtime keep their caps, slots and ledger, whatever the host answers.

use std::collections::BTreeSet;

use alife_runtime::horde::{Horde, Loadout, Location};
use alife_runtime::world::{Sides, Sink, Source};
use alife_runtime::*;
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::host::builder;
use crate::reload;

const TICK: Span = Span::from_millis(250);
const MAX_HORDES: usize = 2;
const MAX_POPULATION: u32 = 14;

struct Unruly {
    runtime: Runtime,
    chance: Chance,
    /// The share of requests that it deals with properly.
    diligence: f64,
    put_off: Vec<Request>,
    bodies: BTreeSet<(Body, Incarnation)>,
}

impl Unruly {
    fn new(seed: u64, diligence: f64, switches: [bool; 4]) -> Self {
        let keys = [
            "hordes.roam.enabled",
            "hordes.keep_corpses",
            "host.checks_sight",
            "host.checks_spots",
        ];
        let mut settings = format!(
            "time.tick=250ms hordes.interval=4s hordes.chance_percent=100 hordes.min_size=3 \
            hordes.max_size=9 hordes.max_hordes={MAX_HORDES} hordes.max_population={MAX_POPULATION} \
            hordes.min_players=1 hordes.lifetime=20s hordes.max_corpses=1"
        );
        keys.iter().zip(switches).for_each(|(key, on)| settings += &format!(" {key}={on}"));
        let locations = [0.0, 300.0, 600.0]
            .map(|east| Location::new(format!("At {east}"), [2000.0 + east, 2000.0], 40.0));
        let hordes =
            HordesDefinition::new(locations, [Loadout::new("Default").class("zombie", 1.0)]);
        let settings: Vec<_> = settings.split_whitespace().collect();
        let runtime = builder(Map::open(9000.0, 9000.0), &settings).seed(seed).hordes(hordes);
        let (runtime, chance) = (runtime.build().unwrap(), Chance::new(seed));
        let mut host =
            Self { runtime, chance, diligence, put_off: vec![], bodies: BTreeSet::new() };
        host.stand([2300.0, 2600.0]);
        host
    }

    fn stand(&mut self, at: [f64; 2]) {
        let observer = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, at);
        self.runtime.observe(observer).unwrap();
    }

    fn serve(&mut self, request: Request) {
        let Some(ticket) = request.ticket() else { return };
        let fault = if self.chance.happens(self.diligence) { 0 } else { self.chance.between(1, 6) };
        let answer = match fault {
            1 => return,
            2 => return self.put_off.push(request),
            3 => Answer::Failed,
            4 => Answer::Blocked,
            5 => Answer::Moved([self.chance.range(-99.0, 9999.0), 2000.0].into()),
            _ => Answer::Done,
        };
        match request {
            _ if answer != Answer::Done => {}
            Request::Spawn { body, incarnation, .. } => _ = self.bodies.insert((body, incarnation)),
            Request::Remove { body, incarnation, .. } => {
                _ = self.bodies.remove(&(body, incarnation))
            }
            _ => {}
        }
        // An answer that is late, repeated or does not suit its request may be refused.
        (0..=fault / 6).for_each(|_| _ = self.runtime.answer(ticket, answer));
    }

    fn meddle(&mut self) {
        let members: Vec<_> = self.runtime.world().members().map(|member| member.id()).collect();
        match (self.chance.below(150), self.chance.pick(&members).copied()) {
            (0..4, _) => {
                let north = *self.chance.pick(&[2010.0, 2150.0, 2600.0, 8000.0]).unwrap();
                self.stand([2300.0, north]);
            }
            (4, _) => self.runtime.set_frame_rate(self.chance.range(15.0, 90.0)).unwrap(),
            (5, _) => reload(&mut self.runtime, &LoadOptions::resume()),
            (6..14, Some(member)) => self.runtime.edit().kill(member, None).unwrap(),
            (14, Some(member)) => self.runtime.edit().remove_member(member, Sink::Deleted).unwrap(),
            (15..40, _) => self.put_off.pop().into_iter().for_each(|request| self.serve(request)),
            _ => {}
        }
    }

    fn tick(&mut self) {
        self.runtime.advance(TICK);
        while let Some(request) = self.runtime.poll_request() {
            self.serve(request);
        }
        let (world, director) = (self.runtime.world(), self.runtime.hordes().unwrap());
        assert!(director.hordes().len() <= MAX_HORDES && director.reserved() <= MAX_POPULATION);
        let (ledger, alive) = (world.ledger(), world.census(Sides::ALL).members);
        assert!(alive <= u64::from(director.reserved()));
        assert_eq!(ledger.created_by(Source::Horde), alive + ledger.dead() + ledger.removed());
        assert!(world.members().all(|member| self.runtime.outfit(member.id()).is_some()));
        let mut counted = director.hordes().iter().flat_map(Horde::members);
        assert!(counted.all(|member| world.contains(MemberId::new(member.id).unwrap())));
    }

    fn come_to_rest(&mut self) {
        self.diligence = 1.0;
        self.put_off.clear();
        self.runtime.set("hordes.max_hordes", "0").unwrap();
        let hordes: Vec<_> =
            self.runtime.hordes().unwrap().hordes().iter().map(Horde::id).collect();
        hordes.into_iter().for_each(|horde| self.runtime.dismiss_horde(horde).unwrap());
        (0..4 * 300).for_each(|_| self.tick());
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn hordes_pass_no_cap_leak_no_slot_and_keep_the_ledger_whatever_the_host_answers(
        seed: u64,
        diligence in 0.3..1.0,
        switches: [bool; 4],
    ) {
        let mut host = Unruly::new(seed, diligence, switches);
        (0..20).for_each(|_| host.tick());
        prop_assert!(host.runtime.world().ledger().created() > 0);
        for _ in 0..4 * 150 {
            host.meddle();
            host.tick();
        }
        host.come_to_rest();
        let (runtime, spawner) = (&host.runtime, host.runtime.spawner());
        runtime.world().audit().unwrap();
        prop_assert_eq!((runtime.hordes().unwrap().reserved(), runtime.world().members().count()), (0, 0));
        prop_assert_eq!((spawner.sets(), spawner.open_tickets()), (vec![], 0));
        prop_assert!(spawner.pools().all(|(pool, _)| spawner.used(pool).members == 0));
        prop_assert!(switches[1] || host.bodies.is_empty(), "{:?}", host.bodies);
    }
}

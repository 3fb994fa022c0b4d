//! A small world, a faulty host and an auditor, driven by a script of bytes. The property test and
//! the fuzz target `spawn` both run it.

mod audit;
mod host;
mod moves;

use alife_spawn::*;

use audit::Audit;
use host::Host;

const TICK: Span = Span::from_millis(100);

/// Bytes read as choices. Past the end, every choice is the first.
pub(crate) struct Script<'a>(&'a [u8]);

impl Script<'_> {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.split_off_first().map_or(0, |byte| u64::from(*byte) % bound)
    }

    fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == odds - 1
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1) as u64) as usize).copied()
    }

    fn place(&mut self) -> Place {
        [self.below(32) as f64 * 110.0, self.below(3) as f64 * 70.0].into()
    }
}

/// The same world, with its sets found last first and twice over.
struct Reversed<'a>(&'a SimpleWorld);

impl World for Reversed<'_> {
    fn near(&self, from: Place, radius: f64, kind: SetKind, visit: &mut dyn FnMut(SetId, f64)) {
        let mut found = Vec::new();
        self.0.near(from, radius, kind, &mut |set, distance| found.push((set, distance)));
        found.iter().rev().chain(&found).for_each(|(set, distance)| visit(*set, *distance));
    }
    fn everywhere(&self, kind: SetKind, visit: &mut dyn FnMut(SetId)) {
        let mut found = Vec::new();
        self.0.everywhere(kind, &mut |set| found.push(set));
        found.into_iter().rev().for_each(visit);
    }
    fn set(&self, set: SetId) -> Option<SetFacts> {
        self.0.set(set)
    }
    fn bodies(&self, set: SetId, visit: &mut dyn FnMut(BodyId)) {
        self.0.bodies(set, visit);
    }
    fn body(&self, body: BodyId) -> Option<BodyFacts> {
        self.0.body(body)
    }
    fn is_hostile(&self, set: SetId, target: SetId) -> bool {
        self.0.is_hostile(set, target)
    }
    fn has_enemy_within(&self, set: SetId, radius: f64) -> bool {
        self.0.has_enemy_within(set, radius)
    }
    fn widest_own_radius(&self) -> f64 {
        self.0.widest_own_radius()
    }
}

fn saved(spawner: &Spawner) -> Vec<u8> {
    postcard::to_allocvec(&(spawner.durable_record(), spawner.resume_record())).unwrap()
}

fn loaded(settings: &SpawnSettings, bytes: &[u8]) -> Result<Spawner, String> {
    let (durable, resume) = postcard::from_bytes(bytes).map_err(|error| error.to_string())?;
    Spawner::restore(settings.clone(), durable, Some(resume)).map_err(|error| error.to_string())
}

pub(crate) struct Model {
    world: SimpleWorld,
    spawner: Spawner,
    /// It is saved and loaded all the time, sees the world in another order, and must not differ.
    twin: Spawner,
    host: Host,
    audit: Audit,
    /// Whether the script may do what is allowed to pass a cap: pin, hand over, split and so on.
    unruly: bool,
    pools: [PoolId; 2],
    sources: [SourceId; 2],
    last_id: u64,
}

impl Model {
    fn new(script: &mut Script<'_>) -> Self {
        let mut settings =
            SpawnSettings::preset(script.pick(SpawnSettings::PRESETS).unwrap()).unwrap();
        settings.max_groups = settings.max_groups.map(|_| 1 + script.below(5) as u32);
        settings.max_members = settings.max_members.map(|_| 3 + script.below(10) as u32);
        settings.share_per_player = script.below(3) as u32;
        settings.eviction_distance = 300.0;
        settings.despawns_per_tick = 2;
        settings.air_combat.enabled = script.one_in(2);
        settings.kill_boxes.enabled = true;
        let tickets = [
            ("tickets.timeout", "1s"),
            ("tickets.backoff", "200ms"),
            ("tickets.max_backoff", "2s"),
        ];
        let stays = ["minimum", "after_plane", "after_exit", "after_death", "extension"];
        let stays = stays.map(|key| format!("linger.{key}"));
        let others = ["air_defence.linger", "settle.time", "settle.remove_after", "arrival_grace"];
        let short = stays.iter().map(String::as_str).chain(others).map(|key| (key, "2s"));
        for (key, text) in short.chain(tickets) {
            settings.set(key, text).unwrap();
        }
        let mut spawner = Spawner::new(settings.clone(), 1).unwrap();
        let mut pool = Pool::new("deer");
        (pool.max_groups, pool.max_members) = (Some(2), Some(5));
        pool.pacing = script.one_in(2).then(Pacing::default);
        let mut guards = Guards::default();
        (guards.check_spot, guards.sight_range, guards.min_distance) = (true, 700.0, 20.0);
        let pools = [PoolId::default(), spawner.define_pool(pool).unwrap()];
        let sources = [SourceId::default(), spawner.define_source("shy", guards).unwrap()];
        let twin = loaded(&settings, &saved(&spawner)).unwrap();
        let (world, host, audit) = Default::default();
        let unruly = script.one_in(2);
        Self { world, spawner, twin, host, audit, unruly, pools, sources, last_id: 0 }
    }

    /// Makes a call on both spawners, which must agree.
    fn both<T: PartialEq + std::fmt::Debug>(
        &mut self,
        call: impl Fn(&mut Spawner, &dyn World) -> T,
    ) -> T {
        let result = call(&mut self.spawner, &self.world);
        assert_eq!(result, call(&mut self.twin, &Reversed(&self.world)));
        result
    }

    fn reload_twin(&mut self) {
        let bytes = saved(&self.spawner);
        assert!(bytes == saved(&self.twin), "the twin's save differs");
        self.twin = loaded(self.spawner.settings(), &bytes).unwrap();
    }

    fn tick(&mut self) {
        self.both(|spawner, world| spawner.reconcile(world));
        self.read_notices();
        let before = self.pools.map(|pool| self.spawner.usage(pool).used);
        let exempt = self.audit.may_pass_caps(&self.spawner, &self.world);
        self.both(|spawner, world| spawner.advance(TICK, world));
        if !exempt {
            Audit::check_admission(&self.spawner, &self.pools, &before);
        }
        let mut requests = Vec::new();
        while let Some(request) = self.both(|spawner, _| spawner.poll_request()) {
            self.audit.check_request(&request, &self.spawner, &self.world);
            requests.push(request);
        }
        if !self.unruly {
            Audit::check_caps(&self.spawner, &self.world, &self.pools);
        }
        self.audit.check_bodies(&self.spawner, &self.world);
        self.host.inbox.extend(requests);
        self.read_notices();
    }

    fn read_notices(&mut self) {
        while let Some(notice) = self.both(|spawner, _| spawner.poll_notice()) {
            self.audit.check_notice(&notice);
            match notice {
                Notice::Spawned { body, .. } => self.world.mark_spawned(body),
                Notice::Retire { body: Some(body), .. } => self.remove_body(body),
                Notice::Retire { set, .. } => self.remove_set(set),
                Notice::Create { place, terms, .. } => self.add_set(place, 2, false, terms),
                _ => {}
            }
        }
    }

    /// Ticks with a host that does everything, at once and in order.
    fn run_well(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.serve_all();
            self.tick();
        }
        self.serve_all();
    }

    /// Once faults stop, the longest time-out and back-off, a linger with all its extensions, and a
    /// turn for every body are enough for all to come to rest.
    fn drain(&mut self) {
        let bodies = self.world.iter().map(|(_, set)| set.bodies().count() as u64).sum::<u64>();
        let ticks = (1 + 2 + 2 + 2 * 7 + 4) * 10 + bodies * 8;
        self.both(|spawner, _| (spawner.unsuspend(), spawner.set_frame_rate(60.0))).1.unwrap();
        self.run_well(ticks);
        Audit::check_rest(&self.spawner, &self.world);
        self.host.check_matches(&self.spawner);

        let observers: Vec<_> = self.spawner.observers().map(|observer| observer.id).collect();
        for id in observers {
            self.both(|spawner, _| spawner.remove_observer(id)).unwrap();
        }
        for id in self.set_ids() {
            let set = self.world.get_mut(id).unwrap();
            (set.airborne, set.active, set.terms.policy) = (false, false, Policy::Proximity);
            self.both(|spawner, _| (spawner.changed(id), spawner.unpin(id)));
            self.both(|spawner, _| [0, 1].map(|key| spawner.release(id, key)));
        }
        self.run_well(ticks);
        assert_eq!(self.spawner.sets(), [], "something is still claimed or real");
        assert_eq!(self.spawner.open_tickets(), 0);
        assert_eq!(self.pools.map(|pool| self.spawner.usage(pool).used), [Load::default(); 2]);
        self.host.check_matches(&self.spawner);
        self.audit.check_nothing_is_owned();
    }

    /// A save with bytes changed is refused, or gives a spawner that runs.
    fn load_damaged(&mut self, script: &mut Script<'_>) {
        let mut bytes = saved(&self.spawner);
        for _ in 0..=script.below(3) {
            let at = (script.below(256) * 256 + script.below(256)) as usize % bytes.len();
            bytes[at] = script.below(256) as u8;
        }
        let Ok(mut spawner) = loaded(self.spawner.settings(), &bytes) else { return };
        for tick in 0..40 {
            spawner.advance(Span::from_millis(tick * 20), &self.world);
            while let Some(request) = spawner.poll_request() {
                let _ = spawner.answer(request.ticket, Answer::Done);
            }
        }
        for (set, _) in spawner.sets() {
            assert!(!spawner.explain(&self.world, set).to_string().is_empty());
        }
    }
}

/// Plays a script, then lets the faults stop. Panics if any promise is broken.
pub(crate) fn play(bytes: &[u8]) -> Counters {
    let mut script = Script(bytes);
    let mut model = Model::new(&mut script);
    for _ in 0..6 {
        model.add_random_set(&mut script);
    }
    model.move_observer(&mut script);
    while !script.0.is_empty() {
        model.step(&mut script);
    }
    model.reload_twin();
    model.drain();
    model.reload_twin();
    model.spawner.counters()
}

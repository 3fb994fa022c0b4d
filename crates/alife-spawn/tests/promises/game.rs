//! A game for the tests: a world, a spawner, and a host whose answers a test can choose.

use std::collections::BTreeMap;

pub(crate) use alife_spawn::*;

pub(crate) const TICK: Span = Span::from_millis(25);

/// A [`SimpleWorld`] with the facts that it leaves out.
#[derive(Default)]
pub(crate) struct Land {
    pub(crate) sets: SimpleWorld,
    pub(crate) forbidden: Vec<SetId>,
    pub(crate) essential: Vec<BodyId>,
    pub(crate) poses: BTreeMap<BodyId, Option<Pose>>,
    /// A way from the first map to another.
    pub(crate) gate: Option<(Place, Place)>,
}

impl World for Land {
    fn near(&self, from: Place, radius: f64, kind: SetKind, visit: &mut dyn FnMut(SetId, f64)) {
        self.sets.near(from, radius, kind, visit);
        self.exits(from, radius, &mut |exit, walked| {
            self.sets.near(exit, radius - walked, kind, &mut |set, on| visit(set, walked + on));
        });
    }
    fn set(&self, set: SetId) -> Option<SetFacts> {
        self.sets.set(set)
    }
    fn bodies(&self, set: SetId, visit: &mut dyn FnMut(BodyId)) {
        self.sets.bodies(set, visit);
    }
    fn body(&self, body: BodyId) -> Option<BodyFacts> {
        let mut facts = self.sets.body(body)?;
        facts.essential = self.essential.contains(&body);
        facts.pose = self.poses.get(&body).copied().unwrap_or(facts.pose);
        Some(facts)
    }
    fn everywhere(&self, kind: SetKind, visit: &mut dyn FnMut(SetId)) {
        self.sets.everywhere(kind, visit);
    }
    fn is_hostile(&self, set: SetId, target: SetId) -> bool {
        self.sets.is_hostile(set, target)
    }
    fn has_enemy_within(&self, set: SetId, radius: f64) -> bool {
        self.sets.has_enemy_within(set, radius)
    }
    fn forbids(&self, set: SetId, _: Place) -> bool {
        self.forbidden.contains(&set)
    }
    fn widest_own_radius(&self) -> f64 {
        self.sets.widest_own_radius()
    }
    fn distance(&self, from: Place, to: Place) -> f64 {
        let through = self.gate.map(|(door, exit)| from.distance(door) + exit.distance(to));
        from.distance(to).min(through.unwrap_or(f64::INFINITY))
    }
    fn exits(&self, from: Place, radius: f64, visit: &mut dyn FnMut(Place, f64)) {
        if let Some((door, exit)) = self.gate.filter(|(door, _)| from.distance(*door) <= radius) {
            visit(exit, from.distance(door));
        }
    }
}

type Answers = Box<dyn FnMut(&Request) -> Option<Answer>>;

pub(crate) struct Game {
    pub(crate) land: Land,
    pub(crate) spawner: Spawner,
    /// What the host answers at once; `None` for silence.
    answers: Answers,
    pub(crate) in_host: BTreeMap<Incarnation, BodyId>,
    /// Each with the millisecond at which it came.
    pub(crate) requests: Vec<(u64, Request)>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) millis: u64,
    last_set: u64,
}

pub(crate) fn observer(id: u64) -> ObserverId {
    ObserverId::new(id).unwrap()
}

/// A set's first body is its vehicle, if it has one.
pub(crate) fn body(set: SetId, index: u64) -> BodyId {
    BodyId(set.0 * 1000 + index)
}

impl Game {
    pub(crate) fn new(mut settings: SpawnSettings, changes: &[(&str, &str)]) -> Self {
        changes.iter().for_each(|(key, text)| settings.set(key, text).unwrap());
        Self {
            land: Land::default(),
            spawner: Spawner::new(settings, 7).unwrap(),
            answers: Box::new(|_| Some(Answer::Done)),
            in_host: BTreeMap::new(),
            requests: Vec::new(),
            notices: Vec::new(),
            millis: 0,
            last_set: 0,
        }
    }

    pub(crate) fn battlefield(changes: &[(&str, &str)]) -> Self {
        Self::new(SpawnSettings::battlefield(), changes)
    }

    pub(crate) fn ambient(changes: &[(&str, &str)]) -> Self {
        Self::new(SpawnSettings::ambient(), changes)
    }

    pub(crate) fn host_answers(
        &mut self,
        answers: impl FnMut(&Request) -> Option<Answer> + 'static,
    ) {
        self.answers = Box::new(answers);
    }

    pub(crate) fn host_behaves(&mut self) {
        self.host_answers(|_| Some(Answer::Done));
    }

    pub(crate) fn configure(&mut self, key: &str, text: &str) {
        let mut settings = self.spawner.settings().clone();
        settings.set(key, text).unwrap();
        self.spawner.configure(settings).unwrap();
    }

    /// A squad so many metres east.
    pub(crate) fn squad(&mut self, x: f64, members: u64) -> SetId {
        self.last_set += 1;
        let set = SetId(self.last_set);
        self.land
            .sets
            .insert(set, SimpleSet::on_foot([x, 0.0], (0..members).map(|at| body(set, at).0)));
        set
    }

    pub(crate) fn vehicle(&mut self, x: f64, crew: u64) -> SetId {
        let set = self.squad(x, 0);
        let crew = (1..=crew).map(|at| body(set, at).0);
        self.land.sets.insert(set, SimpleSet::mounted([x, 0.0], body(set, 0).0, crew));
        set
    }

    pub(crate) fn ranked(&mut self, x: f64, members: u64, importance: Importance) -> SetId {
        let set = self.squad(x, members);
        self.edit(set).terms.importance = importance;
        set
    }

    /// Gives a set other bodies, on the same terms and at the same place.
    pub(crate) fn refill(&mut self, set: SetId, vehicle: Option<BodyId>, members: &[BodyId]) {
        let (before, members) = (self.edit(set).clone(), members.iter().map(|member| member.0));
        let mut after = match vehicle {
            Some(vehicle) => SimpleSet::mounted(before.place, vehicle.0, members),
            None => SimpleSet::on_foot(before.place, members),
        };
        after.terms = before.terms;
        self.land.sets.insert(set, after);
    }

    pub(crate) fn edit(&mut self, set: SetId) -> &mut SimpleSet {
        self.spawner.changed(set);
        self.land.sets.get_mut(set).unwrap()
    }

    pub(crate) fn kill(&mut self, body: BodyId) -> Option<Incarnation> {
        let set = self.land.sets.remove_body(body).unwrap();
        self.spawner.changed(set);
        let corpse = self.spawner.body_gone(body)?;
        self.in_host.remove(&corpse);
        Some(corpse)
    }

    /// Puts a player so many metres east.
    pub(crate) fn put(&mut self, id: u64, kind: ObserverKind, x: f64) {
        self.put_with(id, kind, x, |_| {});
    }

    pub(crate) fn put_with(
        &mut self,
        id: u64,
        kind: ObserverKind,
        x: f64,
        change: impl FnOnce(&mut Observer),
    ) {
        let mut player = Observer::new(observer(id), kind, [x, 0.0]);
        player.player = PlayerId::new(id);
        change(&mut player);
        self.spawner.observe(player).unwrap();
    }

    pub(crate) fn walk_to(&mut self, x: f64) {
        self.put(1, ObserverKind::Foot, x);
    }

    /// Puts the first player somewhere after long enough that it has not just joined.
    pub(crate) fn walk_up_to(&mut self, x: f64) {
        self.walk_to(-50_000.0);
        self.run(31.0);
        self.walk_to(x);
    }

    pub(crate) fn claim(&mut self, set: SetId, change: impl FnOnce(&mut Claim)) {
        let mut claim = Claim::new(set, 1);
        change(&mut claim);
        self.spawner.claim(&self.land, claim).unwrap();
    }

    pub(crate) fn answer(&mut self, request: &Request, answer: Answer) -> Result<(), Error> {
        match (request.action, answer) {
            (Action::Spawn { incarnation, .. }, Answer::Done) => {
                self.in_host.insert(incarnation, request.body)
            }
            (Action::Remove { incarnation, .. }, Answer::Done) => self.in_host.remove(&incarnation),
            _ => None,
        };
        self.spawner.answer(request.ticket, answer)
    }

    pub(crate) fn tick(&mut self) {
        self.millis += 25;
        self.spawner.advance(TICK, &self.land);
        while let Some(request) = self.spawner.poll_request() {
            self.requests.push((self.millis, request));
            if let Some(answer) = (self.answers)(&request) {
                self.answer(&request, answer).unwrap();
            }
        }
        while let Some(notice) = self.spawner.poll_notice() {
            if let Notice::Spawned { body, .. } = notice {
                self.land.sets.mark_spawned(body);
            }
            self.notices.push(notice);
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        (0..(seconds * 40.0).round() as u64).for_each(|_| self.tick());
    }

    /// The seconds until the host has nothing of a set, up to an hour.
    pub(crate) fn seconds_until_virtual(&mut self, set: SetId) -> f64 {
        let start = self.millis;
        while self.spawner.is_owned(set) && self.millis < start + 3_600_000 {
            self.tick();
        }
        (self.millis - start) as f64 / 1000.0
    }

    pub(crate) fn stage(&self, set: SetId) -> Stage {
        self.spawner.stage(set)
    }

    pub(crate) fn real<const N: usize>(&self, sets: [SetId; N]) -> [bool; N] {
        sets.map(|set| self.stage(set) == Stage::Real)
    }

    pub(crate) fn why(&self, set: SetId) -> String {
        self.spawner.explain(&self.land, set).to_string()
    }

    pub(crate) fn used(&self) -> Load {
        self.spawner.usage(PoolId::default()).used
    }

    pub(crate) fn spawns(&self) -> Vec<(u64, Request)> {
        let is_spawn =
            |(_, request): &&(u64, Request)| matches!(request.action, Action::Spawn { .. });
        self.requests.iter().filter(is_spawn).copied().collect()
    }

    pub(crate) fn removals(&self) -> Vec<BodyId> {
        let removals =
            self.requests.iter().filter(|(_, r)| matches!(r.action, Action::Remove { .. }));
        removals.map(|(_, request)| request.body).collect()
    }

    pub(crate) fn taken(&self) -> Vec<SetId> {
        let taken = |notice: &Notice| {
            if let Notice::Taken { set, .. } = notice { Some(*set) } else { None }
        };
        self.notices.iter().filter_map(taken).collect()
    }

    pub(crate) fn was_dropped(&self, set: SetId, reason: DropReason) -> bool {
        self.notices.iter().any(|notice| {
            matches!(*notice, Notice::ClaimDropped { set: of, key: 1, reason: why, .. } if (of, why) == (set, reason))
        })
    }
}

#[track_caller]
pub(crate) fn assert_about(seconds: f64, expected: f64) {
    // A release is seen at the next scan, up to a second later.
    assert!((expected - 0.1..=expected + 1.1).contains(&seconds), "{seconds} s, not {expected} s");
}

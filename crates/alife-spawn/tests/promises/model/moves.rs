//! What a script can do to the world and the spawner.

use alife_spawn::*;

use super::{Model, Script};

const MOST_SETS: usize = 14;

impl Model {
    pub(super) fn step(&mut self, script: &mut Script<'_>) {
        match script.below(32) {
            0..=5 => (0..=script.below(12)).for_each(|_| self.tick()),
            6..=12 => (0..=script.below(4)).for_each(|_| self.misbehave(script)),
            13..=15 => self.run_well(script.below(20)),
            16..=18 => self.move_observer(script),
            19 => self.add_random_set(script),
            20 | 21 => self.change_set(script),
            22 | 23 => self.change_bodies(script),
            24 | 25 => self.command(script),
            26 | 27 if self.unruly => self.regroup(script),
            28 if self.unruly => self.pass_the_cap(script),
            29 => self.load_damaged(script),
            _ => self.reload_twin(),
        }
    }

    pub(super) fn set_ids(&self) -> Vec<SetId> {
        self.world.iter().map(|(id, _)| id).collect()
    }

    fn body_ids(&self) -> Vec<BodyId> {
        self.world.iter().flat_map(|(_, set)| set.bodies()).collect()
    }

    /// Ids use all 64 bits, and do not rise.
    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    pub(super) fn add_set(&mut self, place: Place, members: u64, mounted: bool, terms: Terms) {
        let (id, vehicle) = (SetId(self.new_id()), self.new_id());
        let members: Vec<_> = (0..members).map(|_| self.new_id()).collect();
        let mut set = match mounted {
            true => SimpleSet::mounted(place, vehicle, members),
            false => SimpleSet::on_foot(place, members),
        };
        (set.terms, set.side, set.anti_air) = (terms, id.0 as u32 % 2, mounted && id.0 % 3 == 0);
        self.world.insert(id, set);
    }

    pub(super) fn add_random_set(&mut self, script: &mut Script<'_>) {
        let mut terms = Terms::default();
        terms.importance = script.pick(Importance::ALL).unwrap();
        terms.pool = self.pools[usize::from(script.one_in(4))];
        terms.source = self.sources[usize::from(script.one_in(3))];
        let mounted = script.one_in(3);
        if self.set_ids().len() < MOST_SETS {
            self.add_set(script.place(), script.below(3) + u64::from(!mounted), mounted, terms);
        }
    }

    pub(super) fn remove_set(&mut self, set: SetId) {
        self.world.remove(set);
        self.both(|spawner, _| spawner.changed(set));
    }

    pub(super) fn remove_body(&mut self, body: BodyId) {
        if let Some(set) = self.world.remove_body(body) {
            self.both(|spawner, _| spawner.changed(set));
        }
    }

    pub(super) fn move_observer(&mut self, script: &mut Script<'_>) {
        let id = ObserverId::new(1 + script.below(3)).unwrap();
        let kind = script.one_in(3).then(|| script.pick(ObserverKind::ALL).unwrap());
        let pose = Pose::new(script.place(), script.below(2) as f64 * 100.0, 0.0);
        let mut observer = Observer::new(id, kind.unwrap_or_default(), pose);
        observer.player = PlayerId::new(id.get());
        observer.velocity = Point::new(script.below(3) as f64 * 30.0 - 30.0, 0.0);
        if self.unruly && script.one_in(4) {
            observer.aboard = script.pick(&self.body_ids());
        }
        self.both(|spawner, _| spawner.observe(observer)).unwrap();
        let event = script.below(8);
        let done = self.both(|spawner, _| match event {
            5 => spawner.teleported(id),
            6 => spawner.observer_died(id),
            7 => spawner.remove_observer(id),
            _ => Ok(()),
        });
        done.unwrap();
    }

    fn change_set(&mut self, script: &mut Script<'_>) {
        let Some(id) = script.pick(&self.set_ids()) else { return };
        let set = self.world.get_mut(id).unwrap();
        match script.below(10) {
            0 => set.airborne ^= true,
            1 => set.active ^= true,
            2 => set.alert ^= true,
            3 => set.terms.importance = script.pick(Importance::ALL).unwrap(),
            4 => set.terms.radius = script.pick(&[None, Some(300.0), Some(2500.0)]).unwrap(),
            5 => set.terms.policy = script.pick(&Policy::ALL[..2]).unwrap(),
            6 => return self.remove_set(id),
            _ => set.place = script.place(),
        }
        self.both(|spawner, _| spawner.changed(id));
    }

    fn change_bodies(&mut self, script: &mut Script<'_>) {
        let Some(body) = script.pick(&self.body_ids()) else { return };
        let set = self.world.body(body).unwrap().set;
        match script.below(3) {
            0 => self.remove_body(body),
            1 => {
                let recruit = BodyId(self.new_id());
                self.join(set, &[recruit]);
            }
            _ => {
                self.read_notices();
                self.world.remove_body(body);
                self.both(|spawner, _| spawner.changed(set));
                let Some(corpse) = self.both(|spawner, _| spawner.body_gone(body)) else { return };
                assert!(self.audit.spawned.remove(&corpse));
                if script.one_in(2) {
                    self.both(|spawner, _| spawner.remove_stray(set, body, corpse)).unwrap();
                } else {
                    self.host.bodies.remove(&corpse);
                }
            }
        }
    }

    /// Puts bodies into a set, which is made if there is none. It keeps to one vehicle.
    fn join(&mut self, id: SetId, joining: &[BodyId]) {
        let before = self.world.get(id).cloned();
        let mut bodies: Vec<_> = before.iter().flat_map(SimpleSet::bodies).collect();
        bodies.extend(
            joining
                .iter()
                .filter(|body| self.world.body(**body).is_none_or(|facts| facts.set != id)),
        );
        let is_vehicle = |body: &BodyId| self.world.body(*body).is_some_and(|facts| facts.vehicle);
        let (vehicles, members): (Vec<_>, Vec<_>) = bodies.into_iter().partition(is_vehicle);
        let from = |body: &BodyId| self.world.get(self.world.body(*body)?.set).cloned();
        let Some(like) =
            before.or_else(|| joining.iter().find_map(from)).filter(|_| members.len() <= 12)
        else {
            return;
        };
        let members = members.into_iter().map(|body| body.0);
        let mut set = match vehicles.first() {
            Some(vehicle) => SimpleSet::mounted(like.place, vehicle.0, members),
            None => SimpleSet::on_foot(like.place, members),
        };
        (set.terms, set.side) = (like.terms, like.side);
        let sources: Vec<_> = joining
            .iter()
            .filter_map(|body| self.world.body(*body))
            .map(|facts| facts.set)
            .collect();
        self.world.insert(id, set);
        for set in sources.into_iter().chain([id]) {
            self.both(|spawner, _| spawner.changed(set));
        }
    }

    /// Mounts, dismounts, splits or merges.
    fn regroup(&mut self, script: &mut Script<'_>) {
        let (Some(from), Some(to)) = (script.pick(&self.set_ids()), script.pick(&self.set_ids()))
        else {
            return;
        };
        let bodies: Vec<_> = self.world.get(from).unwrap().bodies().collect();
        let moving = &bodies[script.below(bodies.len() as u64) as usize..];
        let splits = script.one_in(2) && self.set_ids().len() < MOST_SETS;
        let to = if splits { SetId(self.new_id()) } else { to };
        self.join(to, moving);
    }

    fn command(&mut self, script: &mut Script<'_>) {
        let Some(set) = script.pick(&self.set_ids()) else { return };
        let (key, place) = (script.below(2), script.place());
        let mut claim = Claim::new(set, key);
        claim.importance = script.pick(Importance::ALL).unwrap();
        claim.lasts = script.one_in(2).then_some(Span::from_secs(3));
        claim.patience = script.one_in(3).then_some(Span::from_secs(1));
        claim.members = script.one_in(3).then_some(1);
        claim.observer_range = script.one_in(4).then_some(600.0);
        let command = script.below(14);
        let done = self.both(|spawner, world| {
            match command {
                0..=3 => spawner.claim(world, claim)?,
                4 => drop(spawner.release(set, key)),
                5 => spawner.dismiss(world, set),
                6 => spawner.set_kill_box(key, KillBox::new(place, Some(400.0)))?,
                7 => drop(spawner.remove_kill_box(key)),
                8 => spawner
                    .set_spawn_point(key, SpawnPoint::new(place, [("a", 1.0), ("b", 2.0)]))?,
                9 => spawner.set_frame_rate(5.0)?,
                10 => spawner.suspend(),
                _ => (spawner.unsuspend(), spawner.set_frame_rate(60.0)?).1,
            }
            Ok::<(), Error>(())
        });
        done.unwrap();
    }

    fn pass_the_cap(&mut self, script: &mut Script<'_>) {
        let Some(id) = script.pick(&self.set_ids()) else { return };
        match script.below(6) {
            0 => self.both(|spawner, world| spawner.pin(world, id)).unwrap(),
            1 => drop(self.both(|spawner, _| spawner.unpin(id))),
            2 => {
                let terms = &mut self.world.get_mut(id).unwrap().terms;
                terms.policy = script.pick(Policy::ALL).unwrap();
                terms.pool = script.pick(&self.pools).unwrap();
                self.both(|spawner, _| spawner.changed(id));
            }
            3 => {
                let mut settings = self.spawner.settings().clone();
                settings.max_groups = Some(script.below(4) as u32);
                settings.radius = 400.0 * script.below(5).max(1) as f64;
                self.both(|spawner, _| spawner.configure(settings.clone())).unwrap();
            }
            _ => {
                for (body, incarnation) in
                    self.both(|spawner, world| spawner.hand_over(world, id)).unwrap_or_default()
                {
                    self.host.bodies.insert(incarnation, body);
                    self.audit.spawned.insert(incarnation);
                    assert_eq!(self.audit.outstanding.insert(body, incarnation), None);
                }
            }
        }
    }
}

//! The promises, checked from outside.

use std::collections::{BTreeMap, BTreeSet};

use alife_spawn::*;

#[derive(Default)]
pub(super) struct Audit {
    last_ticket: Option<Ticket>,
    last_incarnation: Option<Incarnation>,
    requests: BTreeMap<Ticket, Request>,
    /// The incarnation of each body that the host may have, by what it has answered.
    pub(super) outstanding: BTreeMap<BodyId, Incarnation>,
    pub(super) spawned: BTreeSet<Incarnation>,
    owned: BTreeSet<SetId>,
}

fn is_full(usage: Usage, need: Load) -> bool {
    let over = |cap: Option<u32>, used: u32, need: u32| {
        need > 0 && cap.is_some_and(|cap| used + need > cap)
    };
    over(usage.max_groups, usage.used.groups, need.groups)
        || over(usage.max_members, usage.used.members, need.members)
}

impl Audit {
    pub(super) fn check_request(
        &mut self,
        request: &Request,
        spawner: &Spawner,
        world: &SimpleWorld,
    ) {
        assert!(
            self.last_ticket.replace(request.ticket) < Some(request.ticket),
            "a ticket was reused"
        );
        self.requests.insert(request.ticket, *request);
        let Action::Spawn { incarnation, aboard, .. } = request.action else { return };
        assert!(self.last_incarnation.replace(incarnation) < Some(incarnation));
        let facts = world.body(request.body).expect("the dead were raised");
        assert_eq!((facts.set, facts.aboard), (request.set, aboard), "it is not where it belongs");
        assert!(spawner.is_owned(request.set) && !spawner.is_suspended() && !spawner.is_paused());
        let before = self.outstanding.insert(request.body, incarnation);
        assert_eq!(before, None, "body {} was asked for while the host may have it", request.body);
    }

    pub(super) fn note_answer(&mut self, ticket: Ticket, answer: Answer) {
        let request = self.requests[&ticket];
        if let (Action::Spawn { incarnation, .. }, Answer::Failed)
        | (Action::Remove { incarnation, .. }, Answer::Done) = (request.action, answer)
            && self.outstanding.get(&request.body) == Some(&incarnation)
        {
            self.outstanding.remove(&request.body);
        }
    }

    pub(super) fn check_notice(&mut self, notice: &Notice) {
        let in_turn = match notice {
            Notice::Taken { set, .. } => self.owned.insert(*set),
            Notice::Released { set, .. } => self.owned.remove(set),
            Notice::Spawned { set, incarnation, .. } => {
                self.owned.contains(set) && self.spawned.insert(*incarnation)
            }
            Notice::Despawned { set, incarnation, .. } => {
                self.owned.contains(set) && self.spawned.remove(incarnation)
            }
            _ => true,
        };
        assert!(in_turn, "{notice:?} is out of turn");
    }

    pub(super) fn check_bodies(&self, spawner: &Spawner, world: &SimpleWorld) {
        for (id, set) in world.iter() {
            let in_host = set.bodies().any(|body| spawner.incarnation(body).is_some());
            assert!(spawner.is_owned(id) || !in_host, "set {id} is data and in the host at once");
            assert!(spawner.stage(id).is_admitted() || !spawner.is_owned(id));
        }
    }

    pub(super) fn may_pass_caps(&self, spawner: &Spawner, world: &SimpleWorld) -> bool {
        let forced = |(id, set): (SetId, &SimpleSet)| {
            spawner.is_pinned(id) || set.terms.policy == Policy::AlwaysReal
        };
        world.iter().any(forced) || spawner.observers().any(|observer| observer.aboard.is_some())
    }

    /// A tick that took up slots left the pool within its cap.
    pub(super) fn check_admission(spawner: &Spawner, pools: &[PoolId], before: &[Load]) {
        for (pool, before) in pools.iter().zip(before) {
            let Usage { used, max_groups, max_members, .. } = spawner.usage(*pool);
            assert!(used.groups <= max_groups.unwrap_or(u32::MAX).max(before.groups));
            assert!(used.members <= max_members.unwrap_or(u32::MAX).max(before.members));
        }
    }

    /// Counts the recognised members themselves, not the spawner's tally of them.
    pub(super) fn check_caps(spawner: &Spawner, world: &SimpleWorld, pools: &[PoolId]) {
        for pool in pools {
            let is_member = |body: &BodyId| {
                spawner.incarnation(*body).is_some() && !world.body(*body).unwrap().vehicle
            };
            let sets = world.iter().filter(|(_, set)| set.terms.pool == *pool);
            let sizes: Vec<u32> =
                sets.map(|(_, set)| set.bodies().filter(is_member).count() as u32).collect();
            let usage = spawner.usage(*pool);
            assert!(
                sizes.iter().filter(|size| **size > 0).count() as u32
                    <= usage.max_groups.unwrap_or(u32::MAX)
            );
            assert!(sizes.iter().sum::<u32>() <= usage.max_members.unwrap_or(u32::MAX));
        }
    }

    /// Each set within an observer's radius is claimed, and each claimed one is real or kept out by
    /// a guard or a full pool.
    pub(super) fn check_rest(spawner: &Spawner, world: &SimpleWorld) {
        for (id, set) in world.iter() {
            let why = spawner.explain(world, id);
            let radius = set.terms.radius.unwrap_or(spawner.settings().radius);
            let mut walkers =
                spawner.observers().filter(|observer| observer.kind == ObserverKind::Foot);
            let near = walkers.any(|observer| observer.pose.place.distance(set.place) <= radius);
            assert!(
                !near || set.terms.policy == Policy::Manual || !why.claimants.is_empty(),
                "{id}: {why}"
            );
            let largest = Load::new(1, 12);
            let at_rest = match why.waits_for {
                None => {
                    why.real_bodies as usize == set.bodies().count()
                        || why.claimants.iter().all(|by| matches!(by, Claimant::Claim(_)))
                }
                Some(Wait::Observer { .. } | Wait::Claim) => true,
                Some(Wait::Linger { left, .. }) => left.is_none(),
                Some(Wait::Turn { usage, .. } | Wait::Room(usage)) if is_full(usage, largest) => {
                    true
                }
                // A set that a guard keeps out goes round through the queue, and at times beyond.
                _ => {
                    spawner
                        .observers()
                        .any(|observer| observer.pose.place.distance(set.place) < 150.0)
                        || matches!(
                            why.waits_for,
                            Some(Wait::Retry {
                                hindrance: Hindrance::NoRoom | Hindrance::TooLarge,
                                ..
                            })
                        )
                        || is_full(
                            spawner.usage(set.terms.pool),
                            Load::new(1, set.bodies().count() as u32),
                        ) && !why.stage.is_admitted()
                }
            };
            assert!(at_rest, "set {id} has not come to rest: {why}");
        }
    }

    pub(super) fn check_nothing_is_owned(&self) {
        assert_eq!((self.owned.len(), self.spawned.len()), (0, 0));
    }
}

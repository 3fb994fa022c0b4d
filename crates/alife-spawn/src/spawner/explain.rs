//! Working out why a set is where it is.

use alloc::vec::Vec;

use alife_core::HostTime;

use super::Spawner;
use super::spawning::NextSpawn;
use crate::claim::find;
use crate::queue::AdmissionPass;
use crate::set::Set;
use crate::{Claimant, Explanation, Policy, SetId, Stage, Wait, World};

impl Spawner {
    /// Says why a set is in its state. For a waiting set this ranks the whole queue.
    pub fn explain(&self, world: &dyn World, id: SetId) -> Explanation {
        let Some(set) = self.sets.get(id) else { return self.explain_virtual(world, id) };
        let observers = self.observers.iter().filter_map(|state| {
            let distance = state.held[find(&state.held, id)?].distance;
            Some(Claimant::Observer { id: state.observer.id, distance })
        });
        let activators = self.activators.iter().filter(|state| find(&state.held, id).is_some());
        let claimants = observers
            .chain(activators.map(|state| Claimant::Activator(state.name.clone())))
            .chain(set.caller_claims.iter().map(|claim| Claimant::Claim(claim.key)))
            .chain(set.pinned.then_some(Claimant::Pin))
            .chain((set.terms.policy == Policy::AlwaysReal).then_some(Claimant::Policy))
            .collect();
        Explanation {
            stage: set.stage,
            importance: set.importance(),
            claimants,
            waits_for: self.wait_of(set, world),
            real_bodies: self.bodies_of(set).filter(|(_, body)| body.is_real()).count() as u32,
        }
    }

    fn explain_virtual(&self, world: &dyn World, id: SetId) -> Explanation {
        let facts = world.set(id);
        let waits_for = facts.map(|facts| match facts.terms.policy {
            _ if self.suspended => Wait::Suspension,
            Policy::Manual => Wait::Claim,
            Policy::Proximity | Policy::AlwaysReal => {
                let nearest = Some(self.nearest_observer(world, facts.place));
                Wait::Observer { nearest: nearest.filter(|metres| metres.is_finite()) }
            }
        });
        Explanation {
            stage: if facts.is_some() { Stage::Virtual } else { Stage::Gone },
            importance: facts.map(|facts| facts.terms.importance).unwrap_or_default(),
            claimants: Vec::new(),
            waits_for,
            real_bodies: 0,
        }
    }

    fn wait_of(&self, set: &Set, world: &dyn World) -> Option<Wait> {
        let retry = |at: HostTime| {
            set.hindrance
                .map_or(Wait::Pacing, |hindrance| Wait::Retry { hindrance, after: at - self.now })
        };
        let host = || {
            let open = self.bodies_of(set).filter(|(_, body)| body.ticket.is_some());
            Wait::Host { open_tickets: open.count() as u32 }
        };
        let stopped = self.suspended.then_some(Wait::Suspension);
        let stopped = stopped.or(self.is_paused().then_some(Wait::FrameRate));
        Some(match set.stage {
            Stage::Claimed if self.suspended => Wait::Suspension,
            Stage::Claimed => retry(set.not_before),
            Stage::Waiting => stopped.unwrap_or_else(|| self.turn_of(set, world)),
            Stage::Lingering => set.linger.hold.map_or(Wait::Pacing, |(hold, until)| {
                Wait::Linger { hold, left: (until < HostTime::NEVER).then(|| until - self.now) }
            }),
            Stage::Despawning => host(),
            Stage::Virtual | Stage::Spawning | Stage::Real | Stage::Gone => {
                match self.next_body(set) {
                    NextSpawn::Body(..) => stopped.unwrap_or(Wait::Pacing),
                    NextSpawn::Host => host(),
                    NextSpawn::Retry(at) => retry(at),
                    NextSpawn::Room => Wait::Room(self.usage(set.terms.pool)),
                    NextSpawn::Nothing => return None,
                }
            }
        })
    }

    fn turn_of(&self, set: &Set, world: &dyn World) -> Wait {
        let mut pass = AdmissionPass::default();
        self.rank_waiting_sets(world, &mut pass);
        let own = pass.ranks.iter().find(|rank| self.sets[rank.slot].id == set.id);
        let ahead =
            pass.ranks.iter().filter(|rank| rank.pool == set.terms.pool && Some(*rank) > own);
        Wait::Turn { position: ahead.count() as u32 + 1, usage: self.usage(set.terms.pool) }
    }
}

//! Adopting a set whose bodies the host already has.

use alloc::vec::Vec;

use alife_core::HostTime;

use super::Spawner;
use crate::body::Phase;
use crate::{BodyId, Error, Incarnation, Load, SetId, World};

impl Spawner {
    /// Takes on a set whose bodies the host already has, past the cap if need be, and gives the
    /// incarnation of each. Unless something claims it, it despawns after two scan intervals.
    pub fn hand_over(
        &mut self,
        world: &dyn World,
        set: SetId,
    ) -> Result<Vec<(BodyId, Incarnation)>, Error> {
        let facts = world.set(set).ok_or(Error::UnknownSet(set))?;
        if self.is_owned(set) {
            return Err(Error::AlreadyOwned(set));
        }
        let mut taken = None;
        world.bodies(set, &mut |id| {
            let elsewhere = self.bodies.get(&id).is_some_and(|body| body.set != set);
            taken = taken.or(elsewhere.then_some(id));
        });
        if let Some(body) = taken {
            return Err(Error::AlreadySpawned(body));
        }
        let slot = self.track(set, &facts);
        self.adopt(slot);
        self.sets[slot].linger.minimum_until = HostTime::ZERO;
        self.list_bodies(slot, world);
        let mut incarnations = Vec::new();
        for id in &self.sets[slot].bodies {
            let Some(body) = self.bodies.get_mut(id) else { continue };
            self.tickets.lapse(body.ticket.take(), self.settings.tickets.remembered);
            let incarnation = self.tickets.new_incarnation();
            body.incarnation = Some(incarnation);
            body.enter(Phase::Real, HostTime::NEVER);
            incarnations.push((*id, incarnation));
        }
        self.set_granted(slot, Load { groups: facts.groups, members: facts.members });
        self.sets[slot].retired = false;
        Ok(incarnations)
    }
}

//! What a host says about who should be real: observers, claims, pins and terms.

use alife_core::{Place, Ticket};
use alife_spawn::{Answer, Incarnation, KillBox, Observer};
use alife_world::Entity;
pub use alife_world::behaviour::Claim;

use super::{Body, SpawnPoint, SpawnTerms, Spawning, set_of};
use crate::error::Error;
use crate::{Parts, claim_keys};

/// The owner of the host's own claims.
pub const HOST_CLAIMS: u32 = 0;

impl Spawning {
    /// Hands in a claim. Its `owner` is [`HOST_CLAIMS`], or a behaviour's number.
    pub fn claim_for(&self, parts: &mut Parts, owner: u32, wish: Claim) -> Result<(), Error> {
        let key = claim_keys::join(owner, wish.key);
        let mut claim = alife_spawn::Claim::new(set_of(&parts.world, wish.entity)?, key);
        claim.importance = wish.importance;
        claim.lasts = wish.lasts;
        claim.patience = wish.patience;
        claim.members = wish.members;
        claim.observer_range = wish.observer_range;
        self.claim(parts, claim)
    }

    /// Takes a claim back.
    pub fn release(parts: &mut Parts, entity: Entity, owner: u32, key: u32) -> Result<(), Error> {
        parts.spawner.release(set_of(&parts.world, entity)?, claim_keys::join(owner, key));
        Ok(())
    }

    /// Says where an observer is, and with that where its player is and what they ride in.
    pub fn observe(
        Parts { world, spawner, .. }: &mut Parts,
        mut observer: Observer,
    ) -> Result<(), Error> {
        world.check_pose(observer.pose)?;
        let player = observer
            .player
            .map(|id| world.player(id).ok_or(alife_world::Error::Unknown(id.into())));
        let in_person = player.transpose()?.filter(|_| observer.kind.is_in_person());
        let vehicle = in_person.and_then(|player| player.vehicle());
        observer.aboard =
            observer.aboard.or(vehicle.map(|vehicle| Body::from(vehicle.id()).into()));
        spawner.observe(observer)?;
        if let Some(player) = in_person.map(|player| player.id()) {
            world.edit().place_player(player, observer.pose.place)?;
        }
        Ok(())
    }

    /// Takes the host's answer to a request.
    pub fn answer(parts: &mut Parts, ticket: Ticket, answer: Answer) -> Result<(), Error> {
        if let Answer::Moved(pose) = answer {
            parts.world.check_pose(pose)?;
        }
        Ok(parts.spawner.answer(ticket, answer)?)
    }

    /// Adds, changes or removes a spawn point.
    pub fn set_spawn_point(
        Parts { world, spawner, .. }: &mut Parts,
        key: u32,
        point: Option<SpawnPoint>,
    ) -> Result<(), Error> {
        match point {
            Some(point) => spawner.set_spawn_point(key.into(), point.resolve(world, spawner)?)?,
            // Removing what is not there is no error.
            None => _ = spawner.remove_spawn_point(key.into()),
        }
        Ok(())
    }

    /// Makes or ends a kill box, by what a map marker reads.
    pub fn set_marker(parts: &mut Parts, key: u32, at: Place, text: &str) -> Result<(), Error> {
        parts.world.check_place(at)?;
        Self::set_kill_box(parts, key, KillBox::from_marker(at, text)?)
    }

    /// Adds, changes or removes a kill box.
    pub fn set_kill_box(
        parts: &mut Parts,
        key: u32,
        kill_box: Option<KillBox>,
    ) -> Result<(), Error> {
        match kill_box {
            Some(kill_box) => {
                parts.world.check_place(kill_box.place)?;
                parts.spawner.set_kill_box(key.into(), kill_box)?;
            }
            // Removing what is not there is no error.
            None => _ = parts.spawner.remove_kill_box(key.into()),
        }
        Ok(())
    }

    /// Hands in a claim on the set that it names.
    pub fn claim(
        &self,
        Parts { world, navigation, spawner, .. }: &mut Parts,
        claim: alife_spawn::Claim,
    ) -> Result<(), Error> {
        Ok(spawner.claim(&self.view(world, navigation), claim)?)
    }

    /// Keeps an entity's set real, or lets it go.
    pub fn pin(
        &self,
        Parts { world, navigation, spawner, .. }: &mut Parts,
        entity: Entity,
        pinned: bool,
    ) -> Result<(), Error> {
        let set = set_of(world, entity)?;
        if pinned {
            spawner.pin(&self.view(world, navigation), set)?;
        } else {
            spawner.unpin(set);
        }
        Ok(())
    }

    /// Despawns an entity's set without its linger.
    pub fn dismiss(
        &self,
        Parts { world, navigation, spawner, .. }: &mut Parts,
        entity: Entity,
    ) -> Result<(), Error> {
        spawner.dismiss(&self.view(world, navigation), set_of(world, entity)?);
        Ok(())
    }

    /// Takes on a set whose bodies the host already has.
    pub fn hand_over(
        &mut self,
        parts: &mut Parts,
        entity: Entity,
    ) -> Result<Vec<(Body, Incarnation)>, Error> {
        let set = set_of(&parts.world, entity)?;
        let bodies = parts.spawner.hand_over(&self.view(&parts.world, &parts.navigation), set)?;
        Ok(bodies
            .into_iter()
            .filter_map(|(body, incarnation)| Some((Body::of(body)?, incarnation)))
            .collect())
    }

    /// Gives a group or a vehicle terms of its own, or takes them away.
    pub fn set_terms(
        &mut self,
        parts: &mut Parts,
        entity: Entity,
        terms: Option<SpawnTerms>,
    ) -> Result<(), Error> {
        let set = set_of(&parts.world, entity)?;
        let holder = parts
            .world
            .group_of(entity)
            .filter(|_| matches!(entity, Entity::Member(_)))
            .map_or(entity, Entity::from);
        self.terms.set_own(&parts.spawner, holder, terms)?;
        parts.spawner.changed(set);
        parts.spawner.reconcile(&self.view(&parts.world, &parts.navigation));
        Ok(())
    }
}

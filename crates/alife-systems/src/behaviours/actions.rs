//! Carrying out what a behaviour has asked for.

use alife_core::Ticket;
use alife_spawn::{BodyId, Incarnation, Pool, SetId, Spawner};
use alife_world::World;
use alife_world::behaviour::{Action, ActionReply, Body, Message, Refusal, Response};

use super::Behaviours;
use crate::error::Error;
use crate::event::Event;
use crate::fighting::Fights;
use crate::spawning::Spawning;
use crate::{Parts, routing};

/// What a behaviour's actions can change.
#[derive(Debug)]
pub struct Joins<'a> {
    /// The crates' own state.
    pub parts: &'a mut Parts,
    /// The join of groups to fights.
    pub fights: &'a mut Fights,
    /// The join of groups to spawn sets.
    pub spawning: &'a mut Spawning,
}

/// The name under which the runtime itself takes messages.
pub const RUNTIME: &str = "alife";

/// A behaviour's message to the runtime itself, with its ticket if it needs a reply.
pub type RuntimeCall = (Option<Ticket>, Message);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        if let Error::World(error) = error {
            Self::World(error)
        } else if let Error::Spawn(error) = error {
            Self::Spawn(error)
        } else {
            Self::Invalid(error.to_string())
        }
    }
}

impl Behaviours {
    /// Whether a behaviour has asked for anything that is not yet carried out.
    #[inline]
    pub fn has_actions(&self, index: usize) -> bool {
        !self.all[index].progress.commands.is_empty()
    }

    /// Carries out all that a behaviour has asked for, and keeps the replies for its next call.
    /// It gives back the messages to the runtime, each of which needs a [`reply`](Self::reply).
    pub fn carry_out(&mut self, index: usize, joins: &mut Joins<'_>) -> Vec<RuntimeCall> {
        let mut calls = Vec::new();
        let mut commands = std::mem::take(&mut self.all[index].progress.commands);
        for (ticket, action) in commands.drain_actions() {
            let response = match (ticket, action) {
                (Some(ticket), Action::PlanTrip(trip)) => {
                    match self.trips.ask(joins.parts, index, ticket, &trip) {
                        // The reply comes when the route has been planned.
                        Ok(()) => continue,
                        Err(refusal) => Err(refusal),
                    }
                }
                (_, Action::Tell { to, message }) if to == RUNTIME => {
                    calls.push((ticket, message));
                    continue;
                }
                (_, action) => self.carry_out_one(index, joins, action),
            };
            self.reply(index, ticket, response);
        }
        self.all[index].progress.commands = commands;
        calls
    }

    /// Keeps what came of an action for the behaviour's next call, if it asked to hear.
    pub fn reply(&mut self, index: usize, ticket: Option<Ticket>, response: Response) {
        self.refused += u64::from(response.is_err());
        if let Some(ticket) = ticket {
            self.all[index].replies.push((ticket, response));
        }
    }

    /// Sends out the events that a behaviour has emitted, ahead of its commands.
    pub fn send_events(&mut self, index: usize, parts: &mut Parts) {
        let entry = &mut self.all[index];
        for event in entry.progress.commands.drain_events() {
            self.refused += u64::from(emit(parts, entry.controller.name(), event).is_err());
        }
        self.gather_runtime_events(&mut parts.events);
    }

    fn carry_out_one(&mut self, index: usize, joins: &mut Joins<'_>, action: Action) -> Response {
        let Joins { parts, fights, spawning } = joins;
        let entry = &self.all[index];
        match action {
            Action::Command(command) => {
                let reply = parts.world.edit_as(&entry.controller).apply(command)?;
                return Ok(ActionReply::Command(reply));
            }
            Action::Batch(commands) => {
                let replies = parts.world.edit_as(&entry.controller).apply_all(commands)?;
                return Ok(ActionReply::Batch(replies));
            }
            Action::Claim(claim) => spawning.claim_for(parts, entry.claim_owner, claim)?,
            Action::Release { entity, key } => {
                Spawning::release(parts, entity, entry.claim_owner, key)?;
            }
            Action::Pin { entity, pinned } => spawning.pin(parts, entity, pinned)?,
            Action::Dismiss(entity) => spawning.dismiss(parts, entity)?,
            Action::SetTerms { entity, terms } => spawning.set_terms(parts, entity, terms)?,
            Action::RemoveCorpse { body, incarnation } => {
                remove_corpse(&mut parts.spawner, body, incarnation)?;
            }
            Action::DefinePool(pool) => define_pool(&mut parts.spawner, pool)?,
            Action::DefineSource { name, guards } => {
                parts.spawner.define_source(&name, guards)?;
            }
            Action::EditTerrain(edit) => {
                routing::edit(parts, edit)?;
                fights.ground_changed();
            }
            // Nobody waits for the reply, so there is nothing to plan.
            Action::PlanTrip(_) => {}
            Action::Tell { to, message } => self.tell(&parts.world, index, to, &message)?,
            Action::Emit(event) => emit(parts, entry.name(), event)?,
            other => return Err(Refusal::Invalid(format!("this runtime cannot do {other:?}"))),
        }
        Ok(ActionReply::Done)
    }

    fn tell(
        &mut self,
        world: &World,
        sender: usize,
        to: String,
        message: &Message,
    ) -> Result<(), Refusal> {
        message.check()?;
        let from = self.all[sender].name().to_owned();
        let Some(receiver) = self.index_of(&to) else { return Err(Refusal::UnknownBehaviour(to)) };
        let entry = &mut self.all[receiver];
        let received = entry.behaviour.receive(world, Some(&from), message);
        received.map_err(|cause| Refusal::Declined { by: to, cause: cause.to_string() })?;
        entry.wake_up();
        Ok(())
    }
}

fn emit(parts: &mut Parts, from: &str, event: Message) -> Result<(), Refusal> {
    event.check()?;
    parts.events.push(parts.world.now(), Event::Behaviour { from: from.into(), event });
    Ok(())
}

fn remove_corpse(spawner: &mut Spawner, body: Body, incarnation: Incarnation) -> Result<(), Error> {
    if spawner.incarnation(body.into()) == Some(incarnation) {
        return Err(alife_world::Error::invalid(
            body.to_string(),
            "is alive, and so has no corpse",
        )
        .into());
    }
    // A corpse is in no set, and the spawner only passes this one on to the request.
    let body = BodyId::from(body);
    Ok(spawner.remove_stray(SetId(body.0), body, incarnation)?)
}

fn define_pool(spawner: &mut Spawner, pool: Pool) -> Result<(), Error> {
    // Defining a pool wakes its queue, so one that has not changed is left alone.
    if pool.name.is_empty() || spawner.pools().all(|(_, known)| *known != pool) {
        spawner.define_pool(pool)?;
    }
    Ok(())
}

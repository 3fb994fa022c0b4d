//! Doing what the runtime asks.

use alife_runtime::{Answer, Body, Incarnation, Request};
use bevy_ecs::prelude::*;

use crate::bodies::{self, Arrival};
use crate::{Alife, AlifeBody, AlifeRequest, Frozen};

pub(crate) fn carry_out(ecs: &mut World) {
    while let Some(request) = ecs.get_resource_mut::<Alife>().and_then(|mut it| it.poll_request()) {
        let answer = answer_to(ecs, request);
        if let (Some(ticket), Some(answer)) = (request.ticket(), answer)
            && let Some(mut alife) = ecs.get_resource_mut::<Alife>()
        {
            // This fails, harmlessly, if one of the game's ECS observers has had the request withdrawn.
            _ = alife.answer(ticket, answer);
        }
    }
}

/// Gives no answer to a request that it passes on to the game.
fn answer_to(ecs: &mut World, request: Request) -> Option<Answer> {
    match request {
        Request::Spawn { body, incarnation, pose, first, invulnerable, .. } => {
            let arrival =
                Arrival { adopted: None, pose: Some(pose), is_first_spawn: first, invulnerable };
            let is_wanted = ecs.get_resource::<Alife>()?.incarnation(body) == Some(incarnation);
            if !is_wanted || bodies::make(ecs, body, arrival).is_none() {
                return Some(Answer::Failed);
            }
        }
        Request::Remove { body, incarnation, .. } => {
            if entity_of(ecs, body, incarnation).is_some() {
                bodies::remove(ecs, body);
            }
        }
        Request::Freeze { body, incarnation, .. } => {
            if let Some(entity) = entity_of(ecs, body, incarnation) {
                ecs.entity_mut(entity).insert(Frozen);
            }
        }
        Request::Inspect { .. } if !ecs.get_resource::<Alife>()?.inspects_vehicles => {}
        Request::Follow { .. } => {}
        Request::Update { body, .. } => {
            bodies::restore_if_recovered(ecs, body);
            return pass_on(ecs, request);
        }
        Request::Inspect { .. }
        | Request::CheckSpot { .. }
        | Request::CheckSight { .. }
        | Request::Impact { .. } => {
            return pass_on(ecs, request);
        }
        _ => return pass_on(ecs, request),
    }
    Some(Answer::Done)
}

/// Leaves a request for the game to answer.
fn pass_on(ecs: &mut World, request: Request) -> Option<Answer> {
    ecs.write_message(AlifeRequest { request });
    None
}

fn entity_of(ecs: &World, body: Body, incarnation: Incarnation) -> Option<Entity> {
    let entity = ecs.get_resource::<Alife>()?.entity(body)?;
    ecs.get::<AlifeBody>(entity).filter(|it| it.incarnation == incarnation).map(|_| entity)
}

//! What the game and the world last agreed on about a body.

use alife_runtime::HostTime;
use bevy_ecs::prelude::*;

use crate::messages::RefusalFlag;
use crate::placement::Placement;

/// What both the game and the world can change of a body.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Condition {
    pub(crate) health: f32,
    pub(crate) ammunition: u16,
    pub(crate) fuel: Option<f32>,
    pub(crate) aboard: Option<Entity>,
}

/// What the game and the world last told each other of a living body. Only a difference from this is
/// passed on, so neither undoes the other's changes.
#[derive(Component, Debug)]
pub(crate) struct LastSynced {
    pub(crate) placement: Option<Placement>,
    pub(crate) condition: Condition,
    /// The world rounds health, which must not wipe out a scratch.
    pub(crate) rounded_health: f32,
    pub(crate) invulnerable_until: Option<HostTime>,
    pub(crate) refusal: RefusalFlag,
}

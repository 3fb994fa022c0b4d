//! What a real member or vehicle has.

use std::ops::Deref;

use alife_runtime::world::SideId;
use alife_runtime::{Body, GroupId, Incarnation, MapId, Report};
use bevy_ecs::prelude::*;

/// A member or a vehicle that is real, or its remains.
///
/// The plugin spawns and despawns these. If the game despawns one, or takes this component off it,
/// it is gone for good: killed if its [`Health`] is 0, and otherwise deleted. An essential member
/// cannot be killed, and has a new entity when it recovers.
#[derive(Component, Debug)]
#[component(immutable)]
pub struct AlifeBody {
    pub(crate) id: Body,
    pub(crate) incarnation: Incarnation,
    pub(crate) is_first_spawn: bool,
}

impl AlifeBody {
    /// Who or what it is. That lasts through every despawn and save, as its `Entity` does not.
    pub fn id(&self) -> Body {
        self.id
    }

    /// Whether it has never been real before.
    pub fn is_first_spawn(&self) -> bool {
        self.is_first_spawn
    }

    /// An empty report on it, for what has no component: your own bytes, damage by part, pylons, or
    /// that it is alert. Fill it in, and give it to [`report`](alife_runtime::Runtime::report).
    pub fn report(&self) -> Report {
        Report::new(self.id, self.incarnation)
    }
}

/// The name of a member's class, or of a vehicle's kind.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[component(immutable)]
pub struct Class(pub(crate) String);

impl Deref for Class {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Whom a body belongs to. It follows the world, so change it with commands.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
pub struct Allegiance {
    pub(crate) group: Option<GroupId>,
    pub(crate) side: Option<SideId>,
    pub(crate) side_name: String,
    pub(crate) is_leader: bool,
}

impl Allegiance {
    /// The group that it is in, or that drives it.
    pub fn group(&self) -> Option<GroupId> {
        self.group
    }

    /// Its side. A vehicle that nobody has driven has none.
    pub fn side(&self) -> Option<SideId> {
        self.side
    }

    /// The name of its side, or nothing.
    pub fn side_name(&self) -> &str {
        &self.side_name
    }

    /// Whether it leads its group, or carries the leader. A group is where that body is.
    pub fn is_leader(&self) -> bool {
        self.is_leader
    }
}

/// A member's health, or what is left of a vehicle's hull, from 0, which is death, to 1.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Health {
    share: f32,
    /// Who has hit it since the last report.
    pub(crate) attacker: Option<Entity>,
}

impl Health {
    /// So much health, kept within 0 and 1. NaN is whole.
    pub fn new(share: f32) -> Self {
        Self { share: if share.is_nan() { 1.0 } else { share.clamp(0.0, 1.0) }, attacker: None }
    }

    /// How much is left.
    pub fn get(&self) -> f32 {
        self.share
    }

    /// Heals or hurts it, within 0 and 1. NaN changes nothing.
    pub fn set(&mut self, share: f32) {
        if !share.is_nan() {
            self.share = share.clamp(0.0, 1.0);
        }
    }

    /// Takes some away. The world learns of an attacker who is a body or a player's observer.
    pub fn damage(&mut self, share: f32, attacker: impl Into<Option<Entity>>) {
        if self.share > 0.0 {
            self.attacker = attacker.into().or(self.attacker);
        }
        self.set(self.share - share);
    }
}

/// The rounds that a body carries.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ammunition(pub u16);

/// How full a vehicle's tank is, from 0 to 1.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Fuel(pub f32);

/// The vehicle that a member or an observer is in. Insert it to board, and remove it to get out.
///
/// It is not a parent: moving those aboard along with their vehicle is up to the game.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
#[relationship(relationship_target = Occupants)]
pub struct Aboard(pub Entity);

/// Everyone who is [`Aboard`] a vehicle.
#[derive(Component, Debug, Default)]
#[relationship_target(relationship = Aboard)]
pub struct Occupants(Vec<Entity>);

/// The map that a body or an observer is on. With none, it is on the first.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub struct OnMap(pub MapId);

impl Default for OnMap {
    fn default() -> Self {
        Self(MapId::FIRST)
    }
}

/// A corpse or a wreck. It has no [`Route`](crate::Route), and is the game's to clear away. The
/// plugin despawns only one who rises, or whose horde clears its dead.
#[derive(Component, Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Dead;

/// A new vehicle, which should take no damage while it settles.
#[derive(Component, Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Invulnerable;

/// A vehicle that settled badly, and should no longer be simulated.
#[derive(Component, Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Frozen;

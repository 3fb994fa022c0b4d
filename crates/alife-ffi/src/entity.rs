//! Ids, with the kind of thing that they name.

use alife_runtime::world::ZoneId;
use alife_runtime::{Body, Entity, GroupId, MemberId, PlayerId, SiteId, VehicleId};

use crate::ALIFE_STATUS_STALE;
use crate::status::{Failure, Result, unknown_code};

/// What an id names. Things of different kinds may have the same id.
pub type AlifeEntityKind = u32;
/// Nothing.
pub const ALIFE_ENTITY_NONE: AlifeEntityKind = 0;
/// A group.
pub const ALIFE_ENTITY_GROUP: AlifeEntityKind = 1;
/// A member of a group.
pub const ALIFE_ENTITY_MEMBER: AlifeEntityKind = 2;
/// A vehicle.
pub const ALIFE_ENTITY_VEHICLE: AlifeEntityKind = 3;
/// A player.
pub const ALIFE_ENTITY_PLAYER: AlifeEntityKind = 4;
/// A site.
pub const ALIFE_ENTITY_SITE: AlifeEntityKind = 5;
/// A zone.
pub const ALIFE_ENTITY_ZONE: AlifeEntityKind = 6;

/// Anything that has an id. It never grows.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct AlifeEntity {
    /// What it is.
    pub kind: AlifeEntityKind,
    /// From 1 to 2^53 - 1, and never used again for its kind; 0 for nothing.
    pub id: u64,
}

/// An id of any type, from its constructor.
pub(crate) fn id<T>(new: fn(u64) -> Option<T>, what: &str, number: u64) -> Result<T> {
    new(number).ok_or_else(|| {
        Failure::new(ALIFE_STATUS_STALE, format!("no {what} can have the id {number}"))
    })
}

pub(crate) fn group_id(number: u64) -> Result<GroupId> {
    id(GroupId::new, "group", number)
}

impl AlifeEntity {
    pub(crate) fn of(entity: impl Into<Entity>) -> Self {
        let (kind, id) = match entity.into() {
            Entity::Group(id) => (ALIFE_ENTITY_GROUP, id.get()),
            Entity::Member(id) => (ALIFE_ENTITY_MEMBER, id.get()),
            Entity::Vehicle(id) => (ALIFE_ENTITY_VEHICLE, id.get()),
            Entity::Player(id) => (ALIFE_ENTITY_PLAYER, id.get()),
            Entity::Site(id) => (ALIFE_ENTITY_SITE, id.get()),
            Entity::Zone(id) => (ALIFE_ENTITY_ZONE, id.get()),
            _ => (ALIFE_ENTITY_NONE, 0),
        };
        Self { kind, id }
    }

    pub(crate) fn of_any(entity: Option<impl Into<Entity>>) -> Self {
        entity.map(Self::of).unwrap_or_default()
    }

    pub(crate) fn entity(self) -> Result<Entity> {
        Ok(match self.kind {
            ALIFE_ENTITY_GROUP => group_id(self.id)?.into(),
            ALIFE_ENTITY_MEMBER => id(MemberId::new, "member", self.id)?.into(),
            ALIFE_ENTITY_VEHICLE => id(VehicleId::new, "vehicle", self.id)?.into(),
            ALIFE_ENTITY_PLAYER => id(PlayerId::new, "player", self.id)?.into(),
            ALIFE_ENTITY_SITE => id(SiteId::new, "site", self.id)?.into(),
            ALIFE_ENTITY_ZONE => id(ZoneId::new, "zone", self.id)?.into(),
            ALIFE_ENTITY_NONE => {
                return Err(Failure::invalid(format!("the id {} comes with no kind", self.id)));
            }
            kind => return Err(unknown_code("kind of entity", kind)),
        })
    }

    pub(crate) fn optional(self) -> Result<Option<Entity>> {
        (self != Self::default()).then(|| self.entity()).transpose()
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "no other entity is a body")]
    pub(crate) fn body(self) -> Result<Body> {
        match self.entity()? {
            Entity::Member(member) => Ok(member.into()),
            Entity::Vehicle(vehicle) => Ok(vehicle.into()),
            other => Err(Failure::invalid(format!("{other} is not a member or a vehicle"))),
        }
    }
}

//! A member or a vehicle, as the host makes it.

use core::fmt;

use alife_spawn::BodyId;
use serde::{Deserialize, Serialize};

use crate::{Entity, Error, MemberId, Pose, VehicleId, World};

/// Ids fit in 53 bits, which leaves this one to tell vehicles from groups and members.
const VEHICLE: u64 = 1 << 62;

/// What the host makes and removes, one at a time. There will never be a third kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Body {
    /// A person or a creature.
    Member(MemberId),
    /// A machine.
    Vehicle(VehicleId),
}

impl Body {
    /// The body that the spawn lifecycle, or an activator, knows by this id.
    pub fn of(id: BodyId) -> Option<Self> {
        match id.0 & VEHICLE {
            0 => MemberId::new(id.0).map(Self::Member),
            _ => VehicleId::new(id.0 ^ VEHICLE).map(Self::Vehicle),
        }
    }

    /// Writes back where it is, as [`World::write_member_pose`] and [`World::write_vehicle_pose`] do.
    pub fn write_pose(self, world: &mut World, pose: Pose) -> Result<(), Error> {
        match self {
            Self::Member(member) => world.write_member_pose(member, pose),
            Self::Vehicle(vehicle) => world.write_vehicle_pose(vehicle, pose),
        }
    }
}

impl From<MemberId> for Body {
    fn from(member: MemberId) -> Self {
        Self::Member(member)
    }
}

impl From<VehicleId> for Body {
    fn from(vehicle: VehicleId) -> Self {
        Self::Vehicle(vehicle)
    }
}

impl From<Body> for Entity {
    fn from(body: Body) -> Self {
        match body {
            Body::Member(member) => member.into(),
            Body::Vehicle(vehicle) => vehicle.into(),
        }
    }
}

impl From<Body> for BodyId {
    fn from(body: Body) -> Self {
        match body {
            Body::Member(member) => Self(member.get()),
            Body::Vehicle(vehicle) => Self(vehicle.get() | VEHICLE),
        }
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Entity::from(*self).fmt(f)
    }
}

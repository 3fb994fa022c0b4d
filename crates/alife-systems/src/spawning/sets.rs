//! What appears together: groups and vehicles that seats tie to one another.
//!
//! A set is named for its group with the lowest id, or for its vehicle if nobody is aboard.

use alife_core::{GroupId, VehicleId};
use alife_spawn::SetId;
pub use alife_world::behaviour::Body;
use alife_world::{Entity, Error, Group, World};
use smallvec::{SmallVec, smallvec};

/// Ids fit in 53 bits, which leaves this one to tell vehicles from groups and members.
const VEHICLE: u64 = 1 << 62;

/// The name that a set would have if it were named for this entity.
pub(super) fn own_name(entity: Entity) -> Option<SetId> {
    match entity {
        Entity::Group(group) => Some(SetId(group.get())),
        Entity::Vehicle(vehicle) => Some(SetId(vehicle.get() | VEHICLE)),
        Entity::Member(_) | Entity::Player(_) | Entity::Site(_) | Entity::Zone(_) | _ => None,
    }
}

/// The entity that a set is named for.
pub fn anchor_of(set: SetId) -> Option<Entity> {
    match set.0 & VEHICLE {
        0 => GroupId::new(set.0).map(Entity::Group),
        _ => VehicleId::new(set.0 ^ VEHICLE).map(Entity::Vehicle),
    }
}

/// The set that a group is in.
#[inline]
pub fn set_of_group(group: Group<'_>) -> SetId {
    if !group.shares_vehicles() {
        return SetId(group.id().get());
    }
    SetId(Set::of(group).groups.first().map_or(group.id(), |lowest| *lowest).get())
}

/// The set that a group, a member or a vehicle is in.
pub fn set_of(world: &World, entity: Entity) -> Result<SetId, Error> {
    match group_near(world, entity) {
        Some(group) => Ok(set_of_group(group)),
        None if !world.contains(entity) => Err(Error::Unknown(entity)),
        None => own_name(entity).ok_or_else(|| Error::invalid(entity.to_string(), "never spawns")),
    }
}

/// Any group of an entity's set.
fn group_near(world: &World, entity: Entity) -> Option<Group<'_>> {
    if let Entity::Vehicle(vehicle) = entity {
        return Some(world.vehicle(vehicle)?.members().next()?.group());
    }
    world.group(world.group_of(entity)?)
}

/// A list that seldom needs an allocation.
pub(crate) type Few<T> = SmallVec<[T; 4]>;

/// A set's groups by id, and its vehicles in their order.
#[derive(Debug, Default)]
pub(super) struct Set {
    pub(super) groups: Few<GroupId>,
    pub(super) vehicles: Few<VehicleId>,
}

impl Set {
    pub(super) fn around(world: &World, entity: Entity) -> Self {
        match (group_near(world, entity), entity) {
            (Some(group), _) => Self::of(group),
            (None, Entity::Vehicle(vehicle)) if world.contains(vehicle) => Self::parked(vehicle),
            _ => Self::default(),
        }
    }

    pub(super) fn parked(vehicle: VehicleId) -> Self {
        Self { groups: Few::new(), vehicles: smallvec![vehicle] }
    }

    fn of(first: Group<'_>) -> Self {
        let (mut groups, mut vehicles): (Few<_>, _) = (smallvec![first], Few::new());
        let mut next = 0;
        while let Some(group) = groups.get(next).copied() {
            next += 1;
            for vehicle in
                group.vehicles().chain(group.members().filter_map(|member| member.vehicle()))
            {
                if vehicles.contains(&vehicle.id()) {
                    continue;
                }
                vehicles.push(vehicle.id());
                for other in vehicle.members().map(|member| member.group()) {
                    if groups.iter().all(|known| known.id() != other.id()) {
                        groups.push(other);
                    }
                }
            }
        }
        let mut groups: Few<_> = groups.into_iter().map(Group::id).collect();
        groups.sort_unstable();
        Self { groups, vehicles }
    }

    pub(super) fn names(self) -> impl Iterator<Item = SetId> {
        let groups = self.groups.into_iter().map(Entity::Group);
        groups.chain(self.vehicles.into_iter().map(Entity::Vehicle)).filter_map(own_name)
    }
}

//! What the addon needs of each real body in each frame, without the cost of the protocol.

use alife_runtime::world::Part;
use alife_runtime::{Body, Error, GroupId, Incarnation, MemberId, Report, Runtime, VehicleId};
use godot::prelude::*;

use crate::Result;
use crate::space::Space;
use crate::variants::dictionary;

/// The addon knows a member by its id, and a vehicle by the negative of its id.
fn body(key: i64) -> Option<Body> {
    match key > 0 {
        true => MemberId::new(key.unsigned_abs()).map(Body::from),
        false => VehicleId::new(key.unsigned_abs()).map(Body::from),
    }
}

fn key(body: Body) -> i64 {
    match body {
        Body::Member(id) => id.get().cast_signed(),
        Body::Vehicle(id) => -id.get().cast_signed(),
    }
}

fn number(id: Option<u64>) -> Variant {
    id.unwrap_or(0).cast_signed().to_variant()
}

pub(crate) fn state(runtime: &Runtime, space: &Space, of: i64) -> Option<Variant> {
    let (world, body) = (runtime.world(), body(of)?);
    let (class, side, pose, health, ammunition, fuel, aboard) = match body {
        Body::Member(id) => world.member(id).map(|it| {
            let aboard = it.vehicle().map_or(0, |vehicle| key(vehicle.id().into()));
            (
                &it.class().name,
                Some(it.group().side()),
                it.pose(),
                it.health(),
                it.ammunition(),
                0.0,
                aboard,
            )
        }),
        Body::Vehicle(id) => world.vehicle(id).map(|it| {
            (
                &it.kind().name,
                it.side(),
                it.pose(),
                1.0 - it.damage(Part::Hull),
                it.ammunition(),
                it.fuel(),
                0,
            )
        }),
    }?;
    Some(dictionary([
        ("incarnation", number(runtime.incarnation(body).map(Incarnation::get))),
        ("group", number(world.group_of(body).map(GroupId::get))),
        ("kind", class.to_variant()),
        ("side", side.map_or("", |side| world.side_name(side)).to_variant()),
        ("pose", space.transform_at(pose)),
        ("health", health.to_variant()),
        ("ammunition", ammunition.to_variant()),
        ("fuel", fuel.to_variant()),
        ("aboard", aboard.to_variant()),
    ]))
}

/// A body that the world has taken back is no error, since its removal has been asked for.
pub(crate) fn report_pose(
    runtime: &mut Runtime,
    space: &Space,
    of: i64,
    incarnation: i64,
    pose: &Variant,
) -> Result<()> {
    let known = body(of)
        .zip(Incarnation::new(incarnation.unsigned_abs()))
        .ok_or("there is no such body")?;
    match runtime.report(Report::new(known.0, known.1).pose(space.pose(pose)?)) {
        Ok(()) | Err(Error::NotRecognised(_)) => Ok(()),
        Err(cause) => Err(cause.into()),
    }
}

/// A group's next waypoint or null, its speed, the body whose pose is the group's, and that pose.
pub(crate) fn steering(runtime: &Runtime, space: &Space, group: i64) -> Option<VarArray> {
    let group = runtime.world().group(GroupId::new(group.unsigned_abs())?)?;
    let leader = group.leader();
    let leading = leader.vehicle().map_or(leader.id().into(), |vehicle| vehicle.id().into());
    let parts = [
        group.waypoints().first().map_or(Variant::nil(), |next| space.vector_at(next.place)),
        space.coordinates.axes().units(group.speed()).to_variant(),
        key(leading).to_variant(),
        space.vector_at(group.pose()),
    ];
    Some(parts.into_iter().collect())
}

//! The groups that a horde's members are in, and what is asked of them.

use alloc::collections::BTreeSet;

use alife_core::{GroupId, MemberId, Place, Span};
use alife_horde::Horde;
use alife_world::behaviour::{Action, Claim, Commands, View};
use alife_world::{Command, Controller, Order, World};

const CLAIM_KEY: u32 = 0;
/// A claim is renewed each second and lapses by itself, since its set may change its name.
const CLAIM_LASTS: Span = Span::from_secs(5);
/// How far from a goal that is not valid ground a horde looks for some, in metres.
const GOAL_REACH: f64 = 500.0;

/// There is one, unless the host has split it.
pub(super) fn groups_of(world: &World, horde: &Horde) -> BTreeSet<GroupId> {
    horde.members().filter_map(|member| world.group_of(MemberId::new(member.id)?)).collect()
}

pub(super) fn claim(commands: &mut Commands, group: GroupId) {
    let mut claim = Claim::new(group, CLAIM_KEY);
    claim.lasts = Some(CLAIM_LASTS);
    commands.push_action(claim);
}

pub(super) fn release(commands: &mut Commands, group: GroupId) {
    commands.push_action(Action::Release { entity: group.into(), key: CLAIM_KEY });
}

/// Sends a group to the ground that is nearest a goal, unless someone else has given it orders.
pub(super) fn head_for(
    view: &View<'_>,
    commands: &mut Commands,
    by: &Controller,
    id: GroupId,
    goal: Place,
) {
    let world = view.world;
    let group = world.group(id).filter(|_| world.may_task(by, id).is_ok());
    let Some((group, map)) = group.zip(world.maps().get(goal.map.index())) else { return };
    let [width, height] = map.size;
    let on_map = [goal.point.x.clamp(0.0, width), goal.point.y.clamp(0.0, height)];
    let goal = Place::new(goal.map, on_map);
    let ground = view.senses.standing_near(group.mode(), goal, GOAL_REACH);
    commands.push(Command::replace_orders(id, Order::move_to(ground.unwrap_or(goal))));
}

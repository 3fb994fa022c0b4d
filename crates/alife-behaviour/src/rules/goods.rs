//! Looting, salvaging and stowing.

use alife_world::{Command, Entity, Group, Site, Stimulus, StimulusKind};

use crate::desk::{Desk, Scene};

/// How many more goods the group can carry.
fn room(scene: &Scene<'_>, group: Group<'_>) -> u64 {
    let capacity = u64::from(scene.conduct(group).goods.load) * group.size() as u64;
    scene.world.goods(group.id()).fold(capacity, |room, (_, count)| room.saturating_sub(count))
}

fn has_goods(scene: &Scene<'_>, holder: impl Into<Entity>) -> bool {
    scene.world.goods(holder).next().is_some()
}

pub(super) fn would_loot(scene: &Scene<'_>, group: Group<'_>, site: Site<'_>) -> bool {
    let (world, conduct) = (scene.world, scene.conduct(group));
    let is_fair_game = site.owner().is_none_or(|owner| {
        world.enemies_of(group.side()).contains(owner) && !conduct.capture.spares(site)
    });
    conduct.goods.enabled && is_fair_game && has_goods(scene, site.id()) && room(scene, group) > 0
}

pub(super) fn would_stow(scene: &Scene<'_>, group: Group<'_>, site: Site<'_>) -> bool {
    site.owner() == Some(group.side()) && is_laden(scene, group)
}

pub(super) fn is_laden(scene: &Scene<'_>, group: Group<'_>) -> bool {
    scene.conduct(group).goods.enabled && has_goods(scene, group.id())
}

/// Moves goods in the order of their names, up to so many in all.
pub(super) fn hand_over(
    scene: &Scene<'_>,
    desk: &mut Desk<'_>,
    from: Entity,
    to: Entity,
    most: u64,
) {
    let mut left = most;
    for (good, count) in scene.world.goods(from) {
        let count = count.min(left);
        if count > 0 {
            desk.commands.push(Command::move_goods(from, to, good, count));
        }
        left -= count;
    }
}

pub(super) fn loot(scene: &Scene<'_>, desk: &mut Desk<'_>, group: Group<'_>, site: Site<'_>) {
    hand_over(scene, desk, site.id().into(), group.id().into(), room(scene, group));
    let word = Stimulus::new(StimulusKind::Pickup, site.place(), scene.conduct(group).goods.rumour);
    desk.commands.push(Command::stimulate(word.by(group.id())));
}

pub(super) fn salvage(scene: &Scene<'_>, desk: &mut Desk<'_>, group: Group<'_>) {
    let rules = &scene.conduct(group).goods;
    let found = u64::from(rules.salvage).min(room(scene, group));
    if rules.enabled && found > 0 {
        desk.commands.push(Command::add_goods(group.id(), rules.name.as_str(), found as i64));
    }
}

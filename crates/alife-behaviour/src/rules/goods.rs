//! Looting, salvaging and stowing.

use alife_world::{Command, Entity, Filter, Group, Place, Site, Stimulus, StimulusKind};

use crate::input::{RuleInput, is_a_threat};
use crate::output::RuleOutput;

/// How far round it a group takes what the dead have left, in metres. It is about the ground that a
/// fight covers.
const SALVAGE_RADIUS: f64 = 300.0;
/// How many of the nearest piles of loot a scavenger considers.
const LOOT_CONSIDERED: usize = 16;

/// Moves goods in the order of their names, up to so many in all, and returns how many.
pub(super) fn hand_over(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    from: Entity,
    to: Entity,
    most: u64,
) -> u64 {
    let mut left = most;
    for (good, count) in input.world.goods(from) {
        let count = count.min(left);
        if count > 0 {
            output.commands.push(Command::move_goods(from, to, good, count));
        }
        left -= count;
    }
    most - left
}

pub(super) fn loot(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
    site: Site<'_>,
) {
    hand_over(input, output, site.id().into(), group.id().into(), input.room_for_goods(group));
    let pickup =
        Stimulus::new(StimulusKind::Pickup, site.place(), input.settings_of(group).goods.rumour);
    output.commands.push(Command::stimulate(pickup.by(group.id())));
}

/// The nearest loot that a scavenger could fetch, which no enemy guards and none of its side is
/// after.
pub(super) fn find_loot(
    input: &RuleInput<'_>,
    output: &RuleOutput<'_>,
    group: Group<'_>,
) -> Option<(Entity, Place)> {
    let (world, settings) = (input.world, input.settings_of(group));
    if !settings.goods.enabled || !settings.salvage.enabled || input.room_for_goods(group) == 0 {
        return None;
    }
    let is_ours = |other| world.group(other).is_some_and(|other| other.side() == group.side());
    let enemies = Filter::sides(world.at_odds_with(group.side()));
    let near = world.loot_within(group.place(), settings.salvage.range).into_iter();
    let unclaimed =
        near.filter(|loot| !output.memory.assignments.targeting(loot.holder).any(is_ours));
    unclaimed.take(LOOT_CONSIDERED).find_map(|loot| {
        let guards =
            input.nearest(loot.at, SALVAGE_RADIUS, &enemies, 1, |enemy, _| is_a_threat(enemy));
        if !guards.is_empty() {
            return None;
        }
        Some((loot.holder, input.way_near(group, loot.at)?))
    })
}

/// Takes what the group can carry of the loot around it, and returns the room that it has left.
pub(super) fn collect_loot(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
) -> u64 {
    let mut left =
        if input.settings_of(group).goods.enabled { input.room_for_goods(group) } else { 0 };
    for loot in input.world.loot_within(group.place(), SALVAGE_RADIUS) {
        if left == 0 {
            break;
        }
        left -= hand_over(input, output, loot.holder, group.id().into(), left);
    }
    left
}

/// Takes the loot of the dead, and then what their kit is worth.
pub(super) fn salvage(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, group: Group<'_>) {
    let rules = &input.settings_of(group).goods;
    let found = u64::from(rules.salvage).min(collect_loot(input, output, group));
    if found > 0 {
        output.commands.push(Command::add_goods(group.id(), rules.name.as_str(), found as i64));
    }
}

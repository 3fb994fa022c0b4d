//! Looting, salvaging and stowing.

use alife_world::{Command, Entity, Group, Place, Site, Stimulus, StimulusKind};

use crate::input::RuleInput;
use crate::output::RuleOutput;

/// How far round it a group takes what the dead have left, in metres. It is about the ground that a
/// fight covers.
const SALVAGE_RADIUS: f64 = 300.0;
/// How many of the nearest piles of loot a scavenger considers.
const LOOT_CONSIDERED: usize = 16;

/// Has a group take up to so many of a holder's goods, and returns the most that this can come to.
fn take(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
    from: Entity,
    most: u64,
) -> u64 {
    output.commands.push(Command::load_goods(group.id(), from, None, most));
    input.world.goods(from).map(|(_, count)| count).fold(0, u64::saturating_add).min(most)
}

pub(super) fn loot(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    group: Group<'_>,
    site: Site<'_>,
) {
    take(input, output, group, site.id().into(), input.appetite(group));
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
    if !settings.goods.enabled || !settings.salvage.enabled || input.appetite(group) == 0 {
        return None;
    }
    let is_ours = |other| world.group(other).is_some_and(|other| other.side() == group.side());
    let near = world.loot_within(group.place(), settings.salvage.range).into_iter();
    let unclaimed =
        near.filter(|loot| !output.memory.assignments.targeting(loot.holder).any(is_ours));
    unclaimed.take(LOOT_CONSIDERED).find_map(|loot| {
        if input.knows_of_threat(group.side(), loot.at, SALVAGE_RADIUS, |_| true)
            || !input.would_take_from(group, loot.holder)
        {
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
    let mut left = if input.settings_of(group).goods.enabled { input.appetite(group) } else { 0 };
    for loot in input.world.loot_within(group.place(), SALVAGE_RADIUS) {
        if left == 0 {
            break;
        }
        left -= take(input, output, group, loot.holder, left);
    }
    left
}

/// Takes the loot of the dead, and then what their kit is worth.
pub(super) fn salvage(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, group: Group<'_>) {
    let rules = &input.settings_of(group).goods;
    let found = u64::from(rules.salvage)
        .min(collect_loot(input, output, group))
        .min(group.room_for(&rules.name));
    if found > 0 {
        output.commands.push(Command::add_goods(group.id(), rules.name.as_str(), found as i64));
    }
}

//! Whether the reason for an errand still holds. A group whose reason has gone takes its turn at
//! once.

use alloc::vec::Vec;

use alife_world::{Entity, Group, GroupId, SideId, SiteId, Span};

use crate::errand::Errand;
use crate::input::{RuleInput, has_wounded};
use crate::output::RuleOutput;

pub(crate) fn still_holds(input: &RuleInput<'_>, group: Group<'_>, errand: Errand) -> bool {
    let (world, side) = (input.world, group.side());
    let site = errand.site().and_then(|site| world.site(site));
    match errand {
        Errand::Advance(_) | Errand::Take(_) => {
            site.is_some_and(|site| input.would_capture(side, input.settings_of(group), site))
        }
        Errand::Loot(_) => site.is_some_and(|site| input.would_loot(group, site)),
        Errand::Stow(_) => site.is_some_and(|site| input.would_stow(group, site)),
        Errand::Garrison(_) | Errand::Resupply(_) | Errand::Reinforce(_) | Errand::FallBack(_) => {
            site.is_some_and(|site| input.is_friendly_site(group, site))
        }
        Errand::Attack(Entity::Player(player)) => {
            world.player(player).is_some_and(|player| player.is_online())
                && world.contact(side, player).is_some()
        }
        Errand::Attack(Entity::Group(enemy)) => world.contact(side, enemy).is_some_and(|contact| {
            contact.side.is_some_and(|it| world.enemies_of(side).contains(it))
                && contact.power() > 0.0
        }),
        // A player is hunted for a killing even by a friendly side.
        Errand::Revenge(Entity::Player(player)) => {
            world.player(player).is_some_and(|player| player.is_online())
                && has_trail(input, side, player.into())
        }
        Errand::Revenge(target) | Errand::Pursue(target) => {
            world.contact(side, target).is_some()
                || (has_trail(input, side, target) && !input.is_friend(side, target))
        }
        Errand::Aid(patient) => world.group(patient).is_some_and(|patient| {
            world.friends_of(patient.side()).contains(side) && has_wounded(patient)
        }),
        Errand::Join(into) => {
            world.group(into).is_some_and(|into| into.faction().name == group.faction().name)
        }
        Errand::Collect(holder) => world.loot_of(holder).is_some(),
        Errand::Away
        | Errand::Rest
        | Errand::Thwarted
        | Errand::Roam
        | Errand::Investigate
        | Errand::Salvage
        | Errand::Attack(_)
        | Errand::Avoid(_)
        | Errand::AwaitAid
        | Errand::Flee
        | Errand::Recover
        | Errand::Withdraw => true,
    }
}

/// Whether a side can follow a target: it has a contact, or the target is there and is no enemy.
pub(crate) fn has_trail(input: &RuleInput<'_>, side: SideId, target: Entity) -> bool {
    input.world.contact(side, target).is_some()
        || (input.world.contains(target) && !input.is_enemy(side, target))
}

/// Gives a turn to the groups that are after an enemy in plain sight, once their side has had time
/// to see what has become of it.
pub(crate) fn recheck_when_seen(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    target: Entity,
) {
    let seen = input.now + input.world.settings().knowledge.interval + Span::from_secs(1);
    for group in output.memory.assignments.targeting(target).collect::<Vec<_>>() {
        let side = output.memory.assignments.get(group).map(|assignment| assignment.side);
        if side.and_then(|side| input.world.contact(side, target)).is_some_and(|it| it.in_sight) {
            output.memory.assignments.replan_by(group, seen);
        }
    }
}

fn recheck(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, groups: Vec<GroupId>) {
    for group in groups.into_iter().filter_map(|id| input.world.group(id)) {
        if output.errand(group.id()).is_some_and(|errand| !still_holds(input, group, errand)) {
            output.memory.assignments.replan_by(group.id(), input.now);
        }
    }
}

/// Checks the groups that are bound for a site which has changed.
pub(crate) fn recheck_site(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, site: SiteId) {
    recheck(input, output, output.memory.assignments.bound_for(site).collect());
}

/// Checks the groups that are after a group or some loot which has changed.
pub(crate) fn recheck_target(input: &RuleInput<'_>, output: &mut RuleOutput<'_>, target: Entity) {
    recheck(input, output, output.memory.assignments.targeting(target).collect());
}

/// Checks every group, as is needed when relations have changed.
pub(crate) fn recheck_all(input: &RuleInput<'_>, output: &mut RuleOutput<'_>) {
    recheck(input, output, output.memory.assignments.iter().map(|(group, _)| group).collect());
}

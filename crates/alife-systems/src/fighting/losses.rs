//! Counting what each side loses in a fight, and naming the winner.

use alife_combat::Event;
use alife_world::behaviour::FightLosses;
use alife_world::{GroupId, SideId, Sides, World};
use serde::{Deserialize, Serialize};

use super::{FightId, Fights, VirtualFight};

/// The losses of every side that has taken part, in the order of the sides.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Losses(pub(super) Vec<FightLosses>);

impl Losses {
    /// A side's entry, which is added if it has none.
    pub(super) fn of(&mut self, side: SideId) -> &mut FightLosses {
        let at = self.0.partition_point(|losses| losses.side < side);
        if self.0.get(at).is_none_or(|losses| losses.side != side) {
            self.0.insert(at, FightLosses::none(side));
        }
        &mut self.0[at]
    }

    pub(super) fn add(&mut self, more: FightLosses) {
        let total = self.of(more.side);
        total.killed = total.killed.saturating_add(more.killed);
        total.wrecked = total.wrecked.saturating_add(more.wrecked);
        total.groups_beaten = total.groups_beaten.saturating_add(more.groups_beaten);
    }

    /// The first side that holds the field and has beaten an enemy group. One whose enemies drove
    /// past, got away or were handed to the host has not won.
    pub(super) fn winner(&self, world: &World, holders: Sides) -> Option<SideId> {
        let beaten = || self.0.iter().filter(|losses| losses.groups_beaten > 0);
        let has_won = |side: &SideId| {
            holders.contains(*side)
                && beaten().any(|it| world.at_odds_with(*side).contains(it.side))
        };
        self.0.iter().map(|losses| losses.side).find(has_won)
    }
}

impl VirtualFight {
    /// Counts what a round has cost, before its groups are taken out of the fight or the world.
    pub(super) fn count_losses(
        &mut self,
        world: &World,
        events: &[Event],
        was_pursued: impl Fn(u64) -> bool,
    ) {
        for event in events {
            let (group, killed, wrecked, groups_beaten) = match *event {
                Event::Killed { group, .. } => (group, 1, 0, 0),
                Event::Destroyed { group, .. } => (group, 0, 1, 0),
                // One that is wiped out as it is pursued was counted when it broke.
                Event::Eliminated { group, .. } if was_pursued(group) => continue,
                Event::Broke { group, .. } | Event::Eliminated { group, .. } => (group, 0, 0, 1),
                Event::Wounded { .. }
                | Event::Damaged { .. }
                | Event::Downed { .. }
                | Event::Escaped { .. }
                | Event::Ended(_)
                | _ => continue,
            };
            let side = self.fight.group(group).and_then(|it| world.sides().nth(it.side.into()));
            if let Some(mut losses) = side.map(FightLosses::none) {
                (losses.killed, losses.wrecked, losses.groups_beaten) =
                    (killed, wrecked, groups_beaten);
                self.losses.add(losses);
            }
        }
    }
}

impl Fights {
    /// Counts a group that something other than its fight has driven out of it, such as shells.
    pub(super) fn count_beaten(&mut self, world: &World, fight: FightId, group: GroupId) {
        if let Some((battle, group)) = self.battles.get_mut(&fight).zip(world.group(group)) {
            let losses = battle.losses.of(group.side());
            losses.groups_beaten = losses.groups_beaten.saturating_add(1);
        }
    }
}

//! Judging whether an enemy is stronger or weaker.

use alloc::vec::Vec;

use alife_world::{Filter, Group, GroupId};

use super::context::RuleInput;
use super::predicates::is_a_threat;

/// Friends this near a group, in metres, would fight beside it.
const ALLY_RANGE: f64 = 255.0;
/// The most friends that are counted.
const MOST_ALLIES: usize = 6;
/// How many of the nearest enemies are considered.
const MOST_ENEMIES: usize = 3;

impl<'a> RuleInput<'a> {
    /// The few nearest enemies that the group could fight, nearest first.
    pub(crate) fn enemies_near(&self, group: Group<'_>, range: f64) -> Vec<Group<'a>> {
        let hostile = Filter::sides(self.world.at_odds_with(group.side()));
        let near = self.nearest(group.place(), range, &hostile, MOST_ENEMIES, |enemy, _| {
            enemy.truce().is_none() && is_a_threat(enemy)
        });
        near.into_iter().map(|(_, enemy)| enemy).collect()
    }

    /// The chance that a group and its allies would beat an enemy and theirs.
    pub(crate) fn odds(&self, group: Group<'a>, enemy: Group<'a>) -> f64 {
        let (ours, theirs) = (self.with_allies(group), self.with_allies(enemy));
        let ids = |groups: &[Group<'_>]| groups.iter().map(|g| g.id()).collect::<Vec<GroupId>>();
        if let Some(forecast) = self.senses.forecast(&ids(&ours), &ids(&theirs)) {
            return (1.0 + forecast.win - forecast.loss) / 2.0;
        }
        // With no rules of combat to ask, strength goes as the square of numbers.
        let [ours, theirs] = [ours, theirs].map(|groups| {
            let members = groups.iter().map(|group| group.size()).sum::<usize>() as f64;
            members * members
        });
        ours / (ours + theirs)
    }

    /// The group, and the friends that would fight beside it.
    fn with_allies(&self, group: Group<'a>) -> Vec<Group<'a>> {
        let friendly = Filter::sides(self.world.friends_of(group.side()));
        let near = self.nearest(group.place(), ALLY_RANGE, &friendly, MOST_ALLIES, |other, _| {
            other.id() != group.id() && !other.faction().civilian && other.can_act()
        });
        [group].into_iter().chain(near.into_iter().map(|(_, friend)| friend)).collect()
    }

    /// Whether the group would attack this enemy, and can get to it.
    pub(crate) fn is_prey(&self, group: Group<'a>, enemy: Group<'a>, odds: f64) -> bool {
        odds > self.settings_of(group).look.attack_odds
            && self.world.enemies_of(group.side()).contains(enemy.side())
            && self.way_near(group, enemy.place()).is_some()
    }
}

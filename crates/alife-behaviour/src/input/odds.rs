//! Judging whether an enemy is stronger or weaker.

use alloc::vec::Vec;

use alife_world::knowledge::Contact;
use alife_world::{Filter, Group, GroupId};

use super::context::RuleInput;
use super::knowledge::seems_a_threat;

/// Friends this near a group, in metres, would fight beside it.
const ALLY_RANGE: f64 = 255.0;
/// The most friends that are counted.
const MOST_ALLIES: usize = 6;
/// How many of the nearest enemies are considered.
const MOST_ENEMIES: usize = 3;
/// A contact that has only been heard is taken for so many members.
const UNKNOWN_MEMBERS: u32 = 8;

impl<'a> RuleInput<'a> {
    /// The few nearest contacts on groups that the group could fight and `wanted` accepts, nearest
    /// first.
    pub(crate) fn enemies_near(
        &self,
        group: Group<'_>,
        range: f64,
        wanted: impl Fn(&Contact) -> bool,
    ) -> Vec<&'a Contact> {
        let mut near = self.known_to(group.side()).contacts_near(group.place(), range);
        near.retain(|contact| self.could_be_fought(contact) && wanted(contact));
        near.truncate(MOST_ENEMIES);
        near
    }

    pub(crate) fn could_be_fought(&self, contact: &Contact) -> bool {
        let Some(id) = contact.group() else { return false };
        let has_truce = || self.world.group(id).is_some_and(|group| group.truce().is_some());
        seems_a_threat(contact) && !(contact.in_sight && has_truce())
    }

    /// The chance that a group and its allies would beat a contact and those known to be beside it.
    pub(crate) fn odds(&self, group: Group<'a>, enemy: &'a Contact) -> f64 {
        let (ours, known) = (self.with_allies(group), self.known_to(group.side()));
        let is_beside_it = |other: &&Contact| {
            let sides = enemy.side.zip(other.side);
            other.target != enemy.target
                && seems_a_threat(other)
                && sides.is_some_and(|(theirs, it)| self.world.friends_of(theirs).contains(it))
        };
        let beside = known.contacts_near(enemy.place, ALLY_RANGE).into_iter().filter(is_beside_it);
        let theirs: Vec<_> = [enemy].into_iter().chain(beside.take(MOST_ALLIES)).collect();
        let ids: Vec<GroupId> = ours.iter().map(|group| group.id()).collect();
        if let Some(forecast) = known.forecast(&ids, &theirs) {
            return (1.0 + forecast.win - forecast.loss) / 2.0;
        }
        // With no rules of combat to ask, strength goes as the square of numbers.
        let members = |it: &&Contact| it.strength.as_ref().map_or(UNKNOWN_MEMBERS, |it| it.members);
        let ours = ours.iter().map(|group| group.size() as f64).sum::<f64>();
        let theirs = theirs.iter().map(members).map(f64::from).sum::<f64>();
        ours * ours / (ours * ours + theirs * theirs)
    }

    /// The group, and the friends that would fight beside it.
    fn with_allies(&self, group: Group<'a>) -> Vec<Group<'a>> {
        let friendly = Filter::sides(self.known_to(group.side()).friends());
        let near = self.nearest(group.place(), ALLY_RANGE, &friendly, MOST_ALLIES, |other, _| {
            other.id() != group.id() && !other.faction().civilian && other.can_act()
        });
        [group].into_iter().chain(near.into_iter().map(|(_, friend)| friend)).collect()
    }

    /// Whether the group would attack this enemy, and can get to it.
    pub(crate) fn is_prey(&self, group: Group<'a>, enemy: &Contact, odds: f64) -> bool {
        odds > self.settings_of(group).look.attack_odds
            && enemy.side.is_some_and(|side| self.world.enemies_of(group.side()).contains(side))
            && self.way_near(group, enemy.place).is_some()
    }
}

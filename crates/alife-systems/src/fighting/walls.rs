//! Enemies in range of each other that a wall or water keeps from fighting.
//!
//! The world tells of a meeting only when a group's nearest enemy changes. So a group whose meeting
//! came to nothing looks again whenever it or an enemy has moved, or the ground has been edited.

use std::collections::BTreeMap;

use alife_core::{GroupId, Place, Span, WorldTime};
use alife_navigation::Navigation;
use alife_world::{Filter, Group, World};
use serde::{Deserialize, Serialize};

use super::{Fights, Meeting, may_fight};
use crate::{Parts, modes};

/// How often a group looks again.
const LOOK_EVERY: Span = Span::from_secs(2);
/// How many of the nearest enemies it considers.
const ENEMIES_TRIED: usize = 4;
/// Looking at one enemy costs about as much time as this many units of a round.
const LOOK_WORK: u64 = 200;

/// The groups that are kept from their nearest enemy.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct KeptApart {
    groups: BTreeMap<GroupId, LastLook>,
    /// Those who look next, in order of time.
    queue: std::collections::VecDeque<(WorldTime, GroupId)>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct LastLook {
    /// Where the group and its nearest enemies stood.
    places: Vec<Place>,
    /// Whether they have fought to a stalemate at a distance, so that they fight again only
    /// once one can touch the other.
    needs_touch: bool,
}

impl KeptApart {
    pub(super) fn add(&mut self, group: GroupId, now: WorldTime, needs_touch: bool) {
        if self.groups.insert(group, LastLook { places: Vec::new(), needs_touch }).is_none() {
            self.queue.push_back((now + LOOK_EVERY, group));
        }
    }
}

/// Whether one group can get close enough to another to bite it.
pub(super) fn can_touch(navigation: &Navigation, attacker: Group<'_>, target: Group<'_>) -> bool {
    let mode = modes::mode_of(navigation, attacker.carrier().unwrap_or(attacker));
    navigation.can_touch(mode, attacker.place(), target.place())
}

/// Whether two groups can fire on each other.
pub(super) fn can_fire(navigation: &Navigation, one: Group<'_>, other: Group<'_>) -> bool {
    let [from, to] = [one, other].map(|group| group.carrier().unwrap_or(group).pose());
    navigation.can_fire(from, to)
}

impl Fights {
    /// Has those who are kept apart look again, since the ground has changed.
    pub fn ground_changed(&mut self) {
        self.kept_apart.groups.values_mut().for_each(|look| look.places.clear());
    }

    /// Whether a wall or water keeps a group from the enemy that it has met.
    pub fn is_kept_apart(&self, group: GroupId) -> bool {
        self.kept_apart.groups.contains_key(&group) && self.fight_of(group).is_none()
    }

    /// Whether a biter of either group can get at the other.
    fn either_can_touch(&self, navigation: &Navigation, [one, other]: [Group<'_>; 2]) -> bool {
        let touches = |attacker, target| {
            self.units.arms_of(attacker).melee && can_touch(navigation, attacker, target)
        };
        touches(one, other) || touches(other, one)
    }

    /// Whether the ground lets two groups fight.
    pub(super) fn can_engage(&self, navigation: &Navigation, pair: [Group<'_>; 2]) -> bool {
        let arms = pair.map(|group| self.units.arms_of(group));
        let only_bites = arms.iter().all(|it| !it.ranged) && arms.iter().any(|it| it.melee);
        (!only_bites && can_fire(navigation, pair[0], pair[1]))
            || self.either_can_touch(navigation, pair)
    }

    /// After a stalemate, remembers a group that could not get at its enemy, or be got at.
    pub(super) fn note_stalemate(&mut self, Parts { world, navigation, .. }: &Parts, id: GroupId) {
        let Some(pair) = world.group(id).and_then(|group| Some([group, group.contact()?])) else {
            return;
        };
        let bites = pair.iter().any(|group| self.units.arms_of(*group).melee);
        if !self.can_engage(navigation, pair) {
            self.kept_apart.add(id, world.now(), false);
        } else if bites && !self.either_can_touch(navigation, pair) {
            self.kept_apart.add(id, world.now(), true);
        }
    }

    /// Lets those whose turn it is look again, until the work is spent.
    pub(super) fn look_past_walls(&mut self, Parts { world, navigation, .. }: &Parts, work: u64) {
        let (now, limit) = (world.now(), self.work + work.max(1));
        while let Some((_, id)) =
            self.kept_apart.queue.pop_front_if(|(due, _)| *due <= now && self.work < limit)
        {
            let Some(mut look) = self.kept_apart.groups.remove(&id) else { continue };
            let waits = |group: &Group<'_>| !group.is_real() && self.fight_of(id).is_none();
            let Some(group) = world.group(id).filter(waits) else { continue };
            let enemies = nearest_enemies(world, group);
            if enemies.is_empty() {
                continue;
            }
            let places = || [group].into_iter().chain(enemies.iter().copied()).map(Group::place);
            self.work += LOOK_WORK / 10;
            if !places().eq(look.places.iter().copied()) {
                look.places = places().collect();
                self.work += LOOK_WORK * enemies.len() as u64;
                let is_open = |other: &&Group<'_>| match look.needs_touch {
                    true => self.either_can_touch(navigation, [group, **other]),
                    false => self.can_engage(navigation, [group, **other]),
                };
                if let Some(other) =
                    enemies.iter().filter(|it| may_fight(world, **it)).find(is_open)
                {
                    let distance = group.place().distance(other.place());
                    self.meetings.push_back(Meeting {
                        time: now,
                        group: id,
                        other: other.id(),
                        distance,
                    });
                    continue;
                }
            }
            self.kept_apart.groups.insert(id, look);
            self.kept_apart.queue.push_back((now + LOOK_EVERY, id));
        }
    }
}

fn nearest_enemies<'a>(world: &'a World, group: Group<'a>) -> Vec<Group<'a>> {
    let enemies = Filter::sides(world.enemies_of(group.side()));
    let near = world.groups_within(group.place(), group.meeting_range(), &enemies);
    near.into_iter().filter_map(|id| world.group(id)).take(ENEMIES_TRIED).collect()
}

//! Each group's errand and its next *turn*, which is when it checks that errand or chooses another.

use alloc::collections::{BTreeMap, BTreeSet};

use alife_world::{Entity, GroupId, Place, SideId, SiteId, WorldTime};

use crate::errand::Errand;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Assignment {
    pub(crate) errand: Errand,
    pub(crate) side: SideId,
    /// The position of the group's kind among the kinds of group.
    pub(crate) kind: u32,
    /// When it was given the errand.
    pub(crate) since: WorldTime,
    pub(crate) turn: WorldTime,
    /// Whether the errand's order was completed.
    pub(crate) arrived: bool,
}

/// How many groups of one side have an errand at one site.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct SiteCounts {
    pub(crate) all: u32,
    pub(crate) garrisoning: u32,
    pub(crate) reinforcing: u32,
}

/// An assignment for each group that has a role.
#[derive(Debug, Clone, Default)]
pub(crate) struct Assignments {
    by_group: BTreeMap<GroupId, Assignment>,
    /// The groups whose last errands have failed: where, and how many in a row.
    pub(crate) failures: BTreeMap<GroupId, (Place, u8)>,
    // The rest are indexes of `by_group`.
    by_turn: BTreeSet<(WorldTime, GroupId)>,
    by_site: BTreeSet<(SiteId, GroupId)>,
    by_target: BTreeSet<(Entity, GroupId)>,
    site_counts: BTreeMap<(SiteId, SideId), SiteCounts>,
    /// How many groups of each side have an assignment, by the side's position.
    side_counts: [u32; SideId::LIMIT],
}

/// The groups that an index lists under one key.
fn groups_under<K: Copy + Ord>(
    index: &BTreeSet<(K, GroupId)>,
    key: K,
) -> impl Iterator<Item = GroupId> {
    let from_key = GroupId::new(1).into_iter().flat_map(move |lowest| index.range((key, lowest)..));
    from_key.take_while(move |(other, _)| *other == key).map(|(_, group)| *group)
}

impl Assignments {
    pub(crate) fn get(&self, group: GroupId) -> Option<Assignment> {
        self.by_group.get(&group).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (GroupId, Assignment)> {
        self.by_group.iter().map(|(group, assignment)| (*group, *assignment))
    }

    pub(crate) fn count(&self) -> u64 {
        self.by_group.len() as u64
    }

    pub(crate) fn has_any_of(&self, side: SideId) -> bool {
        self.side_counts[side.index()] > 0
    }

    /// Gives a group an assignment, in place of any that it had.
    pub(crate) fn insert(&mut self, group: GroupId, assignment: Assignment) {
        self.unindex(group);
        self.by_group.insert(group, assignment);
        self.side_counts[assignment.side.index()] += 1;
        self.by_turn.insert((assignment.turn, group));
        self.by_target.extend(assignment.errand.target().map(|target| (target, group)));
        if let Some(site) = assignment.errand.site() {
            self.by_site.insert((site, group));
            let counts = self.site_counts.entry((site, assignment.side)).or_default();
            counts.all += 1;
            counts.garrisoning += u32::from(matches!(assignment.errand, Errand::Garrison(_)));
            counts.reinforcing += u32::from(matches!(assignment.errand, Errand::Reinforce(_)));
        }
    }

    /// Forgets a group and its failures.
    pub(crate) fn remove(&mut self, group: GroupId) -> Option<Assignment> {
        self.failures.remove(&group);
        self.unindex(group)
    }

    fn unindex(&mut self, group: GroupId) -> Option<Assignment> {
        let old = self.by_group.remove(&group)?;
        self.side_counts[old.side.index()] -= 1;
        self.by_turn.remove(&(old.turn, group));
        if let Some(target) = old.errand.target() {
            self.by_target.remove(&(target, group));
        }
        if let Some(site) = old.errand.site()
            && let Some(counts) = self.site_counts.get_mut(&(site, old.side))
        {
            self.by_site.remove(&(site, group));
            counts.all -= 1;
            counts.garrisoning -= u32::from(matches!(old.errand, Errand::Garrison(_)));
            counts.reinforcing -= u32::from(matches!(old.errand, Errand::Reinforce(_)));
            if counts.all == 0 {
                self.site_counts.remove(&(site, old.side));
            }
        }
        Some(old)
    }

    /// Records that the errand's order was completed, which ends any run of failures.
    pub(crate) fn mark_arrived(&mut self, group: GroupId) {
        if let Some(assignment) = self.by_group.get_mut(&group) {
            assignment.arrived = true;
        }
        self.failures.remove(&group);
    }

    pub(crate) fn set_turn(&mut self, group: GroupId, turn: WorldTime) {
        if let Some(assignment) = self.by_group.get_mut(&group) {
            self.by_turn.remove(&(assignment.turn, group));
            assignment.turn = turn;
            self.by_turn.insert((turn, group));
        }
    }

    /// Has a group take its turn by this time. One that is overdue keeps its place in the queue.
    pub(crate) fn replan_by(&mut self, group: GroupId, time: WorldTime) {
        if self.get(group).is_some_and(|assignment| time < assignment.turn) {
            self.set_turn(group, time);
        }
    }

    pub(crate) fn next_turn(&self) -> Option<(WorldTime, GroupId)> {
        self.by_turn.first().copied()
    }

    /// The time of every turn, the earliest first.
    pub(crate) fn turn_times(&self) -> impl Iterator<Item = WorldTime> {
        self.by_turn.iter().map(|(time, _)| *time)
    }

    /// The groups whose errand is at this site.
    pub(crate) fn bound_for(&self, site: SiteId) -> impl Iterator<Item = GroupId> {
        groups_under(&self.by_site, site)
    }

    /// The groups whose errand has this target.
    pub(crate) fn targeting(&self, target: Entity) -> impl Iterator<Item = GroupId> {
        groups_under(&self.by_target, target)
    }

    pub(crate) fn site_counts(&self, site: SiteId, side: SideId) -> SiteCounts {
        self.site_counts.get(&(site, side)).copied().unwrap_or_default()
    }
}

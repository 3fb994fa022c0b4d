//! Choosing who scouts a site, and splitting a pair of scouts off a squad.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use alife_world::{Command, Group, GroupId, Member, MemberId, SiteId, Span};

use super::Turn;
use super::draft::{Candidate, Purpose};
use super::errands::{FARTHEST, TRY_AGAIN};
use crate::memory::Request;
use crate::messages::Objective;
use crate::news::OperationKind;

/// One group in so many may scout at a time.
const GROUPS_FOR_A_SCOUT: u32 = 6;
/// How many members are split off a group to scout, and the sizes of group that can spare them.
const SCOUTS: usize = 2;
const LARGE_ENOUGH_TO_SPLIT: RangeInclusive<usize> = 7..=64;
/// A site is scouted if nobody has looked into it for this long.
const LOOK_AGAIN: Span = Span::from_mins(15);

impl Turn<'_> {
    pub(super) fn consider_scouting(&mut self, site: SiteId) {
        let Some(state) = self.site(site) else { return };
        let most = (self.memory.forces.fighting_groups() / GROUPS_FOR_A_SCOUT).max(1);
        let is_known =
            self.belief(site).looked.is_some_and(|looked| self.now - looked < LOOK_AGAIN);
        if !self.settings.scouts
            || is_known
            || state.scout.is_some()
            || state.is(Objective::Forbidden)
            || self.now < state.next_scout
            || (self.memory.working.totals.scouting >= most && state.attack.is_none())
        {
            return;
        }
        let (at, next) = (state.place, self.now + TRY_AGAIN);
        self.change_site(site, |state| state.next_scout = next);
        let candidates = self.draft((site, at), Purpose::Scouting, (3.0, FARTHEST));
        // A remnant sees as well as a tank, and is missed less.
        let cost = |it: &Candidate<'_>| {
            let strength = if self.can_spare_scouts(it.group) { 0.4 } else { it.strength };
            (it.seconds + 600.0) * (0.5 + strength * strength)
        };
        let Some(scout) = candidates.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return;
        };
        if !self.can_spare_scouts(scout.group) {
            return self.send(OperationKind::Scout, (site, at), &[*scout], self.defence_of(site));
        }
        let (id, full_size) = (
            scout.group.id(),
            self.memory.forces.get(scout.group.id()).map_or(0, |it| it.full_size),
        );
        let ticket = self.commands.send(Command::split(id, self.spare_members(scout.group)));
        self.memory.working.tickets.insert(ticket, Request::Scouts { site, full_size });
        self.memory.working.totals.scouting += 1;
    }

    /// The members of a group's commonest class who could scout, if nothing of the host's is on them.
    fn spare_members(&self, group: Group<'_>) -> Vec<MemberId> {
        let count = |class| group.members().filter(|it| it.class_index() == class).count();
        let commonest = group.members().map(Member::class_index).max_by_key(|class| count(*class));
        let is_spare = |it: &Member<'_>| {
            Some(it.class_index()) == commonest
                && it.id() != group.leader().id()
                && it.health() > 0.0
                && !it.is_essential()
                && self.is_anonymous(it.id().into())
        };
        group.members().filter(is_spare).take(SCOUTS).map(Member::id).collect()
    }

    /// Whether a group is large enough to send a pair of scouts, and has not just been told to.
    fn can_spare_scouts(&self, group: Group<'_>) -> bool {
        let is_split = |it: &Command| matches!(it, Command::Split { group: other, .. } if *other == group.id());
        LARGE_ENOUGH_TO_SPLIT.contains(&group.size())
            && group.vehicles().next().is_none()
            && !group.is_real()
            && self.is_anonymous(group.id().into())
            && self.spare_members(group).len() == SCOUTS
            && !self.commands.as_slice().iter().any(is_split)
    }

    pub(super) fn on_split(&mut self, id: GroupId, site: SiteId, full_size: u16) {
        let Some(group) = self.world.group(id) else { return };
        let mut unit = self.enlist(group, false);
        unit.full_size = full_size;
        unit.set_strength(group.strength().power);
        self.memory.forces.insert(id, unit);
        let Some(at) = self.site(site).map(|state| state.place) else { return };
        let seconds = group.place().distance(at).min(FARTHEST);
        let scout = Candidate { group, strength: unit.strength(), seconds, by_way_of: site };
        self.memory.working.totals.scouting = self.memory.working.totals.scouting.saturating_sub(1);
        self.send(OperationKind::Scout, (site, at), &[scout], self.defence_of(site));
    }
}

//! Adding and removing groups, and what a group's row says of it.

use alloc::vec::Vec;

use super::rows::{GroupKey, GroupRow, flag};
use super::tables::Roster;
use crate::entity::SideId;
use crate::error::Error;
use crate::orders::Phase;

impl Roster {
    /// Adds a group that has no members yet.
    pub(crate) fn insert_group(&mut self, row: GroupRow) -> GroupKey {
        self.ledger.groups_created += 1;
        self.census[row.side.index()].groups += 1;
        self.groups.insert(row)
    }

    /// Removes a group that has no members left, and returns its side.
    pub(crate) fn remove_group(&mut self, key: GroupKey) -> SideId {
        let side = self.groups.remove(key).side;
        self.census[side.index()].groups -= 1;
        side
    }

    /// Moves a group and the vehicles that it drives to another faction.
    pub(crate) fn set_faction(&mut self, key: GroupKey, faction: u16, side: SideId) {
        let row = &mut self.groups[key];
        let (old, size) = (core::mem::replace(&mut row.side, side), u64::from(row.size));
        row.faction = faction;
        self.census[old.index()].groups -= 1;
        self.census[old.index()].members -= size;
        self.census[side.index()].groups += 1;
        self.census[side.index()].members += size;
        for vehicle in self.vehicles_of(key).collect::<Vec<_>>() {
            self.vehicles[vehicle].side = Some(side);
        }
    }

    /// The number that a row holds for a role, which is 0 for none. A new role is added to the
    /// list.
    pub(crate) fn role_number(&mut self, role: Option<&str>) -> Result<u16, Error> {
        let Some(role) = role else { return Ok(0) };
        if self.roles.entries().len() >= usize::from(u16::MAX) {
            return Ok(self.roles.find(role)? + 1);
        }
        Ok(self.roles.find(role).or_else(|_| self.roles.add(role.into()))? + 1)
    }

    /// Whether the group is moving on a leg of its own, rather than on its carrier's.
    pub(crate) fn is_on_own_leg(&self, key: GroupKey) -> bool {
        self.groups[key].is(flag::MOVING) && self.groups[key].carrier.is_none()
    }

    /// Whether a virtual group has set off, or is about to without getting ready again.
    pub(crate) fn is_under_way(&self, key: GroupKey) -> bool {
        let phases = [Phase::WantsRoute, Phase::AwaitsRoute, Phase::Travelling];
        !self.groups[key].is(flag::REAL)
            && self.phase(key).is_some_and(|phase| phases.contains(&phase))
    }

    pub(crate) fn heading(&self, key: GroupKey) -> f64 {
        let row = &self.groups[key];
        if row.leg.from == row.leg.to {
            row.heading.into()
        } else {
            row.leg.from.heading_to(row.leg.to)
        }
    }

    pub(crate) fn walking_speed(&self, key: GroupKey) -> f64 {
        self.members_of(key).map(|member| self.class_of(member).speed).fold(f64::INFINITY, f64::min)
    }

    /// Forgets the exact poses of a group that is moving off.
    pub(crate) fn clear_posts(&mut self, key: GroupKey) {
        if !self.groups[key].is(flag::HAS_POSTS) {
            return;
        }
        self.groups[key].set(flag::HAS_POSTS, false);
        for member in self.members_of(key).map(|member| self.members.id(member)).collect::<Vec<_>>()
        {
            self.posts.remove(&member);
        }
        for vehicle in self.vehicles_of(key).collect::<Vec<_>>() {
            self.vehicles[vehicle].posted = false;
        }
    }
}

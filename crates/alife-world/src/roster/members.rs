//! Each group's list of members, whose first is the leader.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::ledger::{Sink, Source};
use super::rows::{GroupKey, MemberKey, MemberRow, flag};
use super::tables::Roster;
use crate::error::Error;

/// A smaller group is brought up to date after every loss.
const LARGE_GROUP: u16 = 64;

impl Roster {
    /// Creates an ordinary member, which is in no group yet.
    pub(crate) fn create_member(&mut self, class: u16, source: Source) -> MemberKey {
        let (rank, ammunition) =
            (self.catalogue.classes[class].rank, self.catalogue.classes[class].ammunition);
        self.ledger.created[source as usize] += 1;
        self.members.insert(MemberRow { class, rank, ammunition, ..MemberRow::default() })
    }

    /// Removes a member that is in no group and no seat, with all that is kept about it.
    pub(crate) fn delete_member(&mut self, key: MemberKey) {
        let id = self.members.id(key);
        self.members.remove(key);
        self.posts.remove(&id);
        self.kits.remove(&id);
        self.recoveries.remove(id);
    }

    pub(crate) fn check_removable(&self, member: MemberKey, sink: Sink) -> Result<(), Error> {
        let allowed = sink == Sink::Deleted || !self.members[member].essential();
        allowed.then_some(()).ok_or(Error::Essential(self.members.id(member)))
    }

    /// Puts a member at the end of a group's list, after `last`.
    pub(crate) fn append_member(
        &mut self,
        group: GroupKey,
        member: MemberKey,
        last: Option<MemberKey>,
    ) {
        (self.members[member].group, self.members[member].next) = (group, None);
        match last {
            Some(last) => self.members[last].next = Some(member),
            None => self.groups[group].leader = Some(member),
        }
        let row = &mut self.groups[group];
        row.size += 1;
        self.census[row.side.index()].members += 1;
        if row.is(flag::MOVING) {
            self.posts.remove(&self.members.id(member));
        } else if self.posts.contains_key(&self.members.id(member)) {
            row.set(flag::HAS_POSTS, true);
        }
    }

    /// Takes a member out of its group, and says whether it was the leader.
    pub(crate) fn detach_member(&mut self, member: MemberKey) -> bool {
        let group = self.members[member].group;
        let was_leader = self.groups[group].leader == Some(member);
        self.unlink(member);
        self.groups[group].size -= 1;
        self.census[self.groups[group].side.index()].members -= 1;
        was_leader
    }

    fn unlink(&mut self, member: MemberKey) {
        let MemberRow { group, next, .. } = self.members[member];
        let previous = self.member_before(member);
        self.losses.last_gap = previous;
        match previous {
            Some(previous) => self.members[previous].next = next,
            None => self.groups[group].leader = next,
        }
    }

    /// The member before this one in its group. The search starts where the last member was taken
    /// out, so that removing many in the order of the list reads the list only once.
    fn member_before(&self, member: MemberKey) -> Option<MemberKey> {
        let group = self.members[member].group;
        if self.groups[group].leader == Some(member) {
            return None;
        }
        let in_group =
            |gap: &MemberKey| self.members.holds(*gap) && self.members[*gap].group == group;
        let beyond_gap = core::iter::successors(self.losses.last_gap.filter(in_group), |it| {
            self.members[*it].next
        });
        beyond_gap
            .chain(self.members_of(group))
            .find(|other| self.members[*other].next == Some(member))
    }

    pub(crate) fn make_leader(&mut self, member: MemberKey) {
        self.unlink(member);
        let group = self.members[member].group;
        self.members[member].next = self.groups[group].leader.replace(member);
    }

    /// The highest rank that is on its feet leads, and the longest serving among equals.
    pub(crate) fn choose_leader(&mut self, group: GroupKey) -> Option<MemberKey> {
        let standing =
            |m: &MemberKey| Reverse((self.members[*m].health > 0, self.members[*m].rank));
        let leader = self.members_of(group).min_by_key(standing)?;
        self.make_leader(leader);
        Some(leader)
    }

    /// From now on, [`defer_update`](Self::defer_update) puts off the updates of large groups.
    pub(crate) fn begin_losses(&mut self) {
        self.losses.is_under_way = true;
    }

    /// Stops putting off updates, and returns the groups that need one. Some may be gone.
    pub(crate) fn end_losses(&mut self) -> Vec<GroupKey> {
        self.losses.is_under_way = false;
        core::mem::take(&mut self.losses.deferred)
    }

    /// Puts off the update of a group's speed and seating if that is allowed, and says whether it
    /// did.
    pub(crate) fn defer_update(&mut self, key: GroupKey) -> bool {
        let row = &self.groups[key];
        if !self.losses.is_under_way || row.size < LARGE_GROUP {
            return false;
        }
        // A group must not go on thinking that it rides with one that may be gone.
        let vehicle = row.leader.and_then(|leader| self.members[leader].vehicle);
        if row.carrier.is_some() && row.carrier != vehicle.and_then(|it| self.vehicles[it].driver) {
            return false;
        }
        if !self.losses.deferred.iter().rev().any(|other| *other == key) {
            self.losses.deferred.push(key);
        }
        true
    }
}

//! Making, splitting, merging and ending groups.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{GroupKey, GroupRow, Killer, MOST_INDEXED, MOST_MEMBERS, NewMember, flag};
use crate::goods::Heir;
use crate::travel::Leg;
use crate::world::Timer;
use crate::{
    Entity, Error, Event, Fate, GroupId, MemberId, Outcome, Place, Pose, Sink, Source, Span, World,
};

/// A group to add.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewGroup {
    /// The template that gives its members and vehicles.
    pub template: String,
    /// Its side, or a faction of one.
    pub faction: String,
    /// Where it stands.
    pub pose: Pose,
    /// Members to use in place of the template's.
    #[serde(default)]
    pub members: Vec<NewMember>,
    /// What stock behaviour should do with it.
    #[serde(default)]
    pub role: Option<String>,
    /// A name that is unique in the world.
    #[serde(default)]
    pub key: Option<String>,
    /// Why it is created, for the ledger.
    #[serde(default)]
    pub source: Source,
}

impl NewGroup {
    /// A group from a template, for a side or a faction.
    pub fn new(template: impl Into<String>, side: impl Into<String>, at: impl Into<Pose>) -> Self {
        Self {
            template: template.into(),
            faction: side.into(),
            pose: at.into(),
            members: Vec::new(),
            role: None,
            key: None,
            source: Source::default(),
        }
    }

    /// Adds a member of the host's choosing; the template's own are then left out.
    #[must_use]
    pub fn member(mut self, member: NewMember) -> Self {
        self.members.push(member);
        self
    }

    /// Sets its role.
    #[must_use]
    pub fn role(self, role: impl Into<String>) -> Self {
        Self { role: Some(role.into()), ..self }
    }

    /// Sets its key.
    #[must_use]
    pub fn key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Sets its source.
    #[must_use]
    pub fn source(self, source: Source) -> Self {
        Self { source, ..self }
    }
}

impl World {
    pub(crate) fn room_to_index(what: &'static str, count: usize) -> Result<(), Error> {
        let limit = MOST_INDEXED as u64;
        (count <= MOST_INDEXED).then_some(()).ok_or(Error::TooMany { what, limit })
    }

    pub(crate) fn room_in(size: usize) -> Result<(), Error> {
        let full = Error::TooMany { what: "members in a group", limit: MOST_MEMBERS as u64 };
        (size <= MOST_MEMBERS).then_some(()).ok_or(full)
    }

    pub(crate) fn role_number(&mut self, role: Option<&str>) -> Result<u16, Error> {
        let Some(role) = role else { return Ok(0) };
        if self.roles.entries().len() >= usize::from(u16::MAX) {
            return Ok(self.roles.find(role)? + 1);
        }
        Ok(self.roles.find(role).or_else(|_| self.roles.add(role.into()))? + 1)
    }

    pub(crate) fn add_group(&mut self, new: NewGroup) -> Result<GroupId, Error> {
        let catalogue = Arc::clone(&self.catalogue);
        let number = catalogue.templates.find(&new.template)?;
        let template = &catalogue.templates[number];
        let (faction, side) = catalogue.faction(&new.faction)?;
        self.check_pose(new.pose)?;
        self.check_new_members(&new.members, new.key.as_deref())?;
        let size = if new.members.is_empty() { template.classes.len() } else { new.members.len() };
        if size < template.vehicles.len() {
            return Err(Error::invalid("a group", "needs a member to drive each vehicle"));
        }
        Self::room_in(size)?;
        self.members.room_for(size)?;
        Self::room_to_index("groups", self.groups.len() + 1)?;
        Self::room_to_index("vehicles", self.vehicles.len() + template.vehicles.len())?;
        let role = self.role_number(new.role.as_deref())?;

        let key = self.found_group(GroupRow {
            leg: Leg::still(new.pose.place.point, self.now),
            map: new.pose.place.map,
            heading: new.pose.heading as f32,
            template: number,
            watered_secs: self.whole_seconds(),
            side,
            faction,
            role,
            ..GroupRow::default()
        });
        let mut last = None;
        for at in 0..size {
            let member = match new.members.get(at) {
                Some(member) => self.recruit(member, new.source)?,
                None => self.recruit_class(template.classes[at], new.source),
            };
            self.enrol(key, member, last);
            last = Some(member);
        }
        self.elect(key);
        self.raise_fleet(key, &template.vehicles, new.pose);
        self.regroup(key);
        let id = self.groups.id(key);
        if new.key.is_some() {
            self.set_key(id.into(), new.key)?;
        }
        self.tell(Event::GroupAdded { group: id });
        Ok(id)
    }

    fn found_group(&mut self, row: GroupRow) -> GroupKey {
        self.ledger.groups_created += 1;
        self.census[row.side.index()].groups += 1;
        let key = self.groups.insert(row);
        self.index_group(key);
        key
    }

    /// Takes a group with no members left out of the world.
    pub(crate) fn dissolve(&mut self, key: GroupKey, fate: Fate, by: Option<Entity>, heir: Heir) {
        let (group, at) = (self.groups.id(key), self.group_place(key));
        self.drop_orders(key, Outcome::Cancelled, |_| true);
        self.unindex_group(key);
        let side = self.groups.remove(key).side;
        self.census[side.index()].groups -= 1;
        self.cancel_lease(group);
        self.cancel_truce(group);
        let Killer { group: by_group, side: by_side, kind: by_kind } = self.killer(by);
        let belongings = self.take_belongings(group.into(), heir);
        self.tell(Event::GroupGone {
            group,
            side,
            at,
            fate,
            by,
            by_group,
            by_side,
            by_kind,
            belongings,
        });
        self.forget(group.into());
    }

    pub(crate) fn remove_group(&mut self, group: GroupId, sink: Sink) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        self.roll(key).try_for_each(|member| self.check_removable(member, sink))?;
        while let Some(vehicle) = self.groups[key].first_vehicle {
            self.scrap(vehicle, Fate::Removed, None);
        }
        for member in self.roll(key).collect::<Vec<_>>().into_iter().rev() {
            self.discharge(member, sink);
        }
        Ok(())
    }

    pub(crate) fn split(&mut self, group: GroupId, members: &[MemberId]) -> Result<GroupId, Error> {
        let from = self.groups.find(group)?;
        let mut leaving = members.to_vec();
        leaving.sort_unstable();
        leaving.dedup();
        for member in &leaving {
            if self.members[self.members.find(*member)?].group != from {
                return Err(Error::invalid(
                    alloc::format!("member {member}"),
                    "is in another group",
                ));
            }
        }
        if leaving.is_empty() || leaving.len() == usize::from(self.groups[from].size) {
            return Err(Error::invalid("a split", "must leave someone in each group"));
        }
        Self::room_to_index("groups", self.groups.len() + 1)?;

        let parent = &self.groups[from];
        let key = self.found_group(GroupRow {
            leg: Leg::still(parent.leg.at(self.now), self.now),
            flags: parent.flags & (flag::REAL | flag::POSTED | flag::AIRBORNE),
            heading: self.heading(from) as f32,
            map: parent.map,
            side: parent.side,
            template: parent.template,
            faction: parent.faction,
            role: parent.role,
            watered_secs: parent.watered_secs,
            ..GroupRow::default()
        });
        let id = self.groups.id(key);
        self.tell(Event::GroupAdded { group: id });
        let is_leaving = |member: &_| leaving.binary_search(&self.members.id(*member)).is_ok();
        let moving: Vec<_> = self.roll(from).filter(is_leaving).collect();
        self.reassign(&moving, key);
        self.elect(key);
        if let Some(until) = self.truces.get(&group) {
            self.set_truce(id, *until - self.now)?;
        }
        Ok(id)
    }

    pub(crate) fn merge(&mut self, into: GroupId, from: GroupId) -> Result<(), Error> {
        let (to, source) = (self.groups.find(into)?, self.groups.find(from)?);
        if to == source {
            return Err(Error::invalid("a group", "cannot merge with itself"));
        }
        self.check_can_join(to, source, self.groups[source].size.into())?;
        let members: Vec<_> = self.roll(source).collect();
        self.reassign(&members, to);
        Ok(())
    }

    pub(crate) fn check_can_join(
        &self,
        to: GroupKey,
        from: GroupKey,
        count: usize,
    ) -> Result<(), Error> {
        Self::room_in(usize::from(self.groups[to].size) + count)?;
        let (one, other) = (self.groups.id(to).into(), self.groups.id(from).into());
        self.check_reach((one, self.group_place(to)), (other, self.group_place(from)))
    }

    pub(crate) fn check_reach(
        &self,
        one: (Entity, Place),
        other: (Entity, Place),
    ) -> Result<(), Error> {
        let near = one.1.distance(other.1) <= self.settings.reach;
        near.then_some(()).ok_or(Error::TooFar { one: one.0, other: other.0 })
    }

    /// Puts a virtual group somewhere else, whoever holds it.
    #[doc(hidden)]
    pub fn shift(&mut self, group: GroupId, pose: Pose) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        self.check_pose(pose)?;
        if self.groups[key].is(flag::REAL) {
            return Err(Error::Real(group.into()));
        }
        let from = self.group_place(key);
        self.untangle(key);
        self.interrupt(key);
        self.leave_posts(key);
        self.groups[key].heading = pose.heading as f32;
        self.jump(key, pose.place, self.now);
        self.tell(Event::Teleported { group, from, at: pose.place });
        Ok(())
    }

    pub(crate) fn set_faction(&mut self, group: GroupId, faction: &str) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        let (faction, side) = self.catalogue.faction(faction)?;
        self.unindex_group(key);
        let row = &mut self.groups[key];
        let (old, size) = (core::mem::replace(&mut row.side, side), u64::from(row.size));
        row.faction = faction;
        self.census[old.index()].groups -= 1;
        self.census[old.index()].members -= size;
        self.census[side.index()].groups += 1;
        self.census[side.index()].members += size;
        self.index_group(key);
        for vehicle in self.fleet(key).collect::<Vec<_>>() {
            self.vehicles[vehicle].side = Some(side);
        }
        self.tell(Event::Changed { entity: group.into() });
        Ok(())
    }

    pub(crate) fn set_role(&mut self, group: GroupId, role: Option<&str>) -> Result<(), Error> {
        let key = self.groups.find(group)?;
        self.groups[key].role = self.role_number(role)?;
        self.tell(Event::Changed { entity: group.into() });
        Ok(())
    }

    pub(crate) fn set_truce(&mut self, group: GroupId, span: Span) -> Result<(), Error> {
        self.groups.find(group)?;
        self.end_truce(group);
        if span > Span::ZERO {
            self.truces.insert(group, self.now + span);
            self.timers.insert((self.now + span, Timer::Truce(group)));
            self.tell(Event::Changed { entity: group.into() });
        }
        Ok(())
    }

    fn cancel_truce(&mut self, group: GroupId) -> bool {
        let until = self.truces.remove(&group);
        until.map(|until| self.timers.remove(&(until, Timer::Truce(group)))).is_some()
    }

    pub(crate) fn end_truce(&mut self, group: GroupId) {
        if self.cancel_truce(group) {
            self.meet_again(group);
        }
    }
}

//! Checks of the commands that remove, reseat or regroup, and what they leave in doubt.
//!
//! Their effects are not worked out. Whatever they may have touched is noted instead, and a later
//! command passes only if it depends on none of that.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_core::{GroupId, MemberId, SiteId, VehicleId};

use super::{Doubt, Earlier, check_order};
use crate::attachments::Attachments;
use crate::command::Command;
use crate::content::Force;
use crate::entity::{Entity, OrderId};
use crate::error::check_share;
use crate::inhabitants::check_attitude;
use crate::mechanics::{boarding, groups, members, populations, production, purchases};
use crate::orders::{Controller, Diversion};
use crate::roster::{GroupKey, Part, VehicleKey};
use crate::sites::SiteRow;
use crate::state::State;

/// What the commands that have been checked so far may have done.
#[derive(Default)]
pub(super) struct Touched<'a> {
    /// Whether a later refusal may be mistaken, since something may have been freed.
    pub(super) is_inexact: bool,
    maybe_gone: BTreeSet<Entity>,
    /// The groups and vehicles whose seats, sizes, sides or places may have changed.
    reshaped: BTreeSet<Entity>,
    /// The groups whose members may be in another group or vehicle.
    regrouped: BTreeSet<GroupId>,
    members_lost: BTreeMap<GroupId, u16>,
    /// The holders whose counts of goods are not known.
    restocked: BTreeSet<Entity>,
    /// The groups whose orders may have ended, and single orders that have.
    requeued: BTreeSet<GroupId>,
    ended_orders: BTreeSet<OrderId>,
    /// The sites whose populations are not known.
    drawn_from: BTreeSet<SiteId>,
    has_captures: bool,
    has_draws: bool,
    has_essentials: bool,
    site_names: BTreeSet<&'a str>,
}

fn known(holds: bool) -> Result<(), Doubt> {
    if holds { Ok(()) } else { Err(Doubt::Unknown) }
}

/// A vehicle, and the groups that are in it.
fn vehicle_party(state: &State, key: VehicleKey) -> impl Iterator<Item = Entity> + '_ {
    let roster = &state.roster;
    let groups =
        roster.members_aboard(key).map(|it| roster.groups.id(roster.members[it].group).into());
    groups.chain([roster.vehicles.id(key).into()])
}

/// An entity with all that it shares a vehicle or a column with.
fn party(state: &State, entity: Entity) -> Vec<Entity> {
    let roster = &state.roster;
    let (group, vehicle) = match entity {
        Entity::Group(id) => (roster.groups.get(id), None),
        Entity::Member(id) => (roster.members.get(id).map(|it| roster.members[it].group), None),
        Entity::Vehicle(id) => (None, roster.vehicles.get(id)),
        Entity::Player(_) | Entity::Site(_) | Entity::Zone(_) => (None, None),
    };
    let members = group.into_iter().flat_map(|group| roster.members_of(group));
    let mut seats: Vec<VehicleKey> =
        members.filter_map(|it| roster.members[it].vehicle).chain(vehicle).collect();
    seats.dedup();
    let drivers = seats.iter().filter_map(|it| roster.vehicles[*it].driver);
    let columns = drivers.flat_map(|driver| roster.vehicles_of(driver));
    let all = seats.iter().copied().chain(columns).flat_map(|it| vehicle_party(state, it));
    all.chain(group.map(|it| roster.groups.id(it).into())).collect()
}

/// The entities that a command needs to be there, if it is one that has a check.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other command is tried instead")]
fn named_by(state: &State, command: &Command) -> Option<Vec<Entity>> {
    use Command as C;
    let of_job = |job| state.jobs.find(job).into_iter().flat_map(|job| job.entities());
    Some(match *command {
        C::AddGroup { .. }
        | C::AddVehicle { .. }
        | C::AddSite { .. }
        | C::KeepContacts { .. }
        | C::MarkDanger { .. }
        | C::Stimulate { .. } => Vec::new(),
        C::Order { group, ref order }
        | C::InsertOrder { group, ref order }
        | C::ReplaceOrders { group, ref order }
        | C::Divert { group, ref order, .. } => {
            order.task.subject().into_iter().chain([group.into()]).collect()
        }
        C::AddMember { group, .. }
        | C::ClearOrders { group }
        | C::EndOrder { group, .. }
        | C::Lease { group, .. }
        | C::EndLease { group }
        | C::SetStance { group, .. }
        | C::SetRole { group, .. }
        | C::SetTruce { group, .. }
        | C::SetFaction { group, .. }
        | C::Resupply { group }
        | C::DrawSupplies { group }
        | C::PoolAmmunition { group }
        | C::RemoveGroup { group, .. }
        | C::Split { group, .. }
        | C::Teleport { group, .. }
        | C::Dismount { group } => [group.into()].into(),
        C::Merge { into, from } => [into.into(), from.into()].into(),
        C::Mount { group, vehicle } => [group.into(), vehicle.into()].into(),
        C::Transfer { member, to } => [member.into(), to.into()].into(),
        C::LoadGoods { group, from: other, .. } | C::DeliverGoods { group, to: other, .. } => {
            [group.into(), other].into()
        }
        C::MoveGoods { from, to, .. } => [from, to].into(),
        C::RemoveMember { member, .. }
        | C::Kill { member, .. }
        | C::SetLeader { member }
        | C::SetHealth { member, .. }
        | C::SetRank { member, .. }
        | C::SetKit { member, .. }
        | C::SetEssential { member, .. } => [member.into()].into(),
        C::RemoveVehicle { vehicle }
        | C::Destroy { vehicle, .. }
        | C::SetDamage { vehicle, .. }
        | C::SetFuel { vehicle, .. }
        | C::SetPylons { vehicle, .. }
        | C::SetLocked { vehicle, .. } => [vehicle.into()].into(),
        C::SetOwner { site, .. }
        | C::RemoveSite { site }
        | C::SetEconomy { site, .. }
        | C::SetCondition { site, .. }
        | C::SetAttitude { site, .. }
        | C::DrawPeople { site, .. }
        | C::BuyGroup { site, .. } => [site.into()].into(),
        C::AddGoods { holder: entity, .. }
        | C::SetAmmunition { holder: entity, .. }
        | C::SetKey { entity, .. }
        | C::SetData { entity, .. } => [entity].into(),
        C::PostJob { ref job } => job.asked_by.into_iter().chain(job.work.subject()).collect(),
        C::AcceptJob { job, ref answerers, .. } => {
            of_job(job).chain(answerers.iter().copied()).collect()
        }
        C::DeferJob { job, .. }
        | C::DeclineJob { job, .. }
        | C::ReportJob { job, .. }
        | C::EndJob { job, .. } => of_job(job).collect(),
        _ => return None,
    })
}

impl Touched<'_> {
    /// Passes a command only if nothing that it names may be gone, and notes what the commands with
    /// an exact check leave in doubt for the others.
    pub(super) fn admit(&mut self, state: &State, command: &Command) -> Result<(), Doubt> {
        if !self.maybe_gone.is_empty() {
            let named = named_by(state, command).ok_or(Doubt::Unknown)?;
            known(!named.iter().any(|entity| self.maybe_gone.contains(entity)))?;
        }
        if let Command::AddMember { group, .. } = *command {
            self.reshape(state, group.into());
        } else if let Command::ClearOrders { group } | Command::ReplaceOrders { group, .. } =
            *command
        {
            self.requeued.insert(group);
        } else if let Command::SetOwner { .. } = command {
            (self.has_captures, self.is_inexact) = (true, true);
        }
        Ok(())
    }

    /// Passes a change to a holder's goods if their count is known. A corpse or a wreck may then go.
    pub(super) fn change_goods(&mut self, state: &State, holder: Entity) -> Result<(), Doubt> {
        let may_have_paid = self.has_draws && matches!(holder, Entity::Site(_));
        known(!self.restocked.contains(&holder) && !may_have_paid)?;
        if !state.contains(holder) {
            known(self.maybe_gone.insert(holder))?;
        }
        Ok(())
    }

    fn reshape(&mut self, state: &State, entity: Entity) {
        self.reshaped.extend(party(state, entity));
    }

    /// Passes a command that depends on how things are seated and placed, and that changes it.
    fn rearrange(&mut self, state: &State, entities: &[Entity]) -> Result<(), Doubt> {
        let parties: Vec<Entity> = entities.iter().flat_map(|it| party(state, *it)).collect();
        known(!parties.iter().any(|entity| self.reshaped.contains(entity)))?;
        for entity in parties {
            self.reshaped.insert(entity);
            if let Entity::Group(group) = entity {
                self.regrouped.insert(group);
            }
        }
        Ok(())
    }

    fn lose_member(&mut self, state: &State, member: MemberId) -> Result<(), Doubt> {
        let roster = &state.roster;
        let row = &roster.members[roster.members.find(member)?];
        let group = roster.groups.id(row.group);
        // An aircraft may crash with all aboard.
        let flies = row.vehicle.is_some_and(|it| roster.kind_of(it).force == Force::Air);
        known(!flies && !self.regrouped.contains(&group))?;
        self.reshape(state, member.into());
        self.maybe_gone.insert(member.into());
        let lost = self.members_lost.entry(group).or_default();
        *lost += 1;
        if *lost >= roster.groups[row.group].size {
            self.maybe_gone.insert(group.into());
        }
        Ok(())
    }

    fn lose_vehicle(&mut self, state: &State, id: VehicleId, kills: bool) -> Result<(), Doubt> {
        let key = state.roster.vehicles.find(id)?;
        self.rearrange(state, &[id.into()])?;
        self.maybe_gone.insert(id.into());
        if kills {
            self.maybe_gone.extend(vehicle_party(state, key));
            let members = state.roster.members_aboard(key);
            self.maybe_gone.extend(members.map(|it| Entity::from(state.roster.members.id(it))));
        }
        Ok(())
    }

    fn lose_group(&mut self, state: &State, key: GroupKey) {
        let members = state.roster.members_of(key).map(|it| state.roster.members.id(it).into());
        self.maybe_gone.extend(state.cargo_holders(key).chain(members));
    }
}

impl<'a> Earlier<'a> {
    /// Checks a command that has no exact check of what it leaves.
    #[expect(clippy::wildcard_enum_match_arm, reason = "a command with no check is tried instead")]
    pub(super) fn check_reshaping(
        &mut self,
        state: &State,
        by: &Controller,
        command: &'a Command,
    ) -> Result<(), Doubt> {
        let (roster, touched) = (&state.roster, &mut self.touched);
        let named = named_by(state, command).ok_or(Doubt::Unknown)?;
        // An earlier command may make what is not there yet, so only trying can tell.
        known(named.iter().all(|entity| state.can_hold_goods(*entity)))?;
        match *command {
            Command::SetLeader { member } | Command::SetEssential { member, .. } => {
                state.require(member.into())?;
                touched.reshape(state, member.into());
            }
            Command::SetRank { member, .. } | Command::SetKit { member, .. } => {
                state.require(member.into())?
            }
            Command::Kill { member, .. } => touched.lose_member(state, member)?,
            Command::SetHealth { member, health: 0.0 } => touched.lose_member(state, member)?,
            Command::SetHealth { member, health } => {
                check_share("health", health)?;
                state.require(member.into())?;
            }
            Command::RemoveMember { member, sink } => {
                let key = roster.members.find(member)?;
                known(!touched.has_essentials)?;
                roster.check_removable(key, sink)?;
                touched.lose_member(state, member)?;
            }
            Command::SetAmmunition {
                holder: holder @ (Entity::Member(_) | Entity::Vehicle(_)),
                ..
            } => state.require(holder)?,
            Command::SetPylons { vehicle, .. } => state.require(vehicle.into())?,
            Command::SetDamage { vehicle, part: Part::Hull, damage: 1.0 }
            | Command::Destroy { vehicle, .. } => touched.lose_vehicle(state, vehicle, true)?,
            Command::RemoveVehicle { vehicle } => touched.lose_vehicle(state, vehicle, false)?,
            Command::SetFuel { vehicle, fuel: share }
            | Command::SetDamage { vehicle, damage: share, .. } => {
                known(check_share("", share).is_ok())?;
                state.require(vehicle.into())?;
            }
            Command::SetLocked { vehicle, .. } => {
                state.require(vehicle.into())?;
                touched.reshape(state, vehicle.into());
            }
            Command::SetFaction { group, ref faction } => {
                state.catalogue.faction(faction)?;
                touched.reshape(state, group.into());
            }
            Command::RemoveGroup { group, sink } => {
                touched.rearrange(state, &named)?;
                let key = groups::check_removal(state, group, sink)?;
                touched.lose_group(state, key);
            }
            Command::Split { group, ref members } => {
                touched.rearrange(state, &named)?;
                state.may_task(by, group)?;
                groups::check_split(state, group, members)?;
                self.groups += 1;
            }
            Command::Merge { into, from } => {
                touched.rearrange(state, &named)?;
                state.may_task(by, from)?;
                let [to, source] =
                    groups::check_merge(state, into, from)?.map(|it| &roster.groups[it]);
                self.group_sizes.insert(into, usize::from(to.size) + usize::from(source.size));
                touched.maybe_gone.insert(from.into());
                touched.restocked.insert(into.into());
            }
            Command::Transfer { member, to } => {
                touched.rearrange(state, &named)?;
                let from = roster.members[roster.members.find(member)?].group;
                let key = roster.groups.find(to)?;
                known(from != key)?;
                members::check_can_join(state, key, from, 1)?;
                self.group_sizes.insert(to, usize::from(roster.groups[key].size) + 1);
                if roster.groups[from].size == 1 {
                    touched.maybe_gone.insert(roster.groups.id(from).into());
                    touched.restocked.insert(to.into());
                }
            }
            Command::Teleport { group, to } => {
                state.may_task(by, group)?;
                groups::check_placing(state, group, to)?;
                touched.reshape(state, group.into());
            }
            Command::Mount { group, vehicle } => {
                touched.rearrange(state, &named)?;
                state.may_task(by, group)?;
                boarding::check_mount(state, group, vehicle)?;
                // A new order closes a column up, which brings each vehicle to where its leader is.
                let driver = roster.vehicles[roster.vehicles.find(vehicle)?].driver;
                let places =
                    driver.map(|it| state.group_place(it)).zip(state.place_of(group.into()));
                known(
                    places.is_none_or(|(one, other)| one.distance(other) <= state.settings.reach),
                )?;
            }
            Command::Dismount { group } => {
                touched.rearrange(state, &named)?;
                state.may_task(by, group)?;
                boarding::check_dismount(state, group)?;
            }
            Command::Divert { group, ref order, .. } => {
                check_order(state, by, group, order)?;
                let length = self.queue_lengths.entry(group).or_insert(state.queue_length(group));
                State::check_queue_length(*length)?;
                // A retreat may add the way back.
                *length += 2;
            }
            Command::EndOrder { group, order, .. } => {
                state.may_task(by, group)?;
                let queue =
                    roster.plan(roster.groups.find(group)?).map_or(&[][..], |it| &it.orders);
                let queued = queue.iter().find(|it| it.id == order).ok_or(Doubt::Unknown)?;
                known(!queued.order.by_contact)?;
                let subject = queued.order.subject();
                known(
                    subject.is_none_or(|it| {
                        !touched.maybe_gone.contains(&it) && !touched.has_captures
                    }),
                )?;
                known(
                    queued.diversion != Some(Diversion::Lift) && !touched.requeued.contains(&group),
                )?;
                known(touched.ended_orders.insert(order))?;
            }
            Command::SetKey { entity, ref key } => {
                state.require(entity)?;
                if let Some(key) = key.as_deref().filter(|key| !key.is_empty()) {
                    state.attachments.check_key_is_free(key, Some(entity))?;
                    known(self.keys.insert(key))?;
                }
            }
            Command::SetData { entity, ref data } => {
                state.require(entity)?;
                Attachments::check_data(data)?;
            }
            Command::AddSite { ref site } => {
                SiteRow::new(site, &state.catalogue, state.now, false)?;
                state.sites.check_name_is_free(&site.name)?;
                known(touched.site_names.insert(&site.name))?;
                state.sites.table().room_for(touched.site_names.len())?;
            }
            Command::RemoveSite { site } => _ = touched.maybe_gone.insert(site.into()),
            Command::SetEconomy { site, ref economy } => {
                production::check_economy(state, site, economy)?
            }
            Command::SetCondition { condition, .. } => {
                check_share("a site's condition", condition)?
            }
            Command::DrawSupplies { group } => {
                touched.has_draws = true;
                known(!touched.reshaped.contains(&group.into()))?;
                touched.restocked.extend(state.holders_for(group.into()));
            }
            Command::LoadGoods { group, from: other, .. }
            | Command::DeliverGoods { group, to: other, .. } => {
                // A vehicle may have joined either party since.
                known([group.into(), other].iter().all(|it| !touched.reshaped.contains(it)))?;
                touched.restocked.extend(state.holders_for(group.into()));
                touched.restocked.extend(state.holders_for(other));
                touched.maybe_gone.extend(Some(other).filter(|it| !state.contains(*it)));
            }
            Command::BuyGroup { site, ref group, ref good, price } => {
                self.check_new_group(state, group)?;
                let good = good.as_deref().filter(|good| !good.is_empty());
                let (good, price) = purchases::bill(state, group, good, price)?;
                return self.change_goods(state, site.into(), good, -price);
            }
            Command::SetAttitude { ref side, attitude, .. } => {
                known(check_attitude("", attitude).is_ok())?;
                state.catalogue.side(side)?;
            }
            Command::DrawPeople { site, ref group } => {
                known(touched.drawn_from.insert(site))?;
                populations::check_draw(state, site, group)?;
                self.check_new_group(state, group)?;
            }
            _ => return Err(Doubt::Unknown),
        }
        self.touched.has_essentials |= matches!(command, Command::SetEssential { .. });
        self.touched.is_inexact = true;
        Ok(())
    }
}

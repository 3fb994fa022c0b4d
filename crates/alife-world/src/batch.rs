//! Batches of commands, of which all apply or none.
//!
//! The commands that plans are made of are checked against the present state and what the earlier ones
//! add to it. For any other there is no such check, and the batch must be tried on a copy of the world.

mod reshaping;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::GroupId;

use self::reshaping::Touched;
use crate::command::{Command, Editor, Reply};
use crate::entity::{Entity, JobId};
use crate::error::Error;
use crate::goods::changed_count;
use crate::mechanics::{groups, jobs, knowledge, members, order_queue, vehicles};
use crate::orders::{Controller, Order, Position};
use crate::roster::{NewGroup, NewMember, check_group_size, check_index_room};
use crate::state::State;

/// Why a batch was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("command {} of the batch: {cause}", position + 1)]
#[non_exhaustive]
pub struct BatchError {
    /// The position of the command that would be refused, from 0.
    pub position: usize,
    /// Why it would be.
    pub cause: Error,
}

impl Editor<'_> {
    /// Carries out some commands in order, or if any would be refused, none.
    ///
    /// It costs no more than the commands do, unless one of them changes players, zones, relations or
    /// the calendar, seats a single member, or depends on seats, sizes or things that an earlier one
    /// has changed or removed. Such a batch is first tried on a copy of the whole world.
    pub fn apply_all(&mut self, commands: Vec<Command>) -> Result<Vec<Reply>, BatchError> {
        // One command by itself applies whole or not at all.
        if commands.len() > 1 && !is_sure_to_be_taken(&self.world.state, self.by, &commands)? {
            self.world.clone().edit_as(self.by).apply_each(commands.clone())?;
        }
        self.apply_each(commands)
    }

    fn apply_each(&mut self, commands: Vec<Command>) -> Result<Vec<Reply>, BatchError> {
        let apply = |(position, command)| {
            self.apply(command).map_err(|cause| BatchError { position, cause })
        };
        commands.into_iter().enumerate().map(apply).collect()
    }
}

/// Why a command did not pass its check.
enum Doubt {
    Refused(Error),
    /// Only trying it can tell.
    Unknown,
}

impl From<Error> for Doubt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Refuses a batch that would be refused, and otherwise says whether it is known not to be.
fn is_sure_to_be_taken(
    state: &State,
    by: &Controller,
    commands: &[Command],
) -> Result<bool, BatchError> {
    let mut earlier = Earlier::default();
    for (position, command) in commands.iter().enumerate() {
        match earlier.check(state, by, command) {
            Ok(()) => {}
            Err(Doubt::Refused(_)) if earlier.touched.is_inexact => return Ok(false),
            Err(Doubt::Refused(cause)) => return Err(BatchError { position, cause }),
            Err(Doubt::Unknown) => return Ok(false),
        }
    }
    let roster = &state.roster;
    // Each command may bring a role that is new.
    let roles = roster.roles.entries().len() + commands.len();
    Ok(roles < usize::from(u16::MAX)
        && roster.members.room_for(earlier.members).is_ok()
        && check_index_room("groups", roster.groups.len() + earlier.groups).is_ok()
        && check_index_room("vehicles", roster.vehicles.len() + earlier.vehicles).is_ok())
}

/// What the commands that have been checked so far would change.
#[derive(Default)]
struct Earlier<'a> {
    groups: usize,
    members: usize,
    vehicles: usize,
    keys: BTreeSet<&'a str>,
    group_sizes: BTreeMap<GroupId, usize>,
    queue_lengths: BTreeMap<GroupId, usize>,
    goods: BTreeMap<(Entity, String), u64>,
    touched: Touched<'a>,
    new_jobs: usize,
    ended_jobs: BTreeSet<JobId>,
    declined_jobs: BTreeSet<JobId>,
}

impl<'a> Earlier<'a> {
    #[allow(
        clippy::wildcard_enum_match_arm,
        reason = "a command with no check here is tried instead"
    )]
    fn check(&mut self, state: &State, by: &Controller, command: &'a Command) -> Result<(), Doubt> {
        self.touched.admit(state, command)?;
        match command {
            Command::AddGroup { group } => self.check_new_group(state, group)?,
            Command::AddMember { group, member, .. } => {
                let key = members::check_new_member(state, *group, member)?;
                self.take_keys(core::slice::from_ref(member), None)?;
                let present = usize::from(state.roster.groups[key].size);
                let size = self.group_sizes.entry(*group).or_insert(present);
                *size += 1;
                check_group_size(*size)?;
                self.members += 1;
            }
            Command::AddVehicle { vehicle } => {
                vehicles::check_new_vehicle(state, vehicle)?;
                self.take_keys(&[], vehicle.key.as_deref())?;
                self.vehicles += 1;
            }
            Command::Order { group, order } | Command::InsertOrder { group, order } => {
                check_order(state, by, *group, order)?;
                let present = || state.queue_length(*group);
                let length = self.queue_lengths.entry(*group).or_insert_with(present);
                State::check_queue_length(*length)?;
                *length += 1;
            }
            Command::ReplaceOrders { group, order } => {
                check_order(state, by, *group, order)?;
                self.queue_lengths.insert(*group, 1);
            }
            Command::ClearOrders { group } => {
                state.may_task(by, *group)?;
                self.queue_lengths.insert(*group, 0);
            }
            Command::Lease { group, .. }
            | Command::EndLease { group }
            | Command::SetStance { group, .. } => {
                state.may_task(by, *group)?;
            }
            Command::SetRole { group, .. }
            | Command::SetTruce { group, .. }
            | Command::Resupply { group }
            | Command::PoolAmmunition { group } => state.require((*group).into())?,
            Command::SetOwner { site, side } => {
                state.require((*site).into())?;
                state.catalogue.optional_side(side.as_deref().filter(|name| !name.is_empty()))?;
            }
            Command::KeepContacts { side, .. } => state.catalogue.side(side).map(drop)?,
            Command::MarkDanger { side, at, weight } => {
                knowledge::check_danger(state, side, *at, *weight)?;
            }
            Command::AddGoods { holder, good, count } => {
                self.change_goods(state, *holder, good, *count)?;
            }
            Command::MoveGoods { from, to, good, count } => {
                let count = i64::try_from(*count).unwrap_or(i64::MAX);
                self.change_goods(state, *from, good, -count)?;
                self.change_goods(state, *to, good, count)?;
            }
            Command::Stimulate { stimulus } => state.check_stimulus(*stimulus)?,
            Command::PostJob { job } => {
                jobs::check_new_job(state, job)?;
                self.new_jobs += 1;
                state.jobs.room_for(self.new_jobs)?;
            }
            Command::AcceptJob { job, answerers, .. } => {
                self.check_job(state, *job)?;
                jobs::check_is_free_for(state, by, *job)?;
                jobs::check_answerers(state, answerers)?;
            }
            Command::DeferJob { job, .. } | Command::ReportJob { job, .. } => {
                self.check_job(state, *job)?;
                jobs::check_is_free_for(state, by, *job)?;
            }
            Command::DeclineJob { job, .. } => {
                self.check_job(state, *job)?;
                self.declined_jobs.insert(*job);
            }
            Command::EndJob { job, .. } => {
                self.check_job(state, *job)?;
                // An earlier command may have taken the job up, or given it back.
                if self.declined_jobs.contains(job) || jobs::check_may_end(state, by, *job).is_err()
                {
                    return Err(Doubt::Unknown);
                }
                self.ended_jobs.insert(*job);
            }
            _ => self.check_reshaping(state, by, command)?,
        }
        Ok(())
    }

    fn check_new_group(&mut self, state: &State, group: &'a NewGroup) -> Result<(), Error> {
        let (members, vehicles) = groups::check_new_group(state, group)?;
        self.take_keys(&group.members, group.key.as_deref())?;
        self.groups += 1;
        self.members += members;
        self.vehicles += vehicles;
        Ok(())
    }

    fn check_job(&self, state: &State, job: JobId) -> Result<(), Doubt> {
        if self.new_jobs > 0 && job.get() > state.jobs.last_id {
            return Err(Doubt::Unknown);
        }
        if self.ended_jobs.contains(&job) {
            return Err(Error::UnknownJob(job).into());
        }
        Ok(state.jobs.find(job).map(drop)?)
    }

    fn take_keys(&mut self, members: &'a [NewMember], own: Option<&'a str>) -> Result<(), Error> {
        let mut keys = members.iter().filter_map(|member| member.key.as_deref()).chain(own);
        match keys.find(|key| !self.keys.insert(key)) {
            Some(key) => Err(Error::NameTaken { what: "key", name: key.into() }),
            None => Ok(()),
        }
    }

    fn change_goods(
        &mut self,
        state: &State,
        holder: Entity,
        good: &str,
        change: i64,
    ) -> Result<(), Doubt> {
        if !state.can_hold_goods(holder) {
            return Err(Error::Unknown(holder).into());
        }
        self.touched.change_goods(state, holder)?;
        let held = self
            .goods
            .entry((holder, good.into()))
            .or_insert_with(|| state.goods.count(holder, good));
        *held = changed_count(holder, good, *held, change)?;
        Ok(())
    }
}

fn check_order(state: &State, by: &Controller, group: GroupId, order: &Order) -> Result<(), Error> {
    state.may_task(by, group)?;
    // The queue's room is checked apart, since earlier commands may have changed it.
    order_queue::check_new_order(state, group, order, Position::Only).map(drop)
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;
    use crate::*;

    #[test]
    fn the_batches_that_behaviours_send_need_no_copy_of_the_world() {
        let mut definition = Definition::default();
        definition.maps.push(MapDefinition::new("plain", [900.0; 2]));
        definition.sides.push(SideDefinition::new("blue"));
        definition.sites.push(SiteDefinition::new("Depot", [9.0; 2]));
        let mut world = World::new(&definition).unwrap();
        let new = |template| NewGroup::new(template, "blue", [9.0; 2]);
        let [one, other, convoy] =
            ["sentry", "fire-team", "convoy"].map(|it| world.edit().add_group(new(it)).unwrap());
        let depot = world.site_named("Depot").unwrap().id();
        world.edit().add_goods(depot, "supplies", 500).unwrap();
        world.edit().set_population(depot, 9).unwrap();
        let wait = || Order::hold(Span::MAX);
        let held = world.edit().order(one, wait()).unwrap();
        let members: Vec<_> = world.group(other).unwrap().members().map(Member::id).collect();
        let truck = world.group(convoy).unwrap().vehicles().last().unwrap().id();
        for batch in [
            vec![Command::merge(other, one), Command::order(other, wait())],
            vec![Command::split(other, &members[..1]), Command::lease(other, Span::MAX)],
            vec![
                Command::mount(one, truck),
                Command::order(convoy, Order::transport(one, [5.0; 2])),
            ],
            vec![Command::dismount(convoy), Command::teleport(convoy, [5.0; 2])],
            vec![
                Command::kill(members[0], None),
                Command::kill(members[1], None),
                Command::clear_orders(other),
            ],
            vec![Command::remove_group(one, Sink::Deleted), Command::add_group(new("tank"))],
            vec![Command::transfer(members[0], one), Command::set_health(members[1], 0.5)],
            vec![
                Command::end_order(one, held, Outcome::Cancelled),
                Command::divert(one, wait(), Diversion::Hunt),
            ],
            vec![Command::buy_group(depot, new("tank"), None, None); 3],
            vec![
                Command::add_goods(depot, "supplies", -8),
                Command::draw_people(depot, new("sentry")),
                Command::set_attitude(depot, "blue", 0.5),
            ],
            vec![Command::load_goods(convoy, depot, None, None), Command::draw_supplies(convoy)],
            vec![
                Command::set_fuel(truck, 0.5),
                Command::destroy(truck, None),
                Command::set_key(one, Some("a")),
            ],
            vec![
                Command::add_site(SiteDefinition::new("Base", [5.0; 2])),
                Command::set_economy(depot, Economy::default()),
            ],
        ] {
            assert_eq!(
                is_sure_to_be_taken(&world.state, &Controller::HOST, &batch),
                Ok(true),
                "{batch:?}"
            );
            assert!(world.clone().edit().apply_all(batch).is_ok());
        }
    }
}

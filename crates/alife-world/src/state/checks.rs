//! Refusing input that the world cannot take. Commands and loads share these checks.

use alloc::format;
use alloc::vec::Vec;

use alife_core::{GroupId, Place};

use super::State;
use crate::calendar::check_time_of_day;
use crate::entity::Entity;
use crate::error::{Error, check_metres};
use crate::orders::{Controller, Order, Plan, Target, Task, Travel, Waypoint};
use crate::roster::{GroupKey, NewMember};
use crate::stimulus::Stimulus;
use crate::zones::Zone;

/// The most orders in one group's queue, and the most points in one patrol.
const MOST_ORDERS: usize = 1000;
const MOST_WAYPOINTS: usize = 1_000_000;

impl State {
    pub(crate) fn contains(&self, entity: impl Into<Entity>) -> bool {
        match entity.into() {
            Entity::Group(id) => self.roster.groups.get(id).is_some(),
            Entity::Member(id) => self.roster.members.get(id).is_some(),
            Entity::Vehicle(id) => self.roster.vehicles.get(id).is_some(),
            Entity::Player(id) => self.roster.players.get(id).is_some(),
            Entity::Site(id) => self.sites.table().get(id).is_some(),
            Entity::Zone(id) => self.zones.table.get(id).is_some(),
        }
    }

    pub(crate) fn require(&self, entity: Entity) -> Result<(), Error> {
        self.contains(entity).then_some(()).ok_or(Error::Unknown(entity))
    }

    pub(crate) fn can_hold_goods(&self, holder: Entity) -> bool {
        self.contains(holder) || self.loot.get(holder).is_some()
    }

    /// Refuses a controller that may not give this group orders now.
    pub(crate) fn may_task(&self, by: &Controller, group: GroupId) -> Result<(), Error> {
        let key = self.roster.groups.find(group)?;
        if let Some((holder, _)) = self.leases.get(group)
            && by.is_bound_by_lease_of(holder)
        {
            return Err(Error::Leased { group, controller: holder.name().into() });
        }
        let has_host_orders = |plan: &Plan| plan.orders.iter().any(|order| !order.stock);
        if by.is_stock() && self.roster.plan(key).is_some_and(has_host_orders) {
            return Err(Error::HostOrders(group));
        }
        Ok(())
    }

    /// Refuses two things that are too far apart to be joined at once.
    pub(crate) fn check_reach(
        &self,
        one: (Entity, Place),
        other: (Entity, Place),
    ) -> Result<(), Error> {
        let near = one.1.distance(other.1) <= self.settings.reach;
        near.then_some(()).ok_or(Error::TooFar { one: one.0, other: other.0 })
    }

    pub(crate) fn check_order(&self, order: &Order) -> Result<(), Error> {
        check_metres("an arrival radius", order.radius.into())?;
        let chases_a_contact =
            matches!(order.task, Task::Chase { target: Entity::Group(_) | Entity::Player(_), .. });
        if order.by_contact && !chases_a_contact {
            return Err(Error::invalid("an order by contact", "must chase a group or a player"));
        }
        match order.task.consignment() {
            Some(goods) if self.can_hold_goods(goods.holder) => {}
            _ => order.subject().into_iter().try_for_each(|subject| self.require(subject))?,
        }
        match &order.task {
            Task::Move { to } => self.catalogue.check_place(*to),
            Task::Transport(lift) => self.catalogue.check_place(lift.to),
            Task::Load(goods) | Task::Deliver(goods) if goods.count == Some(0) => {
                Err(Error::invalid("the count of goods in an order", "must be at least 1"))
            }
            Task::Shell { target, .. } | Task::Strike { target, .. } => self.check_target(**target),
            Task::HoldUntil { time } => check_time_of_day(*time),
            Task::Patrol { places } if !(2..=MOST_ORDERS).contains(&places.len()) => {
                Err(Error::invalid("a patrol", "needs from 2 to 1000 points"))
            }
            Task::Patrol { places } => {
                places.iter().try_for_each(|point| self.catalogue.check_place(*point))
            }
            Task::Hold { .. }
            | Task::Garrison { .. }
            | Task::Rearm { .. }
            | Task::Board { .. }
            | Task::Unload
            | Task::Follow { .. }
            | Task::Load(_)
            | Task::Deliver(_)
            | Task::Chase { .. } => Ok(()),
        }
    }

    /// A contact may be on something that is gone, so only its kind is checked.
    pub(crate) fn check_target(&self, target: Target) -> Result<(), Error> {
        match target {
            Target::Place(place) => self.catalogue.check_place(place),
            Target::Contact(Entity::Group(_) | Entity::Player(_)) => Ok(()),
            Target::Contact(_) => {
                Err(Error::invalid("a contact", "must be on a group or a player"))
            }
        }
    }

    /// Refuses one more order for a group whose queue is full.
    pub(crate) fn check_queue_room(&self, key: GroupKey) -> Result<(), Error> {
        Self::check_queue_length(self.roster.plan(key).map_or(0, |plan| plan.orders.len()))
    }

    /// How many orders a group has, or 0 if there is no such group.
    pub(crate) fn queue_length(&self, group: GroupId) -> usize {
        let plan = self.roster.groups.get(group).and_then(|key| self.roster.plan(key));
        plan.map_or(0, |plan| plan.orders.len())
    }

    /// Refuses one more order for a queue of this length.
    pub(crate) fn check_queue_length(length: usize) -> Result<(), Error> {
        if length >= MOST_ORDERS {
            return Err(Error::TooMany { what: "orders for one group", limit: MOST_ORDERS as u64 });
        }
        Ok(())
    }

    pub(crate) fn check_route(&self, mut from: Place, route: &[Waypoint]) -> Result<(), Error> {
        if route.len() > MOST_WAYPOINTS {
            return Err(Error::TooMany { what: "waypoints", limit: MOST_WAYPOINTS as u64 });
        }
        for (number, step) in (1..).zip(route) {
            self.catalogue.check_place(step.place)?;
            let fault = match step.travel {
                Travel::Gate { seconds } if (0.0..=1e9).contains(&seconds) => None,
                Travel::Gate { .. } => Some("needs a time from 0 to 1,000,000,000 s"),
                _ if step.place.map != from.map => Some("needs a gate to change map by"),
                Travel::Own { factor: speed }
                | Travel::Wade { factor: speed }
                | Travel::Ferry { speed } => {
                    (!(1e-4..=100.0).contains(&speed)).then_some("needs a speed from 0.0001 to 100")
                }
            };
            if let Some(cause) = fault {
                return Err(Error::invalid(format!("the leg to waypoint {number}"), cause));
            }
            from = step.place;
        }
        Ok(())
    }

    /// Checks new members, and that their keys and `other_key` are all free and distinct.
    pub(crate) fn check_new_members(
        &self,
        members: &[NewMember],
        other_key: Option<&str>,
    ) -> Result<(), Error> {
        for member in members {
            self.catalogue.classes.find(&member.class)?;
            member.post.into_iter().try_for_each(|post| self.catalogue.check_pose(post))?;
        }
        let mut keys: Vec<&str> =
            members.iter().filter_map(|m| m.key.as_deref()).chain(other_key).collect();
        keys.sort_unstable();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::NameTaken { what: "key", name: pair[0].into() });
        }
        keys.iter().try_for_each(|key| self.attachments.check_key_is_free(key, None))
    }

    pub(crate) fn check_zone(&self, zone: &Zone) -> Result<(), Error> {
        self.catalogue.check_place(zone.centre)?;
        check_metres("a zone's radius", zone.radius)?;
        zone.sides.iter().try_for_each(|side| self.catalogue.side(side).map(drop))
    }

    pub(crate) fn check_stimulus(&self, stimulus: Stimulus) -> Result<(), Error> {
        self.catalogue.check_place(stimulus.at)?;
        check_metres("a stimulus's range", stimulus.range)
    }
}

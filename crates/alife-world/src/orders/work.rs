//! What all groups' orders share: their ids, the queues that they wait in, and what they name.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};

use alloc::vec::Vec;

use alife_core::{GroupId, Place};
use serde::{Deserialize, Serialize};

use super::ground::GroundQuestion;
use super::logistics::LiftStage;
use super::order::Order;
use super::route::Detour;
use crate::entity::{Entity, OrderId};
use crate::error::Error;

/// Whether a group's route is to be planned or is no longer wanted. Saves keep it by position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RouteAction {
    Cancel,
    Plan,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct OrderWork {
    /// The number of the last order that was given.
    pub(crate) last_id: u64,
    /// How many orders have been begun or taken up again.
    pub(crate) begun: u64,
    /// The groups that wait for their turn to begin an order.
    pub(crate) starting: VecDeque<GroupId>,
    /// Whether someone plans routes. If not, groups travel in straight lines.
    pub(crate) asks_for_routes: bool,
    pub(crate) route_requests: VecDeque<(GroupId, RouteAction)>,
    /// Whether someone knows the ground. If not, any ground will do.
    pub(crate) asks_about_ground: bool,
    pub(crate) ground_questions: VecDeque<(GroupId, GroundQuestion)>,
    pub(crate) detours: BTreeMap<GroupId, Detour>,
    /// The stage of each transport that has begun, with the group that has the order.
    pub(crate) lifts: BTreeMap<OrderId, (GroupId, LiftStage)>,
    /// Each entity that an order names, with the group that has the order. A load rebuilds it.
    subjects: BTreeSet<(Entity, GroupId)>,
}

impl OrderWork {
    pub(crate) fn next_id(&mut self) -> Result<OrderId, Error> {
        let id = OrderId::new(self.last_id + 1)
            .ok_or(Error::TooMany { what: "orders", limit: alife_core::MAX_ID })?;
        self.last_id += 1;
        Ok(id)
    }

    /// Records that a group has this order, so that the order can fail if what it names goes.
    pub(crate) fn link_subject(&mut self, group: GroupId, order: &Order) {
        self.subjects.extend(order.subject().map(|subject| (subject, group)));
    }

    pub(crate) fn unlink_subject(&mut self, group: GroupId, order: &Order) {
        if let Some(subject) = order.subject() {
            self.subjects.remove(&(subject, group));
        }
    }

    /// Unlinks and returns the first group with an order that names this entity.
    pub(crate) fn pop_group_naming(&mut self, subject: Entity) -> Option<GroupId> {
        let from_lowest_id = (subject, GroupId::new(1)?)..;
        let &(_, group) =
            self.subjects.range(from_lowest_id).next().filter(|(it, _)| *it == subject)?;
        self.subjects.remove(&(subject, group));
        Some(group)
    }

    /// The groups with an order that names this entity.
    pub(crate) fn groups_naming(&self, subject: Entity) -> Vec<GroupId> {
        let from_lowest_id = GroupId::new(1).map(|lowest| self.subjects.range((subject, lowest)..));
        let naming = from_lowest_id.into_iter().flatten().take_while(|(it, _)| *it == subject);
        naming.map(|(_, group)| *group).collect()
    }

    pub(crate) fn subjects(&self) -> &BTreeSet<(Entity, GroupId)> {
        &self.subjects
    }

    /// The point beside a zone that the group is heading for, if it is going round one.
    pub(crate) fn detour_point(&self, group: GroupId) -> Option<Place> {
        self.detours.get(&group)?.via
    }
}

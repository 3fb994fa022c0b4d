//! A busy group's orders, and how far it has got with the first.

use alloc::vec::Vec;

use alife_core::{Place, WorldTime};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::diversion::Diversion;
use super::order::{Order, Task};
use super::progress::Progress;
use super::route::{RouteEnd, Travel, Waypoint};
use crate::entity::OrderId;
use crate::geometry::circle_entry;

#[derive(Debug, Clone)]
pub(crate) struct QueuedOrder {
    pub(crate) id: OrderId,
    pub(crate) order: Order,
    pub(crate) progress: Progress,
    /// Whether stock behaviour gave it, and so may take it back.
    pub(crate) stock: bool,
    /// Why the group took it up, if nobody gave it.
    pub(crate) diversion: Option<Diversion>,
}

/// Where a new order goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Position {
    Last,
    First,
    /// Behind the order in hand.
    Second,
    Only,
}

/// Most groups have one order, which then needs no allocation of its own.
pub(crate) type Queue = SmallVec<[QueuedOrder; 1]>;

/// The stage that the order in hand is at. Saves keep these by position, so new ones go last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Starting,
    /// Its request for a route is in the queue.
    WantsRoute,
    /// The planner has taken its request.
    AwaitsRoute,
    Travelling,
    /// It holds, is in garrison, or waits for its target to move or for an answer about the ground.
    Waiting,
    Stalled,
    /// Its order waits while another group carries it.
    Riding,
    /// Between two orders of a routine, until the next whole second.
    Pausing,
}

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    /// There is always at least one, and the first is the order in hand.
    pub(crate) orders: Queue,
    pub(crate) phase: Phase,
    /// When a hold ends or a chaser next checks on its target.
    pub(crate) wake: WorldTime,
    /// The route, with the part already travelled. A patrol keeps a whole lap, and reuses it.
    pub(crate) steps: Vec<Waypoint>,
    /// The next step to reach.
    pub(crate) cursor: u32,
    pub(crate) end: RouteEnd,
    /// It is 0 until a patrol reaches its first point. After that it counts the points in `steps`,
    /// the one that the lap began at included.
    pub(crate) lap: u16,
    /// How many goals in a row were reached without going anywhere.
    pub(crate) goals_without_moving: u16,
    /// The whole second in which a repeating order last began.
    pub(crate) began_second: u32,
}

/// What [`Plan::append_route`] added.
pub(crate) struct AddedRoute {
    /// Its length, which is infinite if it passes a gate.
    pub(crate) metres: f64,
    /// Whether it was cut short at the goal.
    pub(crate) enters_goal: bool,
}

impl Plan {
    pub(crate) fn new(orders: Queue) -> Self {
        Self {
            orders,
            phase: Phase::Starting,
            wake: WorldTime::NEVER,
            steps: Vec::new(),
            cursor: 0,
            end: RouteEnd::Goal,
            lap: 0,
            goals_without_moving: 0,
            began_second: u32::MAX,
        }
    }

    pub(crate) fn order(&self) -> &Order {
        &self.orders[0].order
    }

    pub(crate) fn forget_route(&mut self) {
        self.steps.clear();
        (self.cursor, self.lap, self.end) = (0, 0, RouteEnd::Goal);
    }

    /// Makes room for a route. A patrol takes room for the rest of its lap too, since growing at
    /// each corner would free so many small blocks that the allocator stalls a tick to merge them.
    fn make_room(&mut self, steps: usize) {
        if self.steps.capacity() < self.steps.len() + steps {
            let corners_left = if let Task::Patrol { places } = &self.order().task {
                places.len().saturating_sub(self.lap.into()).min(16)
            } else {
                0
            };
            self.steps.reserve_exact(steps + corners_left * steps.min(2));
        }
    }

    /// Adds a route that starts at `from`. It is cut short where it comes within the radius of
    /// `goal`.
    pub(crate) fn append_route(
        &mut self,
        mut from: Place,
        route: &[Waypoint],
        goal: Option<(Place, f64)>,
    ) -> AddedRoute {
        self.make_room(route.len());
        let mut metres = 0.0;
        for step in route {
            // Nobody stops half way over water because the goal is near.
            let can_stop = matches!(step.travel, Travel::Own { .. });
            let share_to_goal = goal.filter(|(goal, _)| can_stop && goal.map == from.map).and_then(
                |(goal, radius)| circle_entry(from.point, step.place.point, goal.point, radius),
            );
            let place = share_to_goal.map_or(step.place, |share| {
                Place::new(from.map, from.point.lerp(step.place.point, share))
            });
            if place != from {
                let is_gate = matches!(step.travel, Travel::Gate { .. });
                metres += if is_gate { f64::INFINITY } else { from.distance(place) };
                self.steps.push(Waypoint { place, travel: step.travel, stop: false });
            }
            if share_to_goal.is_some() {
                return AddedRoute { metres, enters_goal: true };
            }
            from = place;
        }
        AddedRoute { metres, enters_goal: false }
    }

    /// Decides where a patrol of so many points goes on from, once it has used up its steps. It
    /// goes back to the start of a whole lap that ends where it began, or else records a lap from
    /// here.
    pub(crate) fn reuse_or_begin_lap(&mut self, points: usize) {
        let (Some(first), Some(last)) = (self.steps.first(), self.steps.last()) else { return };
        if self.cursor as usize != self.steps.len() {
            return;
        }
        let has_whole_lap = usize::from(self.lap) > points;
        if has_whole_lap && first.place == last.place {
            self.cursor = 1;
        } else if has_whole_lap || self.lap == 0 {
            // The way here is of no more use.
            self.steps.drain(..self.steps.len() - 1);
            (self.cursor, self.lap) = (1, 1);
        }
    }

    /// The start and the end of each leg that a group at `here` has still to travel. A patrol will
    /// come round to the legs behind it again.
    pub(crate) fn legs_to_travel(&self, here: Place) -> impl Iterator<Item = (Place, &Waypoint)> {
        let (behind, ahead) = self.steps.split_at(self.cursor as usize);
        let starts = [here].into_iter().chain(ahead.iter().map(|step| step.place));
        let lap = if self.lap > 0 { behind } else { &[] };
        starts.zip(ahead).chain(lap.windows(2).map(|pair| (pair[0].place, &pair[1])))
    }

    /// The steps from here to the order's next goal.
    pub(crate) fn ahead(&self) -> &[Waypoint] {
        let rest = self.steps.get(self.cursor as usize..).unwrap_or_default();
        rest.split_inclusive(|step| step.stop).next().unwrap_or_default()
    }
}

alife_core::choice! {
    /// What a group is doing.
    pub enum Activity {
        /// It has no orders.
        #[default]
        Idle = "idle",
        /// It is about to begin an order, or waits for a route.
        Planning = "planning",
        /// It is on its way.
        Travelling = "travelling",
        /// It holds, or is in garrison.
        Holding = "holding",
        /// It can get no nearer, or nobody in it can move.
        Stalled = "stalled",
        /// It is carried by another group, and its orders wait.
        Riding = "riding",
        /// It is held by a fight.
        Engaged = "engaged",
    }
}

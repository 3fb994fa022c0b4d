//! Orders and leases.

use std::ffi::c_char;

use alife_protocol::Protocol;
use alife_runtime::world::Pace;
use alife_runtime::{Controller, Entity, Order};

use crate::entity::group_id;
use crate::guard::call;
use crate::status::{Failure, Result, choose, span, unknown_code, unless_zero};
use crate::world::Game;
use crate::{Alife, AlifeBool, AlifeEntity, AlifePose, AlifeStatus, memory};

/// What a group is to do.
pub type AlifeTask = u32;
/// Go to `pose`.
pub const ALIFE_TASK_MOVE: AlifeTask = 0;
/// Stay put for `seconds` of world time; 0 is until told otherwise.
pub const ALIFE_TASK_HOLD: AlifeTask = 1;
/// Stay put until `seconds` after midnight.
pub const ALIFE_TASK_HOLD_UNTIL: AlifeTask = 2;
/// Go round `points`.
pub const ALIFE_TASK_PATROL: AlifeTask = 3;
/// Go to site `target` and stay there.
pub const ALIFE_TASK_GARRISON: AlifeTask = 4;
/// Go to vehicle `target` and get in.
pub const ALIFE_TASK_BOARD: AlifeTask = 5;
/// Set down the passengers; with none, get out.
pub const ALIFE_TASK_UNLOAD: AlifeTask = 6;
/// Follow `target` until it is caught, for at most `seconds` of world time; 0 is no limit.
pub const ALIFE_TASK_CHASE: AlifeTask = 7;

/// Where an order goes among a group's others.
pub type AlifeQueue = u32;
/// Behind them.
pub const ALIFE_QUEUE_LAST: AlifeQueue = 0;
/// Ahead of them, with effect at once.
pub const ALIFE_QUEUE_FIRST: AlifeQueue = 1;
/// In their place.
pub const ALIFE_QUEUE_ONLY: AlifeQueue = 2;

/// How hard a group pushes.
pub type AlifePace = u32;
/// Its marching or cruising speed.
pub const ALIFE_PACE_NORMAL: AlifePace = 0;
/// Cautious.
pub const ALIFE_PACE_SLOW: AlifePace = 1;
/// In a hurry.
pub const ALIFE_PACE_FAST: AlifePace = 2;

/// An order for a group.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeOrder {
    /// The struct's size.
    pub size: u32,
    /// What to do.
    pub task: AlifeTask,
    /// Who is to do it.
    pub group: u64,
    /// Who gives it, which matters while the group is leased. Null is the host.
    pub controller: *const c_char,
    /// The points of a patrol.
    pub points: *const AlifePose,
    /// How many there are.
    pub point_count: u32,
    /// Where it goes among the group's orders.
    pub queue: AlifeQueue,
    /// Where to go.
    pub pose: AlifePose,
    /// The site, the vehicle or the quarry.
    pub target: AlifeEntity,
    /// How fast.
    pub pace: AlifePace,
    /// Whether it goes to the back of the queue when it is done.
    pub repeats: AlifeBool,
    /// Whether it is dropped when the group next goes from real to virtual.
    pub temporary: AlifeBool,
    /// How long, or until when.
    pub seconds: f64,
    /// How near is near enough.
    pub radius: f64,
}

impl Game {
    unsafe fn controller(&self, name: *const c_char) -> Result<Controller> {
        Ok(Protocol::controller(&self.runtime, memory::optional_text(name, "controller")?))
    }

    unsafe fn task(&self, given: &AlifeOrder) -> Result<Order> {
        let limit = || span(unless_zero(given.seconds).unwrap_or(f64::INFINITY));
        Ok(match (given.task, given.target.optional()?) {
            (ALIFE_TASK_MOVE, _) => Order::move_to(self.coordinates.place(given.pose)?),
            (ALIFE_TASK_HOLD, _) => Order::hold(limit()?),
            (ALIFE_TASK_HOLD_UNTIL, _) => Order::hold_until(span(given.seconds)?),
            (ALIFE_TASK_PATROL, _) => {
                let points = memory::array(given.points, given.point_count as usize, "points")?;
                let places = points.iter().map(|&point| self.coordinates.place(point));
                Order::patrol(places.collect::<Result<Vec<_>>>()?)
            }
            (ALIFE_TASK_GARRISON, Some(Entity::Site(site))) => Order::garrison(site),
            (ALIFE_TASK_BOARD, Some(Entity::Vehicle(vehicle))) => Order::board(vehicle),
            (ALIFE_TASK_UNLOAD, _) => Order::unload(),
            (ALIFE_TASK_CHASE, Some(target)) => Order::chase(target, limit()?),
            (ALIFE_TASK_GARRISON, _) => return Err(Failure::invalid("the target must be a site")),
            (ALIFE_TASK_BOARD, _) => return Err(Failure::invalid("the target must be a vehicle")),
            (ALIFE_TASK_CHASE, _) => return Err(Failure::invalid("a chase needs a target")),
            (task, _) => return Err(unknown_code("task", task)),
        })
    }

    unsafe fn order(&mut self, given: AlifeOrder) -> Result<u64> {
        let (group, by) = (group_id(given.group)?, self.controller(given.controller)?);
        let mut order = self.task(&given)?;
        order.pace = choose("pace", given.pace, &[Pace::Normal, Pace::Slow, Pace::Fast])?;
        order.radius = self.coordinates.axes.metres(given.radius) as f32;
        (order.repeats, order.temporary) = (given.repeats != 0, given.temporary != 0);
        let mut editor = self.runtime.edit_as(&by);
        let id = match given.queue {
            ALIFE_QUEUE_LAST => editor.order(group, order),
            ALIFE_QUEUE_FIRST => editor.insert_order(group, order),
            ALIFE_QUEUE_ONLY => editor.replace_orders(group, order),
            queue => return Err(unknown_code("place in the queue", queue)),
        };
        Ok(id?.get())
    }
}

/// Gives orders. `ids` is null, or takes each one's id, with 0 for any that was refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_order(
    alife: *mut Alife,
    orders: *const AlifeOrder,
    count: u32,
    ids: *mut u64,
) -> AlifeStatus {
    call(alife, |game| memory::batch_of_ids(orders, count, "orders", ids, |one| game.order(one)))
}

/// Keeps every other controller from tasking a group for so many seconds of world time, or renews
/// that; 0 gives the lease up. A null `controller` is the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_lease(
    alife: *mut Alife,
    controller: *const c_char,
    group: u64,
    seconds: f64,
) -> AlifeStatus {
    call(alife, |game| {
        let by = game.controller(controller)?;
        Ok(game.runtime.edit_as(&by).lease(group_id(group)?, span(seconds)?)?)
    })
}

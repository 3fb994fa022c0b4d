//! What is needed to join a world to routes, ground, fights and a host. A `Runtime` does all of it.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{GroupId, MemberId, Place, Pose, VehicleId};

use super::World;
use crate::entity::OrderId;
use crate::error::Error;
use crate::mechanics::{
    answers, diversions, ground, groups, handover, order_start, seating, tracking, vehicles,
};
use crate::orders::{
    Diversion, GroundQuestion, Order, RouteEnd, RouteRequest, Unloading, Waypoint,
};
use crate::view::Group;

/// # Planning routes
impl World {
    /// Turns straight lines off. From now on call [`start_orders`](Self::start_orders) each tick,
    /// and answer every [`poll_route_request`](Self::poll_route_request).
    ///
    /// ```
    #[doc = example_world!()]
    /// world.ask_for_routes();
    /// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
    /// world.edit().order(squad, Order::move_to([900.0, 100.0]))?;
    ///
    /// world.start_orders();
    /// while let Some(request) = world.poll_route_request() {
    ///     if let RouteRequest::Plan { group, to, .. } = request {
    ///         let by_the_bridge = [Waypoint::new([500.0, 400.0]), Waypoint::new(to)];
    ///         world.set_route(group, &by_the_bridge, RouteEnd::Goal)?;
    ///     }
    /// }
    /// assert_eq!(world.group(squad).unwrap().waypoints().len(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn ask_for_routes(&mut self) {
        self.state.orders.asks_for_routes = true;
    }

    /// Lets the groups that are about to begin an order do so, as far as the tick's budget goes.
    /// [`advance`](Self::advance) does this itself, unless you [ask for
    /// routes](Self::ask_for_routes).
    pub fn start_orders(&mut self) {
        order_start::start_orders(&mut self.state);
    }

    /// The next route to plan or to cancel.
    pub fn poll_route_request(&mut self) -> Option<RouteRequest> {
        answers::poll_route_request(&mut self.state)
    }

    /// Answers a request with the waypoints that follow the start.
    pub fn set_route(
        &mut self,
        group: GroupId,
        route: &[Waypoint],
        end: RouteEnd,
    ) -> Result<(), Error> {
        answers::set_route(&mut self.state, group, route, end)
    }

    /// Has every group plan again whose way ahead has a leg for which `broken` is true, and every
    /// group that is stalled. It reads all routes, so it is for rare changes such as a blown
    /// bridge.
    pub fn replan(&mut self, mut broken: impl FnMut(Group<'_>, Place, &Waypoint) -> bool) {
        answers::replan(&mut self.state, |state, key, from, to| {
            broken(Group { state, key }, from, to)
        });
    }

    /// Has one group plan again, with its orders untouched.
    pub fn replan_group(&mut self, group: GroupId) -> Result<(), Error> {
        answers::replan_group(&mut self.state, group)
    }
}

/// # Knowing the ground
impl World {
    /// Makes groups ask before they land, unload or board, where they would take any ground to be
    /// fit. From now on, answer every [`poll_ground_question`](Self::poll_ground_question).
    ///
    /// ```
    #[doc = example_world!()]
    /// world.ask_about_ground();
    /// let crew = world.edit().add_group(NewGroup::new("patrol-boat", "blue", [100.0, 100.0]))?;
    /// world.edit().order(crew, Order::unload())?;
    ///
    /// world.start_orders();
    /// let (group, question) = world.poll_ground_question().unwrap();
    /// assert!(matches!(question, GroundQuestion::Unload { .. }));
    /// world.answer_unloading(group, Unloading::Nowhere);
    /// assert!(world.drain_events().any(|(_, event)| {
    ///     matches!(event, Event::OrderEnded { outcome: Outcome::Failed(Failure::NoGround), .. })
    /// }));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn ask_about_ground(&mut self) {
        self.state.orders.asks_about_ground = true;
    }

    /// The next question about the ground, with the group that asks it.
    pub fn poll_ground_question(&mut self) -> Option<(GroupId, GroundQuestion)> {
        self.state.orders.ground_questions.pop_front()
    }

    /// Whether any event or question about the ground waits to be taken.
    #[inline]
    pub fn has_news(&self) -> bool {
        !self.state.events.is_empty() || !self.state.orders.ground_questions.is_empty()
    }

    /// Has a group that is in the air and not about to go anywhere ask again whether it can land.
    pub fn ask_to_land(&mut self, group: GroupId) {
        ground::ask_to_land(&mut self.state, group);
    }

    /// Brings a group's aircraft down, unless it has been given somewhere to go meanwhile.
    pub fn land(&mut self, group: GroupId) {
        ground::land(&mut self.state, group);
    }

    /// Answers [`GroundQuestion::Unload`]. It does nothing if the group no longer waits to unload.
    pub fn answer_unloading(&mut self, group: GroupId, unloading: Unloading) {
        answers::answer_unloading(&mut self.state, group, unloading);
    }

    /// Answers [`GroundQuestion::Board`]. A group that cannot get in goes right up to the vehicle
    /// and asks once more, and then its order fails. It does nothing if the group no longer waits
    /// to board.
    pub fn answer_boarding(&mut self, group: GroupId, can_get_in: bool) {
        answers::answer_boarding(&mut self.state, group, can_get_in);
    }

    /// Puts a virtual group somewhere else because it cannot stand where it is. It is a
    /// [`teleport`](crate::Editor::teleport) that no lease refuses.
    pub fn place_group(&mut self, group: GroupId, pose: Pose) -> Result<(), Error> {
        groups::place_group(&mut self.state, group, pose)
    }

    /// Puts a virtual vehicle that no group drives somewhere else. It gives a `Changed` event.
    pub fn place_parked_vehicle(&mut self, vehicle: VehicleId, pose: Pose) -> Result<(), Error> {
        vehicles::place_parked_vehicle(&mut self.state, vehicle, pose)
    }
}

/// # Running fights
impl World {
    /// Holds a group where it is for a fight, or lets it go on. An aircraft that cannot hover is not
    /// held.
    pub fn set_engaged(&mut self, group: GroupId, engaged: bool) -> Result<(), Error> {
        handover::set_engaged(&mut self.state, group, engaged)
    }

    /// Forgets the group's contact and the contacts of those who face it, so that whoever is still
    /// in range is met anew at the next whole second. Call it when a meeting that led to no fight
    /// now could.
    pub fn meet_again(&mut self, group: GroupId) {
        tracking::meet_again(&mut self.state, group);
    }

    /// As [`divert_for`](Self::divert_for), for a rout.
    pub fn divert(&mut self, group: GroupId, order: Order) -> Result<OrderId, Error> {
        self.divert_for(group, order, Diversion::Rout)
    }

    /// Puts an order ahead of all others, whoever holds the group. It is for what a group does
    /// whatever it was told, such as running away; stock behaviour may take it back. A group that
    /// retreats from a hold goes back there afterwards.
    pub fn divert_for(
        &mut self,
        group: GroupId,
        order: Order,
        reason: Diversion,
    ) -> Result<OrderId, Error> {
        diversions::divert(&mut self.state, group, order, reason)
    }

    /// Cancels the orders that a group took up for this reason, whoever holds the group.
    pub fn end_diversion(&mut self, group: GroupId, reason: Diversion) {
        diversions::end_diversion(&mut self.state, group, reason);
    }

    /// Starts a run of losses, such as one round of a fight. Until
    /// [`end_losses`](Self::end_losses), a large group's speed and seating are not worked out after
    /// each death, which would cost the square of its size. Only kill, destroy and unseat
    /// meanwhile; it is fastest in the order of the members.
    ///
    /// ```
    #[doc = example_world!()]
    /// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
    /// let hit: Vec<_> = world.group(squad).unwrap().members().take(3).map(Member::id).collect();
    /// world.begin_losses();
    /// for member in hit {
    ///     world.edit().kill(member, None)?;
    /// }
    /// world.end_losses();
    /// assert_eq!(world.group(squad).unwrap().size(), 5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn begin_losses(&mut self) {
        self.state.roster.begin_losses();
    }

    /// Ends a run of losses, and brings the groups that lost members up to date.
    pub fn end_losses(&mut self) {
        seating::end_losses(&mut self.state);
    }
}

/// # Handing groups to the host
///
/// What is written back gives no `Changed` event, since the caller is the one who knows.
impl World {
    /// Hands a group to the host, which stops its virtual movement, or takes it back, after which
    /// it drops its temporary orders and goes on from where it was last reported.
    pub fn set_real(&mut self, group: GroupId, real: bool) -> Result<(), Error> {
        handover::set_real(&mut self.state, group, real)
    }

    /// Hands a vehicle to the host, or takes it back.
    pub fn set_vehicle_real(&mut self, vehicle: VehicleId, real: bool) -> Result<(), Error> {
        handover::set_vehicle_real(&mut self.state, vehicle, real)
    }

    /// Writes back where a member stands. It keeps that exact post until its group moves virtually,
    /// and a real group is where its leader is.
    pub fn write_member_pose(&mut self, member: MemberId, pose: Pose) -> Result<(), Error> {
        handover::write_member_pose(&mut self.state, member, pose)
    }

    /// Writes back where a vehicle is, and with it every real group whose leader is aboard.
    pub fn write_vehicle_pose(&mut self, vehicle: VehicleId, pose: Pose) -> Result<(), Error> {
        handover::write_vehicle_pose(&mut self.state, vehicle, pose)
    }

    /// Writes back a member's health, from just above 0 to 1, and its ammunition.
    pub fn write_member_state(
        &mut self,
        member: MemberId,
        health: f64,
        ammunition: u16,
    ) -> Result<(), Error> {
        handover::write_member_state(&mut self.state, member, health, ammunition)
    }

    /// Writes back a vehicle's damage in the order of [`Part`](crate::Part), its fuel and its
    /// ammunition. It takes [`destroy`](crate::Editor::destroy) to wreck it.
    pub fn write_vehicle_state(
        &mut self,
        vehicle: VehicleId,
        damage: &[f64],
        fuel: f64,
        ammunition: u16,
    ) -> Result<(), Error> {
        handover::write_vehicle_state(&mut self.state, vehicle, damage, fuel, ammunition)
    }

    /// Writes back what hangs on a vehicle's pylons.
    pub fn write_pylons(&mut self, vehicle: VehicleId, pylons: Vec<String>) -> Result<(), Error> {
        vehicles::write_pylons(&mut self.state, vehicle, pylons)
    }
}

//! Every change that a host or a behaviour can make, as methods and as plain data.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::mechanics::cargo::{self, Direction, Selection};
use crate::mechanics::{
    boarding, casualties, clock, diversions, goods, groups, jobs, knowledge, members, order_queue,
    players, populations, production, purchases, sites, standing, supplies, vehicles, zones,
};
use crate::orders::Position;
use crate::{
    Controller, Diversion, Economy, Entity, Error, Event, Fate, GroupId, JobId, JobOutcome,
    JobReason, MemberId, NewGroup, NewJob, NewMember, NewVehicle, Order, OrderId, Outcome, Part,
    Place, PlayerId, Pose, Sink, SiteDefinition, SiteId, Source, Span, Stance, Stimulus, VehicleId,
    World, Zone, ZoneId,
};

/// Changes the world on behalf of one [`Controller`]. A change that is refused changes nothing.
///
/// Commands that task a group (orders, leases, seats, splits and merges) are refused while another
/// controller holds its lease.
///
/// ```
#[doc = example_world!()]
/// let mut editor = world.edit();
/// let squad = editor.add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
/// editor.add_goods(squad, "rations", 20)?;
/// // The same change can come as data.
/// editor.apply(Command::add_goods(squad, "rations", -5))?;
/// assert!(editor.add_goods(squad, "rations", -100).is_err());
/// assert_eq!(world.goods_count(squad, "rations"), 15);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Editor<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) by: &'a Controller,
    journal: Option<&'a mut Vec<(Controller, Command)>>,
}

impl World {
    /// Changes the world as the host.
    pub fn edit(&mut self) -> Editor<'_> {
        static HOST: Controller = Controller::HOST;
        self.edit_as(&HOST)
    }

    /// Changes the world as a named controller.
    pub fn edit_as<'a>(&'a mut self, by: &'a Controller) -> Editor<'a> {
        Editor { world: self, by, journal: None }
    }
}

impl<'a> Editor<'a> {
    /// Also adds each command to a list, with who gave it, whether it is refused or not. Applying the
    /// list to a copy of the world from before gives the same world.
    #[must_use]
    pub fn journal(self, journal: &'a mut Vec<(Controller, Command)>) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// The world being changed.
    pub fn world(&self) -> &World {
        self.world
    }
}

/// What a [`Command`] gave back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// Nothing.
    Done,
    /// What it created or found.
    Entity(Entity),
    /// The order that it gave.
    Order(OrderId),
    /// The job that it posted.
    Job(JobId),
}

impl Reply {
    /// The number of the id that it holds, whatever that names.
    pub fn id(self) -> Option<u64> {
        match self {
            Self::Done => None,
            Self::Entity(entity) => Some(entity.id()),
            Self::Order(order) => Some(order.get()),
            Self::Job(job) => Some(job.get()),
        }
    }
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::Done
    }
}

impl From<OrderId> for Reply {
    fn from(order: OrderId) -> Self {
        Self::Order(order)
    }
}

impl From<JobId> for Reply {
    fn from(job: JobId) -> Self {
        Self::Job(job)
    }
}

impl<T: Into<Entity>> From<T> for Reply {
    fn from(entity: T) -> Self {
        Self::Entity(entity.into())
    }
}

/// The type of a method's argument for a field. A number keeps its own, so that a plain literal will do.
#[doc(hidden)]
#[macro_export]
macro_rules! __parameter {
    (bool) => { bool };
    (u8) => { u8 };
    (u16) => { u16 };
    (u32) => { u32 };
    (u64) => { u64 };
    (i64) => { i64 };
    (f64) => { f64 };
    (Option<String>) => { Option<&str> };
    ($($type:tt)+) => { impl Into<$($type)+> };
    }

/// Converts a method's argument to the command's stored field, or with `lend` back again.
#[doc(hidden)]
#[macro_export]
macro_rules! __argument {
    (lend $value:ident: Option<String>) => {
        $value.as_deref()
    };
    (lend $value:ident: $type:ty) => {
        $value
    };
    ($value:ident: Option<String>) => {
        $value.map(String::from)
    };
    ($value:ident: $type:ty) => {
        Into::<$type>::into($value)
    };
}

/// Declares each command once, as a variant, a constructor of that variant, and a method.
macro_rules! commands {
    (|$state:ident, $by:ident| $(
        $(#[$doc:meta])+
        $variant:ident: fn $name:ident($($(#[$field:meta])* $argument:ident: $type:ident $(<$of:tt>)?),*) -> $reply:ty $body:block
    )+) => {
        /// A change to the world as data, to be queued, recorded or sent. Each does what the
        /// [`Editor`] method of the same name does, and is made by a function of that name too.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's line explains its fields")]
        pub enum Command {
            $($(#[$doc])+ #[non_exhaustive] $variant { $($(#[$field])* $argument: $type $(<$of>)?),* },)+
        }

        impl Command {$(
            $(#[$doc])+
            pub fn $name($($argument: __parameter!($type $(<$of>)?)),*) -> Self {
                Self::$variant { $($argument: __argument!($argument: $type $(<$of>)?)),* }
            }
        )+}

        impl Editor<'_> {
            /// Carries out a command that came as data.
            pub fn apply(&mut self, command: Command) -> Result<Reply, Error> {
                match command {
                    $(Command::$variant { $($argument),* } => self.$name($(__argument!(lend $argument: $type $(<$of>)?)),*).map(Reply::from),)+
                }
            }

            $(
                $(#[$doc])+
                pub fn $name(&mut self, $($argument: __parameter!($type $(<$of>)?)),*) -> Result<$reply, Error> {
                    $(let $argument = __argument!($argument: $type $(<$of>)?);)*
                    if let Some(journal) = &mut self.journal {
                        let command = Command::$variant { $($argument: Clone::clone(&$argument)),* };
                        journal.push((self.by.clone(), command));
                    }
                    #[allow(unused_variables, reason = "most commands do not ask who gave them")]
                    let ($state, $by) = (&mut self.world.state, self.by);
                    $body
                }
            )+
        }
    };
}

// Saves keep pending commands by position, so new ones go last.
commands! { |state, by|
    /// Adds a group, with its members seated in its vehicles.
    AddGroup: fn add_group(group: NewGroup) -> GroupId { groups::add_group(state, group) }
    /// Removes a group with its members and the vehicles that it drives. Passengers get out.
    RemoveGroup: fn remove_group(group: GroupId, #[serde(default)] sink: Sink) -> () {
        groups::remove_group(state, group, sink)
    }
    /// Makes a new group, with no orders, of some of a group's members.
    Split: fn split(group: GroupId, members: Vec<MemberId>) -> GroupId {
        state.may_task(by, group)?;
        groups::split(state, group, &members)
    }
    /// Moves all of one group into another nearby, whose leader and orders stand.
    Merge: fn merge(into: GroupId, from: GroupId) -> () {
        state.may_task(by, from)?;
        groups::merge(state, into, from)
    }
    /// Puts a virtual group somewhere else, with its vehicles and passengers.
    Teleport: fn teleport(group: GroupId, to: Pose) -> () {
        state.may_task(by, group)?;
        groups::place_group(state, group, to)
    }
    /// Moves a group to another side or faction.
    SetFaction: fn set_faction(group: GroupId, faction: String) -> () {
        groups::set_faction(state, group, &faction)
    }
    /// Says what stock behaviour should do with a group.
    SetRole: fn set_role(group: GroupId, role: Option<String>) -> () {
        groups::set_role(state, group, named(&role))
    }
    /// Keeps a group out of virtual fights for so much world time. Zero ends that.
    SetTruce: fn set_truce(group: GroupId, #[serde(default = "Span::forever")] span: Span) -> () {
        standing::set_truce(state, group, span)
    }
    /// Refills a group's fuel, ammunition and water for nothing, wherever it is.
    Resupply: fn resupply(group: GroupId) -> () { supplies::resupply(state, group) }
    /// Shares out a group's ammunition, as far as its magazines allow.
    PoolAmmunition: fn pool_ammunition(group: GroupId) -> () {
        supplies::pool_ammunition(state, group)
    }

    /// Adds an order behind a group's others.
    Order: fn order(group: GroupId, order: Order) -> OrderId {
        order_queue::give_order(state, by, group, order, Position::Last)
    }
    /// Puts an order ahead of a group's others, with effect at once.
    InsertOrder: fn insert_order(group: GroupId, order: Order) -> OrderId {
        order_queue::give_order(state, by, group, order, Position::First)
    }
    /// Gives an order in place of all of a group's others.
    ReplaceOrders: fn replace_orders(group: GroupId, order: Order) -> OrderId {
        order_queue::give_order(state, by, group, order, Position::Only)
    }
    /// Cancels all of a group's orders, and any route that it waits for.
    ClearOrders: fn clear_orders(group: GroupId) -> () {
        order_queue::clear_orders(state, by, group)
    }
    /// Ends one order: to cancel it, or to say how a real group's went.
    EndOrder: fn end_order(group: GroupId, order: OrderId, #[serde(default = "cancelled")] outcome: Outcome) -> () {
        order_queue::end_order(state, by, group, order, outcome)
    }
    /// Keeps every other controller from tasking a group for so much world time, or renews that.
    Lease: fn lease(group: GroupId, #[serde(default = "Span::forever")] span: Span) -> () { standing::lease(state, by, group, span) }
    /// Gives up a lease.
    EndLease: fn end_lease(group: GroupId) -> () { standing::lease(state, by, group, Span::ZERO) }

    /// Adds a member to a group, in a free seat if there is one.
    AddMember: fn add_member(group: GroupId, member: NewMember, #[serde(default)] source: Source) -> MemberId {
        members::add_member(state, group, member, source)
    }
    /// Removes a living member. A group ends with its last member.
    RemoveMember: fn remove_member(member: MemberId, #[serde(default)] sink: Sink) -> () {
        casualties::remove_member(state, member, sink)
    }
    /// Kills a member, or downs it if it is essential.
    Kill: fn kill(member: MemberId, killer: Option<Entity>) -> () {
        casualties::kill(state, member, killer)
    }
    /// Moves a member to another group nearby.
    Transfer: fn transfer(member: MemberId, to: GroupId) -> () {
        members::transfer(state, member, to)
    }
    /// Makes a member its group's leader.
    SetLeader: fn set_leader(member: MemberId) -> () { members::set_leader(state, member) }
    /// Heals or hurts a member, from 0, which kills, to 1.
    SetHealth: fn set_health(member: MemberId, health: f64) -> () {
        casualties::set_health(state, member, health)
    }
    /// Sets a member's rank.
    SetRank: fn set_rank(member: MemberId, rank: u8) -> () {
        members::alter_member(state, member, |row| row.rank = rank)
    }
    /// Sets a member's kit. With none, it has its class's.
    SetKit: fn set_kit(member: MemberId, kit: Option<String>) -> () {
        members::set_kit(state, member, named(&kit).map(String::from))
    }
    /// Says whether a member is a named character, who is downed where another would die.
    SetEssential: fn set_essential(member: MemberId, #[serde(default = "yes")] essential: bool) -> () {
        members::set_essential(state, member, essential)
    }
    /// Sets the rounds that a member or a vehicle carries.
    SetAmmunition: fn set_ammunition(holder: Entity, rounds: u16) -> () {
        groups::set_ammunition(state, holder, rounds)
    }

    /// Adds an empty vehicle.
    AddVehicle: fn add_vehicle(vehicle: NewVehicle) -> VehicleId {
        vehicles::add_vehicle(state, vehicle)
    }
    /// Removes a vehicle. Those aboard get out.
    RemoveVehicle: fn remove_vehicle(vehicle: VehicleId) -> () {
        vehicles::remove_vehicle(state, vehicle, Fate::Removed, None)
    }
    /// Destroys a vehicle, and kills the members aboard.
    Destroy: fn destroy(vehicle: VehicleId, killer: Option<Entity>) -> () {
        vehicles::remove_vehicle(state, vehicle, Fate::Destroyed, killer)
    }
    /// Sets the damage to one part of a vehicle, from 0 to 1.
    SetDamage: fn set_damage(vehicle: VehicleId, part: Part, damage: f64) -> () {
        vehicles::set_damage(state, vehicle, part, damage)
    }
    /// Sets how full a vehicle's tank is, from 0 to 1.
    SetFuel: fn set_fuel(vehicle: VehicleId, fuel: f64) -> () {
        vehicles::set_fuel(state, vehicle, fuel)
    }
    /// Sets what hangs on each of a vehicle's pylons.
    SetPylons: fn set_pylons(vehicle: VehicleId, pylons: Vec<String>) -> () {
        vehicles::set_pylons(state, vehicle, pylons)
    }
    /// Says whether a vehicle refuses to be boarded.
    SetLocked: fn set_locked(vehicle: VehicleId, #[serde(default = "yes")] locked: bool) -> () {
        vehicles::alter_vehicle(state, vehicle, |row| row.locked = locked)
    }
    /// Seats a group's walkers in a vehicle nearby, at once. As passengers they must all fit, in it
    /// or in the others that its driver's group has.
    Mount: fn mount(group: GroupId, vehicle: VehicleId) -> () {
        state.may_task(by, group)?;
        boarding::mount(state, group, vehicle)
    }
    /// Puts all of a group on its feet, at once.
    Dismount: fn dismount(group: GroupId) -> () {
        state.may_task(by, group)?;
        boarding::dismount(state, group)
    }
    /// Puts one member in a vehicle's first free seat, locked or not, or on its feet.
    SeatMember: fn seat_member(member: MemberId, vehicle: Option<VehicleId>) -> () {
        boarding::seat_member(state, member, vehicle)
    }

    /// Brings a player online. The same name always gives the same id. One who left in a vehicle
    /// gets their seat back, if it is still within `reach` of where it was.
    JoinPlayer: fn join_player(name: String) -> PlayerId { players::join_player(state, name) }
    /// Takes a player offline and out of any seat. All else about them is kept.
    DisconnectPlayer: fn disconnect_player(player: PlayerId) -> () {
        players::disconnect_player(state, player)
    }
    /// Forgets a player for good.
    RemovePlayer: fn remove_player(player: PlayerId) -> () { players::remove_player(state, player) }
    /// Puts a player on a side, or on none.
    SetPlayerSide: fn set_player_side(player: PlayerId, side: Option<String>) -> () {
        players::set_player_side(state, player, named(&side))
    }
    /// Says where a player is, for those who chase them.
    PlacePlayer: fn place_player(player: PlayerId, place: Place) -> () {
        players::place_player(state, player, place)
    }
    /// Puts a player on foot, or in a vehicle: in the seat that they had when they went offline, or
    /// else in the first free one.
    SeatPlayer: fn seat_player(player: PlayerId, vehicle: Option<VehicleId>) -> () {
        players::seat_player(state, player, vehicle)
    }
    /// Sets how a side regards one player, from −1 to 1, or goes back to how it regards their side.
    SetStanding: fn set_standing(player: PlayerId, side: String, relation: Option<f64>) -> () {
        players::set_standing(state, player, &side, relation)
    }
    /// Sets how one side regards another, from −1 to 1, in that direction only.
    SetRelation: fn set_relation(from: String, to: String, relation: f64) -> () {
        standing::set_relation(state, &from, &to, relation)
    }

    /// Adds a site.
    AddSite: fn add_site(site: SiteDefinition) -> SiteId { sites::add_site(state, &site, false) }
    /// Removes a site.
    RemoveSite: fn remove_site(site: SiteId) -> () { sites::remove_site(state, site) }
    /// Gives a site to a side, or to nobody.
    SetOwner: fn set_owner(site: SiteId, side: Option<String>) -> () {
        sites::set_owner(state, site, named(&side))
    }
    /// Adds a zone. Groups whose way it bars plan again.
    AddZone: fn add_zone(zone: Zone) -> ZoneId { zones::add_zone(state, zone) }
    /// Removes a zone.
    RemoveZone: fn remove_zone(zone: ZoneId) -> () { zones::remove_zone(state, zone) }

    /// Gives anything a name that is unique in the world, or takes it away.
    SetKey: fn set_key(entity: Entity, key: Option<String>) -> () {
        state.require(entity)?;
        state.attachments.set_key(entity, named(&key).map(String::from))
    }
    /// Attaches up to a mebibyte of the host's own to anything.
    SetData: fn set_data(entity: Entity, data: Vec<u8>) -> () {
        state.require(entity)?;
        state.attachments.set_data(entity, data)
    }
    /// Creates goods for a holder, or with a negative count uses them up.
    AddGoods: fn add_goods(holder: Entity, good: String, count: i64) -> () {
        goods::add_goods(state, holder, &good, count)
    }
    /// Moves goods from one holder to another: all that were asked for, or none. Either may be a
    /// corpse or a wreck that has [`Loot`](crate::Loot).
    MoveGoods: fn move_goods(from: Entity, to: Entity, good: String, count: u64) -> () {
        goods::move_goods(state, from, to, &good, count)
    }
    /// Turns the calendar forward to a time of day. No world time passes.
    SetTimeOfDay: fn set_time_of_day(time: Span) -> () { clock::set_time_of_day(state, time) }
    /// Lets behaviours know of a noise, a pickup or the like.
    Stimulate: fn stimulate(stimulus: Stimulus) -> () {
        state.check_stimulus(stimulus)?;
        state.emit(Event::Stimulus(stimulus));
        Ok(())
    }
    /// Puts an order ahead of all others as something that the group does by itself, such as hunting.
    /// Stock behaviour may take it back.
    Divert: fn divert(group: GroupId, order: Order, reason: Diversion) -> OrderId {
        state.may_task(by, group)?;
        diversions::divert(state, group, order, reason)
    }
    /// Says what a group does about an enemy. With none, it does as its template says. An order's
    /// own stance comes first while that order is in hand.
    SetStance: fn set_stance(group: GroupId, stance: Option<Stance>) -> () {
        state.may_task(by, group)?;
        groups::set_stance(state, group, stance)
    }

    /// Asks for some work to be done, by whoever serves its kind.
    PostJob: fn post_job(job: NewJob) -> JobId { jobs::post_job(state, by, job) }
    /// Says which groups or players do a job, and how soon they are expected. Give it again to
    /// change either.
    AcceptJob: fn accept_job(job: JobId, answerers: Vec<Entity>, expected_in: Span) -> () {
        jobs::accept_job(state, by, job, answerers, expected_in)
    }
    /// Says why a job cannot be done yet. It waits until its limit, and anyone may accept it.
    DeferJob: fn defer_job(job: JobId, reason: JobReason) -> () {
        jobs::defer_job(state, by, job, reason)
    }
    /// Says why the caller will not do a job. It fails for that reason in 2 s, unless another takes
    /// it up or already has.
    DeclineJob: fn decline_job(job: JobId, reason: JobReason) -> () {
        jobs::decline_job(state, by, job, reason)
    }
    /// Says how much of a job is done in all: rounds, passes, goods or groups.
    ReportJob: fn report_job(job: JobId, done: u64) -> () { jobs::report_job(state, by, job, done) }
    /// Ends a job: to cancel it, or to say how it went.
    EndJob: fn end_job(job: JobId, outcome: JobOutcome) -> () {
        jobs::end_job(state, by, job, outcome)
    }

    /// Says whether a side keeps contacts. Until something asks, it does not, and costs nothing.
    KeepContacts: fn keep_contacts(side: String, keep: bool) -> () {
        knowledge::keep_contacts(state, &side, keep)
    }
    /// Tells a side that one of its own sees a group, a member, a driven vehicle or a player, as that
    /// is now. The side then keeps contacts. A sighting of anyone but an enemy is ignored.
    ReportSighting: fn report_sighting(side: String, target: Entity) -> () {
        knowledge::report_sighting(state, &side, target)
    }
    /// Tells a side that one of its own has searched a circle and found nobody, which clears the
    /// contacts there that are out of sight.
    ReportClear: fn report_clear(side: String, at: Place, radius: f64) -> () {
        knowledge::report_clear(state, &side, at, radius)
    }
    /// Adds to a side's memory of danger at a place, which fades. The loss of a group weighs 1.
    MarkDanger: fn mark_danger(side: String, at: Place, weight: f64) -> () {
        knowledge::mark_danger(state, &side, at, weight)
    }

    /// Sets what a site earns, makes, uses up and wants.
    SetEconomy: fn set_economy(site: SiteId, economy: Economy) -> () {
        production::set_economy(state, site, economy)
    }
    /// Sets a site's condition, from 0, which is ruined, to 1. It mends as its upkeep is paid.
    SetCondition: fn set_condition(site: SiteId, condition: f64) -> () {
        production::set_condition(state, site, condition)
    }
    /// Adds a group that a site's stock pays for. With no `good` it pays in `supplies.good`, and
    /// with no `price` it pays the template's.
    BuyGroup: fn buy_group(site: SiteId, group: NewGroup, good: Option<String>, price: Option<u64>) -> GroupId {
        purchases::buy_group(state, site, group, named(&good), price)
    }
    /// Refills a group from the site that it is in, as arriving there does, and then from its own cargo.
    DrawSupplies: fn draw_supplies(group: GroupId) -> () { supplies::draw_supplies(state, group) }
    /// Has a group take a holder's goods at once, from any distance: one good or all, up to a count
    /// or as many as fit.
    LoadGoods: fn load_goods(group: GroupId, from: Entity, good: Option<String>, count: Option<u64>) -> () {
        let selection = Selection { good: named(&good), count };
        cargo::exchange_at_once(state, group, (Direction::Load, from), selection)
    }
    /// Has a group hand cargo to a holder at once, from any distance: one good or all, up to a count
    /// or as many as fit.
    DeliverGoods: fn deliver_goods(group: GroupId, to: Entity, good: Option<String>, count: Option<u64>) -> () {
        let selection = Selection { good: named(&good), count };
        cargo::exchange_at_once(state, group, (Direction::Deliver, to), selection)
    }

    /// Sets how many of a site's people are at home.
    SetPopulation: fn set_population(site: SiteId, count: u32) -> () {
        populations::set_population(state, site, count)
    }
    /// Sets what a site's people think of a side, from −1 to 1.
    SetAttitude: fn set_attitude(site: SiteId, side: String, attitude: f64) -> () {
        populations::set_attitude(state, site, &side, attitude)
    }
    /// Adds a group whose members come out of a site's population.
    DrawPeople: fn draw_people(site: SiteId, group: NewGroup) -> GroupId {
        populations::draw_people(state, site, group)
    }
    /// Removes a virtual group, from any distance. Its members join a site's population, and their
    /// goods its stock.
    ReturnPeople: fn return_people(group: GroupId, site: SiteId) -> () {
        state.may_task(by, group)?;
        populations::return_people(state, group, site)
    }
}

fn yes() -> bool {
    true
}

fn cancelled() -> Outcome {
    Outcome::Cancelled
}

/// Treats an empty name as none.
fn named(name: &Option<String>) -> Option<&str> {
    name.as_deref().filter(|name| !name.is_empty())
}

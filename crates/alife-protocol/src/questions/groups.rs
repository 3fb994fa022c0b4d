//! Answers about groups, members, vehicles and players.

use std::collections::BTreeMap;

use alife_runtime::world::{
    Activity, Diversion, Force, Group, Member, Occupant, OrderId, Part, Player, SideId, Stance,
    Vehicle, Waypoint,
};
use alife_runtime::{
    Entity, Filter, GroupId, Incarnation, MemberId, Order, Place, PlayerId, Point, Pose, Runtime,
    Senses, Stage, VehicleId, World, WorldTime,
};

use super::{Circle, answer};
use crate::{Error, suggest};

answer! {
    /// A group.
    GroupInfo {
        /// Its id.
        id: GroupId,
        /// Its key.
        key: Option<String>,
        /// Its template.
        template: String,
        /// Its side.
        side: SideId,
        /// Its faction.
        faction: String,
        /// What behaviours should do with it.
        role: Option<String>,
        /// What kind of force it is.
        force: Force,
        /// Its way of moving.
        mode: String,
        /// How it meets an enemy now.
        stance: Stance,
        /// Where it is.
        pose: Pose,
        /// How it is moving.
        velocity: Point,
        /// Its speed on the best ground, in metres a second.
        speed: f64,
        /// What it is doing.
        activity: Activity,
        /// Where it is in the spawn lifecycle.
        stage: Stage,
        /// Whether the host owns it.
        is_real: bool,
        /// Whether a fight, or a real enemy, holds it.
        is_engaged: bool,
        /// Whether it is in the air.
        is_airborne: bool,
        /// Whether any of it is on its feet.
        can_act: bool,
        /// Its leader.
        leader: MemberId,
        /// Its members.
        members: Vec<MemberId>,
        /// The vehicles that it drives.
        vehicles: Vec<VehicleId>,
        /// The group that carries it.
        carrier: Option<GroupId>,
        /// The groups that it carries.
        passengers: Vec<GroupId>,
        /// Its orders, the one in hand first.
        orders: Vec<QueuedOrder>,
        /// Why it took up the order in hand, if nobody gave it that.
        diversion: Option<Diversion>,
        /// Where that order leads.
        goal: Option<Place>,
        /// The rest of the way there.
        waypoints: Vec<Waypoint>,
        /// Its nearest hostile within its meeting range.
        nearest_enemy: Option<GroupId>,
        /// Who has leased it.
        controller: Option<String>,
        /// When that lease ends.
        lease_ends: Option<WorldTime>,
        /// Until when it is kept out of virtual fights.
        truce_ends: Option<WorldTime>,
        /// How thirsty it is, from 0 to 1.
        thirst: f64,
    }
}

answer! {
    /// An order that a group has.
    QueuedOrder {
        /// Its id.
        id: OrderId,
        /// The order, as it could be given again.
        order: Order,
    }
}

impl GroupInfo {
    pub(super) fn of(runtime: &Runtime, group: Group<'_>) -> Self {
        Self {
            id: group.id(),
            key: runtime.world().key(group.id()).map(String::from),
            template: group.template().into(),
            side: group.side(),
            faction: group.faction().name.clone(),
            role: group.role().map(String::from),
            force: group.force(),
            mode: group.mode().into(),
            stance: group.stance(),
            pose: group.pose(),
            velocity: group.velocity(),
            speed: group.speed(),
            activity: group.activity(),
            stage: runtime.stage(group.id()),
            is_real: group.is_real(),
            is_engaged: group.is_engaged(),
            is_airborne: group.is_airborne(),
            can_act: group.can_act(),
            leader: group.leader().id(),
            members: group.members().map(|member| member.id()).collect(),
            vehicles: group.vehicles().map(|vehicle| vehicle.id()).collect(),
            carrier: group.carrier().map(|carrier| carrier.id()),
            passengers: group.passengers().map(|passenger| passenger.id()).collect(),
            orders: group
                .orders()
                .map(|(id, order)| QueuedOrder { id, order: order.clone() })
                .collect(),
            diversion: group.diversion(),
            goal: group.goal(),
            waypoints: group.waypoints().to_vec(),
            nearest_enemy: group.contact().map(|enemy| enemy.id()),
            controller: group.lease().map(|(holder, _)| holder.name().into()),
            lease_ends: group.lease().map(|(_, until)| until),
            truce_ends: group.truce(),
            thirst: group.thirst(),
        }
    }
}

pub(super) fn filter(
    world: &World,
    side: Option<SideId>,
    faction: Option<String>,
    force: Option<Force>,
    real: Option<bool>,
) -> Result<Filter, Error> {
    let factions = || world.factions().iter().map(|faction| faction.name.as_str());
    if let Some(name) = faction.as_ref().filter(|name| factions().all(|known| known != *name)) {
        return Err(Error::Invalid(suggest::unknown("faction", name, factions())));
    }
    let filter =
        faction.into_iter().fold(side.map(Filter::sides).unwrap_or_default(), Filter::faction);
    Ok(real.into_iter().fold(force.into_iter().fold(filter, Filter::force), Filter::real))
}

pub(super) fn matching(
    world: &World,
    filter: &Filter,
    role: Option<&str>,
    circle: Option<Circle>,
) -> Vec<GroupId> {
    let mut groups = match circle {
        Some((centre, radius)) => world.groups_within(centre, radius, filter),
        None => sorted(world.groups_where(filter).map(|group| group.id())),
    };
    groups
        .retain(|group| role.is_none() || world.group(*group).is_some_and(|it| it.role() == role));
    groups
}

pub(super) fn vehicles(world: &World, circle: Option<Circle>) -> Vec<VehicleId> {
    match circle {
        Some((centre, radius)) => world.vehicles_within(centre, radius),
        None => sorted(world.vehicles().map(|vehicle| vehicle.id())),
    }
}

fn sorted<T: Ord>(ids: impl Iterator<Item = T>) -> Vec<T> {
    let mut ids: Vec<T> = ids.collect();
    ids.sort_unstable();
    ids
}

answer! {
    /// A member.
    MemberInfo {
        /// Its id.
        id: MemberId,
        /// Its key.
        key: Option<String>,
        /// Its group.
        group: GroupId,
        /// Its class.
        class: String,
        /// Its rank.
        rank: u8,
        /// Its kit.
        kit: String,
        /// Its health, from 0 to 1.
        health: f64,
        /// The rounds that it carries.
        ammunition: u16,
        /// Whether it is a named character, who is downed where another would die.
        is_essential: bool,
        /// Where it is.
        pose: Pose,
        /// The vehicle that it is in.
        aboard: Option<VehicleId>,
        /// Its appearance in the host, if it is real.
        incarnation: Option<Incarnation>,
    }
}

impl MemberInfo {
    pub(super) fn of(runtime: &Runtime, member: Member<'_>) -> Self {
        Self {
            id: member.id(),
            key: runtime.world().key(member.id()).map(String::from),
            group: member.group().id(),
            class: member.class().name.clone(),
            rank: member.rank(),
            kit: member.kit().into(),
            health: member.health(),
            ammunition: member.ammunition(),
            is_essential: member.is_essential(),
            pose: member.pose(),
            aboard: member.vehicle().map(|vehicle| vehicle.id()),
            incarnation: runtime.incarnation(member.id()),
        }
    }
}

answer! {
    /// A vehicle.
    VehicleInfo {
        /// Its id.
        id: VehicleId,
        /// Its key.
        key: Option<String>,
        /// Its kind.
        kind: String,
        /// The group that drives it.
        group: Option<GroupId>,
        /// Its side.
        side: Option<SideId>,
        /// Where it is.
        pose: Pose,
        /// Its seats, the driver's first.
        seats: Vec<SeatInfo>,
        /// How full its tank is, from 0 to 1.
        fuel: f64,
        /// The damage to each part, from 0 to 1.
        damage: BTreeMap<String, f64>,
        /// The rounds that it carries.
        ammunition: u16,
        /// What hangs on each of its pylons.
        pylons: Vec<String>,
        /// Whether it refuses to be boarded.
        is_locked: bool,
        /// Whether it is in the air.
        is_airborne: bool,
        /// Its appearance in the host, if it is real.
        incarnation: Option<Incarnation>,
    }
}

answer! {
    /// A seat of a vehicle.
    SeatInfo {
        /// The member or the player who is in it.
        occupant: Option<Entity>,
    }
}

impl SeatInfo {
    fn of(occupant: Option<Occupant>) -> Self {
        let occupant = occupant.and_then(|occupant| match occupant {
            Occupant::Member(member) => Some(member.into()),
            Occupant::Player(player) => Some(player.into()),
            _ => None,
        });
        Self { occupant }
    }
}

impl VehicleInfo {
    pub(super) fn of(runtime: &Runtime, vehicle: Vehicle<'_>) -> Self {
        Self {
            id: vehicle.id(),
            key: runtime.world().key(vehicle.id()).map(String::from),
            kind: vehicle.kind().name.clone(),
            group: vehicle.group().map(|group| group.id()),
            side: vehicle.side(),
            pose: vehicle.pose(),
            seats: vehicle.seats().map(SeatInfo::of).collect(),
            fuel: vehicle.fuel(),
            damage: Part::ALL
                .iter()
                .map(|part| (part.name().into(), vehicle.damage(*part)))
                .collect(),
            ammunition: vehicle.ammunition(),
            pylons: vehicle.pylons().to_vec(),
            is_locked: vehicle.is_locked(),
            is_airborne: vehicle.is_airborne(),
            incarnation: runtime.incarnation(vehicle.id()),
        }
    }
}

answer! {
    /// A player.
    PlayerInfo {
        /// Their id.
        id: PlayerId,
        /// The name that they joined under.
        name: String,
        /// Their side.
        side: Option<SideId>,
        /// Whether they are in the game now.
        is_online: bool,
        /// Whether the host has said that they died, and not yet that they respawned.
        is_dead: bool,
        /// Where they were last said to be.
        place: Option<Place>,
        /// The vehicle that they are in.
        aboard: Option<VehicleId>,
        /// How each side regards them, from −1 to 1.
        standings: BTreeMap<String, f64>,
    }
}

impl PlayerInfo {
    pub(super) fn of(runtime: &Runtime, player: Player<'_>) -> Self {
        let world = runtime.world();
        let standing = |side| (world.side_name(side).to_owned(), player.standing(side));
        Self {
            id: player.id(),
            name: player.name().into(),
            side: player.side(),
            is_online: player.is_online(),
            is_dead: runtime.senses().is_dead(player.id()),
            place: player.place(),
            aboard: player.vehicle().map(|vehicle| vehicle.id()),
            standings: world.sides().map(standing).collect(),
        }
    }
}

//! Random things that a host might do. Many are refused, which must change nothing.

use alife_behaviour::Role;
use alife_runtime::world::{Ban, Pace, Part, Sink, Source, Stimulus, StimulusKind, Zone};
use alife_runtime::{
    Chance, Claim, Command, Entity, EventPattern, Filter, GroupId, Importance, NewGroup, NewMember,
    NewVehicle, ObserverId, Order, Place, Policy, Runtime, SkipStops, Span, SpawnPoint, SpawnTerms,
    Stance, VehicleId,
};

use super::worlds::{FACTIONS, LIVE, one_of, place};
use super::{ground, infected};
use crate::Sandbox;

/// The keys of claims, markers and spawn points are below this.
pub(super) const KEYS: u32 = 3;

pub(super) fn any<T>(chance: &mut Chance, items: impl Iterator<Item = T>) -> Option<T> {
    let items: Vec<T> = items.collect();
    let at = chance.below(items.len() as u64) as usize;
    items.into_iter().nth(at)
}

/// Real groups are few, and where the faults are, so they are picked more often.
pub(super) fn any_group(runtime: &Runtime, chance: &mut Chance) -> Option<GroupId> {
    let real = any(chance, runtime.real_groups()).filter(|_| chance.happens(0.5));
    real.or_else(|| any(chance, runtime.world().groups().map(|group| group.id())))
}

fn vehicle_near(runtime: &Runtime, chance: &mut Chance, at: Place) -> Option<VehicleId> {
    any(chance, runtime.world().vehicles_within(at, 800.0).into_iter().take(3))
}

fn any_stance(chance: &mut Chance) -> Option<Stance> {
    chance.happens(0.4).then(|| one_of(chance, Stance::ALL))
}

fn seconds(chance: &mut Chance) -> Span {
    Span::from_millis(chance.below(90_000))
}

fn order(runtime: &Runtime, chance: &mut Chance, from: Place) -> Option<Order> {
    let order = match chance.below(10) {
        0..=2 => Order::move_to(place(runtime, chance)),
        3 | 4 => Order::patrol([from, place(runtime, chance)]),
        5 => Order::hold(seconds(chance)),
        6 => Order::garrison(any(chance, runtime.world().sites())?.id()),
        7 => Order::board(vehicle_near(runtime, chance, from)?),
        8 => Order::unload(),
        _ => Order::chase(any_group(runtime, chance)?, seconds(chance)),
    };
    let mut order = order.pace(one_of(chance, Pace::ALL));
    order.stance = any_stance(chance);
    (order.repeats, order.temporary) = (chance.happens(0.1), chance.happens(0.1));
    Some(order)
}

pub(super) fn add_group(runtime: &mut Runtime, chance: &mut Chance) -> Option<GroupId> {
    let template = any(chance, runtime.world().templates())?.name.clone();
    let beside = any_group(runtime, chance).and_then(|group| runtime.world().place_of(group));
    let near = beside.filter(|_| chance.happens(0.3)).unwrap_or_else(|| place(runtime, chance));
    let mode = runtime.world().template_mode(&template).ok()?;
    let navigation = runtime.navigation();
    let fit = navigation.nearest_standing(navigation.mode_id(mode).ok()?, near, 1500.0)?;
    let at = if chance.happens(0.25) { near } else { fit };
    let mut group = NewGroup::new(template, one_of(chance, &FACTIONS), at);
    group.stance = any_stance(chance);
    let has_role = chance.happens(0.4);
    group.role = has_role.then(|| one_of(chance, Role::ALL).to_string());
    let group = runtime.edit().add_group(group).ok()?;
    if chance.happens(0.3) {
        let leader = runtime.world().group(group)?.leader().id();
        _ = runtime.edit().add_goods(
            one_of(chance, &[Entity::from(group), leader.into()]),
            "gold",
            5,
        );
    }
    if chance.happens(0.15) {
        let leader = runtime.world().group(group)?.leader().id();
        _ = runtime.edit().set_essential(leader, true);
    }
    if let Some(order) = order(runtime, chance, at).filter(|_| !has_role) {
        _ = runtime.edit().order(group, order);
    }
    Some(group)
}

fn command(runtime: &Runtime, chance: &mut Chance) -> Option<Command> {
    let world = runtime.world();
    let group = world.group(any_group(runtime, chance)?)?;
    let (id, at, member) = (group.id(), group.place(), any(chance, group.members())?.id());
    let near = world.groups_within(at, 500.0, &Filter::default());
    let other = any(chance, near.into_iter().filter(|other| *other != id).take(2));
    let vehicle = vehicle_near(runtime, chance, at);
    Some(match chance.below(37) {
        0..=2 => Command::order(id, order(runtime, chance, at)?),
        3 => Command::insert_order(id, order(runtime, chance, at)?),
        4 | 5 => Command::replace_orders(id, order(runtime, chance, at)?),
        6 => Command::clear_orders(id),
        7 => Command::remove_group(id, Sink::Deleted),
        8 => Command::split(id, vec![member]),
        9 => Command::merge(id, other?),
        10 => Command::transfer(member, other?),
        11 => Command::teleport(id, place(runtime, chance)),
        12 => Command::set_faction(id, one_of(chance, &FACTIONS)),
        13 if chance.happens(0.6) => Command::set_stance(id, any_stance(chance)),
        13 => Command::set_truce(id, seconds(chance)),
        14 => Command::add_member(id, NewMember::new("rifleman"), Source::Replacement),
        15 => Command::remove_member(member, Sink::Deleted),
        16 => Command::kill(member, None),
        17 => Command::set_leader(member),
        18 => Command::set_health(member, chance.fraction()),
        19 => Command::set_essential(member, true),
        20 => Command::add_vehicle(NewVehicle::new(
            &any(chance, world.vehicle_kinds().iter())?.name,
            at,
        )),
        21 => Command::remove_vehicle(vehicle?),
        22 => Command::destroy(vehicle?, None),
        23 => Command::set_damage(vehicle?, one_of(chance, Part::ALL), one_of(chance, &[0.5, 1.0])),
        24 => Command::set_fuel(vehicle?, one_of(chance, &[0.0, 0.001, 1.0])),
        25 | 26 => Command::mount(id, vehicle?),
        27 => Command::dismount(id),
        28 => Command::seat_member(member, vehicle.filter(|_| chance.happens(0.7))),
        29 => Command::seat_player(any(chance, world.players())?.id(), vehicle),
        30 => Command::set_relation("blue", "red", one_of(chance, &[-1.0, -1.0, 1.0])),
        31 => {
            Command::add_zone(Zone::new(place(runtime, chance), 200.0, [one_of(chance, Ban::ALL)]))
        }
        32 => Command::add_goods(id, "gold", 5),
        33 => Command::add_goods(vehicle.map_or(member.into(), Entity::from), "gold", 5),
        34 | 35 => {
            let loot = any(chance, world.loot())?;
            Command::move_goods(loot.holder, member, "gold", one_of(chance, &[1, 5]))
        }
        _ => Command::stimulate(Stimulus::new(one_of(chance, StimulusKind::ALL), at, 800.0)),
    })
}

/// Changes who should be real.
fn steer_spawning(runtime: &mut Runtime, chance: &mut Chance) -> Option<()> {
    let (group, key) = (any_group(runtime, chance)?, chance.between(0, KEYS - 1));
    let (at, importance) = (place(runtime, chance), one_of(chance, Importance::ALL));
    match chance.below(10) {
        0 | 1 => {
            let mut claim = Claim::new(group, key);
            claim.importance = importance;
            [claim.lasts, claim.patience] =
                [(); 2].map(|()| chance.happens(0.5).then(|| seconds(chance)));
            claim.members = chance.happens(0.3).then_some(2);
            runtime.claim(claim)
        }
        2 => runtime.release(group, key),
        3 => runtime.pin(group, chance.happens(0.6)),
        4 => runtime.dismiss(group),
        5 => {
            let mut terms = SpawnTerms::default();
            (terms.importance, terms.policy) = (importance, one_of(chance, Policy::ALL));
            terms.radius = chance.happens(0.3).then_some(2000.0);
            runtime.set_terms(group, terms)
        }
        6 => runtime.set_spawn_point(key, SpawnPoint::new(at, "red", [("sentry", 1.0)])),
        7 => runtime.set_marker(key, at, one_of(chance, &["KILLBOX 1km", ""])),
        8 => runtime.observer_died(ObserverId::new(1)?),
        _ => runtime.set_frame_rate(one_of(chance, &[10.0, 60.0, 60.0])),
    }
    .ok()
}

fn skip_stops(chance: &mut Chance) -> SkipStops {
    match chance.below(4) {
        0 => SkipStops::default()
            .at(EventPattern::new(one_of(chance, &["arrived", "fight_started"]))),
        1 => SkipStops::default().enemy_within(chance.range(50.0, 600.0)),
        _ => SkipStops::default(),
    }
}

pub(super) fn meddle(sandbox: &mut Sandbox, chance: &mut Chance) {
    let runtime = sandbox.runtime_mut();
    if chance.happens(0.08) {
        _ = super::knowledge::command(runtime, chance).map(|command| runtime.edit().apply(command));
    }
    let has_infected = runtime.hordes().is_some() || runtime.outbreak().is_some();
    match chance.below(if has_infected { 125 } else { 100 }) {
        100.. => _ = infected::meddle(runtime, chance),
        0..55 => _ = command(runtime, chance).map(|command| runtime.edit().apply(command)),
        55..65 => _ = add_group(runtime, chance),
        65..68 => _ = add_group(runtime, chance).map(|group| sandbox.hand_over(group)),
        68..85 => _ = steer_spawning(runtime, chance),
        85..92 => {
            let (key, values) = one_of(chance, LIVE);
            _ = runtime.set(key, one_of(chance, values));
        }
        92..95 => {
            _ = runtime.set("time.paused", one_of(chance, &["true", "false", "false", "false"]))
        }
        95..97 => _ = runtime.skip_until(seconds(chance), skip_stops(chance)),
        97 => ground::change_gates(runtime, chance),
        _ => ground::edit(runtime, chance),
    }
}

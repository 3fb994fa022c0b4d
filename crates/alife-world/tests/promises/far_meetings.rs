//! Meetings on a wide map, where most movers sleep most of the time, against a search of all pairs.

use std::collections::BTreeSet;

use alife_core::Chance;
use alife_world::*;

use crate::chaos::{self, Dice};
use crate::random_commands::for_seeds;

const SIZE: f64 = 40_000.0;
const SECONDS: u64 = 900;
const TEMPLATES: [&str; 9] =
    ["sentry", "sentry", "zombies", "tank", "convoy", "convoy", "helicopter", "plane", "missile"];
const SIDES: [&str; 3] = ["blue", "red", "green"];

fn wide_world(chance: &mut Chance) -> World {
    let mut definition = Definition::default();
    definition.maps = ["north", "south"].map(|name| MapDefinition::new(name, [SIZE; 2])).into();
    definition.sides = SIDES.map(SideDefinition::new).into();
    definition.sides[0].enemies.push("red".into());
    definition.sides[2].relations.insert("blue".into(), -1.0);
    let mut missile = VehicleDefinition::new("missile", "plane");
    (missile.force, missile.speed) = (Force::Air, 700.0);
    definition.vehicles.push(missile);
    definition.templates.push(TemplateDefinition::new("missile", &["crewman"], &["missile"]));
    definition.templates[2].meeting_range = Dice::pick(chance, &[None, Some(40.0), Some(700.0)]);
    definition.settings.speed = Dice::pick(chance, &[1.0, 2.0]);
    definition.settings.night_visibility = Dice::pick(chance, &[1.0, 0.3]);
    definition.settings.calendar.rate = 150.0;
    let mut world = World::new(&definition).unwrap();
    world.ask_for_routes();
    world
}

fn any_group(world: &World, chance: &mut Chance) -> Option<GroupId> {
    chance.pick(&world.groups().map(Group::id).collect::<Vec<_>>()).copied()
}

/// Anywhere, or more often near someone or ahead of them, so that meetings are common.
fn somewhere(world: &World, chance: &mut Chance) -> Place {
    let Some(near) = any_group(world, chance).filter(|_| chance.happens(0.7)) else {
        let map = MapId::new(Dice::pick(chance, &[1, 1, 1, 1, 2])).unwrap();
        return Place::new(map, [chance.range(0.0, SIZE), chance.range(0.0, SIZE)]);
    };
    let near = world.group(near).unwrap();
    let ahead = near.place().point + near.velocity() * chance.range(0.0, 40.0);
    let radius = Dice::pick(chance, &[300.0, 600.0, 4000.0]);
    let point = chance.point_within(ahead, radius);
    Place::new(near.place().map, [point.x.clamp(0.0, SIZE), point.y.clamp(0.0, SIZE)])
}

fn send(world: &mut World, group: GroupId, chance: &mut Chance) {
    let points = [(); 2].map(|()| somewhere(world, chance));
    let order = if chance.happens(0.3) { Order::patrol(points) } else { Order::move_to(points[0]) };
    world.edit().replace_orders(group, order.pace(Dice::pick(chance, Pace::ALL))).unwrap();
}

/// Adds a group, now and then with passengers of any side that were there first.
fn add(world: &mut World, chance: &mut Chance) {
    let at = somewhere(world, chance);
    let mut add = |template, chance: &mut Chance| {
        world.edit().add_group(NewGroup::new(template, Dice::pick(chance, &SIDES), at)).unwrap()
    };
    let rider = chance.happens(0.3).then(|| add("sentry", chance));
    let group = add(Dice::pick(chance, &TEMPLATES), chance);
    let vehicle = world.group(group).unwrap().vehicles().next().map(Vehicle::id);
    if let Some((rider, vehicle)) = rider.zip(vehicle) {
        _ = world.edit().mount(rider, vehicle);
    }
    if chance.happens(0.7) {
        send(world, group, chance);
    }
}

fn disturb(world: &mut World, chance: &mut Chance) {
    let (group, at) = (any_group(world, chance).unwrap(), somewhere(world, chance));
    match chance.below(16) {
        0 | 1 => add(world, chance),
        2 | 3 => world.edit().remove_group(group, Sink::Deleted).unwrap(),
        4 => _ = world.edit().teleport(group, at),
        5 => world.edit().clear_orders(group).unwrap(),
        6 => world.edit().set_faction(group, Dice::pick(chance, &SIDES)).unwrap(),
        7 => world.set_engaged(group, chance.happens(0.3)).unwrap(),
        8 => world.set_real(group, chance.happens(0.5)).unwrap(),
        9 => _ = world.edit().dismount(group),
        _ => send(world, group, chance),
    }
}

/// Real groups go where the host takes them, at up to twice their usual speed.
fn report_real_groups(world: &mut World, chance: &mut Chance) {
    for group in world.groups().filter(|g| g.is_real()).map(Group::id).collect::<Vec<_>>() {
        let view = world.group(group).unwrap();
        let (here, leader) = (view.place(), view.leader());
        let goal = view.goal().map_or(Point::new(SIZE / 2.0, SIZE / 2.0), |goal| goal.point);
        let stride = view.speed().max(4.0) * chance.range(0.0, 2.0);
        let share = (stride / here.point.distance(goal)).min(1.0);
        let pose = Place::new(here.map, here.point.lerp(goal, share)).into();
        match leader.vehicle().map(Vehicle::id) {
            Some(vehicle) => world.write_vehicle_pose(vehicle, pose).unwrap(),
            None => world.write_member_pose(leader.id(), pose).unwrap(),
        }
    }
}

fn play(chance: &mut Chance) -> [u64; 3] {
    let mut world = wide_world(chance);
    (0..70).for_each(|_| add(&mut world, chance));
    let (mut meetings, mut mover_seconds) = (0, 0);
    let ticks = Dice::pick(chance, &[1, 4]);
    for _ in 0..SECONDS {
        report_real_groups(&mut world, chance);
        for _ in 0..ticks {
            if chance.happens(0.5 / ticks as f64) {
                disturb(&mut world, chance);
            }
            world.start_orders();
            chaos::plan_routes(&mut world);
            world.advance(Span::from_millis(1000 / ticks));
        }
        chaos::check_meetings(&world);
        meetings += world.drain_events().filter(|(_, e)| matches!(e, Event::Met { .. })).count();
        mover_seconds += world.groups().filter(|g| g.velocity().length() > 0.0).count() as u64;
    }
    assert_eq!(world.audit(), Ok(()));
    [meetings as u64, world.counters().looks, mover_seconds]
}

#[test]
fn fast_and_slow_movers_on_long_legs_miss_no_meeting() {
    let [meetings, looks, mover_seconds] = for_seeds(30, play);
    assert!(looks < mover_seconds / 2, "{looks} looks in {mover_seconds}: too few slept");
    assert!(meetings > 150, "only {meetings} meetings for each seed");
}

/// Hundreds in one field, many on the very same spot, who mill about, disperse and come to rest.
fn throng(chance: &mut Chance) -> [u64; 1] {
    let mut world = wide_world(chance);
    let (centre, spread) = (Point::new(9000.0, 9000.0), Dice::pick(chance, &[30.0, 300.0, 700.0]));
    if chance.happens(0.5) {
        _ = world.edit().set_relation("red", "red", -1.0);
    }
    let mut at = centre;
    for _ in 0..400 {
        at = if chance.happens(0.7) { chance.point_within(centre, spread) } else { at };
        let new = NewGroup::new(Dice::pick(chance, &TEMPLATES), Dice::pick(chance, &SIDES), at);
        world.edit().add_group(new).unwrap();
    }
    for _ in 0..25 {
        (0..chance.below(60)).for_each(|_| disturb(&mut world, chance));
        report_real_groups(&mut world, chance);
        chaos::run(&mut world, 4);
    }
    [world.drain_events().filter(|(_, e)| matches!(e, Event::Met { .. })).count() as u64]
}

#[test]
fn a_crowd_misses_no_meeting() {
    let [meetings] = for_seeds(12, throng);
    assert!(meetings > 400, "only {meetings} meetings for each seed");
}

#[test]
#[should_panic(expected = "left: None")]
fn the_search_of_all_pairs_notices_a_meeting_that_was_missed() {
    let mut world = wide_world(&mut Chance::new(0));
    for side in ["blue", "red"] {
        world.edit().add_group(NewGroup::new("tank", side, [100.0, 100.0])).unwrap();
    }
    // No second has passed, so neither has looked.
    chaos::check_meetings(&world);
}

/// The groups that a search of all pairs would alert now, given those that are alerted already.
fn due_alerts(world: &World, alerted: &BTreeSet<GroupId>) -> BTreeSet<GroupId> {
    let waits =
        |it: &Group<'_>| !it.is_real() && it.contact().is_none() && !alerted.contains(&it.id());
    let is_near = |one: Group<'_>, other: Group<'_>| {
        let range = one.weapon_range().max(other.weapon_range());
        one.id() != other.id()
            && world.at_odds_with(one.side()).contains(other.side())
            && range > 0.0
            && one.place().distance(other.place()) <= range
    };
    let is_due = |one: &Group<'_>| world.groups().filter(waits).any(|other| is_near(*one, other));
    world.groups().filter(waits).filter(is_due).map(Group::id).collect()
}

fn arm(world: &mut World) {
    let mut ranges = WeaponRanges::default();
    ranges.classes = [300.0, 0.0, 600.0].into_iter().cycle().take(world.classes().len()).collect();
    ranges.vehicles = [600.0, 0.0, 1100.0, 2000.0, 4000.0].repeat(4);
    world.set_weapon_ranges(ranges);
}

fn play_with_weapons(chance: &mut Chance) -> [u64; 1] {
    let (mut world, mut alerted, mut alerts) = (wide_world(chance), BTreeSet::new(), 0);
    (0..40).for_each(|_| add(&mut world, chance));
    arm(&mut world);
    for second in 0..SECONDS / 2 {
        report_real_groups(&mut world, chance);
        disturb(&mut world, chance);
        // A group that is given back meets its enemies anew, which ends its alert.
        for (_, event) in world.drain_events() {
            if let Event::Taken { group, .. } | Event::Released { group, .. } = event {
                alerted.remove(&group);
            }
        }
        if let Some(&group) = chance.pick(&Vec::from_iter(alerted.clone())) {
            alerted.remove(&group);
            world.end_alert(group);
        }
        if second % 50 == 49 {
            let (durable, resume) = (world.durable_record(), world.resume_record());
            world = world.restore(&durable, Some(&resume), &record::Remap::default()).unwrap();
        }
        world.start_orders();
        chaos::plan_routes(&mut world);
        world.advance(Span::from_secs(1));
        chaos::check_meetings(&world);
        let raised: BTreeSet<_> = std::iter::from_fn(|| world.poll_alert()).collect();
        assert_eq!(raised, due_alerts(&world, &alerted), "at second {second}");
        alerts += raised.len() as u64;
        alerted.extend(raised);
    }
    assert_eq!(world.audit(), Ok(()));
    [alerts]
}

#[test]
fn every_pair_is_alerted_in_its_first_second_within_weapon_range() {
    let [alerts] = for_seeds(20, play_with_weapons);
    assert!(alerts > 50, "only {alerts} alerts for each seed");
}

#[test]
fn a_few_long_weapons_make_nobody_else_look_more() {
    let looks = |long_range: f64| {
        let mut world = wide_world(&mut Chance::new(1));
        let mut ranges = WeaponRanges::default();
        ranges.vehicles = vec![long_range; world.vehicle_kinds().len()];
        world.set_weapon_ranges(ranges);
        world.edit().add_group(NewGroup::new("tank", "blue", [30_000.0, 30_000.0])).unwrap();
        for (at, side) in (0..100).zip(["blue", "red"].into_iter().cycle()) {
            let start = Point::new(f64::from(at % 10), f64::from(at / 10)) * 1500.0;
            let group = world.edit().add_group(NewGroup::new("zombies", side, start)).unwrap();
            world
                .edit()
                .order(group, Order::patrol([start, start + Point::new(0.0, 200.0)]))
                .unwrap();
        }
        chaos::run(&mut world, 600);
        world.counters().looks
    };
    assert_eq!(looks(4000.0), looks(0.0));
}

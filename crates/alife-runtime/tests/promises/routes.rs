//! Groups on their routes, as the ground and their side's memory of it change.

use std::sync::Arc;

use alife_runtime::navigation::{Change, Edit, Shape};
use alife_runtime::terrain::{River, Road, RoadClass, Structure};
use alife_runtime::world::{FactionDefinition, Failure, Outcome};
use alife_runtime::*;

use crate::host::{Host, builder};

const WEST: [f64; 2] = [500.0, 2000.0];
const EAST: [f64; 2] = [3500.0, 2000.0];

/// Flat land 4 km square, cut in two by a strait if one is wanted.
fn land(strait: bool) -> Arc<Terrain> {
    let height =
        |cell: usize| if strait && (90..110).contains(&(cell % 200)) { -10.0 } else { 1.0 };
    Arc::new(
        Terrain::builder(200, 200, [20.0, 20.0], (0..200 * 200).map(height).collect())
            .build()
            .unwrap(),
    )
}

fn sent_east(host: &mut Host, template: &str, faction: &str) -> GroupId {
    let group = host.add(template, faction, WEST);
    host.runtime.edit().order(group, Order::move_to(EAST)).unwrap();
    host.run(1);
    group
}

fn outcomes(host: &Host) -> Vec<Outcome> {
    let ended = host.events.iter().filter_map(|event| match event {
        Event::World(WorldEvent::OrderEnded { outcome, .. }) => Some(*outcome),
        _ => None,
    });
    ended.collect()
}

fn furthest_from_the_line(host: &Host, group: GroupId) -> f64 {
    host.group(group)
        .waypoints()
        .iter()
        .map(|step| (step.place.point.y - WEST[1]).abs())
        .fold(0.0, f64::max)
}

#[test]
fn a_wall_replans_the_routes_that_it_breaks_and_no_others() {
    let mut host = Host::new(builder(land(false), &[]));
    let (blocked, clear) =
        (sent_east(&mut host, "sentry", "blue"), host.add("sentry", "blue", [500.0, 3800.0]));
    host.runtime.edit().order(clear, Order::move_to([3500.0, 3800.0])).unwrap();
    host.run(1);
    let wall = Shape::line([2000.0, 1500.0], [2000.0, 2500.0], 10.0);
    host.runtime.edit_terrain(Edit::new(MapId::FIRST, Change::Block, wall)).unwrap();
    host.run(1);
    assert_eq!(host.runtime.counters().routes.planned, 3);
    assert!(furthest_from_the_line(&host, blocked) > 490.0);
    host.run(4000);
    assert_eq!(outcomes(&host), [Outcome::Completed; 2]);
}

#[test]
fn clearing_orders_cancels_the_routes_that_wait() {
    let mut host = Host::new(builder(land(false), &["routes.budget=1"]));
    let groups = [(); 5].map(|()| host.add("sentry", "blue", WEST));
    groups
        .iter()
        .for_each(|group| _ = host.runtime.edit().order(*group, Order::move_to(EAST)).unwrap());
    host.tick();
    assert!(host.runtime.counters().route_backlog >= 4);
    groups.iter().for_each(|group| host.runtime.edit().clear_orders(*group).unwrap());
    host.tick();
    assert_eq!(host.runtime.counters().route_backlog, 0);
}

#[test]
fn infantry_cross_by_boat_if_their_faction_has_one_and_otherwise_stay_ashore_and_say_so() {
    let mut marines = FactionDefinition::new("marines", "blue");
    marines.boats = true;
    for (faction, policy, outcome) in [
        ("marines", "routes.crossing=auto", Outcome::Completed),
        ("blue", "routes.crossing=auto", Outcome::Failed(Failure::NoBoat)),
        ("blue", "routes.crossing=always", Outcome::Completed),
        ("marines", "routes.crossing=never", Outcome::Failed(Failure::NoBoat)),
    ] {
        let mut host = Host::new(builder(land(true), &[policy]).faction(marines.clone()));
        let group = sent_east(&mut host, "sentry", faction);
        host.run(4000);
        assert_eq!(outcomes(&host), [outcome], "{faction} {policy}");
        assert_eq!(host.group(group).place().point.x < 1800.0, outcome != Outcome::Completed);
    }
}

#[test]
fn infantry_in_a_boat_spawn_and_the_host_is_told_that_they_need_one() {
    let mut host = Host::new(builder(land(true), &["routes.crossing=always"]));
    let group = sent_east(&mut host, "sentry", "blue");
    while host.group(group).place().point.x < 1900.0 {
        host.run(5);
    }
    host.stand([2000.0, 1000.0]);
    host.run(5);
    assert_eq!(
        host.requests
            .iter()
            .filter(|request| matches!(request, Request::Spawn { ferried: true, .. }))
            .count(),
        2
    );
}

#[test]
fn an_unreachable_goal_moves_the_order_to_the_closest_point_and_says_so() {
    let mut host = Host::new(builder(land(true), &[]));
    let group = sent_east(&mut host, "tank", "blue");
    host.run(900);
    assert_eq!(outcomes(&host), [Outcome::Closest]);
    assert!((1700.0..1810.0).contains(&host.group(group).place().point.x));
}

#[test]
fn a_side_goes_wide_of_where_it_lost_a_group_even_after_a_restart() {
    let mut host = Host::new(builder(land(false), &["routes.memory=high"]));
    let patrol = host.add("sentry", "blue", [2000.0, 2000.0]);
    host.members(patrol)
        .into_iter()
        .for_each(|member| host.runtime.edit().kill(member, None).unwrap());
    host.tick();
    let save = host.runtime.snapshot().unwrap().to_bytes().unwrap();
    host.runtime.load(&save, &LoadOptions::restart()).unwrap();
    let relief = sent_east(&mut host, "sentry", "blue");
    let route = [host.group(relief).place()]
        .into_iter()
        .chain(host.group(relief).waypoints().iter().map(|step| step.place));
    let route: Vec<_> = route.map(|place| place.point).collect();
    let gaps =
        route.windows(2).map(|leg| Point::new(2000.0, 2000.0).distance_to_segment(leg[0], leg[1]));
    assert!(gaps.fold(f64::INFINITY, f64::min) > 200.0, "{route:?}");
    assert_eq!(host.runtime.navigation().danger(1, [2000.0, 2000.0]), 0.0, "red remembers nothing");
}

#[test]
fn a_real_group_with_no_headway_gets_a_detour_and_keeps_its_orders() {
    let mut host = Host::new(builder(land(false), &["routes.memory=low"]));
    host.stand([100.0, 2000.0]);
    let group = sent_east(&mut host, "tank", "blue");
    host.run(80);
    assert_eq!(
        (host.runtime.navigation().obstacles().len(), host.runtime.counters().routes.planned),
        (0, 1)
    );
    host.run(20);
    assert_eq!(
        (host.runtime.navigation().obstacles().len(), host.runtime.counters().routes.planned),
        (1, 2)
    );
    assert!(outcomes(&host).is_empty() && host.group(group).waypoints().len() > 1);
}

#[test]
fn with_pathfinding_off_groups_go_in_straight_lines() {
    let mut host = Host::new(builder(land(true), &["routes.pathfinding=false"]));
    let group = sent_east(&mut host, "tank", "blue");
    assert_eq!(
        host.group(group).waypoints().iter().map(|step| step.place).collect::<Vec<_>>(),
        [EAST.into()]
    );
}

#[test]
fn civilians_and_real_groups_get_a_boat_whatever_their_faction_has() {
    let mut townsfolk = FactionDefinition::new("townsfolk", "blue");
    townsfolk.civilian = true;
    let mut host = Host::new(builder(land(true), &[]).faction(townsfolk));
    let civilians = sent_east(&mut host, "civilians", "townsfolk");
    assert_eq!(host.group(civilians).waypoints().last().unwrap().place, EAST.into());

    let soldiers = host.add("sentry", "blue", WEST);
    host.runtime.pin(soldiers, true).unwrap();
    host.run(3);
    host.runtime.edit().order(soldiers, Order::move_to(EAST)).unwrap();
    host.run(1);
    assert_eq!(host.group(soldiers).waypoints().last().unwrap().place, EAST.into());
}

#[test]
fn a_blown_bridge_sends_a_column_round_by_the_next() {
    let bridge = |north| {
        Road::new(RoadClass::Main, [[1900.0, north], [2100.0, north]]).on(Structure::Bridge)
    };
    let terrain = Terrain::builder(200, 200, [20.0, 20.0], vec![1.0; 200 * 200])
        .river(River::new(60.0, 4.0, [[2000.0, 0.0], [2000.0, 4000.0]]))
        .road(bridge(2000.0))
        .road(bridge(3000.0));
    let mut host = Host::new(builder(Arc::new(terrain.build().unwrap()), &[]));
    let group = sent_east(&mut host, "tank", "blue");
    assert!(furthest_from_the_line(&host, group) < 100.0);
    let blast = Shape::circle([2000.0, 2000.0], 80.0);
    host.runtime.edit_terrain(Edit::new(MapId::FIRST, Change::DestroyBridge, blast)).unwrap();
    host.run(1);
    assert!(furthest_from_the_line(&host, group) > 950.0);
    host.run(1200);
    assert_eq!(outcomes(&host), [Outcome::Completed]);
}

//! Hundreds of gates and maps: the choice stays right, and its work stays small.

use alife_core::Chance;
use alife_navigation::{Gate, MapId, Outcome, Place, Reason, Span};

use crate::*;

const SIDE: f64 = 8000.0;

fn anywhere(chance: &mut Chance, map: usize) -> Place {
    Place::new(MapId::from_index(map).unwrap(), [(); 2].map(|()| chance.range(0.0, SIDE)))
}

fn open_world(maps: usize, gates: &[Gate], pairs: &[(&str, &str)]) -> Navigation {
    let builder = Navigation::builder().settings(settings(pairs));
    let builder = (0..maps).fold(builder, |all, _| all.map(Map::open(SIDE, SIDE)));
    gates.iter().cloned().fold(builder, |all, gate| all.gate(gate)).build().unwrap()
}

/// Gates between any two maps, or within one. A fifth are one way.
fn any_gates(chance: &mut Chance, maps: usize, count: usize) -> Vec<Gate> {
    let gate = |_| {
        let [from, to] = [(); 2].map(|()| {
            let map = chance.below(maps as u64) as usize;
            anywhere(chance, map)
        });
        let gate = Gate::new(from, to, Span::from_secs(chance.below(300)));
        if chance.below(5) == 0 { gate.one_way() } else { gate }
    };
    (0..count).map(gate).collect()
}

fn between_two_maps(count: usize) -> Vec<Gate> {
    let mut chance = Chance::new(3);
    let gate =
        |_| Gate::new(anywhere(&mut chance, 0), anywhere(&mut chance, 1), Span::from_secs(60));
    (0..count).map(gate).collect()
}

/// The least cost from a start to a goal by each count of gates, found by trying every pair of ends.
fn least_costs(
    passes: &[(Place, Place, f64)],
    [from, to]: [Place; 2],
    per_metre: f64,
) -> impl Iterator<Item = f64> {
    let walk = move |exits: &[(Place, f64)], to: Place| {
        let costs = exits.iter().map(|(exit, cost)| cost + exit.distance(to) * per_metre);
        costs.fold(f64::INFINITY, f64::min)
    };
    let rounds = std::iter::successors(Some(vec![(from, 0.0)]), move |exits| {
        let onward = passes.iter().map(|(near, far, cost)| (*far, walk(exits, *near) + cost));
        Some(onward.chain([(from, 0.0)]).collect())
    });
    rounds.map(move |exits| walk(&exits, to))
}

/// How many times the least time the routes of some trips take, at worst.
fn worst_choice(maps: usize, gates: &[Gate], chance: &mut Chance) -> f64 {
    let navigation = open_world(maps, gates, &[]);
    let speed = navigation.mode(FOOT).unwrap().speed / 1.5;
    let mut passes = Vec::new();
    for Gate { ends: [one, other], time, one_way, .. } in gates {
        passes.push((*one, *other, time.as_secs_f64()));
        passes.extend((!one_way).then_some((*other, *one, time.as_secs_f64())));
    }
    let mut worst = 1.0_f64;
    for _ in 0..12 {
        let ends = [(); 2].map(|()| chance.below(maps as u64) as usize);
        let ends = ends.map(|map| anywhere(chance, map));
        let request = Request::new(FOOT, ends[0], ends[1]);
        let route = navigation.route(request).unwrap();
        let least = least_costs(&passes, ends, 1.0 / speed).nth(24).unwrap();
        assert_eq!(route.outcome() == Outcome::Reached, least.is_finite(), "{request:?}");
        assert_eq!(navigation.is_reachable(request), least.is_finite(), "{request:?}");
        if least.is_finite() {
            worst = worst.max(route.seconds(speed) / least);
        }
    }
    worst
}

fn work_of(navigation: &mut Navigation, trips: impl Iterator<Item = [Place; 2]>) -> u64 {
    for [from, to] in trips {
        navigation.request(0, Request::new(FOOT, from, to)).unwrap();
    }
    drain(navigation);
    navigation.counters().work
}

#[test]
fn among_few_gates_to_a_map_the_quickest_are_chosen_whatever_the_branches_and_loops() {
    for seed in 0..60 {
        let mut chance = Chance::new(seed);
        let gates = any_gates(&mut chance, 12, 8 + seed as usize / 4);
        assert!(worst_choice(12, &gates, &mut chance) < 1.0 + 1e-6, "seed {seed}");
    }
}

#[test]
fn among_hundreds_of_gates_the_choice_is_within_a_fiftieth_of_the_quickest() {
    let mut chance = Chance::new(1);
    let scattered = any_gates(&mut chance, 3, 200);
    let moved = |spot: &dyn Fn(Point) -> Point| {
        let mut gates = scattered.clone();
        gates.iter_mut().flat_map(|it| &mut it.ends).for_each(|end| end.point = spot(end.point));
        gates
    };
    let along_a_border = moved(&|at| Point::new(0.0, at.y));
    let on_nine_spots = moved(&|at| Point::new(at.x - at.x % 3000.0, at.y - at.y % 3000.0));
    for gates in [scattered, along_a_border, on_nine_spots] {
        let worst = worst_choice(3, &gates, &mut chance);
        assert!(worst < 1.02, "{worst}");
    }
}

#[test]
fn ten_times_the_gates_cost_at_most_fifteen_times_the_work() {
    let [few, many] = [200, 2000].map(|count| {
        let mut chance = Chance::new(2);
        let trips = (0..40).map(|n| [0, n % 2].map(|map| anywhere(&mut chance, map)));
        work_of(&mut open_world(2, &between_two_maps(count), &[]), trips)
    });
    assert!(many <= 15 * few, "{few} and {many}");
}

#[test]
fn houses_with_one_door_add_no_work_to_any_trip() {
    let [few, many] = [10, 1000].map(|houses| {
        let mut chance = Chance::new(2);
        let door =
            |house| Gate::new(anywhere(&mut chance, 0), anywhere(&mut chance, house), Span::ZERO);
        let doors: Vec<_> = (1..=houses).map(door).collect();
        let mut chance = Chance::new(4);
        let trips = [[0, 0], [0, 3], [5, 0], [2, 7], [9, 9]].into_iter();
        let trips = trips.map(|maps| maps.map(|map| anywhere(&mut chance, map)));
        work_of(&mut open_world(houses + 1, &doors, &[]), trips)
    });
    assert_eq!(few, many);
}

#[test]
fn the_choice_of_gates_keeps_to_the_budget_and_survives_a_save_midway() {
    let mut navigation = open_world(2, &between_two_maps(1000), &[("budget", "1000")]);
    let (mut twin, mut chance) = (navigation.clone(), Chance::new(5));
    let request = Request::new(FOOT, anywhere(&mut chance, 0), anywhere(&mut chance, 1));
    navigation.request(1, request).unwrap();
    let mut ticks = 0;
    while navigation.backlog() > 0 {
        twin.restore(&navigation.durable_record(), Some(&navigation.resume_record())).unwrap();
        let work = navigation.advance(WorldTime::ZERO);
        assert!(work <= 1200 && work == twin.advance(WorldTime::ZERO), "{work}");
        ticks += 1;
    }
    assert!(ticks > 5, "{ticks}");
    let expected = vec![(1, navigation.route(request).unwrap())];
    assert_eq!([polled(&mut navigation), polled(&mut twin)], [expected.clone(), expected]);
}

#[test]
fn a_goal_that_no_gate_leads_to_is_neared_from_the_closest_bank() {
    let beyond = divided().river(River::new(40.0, 3.0, [[1600.0, 0.0], [1600.0, 2000.0]]));
    let on = |map, at: [f64; 2]| Place::new(MapId::from_index(map).unwrap(), at);
    let gate = |x, seconds| Gate::new(on(0, [5.0; 2]), on(1, [x, 500.0]), Span::from_secs(seconds));
    let maps = Navigation::builder().map(Map::open(10.0, 10.0)).map(beyond.build().unwrap());
    let navigation = maps.gate(gate(500.0, 1)).gate(gate(1300.0, 900)).build().unwrap();
    let route = checked(&navigation, Request::new(FOOT, [1.0; 2], on(1, [1900.0, 500.0])));
    assert_eq!(route.outcome(), Outcome::Closest(Reason::NoBoat));
    assert!((1500.0..1580.0).contains(&route.end().point.x), "{:?}", route.end());
}

#[test]
fn distances_through_three_gates_are_the_least_and_each_exit_is_visited_once() {
    for (maps, count, tolerance) in [(12, 14, 1e-9), (12, 40, 1e-9), (3, 200, 0.02)] {
        let mut chance = Chance::new(count as u64);
        let gates = any_gates(&mut chance, maps, count);
        let navigation = open_world(maps, &gates, &[]);
        let outward = gates.iter().map(|gate| gate.ends).filter(|[a, b]| a.map != b.map);
        let passes: Vec<_> = outward.flat_map(|[a, b]| [(a, b, 0.0), (b, a, 0.0)]).collect();
        for trip in 0..60 {
            let from = anywhere(&mut chance, trip % maps);
            let other = (trip + 1 + chance.below(maps as u64 - 1) as usize) % maps;
            let to = anywhere(&mut chance, other);
            let least = least_costs(&passes, [from, to], 1.0).nth(3).unwrap();
            let (mut by_exits, mut visits) = (f64::INFINITY, 0);
            navigation.exits(from, 1e6, 3, &mut |exit, metres| {
                by_exits = by_exits.min(metres + exit.distance(to));
                visits += 1;
            });
            for found in [by_exits, navigation.distance_through_gates(from, to, 3)] {
                assert!(
                    found == least || (found / least - 1.0).abs() < tolerance,
                    "{found} {least}"
                );
            }
            assert!(visits <= passes.len());
        }
    }
}

#[test]
fn the_nearest_exits_are_the_first_few_on_each_map() {
    let mut chance = Chance::new(3);
    let gate = |_| Gate::new(anywhere(&mut chance, 0), anywhere(&mut chance, 1), Span::ZERO);
    let navigation = open_world(2, &(0..300).map(gate).collect::<Vec<_>>(), &[]);
    let from = anywhere(&mut chance, 0);
    let (mut all, mut nearest) = (Vec::new(), Vec::new());
    navigation.exits(from, 1e6, 1, &mut |exit, metres| all.push((exit, metres)));
    navigation.nearest_exits(from, 1e6, 1, 10, &mut |exit, metres| nearest.push((exit, metres)));
    assert_eq!((all.len(), &nearest[..]), (300, &all[..10]));
    let mut on_each = [0; 2];
    navigation.nearest_exits(from, 1e6, 3, 10, &mut |exit, _| on_each[exit.map.index()] += 1);
    assert_eq!(on_each, [10, 10]);
}

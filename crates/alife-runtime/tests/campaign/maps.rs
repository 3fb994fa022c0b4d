use alife_runtime::world::{Activity, Failure, Outcome, Sides};
use alife_runtime::*;

use crate::game::*;

const DOOR: [f64; 2] = [6000.0, 6000.0];
const ROOMS: [[f64; 2]; 3] = [[2.0, 2.0], [42.0, 2.0], [42.0, 32.0]];

fn with_bunker(gate: fn(Gate) -> Gate) -> Game {
    let gate = gate(Gate::new(DOOR, on(2, ROOMS[0]), Span::from_secs(30)));
    Game::new(war(field(), &[]).map("bunker", Map::places(ROOMS, [[0, 1], [1, 2]])).gate(gate))
}

#[test]
fn a_group_routes_through_a_gate_and_along_an_interiors_links_in_the_time_that_they_take() {
    let mut game = with_bunker(|gate| gate);
    let squad = game.put("sentry", "blue", [5860.0, 6000.0]);
    game.send(squad, on(2, ROOMS[2]));
    game.run(129);
    assert_eq!(game.group(squad).place(), DOOR.into());
    game.run(50);
    assert_eq!((game.group(squad).place().point.x, game.outcomes(squad)), (42.0, vec![]));
    game.run(3);
    assert_eq!(
        (game.group(squad).place(), game.outcomes(squad)),
        (on(2, ROOMS[2]), vec![Outcome::Completed])
    );
}

#[test]
fn a_gate_admits_only_its_own_ways_of_moving_and_reachability_says_so() {
    let mut game = with_bunker(|gate| gate.only(["foot"]));
    let [squad, tank] =
        ["sentry", "tank"].map(|template| game.put(template, "blue", [5900.0, 6000.0]));
    let reach = [squad, tank].map(|group| game.runtime.senses().can_reach(group, on(2, ROOMS[2])));
    assert_eq!(reach, [true, false]);
    game.send(tank, on(2, ROOMS[2]));
    game.run(60);
    assert_eq!(game.outcomes(tank), [Outcome::Failed(Failure::Unreachable)]);
}

#[test]
fn passengers_cross_with_their_carrier() {
    let gate = Gate::new(DOOR, on(2, [100.0, 100.0]), Span::from_secs(30));
    let mut game = Game::new(war(field(), &[]).map("second", field()).gate(gate));
    let [convoy, squad] = ["convoy", "rifle-squad"].map(|t| game.put(t, "blue", [5000.0, 6000.0]));
    let truck = game.group(convoy).vehicles().last().unwrap().id();
    game.runtime.edit().mount(squad, truck).unwrap();
    game.send(convoy, on(2, [900.0, 100.0]));
    game.runtime.edit().order(convoy, Order::unload()).unwrap();
    game.skip(Span::from_mins(10));
    assert_eq!(
        (game.group(squad).place(), game.group(squad).activity()),
        (on(2, [900.0, 100.0]), Activity::Idle)
    );
}

#[test]
fn a_claim_passes_through_a_gate_by_distance() {
    let mut game = with_bunker(|gate| gate);
    let [near, deep] = [0, 2].map(|room| game.put("sentry", "blue", on(2, ROOMS[room])));
    for (metres, real) in
        [(1510.0, [false, false]), (1480.0, [true, false]), (1400.0, [true, true])]
    {
        game.watch_from([DOOR[0] + metres, DOOR[1]]);
        game.run(10);
        assert_eq!([near, deep].map(|group| game.group(group).is_real()), real, "at {metres} m");
    }
}

#[test]
fn noise_can_follow_a_gate_but_nothing_is_seen_or_fought_across_maps() {
    let mut game = with_bunker(|gate| gate);
    let (above, below) =
        (game.put("sentry", "blue", DOOR), game.put("sentry", "red", on(2, ROOMS[0])));
    game.run(30);
    assert!(game.group(above).contact().is_none() && game.group(below).contact().is_none());
    assert_eq!(game.runtime.totals().fights_started, 0);
    assert!(!game.runtime.line_of_sight(DOOR, on(2, ROOMS[0])));
    let mut heard = Vec::new();
    for range in [99.0, 101.0] {
        game.runtime
            .senses()
            .exits([6100.0, 6000.0].into(), range, &mut |at, far| heard.push((at, far)));
    }
    assert_eq!(heard, [(on(2, ROOMS[0]), 100.0)]);
}

#[test]
fn two_thousand_groups_find_their_way_across_thirty_maps() {
    let side = 3000.0;
    let mut builder = war(Map::open(side, side), &["time.tick=250ms"]);
    for map in 2..=30 {
        builder = builder.map(format!("map {map}"), Map::open(side, side));
    }
    // Six maps by five, each joined to the next one east and north.
    for map in 1..=30 {
        let minute = Span::from_mins(1);
        if map % 6 != 0 {
            builder = builder.gate(Gate::new(
                on(map, [2990.0, 1500.0]),
                on(map + 1, [10.0, 1500.0]),
                minute,
            ));
        }
        if map <= 24 {
            builder = builder.gate(Gate::new(
                on(map, [1500.0, 2990.0]),
                on(map + 6, [1500.0, 10.0]),
                minute,
            ));
        }
    }
    let (mut game, mut chance) = (Game::new(builder), Chance::new(5));
    let mut anywhere =
        || on(chance.between(1, 30) as u16, [(); 2].map(|()| chance.range(0.0, side)));
    let trips: Vec<_> = (0..2000)
        .map(|n| (game.put(["fire-team", "convoy"][n % 2], "blue", anywhere()), anywhere()))
        .collect();
    trips.iter().for_each(|(group, goal)| game.send(*group, *goal));
    game.skip(Span::from_hours(8));
    for (group, goal) in trips {
        assert_eq!(game.group(group).place(), goal);
    }
    assert_eq!(game.runtime.world().census(Sides::ALL).members, 8000);
}

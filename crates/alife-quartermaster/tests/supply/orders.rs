//! The four orders, with parties that are virtual, real, or change on the way.

use alife_runtime::world::Outcome;
use alife_runtime::*;
use alife_sandbox::Faults;

use crate::game::*;

/// Which of two groups the host has at a second: neither, one, the other, both, or each now and then.
const REAL: [fn(u64) -> [bool; 2]; 5] = [
    |_| [false, false],
    |_| [true, false],
    |_| [false, true],
    |_| [true, true],
    |second| [second / 17 % 2 == 0, second / 29 % 2 == 1],
];

/// Runs until an order ends, while the host takes and gives back two groups.
#[track_caller]
fn play(
    game: &mut Game,
    groups: [GroupId; 2],
    order: Order,
    real: fn(u64) -> [bool; 2],
) -> Option<Outcome> {
    game.sandbox.set_faults(Faults::default()).unwrap();
    let (order, mut was) = (game.edit().order(groups[0], order).unwrap(), [false; 2]);
    for second in 0..1500 {
        for ((group, is), was) in groups.into_iter().zip(real(second)).zip(was) {
            if is && !was {
                game.runtime().pin(group, true).unwrap();
            } else if was && !is {
                game.runtime().dismiss(group).unwrap();
            }
        }
        was = real(second);
        game.run(1);
        if game.outcome(order).is_some() {
            break;
        }
    }
    game.outcome(order)
}

#[test]
fn a_group_is_transported_by_truck_boat_or_helicopter() {
    let folder = strait();
    let journeys = [
        ("convoy", [200.0, 200.0], [300.0, 1800.0], Outcome::Completed),
        ("patrol-boat", [3000.0, 300.0], [4560.0, 1500.0], Outcome::Completed),
        ("helicopter", [5500.0, 300.0], [5000.0, 1500.0], Outcome::Completed),
        // It sets them down on the nearest land.
        ("helicopter", [200.0, 200.0], [4300.0, 1500.0], Outcome::Closest),
    ];
    for (template, from, to, expected) in journeys {
        for (number, real) in REAL.into_iter().enumerate() {
            let mut game = Game::of(&on_strait(&folder, ""));
            let groups =
                [game.put(template, "blue", from), game.put("fire-team", "blue", [1300.0, 1000.0])];
            let outcome = play(&mut game, groups, Order::transport(groups[1], to), real);
            assert_eq!(outcome, Some(expected), "{template}, case {number}");
            game.run(30);
            let team = game.world().group(groups[1]).unwrap();
            assert!(
                team.carrier().is_none() && team.place().distance(to.into()) < 300.0,
                "{template}, case {number}"
            );
        }
    }
}

#[test]
fn goods_are_loaded_and_delivered_and_a_leader_is_followed() {
    let folder = strait();
    for (number, real) in REAL.into_iter().enumerate() {
        let depot = site("Depot", [300, 300], "stock = { salt = 90 }");
        let mut game = Game::of(&on_strait(&folder, &depot));
        let groups = [
            game.put("convoy", "blue", [1200.0, 300.0]),
            game.put("fire-team", "blue", [300.0, 1000.0]),
        ];
        game.edit().order(groups[1], Order::patrol([[300.0, 1000.0], [300.0, 1900.0]])).unwrap();
        let follow = Order::follow(groups[1]).limit(Span::from_mins(4));
        for order in [Order::load(game.site("Depot")), Order::deliver(groups[1]), follow] {
            let outcome = play(&mut game, groups, order.clone(), real);
            assert_eq!(outcome, Some(Outcome::Completed), "{order:?}, case {number}");
        }
        assert_eq!(game.world().goods_count(groups[1], "salt"), 90);
    }
}

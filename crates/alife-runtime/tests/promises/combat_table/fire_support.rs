//! The rows on guns and jets.

use alife_runtime::world::{Diversion, Stance};
use alife_runtime::*;
use alife_support::Support;

use super::Row;
use crate::host::{Host, builder};

const SEEDS: u64 = 50;
const SQUAD: [f64; 2] = [6000.0, 1000.0];

/// In how many games in a hundred a gun that stands here drives off a squad, or wipes it out.
fn drives_off_the_squad(gun_at: [f64; 2], has_spotter: bool) -> u64 {
    let wins = |seed: &u64| {
        let builder = builder(Map::open(8000.0, 2000.0), &["time.tick=250ms"]).seed(*seed);
        let mut runtime = builder.behaviour(Support::default()).build().unwrap();
        let gun = NewGroup::new("artillery", "blue", gun_at).role(Support::ROLE);
        let gun = runtime.edit().add_group(gun).unwrap();
        let squad = runtime.edit().add_group(NewGroup::new("rifle-squad", "red", SQUAD)).unwrap();
        if has_spotter {
            let spotter = NewGroup::new("sentry", "blue", [5600.0, 1000.0]).stance(Stance::Ambush);
            runtime.edit().add_group(spotter).unwrap();
        }
        runtime.advance(Span::from_mins(10));
        let beaten = |(_, event)| match event {
            Event::World(
                WorldEvent::Diverted { group, reason: Diversion::Rout, .. }
                | WorldEvent::GroupGone { group, .. },
            ) => [gun, squad].contains(&group).then_some(group),
            _ => None,
        };
        std::iter::from_fn(|| runtime.poll_event()).find_map(beaten) == Some(squad)
    };
    (0..SEEDS).filter(wins).count() as u64 * 100 / SEEDS
}

/// A jet's least speed, and the lowest that it has at any tick of some orders, fights and waits.
fn speeds_of_a_jet() -> (f64, f64) {
    let mut host = Host::field(&["spawn.max_groups=1", "spawn.air_defence.enabled=false"]);
    let real = host.add("rifle-squad", "red", [14_000.0, 10_000.0]);
    host.runtime.pin(real, true).unwrap();
    let squad = host.add("rifle-squad", "red", [8000.0, 10_000.0]);
    let jet = host.add("plane", "blue", Pose::new([4000.0, 10_000.0], 1000.0, 90.0));
    let (least, mut lowest) = (host.group(jet).least_speed(), f64::INFINITY);
    let orders = [
        Order::move_to([8000.0, 10_000.0]).pace(world::Pace::Slow),
        Order::hold(Span::from_secs(40)),
        Order::chase(squad, Span::from_secs(60)),
        Order::move_to([14_000.0, 10_000.0]),
        Order::patrol([[14_000.0, 10_000.0], [14_100.0, 10_000.0]]),
        Order::strike([8000.0, 10_000.0], 2),
    ];
    for order in orders {
        host.runtime.edit().replace_orders(jet, order).unwrap();
        for _ in 0..90 * 40 {
            host.tick();
            lowest = lowest.min(host.group(jet).velocity().length());
        }
    }
    assert!(host.count(|event| matches!(event, Event::FightStarted { .. })) > 0);
    (least, lowest)
}

pub(super) fn rows() -> Vec<Row> {
    let face_to_face = drives_off_the_squad([5800.0, 1000.0], false);
    let [blind, spotted] = [false, true].map(|it| drives_off_the_squad([1000.0, 1000.0], it));
    let (least, lowest) = speeds_of_a_jet();
    vec![
        Row::new(
            "A gun meets a squad face to face, at 200 m",
            "usually loses",
            format!("wins {face_to_face}%"),
            face_to_face < 50,
        ),
        Row::new(
            "The same gun, 5 km from that squad in the open",
            "drives it off only with a spotter",
            format!("{spotted}% with one, {blind}% without"),
            spotted >= 90 && blind == 0,
        ),
        Row::new(
            "A jet moves, holds, chases, fights, passes a real enemy and strikes",
            &format!("never flies below {least:.0} m/s"),
            format!("at least {lowest:.0} m/s"),
            lowest >= least,
        ),
    ]
}

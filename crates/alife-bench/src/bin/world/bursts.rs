//! The worst tick, and how long the backlog lasts, when everything happens at once.

use alife_bench::{Case, Report, timed};
use alife_runtime::{Chance, NewGroup, Observer, ObserverId, ObserverKind, Order, Point, Stage};

use crate::game::{Game, TICKS_A_SECOND};

const CROWD: usize = 5000;

/// Runs for two seconds, and on until `busy` is false.
fn ride_out(name: &str, game: &mut Game, busy: impl Fn(&Game) -> bool) -> Case {
    let (mut ticks, mut worst, mut most_work) = (0, 0.0, 0.0);
    while ticks < 2 * TICKS_A_SECOND || (busy(game) && ticks < 3600 * TICKS_A_SECOND) {
        let work = game.work();
        worst = timed(|| game.tick(|_, _| {})).0.max(worst);
        most_work = (game.work() - work).max(most_work);
        ticks += 1;
    }
    Case::new(name, worst)
        .figure("most_work_in_a_tick", most_work)
        .figure("clears_in_s", ticks as f64 / TICKS_A_SECOND as f64)
}

fn gather(game: &mut Game, centre: Point, sides: &[&str]) {
    let mut chance = Chance::new(2);
    for side in sides.iter().cycle().take(CROWD) {
        let new = NewGroup::new("rifle-squad", *side, chance.point_within(centre, 200.0));
        game.runtime.edit().add_group(new).expect("a place on the map");
    }
}

pub fn run(report: &mut Report) {
    if !report.wants("burst") {
        return;
    }
    let mut game = Game::continent(100_000, &[]);
    game.settle(10);
    let world = game.runtime.world();
    let groups: Vec<_> = world.groups().map(|group| (group.id(), group.place().point)).collect();
    let (quiet, side) = world
        .groups()
        .nth(500)
        .map(|group| (group.place().point, world.side_name(group.side()).to_owned()))
        .expect("a group");

    let mut chance = Chance::new(1);
    for (group, at) in &groups {
        // The few goals that fall far off the map are refused.
        _ = game
            .runtime
            .edit()
            .replace_orders(*group, Order::move_to(chance.point_within(*at, 2000.0)));
    }
    report.add(ride_out("burst-new-orders-100k", &mut game, Game::has_backlog));

    gather(&mut game, quiet, &[&side]);
    game.run(2);
    let visitor =
        Observer::new(ObserverId::new(1000).expect("a small id"), ObserverKind::Foot, quiet);
    game.runtime.observe(visitor).expect("a place on the map");
    report.add(ride_out("burst-teleport", &mut game, |game| {
        game.runtime.spawner().count(Stage::Spawning) > 8
    }));
    game.runtime.remove_observer(visitor.id).expect("the visitor");

    let field = groups[groups.len() / 2].1;
    gather(&mut game, field, &["blue", "red"]);
    let rages = |game: &Game| {
        game.runtime.fights().any(|fight| fight.place().point.distance(field) < 200.0)
    };
    report.add(ride_out("burst-5000-meet", &mut game, rages));
}

//! The worst tick, and how long the backlog lasts, when everything happens at once.

use alife_bench::{Case, timed};
use alife_runtime::{
    Chance, Counters, NewGroup, Observer, ObserverId, ObserverKind, Order, Point, Stage,
};

use crate::game::{Game, TICKS_A_SECOND};

const CROWD: usize = 5000;
/// A backlog is given up on after so many ticks.
const MOST_TICKS: u32 = 120 * TICKS_A_SECOND as u32;

/// Runs for so many seconds, and on until `busy` is false. The first tick is given apart, since it
/// passes on the events of the commands that made the burst. A battle's backlog comes back each
/// second, so the longest one is given.
fn ride_out(name: &str, game: &mut Game, seconds: u64, busy: impl Fn(&Game) -> bool) -> Case {
    let settings = game.runtime.settings();
    let budgets = [settings.world.orders_per_tick, settings.routes.budget, settings.fights.budget];
    let spent =
        |counters: Counters| [counters.world.orders, counters.routes.work, counters.fight_work];
    let (mut times, mut busy_for, mut longest, mut fullest) = (Vec::new(), 0, 0, 0.0_f64);
    let mut before = spent(game.runtime.counters());
    while times.len() < (seconds * TICKS_A_SECOND) as usize || (1..MOST_TICKS).contains(&busy_for) {
        times.push(timed(|| game.tick(|_, _| {})).0);
        let after = spent(game.runtime.counters());
        for system in 0..budgets.len() {
            fullest =
                fullest.max((after[system] - before[system]) as f64 / f64::from(budgets[system]));
        }
        before = after;
        busy_for = if busy(game) { busy_for + 1 } else { 0 };
        longest = longest.max(busy_for);
    }
    let worst = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
    Case::new(name, worst(&times))
        .figure("worst_after_the_first_ms", worst(&times[1..]) / 1e6)
        .figure("most_of_a_budget", fullest)
        .figure("clears_in_s", f64::from(longest) / TICKS_A_SECOND as f64)
}

fn gather(game: &mut Game, centre: Point, sides: &[&str]) {
    let mut chance = Chance::new(2);
    for side in sides.iter().cycle().take(CROWD) {
        let new = NewGroup::new("rifle-squad", *side, chance.point_within(centre, 200.0));
        game.runtime.edit().add_group(new).expect("a place on the map");
    }
}

/// Where some group is, and its side.
fn somewhere(game: &Game, number: usize) -> (Point, String) {
    let world = game.runtime.world();
    let group = world.groups().nth(number).expect("a group");
    (group.place().point, world.side_name(group.side()).to_owned())
}

fn teleport(name: &str, game: &mut Game) -> Case {
    let (crowd, side) = somewhere(game, 500);
    gather(game, crowd, &[&side]);
    game.run(1);
    let id = ObserverId::new(1000).expect("a small id");
    game.runtime.observe(Observer::new(id, ObserverKind::Foot, crowd)).expect("a place on the map");
    let spawns = |game: &Game| game.runtime.spawner().count(Stage::Spawning) > 8;
    let case = ride_out(&format!("{name}-teleport"), game, 5, spawns);
    game.runtime.remove_observer(id).expect("the visitor");
    case
}

fn new_orders(name: &str, game: &mut Game) -> Case {
    let groups = game.runtime.world().groups().map(|group| (group.id(), group.place().point));
    let mut chance = Chance::new(1);
    for (group, at) in groups.collect::<Vec<_>>() {
        let order = Order::move_to(at + Point::from_heading(chance.range(0.0, 360.0)) * 300.0);
        game.runtime.edit().replace_orders(group, order).expect("a goal near the map");
    }
    ride_out(&format!("{name}-new-orders"), game, 1, |game| game.backlog() > 1000)
}

fn meeting(name: &str, game: &mut Game) -> Case {
    gather(game, somewhere(game, 5000).0, &["blue", "red"]);
    ride_out(&format!("{name}-5000-meet"), game, 20, |game| {
        game.runtime.counters().fight_backlog > 0
    })
}

pub fn run(name: &str, game: &mut Game) -> [Case; 3] {
    [teleport(name, game), meeting(name, game), new_orders(name, game)]
}

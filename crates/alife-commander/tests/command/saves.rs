//! Saves, restarts and the work budget.

use alife_commander::*;
use alife_runtime::*;
use alife_sandbox::Twin;
use alife_scenario::Source;

use crate::game::*;

#[test]
fn a_war_resumes_exactly_wherever_it_is_saved() {
    for style in ["invade", "occupy", "insurgent"] {
        // So small a budget spreads each review over many ticks.
        let red = format!(
            "[[commander]]\nside = 'red'\nstyle = '{style}'\nbudget = 100\ngood = 'funds'\n"
        );
        let sites = [
            ("Port", [2000, 4000], "blue"),
            ("Mill", [3200, 5000], ""),
            ("Farm", [4500, 5500], "red"),
        ];
        let sites = sites.map(|(name, at, owner)| site(name, at, owner)).concat();
        let fort = site("Fort", [4200, 3500], "red") + "income = { funds = 30 }\n";
        let forces = blue(14, "Port") + &force("red", 6, "rifle-squad", "Fort", "command");
        let source = Source::text(
            "war.toml",
            field("budget = 300\nboldness = 2", &[red, sites, fort, forces]),
            "",
        )
        .set("time.tick", "1s");
        let build = || source.build().unwrap().runtime;
        let mut twin = Twin::new(build(), build()).every(7);
        twin.apply(&Input::Ticks(2 * 3600)).unwrap();
        let counter =
            |name: &str| twin.steady().behaviour_counters().find(|(key, _)| key == name).unwrap().1;
        assert!(
            counter("commander.blue.sites_taken") > 0 && counter("commander.red.operations") > 0,
            "{style}"
        );
    }
}

#[test]
fn operations_go_on_through_restarts_and_each_ends_once() {
    let mut game = Game::new("", &port_and_fort(20, 3));
    while game.owner("Fort") != "blue" {
        assert!(game.world().now() < WorldTime::ZERO + Span::from_hours(5), "{}", game.diary());
        game.run_seconds(170);
        game.restart();
    }
    game.run(30);
    let started: Vec<u64> = game.all::<OperationStarted>().iter().map(|it| it.operation).collect();
    let mut ended: Vec<u64> = game.all::<OperationEnded>().iter().map(|it| it.operation).collect();
    ended.sort_unstable();
    assert_eq!(started, ended);
}

#[test]
fn an_edit_to_a_commander_applies_on_a_load_and_one_can_be_added_or_taken_out() {
    let mut tables = port_and_fort(8, 0);
    tables.push(force("red", 2, "rifle-squad", "Fort", "hold"));
    let mut game = Game::new("boldness = 0.5", &tables);
    game.run(20);
    let save = game.runtime().save().unwrap();
    let loaded = |text: String| {
        let mut runtime = Source::text("war.toml", text, "").build().unwrap().runtime;
        runtime.load(&save, &LoadOptions::restart()).unwrap();
        runtime.advance(Span::from_mins(2));
        runtime
    };
    let bolder = loaded(field("boldness = 2\n[[commander]]\nside = 'red'", &tables));
    let commanders = bolder.behaviour::<Commanders>().unwrap();
    assert_eq!(
        (commanders.commanders()[0].settings().boldness, commanders.commanders().len()),
        (2.0, 2)
    );
    assert!(!commanders.plan(bolder.world(), "blue").unwrap().operations.is_empty());

    let renamed = loaded(field("name = 'north'", &tables));
    let plan = renamed.behaviour::<Commanders>().unwrap().plan(renamed.world(), "north").unwrap();
    assert_eq!(plan.groups as usize, game.groups("blue").len());
}

#[test]
fn the_work_of_a_tick_does_not_grow_with_the_army() {
    let busiest_tick = |sites: u32| {
        let owner = |column| if column < sites / 20 { "blue" } else { "red" };
        let grid = (0..sites).map(|at| {
            site(&format!("S{at}"), [1000 + at / 10 * 2500, 1000 + at % 10 * 2500], owner(at / 10))
        });
        let army = format!(
            "[[force]]\nside = 'blue'\ncount = {}\nat_sites = true\nradius = 50\norders = 'command'\n",
            25 * sites
        );
        let text = field("", &[grid.collect(), army]).replace("[14000, 8000]", "[110000, 26000]");
        let mut game =
            Game::of(&Source::text("war.toml", text, "").set("time.tick", "100ms")).unaudited();
        let (mut last, mut most) = (0, 0);
        for _ in 0..3000 {
            game.runtime().advance(Span::from_millis(100));
            let work = game.counter("commander.blue.work");
            (last, most) = (work, most.max(work - last));
        }
        assert_eq!(game.plan_of("blue").groups as usize, game.groups("blue").len());
        assert!(game.counter("commander.blue.operations") >= 10);
        most
    };
    let [small, large] = [40, 400].map(busiest_tick);
    assert!(small >= 10_000 && large <= 50_000 && large <= 2 * small, "{small} {large}");
}

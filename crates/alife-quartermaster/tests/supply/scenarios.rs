//! Supply in the scenario file.

use alife_runtime::*;

use crate::game::*;

fn built(text: &str) -> Runtime {
    source(text).build().unwrap_or_else(|problems| panic!("{problems}")).runtime
}

#[test]
fn the_manual_opens_with_the_scenario_that_these_tests_run_and_it_gets_no_warning() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/supply.md"))
            .unwrap();
    assert!(manual.replace("\r\n", "\n").contains(PORT_AND_FORT));
    assert_eq!(source(PORT_AND_FORT).build().unwrap().warnings, []);
}

#[test]
fn supply_and_the_quartermaster_are_on_only_where_a_scenario_speaks_of_them() {
    let switches = |text: &str| {
        let runtime = built(text);
        let supply = &runtime.settings().world.supplies;
        let has_one = runtime.describe_settings().iter().any(|it| it.key == "quartermaster.risk");
        [supply.from_stock, supply.fuel, supply.ammunition, has_one]
    };
    assert_eq!(switches(PORT_AND_FORT), [true; 4]);
    assert_eq!(switches(&PORT_AND_FORT.replace("supplies", "grain")), [false, false, false, true]);
    assert_eq!(switches(&PORT_AND_FORT.replace("orders", "role")), [true, true, true, false]);
    let no_fuel = format!("{PORT_AND_FORT}[world.supplies]\nfuel = false");
    assert_eq!(switches(&no_fuel), [true, false, true, true]);
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    for (from, to, words) in [
        (
            "supplies = 600",
            "supplies = -5",
            "the income in `supplies` of site `Port` must be from 0",
        ),
        ("income =", "incme =", "income"),
        (
            "income = { supplies = 600 }",
            "recipes = [{ takes = { ore = 1 } }]",
            "recipe 1 of site `Port` needs `gives`",
        ),
        (
            "[[force]]",
            "[[good]]\nname = 'ore'\nweight = -1\n[[force]]",
            "good `ore` needs a weight",
        ),
        ("[[force]]", "[quartermaster]\nreinforcements = 'dragons'\n[[force]]", "dragons"),
    ] {
        let problems =
            source(&PORT_AND_FORT.replace(from, to)).build().map(drop).unwrap_err().to_string();
        assert!(problems.contains(words), "{problems}");
    }
}

#[test]
fn an_edit_to_an_economy_applies_on_a_load_unless_play_changed_it() {
    let mut game = built(PORT_AND_FORT);
    let [port, fort] = ["Port", "Fort"].map(|name| game.world().site_named(name).unwrap().id());
    let in_play = game.world().site(fort).unwrap().economy().clone().wants("supplies", 50);
    game.edit().set_economy(fort, in_play).unwrap();
    (0..120).for_each(|_| _ = game.advance(Span::from_secs(1)));

    let edited = PORT_AND_FORT
        .replace("= 600", "= 60")
        .replace("= 300 }", "= 900 }")
        .replace("= 100 }", "= 5 }");
    let mut later = built(&format!("{edited}[quartermaster]\nrisk = 3"));
    let loaded = later.load(&game.save().unwrap(), &LoadOptions::resume()).unwrap();
    assert_eq!((loaded.applied.len(), loaded.unapplied.len()), (3, 1), "{loaded:?}");
    let [port, fort] = [port, fort].map(|site| later.world().site(site).unwrap());
    assert_eq!(
        (port.economy().income["supplies"], later.world().goods_count(port.id(), "supplies")),
        (60.0, 20)
    );
    assert_eq!((fort.economy().upkeep["supplies"], fort.economy().wants["supplies"]), (5.0, 50));
}

#[test]
fn a_save_from_before_a_scenario_had_supply_gains_it() {
    let plain =
        |line: &&str| !["income", "upkeep", "wants"].iter().any(|key| line.starts_with(key));
    let before: Vec<&str> = PORT_AND_FORT.lines().filter(plain).collect();
    let save = built(&before.join("\n").replace("orders", "role")).save().unwrap();
    let mut game = Game::new(PORT_AND_FORT);
    game.sandbox.load(&save, &LoadOptions::resume()).unwrap();
    assert!(game.world().settings().supplies.from_stock);
    game.until(1800, |game| game.stock("Fort") > 0);
}

#[test]
fn a_replacement_from_stock_costs_its_templates_price() {
    let tank = force("tank", [1000, 3000], "roam") + "[behaviour.replacements]\nsource = 'stock'";
    let mut game = Game::new(&at_war(&tank).replace("count = 2", "count = 0"));
    game.run(1);
    let tank = game.with_role("roam")[0].vehicles().next().unwrap().id();
    game.edit().destroy(tank, None).unwrap();
    game.run(30);
    assert_eq!((game.with_role("roam").len(), game.world().goods_total("supplies").used), (1, 43));
}

#[test]
fn a_full_load_lasts_a_tank_and_an_anti_tank_gunner_as_long_as_their_combat_units() {
    let (runtime, catalogue) = (built(PORT_AND_FORT), combat::Catalogue::default());
    let full = |name| catalogue.unit(catalogue.require(name).unwrap()).unwrap().ammunition;
    let gunner = runtime.world().classes().iter().find(|class| class.name == "anti-tank");
    let tank = runtime.world().vehicle_kinds().iter().find(|kind| kind.name == "tank");
    assert_eq!(gunner.unwrap().ammunition, full("anti-tank"));
    assert_eq!(tank.unwrap().ammunition, full("tank"));
}

#[test]
fn a_misspelt_good_draws_a_warning() {
    let text = PORT_AND_FORT.replace("income = { supplies", "income = { suplies");
    let warnings = source(&text).build().unwrap().warnings;
    let cause = "nothing holds, earns or makes `supplies`, though there is `suplies`";
    assert!(warnings.len() == 1 && warnings[0].to_string().ends_with(cause), "{warnings:?}");
}

//! `[[commander]]`, the presets, and long wars.

use alife_commander::*;
use alife_runtime::*;
use alife_scenario::Source;

use crate::game::*;

fn problems(commander: &str) -> String {
    Source::text("war.toml", field(commander, &port_and_fort(1, 1)), "")
        .build()
        .unwrap_err()
        .to_string()
}

#[test]
fn a_mistake_in_a_commander_is_named_with_its_line() {
    for (table, cause) in [
        ("style = 'blitz'", "`commander.style`"),
        ("boldnes = 2", "did you mean `commander.boldness`"),
        ("buys = ['dragon']", "template `dragon`"),
        ("area.around = ['Prot']", "site `Prot`"),
        ("name = 'a.b'", "must not be blank or have a `.`"),
        ("[[commander]]\nside = 'blue'", "there is already a commander `blue`"),
        ("[[commander]]\nside = 'green'", "`green`"),
        ("[[commander]]\nstyle = 'occupy'", "a commander needs `side`"),
    ] {
        let text = problems(table);
        assert!(
            text.contains(cause)
                && (text.contains("war.toml, line 6") || text.contains("war.toml, line 7")),
            "{text}"
        );
    }
}

#[test]
fn naming_the_orders_is_enough_and_a_commander_with_no_groups_is_warned_of() {
    let tables = [site("Port", [2000, 4000], "red"), force("red", 3, "sentry", "Port", "command")];
    let ready = Source::text("war.toml", field("", &tables), "")
        .set("commander.blue.boldness", "2")
        .build()
        .unwrap();
    let commanders = ready.runtime.behaviour::<Commanders>().unwrap().commanders();
    assert!(
        commanders
            .iter()
            .map(|it| (it.name(), it.settings().boldness))
            .eq([("blue", 2.0), ("red", 1.0)])
    );
    assert!(
        ready.warnings.len() == 1 && ready.warnings[0].to_string().contains("`blue` has no groups")
    );
}

#[test]
fn the_manuals_example_takes_the_fort() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commander.md"))
            .unwrap();
    let example = manual.split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    let mut game = Game::of(&Source::text("war.toml", example, "").set("time.tick", "500ms"));
    game.until(180, |game| game.owner("Fort") == "blue");
}

fn preset(name: &str) -> Game {
    Game::of(&Source::find(name).unwrap().set("time.tick", "1s")).unaudited()
}

#[test]
fn the_invasion_comes_by_sea_against_a_garrison_that_patrols() {
    let mut game = preset("invasion");
    let mut has_sailed = false;
    for _ in 0..8 * 60 {
        game.run(1);
        has_sailed |= game.groups("blue").iter().any(|it| it.is_ferried());
    }
    assert!(has_sailed && game.counter("commander.blue.sites_taken") >= 2, "{}", game.diary());
    assert!(!game.started(OperationKind::Patrol).is_empty());
}

#[test]
fn the_insurgency_has_ambushes_raids_and_a_garrison_that_answers() {
    let mut game = preset("insurgency");
    game.run(12 * 60);
    for kind in [
        OperationKind::Ambush,
        OperationKind::Raid,
        OperationKind::Patrol,
        OperationKind::Roadblock,
    ] {
        assert!(!game.started(kind).is_empty(), "no {kind}:\n{}", game.diary());
    }
    assert!(
        game.counter("commander.green.bought") > 0 && game.counter("quartermaster.deliveries") > 0
    );
}

/// Two commanders with income, until one holds every town. It gives the longest time with no capture.
fn longest_lull(seed: u64, days: u64) -> Span {
    let base = |side, at| {
        format!(
            "[[site]]\nname = '{side}'\nkind = 'base'\nowner = '{side}'\nat = ['{at}%', '50%']\nincome = {{ funds = 40 }}\n"
        )
    };
    let text = format!(
        "seed = {seed}\ntime.tick = '1s'\nterrain = {{ size = 10000, town_sites = true, min_sites = 10 }}\n\
         side = [{{ name = 'blue', enemies = ['red'] }}, {{ name = 'red' }}]\nterritory.sides = ['blue', 'red']\n\
         commander = [{{ side = ['blue', 'red'], good = 'funds' }}]\n\
         force = [{{ side = ['blue', 'red'], count = 30, orders = 'command' }}]\n{}{}",
        base("blue", 22),
        base("red", 78)
    );
    let mut runtime = Source::text("week.toml", text, "").build().unwrap().runtime;
    let (mut captures, mut last, mut longest) = (0, WorldTime::ZERO, Span::ZERO);
    for _ in 0..days * 24 * 60 {
        runtime.advance(Span::from_mins(1));
        while runtime.poll_event().is_some() {}
        let mut owners =
            runtime.world().sites().filter(|it| it.kind() != "base").map(|it| it.owner());
        let first = owners.next().flatten();
        if first.is_some() && owners.all(|owner| owner == first)
            || runtime.totals().sites_captured > captures
        {
            (captures, last) = (runtime.totals().sites_captured, runtime.world().now());
        }
        longest = longest.max(runtime.world().now() - last);
    }
    runtime.world().audit().unwrap();
    println!("seed {seed}: {captures} captures, and at most {longest} between two");
    longest
}

#[test]
fn two_commanders_with_income_fight_for_a_week_with_no_stall() {
    assert!(longest_lull(1, 7) <= Span::from_hours(12));
}

#[test]
#[ignore = "five weeks of war take several minutes"]
fn they_do_so_on_five_more_islands() {
    std::thread::scope(|scope| {
        for seed in 2..=6 {
            scope.spawn(move || assert!(longest_lull(seed, 7) <= Span::from_hours(12)));
        }
    });
}

#[test]
fn saves_of_the_presets_from_before_they_had_commanders_open_and_go_on() {
    for (name, save) in [
        ("island", &include_bytes!("frozen/island.save")[..]),
        ("three-way", include_bytes!("frozen/three-way.save")),
    ] {
        let source = Source::find(name).unwrap().set("groups", "40").set("terrain.size", "5000");
        let mut game = Game::of(&source);
        game.sandbox.load(save, &LoadOptions::resume()).unwrap();
        let places = |game: &Game| {
            game.world()
                .groups()
                .filter(|it| it.role() == Some("advance"))
                .map(|it| it.place())
                .collect::<Vec<_>>()
        };
        let (before, groups) = (places(&game), game.world().groups().count());
        assert!(game.world().now() == WorldTime::ZERO + Span::from_mins(5) && before.len() >= 10);
        game.run(10);
        assert_ne!(places(&game), before);
        // The saved armies go on under their saved roles, and no second one is bought beside them.
        assert!(game.world().groups().count() <= groups, "{name}");
        assert!(game.world().groups().all(|it| it.role() != Some(Commanders::ROLE)));
    }
}

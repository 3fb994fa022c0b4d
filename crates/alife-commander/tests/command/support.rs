//! Fire, lifts, goods, water and gates: it uses what its side has, and copes without.

use alife_commander::*;
use alife_runtime::world::JobKind;
use alife_runtime::*;
use alife_scenario::Source;

use crate::game::*;

fn posted(game: &Game, wanted: JobKind) -> usize {
    game.count(|event| matches!(event, WorldEvent::JobPosted { kind, .. } if *kind == wanted))
}

#[test]
fn guns_on_call_prepare_an_assault() {
    let mut tables = port_and_fort(20, 3);
    tables.push(
        force("blue", 1, "artillery", "Port", "support") + "[support]\nfire_at_will = false\n",
    );
    let mut game = Game::new("", &tables);
    game.until(240, |game| game.phases(OperationKind::Assault).contains(&Phase::Assault));
    assert!(game.count(|event| matches!(event, WorldEvent::Fired { .. })) >= 6, "{}", game.diary());
}

#[test]
fn with_nobody_to_answer_it_asks_once_and_goes_on() {
    let mut game = Game::new("", &port_and_fort(20, 3));
    game.until(240, |game| game.owner("Fort") == "blue");
    assert_eq!([JobKind::Shelling, JobKind::AirStrike].map(|kind| posted(&game, kind)), [1, 1]);
}

/// Blue's Port and red's Fort, with 2 km of sea between them.
fn strait(more: &str) -> Game {
    let folder = flat_land(8000, |east| if (2500..4500).contains(&east) { -20 } else { 3 });
    let tables = [
        site("Port", [1500, 4000], "blue"),
        site("Fort", [6500, 4000], "red"),
        blue(10, "Port"),
        red(1, "Fort"),
        more.into(),
    ];
    let text =
        field("", &tables).replace("terrain.open = [14000, 8000]", "terrain.heights = 'land.asc'");
    Game::of(&Source::text("strait.toml", text, folder.path())).unaudited()
}

#[test]
fn it_crosses_water_in_boats_or_by_a_lift_and_otherwise_stays_home() {
    let mut game = strait("[[faction]]\nname = 'blue'\nboats = true\n");
    game.until(5 * 60, |game| game.owner("Fort") == "blue");

    let mut game = strait(&force("blue", 2, "helicopter", "Port", "transport"));
    game.until(6 * 60, |game| game.owner("Fort") == "blue");
    assert!(game.counter("quartermaster.lifts") >= 2);

    let mut game = strait("");
    game.run(5 * 60);
    assert_eq!(game.owner("Fort"), "red");
    assert!(game.groups("blue").iter().all(|it| it.place().point.x < 2500.0));
    assert!(game.all::<OperationStarted>().len() <= 3, "{}", game.diary());
}

#[test]
fn it_attacks_through_a_gate() {
    let valley = "[[map]]\nname = 'valley'\nopen = [5000, 3000]\n\
        [[gate]]\nfrom = [3500, 4000]\nto = [200, 1500]\nto_map = 'valley'\ntime = '5m'\n";
    let fort = site("Fort", [3000, 1500], "red") + "map = 'valley'\n";
    let mut game = Game::new(
        "",
        &[
            valley.into(),
            site("Port", [2000, 4000], "blue"),
            fort,
            blue(16, "Port"),
            red(2, "Fort"),
        ],
    );
    game.until(5 * 60, |game| game.owner("Fort") == "blue");
    assert!(game.phases(OperationKind::Assault).contains(&Phase::Assault));
}

#[test]
fn it_has_goods_brought_to_a_garrison_and_sends_an_empty_group_to_refill() {
    let port = site("Port", [2000, 4000], "blue") + "income = { supplies = 600 }\n";
    let tables = [
        port,
        site("Mill", [4000, 4000], "blue"),
        site("Fort", [9000, 4000], "red"),
        blue(6, "Mill"),
    ];
    let settings = "forbidden = ['Fort']\nmost_groups = 0";
    let mut game =
        Game::new(settings, &[tables.concat(), force("blue", 1, "convoy", "Port", "haul")]);
    game.until(90, |game| game.world().goods_count(game.site("Mill"), "supplies") > 0);

    let mut game = Game::new(settings, &tables);
    game.run(10);
    let squad = game.groups("blue").into_iter().find(|it| it.still_since().is_some()).unwrap();
    let (id, members) = (squad.id(), squad.members().map(|it| it.id()).collect::<Vec<_>>());
    members.iter().for_each(|member| game.edit().set_ammunition(*member, 0).unwrap());
    game.until(90, |game| game.world().group(id).unwrap().leader().ammunition() > 0);
}

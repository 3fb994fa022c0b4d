use alife_runtime::{Axes, Convention, Coordinates, MapId};

use crate::*;

/// The hash of a new game after one command.
fn after(command: Value) -> u64 {
    let mut game = Game::new();
    game.command(command);
    game.hash()
}

#[track_caller]
fn all_the_same(commands: impl IntoIterator<Item = Value>) {
    let mut hashes: Vec<u64> = commands.into_iter().map(after).collect();
    hashes.dedup();
    assert_eq!(hashes.len(), 1);
    assert_ne!(hashes[0], Game::new().hash());
}

#[test]
fn a_position_has_the_same_spellings_in_every_command() {
    let spellings = [
        json!([900, 700]),
        json!(["22.5%", "17.5%"]),
        json!("Mill"),
        json!({ "site": "Mill" }),
        json!({ "x": 900, "y": 700 }),
        json!({ "x": 900.0, "y": 700, "z": 0, "yaw": 0, "map": "field" }),
        json!({ "map": 1, "point": [900, 700] }),
        json!({ "place": { "map": 1, "point": [900, 700] }, "height": 0, "heading": 0 }),
    ];
    let commands: [fn(&Value) -> Value; 5] = [
        |at| json!({ "teleport": { "group": "watch", "to": at } }),
        |at| json!({ "add_vehicle": { "kind": "truck", "pose": at } }),
        |at| json!({ "add_site": { "name": "Ford", "at": at } }),
        |at| json!({ "add_zone": { "centre": at, "radius": 5, "bans": ["entry"] } }),
        |at| json!({ "edit_terrain": { "change": "block", "shape": { "circle": { "centre": at, "radius": 5 } } } }),
    ];
    commands.iter().for_each(|command| all_the_same(spellings.iter().map(command)));
}

#[test]
fn a_record_may_be_written_whole_or_as_its_main_field() {
    let to = json!([900, 700]);
    let orders = [
        json!({ "task": { "move": { "to": to } }, "pace": "normal", "radius": 0, "repeats": false }),
        json!({ "task": { "move": to } }),
        json!({ "move": { "to": to } }),
        json!({ "move": to }),
        json!({ "Move": { "x": 900, "y": 700 } }),
    ];
    all_the_same(orders.map(|order| json!({ "order": { "group": "watch", "order": order } })));
    let entities = [
        json!({ "entity": { "group": "watch" }, "pinned": true }),
        json!({ "group": "watch" }),
        json!({ "entity": { "kind": "group", "id": "watch" } }),
        json!("watch"),
    ];
    all_the_same(entities.map(|entity| json!({ "pin": entity })));
}

#[test]
fn a_time_is_seconds_or_has_a_unit() {
    let truce = |span| json!({ "set_truce": { "group": "watch", "span": span } });
    all_the_same([json!(90), json!(90.0), json!("90s"), json!("1m30s")].map(truce));
    all_the_same([truce(json!("forever")), truce(json!(1e300)), json!({ "set_truce": "watch" })]);
}

#[test]
fn what_is_read_can_be_given_again() {
    let mut game = Game::new();
    for data in [json!("a\u{0}é"), json!([0, 255]), json!("")] {
        game.command(json!({ "set_data": { "entity": "watch", "data": data } }));
        assert_eq!(game.ask("data", json!("watch")), data);
    }
    let patrol = json!({ "patrol": [[1, 2], { "map": "cave", "point": [3, 4] }], "pace": "fast" });
    game.command(json!({ "order": { "group": "watch", "order": patrol } }));
    game.command(json!({ "order": { "group": "watch", "order": "hold" } }));
    for queued in game.ask("group", json!("watch"))["orders"].as_array().unwrap() {
        game.command(json!({ "order": { "group": "watch", "order": queued["order"] } }));
    }
    let orders: Vec<_> =
        game.0.world().groups().flat_map(|group| group.orders()).map(|it| it.1).collect();
    assert_eq!((orders.len(), &orders[..2]), (4, &orders[2..]));
}

#[test]
fn a_time_that_never_comes_is_called_forever() {
    let mut game = Game::new();
    game.command(json!({ "advance": 5 }));
    game.command(json!({ "batch": [{ "set_truce": "watch" }, { "order": { "group": "watch", "order": "hold" } }] }));
    let explained = game.ask("explain", json!("watch"));
    assert_eq!(explained["facts"]["truce"], "forever");
    assert_eq!(explained["facts"]["orders"][0]["task"]["hold"]["span"], "forever");
    assert!(!explained.to_string().contains("1844"), "{explained}");
    assert_eq!(alife_runtime::Span::MAX.to_string(), "forever");
}

#[test]
fn tables_are_in_the_hosts_axes_and_lists_in_the_maps_metres() {
    let mut game = Game::new();
    let axes = Axes::new(Convention::YUpRightHanded).with_origin([-1000.0, 5.0, 1000.0]).unwrap();
    let mut coordinates = Coordinates::new(axes, game.0.navigation());
    coordinates.set_origin(MapId::new(2).unwrap(), [9000.0, 0.0, 0.0]).unwrap();
    let protocol = Protocol::in_axes(&coordinates);
    let mut pose_after = |to: Value| {
        protocol.command(
            &mut game.0,
            None,
            &json!({ "teleport": { "group": "watch", "to": to } }),
        )?;
        Ok(protocol.ask(&game.0, &json!({ "group": "watch" }))?["group"]["pose"].clone())
    };
    let expected = json!({ "x": -900.0, "y": 5.0, "z": 800.0, "yaw": 0.0, "map": 1 });
    assert_eq!(pose_after(json!([100, 200])).unwrap(), expected);
    assert_eq!(pose_after(json!({ "x": -900, "z": 800 })).unwrap(), expected);
    let level_only: Result<Value, alife_protocol::Error> =
        pose_after(json!({ "x": -900, "y": 800 }));
    assert_eq!(level_only.unwrap_err().to_string(), "`teleport.to` needs `z`");

    let den =
        json!({ "add_site": { "name": "Den", "at": { "x": 9050, "z": -20, "map": "cave" } } });
    protocol.command(&mut game.0, None, &den).unwrap();
    let place = game.0.world().site_named("Den").unwrap().place();
    assert_eq!((place.map.get(), place.point.x, place.point.y), (2, 50.0, 20.0));
    let drawn =
        protocol.ask(&game.0, &json!({ "overlay": { "layer": "sites", "map": "cave" } })).unwrap();
    assert_eq!(drawn["overlay"]["marks"][0]["figure"]["circle"]["centre"]["x"], 9050.0);
}

#[test]
fn an_event_has_names_and_loses_nothing() {
    let mut game = Game::new();
    let (blue, red) = (
        game.ask("find", json!("watch"))["group"].clone(),
        game.add("foe", "red", json!([520, 500])),
    );
    game.command(json!({ "skip": "20m" }));
    game.finish_skip();
    assert_eq!(game.events("fight_ended")[0]["groups"], json!([blue, red]));
    let groups = [game.add("a", "blue", json!([9, 9])), game.add("b", "red", json!([9, 9]))];
    let [victim, killer] = groups.map(|group| game.ask("group", group)["leader"].clone());
    game.command(json!({ "kill": { "member": victim, "killer": { "member": killer } } }));
    game.command(json!({ "advance": 0.025 }));
    let death = &game.events("killed")[0];
    assert_eq!([&death["class"], &death["by_kind"]], ["rifleman", "rifleman"]);
    assert_eq!([&death["side"], &death["by_side"]], ["blue", "red"]);
}

#[test]
fn settings_may_be_given_as_the_commands_own_keys() {
    let (mut spread, mut nested) = (Game::new(), Game::new());
    spread.command(json!({ "set_all": { "time.scale": 2 } }));
    nested.command(json!({ "set_all": { "changes": { "time.scale": 2 } } }));
    assert_eq!(spread.hash(), nested.hash());
    assert_ne!(spread.hash(), Game::new().hash());
}

use alife_runtime::{Gate, LoadOptions, MapId, Place, Span};

use crate::*;

fn cave(east: u32) -> Value {
    json!({ "map": "cave", "point": [east, 10] })
}

fn with_a_door() -> Game {
    let inside = Place::new(MapId::new(2).unwrap(), [10.0, 10.0]);
    Game::of(builder().gate(Gate::new([600.0, 500.0], inside, Span::from_secs(5))))
}

#[test]
fn a_group_goes_by_a_new_gate_when_the_one_on_its_route_is_removed() {
    let mut game = with_a_door();
    game.command(json!({ "order": { "group": "watch", "order": { "move": cave(50) } } }));
    game.command(json!({ "advance": 10 }));
    game.command(json!({ "add_gate": { "from": [500, 900], "to": cave(190) } }));
    game.command(json!({ "remove_gate": [600, 500] }));
    game.command(json!({ "skip": "30m" }));
    game.finish_skip();
    let crossings = game.events("crossed");
    assert_eq!((crossings.len(), &crossings[0]["at"]["x"]), (1, &json!(190.0)));
    assert_eq!(game.ask("group", json!("watch"))["pose"]["x"], 50.0);
    assert_eq!(
        game.refusal(json!({ "remove_gate": [600, 500] })),
        "there is no gate that ends within 1 m of 600,500"
    );
}

#[test]
fn changed_gates_are_saved_and_a_load_undoes_later_changes() {
    let mut game = with_a_door();
    let (untouched, first_gates) = (game.0.save().unwrap(), game.ask("gates", json!({})));
    game.command(json!({ "add_gate": { "from": [500, 900], "to": cave(190), "modes": "foot" } }));
    game.command(json!({ "remove_gate": cave(10) }));
    game.command(json!({ "order": { "group": "watch", "order": { "move": cave(50) } } }));
    game.command(json!({ "advance": 1 }));

    let mut loaded = with_a_door();
    assert!(loaded.0.load(&game.0.save().unwrap(), &LoadOptions::resume()).unwrap().resumed);
    assert_eq!(loaded.ask("gates", json!({})), game.ask("gates", json!({})));
    game.command(json!({ "advance": 900 }));
    loaded.command(json!({ "advance": 900 }));
    assert_eq!(loaded.hash(), game.hash());

    loaded.0.load(&untouched, &LoadOptions::resume()).unwrap();
    assert_eq!(loaded.ask("gates", json!({})), first_gates);
}

#[test]
fn an_added_gate_follows_its_maps_when_they_are_reordered() {
    let mut game = Game::new();
    game.command(json!({ "add_gate": { "from": [500, 900], "to": cave(190) } }));
    let reordered = Runtime::builder()
        .map("cave", Map::open(200.0, 200.0))
        .map("field", Map::open(4000.0, 4000.0));
    let reordered = reordered.site(SiteDefinition::new("Mill", [90.0, 70.0]));
    let mut loaded = reordered
        .side(SideDefinition::new("blue"))
        .side(SideDefinition::new("red"))
        .build()
        .unwrap();
    loaded.load(&game.0.save().unwrap(), &LoadOptions::restart()).unwrap();
    assert_eq!(loaded.navigation().gates()[0].ends.map(|end| end.map.get()), [2, 1]);
}

#[test]
fn a_gate_off_its_map_is_refused() {
    let mut game = with_a_door();
    assert!(
        game.refusal(json!({ "add_gate": { "from": [1, 1], "to": cave(900) } }))
            .contains("which is not on it")
    );
    assert_eq!(game.0.navigation().gates().len(), 1);
}

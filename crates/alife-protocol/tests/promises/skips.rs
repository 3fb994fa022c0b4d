use alife_runtime::LoadOptions;

use crate::*;

fn with_marchers() -> Game {
    let mut game = Game::new();
    game.add("other", "blue", json!([2000, 2000]));
    for (group, to) in [("other", [2010, 2000]), ("watch", [800, 500])] {
        game.command(json!({ "order": { "group": group, "order": { "move": to } } }));
    }
    game
}

#[test]
fn a_skip_stops_in_the_tick_of_its_event_through_a_restart_too() {
    let mut game = with_marchers();
    let stops = json!({ "events": ["captured", { "arrived": { "group": "watch" } }] });
    game.command(json!({ "skip_until": { "span": "1h", "stops": stops } }));
    let save = game.0.save().unwrap();
    game.0.load(&save, &LoadOptions::restart()).unwrap();
    game.finish_skip();

    let (stopped, now) = (game.events("skip_stopped"), game.0.world().now());
    // It marches 300 m at 1.4 m/s.
    assert!((214.28..214.35).contains(&now.as_secs_f64()), "{now}");
    assert_eq!(game.ask("group", json!("watch"))["pose"]["x"], 800.0);
    assert_eq!(stopped[0]["reason"], json!({ "event": { "position": 1 } }));
    assert!((stopped[0]["left"].as_f64().unwrap() + now.as_secs_f64() - 3600.0).abs() < 1e-6);

    game.command(json!({ "order": { "group": "watch", "order": { "move": [790, 500] } } }));
    game.command(json!({ "skip": "10m" }));
    game.finish_skip();
    assert_eq!(game.events("skip_stopped"), [(); 0].map(|()| Value::Null));
}

#[test]
fn an_enemy_wakes_a_sleeping_player_and_one_who_is_near_already_keeps_them_up() {
    let mut game = Game::new();
    let ann = game.command(json!({ "join_player": "Ann" }));
    game.command(json!({ "set_player_side": { "player": "Ann", "side": "blue" } }));
    game.command(json!({ "place_player": { "player": "Ann", "place": [3000, 3000] } }));
    game.add("friend", "blue", json!([3000, 3500]));
    game.command(json!({ "set_truce": "friend" }));
    game.command(json!({ "order": { "group": "friend", "order": { "move": "Ann" } } }));
    let foe = game.add("foe", "red", json!([2000, 3000]));
    game.command(json!({ "order": { "group": "foe", "order": { "move": [3900, 3000] } } }));
    let sleep = json!({ "skip_until": { "span": "8h", "stops": { "enemy_within": 200 } } });
    game.command(sleep.clone());
    game.finish_skip();
    let reason = json!({ "enemy": { "player": ann, "group": foe } });
    assert_eq!(game.events("skip_stopped")[0]["reason"], reason);
    let east = game.ask("group", json!("foe"))["pose"]["x"].as_f64().unwrap();
    assert!((2800.0..2802.0).contains(&east), "{east}");

    game.command(sleep);
    assert_eq!(game.events("skip_stopped"), [json!({ "reason": reason, "left": 28800.0 })]);
    assert_eq!(game.ask("summary", json!({}))["time_owed"], 0.0);
}

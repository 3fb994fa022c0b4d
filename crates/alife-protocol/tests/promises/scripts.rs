use alife_runtime::LoadOptions;

use crate::*;

/// A game with a script that orders `watch` anew on each arrival.
fn shuttle() -> Game {
    let mut game = Game::new();
    game.command(json!({ "add_script": { "name": "shuttle", "events": { "arrived": "watch" } } }));
    game
}

impl Game {
    /// Runs a frame, and in it each turn with `script`, which gives the turn's result.
    fn frame(&mut self, seconds: f64, mut script: impl FnMut(&mut Self, &Value) -> Value) {
        self.command(json!({ "advance": seconds }));
        while let turn @ Value::Object(_) = self.ask("turn", json!({})) {
            let result = script(self, &turn);
            self.command(json!({ "end_turn": result }));
        }
    }

    fn shuttle_frame(&mut self, seconds: f64) {
        self.frame(seconds, |game, turn| {
            let legs = turn["state"].as_u64().unwrap_or(0);
            let to = [if legs % 2 == 0 { 530 } else { 500 }, 500];
            game.command(
                json!({ "replace_orders": { "group": "watch", "order": { "move": to } } }),
            );
            json!({ "state": legs + 1 })
        });
    }

    fn arrivals(&mut self) -> Vec<u64> {
        let events = std::iter::from_fn(|| self.0.poll_event());
        let is_arrival = |event: &_| {
            matches!(event, alife_runtime::Event::World(alife_runtime::WorldEvent::Arrived { .. }))
        };
        events.filter(|(_, event)| is_arrival(event)).map(|(time, _)| time.as_micros()).collect()
    }
}

#[test]
fn a_script_acts_at_the_same_ticks_live_sped_up_and_in_a_skip_at_any_frame_rate() {
    let run = |setup: Value, frame: f64| {
        let mut game = shuttle();
        game.command(setup);
        while game.0.world().now().as_secs_f64() < 1200.0 {
            game.shuttle_frame(frame);
        }
        game.arrivals().into_iter().filter(|micros| *micros <= 1_200_000_000).collect::<Vec<_>>()
    };
    let scale = |scale: u32| json!({ "set": { "key": "time.scale", "value": scale } });
    let live = run(scale(1), 0.5);
    assert!(live.len() > 30, "{}", live.len());
    assert_eq!(run(scale(100), 0.1), live);
    assert_eq!(run(json!({ "skip": "20m" }), 0.016), live);
    assert_eq!(run(json!({ "skip": "20m" }), 0.1), live);
}

#[test]
fn a_script_resumes_exactly_and_its_recording_replays() {
    let (mut steady, mut reloaded, mut replayed) = (shuttle(), shuttle(), shuttle());
    steady.0.start_recording();
    for _ in 0..100 {
        steady.shuttle_frame(0.7);
        reloaded.shuttle_frame(0.7);
        let save = reloaded.0.save().unwrap();
        reloaded = shuttle();
        assert!(reloaded.0.load(&save, &LoadOptions::resume()).unwrap().resumed);
        assert_eq!(reloaded.hash(), steady.hash());
    }
    for input in steady.0.take_recording() {
        // The script's own commands are recorded under its name.
        replayed.0.apply(input).unwrap();
    }
    assert_eq!(replayed.hash(), steady.hash());
}

#[test]
fn a_script_that_is_added_after_the_load_has_its_state_and_is_told_of_the_restart() {
    let mut game = shuttle();
    game.frame(1.0, |_, _| json!({ "state": { "score": 7 } }));
    let mut later = Game::new();
    assert!(!later.0.load(&game.0.save().unwrap(), &LoadOptions::resume()).unwrap().resumed);
    later.command(json!({ "add_script": "shuttle" }));
    later.command(json!({ "advance": 1 }));
    let turn = later.ask("turn", json!({}));
    assert_eq!((&turn["state"]["score"], &turn["is_first"]), (&json!(7), &json!(true)));
}

#[test]
fn nothing_is_saved_loaded_or_advanced_in_a_turn() {
    let mut game = shuttle();
    let save = game.0.save().unwrap();
    game.command(json!({ "advance": 1 }));
    let cause = "a frame is unfinished; do this after the turn of `shuttle` has ended";
    assert_eq!(game.refusal(json!({ "advance": 1 })), cause);
    assert_eq!(game.0.save().unwrap_err().to_string(), cause);
    assert_eq!(game.0.load(&save, &LoadOptions::resume()).unwrap_err().to_string(), cause);
    assert_eq!(game.0.world().now().as_micros(), 25_000);
    game.command(json!("end_turn"));
    assert_eq!(game.0.world().now().as_micros(), 1_000_000);
}

#[test]
fn a_script_has_turns_at_its_times_and_for_its_messages_and_gives_way_to_the_host() {
    let mut game = Game::new();
    game.command(json!({ "order": { "group": "watch", "order": "hold" } }));
    game.command(json!({ "add_script": { "name": "clock", "every": "2s" } }));
    let mut turns = Vec::new();
    let mut run = |game: &mut Game| {
        game.frame(3.0, |game, turn| {
            turns.push((
                turn["time"].as_f64().unwrap(),
                turn["messages"][0]["message"]["kind"].clone(),
            ));
            assert!(game.refusal(json!({ "clear_orders": "watch" })).contains("host"));
            let errands = json!({ "group": "watch", "text": "keeping time" });
            if turn["is_first"] == true {
                json!({ "wake_in": 0.5, "emit": "chime", "errands": errands })
            } else {
                json!({})
            }
        });
    };
    run(&mut game);
    game.command(json!({ "tell": { "behaviour": "clock", "message": "wind" } }));
    run(&mut game);
    let quiet = |time| (time, Value::Null);
    assert_eq!(
        turns,
        [quiet(0.025), quiet(0.525), quiet(2.0), (3.025, json!("wind")), quiet(4.0), quiet(6.0)]
    );
    assert_eq!(game.events("behaviour"), [json!({ "from": "clock", "kind": "chime" })]);
    assert_eq!(game.ask("explain", json!("watch"))["facts"]["errands"], json!(["keeping time"]));
}

#[test]
fn an_activator_makes_groups_real_while_paused_and_lets_them_go() {
    let mut game = Game::new();
    game.command(json!({ "set": { "key": "time.paused", "value": true } }));
    game.command(json!({ "add_script": { "name": "mast", "every": 1, "on_host_clock": true, "linger": "20s" } }));
    let mut real_after = |seconds: u32, claims: Value| {
        for _ in 0..seconds * 2 {
            game.frame(0.5, |_, _| json!({ "claims": claims }));
            while let Some(request) = game.0.poll_request() {
                request
                    .ticket()
                    .into_iter()
                    .for_each(|ticket| drop(game.command(json!({ "answer": ticket }))));
            }
        }
        game.0.real_groups().len()
    };
    assert_eq!(real_after(200, json!(["watch"])), 1);
    assert_eq!(real_after(15, json!([])), 1);
    assert_eq!(real_after(120, json!([])), 0);
}

#[test]
fn a_key_in_a_scripts_events_stands_for_whoever_has_it_at_the_time() {
    let mut game = Game::new();
    let events = json!([{ "group_gone": "mail" }, { "killed": "king" }]);
    game.command(json!({ "add_script": { "name": "mourner", "events": events } }));
    let seen = |game: &mut Game| {
        let mut seen = Vec::new();
        game.frame(1.0, |_, turn| {
            seen.extend(turn["events"].as_array().unwrap().iter().map(|it| it["event"].clone()));
            json!({ "claims": ["mail"], "errands": { "group": "mail", "text": "lost" } })
        });
        seen
    };
    for _ in 0..2 {
        let mail = game.add("mail", "blue", json!([900, 900]));
        game.command(json!({ "remove_group": "mail" }));
        assert_eq!(seen(&mut game)[0]["group_gone"]["group"], mail);
    }

    let king = json!({ "class": "rifleman", "key": "king" });
    let guard = game.command(json!({ "add_member": { "group": "watch", "member": "rifleman" } }));
    let king = game.command(json!({ "add_member": { "group": "watch", "member": king } }));
    game.command(json!({ "kill": guard }));
    assert_eq!(seen(&mut game), [(); 0].map(|()| Value::Null));
    game.command(json!({ "kill": "king" }));
    assert_eq!(seen(&mut game)[0]["killed"]["member"], king);
}

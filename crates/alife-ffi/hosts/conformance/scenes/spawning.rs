//! Observers, claims, requests and reports.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

const CAREFUL_HOST: &str = r#"
host = { checks_spots = true, checks_sight = true }
spawn = { radius = 400, guards = { check_spot = true, sight_range = 1000 }, settle = { time = "1s" } }
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(&format!("{FIELD}{CAREFUL_HOST}"));
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [1000, 1000], "key": "watch" } }));
    host.command(json!({ "set_frame_rate": 60 }));
    let velocity = json!({ "x": 100, "y": -50 });
    host.command(json!({ "observe": { "id": 1, "pose": Recorder::at(1300.0, 1000.0), "velocity": velocity } }));
    host.command(json!({ "observer_teleported": 1 }));
    host.ask(json!("observers"));
    host.run_answering(1, |request| {
        Some(json!(if request == "spawn" { "failed" } else { "done" }))
    });
    host.ask(json!({ "explain": "watch" }));
    host.run(15);

    let spawned = host.last_event("spawned");
    let (body, incarnation) = (&spawned["body"], &spawned["incarnation"]);
    host.command(json!({ "report": { "body": body, "incarnation": incarnation, "pose": [1005, 1000], "health": 0.5 } }));
    host.command(json!({ "set_kit": { "member": body, "kit": "winter" } }));
    host.command(json!({ "order": { "group": "watch", "order": { "move": [1100, 1100] } } }));
    host.run(1);

    let truck = host.command(json!({ "add_vehicle": { "kind": "truck", "pose": [1100, 900] } }));
    host.command(json!({ "pin": { "vehicle": truck } }));
    let sunk = json!({ "settled": { "underground": true, "damage": 0 } });
    host.run_answering(12, |request| {
        Some(if request == "inspect" { sunk.clone() } else { json!("done") })
    });
    host.command(json!({ "dismiss": { "vehicle": truck } }));

    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [3000, 3000], "key": "far" } }));
    host.command(json!({ "set_terms": { "entity": "far", "terms": { "importance": "high" } } }));
    host.command(json!({ "hand_over": "far" }));
    host.command(json!({ "claim": { "entity": "far", "key": 1, "lasts": 1 } }));
    host.command(json!({ "claim": "far" }));
    host.command(json!({ "release": "far" }));
    let point = json!({ "place": [3500, 500], "faction": "red", "templates": { "sentry": 1 } });
    host.command(json!({ "set_spawn_point": { "key": 1, "point": point } }));
    host.ask(json!("spawn_points"));
    host.command(
        json!({ "set_kill_box": { "key": 1, "kill_box": { "place": [500, 3500], "radius": 90 } } }),
    );
    host.command(json!({ "set_marker": { "key": 2, "at": [900, 3500], "text": "KILLBOX 1km" } }));
    host.ask(json!("kill_boxes"));
    host.run(2);
    host.command(json!({ "observer_died": 1 }));
    host.command(json!({ "remove_observer": 1 }));
    host.skip("1s");
}

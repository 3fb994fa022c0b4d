//! Guns and aircraft.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

pub(super) fn play(host: &mut Recorder) {
    host.create(FIELD);
    let strip = host.command(json!({ "add_site": { "name": "Strip", "kind": "airfield", "at": [500, 500], "owner": "blue" } }));
    host.command(json!({ "add_group": { "template": "artillery", "faction": "blue", "pose": [500, 600], "key": "guns" } }));
    host.command(json!({ "add_group": { "template": "plane", "faction": "blue", "pose": [500, 500], "key": "jet" } }));
    host.ask(json!({ "ordnance": { "group": "guns", "at": [3000, 3000] } }));
    host.ask(json!({ "ordnance": { "group": "guns", "at": [600, 600] } }));

    // With an observer by the target, each shot is a request too.
    host.command(json!({ "observe": { "id": 1, "pose": Recorder::at(3000.0, 3000.0) } }));
    let target = json!({ "place": [3000, 3000] });
    host.command(json!({ "order": { "group": "guns", "order": { "task": { "shell": { "target": target, "rounds": 1 } } } } }));
    host.command(json!({ "order": { "group": "guns", "order": { "task": { "rearm": { "site": strip } } } } }));
    host.command(json!({ "order": { "group": "jet", "order": { "task": { "strike": { "target": target, "passes": 1 } } } } }));
    host.run(30);
}

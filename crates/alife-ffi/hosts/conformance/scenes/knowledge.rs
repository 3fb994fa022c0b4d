//! What a side knows.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

pub(super) fn play(host: &mut Recorder) {
    host.create(FIELD);
    host.command(json!({ "keep_contacts": { "side": "blue", "keep": true } }));
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [500, 500], "key": "watch" } }));
    host.command(json!({ "add_group": { "template": "rifle-squad", "faction": "red", "pose": [3000, 500], "key": "foe" } }));
    host.command(json!({ "report_sighting": { "side": "blue", "target": "foe" } }));
    host.command(json!({ "mark_danger": { "side": "blue", "at": [2000, 500], "weight": 1 } }));
    host.run(1);
    host.ask(json!({ "contact": { "side": "blue", "target": "foe" } }));
    host.ask(json!({ "contacts": { "side": "blue", "near": [3000, 500], "radius": 100 } }));
    host.ask(json!({ "threat": { "side": "blue", "at": [2000, 500] } }));
    host.ask(json!({ "threat_along": { "side": "blue", "route": [[500, 500], [3500, 500]] } }));
    host.ask(json!({ "control": { "side": "blue", "at": [2900, 500] } }));
    host.ask(json!({ "front_line": { "side": "blue" } }));
    host.ask(json!({ "known_sites": { "side": "blue" } }));
    host.ask(json!({ "forecast_against": { "side": "blue", "ours": "watch", "theirs": "foe" } }));
    host.ask(json!({ "overlay": { "layer": "contacts", "side": "blue" } }));
    host.command(json!({ "report_clear": { "side": "blue", "at": [3000, 500], "radius": 100 } }));
    host.run(1);
}

//! A script's turns, and a save's attachments.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

fn create(host: &mut Recorder) {
    host.create(FIELD);
    let events = json!(["player_died", "player_respawned", { "arrived": { "group": "shuttle" } }]);
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [500, 500], "key": "shuttle" } }));
    host.command(json!({ "add_script": { "name": "dispatcher", "events": events } }));
}

pub(super) fn play(host: &mut Recorder) {
    create(host);
    host.command(json!({ "advance": 1 }));
    host.turn();
    host.refused(json!({ "advance": 1 }));
    host.ask(json!({ "roll": { "purpose": "weather", "subject": 7 } }));
    host.command(json!({ "order": { "group": "shuttle", "order": { "move": [503, 500] } } }));
    host.command(json!({ "end_turn": {
        "state": { "legs": 1, "stops": ["a", "b"], "is_late": false },
        "emit": [{ "kind": "departed", "data": { "from": "a" } }],
        "errands": [{ "group": "shuttle", "text": "running the mail" }],
        "wake_in": "3s",
    } }));
    host.command(json!({ "attach": { "name": "quests", "version": 2, "data": "the mill" } }));
    host.save();
    create(host);
    host.load();
    host.ask(json!({ "attachment": "quests" }));
    host.ask(json!("attachments"));

    host.command(json!({ "join_player": "Ann" }));
    host.command(json!({ "player_died": { "player": "Ann", "killer": "shuttle" } }));
    host.command(json!({ "player_respawned": "Ann" }));
    host.command(json!({ "tell": { "behaviour": "dispatcher", "message": { "kind": "hurry", "data": [1, 2] } } }));
    host.run(5);
}

//! A replay, whose page is the same from every language.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

pub(super) fn play(host: &mut Recorder) {
    host.create(FIELD);
    host.refused(json!({ "start_replay": { "keep": 0 } }));
    host.command(json!({ "start_replay": { "title": "Patrol", "keep": "3s" } }));
    host.command(
        json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [500, 500] } }),
    );
    host.run(6);
    host.ask(json!("replay"));
    host.command(json!("stop_replay"));
}

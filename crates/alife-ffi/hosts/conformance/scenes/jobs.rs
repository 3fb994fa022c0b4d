//! The board of jobs.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

pub(super) fn play(host: &mut Recorder) {
    host.create(FIELD);
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [500, 500], "key": "watch" } }));
    let lift =
        json!({ "post_job": { "side": "blue", "at": [900, 900], "work": { "lift": "watch" } } });
    let (taken, declined) = (host.command(lift.clone()), host.command(lift));
    host.command(json!({ "defer_job": { "job": taken, "reason": "busy" } }));
    host.command(
        json!({ "accept_job": { "job": taken, "answerers": "watch", "expected_in": "5m" } }),
    );
    host.command(json!({ "report_job": { "job": taken, "done": 1 } }));
    host.ask(json!({ "job": taken }));
    host.ask(json!({ "jobs": "blue" }));
    host.command(json!({ "decline_job": { "job": declined, "reason": "no-route" } }));
    host.command(json!({ "end_job": { "job": taken, "outcome": "completed" } }));
    host.run(3);
}

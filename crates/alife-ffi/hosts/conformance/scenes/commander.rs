//! A commander, its operations and its missions.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

const WAR: &str = r#"
commander = [{ side = "blue", reaction_time = "5s" }]
site = [{ name = "Port", at = [500, 500], owner = "blue" }, { name = "Mill", at = [900, 500] }]
force = [{ side = "blue", template = "sentry", count = 4, around = "Port", radius = 20, orders = "command", key = "watch" }]
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(&format!("{FIELD}{WAR}"));
    let tell = |kind: &str, data| json!({ "tell": { "behaviour": "commander", "message": { "kind": kind, "data": data } } });
    host.command(tell("assign_groups", json!({ "groups": "watch-1" })));
    host.command(tell("set_objective", json!({ "commander": "blue", "site": "Mill" })));
    host.run(10);
    host.command(tell("assign_groups", json!({ "groups": "watch-1", "commander": "blue" })));
    host.ask(json!("commanders"));
    host.ask(json!({ "plan": "blue" }));
    // That calls off the operations, and the mission to take the mill.
    host.command(tell(
        "set_objective",
        json!({ "commander": "blue", "site": "Mill", "objective": "forbidden" }),
    ));
    host.run(35);
}

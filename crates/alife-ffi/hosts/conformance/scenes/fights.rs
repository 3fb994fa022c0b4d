//! A virtual fight, the scenario's events, and victory.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

const BATTLE: &str = r#"
force = [
    { side = "blue", template = "rifle-squad", around = [1000, 1000], radius = 10, key = "attack" },
    { side = "red", template = "sentry", around = [1150, 1000], radius = 10, key = "watch" },
]
event = [{ at = "1s", commands = [{ remove_zone = 99 }] }]
victory = { last_standing = false }
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(&format!("{FIELD}{BATTLE}"));
    host.ask(json!({ "forecast": { "ours": "attack", "theirs": "watch" } }));
    host.command(json!({ "skip_until": { "span": "1h", "stops": { "events": "fight_started" } } }));
    host.run(2);
    host.ask(json!("fights"));
    host.save();
    host.create(&format!("{FIELD}{BATTLE}"));
    host.load();
    host.skip("10m");
    host.ask(json!("remains"));
    host.command(json!({ "declare_winner": "blue" }));
    host.run(1);
    host.ask(json!("victory"));
}

//! Goods, sites' economies and the quartermaster.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

const DEPOTS: &str = r#"
quartermaster.risk = 1
good = [{ name = "supplies", weight = 10 }]
site = [
    { name = "Port", at = [500, 500], owner = "blue", stock = { supplies = 900 } },
    { name = "Fort", at = [900, 500], owner = "blue", upkeep = { supplies = 60 } },
]
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(&format!("{FIELD}{DEPOTS}"));
    let group = |template, key| json!({ "template": template, "faction": "blue", "pose": [500, 500], "key": key });
    host.command(json!({ "add_group": group("convoy", "trucks") }));
    host.command(json!({ "buy_group": { "site": "Port", "group": group("sentry", "riders") } }));
    let economy = json!({ "income": { "ore": 120 }, "recipes": [{ "takes": { "ore": 2 }, "gives": { "iron": 1 }, "rate": 60 }] });
    host.command(json!({ "set_economy": { "site": "Port", "economy": economy } }));
    host.command(json!({ "set_condition": { "site": "Fort", "condition": 0.5 } }));
    host.command(json!({ "load_goods": { "group": "riders", "from": "Port", "count": 5 } }));
    host.command(json!({ "deliver_goods": { "group": "riders", "to": "trucks" } }));
    host.command(json!({ "draw_supplies": { "group": "trucks" } }));
    let base = json!({ "name": "Ridge", "side": "blue", "at": [2000, 2000] });
    host.command(
        json!({ "tell": { "behaviour": "quartermaster", "message": { "kind": "found_base", "data": base } } }),
    );
    // The fort runs short at its first minute, and the delivery relieves it by its second.
    host.run(61);
    for order in [
        json!({ "load": { "holder": "Port", "good": "supplies", "count": 50 } }),
        json!({ "transport": { "group": "riders", "to": [700, 500] } }),
        json!({ "deliver": { "holder": "Fort" } }),
        json!({ "follow": { "target": "riders", "limit": "20s" } }),
    ] {
        host.command(json!({ "order": { "group": "trucks", "order": order } }));
    }
    host.run(2);
    host.ask(json!({ "cargo": "trucks" }));
    host.ask(json!({ "room_for": { "group": "trucks", "good": "supplies" } }));
    host.run(60);
    host.ask(json!({ "economy": "Fort" }));
    host.ask(json!({ "price": "tank" }));
    host.ask(json!({ "weight": "supplies" }));
}

//! Populations, timetables, markets and caravans.

use alife_protocol::json;

use crate::recorder::Recorder;

const TOWNS: &str = r#"
terrain.open = [3000, 1000]
time.tick = "500ms"
side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
site = [
    { name = "Farm", at = [500, 500], population = 9, income = { grain = 60 }, stock = { grain = 900 } },
    { name = "Town", at = [2500, 500], upkeep = { grain = 60 }, attitudes = { red = -0.4 } },
]
timetable = [{ name = "farmer", day = [{ from = "0h", at = "Farm", doing = "mowing" }] }]
force = [
    { side = "blue", template = "civilians", around = [300, 500], radius = 10, timetable = "farmer", key = "mowers" },
    { side = "blue", template = "caravan", around = "Farm", radius = 10, orders = "trade" },
    { side = "red", template = "sentry", around = [1700, 500], radius = 10, stance = "ambush", key = "robbers" },
]
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(TOWNS);
    let tell = |to: &str, kind: &str, data| json!({ "tell": { "behaviour": to, "message": { "kind": kind, "data": data } } });
    host.command(tell("people", "set_home", json!({ "group": "mowers", "at": [200, 200] })));
    host.command(json!({ "set_population": { "site": "Town", "count": 20 } }));
    host.command(json!({ "set_attitude": { "site": "Farm", "side": "red", "attitude": -0.4 } }));
    let group =
        json!({ "template": "civilians", "faction": "blue", "pose": [500, 500], "key": "guests" });
    host.command(json!({ "draw_people": { "site": "Farm", "group": group } }));
    host.command(json!({ "return_people": { "group": "guests", "site": "Town" } }));
    host.command(json!({ "add_goods": { "holder": "mowers", "good": "money", "count": 500 } }));
    let deal = json!({ "customer": "mowers", "site": "Farm", "good": "grain", "count": 5 });
    host.command(tell("trade", "buy", deal.clone()));
    host.command(tell("trade", "sell", deal));
    host.ask(json!({ "prices": "Farm" }));
    host.ask(json!({ "quote": { "site": "Town", "good": "grain", "count": 30 } }));
    let victim = json!({ "class": "civilian", "key": "Tom" });
    host.command(json!({ "add_member": { "group": "mowers", "member": victim } }));
    host.run(2);
    host.ask(json!({ "routine": "mowers" }));
    // The caravan is robbed first, as it would go round robbers that its side knew of.
    host.skip("2m");
    host.command(json!({ "kill": { "member": "Tom", "killer": "robbers" } }));
    host.run(60);
    host.ask(json!({ "inhabitants": "Farm" }));
}

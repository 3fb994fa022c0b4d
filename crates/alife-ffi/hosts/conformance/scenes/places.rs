//! Sites, zones, gates and the ground.

use alife_protocol::json;

use crate::recorder::Recorder;

const TWO_MAPS: &str = r#"
side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
map = [{ name = "isle", size = 1000 }, { name = "plain", open = [2000, 2000] }, { name = "cave", open = [200, 200] }]
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(TWO_MAPS);
    let on = |map: &str, east: u32, north: u32| json!({ "map": map, "point": [east, north] });
    host.ask(json!({ "ground": ["50%", "50%"] }));
    host.ask(json!({ "standing_near": { "at": ["50%", "50%"], "radius": 300 } }));
    host.ask(json!({ "line_of_sight": { "from": [100, 100], "to": { "point": [900, 900], "height": 2 } } }));
    host.ask(json!({ "route_grid": { "near": [500, 500], "radius": 40 } }));

    let mut mill = Recorder::at(300.0, 300.0);
    mill["map"] = json!(2);
    host.command(json!({ "add_site": { "name": "Mill", "at": mill, "stock": { "flour": 3 } } }));
    host.command(json!({ "set_owner": { "site": "Mill", "side": "blue" } }));
    host.ask(json!({ "site": "Mill" }));
    host.ask(json!({ "sites": { "owner": "blue" } }));
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": "Mill", "key": "watch" } }));
    host.command(
        json!({ "move_goods": { "from": "Mill", "to": "watch", "good": "flour", "count": 3 } }),
    );
    host.ask(json!({ "overlay": { "layer": "sites", "map": "plain" } }));

    let zone = host.command(
        json!({ "add_zone": { "centre": on("plain", 900, 900), "radius": 50, "bans": "entry" } }),
    );
    host.ask(json!("zones"));
    host.ask(json!({ "forbids": { "ban": "entry", "side": "red", "at": on("plain", 900, 910) } }));
    host.command(json!({ "remove_zone": zone }));

    let (door, inside) = (on("plain", 310, 300), on("cave", 10, 10));
    host.command(json!({ "add_gate": { "from": door, "to": inside, "time": "2s" } }));
    host.ask(json!("gates"));
    host.ask(json!({ "can_reach": { "group": "watch", "to": inside } }));
    host.ask(json!({ "route": { "group": "watch", "to": on("cave", 50, 50) } }));
    host.command(json!({ "order": { "group": "watch", "order": { "move": on("cave", 50, 50) } } }));
    host.skip("2m");
    host.command(json!({ "remove_gate": door }));
    host.ask(json!({ "route": { "from": inside, "to": door } }));

    let wall = json!({ "line": { "from": [100, 0], "to": [100, 200], "width": 2 } });
    host.command(json!({ "edit_terrain": { "map": "cave", "change": "block", "shape": wall } }));
    host.ask(json!("terrain_edits"));
    host.command(json!({ "remove_site": "Mill" }));
    host.command(json!({ "set_relation": { "from": "blue", "to": "red", "relation": 1 } }));
    host.command(json!({ "set_time_of_day": "23h" }));
    host.command(json!({ "stimulate": { "at": "watch", "range": 50, "by": "watch" } }));
    host.command(json!({ "set": { "key": "time.scale", "value": 2 } }));
    host.command(json!({ "set_all": { "changes": { "time.scale": 1, "time.paused": true } } }));
    host.ask(json!({ "settings": "time." }));
    host.run(1);
}

/// A boat that is sent to where it cannot get stalls.
pub(super) fn play_at_sea(host: &mut Recorder) {
    host.create(
        r#"
terrain.size = 1500
side = [{ name = "blue" }]
force = [{ side = "blue", template = "patrol-boat", key = "boat" }]
"#,
    );
    let wall = json!({ "circle": { "centre": [0, 0], "radius": 400 } });
    host.command(json!({ "teleport": { "group": "boat", "to": [1480, 20] } }));
    host.command(json!({ "edit_terrain": { "change": "block", "shape": wall } }));
    host.command(json!({ "order": { "group": "boat", "order": { "move": [20, 20] } } }));
    host.skip("15m");
}

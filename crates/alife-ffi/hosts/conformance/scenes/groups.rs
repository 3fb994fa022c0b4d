//! Groups, members, vehicles and what they hold.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

pub(crate) fn play(host: &mut Recorder) {
    host.create(FIELD);
    for question in [
        "summary",
        "counters",
        "maps",
        "sides",
        "factions",
        "classes",
        "vehicle_kinds",
        "templates",
    ] {
        host.ask(json!(question));
    }
    let pose = Recorder::at(500.0, 600.0);
    host.command(json!({ "add_group": { "template": "rifle-squad", "faction": "blue", "pose": pose, "key": "squad" } }));
    let members = host.ask(json!({ "group": "squad" }))["members"].clone();

    host.command(json!({ "set_key": { "entity": { "member": members[1] }, "key": "Zoë \"Z\"" } }));
    host.ask(json!({ "key": { "member": members[1] } }));
    host.ask(json!({ "find": "Zoë \"Z\"" }));
    host.ask(json!({ "find": "nobody" }));
    host.command(json!({ "set_data": { "entity": "squad", "data": "a\u{0}b" } }));
    host.ask(json!({ "data": "squad" }));
    host.command(json!({ "set_data": { "entity": { "member": members[1] }, "data": [1, 255] } }));
    host.command(
        json!({ "add_goods": { "holder": { "member": members[1] }, "good": "gold", "count": 9 } }),
    );
    host.command(json!({ "set_rank": { "member": members[2], "rank": 9 } }));
    host.command(json!({ "set_leader": members[2] }));
    host.command(json!({ "set_kit": { "member": members[2], "kit": "winter" } }));
    host.command(json!({ "set_health": { "member": members[3], "health": 0.5 } }));
    host.command(json!({ "set_ammunition": { "holder": { "member": members[3] }, "rounds": 7 } }));
    host.command(json!({ "pool_ammunition": "squad" }));
    host.command(json!({ "resupply": "squad" }));
    host.command(json!({ "set_essential": members[4] }));
    host.ask(json!({ "member": members[4] }));
    host.command(json!({ "kill": members[4] }));
    host.command(json!({ "kill": { "member": members[1], "killer": { "member": members[2] } } }));
    host.ask(json!("loot"));
    host.ask(json!({ "goods": { "member": members[1] } }));
    host.command(json!({ "move_goods": { "from": { "member": members[1] }, "to": "squad", "good": "gold", "count": 9 } }));
    host.ask(json!("goods_totals"));

    let added = host
        .command(json!({ "add_member": { "group": "squad", "member": { "class": "rifleman" } } }));
    let team =
        host.command(json!({ "split": { "group": "squad", "members": [members[5], members[6]] } }));
    host.command(json!({ "transfer": { "member": added, "to": team } }));
    host.command(json!({ "remove_member": added }));
    host.command(json!({ "merge": { "into": "squad", "from": team } }));
    host.command(json!({ "set_role": { "group": "squad", "role": "mine" } }));
    host.command(json!({ "set_stance": { "group": "squad", "stance": "hold-fire" } }));
    host.command(json!({ "set_faction": { "group": "squad", "faction": "red" } }));
    host.command(json!({ "set_truce": "squad" }));
    host.command(json!({ "teleport": { "group": "squad", "to": [900, 900] } }));
    host.ask(json!({ "groups": { "side": "red", "near": [900, 950], "radius": 100 } }));

    let hold = host.command(json!({ "order": { "group": "squad", "order": "hold" } }));
    host.command(json!({ "insert_order": { "group": "squad", "order": { "move": Recorder::at(905.0, 900.0) } } }));
    host.command(json!({ "lease": { "group": "squad", "span": 2 } }));
    host.ask(json!({ "explain": "squad" }));
    host.run(8);
    host.command(json!({ "end_order": { "group": "squad", "order": hold } }));
    let patrol = json!({ "patrol": [[900, 900], [990, 900]], "pace": "fast" });
    host.command(json!({ "replace_orders": { "group": "squad", "order": patrol } }));
    host.command(json!({ "divert": { "group": "squad", "order": { "move": [800, 900] }, "reason": "hunt" } }));
    host.run(1);
    host.ask(json!({ "group": "squad" }));
    host.command(json!({ "batch": [{ "lease": "squad" }, { "end_lease": "squad" }, { "clear_orders": "squad" }] }));
    host.command(json!({ "lease": "squad" }));
    host.command(json!({ "end_lease": "squad" }));
    host.command(json!({ "clear_orders": "squad" }));
    host.command(json!({ "remove_group": "squad" }));

    host.refused(json!({ "remove_group": "squad" }));
    host.refused(
        json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": { "x": 1 } } }),
    );
    host.refused(json!({ "add_grup": {} }));
    host.poll_events();
}

pub(super) fn play_vehicles(host: &mut Recorder) {
    host.create(&format!("{FIELD}world.supplies.fuel = true"));
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [500, 500], "key": "crew" } }));
    let crew = host.ask(json!({ "group": "crew" }))["members"].clone();
    let truck = host.command(json!({ "add_vehicle": { "kind": "truck", "pose": [510, 500] } }));
    let spare = host.command(json!({ "add_vehicle": { "kind": "truck", "pose": [520, 500] } }));
    let wreck = host.command(json!({ "add_vehicle": { "kind": "truck", "pose": [530, 500] } }));
    host.ask(json!({ "vehicles": { "near": "crew", "radius": 25 } }));
    host.command(json!({ "set_locked": spare }));
    host.command(json!({ "set_pylons": { "vehicle": spare, "pylons": ["flare"] } }));
    host.command(json!({ "set_damage": { "vehicle": spare, "part": "engine", "damage": 0.25 } }));
    host.ask(json!({ "vehicle": spare }));
    host.command(json!({ "remove_vehicle": spare }));
    host.command(json!({ "destroy": { "vehicle": wreck, "killer": "crew" } }));

    host.command(json!({ "mount": { "group": "crew", "vehicle": truck } }));
    host.command(json!({ "add_group": { "template": "sentry", "faction": "blue", "pose": [505, 500], "key": "riders" } }));
    host.command(json!({ "mount": { "group": "riders", "vehicle": truck } }));
    host.command(json!({ "dismount": "riders" }));
    host.command(json!({ "seat_member": crew[1] }));
    host.command(json!({ "seat_member": { "member": crew[1], "vehicle": truck } }));

    host.command(json!({ "join_player": "Ann" }));
    host.command(json!({ "set_player_side": { "player": "Ann", "side": "blue" } }));
    host.command(json!({ "place_player": { "player": "Ann", "place": [505, 505] } }));
    host.command(json!({ "seat_player": { "player": "Ann", "vehicle": truck } }));
    host.command(json!({ "set_standing": { "player": "Ann", "side": "red", "relation": 0.5 } }));
    host.ask(json!({ "vehicle": truck }));
    host.ask(json!({ "player": "Ann" }));
    host.command(json!({ "seat_player": "Ann" }));
    host.command(json!({ "disconnect_player": "Ann" }));
    host.ask(json!("players"));
    host.command(json!({ "remove_player": "Ann" }));

    host.command(json!({ "set_fuel": { "vehicle": truck, "fuel": 0.0005 } }));
    host.command(json!({ "order": { "group": "crew", "order": { "move": [3000, 500] } } }));
    host.skip("5m");
}

//! Hordes and the outbreak.

use alife_protocol::json;

use super::FIELD;
use crate::recorder::Recorder;

const HORDES: &str = r#"
[hordes]
interval = "1s"
chance_percent = 100
min_players = 1
min_size = 2
max_size = 2
max_hordes = 1
location = [{ name = "Farm", at = [500, 500], radius = 50, loadout = "Farmers" }]
loadout = [{ name = "Farmers", classes = [{ class = "Walker" }], attachments = [{ class = "Hat", chance_percent = 100 }] }]
"#;

pub(super) fn play_hordes(host: &mut Recorder) {
    host.create(&format!("{FIELD}{HORDES}"));
    let ann = host.command(json!({ "join_player": "Ann" }));
    host.command(json!({ "observe": { "id": 1, "player": ann, "pose": [900, 500] } }));
    let around_ann = json!({ "centre": [900, 500], "radius": 30 });
    host.command(json!({ "set_shelter": { "key": 1, "shelter": { "safe_zone": around_ann } } }));
    host.command(
        json!({ "set_event_area": { "key": 1, "area": { "centre": [3000, 3000], "radius": 30 } } }),
    );
    host.run(2);
    let no_shelter = json!({ "kind": "horde_message", "data": { "set_shelter": 1 } });
    host.command(json!({ "tell": { "behaviour": "hordes", "message": no_shelter } }));
    host.run_answering(2, |request| {
        Some(json!(if request == "spawn" { "failed" } else { "done" }))
    });
    host.command(json!({ "set_frame_rate": 20 }));
    host.run(1);
    host.command(json!({ "set_frame_rate": 60 }));
    host.run(20);

    let horde = host.ask(json!("hordes"))[0].clone();
    host.ask(json!({ "outfit": horde["members"][0] }));
    host.command(json!({ "dismiss_horde": horde["id"] }));
    host.run(5);
}

const OUTBREAK: &str = r#"
terrain.open = [3000, 3000]
side = [{ name = "infected" }, { name = "people" }]
faction = [{ name = "people", civilian = true }]
site = [{ name = "Ham", at = [1000, 1000] }]
force = [
    { side = "people", template = "civilians", around = "Ham", radius = 10 },
    { side = "infected", template = "zombies", count = 2, around = [1060, 1000], radius = 10 },
]
outbreak = { factions = ["infected"], caches = { enabled = true, loot = ["Tin:2"] } }
"#;

pub(super) fn play_outbreak(host: &mut Recorder) {
    host.create(OUTBREAK);
    host.skip("20m");
    host.run(2);
    host.ask(json!("outbreak"));
}

//! Herds that breed, are hunted, starve and come back.

use alife_protocol::json;

use crate::recorder::Recorder;

const WILDS: &str = r#"
terrain.open = [2000, 2000]
time.tick = "500ms"
side = [{ name = "animals" }]
species = [
    { name = "deer", births = 4, herd_size = 12 },
    { name = "wolf", eats = ["deer"] },
    { name = "crow", eats = ["carrion"], senses = 50, starves_in = "1h", herd_size = 2, returns_after = "1m" },
]
force = [
    { side = "animals", template = "deer", around = [500, 500], radius = 50 },
    { side = "animals", template = "wolf", around = [800, 500], radius = 50 },
    { side = "animals", template = "crow", around = [1900, 1900], radius = 50 },
]
"#;

pub(super) fn play(host: &mut Recorder) {
    host.create(WILDS);
    host.skip("4h");
    host.ask(json!("populations"));
    host.ask(json!({ "forage": { "at": Recorder::at(500.0, 500.0), "radius": 1000 } }));
}

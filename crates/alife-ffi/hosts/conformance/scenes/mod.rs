//! The script, in scenes that each have a world of their own.

mod commander;
mod fights;
mod fire_support;
pub(crate) mod groups;
mod infected;
mod jobs;
mod knowledge;
mod places;
mod replay;
mod scripts;
mod spawning;
mod supply;
mod towns;
mod wildlife;

use alife_protocol::json;

use crate::recorder::Recorder;

/// Open ground, and two sides at war.
const FIELD: &str = r#"
terrain.open = [4000, 4000]
side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
"#;

const SCENES: &[fn(&mut Recorder)] = &[
    groups::play,
    groups::play_vehicles,
    places::play,
    places::play_at_sea,
    fights::play,
    spawning::play,
    infected::play_hordes,
    infected::play_outbreak,
    scripts::play,
    jobs::play,
    fire_support::play,
    knowledge::play,
    supply::play,
    commander::play,
    wildlife::play,
    towns::play,
    replay::play,
];

pub(crate) fn play_all() -> Recorder {
    let mut recorder = Recorder::default();
    for scene in SCENES {
        scene(&mut recorder);
        recorder.poll_events();
        recorder.ask(json!("state_hash"));
    }
    recorder
}

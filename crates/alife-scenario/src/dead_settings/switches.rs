//! Settings of a feature that nobody has turned on.

use alife_runtime::Runtime;

use crate::Scenario;
use crate::problem::Problems;

/// Each switch that is off by default, the value that means so, and the keys that depend on it. A
/// key that ends in a dot stands for its whole section.
const SWITCHES: [(&str, &str, &[&str]); 6] = [
    (
        "world.supplies.from_stock",
        "false",
        &[
            "world.supplies.costs.",
            "world.supplies.fuel_good",
            "world.supplies.ammunition_good",
            "world.supplies.starvation",
        ],
    ),
    (
        "spawn.air_combat.enabled",
        "false",
        &["spawn.air_combat.plane_radius", "spawn.air_combat.helicopter_radius"],
    ),
    ("spawn.kill_boxes.enabled", "false", &["spawn.kill_boxes."]),
    (
        "world.supplies.thirst",
        "false",
        &["world.supplies.water_lasts", "world.supplies.parched_speed"],
    ),
    ("hordes.roam.enabled", "false", &["hordes.roam."]),
    ("outbreak.caches.enabled", "false", &["outbreak.caches."]),
];

/// A switch that is written as off was turned off on purpose, and gets no warning.
pub(super) fn check(scenario: &Scenario, runtime: &Runtime, problems: &mut Problems) {
    let (settings, written) = (runtime.describe_settings(), &scenario.written_settings);
    for (switch, off, dependents) in SWITCHES {
        let is_off = settings.iter().any(|it| it.key == switch && it.value == off);
        if !is_off || written.find(switch).is_some() {
            continue;
        }
        let depends = |key: &&String| {
            dependents.iter().any(|it| *key == it || (it.ends_with('.') && key.starts_with(it)))
        };
        for key in settings.iter().map(|setting| &setting.key).filter(depends) {
            if let Some(origin) = written.written_at(key) {
                problems.warn(origin, format!("`{key}` does nothing, as `{switch}` is {off}"));
            }
        }
    }
}

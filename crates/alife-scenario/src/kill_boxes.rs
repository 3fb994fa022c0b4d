//! `[[kill_box]]`.

use alife_runtime::Runtime;
use alife_spawn::KillBoxSettings;
use serde::{Deserialize, Serialize};

use crate::atlas::Atlas;
use crate::document::{Entry, Node};
use crate::edits::{Circle, CircleKind, PlacedCircle};
use crate::names::{Names, entries};
use crate::problem::Problems;
use crate::spot::Spot;

/// A circle in which everything is real while a player is within `spawn.kill_boxes.player_range`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KillBoxPlan {
    /// Its centre.
    at: Option<Spot>,
    /// The name of its map, if not the first.
    map: Option<String>,
    /// Its radius in metres, up to `spawn.kill_boxes.max_radius`. With none, `spawn.radius`.
    radius: Option<f64>,
}

pub(crate) fn read(
    root: &mut Node,
    maps: &Names,
    problems: &mut Problems,
) -> Vec<Entry<KillBoxPlan>> {
    let mut boxes: Vec<Entry<KillBoxPlan>> = entries(root, "kill_box", problems);
    boxes.retain(|plan| {
        plan.has("kill_box", "at", problems)
            & maps.require(&plan.map, plan.at("map"), problems)
            & plan.within("radius", plan.radius, 1.0..=1_000_000.0, problems)
    });
    boxes
}

pub(crate) fn check(
    boxes: &[Entry<KillBoxPlan>],
    &KillBoxSettings { max_radius, .. }: &KillBoxSettings,
    problems: &mut Problems,
) {
    for plan in boxes {
        if let Some(radius) = plan.radius.filter(|radius| *radius > max_radius) {
            let limit = format!("`spawn.kill_boxes.max_radius`, which is {max_radius} m");
            problems.add(plan.at("radius"), format!("`radius`: {radius} m is over {limit}"));
        }
    }
}

/// Adds the kill boxes. Each one's key is its number in the file, so that a game can move it or end
/// it.
pub(crate) fn place(
    boxes: &[Entry<KillBoxPlan>],
    atlas: &Atlas,
    runtime: &mut Runtime,
    problems: &mut Problems,
) -> Vec<PlacedCircle> {
    let circles = boxes.iter().filter_map(|plan| {
        let centre = atlas.locate(plan.value.at.as_ref()?, plan.map.as_deref());
        let centre = problems.note(plan.at("at"), centre)?;
        Some((Circle::new(runtime.world(), centre, plan.radius), plan.origin()))
    });
    CircleKind::KillBox.place(circles.collect(), runtime, problems)
}

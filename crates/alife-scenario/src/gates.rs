//! `[[gate]]`, and the gates between the copies of a map.

use alife_core::{Point, Span};
use alife_navigation::Gate;
use serde::{Deserialize, Serialize};

use crate::atlas::{Atlas, NamedMap};
use crate::document::{Entry, Node};
use crate::names::{Names, entries};
use crate::problem::Problems;
use crate::spot::Spot;

/// A way between two places, on one map or on two, that takes a fixed time.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GatePlan {
    /// One end.
    from: Option<Spot>,
    /// The map of that end, if not the first.
    from_map: Option<String>,
    /// The other end.
    to: Option<Spot>,
    /// The map of that end, if not the first.
    to_map: Option<String>,
    /// How long it takes, in world time.
    time: Span,
    /// The ways of moving that may pass. With none, all may.
    modes: Vec<String>,
    /// Whether it leads only from `from` to `to`.
    one_way: bool,
}

impl Default for GatePlan {
    fn default() -> Self {
        Self {
            from: None,
            from_map: None,
            to: None,
            to_map: None,
            time: Span::from_mins(1),
            modes: Vec::new(),
            one_way: false,
        }
    }
}

pub(crate) fn read(
    root: &mut Node,
    maps: &Names,
    modes: &Names,
    problems: &mut Problems,
) -> Vec<Entry<GatePlan>> {
    let mut gates: Vec<Entry<GatePlan>> = entries(root, "gate", problems);
    gates.retain(|gate| {
        gate.has("gate", "from", problems)
            & gate.has("gate", "to", problems)
            & maps.require(&gate.from_map, gate.at("from_map"), problems)
            & maps.require(&gate.to_map, gate.at("to_map"), problems)
            & modes.require(&gate.modes, gate.at("modes"), problems)
    });
    gates
}

pub(crate) fn place(
    plans: &[Entry<GatePlan>],
    atlas: &Atlas,
    problems: &mut Problems,
) -> Vec<Gate> {
    let mut gates = between_copies(atlas);
    for plan in plans {
        let mut end = |key: &str, spot: &Option<Spot>, map: &Option<String>| {
            problems.note(plan.at(key), atlas.locate_ashore(spot.as_ref()?, map.as_deref()))
        };
        let ends = end("from", &plan.from, &plan.from_map).zip(end("to", &plan.to, &plan.to_map));
        gates.extend(ends.map(|(from, to)| {
            let mut gate = Gate::new(from, to, plan.time).only(&plan.modes);
            gate.one_way = plan.one_way;
            gate
        }));
    }
    gates
}

/// Rows run from west to east, and the first row is the southern one.
fn between_copies(atlas: &Atlas) -> Vec<Gate> {
    let edge = |map: &NamedMap, [east, north]: [f64; 2]| {
        map.ashore(Point::new(map.map.size().x * east, map.map.size().y * north))
    };
    let mut gates = Vec::new();
    for copies in atlas.maps.chunk_by(|a, b| std::ptr::eq(a.plan, b.plan)) {
        let settings = &copies[0].plan.settings;
        let Some(per_row) = settings.per_row.map(|per_row| per_row as usize) else { continue };
        for (index, map) in copies.iter().enumerate() {
            let east = copies.get(index + 1).filter(|_| (index + 1) % per_row != 0);
            let east = east.map(|next| (edge(map, [1.0, 0.5]), edge(next, [0.0, 0.5])));
            let north = copies.get(index + per_row);
            let north = north.map(|next| (edge(map, [0.5, 1.0]), edge(next, [0.5, 0.0])));
            let ends = east.into_iter().chain(north);
            gates.extend(ends.map(|(from, to)| Gate::new(from, to, settings.gate_time)));
        }
    }
    gates
}

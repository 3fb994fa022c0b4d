//! What a save knows of each force: what it said, and whether it was placed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::description::Description;
use crate::document::Entry;
use crate::forces::ForcePlan;
use crate::spot::Spot;

/// A force that the file has, or once had.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct KnownForce {
    pub(crate) description: Description,
    pub(crate) status: ForceStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ForceStatus {
    /// Its groups were placed.
    Placed,
    /// Its groups were placed, and the file has lost it since. It is not placed again if it returns.
    Removed,
    /// It is `optional`, and had nowhere to start.
    LeftOut,
}

impl KnownForce {
    pub(super) fn new(description: &Description, status: ForceStatus) -> Self {
        Self { description: description.clone(), status }
    }

    pub(super) fn has_name(&self) -> bool {
        self.description.name.is_some()
    }
}

/// Each of the scenario's forces that asks for any group, with what it says.
pub(crate) fn described_forces(
    scenario: &Scenario,
) -> impl Iterator<Item = (&Entry<ForcePlan>, Description)> {
    let forces = scenario.forces.iter().zip(&scenario.written_counts);
    let forces = forces.filter(|(force, _)| force.count > 0);
    forces.map(|(force, written)| (force, describe(force, *written, scenario)))
}

/// What a force says, given the count that was `written` for it.
fn describe(force: &Entry<ForcePlan>, written: u32, scenario: &Scenario) -> Description {
    let weights = force.templates.iter().map(|(name, weight)| format!("{name} {weight}"));
    let listed = |items: Vec<String>| Some(items.join("; ")).filter(|text| !text.is_empty());
    // A spawn point takes its terms when it is placed, so a change to them is one to the force.
    let terms = scenario.spawning.terms_of_point(force).filter(|_| force.ambient);
    // A spawn point has yet to make its group, so a change to its template does apply.
    let templates = scenario.kinds.definition.templates.iter();
    let template = templates.rev().find(|it| it.name == force.template && !force.ambient);
    let description = Description {
        name: force.name.clone(),
        side: force.faction().into(),
        kind: force.choices().first().map_or("", |(template, _)| template).into(),
        count: written,
        details: BTreeMap::new(),
        roster: template
            .iter()
            .flat_map(|it| it.members.iter().chain(&it.vehicles))
            .cloned()
            .collect(),
    };
    let spread = force.spread(scenario.sides.side_of(force.faction()));
    spread
        .describe(description, scenario.first_map(), &scenario.header.territory)
        .with("groups", scenario.header.groups)
        .with("templates", listed(weights.collect()))
        .with("orders", force.orders.as_ref())
        .with("patrol_radius", force.patrol_radius)
        .with("role", force.role.as_ref())
        .with("timetable", force.timetable.as_ref())
        .with("stance", force.stance)
        .with("path", listed(force.path.iter().map(Spot::exact).collect()))
        .with("key, data, goods or member", force.belongings_digest())
        .with("ambient", force.ambient.then_some(true))
        .with("terms", terms.and_then(|terms| alife_runtime::save::digest(terms).ok()))
}

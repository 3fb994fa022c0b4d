//! `[[parked]]`: empty vehicles.

use serde::{Deserialize, Serialize};

use crate::description::Description;
use crate::document::{Entry, Node};
use crate::names::{Names, entries};
use crate::problem::Problems;
use crate::spot::Spot;
use crate::spread::Spread;
use crate::territory::Territory;

const MOST_PARKED: u32 = 1_000_000;

/// Some empty vehicles of one kind, placed by chance where they can move.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ParkedPlan {
    /// The kind of vehicle.
    pub(crate) vehicle: String,
    /// How many.
    pub(crate) count: u32,
    /// The side that they belong to. With none, they are nobody's.
    pub(crate) side: Option<String>,
    /// The middle of where they stand. With none, their side's territory, or else the whole map.
    around: Option<Spot>,
    /// Deals them out among their side's sites instead, or among all sites if it has none.
    at_sites: bool,
    /// How far from `around` or from a site they may stand, in metres. With none, 500.
    radius: Option<f64>,
    /// The name of their map, if not the first. The name of some copies spreads them over all.
    map: Option<String>,
    /// Whether they refuse to be boarded.
    pub(crate) locked: bool,
    /// Whether they are left out, rather than refused, where they have no ground or water.
    pub(crate) optional: bool,
}

impl Default for ParkedPlan {
    fn default() -> Self {
        Self {
            vehicle: "car".into(),
            count: 1,
            side: None,
            around: None,
            at_sites: false,
            radius: None,
            map: None,
            locked: false,
            optional: false,
        }
    }
}

impl ParkedPlan {
    /// What decides how many there are and where they stand.
    pub(crate) fn describe(&self, first_map: &str, territory: &Territory) -> Description {
        let description = Description {
            name: None,
            side: self.side.clone().unwrap_or_default(),
            kind: self.vehicle.clone(),
            count: self.count,
            details: Default::default(),
            roster: Vec::new(),
        };
        self.spread().describe(description, first_map, territory)
    }

    pub(crate) fn spread(&self) -> Spread<'_> {
        Spread {
            around: self.around.as_ref(),
            at_sites: self.at_sites,
            radius: self.radius,
            map: self.map.as_deref(),
            side: self.side.as_deref(),
        }
    }
}

pub(crate) fn read(
    root: &mut Node,
    [maps, sides, vehicles]: [&Names; 3],
    problems: &mut Problems,
) -> Vec<Entry<ParkedPlan>> {
    let mut parked: Vec<Entry<ParkedPlan>> = entries(root, "parked", problems);
    let mut total = 0u32;
    parked.retain(|plan| {
        total = total.saturating_add(plan.count);
        if total > MOST_PARKED {
            let cause = format!("there can be at most {MOST_PARKED} parked vehicles");
            problems.add_past_limit(plan.at("count"), cause);
        }
        (total <= MOST_PARKED && plan.is_whole)
            & plan.spread().check(plan, problems)
            & vehicles.require([&plan.vehicle], plan.at("vehicle"), problems)
            & sides.require(&plan.side, plan.at("side"), problems)
            & maps.require(&plan.map, plan.at("map"), problems)
    });
    parked
}

//! `[[force]]`: the groups that a scenario starts with.

use alife_behaviour::Role;
use serde::{Deserialize, Serialize};

use crate::document::{Entry, Node};
use crate::names::{Names, entries};
use crate::problem::{Origin, Problems};
use crate::spot::Spot;

pub(crate) const MOST_GROUPS: u32 = 5_000_000;
pub(crate) const HOLD: &str = "hold";
pub(crate) const PATROL: &str = "patrol";

/// Some groups of one template, placed by chance where they can move.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ForcePlan {
    /// Its side or faction, or a list of them, which each get such a force.
    pub(crate) side: Vec<String>,
    /// The kind of group.
    pub(crate) template: String,
    /// How many groups.
    pub(crate) count: u32,
    /// The middle of where they start. With none, their side's territory, or else the whole map.
    pub(crate) around: Option<Spot>,
    /// Deals them out among their side's sites instead, or among all sites if it has none.
    pub(crate) at_sites: bool,
    /// How far from `around` or from a site they may start, in metres. With none, 500.
    pub(crate) radius: Option<f64>,
    /// The name of their map, if not the first. The name of some copies spreads them over all.
    pub(crate) map: Option<String>,
    /// `hold`, `patrol`, or a role of stock behaviour. With none, they wait for orders.
    pub(crate) orders: Option<String>,
    /// How far a patrol goes from its start, in metres. With none, 220 on land, 1,000 on water and
    /// 3,000 in the air.
    pub(crate) patrol_radius: Option<f64>,
    /// In place of `orders`: a role that only your own behaviours know.
    pub(crate) role: Option<String>,
    /// In place of `orders`: one position to go to, or several to go round.
    pub(crate) path: Vec<Spot>,
    /// Places spawn points instead, each of which makes its group when a player first comes near.
    pub(crate) ambient: bool,
    /// Whether it is left out, rather than refused, where it has no ground or water to start on.
    pub(crate) optional: bool,
}

impl Default for ForcePlan {
    fn default() -> Self {
        Self {
            side: Vec::new(),
            template: "rifle-squad".into(),
            count: 1,
            around: None,
            at_sites: false,
            radius: None,
            map: None,
            orders: None,
            patrol_radius: None,
            role: None,
            path: Vec::new(),
            ambient: false,
            optional: false,
        }
    }
}

/// The names that a force may use.
pub(crate) struct Known<'a> {
    pub(crate) maps: &'a Names,
    pub(crate) factions: &'a Names,
    pub(crate) templates: &'a Names,
}

/// Forces of one faction each.
pub(crate) fn read(
    root: &mut Node,
    known: &Known,
    problems: &mut Problems,
) -> Vec<Entry<ForcePlan>> {
    let mut forces: Vec<Entry<ForcePlan>> = entries(root, "force", problems);
    forces.retain(|force| force.is_sound(known, problems));
    let mut each = Vec::new();
    for force in forces {
        for side in force.side.iter().take(usize::from(u8::MAX)) {
            let value = ForcePlan { side: vec![side.clone()], ..force.value.clone() };
            each.push(Entry { value, node: force.node.clone(), is_whole: true });
        }
    }
    each
}

pub(crate) fn total(forces: &[Entry<ForcePlan>]) -> u64 {
    forces.iter().map(|force| u64::from(force.count)).sum()
}

/// Scales the forces in proportion to exactly `groups` in all, and enforces the limit.
pub(crate) fn size(
    forces: &mut Vec<Entry<ForcePlan>>,
    groups: Option<u32>,
    at: &Origin,
    problems: &mut Problems,
) {
    let written = total(forces);
    match groups.map(u128::from) {
        Some(1..) if written == 0 => {
            problems.add(at, "`groups` scales the forces, and there are none")
        }
        Some(groups) => {
            let (mut so_far, mut dealt) = (0, 0);
            for force in forces {
                so_far += u128::from(force.count);
                let due = (so_far * groups + u128::from(written / 2)) / u128::from(written.max(1));
                force.value.count = u32::try_from(due - dealt).unwrap_or(MOST_GROUPS);
                dealt = due;
            }
        }
        None if written > u64::from(MOST_GROUPS) => {
            let largest = forces.iter().max_by_key(|force| force.count);
            let cause =
                format!("the forces add up to {written} groups; the limit is {MOST_GROUPS}");
            problems.add(largest.map_or(at, |force| force.at("count")), cause);
            forces.clear();
        }
        None => {}
    }
}

impl Entry<ForcePlan> {
    fn is_sound(&self, known: &Known, problems: &mut Problems) -> bool {
        let tasks = [self.orders.is_some(), self.role.is_some(), !self.path.is_empty()];
        let roles = Role::ALL.iter().map(|role| role.name());
        let orders = Names::new("order", roles.chain([HOLD, PATROL]));
        let is_spread = self.around.is_none() && !self.at_sites;
        let contradictions = [
            (
                tasks.iter().filter(|is| **is).count() > 1,
                "orders",
                "give only one of `orders`, `role` and `path`",
            ),
            (
                self.at_sites && self.around.is_some(),
                "at_sites",
                "give `at_sites` or `around`, not both",
            ),
            (
                is_spread && self.radius.is_some() && self.is_whole,
                "radius",
                "`radius` needs `around` or `at_sites`",
            ),
            (
                self.ambient && tasks.contains(&true),
                "ambient",
                "an ambient group starts with no orders",
            ),
            (self.side.is_empty() && self.is_whole, "side", "a force needs `side`"),
        ];
        for (_, key, cause) in contradictions.iter().filter(|(is_there, ..)| *is_there) {
            problems.add(self.at(key), cause);
        }
        self.is_whole
            & known.factions.require(&self.side, self.at("side"), problems)
            & known.templates.require([&self.template], self.at("template"), problems)
            & known.maps.require(&self.map, self.at("map"), problems)
            & orders.require(&self.orders, self.at("orders"), problems)
            & self.within("radius", self.radius, 0.0..=1_000_000.0, problems)
            & self.within("patrol_radius", self.patrol_radius, 10.0..=100_000.0, problems)
    }

    pub(crate) fn faction(&self) -> &str {
        self.side.first().map_or("", String::as_str)
    }
}

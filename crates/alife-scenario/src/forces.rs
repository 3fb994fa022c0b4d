//! `[[force]]`: the groups that a scenario starts with.

use std::collections::{BTreeMap, BTreeSet};

use alife_behaviour::Role;
use alife_commander::Commanders;
use alife_world::Stance;
use serde::{Deserialize, Serialize};

use crate::belongings::MemberPlan;
use crate::document::{Entry, Node, Value};
use crate::names::{Names, entries};
use crate::problem::{Origin, Problems};
use crate::spot::Spot;
use crate::spread::Spread;

pub(crate) const MOST_GROUPS: u32 = 5_000_000;
pub(crate) const HOLD: &str = "hold";
pub(crate) const PATROL: &str = "patrol";

/// Some groups of one template, placed by chance where they can move.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ForcePlan {
    /// What a save knows it by, so that it is placed only once. With none, it is known by what it says.
    pub(crate) name: Option<String>,
    /// Its side or faction, or a list of them, which each get such a force.
    pub(crate) side: Vec<String>,
    /// The kind of group.
    pub(crate) template: String,
    /// In place of `template`, if `ambient`: the kinds that each spawn point picks from, by weight.
    pub(crate) templates: BTreeMap<String, f64>,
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
    /// `hold`, `patrol`, `command`, `trade`, or a role of stock behaviour or of the quartermaster. With none, they wait for orders.
    pub(crate) orders: Option<String>,
    /// How far a patrol goes from its start, in metres. With none, 220 on land, 1,000 on water and
    /// 3,000 in the air.
    pub(crate) patrol_radius: Option<f64>,
    /// In place of `orders`: a role that only your own behaviours know.
    pub(crate) role: Option<String>,
    /// In place of `orders`: the timetable that they follow. Each one's home is where it starts.
    pub(crate) timetable: Option<String>,
    /// What they do about an enemy, if not what their template says.
    pub(crate) stance: Option<Stance>,
    /// In place of `orders`: one position to go to, or several to go round.
    pub(crate) path: Vec<Spot>,
    /// Places spawn points instead, each of which makes its group when a player first comes near.
    pub(crate) ambient: bool,
    /// Whether it is left out, rather than refused, where it has no ground or water to start on.
    pub(crate) optional: bool,
    /// A name for its group that is unique in the world. With several sides it ends in `-blue` and
    /// so on, and with several groups in `-1` and so on.
    pub(crate) key: Option<String>,
    /// Text of your own on each group.
    pub(crate) data: Option<String>,
    /// The goods that each group carries.
    pub(crate) goods: BTreeMap<String, u32>,
    /// The same three for some members of each group.
    #[serde(rename = "member")]
    pub(crate) members: Vec<MemberPlan>,
    /// Whether its table names other sides too.
    #[serde(skip)]
    pub(crate) is_one_of_several: bool,
}

impl Default for ForcePlan {
    fn default() -> Self {
        Self {
            name: None,
            side: Vec::new(),
            template: "rifle-squad".into(),
            templates: BTreeMap::new(),
            count: 1,
            around: None,
            at_sites: false,
            radius: None,
            map: None,
            orders: None,
            patrol_radius: None,
            role: None,
            timetable: None,
            stance: None,
            path: Vec::new(),
            ambient: false,
            optional: false,
            key: None,
            data: None,
            goods: BTreeMap::new(),
            members: Vec::new(),
            is_one_of_several: false,
        }
    }
}

/// The names that a force may use.
pub(crate) struct Known<'a> {
    pub(crate) maps: &'a Names,
    pub(crate) factions: &'a Names,
    pub(crate) templates: &'a Names,
    pub(crate) timetables: &'a Names,
}

/// Every word that `orders` takes.
pub(crate) fn order_names() -> impl Iterator<Item = &'static str> {
    let roles = Role::ALL.iter().map(|role| role.name());
    let roles = roles.chain(alife_quartermaster::Role::ALL.iter().map(|role| role.name()));
    roles.chain([
        HOLD,
        PATROL,
        alife_support::Support::ROLE,
        Commanders::ROLE,
        alife_trade::Trade::ROLE,
    ])
}

/// What each force gives for a key, before the forces are read.
pub(crate) fn written<'a>(root: &'a Node, key: &'a str) -> impl Iterator<Item = &'a Node> {
    let tables = match root.get("force") {
        Some(Node { value: Value::List(tables), .. }) => &tables[..],
        Some(_) | None => &[],
    };
    tables.iter().filter_map(move |table| table.get(key))
}

/// Forces of one faction each.
pub(crate) fn read(
    root: &mut Node,
    known: &Known,
    problems: &mut Problems,
) -> Vec<Entry<ForcePlan>> {
    let mut forces: Vec<Entry<ForcePlan>> = entries(root, "force", problems);
    let mut names = BTreeSet::new();
    for force in &forces {
        match &force.name {
            Some(name) if name.trim().is_empty() => {
                problems.add(force.at("name"), "a force's `name` is blank; leave the key out")
            }
            Some(name) if !names.insert(name) => {
                problems.add(force.at("name"), format!("there is already a force `{name}`"))
            }
            _ => {}
        }
    }
    forces.retain(|force| force.is_sound(known, problems));
    let mut each = Vec::new();
    for force in forces {
        for side in force.side.iter().take(usize::from(u8::MAX)) {
            let is_one_of_several = force.side.len() > 1;
            let value =
                ForcePlan { side: vec![side.clone()], is_one_of_several, ..force.value.clone() };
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
            problems.add_past_limit(largest.map_or(at, |force| force.at("count")), cause);
            forces.clear();
        }
        None => {}
    }
}

impl Entry<ForcePlan> {
    fn is_sound(&self, known: &Known, problems: &mut Problems) -> bool {
        let tasks = [&self.orders, &self.role, &self.timetable].map(Option::is_some);
        let tasks = [&tasks[..], &[!self.path.is_empty()]].concat();
        let orders = Names::new("order", order_names());
        let is_weighted = !self.templates.is_empty();
        let contradictions = [
            (
                tasks.iter().filter(|is| **is).count() > 1,
                "orders",
                "give only one of `orders`, `role`, `timetable` and `path`",
            ),
            (
                is_weighted && self.node.get("template").is_some(),
                "templates",
                "give `template` or `templates`, not both",
            ),
            (
                is_weighted && !self.ambient,
                "templates",
                "`templates` needs `ambient = true`; otherwise write a force for each",
            ),
            (
                self.ambient && tasks.contains(&true),
                "ambient",
                "an ambient group starts with no orders",
            ),
            (
                self.ambient && self.stance.is_some(),
                "stance",
                "an ambient group has its template's stance; set `stance` in a `[[template]]`",
            ),
            (
                self.ambient && self.has_belongings(),
                "ambient",
                "an ambient group does not exist yet, so it has no `key`, `data`, `goods` or `member`",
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
            & known.timetables.require(&self.timetable, self.at("timetable"), problems)
            & known.templates.require(self.templates.keys(), self.at("templates"), problems)
            & self.templates.iter().all(|(name, weight)| {
                self.within(&format!("templates.{name}"), Some(*weight), 0.001..=1e6, problems)
            })
            & self.spread(self.faction()).check(self, problems)
            & self.within("patrol_radius", self.patrol_radius, 10.0..=100_000.0, problems)
    }

    pub(crate) fn spread<'a>(&'a self, side: &'a str) -> Spread<'a> {
        Spread {
            around: self.around.as_ref(),
            at_sites: self.at_sites,
            radius: self.radius,
            map: self.map.as_deref(),
            side: Some(side),
        }
    }

    /// Its templates with their weights, the likeliest first.
    pub(crate) fn choices(&self) -> Vec<(&str, f64)> {
        let mut choices: Vec<(&str, f64)> =
            self.templates.iter().map(|(name, weight)| (name.as_str(), *weight)).collect();
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        if choices.is_empty() { vec![(&self.template, 1.0)] } else { choices }
    }

    /// Whether its orders are a role that has nothing to do on a map with no sites.
    pub(crate) fn needs_sites(&self) -> bool {
        let roles = [Role::Advance.name(), Role::Guard.name(), Role::Roam.name(), Commanders::ROLE];
        roles.iter().any(|role| self.orders.as_deref() == Some(role))
    }

    /// The role that its `role` or its `timetable` gives it.
    pub(crate) fn role(&self) -> Option<&String> {
        self.role.as_ref().or(self.timetable.as_ref())
    }

    pub(crate) fn faction(&self) -> &str {
        self.side.first().map_or("", String::as_str)
    }
}

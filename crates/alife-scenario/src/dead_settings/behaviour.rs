//! Warnings of the settings of stock behaviour that nothing in the world can trigger.

use std::collections::{BTreeMap, BTreeSet};

use alife_behaviour::{Role, Stock};
use alife_runtime::Runtime;
use alife_world::FactionDefinition;

use crate::document::Node;
use crate::problem::{Origin, Problems};
use crate::{Scenario, suggest};

/// The sections that serve one role, whose name they have.
const ROLE_SECTIONS: [Role; 2] = [Role::Guard, Role::Hunt];
/// The sections that serve the roles which their own `roles` list.
const CALL_SECTIONS: [&str; 6] =
    ["reinforce", "investigate", "salvage", "revenge", "pursue", "aid"];
/// The kinds of site that are spared by default, whether or not there are any.
const USUAL_KINDS: [&str; 2] = ["base", "cache"];

/// `[behaviour]` itself, or the part of it for one side or faction.
struct Scope<'a> {
    name: Option<&'a str>,
    table: &'a Node,
    /// The factions that its settings apply to.
    factions: Vec<&'a FactionDefinition>,
}

struct Survey<'a> {
    runtime: &'a Runtime,
    /// The value of each setting, by its key within `[behaviour]`.
    values: BTreeMap<String, String>,
    /// For each faction that has a force, the stock roles of its forces.
    roles: BTreeMap<&'a str, BTreeSet<Role>>,
    site_kinds: BTreeSet<&'a str>,
}

pub(super) fn check(scenario: &Scenario, runtime: &Runtime, problems: &mut Problems) {
    let (survey, table) = (Survey::of(scenario, runtime), scenario.behaviour.table());
    let all = runtime.world().factions();
    let common = Scope { name: None, table, factions: all.iter().collect() };
    let own = all.iter().filter_map(|owner| {
        let factions = all.iter().filter(|it| it.name == owner.name || it.side == owner.name);
        let table = table.get("faction")?.get(&owner.name)?;
        Some(Scope { name: Some(&owner.name), table, factions: factions.collect() })
    });
    for scope in [common].into_iter().chain(own) {
        survey.check_site_kinds(&scope, problems);
        survey.check_replacements(&scope, problems);
        survey.check_roles(&scope, problems);
    }
}

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty())
}

impl Scope<'_> {
    /// A key as it is written in the file.
    fn key(&self, key: &str) -> String {
        let within = self.name.map(|name| format!("faction.{name}.")).unwrap_or_default();
        format!("{}.{within}{key}", Stock::NAME)
    }

    fn warn(&self, (key, origin): (&str, &Origin), cause: &str, problems: &mut Problems) {
        problems.warn(origin, format!("`{}` does nothing, as {cause}", self.key(key)));
    }
}

impl<'a> Survey<'a> {
    fn of(scenario: &'a Scenario, runtime: &'a Runtime) -> Self {
        let own = |setting: alife_runtime::Setting| {
            let key = setting.key.strip_prefix(Stock::NAME)?.strip_prefix('.')?;
            Some((key.to_owned(), setting.value))
        };
        let mut roles: BTreeMap<&str, BTreeSet<Role>> = BTreeMap::new();
        for force in &scenario.forces {
            let role = force.role.as_deref().or(force.orders.as_deref()).and_then(Role::from_name);
            roles.entry(force.faction()).or_default().extend(role);
        }
        let caches = runtime.settings().outbreak.caches.enabled.then_some("cache");
        Self {
            runtime,
            values: runtime.describe_settings().into_iter().filter_map(own).collect(),
            roles,
            site_kinds: runtime.world().sites().map(|site| site.kind()).chain(caches).collect(),
        }
    }

    /// A faction's own value, or else its side's, or else the common one.
    fn value(&self, faction: &FactionDefinition, key: &str) -> &str {
        let own = |name: &str| self.values.get(&format!("faction.{name}.{key}"));
        let value = own(&faction.name).or_else(|| own(&faction.side)).or(self.values.get(key));
        value.map_or("", String::as_str)
    }

    fn has_role(&self, faction: &FactionDefinition, wanted: impl Fn(Role) -> bool) -> bool {
        self.roles
            .get(faction.name.as_str())
            .is_some_and(|roles| roles.iter().any(|it| wanted(*it)))
    }

    /// Whether any of a faction's forces has a role that a list such as `salvage.roles` names.
    fn answers(&self, faction: &FactionDefinition, section: &str) -> bool {
        let listed = self.value(faction, &format!("{section}.roles"));
        self.has_role(faction, |role| names(listed).any(|name| name == role.name()))
    }

    fn check_site_kinds(&self, scope: &Scope<'_>, problems: &mut Problems) {
        for (key, usual) in [("replacements.kinds", &[][..]), ("capture.spared", &USUAL_KINDS[..])]
        {
            let Some(origin) = scope.table.written_at(key) else { continue };
            let within = scope.name.map(|name| format!("faction.{name}.")).unwrap_or_default();
            let listed = self.values.get(&format!("{within}{key}")).map_or("", String::as_str);
            for kind in names(listed) {
                if !self.site_kinds.contains(kind) && !usual.contains(&kind) {
                    let known = self.site_kinds.iter().copied();
                    let cause = suggest::unknown("site of the kind", kind, known);
                    problems.warn(origin, format!("`{}`: {cause}", scope.key(key)));
                }
            }
        }
    }

    fn check_replacements(&self, scope: &Scope<'_>, problems: &mut Problems) {
        const SOURCE: &str = "replacements.source";
        let mut raising = scope.factions.clone();
        raising.retain(|faction| self.value(faction, SOURCE) != "none");
        let Some(origin) = scope.table.written_at(SOURCE) else {
            let is_turned_off = scope.table.find(SOURCE).is_some();
            let section = scope.table.written_at("replacements");
            if let Some(origin) = section.filter(|_| raising.is_empty() && !is_turned_off) {
                scope.warn(("replacements", origin), "its `source` is none", problems);
            }
            return;
        };
        if raising.is_empty() {
            return;
        }
        // With no forces at all, the game brings its own groups.
        if !self.roles.is_empty() {
            raising.retain(|faction| self.has_role(faction, |_| true));
        }
        if raising.is_empty() {
            let cause = "only groups with a role such as `advance` or `guard` are replaced";
            scope.warn((SOURCE, origin), cause, problems);
        } else if self.runtime.world().sites().next().is_none() {
            scope.warn((SOURCE, origin), "there is no site to raise them at", problems);
        } else if let Some(good) =
            raising.iter().find_map(|faction| self.unobtainable_good(faction))
        {
            let cause = format!("no site's `stock` has any `{good}`, and no force salvages any");
            problems.warn(origin, format!("`{}` is `stock`, but {cause}", scope.key(SOURCE)));
        }
    }

    /// The good that a faction pays for replacements in, if there can never be any of it.
    fn unobtainable_good(&self, faction: &FactionDefinition) -> Option<&str> {
        let (world, good) = (self.runtime.world(), self.value(faction, "goods.name"));
        let pays = self.value(faction, "replacements.source") == "stock"
            && self.value(faction, "replacements.price") != "0";
        // What one side salvages, another can capture or loot.
        let salvages = |finder: &FactionDefinition| {
            let is = |key: &str, value: &str| self.value(finder, key) == value;
            is("goods.name", good)
                && is("goods.enabled", "true")
                && is("salvage.enabled", "true")
                && !is("goods.salvage", "0")
                && !is("goods.load", "0")
                && self.answers(finder, "salvage")
        };
        let caches = &self.runtime.settings().outbreak.caches;
        let exists = || {
            world.sites().any(|site| {
                world.goods_count(site.id(), good) > 0 || site.economy().output(good) > 0.0
            }) || world.factions().iter().any(salvages)
                || (caches.enabled
                    && caches.loot.iter().any(|it| alife_core::NameCount::new(it).name() == good))
        };
        (pays && !exists()).then_some(good)
    }

    fn check_roles(&self, scope: &Scope<'_>, problems: &mut Problems) {
        if self.roles.is_empty() {
            return;
        }
        let tuned = |section: &str| {
            let is_on = |faction: &&FactionDefinition| {
                self.value(faction, &format!("{section}.enabled")) == "true"
            };
            scope.table.written_at(section).filter(|_| scope.factions.iter().any(is_on))
        };
        for role in ROLE_SECTIONS {
            let is_played =
                scope.factions.iter().any(|it| self.has_role(it, |other| other == role));
            if let Some(origin) = tuned(role.name()).filter(|_| !is_played) {
                let cause = format!("no force that it covers has `orders = \"{role}\"`");
                scope.warn((role.name(), origin), &cause, problems);
            }
        }
        for section in CALL_SECTIONS {
            let is_answered = scope.factions.iter().any(|faction| self.answers(faction, section));
            if let Some(origin) = tuned(section).filter(|_| !is_answered) {
                let cause = "no force that it covers has one of its `roles` as its orders";
                scope.warn((section, origin), cause, problems);
            }
        }
    }
}

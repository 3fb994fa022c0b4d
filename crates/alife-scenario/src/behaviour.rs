//! `[behaviour]`: the settings of stock behaviour, for all and for each faction.

use std::collections::BTreeSet;

use alife_behaviour::{Behaviour, Stock};
use alife_core::settings::{Setting, SettingError};
use alife_world::World;

use crate::document::{Entry, Node, Section, Value, read_settings};
use crate::forces::ForcePlan;
use crate::names::Names;
use crate::problem::Problems;
use crate::sides::Sides;

const FOR_FACTIONS: &str = "faction";

/// The settings that were accepted. Each runtime gets a behaviour of its own made from them.
#[derive(Debug, Clone)]
pub(crate) struct BehaviourPlan {
    changes: Vec<(String, String)>,
    table: Node,
}

impl BehaviourPlan {
    pub(crate) fn read(root: &mut Node, factions: &Names, problems: &mut Problems) -> Self {
        let table = root.take(Stock::NAME).unwrap_or_else(|| Node::table(&root.origin));
        let (mut common, mut changes) = (table.clone(), Vec::new());
        let exceptions = common.take(FOR_FACTIONS);
        let mut read = |scope: String, table: &Node, problems: &mut Problems| {
            let prefix = format!("{}.{scope}", Stock::NAME);
            let mut section = Scope { scope, changes: &mut changes };
            read_settings(table, &prefix, &mut [&mut section], &[FOR_FACTIONS], problems);
        };
        read(String::new(), &common, problems);
        match exceptions {
            Some(Node { value: Value::Table(exceptions), .. }) => {
                for (faction, table) in exceptions {
                    if factions.require([&faction], &table.origin, problems) {
                        read(format!("{FOR_FACTIONS}.{faction}."), &table, problems);
                    }
                }
            }
            Some(other) => problems.add(&other.origin, "write `[behaviour.faction.NAME.SECTION]`"),
            None => {}
        }
        Self { changes, table }
    }

    /// Turns capturing off for each side or faction whose forces are all peaceful, unless the file
    /// sets that. Deer and caravans would otherwise take towns.
    pub(crate) fn keep_from_capturing(
        &mut self,
        forces: &[Entry<ForcePlan>],
        sides: &Sides,
        is_peaceful: impl Fn(&Entry<ForcePlan>) -> bool,
    ) {
        let (peaceful, others): (Vec<_>, Vec<_>) = forces.iter().partition(|it| is_peaceful(it));
        // A side's setting is that of its factions too.
        let names = others.iter().flat_map(|it| [it.faction(), sides.side_of(it.faction())]);
        let with_others: BTreeSet<&str> = names.collect();
        for force in peaceful.iter().filter(|force| !with_others.contains(force.faction())) {
            let key = format!("{FOR_FACTIONS}.{}.capture.enabled", force.faction());
            if self.changes.iter().all(|(written, _)| *written != key) {
                self.changes.push((key, "false".into()));
            }
        }
    }

    /// `[behaviour]` as it was written.
    pub(crate) fn table(&self) -> &Node {
        &self.table
    }

    pub(crate) fn stock(&self) -> Result<Stock, SettingError> {
        self.changes.iter().try_fold(Stock::new(), |stock, (key, value)| stock.with(key, value))
    }

    /// Reports a setting that names what the world lacks.
    pub(crate) fn check(&self, world: &World, problems: &mut Problems) {
        if let Err(error) = self.stock().and_then(|stock| stock.check(world)) {
            problems.add(self.table.at(error.key()), error);
        }
    }
}

/// The settings of everyone, or of one faction.
struct Scope<'a> {
    scope: String,
    changes: &'a mut Vec<(String, String)>,
}

impl Section for Scope<'_> {
    fn settings(&self) -> Vec<Setting> {
        Stock::new().settings()
    }

    fn assign(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        let scoped = format!("{}{key}", self.scope);
        Stock::new().set(&scoped, text).map_err(|error| {
            if let SettingError::Invalid { cause, .. } = error {
                SettingError::invalid(key, cause)
            } else {
                SettingError::invalid(key, "it cannot differ by faction")
            }
        })?;
        self.changes.push((scoped, text.into()));
        Ok(())
    }

    fn contradictions(&self) -> Vec<SettingError> {
        Vec::new()
    }
}

//! `[victory]`: how a side wins.

use alife_behaviour::victory::{Victory, VictorySettings};
use alife_world::{SiteDefinition, Span};

use crate::document::{Node, read_settings};
use crate::names::Names;
use crate::problem::Problems;

/// The conditions, and the table that they were read from.
#[derive(Debug, Clone)]
pub(crate) struct VictoryPlan {
    pub(crate) settings: VictorySettings,
    table: Node,
}

impl VictoryPlan {
    /// With no `[victory]`, there is still one with no conditions if an event declares a winner.
    pub(crate) fn read(
        root: &mut Node,
        sides: &Names,
        is_declared: bool,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (written, mut settings) = (root.take(Victory::NAME), VictorySettings::default());
        settings.last_standing = written.is_some();
        let table = written.or_else(|| is_declared.then(|| Node::table(&root.origin)))?;
        read_settings(&table, "victory.", &mut [&mut settings], &[], problems);
        if !sides.require(&settings.sides, table.at("sides"), problems) {
            settings.sides.clear();
        }
        let has_sites = !settings.sites.is_empty() || settings.sites_percent.is_some();
        if table.get("hold_for").is_some() && !has_sites {
            problems.warn(
                table.at("hold_for"),
                "`hold_for` does nothing without `sites` or `sites_percent`",
            );
        }
        Some(Self { settings, table })
    }

    /// A side that wins by holding what it starts with, in a scenario that does not name it as one that may.
    fn defender<'a>(&self, sites: &'a [SiteDefinition]) -> Option<&'a str> {
        let VictorySettings { sites: needed, sides, hold_for, .. } = &self.settings;
        let needed = sites.iter().filter(|site| needed.contains(&site.name));
        let mut owners = needed.map(|site| site.owner.as_deref());
        let first = owners.next()??;
        let may_be_unmeant = sides.is_empty() && *hold_for > Span::ZERO;
        (may_be_unmeant && owners.all(|owner| owner == Some(first))).then_some(first)
    }

    /// The behaviour, once the sites are known. Some are generated.
    pub(crate) fn behaviour(
        &self,
        sites: &[SiteDefinition],
        problems: &mut Problems,
    ) -> Option<Victory> {
        let names = Names::new("site", sites.iter().map(|site| site.name.as_str()));
        let are_known = names.require(&self.settings.sites, self.table.at("sites"), problems);
        if let Some(side) = self.defender(sites) {
            let cause = format!(
                "{side} owns these at the start, and so wins if it keeps them for {}; \
                 if only the attacker is to win by them, name it in `victory.sides`",
                self.settings.hold_for
            );
            problems.warn(self.table.at("sites"), cause);
        }
        are_known.then(|| Victory::new(self.settings.clone()))
    }
}

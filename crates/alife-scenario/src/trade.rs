//! `[trade]`: the settings of markets and caravans.

use std::collections::BTreeMap;

use alife_core::Span;
use alife_core::settings::Settings;
use alife_runtime::Runtime;
use alife_trade::{Trade, TradeSettings};
use alife_world::Behaviour;
use alife_world::behaviour::Setup;

use crate::catalogue::Kinds;
use crate::document::{Entry, Node, read_settings};
use crate::forces::{self, ForcePlan};
use crate::problem::{Origin, Problems};

#[derive(Debug, Clone)]
pub(crate) struct TradePlan {
    settings: TradeSettings,
    origin: Origin,
}

pub(crate) fn is_of_caravans(force: &ForcePlan) -> bool {
    force.orders.as_deref() == Some(Trade::ROLE)
}

impl TradePlan {
    /// The behaviour is on if the scenario has its table, or a force with its role as `orders`. The
    /// template of caravans is then added to `kinds`.
    pub(crate) fn read(
        root: &mut Node,
        kinds: &mut Kinds,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (table, mut settings) = (root.take(Trade::NAME), TradeSettings::default());
        let named = forces::written(root, "orders").find(|it| it.as_word() == Some(Trade::ROLE));
        let origin = table.as_ref().or(named)?.origin.clone();
        if let Some(table) = &table {
            read_settings(table, "trade.", &mut [&mut settings], &[], problems);
        }
        if settings.validate().is_err() {
            settings = TradeSettings::default();
        }
        let mut setup = Setup::new(kinds.definition.clone(), 0, Span::ZERO);
        problems.note(&origin, Trade::default().prepare(&mut setup));
        kinds.add_templates(setup.content.templates);
        Some(Self { settings, origin })
    }

    pub(crate) fn behaviour(&self) -> Trade {
        Trade::new(self.settings.clone())
    }

    /// Each live setting's whole key, with its value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (String, String)> {
        let live = self.settings.describe().into_iter().filter(|setting| setting.live);
        live.map(|setting| (format!("{}.{}", Trade::NAME, setting.key), setting.value))
    }

    /// Warns if there is no market, or nothing that a caravan could carry from one to another.
    pub(crate) fn check(
        &self,
        forces: &[Entry<ForcePlan>],
        runtime: &Runtime,
        problems: &mut Problems,
    ) {
        let (world, Some(trade)) = (runtime.world(), runtime.behaviour::<Trade>()) else { return };
        let mut markets = BTreeMap::<String, usize>::new();
        for price in world.sites().flat_map(|site| trade.prices(world, site.id())) {
            *markets.entry(price.good).or_default() += 1;
        }
        if markets.is_empty() {
            let cause = "nothing can be traded, as no site of `trade.kinds` has an economy, such as `wants`";
            problems.warn(&self.origin, cause);
        } else if let Some(force) = forces.iter().find(|force| is_of_caravans(force))
            && markets.values().all(|count| *count < 2)
        {
            let cause =
                "caravans have nothing to carry, as no two markets' economies name the same good";
            problems.warn(force.at("orders"), cause);
        }
    }
}

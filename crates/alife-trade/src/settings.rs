//! The settings of markets and caravans.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Span;

alife_core::settings! {
    /// How markets set their prices, and how caravans choose.
    pub struct TradeSettings {
        /// The good that pays. It weighs nothing, unless you give it a weight.
        money: String = "money".into();
        /// The kinds of site that are markets. With none, any site that has an economy.
        kinds: Vec<String> = Vec::new(), live;
        /// A market's usual stock of a good is what it uses or makes in this time, unless it has `wants`.
        cover: Span = Span::from_hours(12), unit("world time"), range(60, 31_536_000), live;
        /// The share of its price that a market adds when it sells, and takes off when it buys.
        margin: f64 = 0.03, range(0, 0.9), live;
        /// Whether a market that has no money starts with its share: five times the worth of its usual stock.
        funds: bool = true, live;
        /// The part of a market's money beyond its share that passes to poorer ones in an hour.
        levelling: f64 = 0.1, range(0, 1), live;
        /// The least profit for an hour's travel that a caravan sets out for.
        wage: f64 = 20.0, range(0, 1_000_000_000), live;
        /// The greatest believed threat that a caravan passes through. 1 is about a squad.
        risk: f64 = 0.5, range(0, 1000), live;
        /// How far a caravan looks for markets, through gates too.
        range: f64 = 30_000.0, unit("m"), range(100, 10_000_000), live;
        /// How long after a caravan is lost another like it sets out from its last market. With none, none does.
        replace_after: Option<Span> = None, unit("world time"), range(60, 31_536_000), live;
    }
    check has_money;
}

fn has_money(settings: &TradeSettings, problem: &mut dyn FnMut(&str, String)) {
    if settings.money.trim().is_empty() {
        problem("money", "it needs a name".into());
    }
}

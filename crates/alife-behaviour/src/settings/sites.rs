//! The settings of what is done with sites.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_world::{Site, Span};

alife_core::settings! {
    /// Taking sites.
    pub struct Capture {
        /// Whether its groups take sites. Either way they keep enemies from taking one.
        enabled: bool = true;
        /// How long they must hold a site, with no enemy in it, to take it.
        time: Span = Span::from_secs(30), unit("world time"), range(0, 86_400);
        /// The kinds of site that they never take or make for.
        spared: Vec<String> = vec!["base".into(), "cache".into()];
        /// Whether a side's players take and contest sites as its groups do.
        players: bool = true;
    }
}

impl Capture {
    pub(crate) fn spares(&self, site: Site<'_>) -> bool {
        self.spared.iter().any(|kind| kind == site.kind())
    }
}

alife_core::settings! {
    /// Raising a group like each one with a role that was wiped out or merged away.
    pub struct Replacements {
        /// Where they come from.
        source: Recruitment = Recruitment::None;
        /// How often the faction raises any.
        interval: Span = Span::from_mins(10), unit("world time"), range(2, 604_800);
        /// How many groups it raises at a time, each at a different site.
        groups: u32 = 1, range(1, 100);
        /// The kinds of site that raise them. With none, every kind does.
        kinds: Vec<String> = Vec::new();
        /// What multiplies a template's price, which is paid in `goods.name` when the source is `stock`.
        price: u32 = 1, unit("×"), range(0, 1_000_000);
        /// How far from a site's edge every enemy and player must be.
        clearance: f64 = 300.0, unit("m"), range(0, 20_000);
    }
}

alife_core::choice! {
    /// Where replacements come from.
    pub enum Recruitment {
        /// There are none.
        #[default]
        None = "none",
        /// The side's sites raise them for nothing.
        Endless = "endless",
        /// The side's sites pay for them from their stock.
        Stock = "stock",
    }
}

alife_core::settings! {
    /// Looting and carrying.
    pub struct Goods {
        /// Whether groups take goods from sites and bring them home.
        enabled: bool = true;
        /// How far a scavenger goes to do either.
        range: f64 = 6000.0, unit("m"), range(0, 10_000_000);
        /// How many goods a group takes for each member, if it can carry their weight.
        load: u32 = 5, range(0, 1_000_000);
        /// The good that the dead yield, and that replacements cost.
        name: String = "supplies".into();
        /// How much of it a group finds where someone died, besides any goods that they left.
        salvage: u32 = 4, range(0, 1_000_000);
        /// How far word of its looting carries, as a pickup.
        rumour: f64 = 1000.0, unit("m"), range(0, 20_000);
    }
}

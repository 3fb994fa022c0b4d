//! Markets' prices.

use alife_runtime::world::Site;
use alife_runtime::{Runtime, SiteId};
use alife_trade::{Price, Quote, Trade};

use crate::Error;

fn trade(runtime: &Runtime) -> Result<&Trade, Error> {
    let none = || Error::Invalid("this world has no trade; give its scenario `[trade]`".into());
    runtime.behaviour().ok_or_else(none)
}

pub(super) fn prices(runtime: &Runtime, site: Site<'_>) -> Result<Vec<Price>, Error> {
    Ok(trade(runtime)?.prices(runtime.world(), site.id()))
}

pub(super) fn quote(
    runtime: &Runtime,
    site: SiteId,
    good: &str,
    count: u64,
) -> Result<Quote, Error> {
    trade(runtime)?.quote(runtime.world(), site, good, count).map_err(Error::Invalid)
}

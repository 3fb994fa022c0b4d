//! New groups that are paid for out of a site's stock.

use alloc::string::String;

use alife_core::{GroupId, SiteId};

use super::{goods, groups};
use crate::error::Error;
use crate::roster::NewGroup;
use crate::state::State;

/// The good that a new group is paid for in, and how many of it. The group has been checked.
pub(crate) fn bill<'a>(
    state: &'a State,
    group: &NewGroup,
    good: Option<&'a str>,
    price: Option<u64>,
) -> Result<(&'a str, i64), Error> {
    let price =
        price.map_or_else(|| state.catalogue.price(&group.template, group.classes()), Ok)?;
    Ok((good.unwrap_or(&state.settings.supplies.good), i64::try_from(price).unwrap_or(i64::MAX)))
}

pub(crate) fn buy_group(
    state: &mut State,
    site: SiteId,
    group: NewGroup,
    good: Option<&str>,
    price: Option<u64>,
) -> Result<GroupId, Error> {
    groups::check_new_group(state, &group)?;
    let (good, price) = bill(state, &group, good, price)?;
    let good = String::from(good);
    let left = goods::count_after(state, site.into(), &good, -price)?;
    let group = groups::add_group(state, group)?;
    goods::set_goods(state, site.into(), &good, left);
    Ok(group)
}

//! Sites' populations and attitudes, and drawing people out of a site and returning them.

use alloc::format;
use alloc::vec::Vec;

use alife_core::{GroupId, SiteId};

use super::groups;
use crate::error::Error;
use crate::event::Event;
use crate::inhabitants::{check_attitude, check_population};
use crate::roster::{GroupKey, NewGroup, Sink, Source, flag};
use crate::state::State;

fn population(state: &State, site: SiteId) -> u64 {
    state.inhabitants.get(&site).map_or(0, |it| it.population.into())
}

fn name(state: &State, site: SiteId) -> Result<&str, Error> {
    Ok(&state.sites.table()[state.sites.table().find(site)?].name)
}

pub(crate) fn set_population(state: &mut State, site: SiteId, count: u32) -> Result<(), Error> {
    state.require(site.into())?;
    check_population(count.into())?;
    state.change_inhabitants(site, |it| it.population = count);
    state.emit(Event::Changed { entity: site.into() });
    Ok(())
}

pub(crate) fn set_attitude(
    state: &mut State,
    site: SiteId,
    side: &str,
    attitude: f64,
) -> Result<(), Error> {
    check_attitude(name(state, site)?, attitude)?;
    let side = state.catalogue.side(side)?;
    state.change_inhabitants(site, |it| it.set_attitude(side, attitude));
    Ok(())
}

/// Refuses a group that a site cannot give, or else returns the population that would be left.
pub(crate) fn check_draw(state: &State, site: SiteId, group: &NewGroup) -> Result<u32, Error> {
    let name = name(state, site)?;
    let (size, _) = groups::check_new_group(state, group)?;
    let too_few = || Error::invalid(format!("site `{name}`"), "has too few people for that group");
    check_population(population(state, site).checked_sub(size as u64).ok_or_else(too_few)?)
}

pub(crate) fn draw_people(
    state: &mut State,
    site: SiteId,
    group: NewGroup,
) -> Result<GroupId, Error> {
    let left = check_draw(state, site, &group)?;
    let group = groups::add_group(state, group.source(Source::Population))?;
    state.change_inhabitants(site, |it| it.population = left);
    Ok(group)
}

/// Refuses a group that cannot join a site's people, or else returns its key and their new number.
fn check_return(state: &State, group: GroupId, site: SiteId) -> Result<(GroupKey, u32), Error> {
    state.require(site.into())?;
    let key = groups::check_removal(state, group, Sink::Population)?;
    let row = &state.roster.groups[key];
    if row.is(flag::REAL) {
        return Err(Error::Real(group.into()));
    }
    Ok((key, check_population(population(state, site) + u64::from(row.size))?))
}

pub(crate) fn return_people(state: &mut State, group: GroupId, site: SiteId) -> Result<(), Error> {
    let (key, count) = check_return(state, group, site)?;
    let members = state.roster.members_of(key).map(|it| state.roster.members.id(it).into());
    for holder in state.cargo_holders(key).chain(members).collect::<Vec<_>>() {
        state.goods.transfer_all(holder, Some(site.into()));
    }
    groups::remove_group(state, group, Sink::Population)?;
    state.change_inhabitants(site, |it| it.population = count);
    Ok(())
}

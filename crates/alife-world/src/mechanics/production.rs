//! Sites' timers: each minute a site earns, makes and uses up goods, and looks after those in it.

use alloc::vec::Vec;

use alife_core::SiteId;

use super::{care, goods, refills};
use crate::economy::{Economy, PERIOD, Production, Stock};
use crate::entity::Sides;
use crate::error::{Error, check_share};
use crate::event::Event;
use crate::roster::flag;
use crate::state::State;

/// Gives a site a timer if it has anything to do, and otherwise takes its timer away.
pub(crate) fn update_timer(state: &mut State, site: SiteId) {
    if state.settings.supplies.from_stock || state.economies.get(site).is_some() {
        state.economies.schedule(site, state.now);
    } else {
        state.economies.timers.remove(site);
    }
}

pub(crate) fn update_all_timers(state: &mut State) {
    let sites = state.sites.table();
    for site in sites.keys().map(|key| sites.id(key)).collect::<Vec<_>>() {
        update_timer(state, site);
    }
}

fn change(state: &mut State, site: SiteId, edit: impl FnOnce(&mut Production)) {
    let known = state.economies.get(site).cloned();
    let mut production = known.unwrap_or_else(|| Production::new(state.now));
    edit(&mut production);
    if production.economy.is_empty() && production.condition == 1.0 && !production.is_short {
        state.economies.remove(site);
    } else {
        state.economies.insert(site, production);
    }
    update_timer(state, site);
}

/// Gives a site an economy that has been checked, with no event.
pub(super) fn write_economy(state: &mut State, site: SiteId, economy: Economy) {
    let now = state.now;
    change(state, site, |production| production.set_economy(economy, now));
}

pub(crate) fn check_economy(state: &State, site: SiteId, economy: &Economy) -> Result<(), Error> {
    economy.check(&state.sites.table()[state.sites.table().find(site)?].name)
}

pub(crate) fn set_economy(state: &mut State, site: SiteId, economy: Economy) -> Result<(), Error> {
    check_economy(state, site, &economy)?;
    write_economy(state, site, economy);
    state.emit(Event::Changed { entity: site.into() });
    Ok(())
}

pub(crate) fn set_condition(state: &mut State, site: SiteId, condition: f64) -> Result<(), Error> {
    state.require(site.into())?;
    check_share("a site's condition", condition)?;
    change(state, site, |production| production.condition = condition);
    state.emit(Event::Changed { entity: site.into() });
    Ok(())
}

/// Does what a site does when its timer is up.
pub(super) fn run_timer(state: &mut State, site: SiteId) {
    update_timer(state, site);
    let had_goods = state.goods.has_any(site.into());
    let (now, decline) = (state.now, state.settings.supplies.decline);
    let mut stock = Stock { goods: &mut state.goods, site: site.into() };
    let mut upkeep_paid = 1.0;
    if let Some((production, lacking)) = state.economies.settle(site, &mut stock, now, decline) {
        upkeep_paid = production.upkeep_paid;
        let news = match lacking {
            Some(good) if !production.is_short => Some(Event::SiteShort { site, good }),
            None if production.is_short && production.is_relieved(&stock) => {
                Some(Event::SiteRelieved { site })
            }
            Some(_) | None => None,
        };
        production.is_short ^= news.is_some();
        state.events.extend(news.map(|event| (now, event)));
    }
    if had_goods {
        goods::report_if_emptied(state, site.into());
    }
    if state.settings.supplies.from_stock && (upkeep_paid < 1.0 || state.goods.has_any(site.into()))
    {
        look_after_groups(state, site, upkeep_paid);
    }
}

/// Refills the virtual groups that rest in a site, and now and then heals or starves them.
fn look_after_groups(state: &mut State, site: SiteId, upkeep_paid: f64) {
    let Some(row) = state.sites.table().get(site).map(|key| &state.sites.table()[key]) else {
        return;
    };
    let (owner, mut resting) = (row.owner, Vec::new());
    let served: Sides =
        state.catalogue.side_ids().filter(|it| state.is_served_by(*it, owner)).collect();
    state.for_each_group_within(row.place, row.radius, served, |key, _| {
        if !state.roster.groups[key].is(flag::REAL | flag::ENGAGED | flag::MOVING) {
            resting.push(key);
        }
    });
    // The stock may not be enough for all, so their order must not be the index's.
    resting.sort_unstable_by_key(|key| key.slot());
    let since_round = state.now.as_micros() % care::INTERVAL.as_micros();
    for key in resting {
        refills::refill_at_rest(state, key, site);
        if since_round >= PERIOD.as_micros() {
            continue;
        }
        if upkeep_paid < 1.0 && owner == Some(state.roster.groups[key].side) {
            care::starve(state, key, 1.0 - upkeep_paid);
        } else {
            care::heal(state, key, site);
        }
        care::repair(state, key, site);
    }
}

//! Adding, changing and removing sites.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use alife_core::SiteId;

use super::{goods, hauling, movement, order_queue, production, removal, sorties};
use crate::content::SiteDefinition;
use crate::entity::Entity;
use crate::error::Error;
use crate::event::Event;
use crate::inhabitants::Inhabitants;
use crate::orders::{Outcome, QueuedOrder, Task};
use crate::roster::GroupKey;
use crate::sites::SiteRow;
use crate::state::State;

/// Adds a site. `defined` says that it comes from the definition, and then no event tells of it.
pub(crate) fn add_site(
    state: &mut State,
    site: &SiteDefinition,
    defined: bool,
) -> Result<SiteId, Error> {
    let id = state.sites.insert(SiteRow::new(site, &state.catalogue, state.now, defined)?)?;
    set_contents(state, id, site)?;
    if !defined {
        state.emit(Event::SiteAdded { site: id });
    }
    Ok(id)
}

/// Gives a site the people, the stock and the economy of a definition that has been checked.
fn set_contents(state: &mut State, id: SiteId, site: &SiteDefinition) -> Result<(), Error> {
    let inhabitants = Inhabitants::new(site, &state.catalogue)?;
    state.change_inhabitants(id, |it| *it = inhabitants);
    for (good, count) in &site.stock {
        goods::set_goods(state, id.into(), good, *count);
    }
    production::write_economy(state, id, site.economy());
    Ok(())
}

/// Gives sites another place, size, kind, owner and stock under the same ids. Nobody has captured
/// them, so each gives only a `Changed` event.
pub(crate) fn redefine_sites(
    state: &mut State,
    sites: &[(SiteId, SiteDefinition)],
) -> Result<(), Error> {
    let (mut rows, mut moved) = (Vec::new(), BTreeSet::new());
    for (id, site) in sites {
        let key = state.sites.table().find(*id)?;
        let row = SiteRow::new(site, &state.catalogue, state.now, true)?;
        if row.place != state.sites.table()[key].place {
            moved.insert(*id);
        }
        rows.push((key, row));
    }
    if !moved.is_empty() {
        state.for_every_group(|state, group| redirect_from_moved_sites(state, group, &moved));
    }
    for ((id, site), (key, mut row)) in sites.iter().zip(rows) {
        let old = &state.sites.table()[key];
        if row.owner == old.owner {
            row.owned_since = old.owned_since;
        }
        state.sites.replace(key, row);
        set_contents(state, *id, site)?;
        state.emit(Event::Changed { entity: (*id).into() });
        hauling::turn_back_from(state, (*id).into());
    }
    Ok(())
}

/// Has an order that names a site follow it, and calls off stock behaviour's trips to where a site was.
fn redirect_from_moved_sites(state: &mut State, group: GroupKey, moved: &BTreeSet<SiteId>) {
    let Some(plan) = state.roster.plan(group) else { return };
    let is_in_one = |place| {
        state
            .sites
            .containing(place)
            .is_some_and(|key| moved.contains(&state.sites.table().id(key)))
    };
    let is_trip = |queued: &&QueuedOrder| {
        queued.stock && matches!(queued.order.task, Task::Move { to } if is_in_one(to))
    };
    let trips: Vec<_> = plan.orders.iter().filter(is_trip).map(|queued| queued.id).collect();
    if matches!(plan.order().task.subject(), Some(Entity::Site(site)) if moved.contains(&site)) {
        movement::interrupt(state, group);
    }
    if !trips.is_empty() {
        order_queue::drop_orders(state, group, Outcome::Cancelled, |queued| {
            trips.contains(&queued.id)
        });
    }
}

pub(crate) fn remove_site(state: &mut State, site: SiteId) -> Result<(), Error> {
    state.sites.remove(site)?;
    state.economies.remove(site);
    state.inhabitants.remove(&site);
    state.emit(Event::SiteRemoved { site });
    removal::cut_links(state, site.into());
    Ok(())
}

pub(crate) fn set_owner(state: &mut State, site: SiteId, side: Option<&str>) -> Result<(), Error> {
    let (key, side) = (state.sites.table().find(site)?, state.catalogue.optional_side(side)?);
    let from = state.sites.set_owner(key, side, state.now);
    if from != side {
        state.emit(Event::Captured { site, side, from });
        hauling::turn_back_from(state, site.into());
        sorties::on_captured(state, site);
    }
    Ok(())
}

//! Who each side believes holds each site.

use alloc::vec::Vec;

use alife_core::SiteId;

use super::reports::is_friendly;
use super::search::SEARCH_WORK;
use super::surveys;
use crate::contacts::SURVEY_DISTANCE;
use crate::entity::{SideId, Sides};
use crate::roster::GroupKey;
use crate::state::State;
use crate::view::sight::light;

/// From how far a site's flag is seen. It is never so near that a group could pass unaware.
fn flag_range(state: &State) -> f64 {
    (state.settings.knowledge.sight * light(state)).max(SURVEY_DISTANCE)
}

/// Has those in a site checked again, since they may have gained or lost the view from it.
pub(super) fn on_site_changed(state: &mut State, site: SiteId) {
    let Some(row) = state.sites.table().get(site).map(|key| &state.sites.table()[key]) else {
        return;
    };
    let mut inside = Vec::new();
    state.for_each_group_within(row.place, row.radius, Sides::ALL, |key, _| inside.push(key));
    inside.sort_unstable_by_key(|key| key.slot());
    inside.into_iter().for_each(|key| surveys::check_again(state, key));
}

/// A side learns of a capture at once if it or a friend won or lost the site, or if it is near.
pub(super) fn on_captured(state: &mut State, site: SiteId, from: Option<SideId>) {
    on_site_changed(state, site);
    let Some(row) = state.sites.table().get(site).map(|key| &state.sites.table()[key]) else {
        return;
    };
    let (place, radius, owner) = (row.place, row.radius + flag_range(state), row.owner);
    let readers = state.knowledge.readers;
    for side in state.catalogue.side_ids().filter(|side| readers.contains(*side)) {
        let mut knows = [from, owner].into_iter().flatten().any(|it| is_friendly(state, it, side));
        state.for_each_group_within(place, radius, side.into(), |_, _| knows = true);
        state.knowledge.work += SEARCH_WORK;
        let stale = &mut state.knowledge.stale_owners;
        if knows || *stale.entry((site, side)).or_insert(from) == owner {
            stale.remove(&(site, side));
        }
    }
}

/// Has a group's side learn who holds the sites around it.
pub(super) fn look_at_sites(state: &mut State, key: GroupKey) {
    let side = state.roster.groups[key].side;
    if state.knowledge.stale_owners.is_empty() || !state.knowledge.readers.contains(side) {
        return;
    }
    let (here, range) = (state.group_place(key), flag_range(state));
    let (sites, stale) = (&state.sites, &mut state.knowledge.stale_owners);
    let mut learn = |site| _ = stale.remove(&(sites.table().id(site), side));
    sites.for_each_within(here, range, |site, _| learn(site));
    sites.containing(here).into_iter().for_each(learn);
}

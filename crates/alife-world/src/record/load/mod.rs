//! Building a world from its records, trusting none of them.

mod additions;
mod content;
mod jobs;
mod places;
mod rosters;
mod tables;
mod totals;
mod work;

use alloc::sync::Arc;

use crate::audit;
use crate::error::Error;
use crate::mechanics::{flight, sites};
use crate::record::format::{DurableRecord, Format, ResumeRecord};
use crate::record::knowledge::{ContactNames, KnowledgeRecord};
use crate::record::remap::{Missing, Remap};
use crate::state::State;

/// Builds a state from records, with the definition of `present`.
pub(super) fn restore(
    present: &State,
    record: &DurableRecord,
    resume: Option<&ResumeRecord>,
    remap: &Remap,
) -> Result<State, Error> {
    let mut state = State::new(Arc::clone(&present.catalogue), record.settings.clone())?;
    state.orders.asks_for_routes = present.orders.asks_for_routes;
    state.orders.asks_about_ground = present.orders.asks_about_ground;
    state.knowledge.is_scanned_by_owner = present.knowledge.is_scanned_by_owner;
    state.meetings.weapons.set_ranges(Arc::clone(&present.meetings.weapons.ranges));
    let missing = Missing::default();
    let content = content::translate_names(present, record, remap, &missing)?;
    totals::load_totals(&mut state, record, &content)?;
    let removed_sites = places::load_sites(&mut state, record, &content, remap)?;
    places::load_inhabitants(&mut state, record, &content)?;
    places::load_zones(&mut state, record, remap)?;
    rosters::load_players(&mut state, record, &content)?;
    let columns = rosters::load_groups(&mut state, record, &content)?;
    rosters::load_vehicles(&mut state, record, &content, &columns)?;
    totals::load_sparse_tables(&mut state, record)?;
    additions::load_stances(&mut state, record)?;
    additions::load_goods(&mut state, record)?;
    additions::load_supply(&mut state, record)?;
    additions::load_diversions_and_seats(&mut state, record)?;
    jobs::load_jobs(&mut state, record, &content, remap)?;
    let knowledge = match &record.format {
        Format::V1 => &KnowledgeRecord::default(),
        Format::V2(added) => &added.knowledge,
    };
    knowledge.load_orders(&mut state)?;
    work::load_work(&mut state, resume)?;
    let content::Translations { sides, factions, classes, vehicles, .. } = &content;
    let names = ContactNames { sides, factions, classes, vehicles };
    knowledge.load(&mut state, &names, resume.map(|resume| &resume.knowledge))?;
    flight::after_load(&mut state);
    audit::audit(&state)?;
    removed_sites.into_iter().try_for_each(|site| sites::remove_site(&mut state, site))?;
    for site in &present.catalogue.sites {
        if state.sites.named(&site.name).is_none()
            && !state.sites.removed_names.contains(&site.name)
        {
            sites::add_site(&mut state, site, true)?;
        }
    }
    if resume.is_none() {
        work::restart(&mut state)?;
    }
    Ok(state)
}

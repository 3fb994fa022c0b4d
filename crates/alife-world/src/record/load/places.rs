//! Loading sites, their inhabitants, and zones.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::SiteId;

use super::content::Translations;
use super::tables::table_with_rows;
use crate::entity::SideId;
use crate::error::{Error, check_metres};
use crate::inhabitants::{Inhabitants, check_attitude, check_population};
use crate::record::format::{DurableRecord, Format};
use crate::record::remap::Remap;
use crate::sites::{SiteRow, Sites};
use crate::state::State;
use crate::zones::{Zone, Zones};

/// Loads every site, and returns those that the remap removes.
pub(super) fn load_sites(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
    remap: &Remap,
) -> Result<Vec<SiteId>, Error> {
    let catalogue = &state.catalogue;
    let (table, rows) = table_with_rows(&record.sites)?;
    let mut sites = Sites::new(table, catalogue.maps.entries())?;
    let defined = catalogue.sites.iter().map(|site| site.name.as_str()).collect();
    let mut to_remove = Vec::new();
    for (key, saved) in rows {
        catalogue.check_place(saved.place)?;
        check_metres("a site's radius", saved.radius)?;
        let renamed = remap.site(&defined, &saved.name).filter(|_| saved.defined);
        let is_removed = renamed == Some("");
        let name = renamed.filter(|_| !is_removed).unwrap_or(&saved.name);
        sites.check_name_is_free(name)?;
        let row = SiteRow {
            name: name.into(),
            kind: saved.kind.clone(),
            place: saved.place,
            radius: saved.radius,
            owner: content.side(saved.owner)?,
            owned_since: saved.owned_since,
            defined: saved.defined && !is_removed,
            handle: None,
        };
        sites.replace(key, row);
        if is_removed {
            to_remove.push(sites.table().id(key));
        }
    }
    let present_name = |name: &String| remap.site(&defined, name).unwrap_or(name).into();
    sites.removed_names = record.razed.iter().map(present_name).collect();
    state.sites = sites;
    Ok(to_remove)
}

/// An attitude to a side that is no longer defined is dropped.
pub(super) fn load_inhabitants(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
) -> Result<(), Error> {
    let Format::V2(added) = &record.format else { return Ok(()) };
    for saved in &added.inhabitants {
        let name = &state.sites.table()[state.sites.table().find(saved.site)?].name;
        let population = check_population(saved.population.into())?;
        let mut inhabitants = Inhabitants { population, ..Inhabitants::default() };
        for &(side, attitude) in &saved.attitudes {
            check_attitude(name, attitude)?;
            let side =
                content.sides.lookup(side.into()).and_then(|it| SideId::from_index(it.into()));
            side.into_iter().for_each(|side| inhabitants.set_attitude(side, attitude));
        }
        state.change_inhabitants(saved.site, |it| *it = inhabitants);
    }
    Ok(())
}

pub(super) fn load_zones(
    state: &mut State,
    record: &DurableRecord,
    remap: &Remap,
) -> Result<(), Error> {
    let (mut table, rows) = table_with_rows(&record.zones)?;
    let is_defined = |name: &str| state.catalogue.side(name).is_ok();
    let present_name = |side: &String| remap.resolve(side, is_defined).unwrap_or(side).into();
    for (key, saved) in rows {
        let sides = saved.sides.iter().map(present_name).collect();
        let zone =
            Zone { centre: saved.centre, radius: saved.radius, bans: saved.bans.clone(), sides };
        state.check_zone(&zone)?;
        table[key] = zone;
    }
    state.zones = Zones { table };
    Ok(())
}

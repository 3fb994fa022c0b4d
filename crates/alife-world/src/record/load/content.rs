//! Matching the names in a save to the present definition.

use alloc::format;

use crate::entity::SideId;
use crate::error::Error;
use crate::record::format::DurableRecord;
use crate::record::remap::{Missing, Remap, Translation};
use crate::state::State;

/// The present position of each piece of content that a save names.
pub(super) struct Translations<'a> {
    pub(super) sides: Translation<'a>,
    pub(super) factions: Translation<'a>,
    pub(super) classes: Translation<'a>,
    pub(super) vehicles: Translation<'a>,
    pub(super) templates: Translation<'a>,
}

impl Translations<'_> {
    pub(super) fn side(&self, saved: Option<u8>) -> Result<Option<SideId>, Error> {
        let Some(saved) = saved else { return Ok(None) };
        Ok(SideId::from_index(self.sides.get(saved)?.into()))
    }
}

/// Matches the names, and lists in one error all that the save uses and the definition lacks.
pub(super) fn translate_names<'a>(
    state: &State,
    record: &'a DurableRecord,
    remap: &Remap,
    missing: &'a Missing,
) -> Result<Translations<'a>, Error> {
    let (saved, catalogue) = (&record.content, &*state.catalogue);
    let content = Translations {
        sides: Translation::new(&saved.sides, &catalogue.sides, remap, missing),
        factions: Translation::new(&saved.factions, &catalogue.factions, remap, missing),
        classes: Translation::new(&saved.classes, &catalogue.classes, remap, missing),
        vehicles: Translation::new(&saved.vehicles, &catalogue.vehicles, remap, missing),
        templates: Translation::new(&saved.templates, &catalogue.templates, remap, missing),
    };
    // Places hold their map's id, so maps can be added only after the ones that were saved.
    let maps = Translation::new(&saved.maps, &catalogue.maps, remap, missing);
    for (at, name) in saved.maps.iter().enumerate() {
        if maps.lookup(at).map(usize::from) != Some(at) {
            missing.borrow_mut().insert(format!("map `{name}` as map {}", at + 1));
        }
    }
    for group in &record.groups.rows {
        content.templates.need(group.template)?;
        content.factions.need(group.faction)?;
    }
    record.members.iter().try_for_each(|member| content.classes.need(member.class))?;
    record.vehicles.rows.iter().try_for_each(|vehicle| content.vehicles.need(vehicle.kind))?;
    let sides = (record.vehicles.rows.iter().map(|vehicle| vehicle.side))
        .chain(record.players.rows.iter().map(|player| player.side))
        .chain(record.sites.rows.iter().map(|site| site.owner));
    sides.flatten().try_for_each(|side| content.sides.need(side))?;
    for side in record.zones.rows.iter().flat_map(|zone| &zone.sides) {
        let at = saved.sides.iter().position(|name| name == side);
        content.sides.need(at.unwrap_or(usize::MAX))?;
    }
    let defined = catalogue.sites.iter().map(|site| site.name.as_str()).collect();
    for site in record.sites.rows.iter().filter(|site| site.defined) {
        if remap.site(&defined, &site.name).is_none() {
            missing.borrow_mut().insert(format!("site `{}`", site.name));
        }
    }
    let missing = missing.take();
    if missing.is_empty() {
        Ok(content)
    } else {
        Err(Error::MissingContent(missing.into_iter().collect()))
    }
}

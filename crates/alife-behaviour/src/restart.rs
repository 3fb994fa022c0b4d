//! Fitting a saved memory to the game that loads it, which may have restarted with other content.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Loading, Place, World};

use crate::memory::Memory;
use crate::settings::{Exceptions, Recruitment, StockSettings};

/// Keeps the save's exceptions for the factions that it knew, and the present ones for the rest.
pub(crate) fn merge_exceptions(
    loading: &Loading<'_>,
    saved: &mut StockSettings,
    known: &[String],
    present: &StockSettings,
) {
    let mut merged: Exceptions = present.exceptions.clone();
    if !loading.keep_settings {
        if loading.resumed {
            return;
        }
        for faction in known.iter().filter_map(|name| loading.faction(name)) {
            merged.remove(faction);
        }
        for (name, exceptions) in &saved.exceptions {
            if let Some(faction) = loading.faction(name) {
                merged.entry(faction.into()).or_default().extend(exceptions.clone());
            }
        }
    }
    saved.is_changed |= merged != saved.exceptions;
    saved.exceptions = merged;
}

/// Makes up for the commands and the events that the restart has dropped.
pub(crate) fn catch_up(world: &World, memory: &mut Memory) {
    memory.real_groups.clear();
    for site in world.sites().filter(|site| site.owner().is_some()) {
        memory.manned_sites.add(site.id(), world.now());
    }
    for kind in core::mem::take(&mut memory.kinds_being_raised) {
        memory.group_kinds.count_loss(kind);
    }
    // A group that the host removed is not replaced, and only the ledger still tells if one was.
    let were_lost = world.ledger().removed() == memory.members_removed;
    let gone: Vec<_> =
        memory.assignments.iter().filter(|(group, _)| !world.contains(*group)).collect();
    for (group, assignment) in gone {
        memory.assignments.remove(group);
        if were_lost {
            memory.group_kinds.count_loss(assignment.kind);
        }
    }
}

/// Gives the memory the present names and places. A faction or a template that is gone is an error
/// only if groups of it wait to be replaced.
pub(crate) fn update_names(
    loading: &Loading<'_>,
    settings: &StockSettings,
    memory: &mut Memory,
) -> Result<(), alife_world::Error> {
    let (mut missing, mut gone_kinds) = (BTreeSet::new(), BTreeSet::new());
    for (at, kind) in (0..).zip(&mut memory.group_kinds.all) {
        let (faction, template) =
            (loading.faction(&kind.faction), loading.template(&kind.template));
        if let Some((faction, template)) = faction.zip(template) {
            (kind.faction, kind.template) = (faction.into(), template.into());
            continue;
        }
        let source = settings.for_faction(faction.unwrap_or_default()).replacements.source;
        let is_given_up =
            [&kind.faction, &kind.template].iter().any(|name| loading.remap.is_removed(name));
        if kind.lost > 0 && source != Recruitment::None && !is_given_up {
            missing.extend(faction.is_none().then(|| format!("faction `{}`", kind.faction)));
            missing.extend(template.is_none().then(|| format!("template `{}`", kind.template)));
        }
        kind.lost = 0;
        gone_kinds.insert(at);
    }
    if !missing.is_empty() {
        return Err(alife_world::Error::MissingContent(missing.into_iter().collect()));
    }
    // No loss of a kind that is gone may be counted later, or the next save would be refused.
    memory.kinds_being_raised.retain(|kind| !gone_kinds.contains(kind));
    let of_gone_kinds = memory.assignments.iter().filter(|(_, it)| gone_kinds.contains(&it.kind));
    for (group, _) in of_gone_kinds.collect::<Vec<_>>() {
        memory.assignments.remove(group);
    }
    let renumber_map = |at: &mut Place| loading.place(*at).map(|present| *at = present).is_some();
    memory.player_places.retain(|_, at| renumber_map(at));
    memory.assignments.failures.retain(|_, (at, _)| renumber_map(at));
    let times = memory.last_replacements.iter();
    memory.last_replacements =
        times.filter_map(|(name, time)| Some((loading.faction(name)?.into(), *time))).collect();
    Ok(())
}

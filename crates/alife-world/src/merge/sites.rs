//! The merge of sites: where they are, who holds them, their stock, economy and people.

use alloc::borrow::ToOwned;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Point, SiteId, WorldTime};

use super::baseline::{Baselines, SiteBaseline};
use super::economy::merge_economy;
use super::inhabitants::merge_inhabitants;
use super::maps::MapChanges;
use super::report::{EditKind, EditReport, PLAY_CHANGED_IT, stays};
use crate::mechanics::sites::redefine_sites;
use crate::record::{DurableRecord, ResumeRecord};
use crate::{Economy, Error, Site, SiteDefinition, World};

/// A site that a scenario made of a town, or as an outpost. Those that would share a name are
/// numbered in the order of their maps, so an inserted map can change a name.
#[derive(Debug, Clone)]
pub struct GeneratedSite {
    /// Its name without any number.
    pub stem: String,
    /// Whether chance chose its place, so that another place is no edit.
    pub is_placed_by_chance: bool,
}

/// The merge of a save's sites with the present definition's.
#[derive(Debug, Clone, Copy)]
pub struct SitesMerge<'a> {
    baselines: Baselines<'a>,
    generated: &'a BTreeMap<String, GeneratedSite>,
    maps: &'a MapChanges,
}

/// `Mill 2` is `Mill` with a number, and `Mill` has none.
fn without_number(name: &str) -> Option<&str> {
    name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()).map(|(stem, _)| stem)
}

impl<'a> SitesMerge<'a> {
    /// `generated` holds the present sites that the definition's author did not list, by name.
    pub fn new(
        baselines: Baselines<'a>,
        generated: &'a BTreeMap<String, GeneratedSite>,
        maps: &'a MapChanges,
    ) -> Self {
        Self { baselines, generated, maps }
    }

    /// As [`World::restore`] on `built`, with the edits to sites applied or listed.
    pub fn restore(
        &self,
        built: &World,
        record: &mut DurableRecord,
        resume: Option<&ResumeRecord>,
        report: &mut EditReport,
    ) -> Result<World, Error> {
        let renames = self.rename_generated(record, built, report);
        let mut world = built.restore(record, resume, self.baselines.remap)?;
        self.apply(&mut world, &renames, report)?;
        Ok(world)
    }

    /// Gives the generated sites of a record their present names. It returns each old name with its
    /// new one.
    fn rename_generated(
        &self,
        record: &mut DurableRecord,
        built: &World,
        report: &mut EditReport,
    ) -> BTreeMap<String, String> {
        let mut saved: Vec<(String, String, Point)> = record
            .defined_sites()
            .filter_map(|(name, place)| {
                Some((name.into(), built.maps().get(place.map.index())?.name.clone(), place.point))
            })
            .collect();
        // Only the baseline says where a site was that play has removed.
        let razed = self
            .baselines
            .old
            .iter()
            .flat_map(|old| &old.sites)
            .filter(|it| record.was_site_removed(&it.name));
        saved.extend(razed.map(|it| (it.name.clone(), self.map_name(built, &it.map), it.at)));

        let mut by_stem: BTreeMap<(&str, &str), Vec<(&str, Point)>> = BTreeMap::new();
        for (name, map, at) in &saved {
            for stem in [name.as_str()].into_iter().chain(without_number(name)) {
                by_stem.entry((map, stem)).or_default().push((name, *at));
            }
        }
        let mut renames = BTreeMap::new();
        for site in &self.baselines.present.sites {
            let Some(generated) = self.generated.get(&site.name) else { continue };
            let Some(alike) = by_stem.get(&(site.map.as_str(), generated.stem.as_str())) else {
                continue;
            };
            let only = alike.first().filter(|_| alike.len() == 1 && generated.is_placed_by_chance);
            let found = alike.iter().find(|(_, at)| *at == site.at).or(only);
            if let Some((old, _)) = found.filter(|(old, _)| *old != site.name) {
                renames.insert(String::from(*old), site.name.clone());
            }
        }
        // A site cannot take a name that another keeps. It then keeps its own, which may block a third.
        let names: BTreeSet<&String> = saved.iter().map(|(name, ..)| name).collect();
        while let Some(blocked) =
            renames.iter().find(|(_, new)| names.contains(new) && !renames.contains_key(*new))
        {
            let old = blocked.0.clone();
            renames.remove(&old);
        }
        for (old, new) in &renames {
            report.note_applied(EditKind::Site, new, format!("it was called `{old}`"));
        }
        record.rename_sites(&renames);
        renames
    }

    fn map_name(&self, world: &World, saved: &str) -> String {
        self.baselines
            .remap
            .resolve(saved, |name| world.map_named(name).is_ok())
            .unwrap_or(saved)
            .into()
    }

    /// The old baseline's sites under the present names of sites, maps and sides.
    fn old_sites(
        &self,
        world: &World,
        renames: &BTreeMap<String, String>,
    ) -> BTreeMap<String, SiteBaseline> {
        let defined: BTreeSet<&str> =
            self.baselines.present.sites.iter().map(|it| it.name.as_str()).collect();
        let side_name = |saved: &String| {
            self.baselines
                .remap
                .resolve(saved, |name| world.side_named(name).is_ok())
                .unwrap_or(saved)
                .into()
        };
        let present_form = |site: &SiteBaseline| {
            let name = renames.get(&site.name).unwrap_or(&site.name);
            let name =
                self.baselines.remap.resolve(name, |name| defined.contains(name))?.to_owned();
            let (map, owner) =
                (self.map_name(world, &site.map), site.owner.as_ref().map(side_name));
            let attitudes =
                site.attitudes.iter().map(|(side, it)| (side_name(side), *it)).collect();
            Some((name.clone(), SiteBaseline { name, map, owner, attitudes, ..site.clone() }))
        };
        self.baselines.old.iter().flat_map(|old| &old.sites).filter_map(present_form).collect()
    }

    /// Brings a loaded world's sites into line with what the definition has changed.
    fn apply(
        &self,
        world: &mut World,
        renames: &BTreeMap<String, String>,
        report: &mut EditReport,
    ) -> Result<(), Error> {
        let (old_sites, mut changes) = (self.old_sites(world, renames), Vec::new());
        for wanted in &self.baselines.present.sites {
            let before = old_sites.get(&wanted.name);
            if before.is_some_and(|before| before == wanted) {
                continue;
            }
            let Some(site) = world.site_named(&wanted.name) else {
                if self.baselines.old.is_some() {
                    report.note_unapplied(EditKind::Site, &wanted.name, "play has removed it");
                }
                continue;
            };
            if !site.is_defined() {
                let detail = "play has added a site of that name, which stands";
                report.note_unapplied(EditKind::Site, &wanted.name, detail);
                continue;
            }
            let saved = SiteBaseline::of(world, site);
            let wanted = self.as_written(world, wanted, before.unwrap_or(&saved));
            match before {
                Some(before) => changes.extend(merged(site.id(), before, saved, &wanted, report)),
                None if self.baselines.old.is_some() => {
                    report.note_applied(EditKind::Site, &wanted.name, "it is added");
                }
                None => {
                    report_differences(site, &saved, &wanted, report);
                    // The first format had no economies and no inhabitants, so all of them are edits.
                    let mut edited = saved.clone();
                    merge_economy(
                        &wanted.name,
                        &Economy::NONE,
                        &mut edited.economy,
                        &wanted.economy,
                        report,
                    );
                    merge_inhabitants(&saved, &mut edited, &wanted, report);
                    changes.extend((edited != saved).then(|| (site.id(), edited.definition())));
                }
            }
        }
        redefine_sites(&mut world.state, &changes)
    }

    /// An outpost that chance would now put elsewhere on the same ground stays where it was.
    fn as_written(&self, world: &World, wanted: &SiteBaseline, old: &SiteBaseline) -> SiteBaseline {
        let by_chance = self.generated.get(&wanted.name).is_some_and(|it| it.is_placed_by_chance);
        let is_same_ground = old.map == wanted.map
            && world.map_named(&wanted.map).is_ok_and(|map| !self.maps.changed.contains(&map));
        if by_chance && is_same_ground && old.at != wanted.at {
            SiteBaseline { at: old.at, owner: old.owner.clone(), ..wanted.clone() }
        } else {
            wanted.clone()
        }
    }
}

/// What a site is to be, if that is not what was saved.
fn merged(
    id: SiteId,
    before: &SiteBaseline,
    saved: SiteBaseline,
    wanted: &SiteBaseline,
    report: &mut EditReport,
) -> Option<(SiteId, SiteDefinition)> {
    let mut site = saved.clone();
    // No command moves a site, so play cannot have changed this part.
    if !before.has_ground_of(wanted) && !saved.has_ground_of(wanted) {
        site = SiteBaseline {
            owner: site.owner,
            stock: site.stock,
            economy: site.economy,
            population: site.population,
            attitudes: site.attitudes,
            ..wanted.clone()
        };
        report.note_applied(EditKind::Site, &wanted.name, format!("it is now {}", wanted.ground()));
    }
    if wanted.owner != before.owner && wanted.owner != saved.owner {
        if saved.owner == before.owner {
            site.owner.clone_from(&wanted.owner);
            let detail = format!("its owner is now {}", wanted.holder());
            report.note_applied(EditKind::Site, &wanted.name, detail);
        } else {
            report.note_unapplied(
                EditKind::Site,
                &wanted.name,
                stays("its owner", saved.holder(), wanted.holder(), PLAY_CHANGED_IT),
            );
        }
    }
    for good in before.stock.keys().chain(wanted.stock.keys()).collect::<BTreeSet<_>>() {
        let [was, is, count] = [before, &saved, wanted].map(|site| site.count(good));
        if count == was || count == is {
            continue;
        }
        let what = format!("its stock of `{good}`");
        if is == was {
            site.stock.insert(good.clone(), count);
            report.note_applied(EditKind::Site, &wanted.name, format!("{what} is now {count}"));
        } else {
            report.note_unapplied(
                EditKind::Site,
                &wanted.name,
                stays(&what, is, count, PLAY_CHANGED_IT),
            );
        }
    }
    merge_economy(&wanted.name, &before.economy, &mut site.economy, &wanted.economy, report);
    merge_inhabitants(before, &mut site, wanted, report);
    (site != saved).then(|| (id, site.definition()))
}

/// Without a baseline nothing is changed, and what may be an edit is listed.
fn report_differences(
    site: Site<'_>,
    saved: &SiteBaseline,
    wanted: &SiteBaseline,
    report: &mut EditReport,
) {
    if !saved.has_ground_of(wanted) {
        report.note_unapplied(
            EditKind::Site,
            &wanted.name,
            stays("it", saved.ground(), wanted.ground(), EditReport::NO_BASELINE),
        );
    }
    // A site that has changed hands differs by play.
    if saved.owner != wanted.owner && site.owned_since() == WorldTime::ZERO {
        report.note_unapplied(
            EditKind::Site,
            &wanted.name,
            stays("its owner", saved.holder(), wanted.holder(), EditReport::NO_BASELINE),
        );
    }
    for (good, count) in wanted.stock.iter().filter(|(good, count)| saved.count(good) != **count) {
        let what = format!("its stock of `{good}`");
        report.note_unapplied(
            EditKind::Site,
            &wanted.name,
            stays(&what, saved.count(good), count, EditReport::NO_BASELINE),
        );
    }
}

//! `[[site]]`, and the sites that towns become.

use std::collections::BTreeMap;
use std::ops::RangeFrom;

use alife_core::{Chance, Place, Point};
use alife_terrain::Town;
use alife_world::merge::GeneratedSite;
use alife_world::{Economy, SiteDefinition};

use crate::atlas::{Atlas, NamedMap};
use crate::document::{Entry, Node, decode};
use crate::names::{Names, named_tables};
use crate::problem::{Origin, Problems};
use crate::spot::Spot;
use crate::territory::Territory;
use crate::town_economies::{self, TownEconomy};

/// A town's site is no smaller than this many metres in radius, and no larger.
const TOWN_RADIUS: [f64; 2] = [100.0, 400.0];

#[derive(Debug, Clone)]
pub(crate) struct SitePlan {
    site: Entry<SiteDefinition>,
    /// With none, it is where the town of its name is.
    at: Option<(Spot, Origin)>,
}

pub(crate) fn read(
    root: &mut Node,
    maps: &Names,
    sides: &Names,
    problems: &mut Problems,
) -> Vec<SitePlan> {
    let mut plans = Vec::new();
    for mut table in named_tables(root, "site", problems) {
        let at = table.take("at");
        let mut site: Entry<SiteDefinition> = decode("site", table, problems);
        let at = at.map(|at| {
            let spot =
                serde::Deserialize::deserialize(&at).map_err(|cause| format!("`site.at`: {cause}"));
            Some((problems.note(&at.origin, spot)?, at.origin))
        });
        if !sides.require(&site.owner, site.at("owner"), problems) {
            site.value.owner = None;
        }
        let is_in_range = |(side, attitude): (&String, &f64)| {
            site.within(&format!("attitudes.{side}"), Some(*attitude), -1.0..=1.0, problems)
        };
        if !(site.attitudes.iter().all(is_in_range)
            & sides.require(site.attitudes.keys(), site.at("attitudes"), problems)
            & site.within("population", Some(site.population), 0..=1_000_000_000, problems))
        {
            (site.value.population, site.value.attitudes) = (0, BTreeMap::new());
        }
        if problems.note(site.origin(), site.economy().check(&site.name)).is_none() {
            site.value = site.value.with_economy(Economy::default());
        }
        let is_sound = maps.require(&site.map, site.at("map"), problems)
            & site.within("radius", Some(site.radius), 1.0..=100_000.0, problems);
        if is_sound && at != Some(None) {
            plans.push(SitePlan { site, at: at.flatten() });
        }
    }
    plans
}

/// Every site, with its position noted in the atlas, and those of them that the file does not list.
pub(crate) fn place(
    (plans, economies): (&[SitePlan], &[Entry<TownEconomy>]),
    territory: &Territory,
    atlas: &mut Atlas,
    chance: &Chance,
    problems: &mut Problems,
) -> (Vec<SiteDefinition>, BTreeMap<String, GeneratedSite>) {
    let (mut sites, mut generated) = (Vec::new(), BTreeMap::new());
    for plan in plans {
        let Some(place) = plan.locate(atlas, problems) else { continue };
        let mut site = plan.site.value.clone();
        (site.at, site.map) = (place.point, Some(atlas.map(place.map).name.clone()));
        atlas.sites.insert(site.name.clone(), place);
        sites.push(site);
    }
    let (Atlas { maps, sites: places }, listed) = (atlas, sites.len());
    // Every map may have an `Outpost 1`, so each name's numbers go on from the last one tried.
    let mut numbers: BTreeMap<String, RangeFrom<u32>> = BTreeMap::new();
    for map in maps.iter().filter(|map| map.plan.settings.town_sites.unwrap_or(plans.is_empty())) {
        let (towns, chance) =
            (towns(map).cloned().collect::<Vec<Town>>(), chance.subject(map.id.get().into()));
        let outposts = outposts(map, &towns, chance);
        let kinds = towns
            .iter()
            .map(|town| (town, "town"))
            .chain(outposts.iter().map(|post| (post, "outpost")));
        for (town, kind) in kinds {
            let place = Place::new(map.id, town.at);
            if places.get(&town.name) == Some(&place) {
                continue;
            }
            let numbers = numbers.entry(town.name.clone()).or_insert(2..);
            let numbered = numbers.map(|number| format!("{} {number}", town.name));
            let mut names = [town.name.clone()].into_iter().chain(numbered);
            let name = names.find(|name| !places.contains_key(name)).unwrap_or_default();
            places.insert(name.clone(), place);
            let (stem, is_placed_by_chance) = (town.name.clone(), kind == "outpost");
            generated.insert(name.clone(), GeneratedSite { stem, is_placed_by_chance });
            let mut site = SiteDefinition::new(name, town.at);
            (site.map, site.kind) = (Some(map.name.clone()), kind.into());
            site.radius = town.radius.clamp(TOWN_RADIUS[0], TOWN_RADIUS[1]);
            site.population = if kind == "town" { map.plan.settings.town_population } else { 0 };
            site.owner = territory.owner(map.land, town.at).map(String::from);
            sites.push(site);
        }
    }
    town_economies::share_out(economies, &mut sites[listed..]);
    (sites, generated)
}

/// Makes the outposts that a map needs to reach `min_sites`. Of a few random points each takes the
/// farthest from other sites, which spreads them out.
fn outposts(map: &NamedMap, towns: &[Town], mut chance: Chance) -> Vec<Town> {
    const PLOTS_TRIED: usize = 8;
    let wanted = (map.plan.settings.min_sites as usize).saturating_sub(towns.len());
    let plots = if wanted > 0 { map.candidate_points() } else { Vec::new() };
    let mut outposts: Vec<Town> = Vec::new();
    for number in 1..=wanted {
        let room = |at: &Point| {
            towns.iter().chain(&outposts).map(|town| town.at.distance(*at)).fold(f64::MAX, f64::min)
        };
        let tried = (0..PLOTS_TRIED).filter_map(|_| chance.pick(&plots).copied());
        let at = tried.max_by(|a, b| room(a).total_cmp(&room(b)));
        outposts.extend(at.map(|at| Town::new(format!("Outpost {number}"), at, TOWN_RADIUS[0])));
    }
    outposts
}

fn towns<'a>(map: &'a NamedMap) -> impl Iterator<Item = &'a Town> {
    let towns = map.map.terrain().into_iter().flat_map(|terrain| terrain.towns());
    towns.filter(|town| !town.name.is_empty())
}

impl SitePlan {
    pub(crate) fn site(&self) -> &Entry<SiteDefinition> {
        &self.site
    }

    fn locate(&self, atlas: &Atlas, problems: &mut Problems) -> Option<Place> {
        let Self { site, at } = self;
        if let Some((spot, origin)) = at {
            return problems.note(origin, atlas.locate_ashore(spot, site.map.as_deref()));
        }
        let town = atlas.maps_called(site.map.as_deref()).into_iter().find_map(|map| {
            towns(map).find(|town| town.name == site.name).map(|town| Place::new(map.id, town.at))
        });
        if town.is_none() && site.is_whole {
            let cause =
                format!("site `{}` needs `at`, as the map has no town of that name", site.name);
            problems.add(site.origin(), cause);
        }
        town
    }
}

//! A page of one save, with no definition to load it into.

use std::collections::BTreeSet;

use alife_runtime::world::record::{GroupOutline, Outline};
use alife_runtime::{Entity, Place, Point, Snapshot};

use crate::groups::Groups;
use crate::maps::MapRecord;
use crate::marks::Mark;
use crate::recorder::{Samples, Setting, SideRecord};
use crate::series::Series;
use crate::status::{self, Status};
use crate::{Error, WarReport, words};

const NOTE: &str = "A save holds no terrain and no definitions, so the ground is bare, each faction is \
shown as a side, and no reasons are given.";

/// Draws a save by itself: its groups with their members, orders and routes, its sites, its parked
/// vehicles and its players. For the terrain and the reasons too, load it and use a
/// [`Recorder`](crate::Recorder).
pub fn page_of_save(title: &str, save: &Snapshot, report: &WarReport) -> Result<String, Error> {
    let outline = save.outline();
    let mut sides: Vec<&str> = outline.sides.iter().map(String::as_str).collect();
    let factions: BTreeSet<&str> = outline.groups.iter().map(|group| group.faction).collect();
    sides
        .extend(factions.into_iter().filter(|name| !outline.sides.iter().any(|side| side == name)));
    let position = |name: &str| sides.iter().position(|side| *side == name);

    let mut samples = Samples::default();
    (samples.series, samples.groups) =
        (Series::new(sides.len()), Groups::for_count(outline.groups.len() as u64));
    samples.series.add_frame(save.time());
    let mut counts = vec![(0, 0); sides.len()];
    for group in &outline.groups {
        let side = position(group.faction).unwrap_or_default();
        counts[side] = (counts[side].0 + 1, counts[side].1 + group.members.len() as u64);
        samples.groups.add_saved(group, || status_of(&outline, group, side));
    }
    for (side, (groups, members)) in counts.into_iter().enumerate() {
        samples.series.note_side(0, side, groups, members);
    }
    outline
        .sites
        .iter()
        .for_each(|site| samples.sites.add_saved(site, site.owner.and_then(position)));
    outline.players.iter().for_each(|(name, place)| samples.players.add_saved(name, *place));
    for (number, (kind, place)) in outline.parked.iter().enumerate() {
        samples.marks.parked.see(0, number, || Mark::new(*place, None, *kind));
    }
    let setting = Setting {
        title,
        seed: save.seed().to_string(),
        note: NOTE,
        sides: sides.iter().map(|name| SideRecord { name, ..SideRecord::default() }).collect(),
        maps: bare_maps(&outline),
        control_range: 0.0,
        report: report.to_json(),
    };
    samples.page(&setting, crate::recorder::MOST_BYTES)
}

/// A save does not have its maps' sizes, so each is made a little larger than what is on it.
fn bare_maps(outline: &Outline<'_>) -> Vec<MapRecord> {
    let groups = outline.groups.iter().flat_map(|group| group.route.iter().chain([&group.place]));
    let others = outline.parked.iter().chain(&outline.players).map(|(_, place)| place);
    let mut corners = vec![Point::new(100.0, 100.0); outline.maps.len()];
    for place in groups.chain(outline.sites.iter().map(|site| &site.place)).chain(others) {
        if let Some(corner) = corners.get_mut(place.map.index()) {
            *corner = corner.max(place.point);
        }
    }
    outline
        .maps
        .iter()
        .zip(corners)
        .map(|(name, corner)| MapRecord::bare(name, corner * 1.05))
        .collect()
}

fn status_of(outline: &Outline<'_>, group: &GroupOutline<'_>, side: usize) -> Status {
    let name = |entity: Entity| {
        let site = outline.sites.iter().find(|site| Entity::from(site.id) == entity);
        site.map_or_else(|| entity.to_string(), |site| site.name.into())
    };
    let site_at = |at: Place| {
        let site = outline.sites.iter().find(|site| site.place.distance(at) <= site.radius);
        site.map(|site| site.name.into())
    };
    let maps = outline.maps.iter().map(String::as_str);
    let orders = group
        .tasks
        .iter()
        .map(|task| words::name_maps(maps.clone(), words::task(task, name, site_at)));
    let force = match (group.is_airborne, group.vehicles.is_empty()) {
        (true, _) => "air",
        (false, true) => "infantry",
        (false, false) => "motorised",
    };
    let stage = if group.is_real { "real" } else { "virtual" };
    let activity = if group.route.is_empty() { "at rest" } else { "travelling" };
    let labels = [group.template, force, stage, activity, group.key.unwrap_or_default(), ""];
    let vehicles = group.vehicles.iter().map(|kind| ((*kind).into(), None));
    let members = group
        .members
        .iter()
        .map(|(class, health)| ((*class).into(), Some(status::percent(*health))));
    Status {
        side,
        is_real: group.is_real,
        hauls: group.tasks.iter().copied().any(status::is_haulage),
        labels: labels.map(String::from).into(),
        orders: orders.collect(),
        reasons: [].into(),
        roster: vehicles.chain(members).collect(),
    }
}

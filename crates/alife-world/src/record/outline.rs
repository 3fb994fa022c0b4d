//! What a save shows by itself, with no definition to load it into.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{GroupId, Place, SiteId, WorldTime};

use super::format::{DurableRecord, GroupRecord, Layout, SeatRecord, TableRecord};
use crate::entity::Entity;
use crate::orders::Task;
use crate::roster::FULL_SHARE;
use crate::storage::id_number;

/// Where everything in a save is, by the names that the save has. It is for tools that draw or list one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outline<'a> {
    /// The maps, in the order of their ids. A save does not have their sizes.
    pub maps: &'a [String],
    /// The sides, in the order of their ids.
    pub sides: &'a [String],
    /// The groups.
    pub groups: Vec<GroupOutline<'a>>,
    /// The sites.
    pub sites: Vec<SiteOutline<'a>>,
    /// The kind and the place of each vehicle that no group has.
    pub parked: Vec<(&'a str, Place)>,
    /// The name and the place of each player who has one.
    pub players: Vec<(&'a str, Place)>,
}

/// A group in a save.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GroupOutline<'a> {
    /// Its id.
    pub id: GroupId,
    /// Its key, if it has one.
    pub key: Option<&'a str>,
    /// Its template.
    pub template: &'a str,
    /// Its faction. Only a definition says which side that is of, unless it has a side's name.
    pub faction: &'a str,
    /// Where it is.
    pub place: Place,
    /// Whether the host had it.
    pub is_real: bool,
    /// Whether it is in the air.
    pub is_airborne: bool,
    /// Each member's class, and health from 0 to 1.
    pub members: Vec<(&'a str, f64)>,
    /// The kind of each of its vehicles.
    pub vehicles: Vec<&'a str>,
    /// Its orders, the one in hand first.
    pub tasks: Vec<&'a Task>,
    /// What is left of its route.
    pub route: Vec<Place>,
}

/// A site in a save.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SiteOutline<'a> {
    /// Its id.
    pub id: SiteId,
    /// Its name.
    pub name: &'a str,
    /// Its kind.
    pub kind: &'a str,
    /// Its centre.
    pub place: Place,
    /// Its radius, in metres.
    pub radius: f64,
    /// The side that holds it.
    pub owner: Option<&'a str>,
    /// Its goods, by name.
    pub stock: Vec<(&'a str, u64)>,
}

/// A damaged save may name what it does not list, and that has no name here.
fn name_at(names: &[String], position: impl Into<usize>) -> &str {
    names.get(position.into()).map_or("", String::as_str)
}

/// Each row with its slot and its id.
fn rows<T>(table: &TableRecord<T>) -> impl Iterator<Item = (u32, u64, &T)> {
    let Layout { stamps, .. } = &table.layout;
    let in_use = (0..).zip(stamps).filter(|(_, stamp)| *stamp % 2 == 1);
    in_use.zip(&table.rows).map(|((slot, stamp), row)| (slot, id_number(slot, *stamp), row))
}

fn place_at(group: &GroupRecord, now: WorldTime) -> Place {
    let Some((to, end)) = group.leg.filter(|(_, end)| *end > group.since) else {
        return group.place;
    };
    let share = (now - group.since).as_secs_f64() / (end - group.since).as_secs_f64();
    Place::new(group.place.map, group.place.point.lerp(to, share.min(1.0)))
}

impl DurableRecord {
    /// Where everything is. Nothing in it has been checked against a definition.
    pub fn outline(&self) -> Outline<'_> {
        let content = &self.content;
        let attachments: BTreeMap<_, _> =
            self.attachments.iter().map(|it| (it.entity, it)).collect();
        let vehicles: BTreeMap<_, _> =
            rows(&self.vehicles).map(|(slot, _, it)| (slot, it)).collect();
        let mut members = self.members.iter().map(|member| {
            let health = 1.0 - f64::from(member.wounds) / f64::from(FULL_SHARE);
            (name_at(&content.classes, member.class), health.max(0.0))
        });
        let groups = rows(&self.groups).filter_map(|(_, id, group)| {
            let (id, plan) = (GroupId::new(id)?, group.plan.as_ref());
            let fleet = group.fleet.iter().filter_map(|slot| vehicles.get(slot));
            let steps = plan.iter().flat_map(|plan| plan.steps.iter().skip(plan.cursor as usize));
            Some(GroupOutline {
                id,
                key: attachments.get(&Entity::from(id)).and_then(|it| it.key.as_deref()),
                template: name_at(&content.templates, group.template),
                faction: name_at(&content.factions, group.faction),
                place: place_at(group, self.now),
                is_real: group.real,
                is_airborne: group.airborne,
                members: members.by_ref().take(group.size.into()).collect(),
                vehicles: fleet.map(|vehicle| name_at(&content.vehicles, vehicle.kind)).collect(),
                tasks: plan.iter().flat_map(|plan| &plan.orders).map(|order| &order.task).collect(),
                route: steps.map(|(place, ..)| *place).collect(),
            })
        });
        let sites = rows(&self.sites).filter_map(|(_, id, site)| {
            let id = SiteId::new(id)?;
            let goods = attachments.get(&Entity::from(id)).into_iter().flat_map(|it| &it.goods);
            Some(SiteOutline {
                id,
                name: &site.name,
                kind: &site.kind,
                place: site.place,
                radius: site.radius,
                owner: site.owner.map(|side| name_at(&content.sides, side)),
                stock: goods.map(|(good, count)| (good.as_str(), *count)).collect(),
            })
        });
        let empty =
            vehicles.values().filter(|it| it.seats.iter().all(|it| *it == SeatRecord::Free));
        let parked =
            empty.filter_map(|it| Some((name_at(&content.vehicles, it.kind), it.pose?.place)));
        let players = self.players.rows.iter().filter_map(|it| Some((it.name.as_str(), it.place?)));
        Outline {
            maps: &content.maps,
            sides: &content.sides,
            groups: groups.collect(),
            sites: sites.collect(),
            parked: parked.collect(),
            players: players.collect(),
        }
    }
}

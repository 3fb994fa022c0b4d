//! A commander's groups, and the sums that spare it from reading them all.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_world::{GroupId, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

/// Strength is kept in whole parts of a squad, so that sums are the same in any order.
const PARTS: f64 = 64.0;

// Saves keep these by position, so new ones go last.
/// What a group does for its commander.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Duty {
    /// It has no orders, and this is the nearest site.
    Idle(SiteId),
    /// It is in this site or on its way, as a garrison or in reserve.
    Post(SiteId),
    /// It hides in the country near this site.
    Hide(SiteId),
    /// It fetches ammunition, fuel or water from this site.
    Refit(SiteId),
    Operation(u64),
    /// It is a gun, an aircraft or a boat, or cannot fight. It fires on call if it can.
    Support,
    /// It has the host's orders or another's lease.
    Away,
    /// There is no site to list it under yet.
    Unplaced,
}

impl Duty {
    pub(crate) fn site(self) -> Option<SiteId> {
        match self {
            Self::Idle(site) | Self::Post(site) | Self::Hide(site) | Self::Refit(site) => {
                Some(site)
            }
            Self::Operation(_) | Self::Support | Self::Away | Self::Unplaced => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub(crate) duty: Duty,
    /// When it was given that duty.
    pub(crate) since: WorldTime,
    /// Its position in the commander's kinds of group.
    pub(crate) kind: u32,
    strength: u32,
    /// The most members that it has been seen with, up to its template's.
    pub(crate) full_size: u16,
    /// It has broken, and joins no operation until then.
    pub(crate) rests_until: WorldTime,
    /// An order of its has failed, and it gets no other until then.
    pub(crate) stuck_until: WorldTime,
}

impl Unit {
    pub(crate) fn new(kind: u32, full_size: u16, now: WorldTime) -> Self {
        let (rests_until, stuck_until) = (WorldTime::ZERO, WorldTime::ZERO);
        let duty = Duty::Unplaced;
        Self { duty, since: now, kind, strength: 0, full_size, rests_until, stuck_until }
    }

    /// In squads of eight.
    pub(crate) fn strength(&self) -> f64 {
        f64::from(self.strength) / PARTS
    }

    pub(crate) fn set_strength(&mut self, squads: f64) {
        self.strength = (squads * PARTS) as u32;
    }
}

/// The groups that are listed under one site.
#[derive(Debug, Clone, Default)]
struct Station {
    /// Their entries are repeated here, since they are mostly read together.
    groups: BTreeMap<GroupId, Unit>,
    /// Those of them that are idle.
    idle: BTreeSet<GroupId>,
    posted: u64,
    /// The strength of those that are idle or in hiding.
    loose: u64,
}

/// Only `units` is saved. The rest follows from it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Forces {
    units: BTreeMap<GroupId, Unit>,
    stations: BTreeMap<SiteId, Station>,
    support: BTreeSet<GroupId>,
    unplaced: BTreeSet<GroupId>,
    by_kind: Vec<u32>,
    strength: u64,
    fighting_groups: u32,
}

impl Forces {
    pub(crate) fn all(&self) -> &BTreeMap<GroupId, Unit> {
        &self.units
    }

    pub(crate) fn get(&self, group: GroupId) -> Option<Unit> {
        self.units.get(&group).copied()
    }

    pub(crate) fn duty(&self, group: GroupId) -> Option<Duty> {
        self.units.get(&group).map(|unit| unit.duty)
    }

    pub(crate) fn insert(&mut self, group: GroupId, unit: Unit) {
        if let Some(old) = self.units.insert(group, unit) {
            self.count(group, old, false);
        }
        self.count(group, unit, true);
    }

    pub(crate) fn remove(&mut self, group: GroupId) -> Option<Unit> {
        let unit = self.units.remove(&group)?;
        self.count(group, unit, false);
        Some(unit)
    }

    pub(crate) fn change(&mut self, group: GroupId, change: impl FnOnce(&mut Unit)) {
        let Some(old) = self.get(group) else { return };
        let mut unit = old;
        change(&mut unit);
        if unit != old {
            self.insert(group, unit);
        }
    }

    /// Adds a unit to the sums and lists, or takes it out.
    fn count(&mut self, group: GroupId, unit: Unit, is_added: bool) {
        let sum = |sum: &mut u64| match is_added {
            true => *sum += u64::from(unit.strength),
            false => *sum -= u64::from(unit.strength),
        };
        let count = |count: &mut u32| *count = if is_added { *count + 1 } else { *count - 1 };
        let list = |list: &mut BTreeSet<GroupId>| match is_added {
            true => list.insert(group),
            false => list.remove(&group),
        };
        let kind = unit.kind as usize;
        self.by_kind.resize(self.by_kind.len().max(kind + 1), 0);
        count(&mut self.by_kind[kind]);
        match unit.duty {
            Duty::Away => return,
            Duty::Support => {
                list(&mut self.support);
                return;
            }
            Duty::Unplaced => _ = list(&mut self.unplaced),
            Duty::Operation(_) => {}
            Duty::Idle(site) | Duty::Post(site) | Duty::Hide(site) | Duty::Refit(site) => {
                let station = self.stations.entry(site).or_default();
                match is_added {
                    true => station.groups.insert(group, unit),
                    false => station.groups.remove(&group),
                };
                if unit.duty == Duty::Idle(site) {
                    list(&mut station.idle);
                }
                match unit.duty {
                    Duty::Post(_) => sum(&mut station.posted),
                    Duty::Refit(_) => {}
                    _ => sum(&mut station.loose),
                }
                if station.groups.is_empty() {
                    self.stations.remove(&site);
                }
            }
        }
        sum(&mut self.strength);
        count(&mut self.fighting_groups);
    }

    /// The groups that are listed under a site, from an id on and then round again.
    pub(crate) fn at(&self, site: SiteId, from: Option<GroupId>) -> impl Iterator<Item = GroupId> {
        let groups = self.stations.get(&site).map(|station| &station.groups);
        let halves = groups.and_then(|groups| {
            let from = from.or(groups.keys().next().copied())?;
            Some(groups.range(from..).chain(groups.range(..from)))
        });
        halves.into_iter().flatten().map(|(group, _)| *group)
    }

    /// At most so many of a site's groups. If that is not all, the idle come first, or those with
    /// late ids would never be given anything to do.
    pub(crate) fn some_at(&self, site: SiteId, most: usize) -> Vec<(GroupId, Unit)> {
        let Some(Station { groups, idle, .. }) = self.stations.get(&site) else {
            return Vec::new();
        };
        let all = groups.iter().map(|(group, unit)| (*group, *unit));
        if groups.len() <= most {
            return all.collect();
        }
        let idle = idle.iter().take(most / 2).filter_map(|id| Some((*id, *groups.get(id)?)));
        idle.chain(all.filter(|(_, unit)| unit.duty != Duty::Idle(site))).take(most).collect()
    }

    /// The strength that is posted to a site, whether it has arrived or not.
    pub(crate) fn posted(&self, site: SiteId) -> f64 {
        self.stations.get(&site).map_or(0.0, |station| station.posted as f64 / PARTS)
    }

    /// The strength that is idle or in hiding near a site.
    pub(crate) fn loose(&self, site: SiteId) -> f64 {
        self.stations.get(&site).map_or(0.0, |station| station.loose as f64 / PARTS)
    }

    pub(crate) fn support(&self) -> &BTreeSet<GroupId> {
        &self.support
    }

    pub(crate) fn unplaced(&self) -> &BTreeSet<GroupId> {
        &self.unplaced
    }

    pub(crate) fn of_kind(&self, kind: usize) -> u32 {
        self.by_kind.get(kind).copied().unwrap_or(0)
    }

    /// The strength of all that it can send to fight on land.
    pub(crate) fn strength(&self) -> f64 {
        self.strength as f64 / PARTS
    }

    pub(crate) fn fighting_groups(&self) -> u32 {
        self.fighting_groups
    }
}

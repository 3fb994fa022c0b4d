//! The groups that have one of the quartermaster's roles, and the ways to look them up.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::Ticket;
use alife_world::{Entity, GroupId, JobId, Place, SideId, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use super::mission::{Errand, Haul, Mission};
use crate::index::Index;
use crate::role::Role;

/// What a replacement must be like. It is kept since a group that is gone cannot be asked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CrewKind {
    pub(crate) role: Role,
    pub(crate) faction: String,
    pub(crate) template: String,
    /// Where it waits: a hauler's last source, or else the first site that it was in.
    pub(crate) home: Option<SiteId>,
}

/// Where a group that is free is listed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Post {
    pub(crate) mode: String,
    pub(crate) at: Place,
    pub(crate) since: WorldTime,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Status {
    /// It is another's for now, is in a fight, or has yet to be looked at.
    Away,
    Free(Post),
    Busy(Mission),
    Escorting(GroupId),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Crew {
    pub(crate) kind: CrewKind,
    pub(crate) side: SideId,
    pub(crate) status: Status,
    /// When it is next looked at.
    pub(crate) due: WorldTime,
    /// How many of its errands in a row have failed.
    pub(crate) failures: u8,
}

impl Crew {
    pub(crate) fn mission(&self) -> Option<&Mission> {
        if let Status::Busy(mission) = &self.status { Some(mission) } else { None }
    }
}

/// All of this follows from the crews.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lookups {
    pub(crate) timers: BTreeSet<(WorldTime, GroupId)>,
    /// The groups that are free, by side, role and way of moving.
    pub(crate) free: Index<(SideId, Role, String), GroupId>,
    pub(crate) tickets: BTreeMap<Ticket, GroupId>,
    counts: BTreeMap<(SideId, Role), usize>,
    /// The goods at each site that haulers are on their way to load.
    promised: BTreeMap<SiteId, BTreeMap<String, u64>>,
    hauling_to: BTreeMap<Entity, BTreeSet<GroupId>>,
    bound_for: BTreeMap<SiteId, BTreeSet<GroupId>>,
    doing: BTreeMap<JobId, BTreeSet<GroupId>>,
}

/// Adds a group to the set under a key, or takes it out.
fn mark<K: Ord>(sets: &mut BTreeMap<K, BTreeSet<GroupId>>, key: K, group: GroupId, adds: bool) {
    if adds {
        sets.entry(key).or_default().insert(group);
    } else if sets.get_mut(&key).is_some_and(|set| set.remove(&group) && set.is_empty()) {
        sets.remove(&key);
    }
}

impl Lookups {
    fn add(&mut self, group: GroupId, crew: &Crew) {
        self.timers.insert((crew.due, group));
        *self.counts.entry((crew.side, crew.kind.role)).or_default() += 1;
        if let Status::Free(post) = &crew.status {
            self.free.insert((crew.side, crew.kind.role, post.mode.clone()), post.at, group);
        }
        if let Some(mission) = crew.mission() {
            self.tickets.extend(mission.stage.ticket().map(|ticket| (ticket, group)));
            self.mark_errand(group, &mission.errand, true);
        }
    }

    fn remove(&mut self, group: GroupId, crew: &Crew) {
        self.timers.remove(&(crew.due, group));
        self.counts.entry((crew.side, crew.kind.role)).and_modify(|count| *count -= 1);
        if let Status::Free(post) = &crew.status {
            self.free.remove(&(crew.side, crew.kind.role, post.mode.clone()), post.at, group);
        }
        if let Some(mission) = crew.mission() {
            if let Some(ticket) = mission.stage.ticket() {
                self.tickets.remove(&ticket);
            }
            self.mark_errand(group, &mission.errand, false);
        }
    }

    fn mark_errand(&mut self, group: GroupId, errand: &Errand, adds: bool) {
        if let Some(job) = errand.job() {
            mark(&mut self.doing, job, group, adds);
        }
        if let Some(site) = errand.site() {
            mark(&mut self.bound_for, site, group, adds);
        }
        let Errand::Haul(haul) = errand else { return };
        mark(&mut self.hauling_to, haul.target, group, adds);
        let promised = self.promised.entry(haul.source).or_default();
        for (good, count) in haul.goods.iter().filter(|(good, _)| haul.to_load.contains(*good)) {
            let total = promised.entry(good.clone()).or_default();
            *total = if adds { total.wrapping_add(*count) } else { total.wrapping_sub(*count) };
        }
        promised.retain(|_, count| *count > 0);
        if promised.is_empty() {
            self.promised.remove(&haul.source);
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Crews {
    all: BTreeMap<GroupId, Crew>,
    lookups: Lookups,
}

impl Crews {
    pub(crate) fn all(&self) -> &BTreeMap<GroupId, Crew> {
        &self.all
    }

    pub(crate) fn lookups(&self) -> &Lookups {
        &self.lookups
    }

    pub(crate) fn get(&self, group: GroupId) -> Option<&Crew> {
        self.all.get(&group)
    }

    pub(crate) fn mission(&self, group: GroupId) -> Option<&Mission> {
        self.get(group)?.mission()
    }

    pub(crate) fn insert(&mut self, group: GroupId, crew: Crew) {
        self.remove(group);
        self.lookups.add(group, &crew);
        self.all.insert(group, crew);
    }

    pub(crate) fn remove(&mut self, group: GroupId) -> Option<Crew> {
        let crew = self.all.remove(&group)?;
        self.lookups.remove(group, &crew);
        Some(crew)
    }

    pub(crate) fn change(&mut self, group: GroupId, change: impl FnOnce(&mut Crew)) {
        if let Some(mut crew) = self.remove(group) {
            change(&mut crew);
            self.insert(group, crew);
        }
    }

    pub(crate) fn change_mission(&mut self, group: GroupId, change: impl FnOnce(&mut Mission)) {
        self.change(group, |crew| {
            if let Status::Busy(mission) = &mut crew.status {
                change(mission);
            }
        });
    }

    /// Says when a group is next looked at.
    pub(crate) fn set_due(&mut self, group: GroupId, due: WorldTime) {
        if let Some(crew) = self.all.get_mut(&group) {
            self.lookups.timers.remove(&(core::mem::replace(&mut crew.due, due), group));
            self.lookups.timers.insert((due, group));
        }
    }

    /// Whether a side has any group with this role, free or not.
    pub(crate) fn has_any(&self, side: SideId, role: Role) -> bool {
        self.lookups.counts.get(&(side, role)).is_some_and(|count| *count > 0)
    }

    /// How many of a good at a site haulers are on their way to load.
    pub(crate) fn promised(&self, site: SiteId, good: &str) -> u64 {
        self.lookups.promised.get(&site).and_then(|goods| goods.get(good)).copied().unwrap_or(0)
    }

    pub(crate) fn hauls_to(&self, target: Entity) -> impl Iterator<Item = &Haul> {
        let groups = self.lookups.hauling_to.get(&target).into_iter().flatten();
        groups.filter_map(|group| match &self.mission(*group)?.errand {
            Errand::Haul(haul) => Some(haul),
            Errand::Lift { .. } | Errand::Return(_) => None,
        })
    }

    pub(crate) fn bound_for(&self, site: SiteId) -> Vec<GroupId> {
        self.lookups.bound_for.get(&site).into_iter().flatten().copied().collect()
    }

    pub(crate) fn doing(&self, job: JobId) -> Vec<GroupId> {
        self.lookups.doing.get(&job).into_iter().flatten().copied().collect()
    }
}

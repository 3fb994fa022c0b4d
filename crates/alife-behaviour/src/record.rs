//! The save section.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::SectionError;
use alife_world::{GroupId, Loading, Place, PlayerId, SiteId, VehicleId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::errand::Errand;
use crate::memory::{Assignment, CaptureCheck, GroupKind, GroupKinds, Memory};
use crate::role::Role;
use crate::settings::{Budget, Exceptions, FactionSettings, StockSettings};

pub(crate) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    budget: Budget,
    common: FactionSettings,
    exceptions: Exceptions,
    /// Whether a setting has changed since the last tick.
    settings_changed: bool,
    /// The names of the sides that the lists below give by position; none before the first tick.
    sides: Vec<String>,
    /// The factions that there were; none before the first tick.
    pub(crate) factions: Vec<String>,
    /// The kinds of group: faction, template, role, and how many are lost.
    group_kinds: Vec<(String, String, Role, u32)>,
    /// The abandoned vehicles, each with the group that left it and that group's kind.
    abandoned_vehicles: Vec<(VehicleId, GroupId, u32)>,
    assignments: Vec<AssignmentRecord>,
    capture_checks: Vec<CaptureCheckRecord>,
    last_replacements: BTreeMap<String, WorldTime>,
    real_groups: BTreeSet<GroupId>,
    player_places: BTreeMap<PlayerId, Place>,
    next_poll: WorldTime,
    kinds_being_raised: Vec<u32>,
    members_removed: u64,
    /// The bus and the cooldowns, whose formats are other crates'. A later version that cannot read
    /// them starts with full buckets and loses nothing else.
    pub(crate) admission: Vec<u8>,
    /// It is written after the rest, and the first version lacks it.
    #[serde(skip)]
    added: AddedInV2,
}

#[derive(Default, Serialize, Deserialize)]
struct AddedInV2 {
    /// The groups whose last errands failed: where, and how many in a row.
    failures: BTreeMap<GroupId, (Place, u8)>,
    manned_sites: BTreeSet<(WorldTime, SiteId)>,
}

#[derive(Serialize, Deserialize)]
struct AssignmentRecord {
    group: GroupId,
    errand: Errand,
    side: u8,
    /// The position of the group's kind.
    kind: u32,
    since: WorldTime,
    turn: WorldTime,
    arrived: bool,
}

#[derive(Serialize, Deserialize)]
struct CaptureCheckRecord {
    site: SiteId,
    due: WorldTime,
    occupier: Option<(u8, WorldTime)>,
}

impl Record {
    pub(crate) fn of(
        settings: &StockSettings,
        memory: &Memory,
        sides: &[String],
        admission: Vec<u8>,
    ) -> Self {
        let assignments = memory.assignments.iter().map(|(group, assignment)| {
            let Assignment { errand, side, kind, since, turn, arrived } = assignment;
            let side = u8::from(side);
            AssignmentRecord { group, errand, side, kind, since, turn, arrived }
        });
        let capture_checks = memory.capture_checks.iter().map(|(site, check)| {
            let occupier = check.occupier.map(|(side, since)| (u8::from(side), since));
            CaptureCheckRecord { site, due: check.due, occupier }
        });
        let kinds = memory.group_kinds.all.iter().cloned();
        Self {
            added: AddedInV2 {
                failures: memory.assignments.failures.clone(),
                manned_sites: memory.manned_sites.all(),
            },
            budget: settings.budget.clone(),
            common: settings.common.clone(),
            exceptions: settings.exceptions.clone(),
            settings_changed: settings.is_changed,
            sides: sides.into(),
            factions: settings.factions().filter(|_| !sides.is_empty()).cloned().collect(),
            group_kinds: kinds
                .map(|kind| (kind.faction, kind.template, kind.role, kind.lost))
                .collect(),
            abandoned_vehicles: memory.abandoned_vehicles.all().collect(),
            assignments: assignments.collect(),
            capture_checks: capture_checks.collect(),
            last_replacements: memory.last_replacements.clone(),
            real_groups: memory.real_groups.clone(),
            player_places: memory.player_places.clone(),
            next_poll: memory.next_poll,
            kinds_being_raised: memory.kinds_being_raised.clone(),
            members_removed: memory.members_removed,
            admission,
        }
    }

    pub(crate) fn write(&self) -> Option<Vec<u8>> {
        // Writing to a vector fails only for a sequence of unknown length, and there is none.
        postcard::to_allocvec(&(self, &self.added)).ok()
    }

    pub(crate) fn read(version: u32, bytes: &[u8]) -> Result<Self, SectionError> {
        if !(1..=VERSION).contains(&version) {
            return Err(SectionError::Version { saved: version, known: VERSION });
        }
        let (mut record, mut rest) =
            postcard::take_from_bytes::<Self>(bytes).map_err(SectionError::damaged)?;
        if version >= 2 {
            (record.added, rest) =
                postcard::take_from_bytes(rest).map_err(SectionError::damaged)?;
        }
        if rest.is_empty() {
            Ok(record)
        } else {
            Err(SectionError::damaged("there are bytes after its end"))
        }
    }

    pub(crate) fn has_run(&self) -> bool {
        !self.sides.is_empty()
    }

    pub(crate) fn settings(&self) -> Result<StockSettings, SectionError> {
        let mut settings = StockSettings::default();
        (settings.budget, settings.common) = (self.budget.clone(), self.common.clone());
        for (faction, exceptions) in &self.exceptions {
            for (key, text) in exceptions {
                settings
                    .set(&format!("faction.{faction}.{key}"), text)
                    .map_err(SectionError::damaged)?;
            }
        }
        settings.is_changed = self.settings_changed;
        Ok(settings)
    }

    /// The saved memory, without whatever names a side that the world no longer has.
    pub(crate) fn into_memory(self, loading: &Loading<'_>) -> Memory {
        let sides: Vec<_> = self.sides.iter().map(|name| loading.side(name)).collect();
        let side = |index: u8| sides.get(usize::from(index)).copied().flatten();
        let kind = |(faction, template, role, lost)| GroupKind { faction, template, role, lost };
        let mut memory = Memory {
            group_kinds: GroupKinds { all: self.group_kinds.into_iter().map(kind).collect() },
            last_replacements: self.last_replacements,
            real_groups: self.real_groups,
            player_places: self.player_places,
            next_poll: self.next_poll,
            kinds_being_raised: self.kinds_being_raised,
            members_removed: self.members_removed,
            ..Memory::default()
        };
        for (vehicle, group, kind) in self.abandoned_vehicles {
            memory.abandoned_vehicles.add(vehicle, group, kind);
        }
        for saved in self.assignments {
            let AssignmentRecord { group, errand, kind, since, turn, arrived, .. } = saved;
            // Its faction may have changed sides since.
            let present = loading.world.group(group).filter(|_| !loading.resumed);
            if let Some(side) = present.map(|group| group.side()).or(side(saved.side)) {
                memory
                    .assignments
                    .insert(group, Assignment { errand, side, kind, since, turn, arrived });
            }
        }
        memory.assignments.failures = self.added.failures;
        for (check, site) in self.added.manned_sites {
            memory.manned_sites.add_at(check, site);
        }
        for saved in self.capture_checks {
            let occupier = saved.occupier.and_then(|(index, since)| Some((side(index)?, since)));
            memory.capture_checks.insert(saved.site, CaptureCheck { due: saved.due, occupier });
        }
        memory
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sections_layout_is_the_one_that_old_saves_have() {
        let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
        alife_testkit::assert_layout::<(super::Record, super::AddedInV2)>(pinned, &[]);
    }
}

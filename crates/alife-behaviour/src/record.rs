//! The save section.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{GroupId, SiteId, World, WorldTime};
use serde::{Deserialize, Serialize};

use crate::memory::{Assignment, Memory, Watch};
use crate::tuning::{Exceptions, Tuning};
use crate::{Budget, Conduct, Errand};

pub(crate) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    budget: Budget,
    conduct: Conduct,
    exceptions: Exceptions,
    /// The names of the sides that the lists below give by position.
    sides: Vec<String>,
    assignments: Vec<AssignmentRecord>,
    watches: Vec<WatchRecord>,
}

#[derive(Serialize, Deserialize)]
struct AssignmentRecord {
    group: GroupId,
    errand: Errand,
    side: u8,
    since: WorldTime,
    turn: WorldTime,
}

#[derive(Serialize, Deserialize)]
struct WatchRecord {
    site: SiteId,
    survey: WorldTime,
    claim: Option<(u8, WorldTime)>,
}

impl Record {
    pub(crate) fn of(tuning: &Tuning, memory: &Memory, sides: &[String]) -> Self {
        let assignments = memory.assignments().map(|(group, assignment)| {
            let Assignment { errand, side, since, turn } = assignment;
            AssignmentRecord { group, errand, side: side.index() as u8, since, turn }
        });
        let watches = memory.watches().map(|(site, Watch { survey, claim })| {
            let claim = claim.map(|(side, since)| (side.index() as u8, since));
            WatchRecord { site, survey, claim }
        });
        Self {
            budget: tuning.budget.clone(),
            conduct: tuning.common.clone(),
            exceptions: tuning.exceptions.clone(),
            sides: sides.into(),
            assignments: assignments.collect(),
            watches: watches.collect(),
        }
    }

    pub(crate) fn read(version: u32, bytes: &[u8]) -> Result<Self, String> {
        if version != VERSION {
            return Err(format!(
                "its section has version {version}, and this build reads {VERSION}"
            ));
        }
        match postcard::take_from_bytes(bytes) {
            Ok((record, [])) => Ok(record),
            Ok(_) => Err("its section is damaged: there are bytes after its end".into()),
            Err(error) => Err(format!("its section is damaged: {error}")),
        }
    }

    pub(crate) fn has_run(&self) -> bool {
        !self.sides.is_empty()
    }

    pub(crate) fn tuning(&self) -> Result<Tuning, String> {
        let mut tuning = Tuning::default();
        (tuning.budget, tuning.common) = (self.budget.clone(), self.conduct.clone());
        for (faction, exceptions) in &self.exceptions {
            for (key, text) in exceptions {
                let set = tuning.set(&format!("faction.{faction}.{key}"), text);
                set.map_err(|error| format!("its section is damaged: {error}"))?;
            }
        }
        Ok(tuning)
    }

    /// What names a side that the world no longer has is left out.
    pub(crate) fn memory(&self, world: &World) -> Memory {
        let sides: Vec<_> = self.sides.iter().map(|name| world.side_named(name).ok()).collect();
        let side = |index: u8| sides.get(usize::from(index)).copied().flatten();
        let mut memory = Memory::default();
        for saved in &self.assignments {
            let AssignmentRecord { group, errand, since, turn, .. } = *saved;
            if let Some(side) = side(saved.side) {
                memory.assign(group, Assignment { errand, side, since, turn });
            }
        }
        for saved in &self.watches {
            let claim = saved.claim.and_then(|(index, since)| Some((side(index)?, since)));
            memory.watch(saved.site, Watch { survey: saved.survey, claim });
        }
        memory
    }
}

//! The jobs that have not ended, and the indexes over them.

use alloc::collections::{BTreeMap, BTreeSet};
use core::cmp::Reverse;

use alife_core::WorldTime;

use super::job::{Job, JobStage};
use super::work::JobKind;
use crate::entity::{Entity, JobId};
use crate::error::Error;

const MOST_JOBS: usize = 1_000_000;

/// A job is changed by taking it out and putting it back, so that the indexes cannot go stale.
#[derive(Debug, Clone, Default)]
pub(crate) struct Board {
    /// The number of the last job that was posted.
    pub(crate) last_id: u64,
    jobs: BTreeMap<JobId, Job>,
    lapsing: BTreeSet<(WorldTime, JobId)>,
    /// Those that nobody has accepted, the most urgent of each kind first.
    waiting: BTreeSet<(JobKind, Reverse<u8>, u64)>,
    /// Each entity that a job names, with the job's number.
    links: BTreeSet<(Entity, u64)>,
}

impl Board {
    /// Refuses so many more jobs, if the board has no room for them.
    pub(crate) fn room_for(&self, more: usize) -> Result<(), Error> {
        let has_ids = self.last_id + more as u64 <= alife_core::MAX_ID;
        let has_room = has_ids && self.jobs.len() + more <= MOST_JOBS;
        has_room.then_some(()).ok_or(Error::TooMany { what: "jobs", limit: MOST_JOBS as u64 })
    }

    pub(crate) fn next_id(&mut self) -> Result<JobId, Error> {
        self.room_for(1)?;
        self.last_id += 1;
        Ok(JobId::new(self.last_id).expect("there is room for it"))
    }

    pub(crate) fn insert(&mut self, job: Job) {
        self.remove(job.id);
        let number = job.id.get();
        self.lapsing.insert((job.lapses_at, job.id));
        if job.stage != JobStage::Accepted {
            self.waiting.insert((job.work.kind(), Reverse(job.priority), number));
        }
        self.links.extend(job.entities().map(|entity| (entity, number)));
        self.jobs.insert(job.id, job);
    }

    pub(crate) fn remove(&mut self, id: JobId) -> Option<Job> {
        let job = self.jobs.remove(&id)?;
        self.lapsing.remove(&(job.lapses_at, id));
        self.waiting.remove(&(job.work.kind(), Reverse(job.priority), id.get()));
        for entity in job.entities() {
            self.links.remove(&(entity, id.get()));
        }
        Some(job)
    }

    pub(crate) fn get(&self, id: JobId) -> Option<&Job> {
        self.jobs.get(&id)
    }

    pub(crate) fn find(&self, id: JobId) -> Result<&Job, Error> {
        self.get(id).ok_or(Error::UnknownJob(id))
    }

    /// Every job, the oldest first.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Job> {
        self.jobs.values()
    }

    pub(crate) fn waiting(&self, kind: JobKind) -> impl Iterator<Item = &Job> {
        let of_kind = (kind, Reverse(u8::MAX), 0)..=(kind, Reverse(0), u64::MAX);
        self.waiting.range(of_kind).filter_map(|&(.., number)| self.get(JobId::new(number)?))
    }

    pub(crate) fn naming(&self, entity: Entity) -> impl Iterator<Item = &Job> {
        let links = self.links.range((entity, 0)..=(entity, u64::MAX));
        links.filter_map(|&(_, number)| self.get(JobId::new(number)?))
    }

    /// The job that lapses first.
    pub(crate) fn soonest(&self) -> Option<(WorldTime, JobId)> {
        self.lapsing.first().copied()
    }
}

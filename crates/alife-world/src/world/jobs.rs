//! Reading the board of jobs.

use super::World;
use crate::entity::{Entity, JobId};
use crate::jobs::{Job, JobKind};

impl World {
    /// A job that has not ended.
    pub fn job(&self, id: JobId) -> Option<&Job> {
        self.state.jobs.get(id)
    }

    /// Every job that has not ended, the oldest first.
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = &Job> {
        self.state.jobs.iter()
    }

    /// The jobs of a kind that are open or deferred: the most urgent first, and then the oldest.
    pub fn waiting_jobs(&self, kind: JobKind) -> impl Iterator<Item = &Job> {
        self.state.jobs.waiting(kind)
    }

    /// The jobs that an entity asked for, answers or is the subject of, the oldest first.
    pub fn jobs_naming(&self, entity: impl Into<Entity>) -> impl Iterator<Item = &Job> {
        self.state.jobs.naming(entity.into())
    }
}

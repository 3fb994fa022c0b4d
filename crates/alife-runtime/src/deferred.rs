//! One of the world's records in a snapshot, finished by whichever thread first reads it.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use alife_world::record::{DurableRecord, Pending};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::WorldTime;

/// One of its two fields holds the record.
#[derive(Debug)]
pub(crate) struct Deferred<T> {
    pending: Mutex<Option<Pending<T>>>,
    finished: OnceLock<T>,
}

impl<T> Deferred<T> {
    pub(crate) fn pending(record: Pending<T>) -> Self {
        Self { pending: Mutex::new(Some(record)), finished: OnceLock::new() }
    }

    pub(crate) fn finished(record: T) -> Self {
        Self { pending: Mutex::new(None), finished: record.into() }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Pending<T>>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deferred<DurableRecord> {
    /// The world's time, which needs no finishing.
    pub(crate) fn time(&self) -> WorldTime {
        let time = self.lock().as_ref().map(Pending::time);
        time.unwrap_or_else(|| DurableRecord::time(self))
    }
}

impl<T> Deref for Deferred<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.finished.get_or_init(|| {
            let pending = self.lock().take();
            pending.expect("a record is pending until it is finished").finish()
        })
    }
}

impl<T> DerefMut for Deferred<T> {
    fn deref_mut(&mut self) -> &mut T {
        _ = Deref::deref(self);
        self.finished.get_mut().expect("reading a record finishes it")
    }
}

impl<T: Clone> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        Self::finished(T::clone(self))
    }
}

impl<T: Serialize> Serialize for Deferred<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Deferred<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::finished)
    }
}

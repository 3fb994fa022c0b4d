//! A timing wheel: a ring of buckets, one for each 25 ms, that hold reminders of table slots.
//!
//! A reminder cannot be cancelled, so the owner keeps the true times and ignores the reminders that
//! it no longer needs. Each bucket is a chain of short chunks from one pool. Adding reads only the
//! bucket, and emptying follows one link for every seven slots.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use alife_core::WorldTime;

use super::growth::reserve_one;

const BUCKETS: u64 = 1 << 15;
const BUCKET_MICROS: u64 = 25_000;
const CHUNK_LEN: u32 = 8;
const MOST_PENDING: usize = 64;
/// The tail of an empty chain. Like that of a full chunk, it leaves no room.
const END: u32 = u32::MAX;

#[derive(Debug, Clone)]
pub(crate) struct Wheel {
    /// Where each bucket's last slot is, as its chunk times [`CHUNK_LEN`] plus its place there.
    tails: Vec<u32>,
    /// Each chunk holds the tail of its chain before it was begun, and then slots.
    chunks: Vec<[u32; CHUNK_LEN as usize]>,
    /// The first chunk of the chain of those that are not in use.
    free: u32,
    /// Slots and their buckets. They are inserted together, so that the waits for memory overlap.
    pending: Vec<(u32, u16)>,
}

impl Default for Wheel {
    fn default() -> Self {
        Self {
            tails: vec![END; BUCKETS as usize],
            chunks: Vec::new(),
            free: END,
            pending: Vec::new(),
        }
    }
}

fn tick_of(time: WorldTime) -> u64 {
    time.as_micros().div_ceil(BUCKET_MICROS)
}

/// The buckets that one step passes.
#[derive(Debug, Clone)]
pub(crate) struct Sweep(RangeInclusive<u64>);

impl Sweep {
    pub(crate) fn new(since: WorldTime, now: WorldTime) -> Self {
        Self(since.as_micros() / BUCKET_MICROS + 1..=tick_of(now))
    }

    /// Whether it takes the reminders for this time, which may be whole turns away.
    pub(crate) fn takes(&self, time: WorldTime) -> bool {
        tick_of(time).wrapping_sub(*self.0.start()) % BUCKETS <= self.0.end() - self.0.start()
    }
}

impl Wheel {
    #[inline]
    pub(crate) fn remind(&mut self, slot: u32, time: WorldTime) {
        self.pending.push((slot, (tick_of(time) % BUCKETS) as u16));
        if self.pending.len() == MOST_PENDING {
            self.insert_pending();
        }
    }

    fn insert_pending(&mut self) {
        for at in 0..self.pending.len() {
            self.insert(self.pending[at].0, self.pending[at].1.into());
        }
        self.pending.clear();
    }

    #[inline]
    fn insert(&mut self, slot: u32, bucket: usize) {
        let mut tail = self.tails[bucket];
        if tail % CHUNK_LEN == CHUNK_LEN - 1 {
            let chunk = self.take_chunk();
            self.chunks[chunk as usize][0] = tail;
            tail = chunk * CHUNK_LEN;
        }
        tail += 1;
        self.chunks[(tail / CHUNK_LEN) as usize][(tail % CHUNK_LEN) as usize] = slot;
        self.tails[bucket] = tail;
    }

    fn take_chunk(&mut self) -> u32 {
        match self.chunks.get(self.free as usize) {
            Some(chunk) => core::mem::replace(&mut self.free, chunk[0]),
            None => {
                reserve_one(&mut self.chunks);
                self.chunks.push([END; _]);
                self.chunks.len() as u32 - 1
            }
        }
    }

    /// Empties the buckets, and lists their slots in order, each once.
    pub(crate) fn drain(&mut self, sweep: &Sweep, slots: &mut Vec<u32>) {
        self.insert_pending();
        slots.clear();
        for tick in sweep.0.clone().take(BUCKETS as usize) {
            let mut tail = core::mem::replace(&mut self.tails[(tick % BUCKETS) as usize], END);
            while tail != END {
                let chunk = &mut self.chunks[(tail / CHUNK_LEN) as usize];
                slots.extend_from_slice(&chunk[1..=(tail % CHUNK_LEN) as usize]);
                let next_free = core::mem::replace(&mut self.free, tail / CHUNK_LEN);
                tail = core::mem::replace(&mut chunk[0], next_free);
            }
        }
        // The chains' own order depends on history, which a save does not keep.
        slots.sort_unstable();
        slots.dedup();
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        (self.tails.capacity() + self.chunks.capacity() * CHUNK_LEN as usize) * size_of::<u32>()
    }
}

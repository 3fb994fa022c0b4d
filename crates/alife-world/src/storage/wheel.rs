//! A timing wheel that reminds its owner of slots. It never forgets a reminder early, so the owner
//! keeps the true times and ignores the reminders that it no longer needs.
//!
//! Each spoke is a chain of short chunks from one pool. Adding reads nothing but the spoke, and
//! ringing follows one link for seven slots.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use alife_core::WorldTime;

use super::grow;

const SPOKES: u64 = 1 << 15;
const SPOKE_MICROS: u64 = 25_000;
const CHUNK: u32 = 8;
const MOST_UNFILED: usize = 64;
/// The tip of an empty chain. Like that of a full chunk, it leaves no room.
const END: u32 = u32::MAX;

#[derive(Debug, Clone)]
pub(crate) struct Wheel {
    /// Where each spoke's last slot is, as its chunk times [`CHUNK`] plus its place there.
    tips: Vec<u32>,
    /// The tip before this chunk was begun, and then slots.
    chunks: Vec<[u32; CHUNK as usize]>,
    free: u32,
    /// Slots and their spokes. They are filed together, so that the waits for memory overlap.
    unfiled: Vec<(u32, u16)>,
}

impl Default for Wheel {
    fn default() -> Self {
        Self {
            tips: vec![END; SPOKES as usize],
            chunks: Vec::new(),
            free: END,
            unfiled: Vec::new(),
        }
    }
}

fn notch_of(time: WorldTime) -> u64 {
    time.as_micros().div_ceil(SPOKE_MICROS)
}

/// The spokes that one step passes.
#[derive(Debug, Clone)]
pub(crate) struct Sweep(RangeInclusive<u64>);

impl Sweep {
    pub(crate) fn new(since: WorldTime, now: WorldTime) -> Self {
        Self(since.as_micros() / SPOKE_MICROS + 1..=notch_of(now))
    }

    /// Whether it takes the reminders for this time, which may be whole turns away.
    pub(crate) fn takes(&self, time: WorldTime) -> bool {
        notch_of(time).wrapping_sub(*self.0.start()) % SPOKES <= self.0.end() - self.0.start()
    }
}

impl Wheel {
    #[inline]
    pub(crate) fn remind(&mut self, slot: u32, time: WorldTime) {
        self.unfiled.push((slot, (notch_of(time) % SPOKES) as u16));
        if self.unfiled.len() == MOST_UNFILED {
            self.file_all();
        }
    }

    fn file_all(&mut self) {
        for at in 0..self.unfiled.len() {
            self.file(self.unfiled[at].0, self.unfiled[at].1.into());
        }
        self.unfiled.clear();
    }

    #[inline]
    fn file(&mut self, slot: u32, spoke: usize) {
        let mut tip = self.tips[spoke];
        if tip % CHUNK == CHUNK - 1 {
            let chunk = self.take_chunk();
            self.chunks[chunk as usize][0] = tip;
            tip = chunk * CHUNK;
        }
        tip += 1;
        self.chunks[(tip / CHUNK) as usize][(tip % CHUNK) as usize] = slot;
        self.tips[spoke] = tip;
    }

    fn take_chunk(&mut self) -> u32 {
        match self.chunks.get(self.free as usize) {
            Some(chunk) => core::mem::replace(&mut self.free, chunk[0]),
            None => {
                grow(&mut self.chunks);
                self.chunks.push([END; _]);
                self.chunks.len() as u32 - 1
            }
        }
    }

    /// Empties the spokes, and lists their slots in order, each once.
    pub(crate) fn ring(&mut self, sweep: &Sweep, slots: &mut Vec<u32>) {
        self.file_all();
        slots.clear();
        for notch in sweep.0.clone().take(SPOKES as usize) {
            let mut tip = core::mem::replace(&mut self.tips[(notch % SPOKES) as usize], END);
            while tip != END {
                let chunk = &mut self.chunks[(tip / CHUNK) as usize];
                slots.extend_from_slice(&chunk[1..=(tip % CHUNK) as usize]);
                let next_free = core::mem::replace(&mut self.free, tip / CHUNK);
                tip = core::mem::replace(&mut chunk[0], next_free);
            }
        }
        // The chains' own order depends on history, which a save does not keep.
        slots.sort_unstable();
        slots.dedup();
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        (self.tips.capacity() + self.chunks.capacity() * CHUNK as usize) * size_of::<u32>()
    }
}

//! Keyed cooldowns in a table of fixed size.
//!
//! The table chains its collisions, since expired keys stay until their slot is wanted and so it
//! is usually full, which open addressing handles badly.

use core::hint::select_unpredictable;

use heapless::Vec;
use heapless::binary_heap::{BinaryHeap, Min};

const END_OF_CHAIN: u32 = u32::MAX;
/// Spare chains keep most of them to one slot, so that a look-up seldom mispredicts.
const CHAINS_PER_SLOT: usize = 4;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Why a cooldown did not start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The key's last cooldown has not ended.
    #[error("the key is still cooling down")]
    Cooling,
    /// As many other keys are cooling down as the table holds.
    #[error("the table is full of keys that are still cooling down")]
    Full,
}

#[derive(Debug, Clone)]
struct Slot {
    key: u64,
    until: u64,
    next: u32,
}

/// Cooldowns for any number of keys, at most `N` of them running at once, in about `56 × N` bytes.
///
/// A running cooldown is never forgotten to make room, and one that has ended takes none. Keys are
/// hashed with no secret, so those chosen to collide can make a decision take `N` steps.
///
/// ```
/// use alife_rate::{Cooldowns, Refusal};
///
/// let mut barks = Cooldowns::<64>::new();
/// let (guard, a_minute) = (17, 60_000_000);
/// assert_eq!(barks.try_start(0, guard, a_minute), Ok(()));
/// assert_eq!(barks.try_start(1_000, guard, a_minute), Err(Refusal::Cooling));
/// assert_eq!(barks.try_start(a_minute, guard, a_minute), Ok(()));
/// ```
#[derive(Debug, Clone)]
pub struct Cooldowns<const N: usize> {
    latest: u64,
    chains: [[u32; CHAINS_PER_SLOT]; N],
    slots: Vec<Slot, N>,
    /// Each slot once, under a time no later than its end. Restarts leave it stale, to stay cheap.
    endings: BinaryHeap<(u64, u32), Min, N>,
}

impl<const N: usize> Default for Cooldowns<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> PartialEq for Cooldowns<N> {
    /// Whether both have seen the same latest moment, and have the same cooldowns running.
    fn eq(&self, other: &Self) -> bool {
        let agree = |slot: &Slot| self.remaining(0, slot.key) == other.remaining(0, slot.key);
        self.latest == other.latest && self.slots.iter().chain(&other.slots).all(agree)
    }
}

impl<const N: usize> Eq for Cooldowns<N> {}

impl<const N: usize> Cooldowns<N> {
    /// An empty table. It does not compile unless `N` is from 1 to 2²⁴.
    pub const fn new() -> Self {
        const { assert!(N > 0 && N as u64 <= 1 << 24, "N must be from 1 to 2^24") };
        Self {
            latest: 0,
            chains: [[END_OF_CHAIN; CHAINS_PER_SLOT]; N],
            slots: Vec::new(),
            endings: BinaryHeap::new(),
        }
    }

    /// Starts a cooldown of `micros` for `key`, unless one is running. One of no length needs no room.
    ///
    /// # Errors
    /// If one is running for `key`, or for `N` other keys.
    #[inline]
    pub fn try_start(&mut self, now: u64, key: u64, micros: u64) -> Result<(), Refusal> {
        let now = self.held_clock(now);
        self.latest = now;
        let until = now.saturating_add(micros);
        match self.find(key) {
            Some(index) => {
                let slot = &mut self.slots[index];
                let cooling = now < slot.until;
                slot.until = select_unpredictable(cooling, slot.until, until);
                if cooling { Err(Refusal::Cooling) } else { Ok(()) }
            }
            None if micros == 0 => Ok(()),
            None => self.insert(key, until),
        }
    }

    /// The microseconds left of `key`'s cooldown; zero if none is running.
    pub fn remaining(&self, now: u64, key: u64) -> u64 {
        self.find(key)
            .map_or(0, |index| self.slots[index].until.saturating_sub(self.held_clock(now)))
    }

    /// How many cooldowns are running. It looks at the whole table.
    pub fn running(&self, now: u64) -> usize {
        self.slots.iter().filter(|slot| self.held_clock(now) < slot.until).count()
    }

    /// Ends `key`'s cooldown early. If one is running, this takes a pass over the whole table.
    pub fn cancel(&mut self, key: u64) {
        if let Some(index) = self.find(key).filter(|&index| self.latest < self.slots[index].until) {
            self.slots[index].until = 0;
            self.sort_endings();
        }
    }

    /// Moves to a clock that reads `now` at the latest moment seen, such as one that restarted.
    pub fn rebase(&mut self, now: u64) {
        let before = core::mem::take(&mut self.latest);
        self.latest = self.held_clock(now);
        for slot in &mut self.slots {
            slot.until = self.latest.saturating_add(slot.until.saturating_sub(before));
        }
        self.sort_endings();
    }

    /// The clock stops just short of its maximum, so that an end which saturates never comes.
    #[inline]
    fn held_clock(&self, now: u64) -> u64 {
        now.min(u64::MAX - 1).max(self.latest)
    }

    #[inline]
    fn chain_of(key: u64) -> usize {
        (((key.wrapping_mul(GOLDEN_RATIO) >> 32) * (N * CHAINS_PER_SLOT) as u64) >> 32) as usize
    }

    #[inline]
    fn find(&self, key: u64) -> Option<usize> {
        let mut index = self.chains.as_flattened()[Self::chain_of(key)] as usize;
        loop {
            let slot = self.slots.get(index)?;
            if slot.key == key {
                return Some(index);
            }
            index = slot.next as usize;
        }
    }

    fn insert(&mut self, key: u64, until: u64) -> Result<(), Refusal> {
        let slot = Slot { key, until, next: END_OF_CHAIN };
        let index = match self.slots.push(slot) {
            Ok(()) => self.slots.len() as u32 - 1,
            Err(slot) => {
                let index = self.reclaim().ok_or(Refusal::Full)?;
                self.slots[index as usize] = slot;
                index
            }
        };
        let head = &mut self.chains.as_flattened_mut()[Self::chain_of(key)];
        self.slots[index as usize].next = core::mem::replace(head, index);
        self.note_ending(index);
        Ok(())
    }

    /// Takes a slot whose cooldown has ended out of its chain and out of `endings`.
    fn reclaim(&mut self) -> Option<u32> {
        while self.endings.peek()?.0 <= self.latest {
            let (_, index) = self.endings.pop()?;
            if self.slots[index as usize].until <= self.latest {
                self.unlink(index);
                return Some(index);
            }
            self.note_ending(index);
        }
        None
    }

    fn unlink(&mut self, index: u32) {
        let Slot { key, next, .. } = self.slots[index as usize];
        let mut link = &mut self.chains.as_flattened_mut()[Self::chain_of(key)];
        while *link != index {
            let before = *link as usize;
            link = &mut self.slots[before].next;
        }
        *link = next;
    }

    fn note_ending(&mut self, index: u32) {
        let noted = self.endings.push((self.slots[index as usize].until, index));
        debug_assert!(noted.is_ok(), "there is room for each slot once");
    }

    fn sort_endings(&mut self) {
        self.endings.clear();
        (0..self.slots.len() as u32).for_each(|index| self.note_ending(index));
    }
}

/// Only running cooldowns, in order of key, so that the bytes do not depend on the table's history.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Cooldowns", deny_unknown_fields)]
struct CooldownsRecord<const N: usize> {
    latest: u64,
    running: Vec<(u64, u64), N>,
}

#[cfg(feature = "serde")]
impl<const N: usize> serde::Serialize for Cooldowns<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let running = self.slots.iter().filter(|slot| self.latest < slot.until);
        let running = running.map(|slot| (slot.key, slot.until)).collect();
        let mut record = CooldownsRecord::<N> { latest: self.latest, running };
        record.running.sort_unstable();
        record.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, const N: usize> serde::Deserialize<'de> for Cooldowns<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;

        let record = CooldownsRecord::<N>::deserialize(deserializer)?;
        let mut table = Self::new();
        table.latest = table.held_clock(record.latest);
        for &(key, until) in &record.running {
            if until <= record.latest || table.find(key).is_some() {
                return Err(D::Error::custom("a saved cooldown has ended or is listed twice"));
            }
            table.insert(key, until).map_err(D::Error::custom)?;
        }
        Ok(table)
    }
}

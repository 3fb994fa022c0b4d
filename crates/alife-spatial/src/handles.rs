//! Handles, and the table that says where each one's point is kept.

use core::num::NonZeroU16;

use crate::Error;
use crate::paged::Paged;

/// Names a point from its insertion to its removal, and never another point of the same grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    pub(crate) slot: u32,
    generation: NonZeroU16,
}

/// Where a point is kept.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) bucket: u32,
    pub(crate) index: u32,
}

/// The largest 24-bit number, which ends the list of free slots.
const END: u32 = (1 << 24) - 1;

/// A place in 24 + 24 bits and a generation in 16. The generation is odd while the slot is in use;
/// a free slot keeps the next free one as its bucket.
#[derive(Clone, Copy, Default)]
struct Entry(u64);

impl Entry {
    #[inline]
    fn new(generation: u16, place: Place) -> Self {
        Self(u64::from(place.index) << 40 | u64::from(place.bucket) << 16 | u64::from(generation))
    }

    #[inline]
    fn generation(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    fn place(self) -> Place {
        Place { bucket: (self.0 >> 16) as u32 & END, index: (self.0 >> 40) as u32 }
    }
}

#[derive(Clone)]
pub(crate) struct Handles {
    entries: Paged<Entry>,
    slots: u32,
    first_free: u32,
}

impl Handles {
    pub(crate) fn new() -> Self {
        Self { entries: Paged::default(), slots: 0, first_free: END }
    }

    /// A new handle, whose place is still to be set.
    pub(crate) fn issue(&mut self) -> Result<Handle, Error> {
        let slot = if self.first_free != END {
            let slot = self.first_free;
            self.first_free = self.entries[slot].place().bucket;
            slot
        } else if self.slots < END {
            self.slots += 1;
            self.entries.grow_to(self.slots as usize);
            self.slots - 1
        } else {
            return Err(Error::Full);
        };
        let generation = NonZeroU16::MIN | self.entries[slot].generation();
        self.entries[slot] = Entry(generation.get().into());
        Ok(Handle { slot, generation })
    }

    pub(crate) fn revoke(&mut self, handle: Handle) {
        // A slot that has run out of generations is retired, or its first handle would work again.
        let generation = handle.generation.get().wrapping_add(1);
        self.entries[handle.slot] =
            Entry::new(generation, Place { bucket: self.first_free, index: 0 });
        if generation != 0 {
            self.first_free = handle.slot;
        }
    }

    #[inline]
    pub(crate) fn place(&self, handle: Handle) -> Result<Place, Error> {
        match self.entries.get(handle.slot) {
            Some(entry) if entry.generation() == handle.generation.get() => Ok(entry.place()),
            _ => Err(Error::StaleHandle),
        }
    }

    #[inline]
    pub(crate) fn set_place(&mut self, slot: u32, place: Place) {
        let entry = &mut self.entries[slot];
        *entry = Entry::new(entry.generation(), place);
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.entries.memory_bytes()
    }
}

//! Rows in slots, named by ids that are never reused.
//!
//! An id is its slot's number plus how often the slot has been used, so finding a row needs no map.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use super::growth::reserve_one;
use super::pages::{Page, Pages};
use crate::error::Error;

const SLOT_BITS: u32 = 28;
const MOST_SLOTS: usize = (1 << SLOT_BITS) - 1;

/// What a table holds.
pub(crate) trait Row: Default {
    type Id: Copy;
    type Page: Page<Self>;
    const PLURAL: &'static str;
    fn id(number: u64) -> Self::Id;
    fn number(id: Self::Id) -> u64;
    fn unknown(id: Self::Id) -> Error;
}

/// A link to a row that is known to be alive. It is half the size of an id, and
/// following it needs no check.
pub(crate) struct Key<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Key<T> {
    #[inline]
    pub(crate) fn at(slot: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(slot), PhantomData)
    }

    #[inline]
    pub(crate) fn slot(self) -> u32 {
        self.0.get() - 1
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Key<T> {}

impl<T> core::fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Table<T: Row> {
    rows: Pages<T::Page>,
    /// A slot's stamp rises at each insertion and each removal, so it is odd while the slot is in
    /// use.
    stamps: Vec<u16>,
    free: Vec<u32>,
    len: usize,
}

impl<T: Row> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Pages::default(), stamps: Vec::new(), free: Vec::new(), len: 0 }
    }
}

/// The id of the row in a slot that has this stamp.
#[inline]
pub(crate) fn id_number(slot: u32, stamp: u16) -> u64 {
    u64::from(stamp / 2) << SLOT_BITS | (u64::from(slot) + 1)
}

/// A slot stops being reused when its stamp could not be raised twice more.
const fn reusable(stamp: u16) -> bool {
    stamp.is_multiple_of(2) && stamp < u16::MAX - 1
}

impl<T: Row> Table<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Whether so many more rows fit.
    pub(crate) fn room_for(&self, more: usize) -> Result<(), Error> {
        if more > MOST_SLOTS - self.stamps.len() + self.free.len() {
            return Err(Error::TooMany { what: T::PLURAL, limit: MOST_SLOTS as u64 });
        }
        Ok(())
    }

    pub(crate) fn insert(&mut self, row: T) -> Key<T> {
        let slot = self.free.pop().unwrap_or_else(|| {
            reserve_one(&mut self.stamps);
            self.stamps.push(0);
            self.rows.grow_to(self.stamps.len());
            self.stamps.len() as u32 - 1
        });
        *self.rows.row_mut(slot) = row;
        self.stamps[slot as usize] += 1;
        self.len += 1;
        Key::at(slot)
    }

    pub(crate) fn remove(&mut self, key: Key<T>) -> T {
        let stamp = &mut self.stamps[key.slot() as usize];
        *stamp += 1;
        if reusable(*stamp) {
            self.free.push(key.slot());
        }
        self.len -= 1;
        core::mem::take(&mut self[key])
    }

    #[inline]
    pub(crate) fn holds(&self, key: Key<T>) -> bool {
        self.stamps.get(key.slot() as usize).is_some_and(|stamp| stamp % 2 == 1)
    }

    #[inline]
    pub(crate) fn id(&self, key: Key<T>) -> T::Id {
        T::id(id_number(key.slot(), self.stamps[key.slot() as usize]))
    }

    #[inline]
    pub(crate) fn get(&self, id: T::Id) -> Option<Key<T>> {
        let number = T::number(id);
        let key = Key(NonZeroU32::new(number as u32 & MOST_SLOTS as u32)?, PhantomData);
        let stamp = *self.stamps.get(key.slot() as usize)?;
        (u64::from(stamp) == (number >> SLOT_BITS) * 2 + 1).then_some(key)
    }

    #[inline]
    pub(crate) fn find(&self, id: T::Id) -> Result<Key<T>, Error> {
        self.get(id).ok_or_else(|| T::unknown(id))
    }

    /// Every slot, in use or not, without borrowing the table.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Key<T>> + use<T> {
        (0..self.stamps.len() as u32).map(Key::at)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = Key<T>> + '_ {
        self.slots().filter(|key| self.holds(*key))
    }

    /// The stamps, and the free slots in the order that decides the next ids.
    pub(crate) fn layout(&self) -> (&[u16], &[u32]) {
        (&self.stamps, &self.free)
    }

    /// A table of blank rows that will give the same ids as the one saved.
    pub(crate) fn with_layout(stamps: &[u16], free: &[u32]) -> Option<Self> {
        let mut listed = free.to_vec();
        listed.sort_unstable();
        let reusable_slots = (0..).zip(stamps).filter(|(_, stamp)| reusable(**stamp));
        let sound = stamps.len() <= MOST_SLOTS
            && !stamps.contains(&u16::MAX)
            && reusable_slots.map(|(slot, _)| slot).eq(listed);
        let mut rows = Pages::<T::Page>::default();
        sound.then(|| rows.grow_to(stamps.len()))?;
        Some(Self {
            rows,
            stamps: stamps.to_vec(),
            free: free.to_vec(),
            len: stamps.iter().filter(|stamp| *stamp % 2 == 1).count(),
        })
    }

    /// A clone, for which `prefetch` sees some rows at a time just before they are cloned.
    pub(crate) fn clone_with(&self, prefetch: impl FnMut(&[T])) -> Self
    where
        T::Page: Clone,
    {
        let (stamps, free) = (self.stamps.clone(), self.free.clone());
        Self { rows: self.rows.clone_with(prefetch), stamps, free, len: self.len }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.rows.memory_bytes() + self.stamps.capacity() * 2 + self.free.capacity() * 4
    }
}

impl<T: Row> Index<Key<T>> for Table<T> {
    type Output = T;
    #[inline]
    fn index(&self, key: Key<T>) -> &T {
        self.rows.row(key.slot())
    }
}

impl<T: Row> IndexMut<Key<T>> for Table<T> {
    #[inline]
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        self.rows.row_mut(key.slot())
    }
}

/// Ties a row type to its id type, and to its kind of page.
macro_rules! row {
    ($row:ty, $id:ident, $plural:literal) => {
        row!($row, $id, $plural, OwnPage);
    };
    ($row:ty, $id:ident, $plural:literal, $page:ident) => {
        impl $crate::storage::Row for $row {
            type Id = $crate::$id;
            type Page = $crate::storage::$page<Self>;
            const PLURAL: &'static str = $plural;
            #[inline]
            fn id(number: u64) -> Self::Id {
                $crate::$id::new(number).expect("slot numbers start at 1 and stamps fit 16 bits")
            }
            #[inline]
            fn number(id: Self::Id) -> u64 {
                id.get()
            }
            fn unknown(id: Self::Id) -> $crate::Error {
                $crate::Error::Unknown(id.into())
            }
        }
    };
}

pub(crate) use row;

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Blank;
    row!(Blank, GroupId, "groups");

    #[test]
    fn an_id_never_comes_back_however_often_its_slot_is_used() {
        let mut table = Table::default();
        let mut seen = alloc::collections::BTreeSet::new();
        for _ in 0..70_000 {
            let key = table.insert(Blank);
            let id = table.id(key);
            assert!(seen.insert(id) && table.get(id) == Some(key));
            table.remove(key);
            assert_eq!(table.get(id), None);
        }
        let (stamps, free) = table.layout();
        assert!(Table::<Blank>::with_layout(stamps, free).is_some());
    }
}

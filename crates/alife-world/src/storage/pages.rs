//! A list that grows a page at a time. At a million groups, doubling would waste too much, and
//! copying would stall a tick.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

const PAGE: usize = 512;

#[derive(Debug, Clone)]
pub(crate) struct Pages<T>(Vec<Box<[T; PAGE]>>);

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> Pages<T> {
    /// Makes every index below `len` valid.
    pub(crate) fn grow_to(&mut self, len: usize) {
        while self.0.len() * PAGE < len {
            let page: Box<[T]> = core::iter::repeat_with(T::default).take(PAGE).collect();
            // The conversion cannot fail, since the slice has the length of a page.
            self.0.extend(page.try_into());
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.0.len() * size_of::<[T; PAGE]>() + self.0.capacity() * size_of::<usize>()
    }
}

impl<T> Index<u32> for Pages<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.0[index as usize / PAGE][index as usize % PAGE]
    }
}

impl<T> IndexMut<u32> for Pages<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.0[index as usize / PAGE][index as usize % PAGE]
    }
}

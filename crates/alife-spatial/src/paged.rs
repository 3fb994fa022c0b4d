//! An array that grows a page at a time, so that growing neither copies it nor doubles it.

use alloc::{boxed::Box, vec::Vec};
use core::ops::{Index, IndexMut};

pub(crate) const PAGE: usize = 1024;

#[derive(Clone, Default)]
pub(crate) struct Paged<T> {
    pages: Vec<Box<[T; PAGE]>>,
}

impl<T: Copy + Default> Paged<T> {
    /// Makes every index below `len` valid.
    pub(crate) fn grow_to(&mut self, len: usize) {
        while self.pages.len() * PAGE < len {
            self.pages.push(Box::new([T::default(); PAGE]));
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> Option<&T> {
        Some(&self.pages.get(index as usize / PAGE)?[index as usize % PAGE])
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.pages.len() * size_of::<[T; PAGE]>() + self.pages.capacity() * size_of::<usize>()
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.pages[index as usize / PAGE][index as usize % PAGE]
    }
}

impl<T> IndexMut<u32> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.pages[index as usize / PAGE][index as usize % PAGE]
    }
}

//! A list that grows a page at a time. At a million groups, doubling would waste too much, and
//! copying would stall a tick.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::DerefMut;

use super::Shared;

const PAGE: usize = 512;

/// A page that is copied with its table.
pub(crate) type OwnPage<T> = Box<[T; PAGE]>;
/// A page that copies of its table share. It suits rows of which few change in any one tick.
pub(crate) type SharedPage<T> = Shared<[T; PAGE]>;

pub(crate) trait Page<T>: DerefMut<Target = [T; PAGE]> + From<Box<[T; PAGE]>> {}

impl<T> Page<T> for OwnPage<T> {}
impl<T: Clone> Page<T> for SharedPage<T> {}

#[derive(Debug, Clone)]
pub(crate) struct Pages<P>(Vec<P>);

impl<P> Default for Pages<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P> Pages<P> {
    /// Makes every index below `len` valid.
    pub(crate) fn grow_to<T: Default>(&mut self, len: usize)
    where
        P: Page<T>,
    {
        while self.0.len() * PAGE < len {
            let page: Box<[T]> = core::iter::repeat_with(T::default).take(PAGE).collect();
            // The conversion cannot fail, since the slice has the length of a page.
            self.0.extend(OwnPage::try_from(page).map(P::from));
        }
    }

    #[inline]
    pub(crate) fn row<T>(&self, index: u32) -> &T
    where
        P: Page<T>,
    {
        &self.0[index as usize / PAGE][index as usize % PAGE]
    }

    #[inline]
    pub(crate) fn row_mut<T>(&mut self, index: u32) -> &mut T
    where
        P: Page<T>,
    {
        &mut self.0[index as usize / PAGE][index as usize % PAGE]
    }

    /// A clone, for which `prefetch` sees the rows of each page just before they are cloned.
    pub(crate) fn clone_with<T>(&self, mut prefetch: impl FnMut(&[T])) -> Self
    where
        P: Page<T> + Clone,
    {
        Self(self.0.iter().inspect(|page| prefetch(&page[..])).cloned().collect())
    }

    pub(crate) fn memory_bytes<T>(&self) -> usize
    where
        P: Page<T>,
    {
        self.0.len() * size_of::<[T; PAGE]>() + self.0.capacity() * size_of::<P>()
    }
}

//! A value that the world shares with a save in the making, until the world changes it.

use alloc::boxed::Box;
use core::ops::{Deref, DerefMut};

use triomphe::Arc;

/// A box whose clones share its value. Whichever is written to takes a copy first.
#[derive(Debug, Clone)]
pub(crate) struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Arc::new(value))
    }

    /// Whether no clone shares its value.
    #[inline]
    pub(crate) fn is_unique(&self) -> bool {
        self.0.is_unique()
    }
}

impl<T: Clone> Shared<T> {
    /// It is kept out of line, since a page takes a large stack frame to copy.
    #[cold]
    #[inline(never)]
    fn unshare(&mut self) {
        Arc::make_mut(&mut self.0);
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T> From<Box<T>> for Shared<T> {
    fn from(value: Box<T>) -> Self {
        Self(value.into())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        if !self.is_unique() {
            self.unshare();
        }
        Arc::get_mut(&mut self.0).expect("nothing else holds a value that was just copied")
    }
}

//! Work that is shared among cores when the `threads` feature is on.

/// Maps items in order, each thread with scratch memory of its own.
pub(crate) fn map<I: Sync, S: Default, T: Send>(
    items: &[I],
    make: impl Fn(&mut S, &I) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        items.par_iter().map_init(S::default, make).collect()
    }
    #[cfg(not(feature = "threads"))]
    {
        let mut scratch = S::default();
        items.iter().map(|item| make(&mut scratch, item)).collect()
    }
}

/// As [`map`], but a few items are not worth waking other threads for.
pub(crate) fn map_if_many<I: Sync, T: Send>(
    items: &[I],
    make: impl Fn(&I) -> T + Send + Sync,
) -> Vec<T> {
    if items.len() < 64 { items.iter().map(make).collect() } else { map(items, |(), it| make(it)) }
}

/// A value made when it is first needed.
///
/// The value is made outside any lock: a pool's thread that waits on its own subtasks takes up other work,
/// and would deadlock if that needed the same value.
#[derive(Debug, Clone)]
pub(crate) struct Lazy<T>(std::sync::OnceLock<T>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(std::sync::OnceLock::new())
    }
}

impl<T> Lazy<T> {
    pub(crate) fn with(value: T) -> Self {
        Self(value.into())
    }

    #[inline]
    pub(crate) fn or_make(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get().unwrap_or_else(|| {
            let value = make();
            self.0.get_or_init(|| value)
        })
    }

    pub(crate) fn get(&self) -> Option<&T> {
        self.0.get()
    }

    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.0.get_mut()
    }

    pub(crate) fn take(&mut self) -> Option<T> {
        self.0.take()
    }
}

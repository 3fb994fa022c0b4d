//! Work that is shared among cores when the `threads` feature is on.

use alloc::vec::Vec;

/// Maps `0..count` in order, on all threads where there are any, each with its own scratch.
pub(crate) fn map_each<S: Default, T: Send>(
    count: usize,
    make: impl Fn(&mut S, usize) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        (0..count).into_par_iter().map_init(S::default, make).collect()
    }
    #[cfg(not(feature = "threads"))]
    {
        let mut scratch = S::default();
        (0..count).map(|index| make(&mut scratch, index)).collect()
    }
}

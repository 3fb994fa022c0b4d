//! Work that may be shared among threads, since no item depends on another.

use alloc::vec::Vec;

/// `item(0)`, `item(1)` and so on, in order.
pub(crate) fn tabulate<T: Send>(count: usize, item: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        (0..count).into_par_iter().with_min_len(4096).map(item).collect()
    }
    #[cfg(not(feature = "threads"))]
    (0..count).map(item).collect()
}

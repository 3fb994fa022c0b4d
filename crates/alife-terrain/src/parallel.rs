//! Work that may be shared among threads, since no item depends on another.

use alloc::vec::Vec;

use alife_core::Point;

use crate::raster::Raster;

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

/// What `item` makes of each cell's number and centre, in order. Each row gets its own copy of
/// `item`, which may remember things but must not let them change a result.
pub(crate) fn tabulate_cells<T: Clone + Default + Send>(
    raster: &Raster,
    item: impl FnMut(usize, Point) -> T + Clone + Sync,
) -> Vec<T> {
    let mut items = alloc::vec![T::default(); raster.len()];
    let fill = |(row, items): (usize, &mut [T])| {
        let mut item = item.clone();
        for (column, slot) in items.iter_mut().enumerate() {
            *slot = item(row * raster.columns + column, raster.centre_of(column, row));
        }
    };
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        items.par_chunks_mut(raster.columns).enumerate().with_min_len(8).for_each(fill);
    }
    #[cfg(not(feature = "threads"))]
    items.chunks_mut(raster.columns).enumerate().for_each(fill);
    items
}

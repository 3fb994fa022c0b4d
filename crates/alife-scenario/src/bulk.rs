//! The same work for each of many groups, on all cores with the `threads` feature.

use alife_core::Place;

/// Places are taken in squares of so many metres, row by row.
const SQUARE: f64 = 2000.0;

#[cfg(feature = "threads")]
pub(crate) fn map_in_order<T: Send>(count: u32, make: impl Fn(u32) -> T + Sync + Send) -> Vec<T> {
    use rayon::prelude::*;
    (0..count).into_par_iter().map(make).collect()
}

#[cfg(not(feature = "threads"))]
pub(crate) fn map_in_order<T>(count: u32, make: impl Fn(u32) -> T) -> Vec<T> {
    (0..count).map(make).collect()
}

/// A key by which places that are near each other sort together. Its lower half is zero. Far squares
/// may share one, which costs only time.
pub(crate) fn square_of(Place { map, point }: Place) -> u64 {
    let [column, row] = [point.x, point.y].map(|metres| (metres / SQUARE) as u64 % (1 << 10));
    u64::from(map.get()) << 52 | row << 42 | column << 32
}

/// What `make` gives for each item and its number, in order. It is called for those that are near
/// each other in turn, since on a large map it would otherwise wait on memory most of the time.
pub(crate) fn map_by_place<I: Clone + Sync, T: Send>(
    items: &[I],
    place_of: impl Fn(&I) -> Option<Place>,
    make: impl Fn(u32, &I) -> T + Sync + Send,
) -> Vec<T> {
    let keys = (0..).zip(items).map(|(number, item)| place_of(item).map_or(0, square_of) | number);
    let mut keys: Vec<u64> = keys.collect();
    keys.sort_unstable();
    let sorted: Vec<I> = keys.iter().map(|key| items[*key as u32 as usize].clone()).collect();
    let made = map_in_order(keys.len() as u32, |turn| {
        make(keys[turn as usize] as u32, &sorted[turn as usize])
    });
    let mut slots: Vec<Option<T>> = items.iter().map(|_| None).collect();
    for (key, result) in keys.iter().zip(made) {
        slots[*key as u32 as usize] = Some(result);
    }
    slots.into_iter().flatten().collect()
}

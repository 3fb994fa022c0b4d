//! The kernel for AVX2, and the crate's only unsafe code. It does the portable kernel's arithmetic
//! in the same order, with no fused multiply-add, so the two agree to the bit.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

use super::{Filter, LANES, Rank, Run, Shortlist, VACANT};
use crate::shape::{Circle, Outline, Rect, Shape};

cpufeatures::new!(processor, "avx2", "popcnt");

/// Proof that the processor has the instructions.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        processor::get().then_some(Self(()))
    }

    #[inline]
    pub(super) fn select(self, run: Run, filter: Filter<impl Shape>, ids: &mut [u32]) -> usize {
        assert!(ids.len() >= run.len() + LANES);
        // SAFETY: `self` proves the instructions, and the room was just checked.
        unsafe { select(Columns::of(run), filter, ids.as_mut_ptr()) }
    }

    #[inline]
    pub(super) fn append(self, run: Run, filter: Filter<impl Shape>, ids: &mut Vec<u32>) {
        ids.reserve(run.len() + LANES);
        // SAFETY: `self` proves the instructions, the room was just reserved, and `select` has
        // written as many ids as it returns.
        unsafe {
            let count = select(Columns::of(run), filter, ids.as_mut_ptr().add(ids.len()));
            ids.set_len(ids.len() + count);
        }
    }

    #[inline]
    pub(super) fn outside(self, run: Run, area: Rect) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { outside(Columns::of(run), area) }
    }

    #[inline]
    pub(super) fn closest(self, run: Run, centre: [f32; 2], mask: Option<u32>) -> Rank {
        // SAFETY: `self` proves the instructions.
        unsafe { closest(Columns::of(run), centre, mask) }
    }

    #[inline]
    pub(super) fn shortlist(
        self,
        run: Run,
        circle: Circle,
        mask: Option<u32>,
        list: &mut Shortlist,
    ) {
        for piece in run.pieces(SHORTLIST_PIECE) {
            // SAFETY: `self` proves the instructions.
            unsafe { shortlist(Columns::of(piece), circle, mask, list) }
        }
    }
}

/// Starts to load the cache line that a word is on.
#[inline]
pub(crate) fn prefetch(words: &[u32], index: usize) {
    // SAFETY: every x86-64 processor has the instruction, and it faults on no address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(words.as_ptr().wrapping_add(index).cast()) }
}

/// A run whose columns can each be read for `LANES` points from any index below `len`.
#[derive(Clone, Copy)]
struct Columns<'a> {
    positions: *const u32,
    masks: *const u32,
    ids: *const u32,
    len: usize,
    block: PhantomData<&'a [u32]>,
}

impl<'a> Columns<'a> {
    #[inline]
    fn of(run: Run<'a>) -> Self {
        let Run { words, capacity, start, end } = run;
        assert!(start <= end && end <= capacity && 4 * capacity + LANES <= words.len());
        let column = |word: usize| words.as_ptr().wrapping_add(word);
        Self {
            positions: column(2 * start),
            masks: column(2 * capacity + start),
            ids: column(3 * capacity + start),
            len: end - start,
            block: PhantomData,
        }
    }

    /// Visits the points eight at a time, with how many are left. The last eight may overshoot.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn for_each(self, mut visit: impl FnMut(Eight, usize)) {
        let mut index = 0;
        while index < self.len {
            // SAFETY: the loop's condition is the function's.
            visit(unsafe { self.eight_from(index) }, self.len - index);
            index += LANES;
        }
    }

    /// The eight points from an index. What the caller does not use is never loaded.
    ///
    /// # Safety
    ///
    /// The index must be below `len`.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn eight_from(self, index: usize) -> Eight {
        // SAFETY: `of` checked that eight ids can be read from any point, and the other columns lie
        // before the ids.
        unsafe {
            let pair = |first: usize| self.positions.add(2 * (index + first)).cast::<f32>();
            Eight {
                positions: [
                    _mm256_loadu2_m128(pair(4), pair(0)),
                    _mm256_loadu2_m128(pair(6), pair(2)),
                ],
                masks: _mm256_loadu_si256(self.masks.add(index).cast()),
                ids: _mm256_loadu_si256(self.ids.add(index).cast()),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Eight {
    /// The x and y of points 0, 1, 4 and 5, and then of the others. Shuffles within each half of a
    /// vector then put the points in order.
    positions: [__m256; 2],
    masks: __m256i,
    ids: __m256i,
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn four_times([x, y]: [f32; 2]) -> __m256 {
    _mm256_setr_ps(x, y, x, y, x, y, x, y)
}

/// Joins what was worked out for each point's x and y.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn join_axes(low: __m256, high: __m256, join: impl Fn(__m256, __m256) -> __m256) -> __m256 {
    let x = _mm256_shuffle_ps::<0b10_00_10_00>(low, high);
    let y = _mm256_shuffle_ps::<0b11_01_11_01>(low, high);
    join(x, y)
}

impl Eight {
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn squared_distances(self, centre: __m256) -> __m256 {
        let low = _mm256_sub_ps(self.positions[0], centre);
        let high = _mm256_sub_ps(self.positions[1], centre);
        join_axes(_mm256_mul_ps(low, low), _mm256_mul_ps(high, high), |x, y| _mm256_add_ps(x, y))
    }

    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn between(self, min: __m256, max: __m256) -> __m256 {
        let inside = |at: __m256| {
            _mm256_and_ps(
                _mm256_cmp_ps::<_CMP_LE_OQ>(min, at),
                _mm256_cmp_ps::<_CMP_LE_OQ>(at, max),
            )
        };
        join_axes(inside(self.positions[0]), inside(self.positions[1]), |x, y| _mm256_and_ps(x, y))
    }

    /// All ones for the points that share no bit with `mask`.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    fn unmatched(self, mask: u32) -> __m256i {
        let shared = _mm256_and_si256(self.masks, _mm256_set1_epi32(mask as i32));
        _mm256_cmpeq_epi32(shared, _mm256_setzero_si256())
    }
}

/// Those of `lanes` that do not overshoot, when `left` points are left.
#[inline]
fn real_lanes(lanes: i32, left: usize) -> u8 {
    (lanes & ((1 << left.min(LANES)) - 1)) as u8
}

/// For each set of lanes, their numbers in order.
static PACKINGS: [__m256i; 256] = {
    let mut packings = [[0; LANES]; 256];
    let mut lanes = 1_usize;
    while lanes < 256 {
        let [a, b, c, d, e, f, g, _] = packings[lanes & (lanes - 1)];
        packings[lanes] = [lanes.trailing_zeros(), a, b, c, d, e, f, g];
        lanes += 1;
    }
    // SAFETY: a vector is eight whole numbers, and any bits are valid as either.
    unsafe { transmute::<[[u32; LANES]; 256], [__m256i; 256]>(packings) }
};

/// Writes the wanted ids and counts them.
///
/// # Safety
///
/// `ids` must have room for `LANES` more ids than there are points.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn select(columns: Columns, filter: Filter<impl Shape>, ids: *mut u32) -> usize {
    // SAFETY: the caller's promise is passed on.
    unsafe {
        match filter.shape.map(|shape| shape.outline()) {
            Some(Outline::Circle(circle)) => {
                let centre = four_times(circle.centre);
                let limit = _mm256_set1_ps(circle.squared_radius);
                pack(columns, filter.mask, ids, |eight| {
                    let distances = eight.squared_distances(centre);
                    _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(distances, limit))
                })
            }
            Some(Outline::Rect(rect)) => {
                let (min, max) = (four_times(rect.min), four_times(rect.max));
                pack(columns, filter.mask, ids, |eight| _mm256_movemask_ps(eight.between(min, max)))
            }
            None if filter.mask.is_some() => pack(columns, filter.mask, ids, |_| 0xff),
            None => {
                ids.copy_from_nonoverlapping(columns.ids, columns.len);
                columns.len
            }
        }
    }
}

/// Writes the ids of the points that match `mask` and whose bit `inside` sets, and counts them.
///
/// # Safety
///
/// `ids` must have room for `LANES` more ids than there are points.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn pack(
    columns: Columns,
    mask: Option<u32>,
    ids: *mut u32,
    inside: impl Fn(Eight) -> i32,
) -> usize {
    let mut count = 0;
    let mut keep = |eight: Eight, lanes: i32, left: usize| {
        let lanes = real_lanes(lanes, left);
        let packed = _mm256_permutevar8x32_epi32(eight.ids, PACKINGS[usize::from(lanes)]);
        // SAFETY: `count` is at most the number of points before these eight.
        unsafe { _mm256_storeu_si256(ids.add(count).cast(), packed) };
        count += lanes.count_ones() as usize;
    };
    match mask {
        None => {
            // Only the last eight can overshoot, so the others are spared the test for it.
            let whole = columns.len.saturating_sub(1) / LANES * LANES;
            Columns { len: whole, ..columns }
                .for_each(|eight, _| keep(eight, inside(eight), LANES));
            if whole < columns.len {
                // SAFETY: the index was just checked.
                let eight = unsafe { columns.eight_from(whole) };
                keep(eight, inside(eight), columns.len - whole);
            }
        }
        Some(mask) => columns.for_each(|eight, left| {
            let unmatched = _mm256_movemask_ps(_mm256_castsi256_ps(eight.unmatched(mask)));
            keep(eight, inside(eight) & !unmatched, left);
        }),
    }
    count
}

#[target_feature(enable = "avx2,popcnt")]
fn outside(columns: Columns, area: Rect) -> u64 {
    let (min, max) = (four_times(area.min), four_times(area.max));
    let mut bits = 0;
    columns.for_each(|eight, left| {
        let lanes = real_lanes(!_mm256_movemask_ps(eight.between(min, max)), left);
        bits |= u64::from(lanes) << (columns.len - left);
    });
    bits
}

#[target_feature(enable = "avx2,popcnt")]
fn closest(columns: Columns, centre: [f32; 2], mask: Option<u32>) -> Rank {
    let centre = four_times(centre);
    // Distances are never negative, so their bits order as they do. All ones is no point.
    let (mut distances, mut ids) = (_mm256_set1_epi32(-1), _mm256_set1_epi32(-1));
    let mut offer = |eight: Eight, unmatched: __m256i, left: usize| {
        let lanes = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8);
        let overshoot = _mm256_cmpgt_epi32(lanes, _mm256_set1_epi32(left as i32));
        let absent = _mm256_or_si256(overshoot, unmatched);
        let new = _mm256_or_si256(_mm256_castps_si256(eight.squared_distances(centre)), absent);
        let least = _mm256_min_epu32(distances, new);
        let new_ids = ids_at(least, new, _mm256_or_si256(eight.ids, absent));
        ids = _mm256_min_epu32(ids_at(least, distances, ids), new_ids);
        distances = least;
    };
    match mask {
        None => columns.for_each(|eight, left| offer(eight, _mm256_setzero_si256(), left)),
        Some(mask) => columns.for_each(|eight, left| offer(eight, eight.unmatched(mask), left)),
    }
    let distance = least_lane(distances);
    let id = least_lane(ids_at(distance, distances, ids));
    Rank::from(_mm256_cvtsi256_si32(distance) as u32) << 32
        | Rank::from(_mm256_cvtsi256_si32(id) as u32)
}

/// How many points are sifted before those that are left go on a shortlist.
const SHORTLIST_PIECE: usize = 128;

#[target_feature(enable = "avx2,popcnt")]
fn shortlist(columns: Columns, circle: Circle, mask: Option<u32>, list: &mut Shortlist) {
    assert!(columns.len <= SHORTLIST_PIECE);
    let (centre, vacant) = (four_times(circle.centre), _mm256_set1_epi32(VACANT as i32));
    let distances_of = |eight: Eight, left: usize| {
        let lanes = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8);
        let overshoot = _mm256_cmpgt_epi32(lanes, _mm256_set1_epi32(left as i32));
        let absent =
            mask.map_or(overshoot, |mask| _mm256_or_si256(overshoot, eight.unmatched(mask)));
        _mm256_blendv_epi8(_mm256_castps_si256(eight.squared_distances(centre)), vacant, absent)
    };
    let farthest = circle.squared_radius.to_bits().min(list.distances[LANES - 1]);
    let mut limit = _mm256_set1_epi32(farthest as i32);
    if list.distances[LANES - 1] == VACANT {
        // The nearest in each lane are eight points, so none that is beyond them all is wanted.
        let mut nearest = vacant;
        columns
            .for_each(|eight, left| nearest = _mm256_min_epi32(nearest, distances_of(eight, left)));
        let all_ones = _mm256_set1_epi32(-1);
        let greatest = _mm256_xor_si256(least_lane(_mm256_xor_si256(nearest, all_ones)), all_ones);
        limit = _mm256_min_epi32(limit, greatest);
    }

    let mut sifted = [[MaybeUninit::<i32>::uninit(); SHORTLIST_PIECE + LANES]; 2];
    let mut count = 0;
    columns.for_each(|eight, left| {
        let distances = distances_of(eight, left);
        let beyond = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(distances, limit)));
        let lanes = !beyond as u8;
        let order = PACKINGS[usize::from(lanes)];
        for (column, values) in sifted.iter_mut().zip([distances, eight.ids]) {
            let packed = _mm256_permutevar8x32_epi32(values, order);
            // SAFETY: `count` is at most the number of points before these eight.
            unsafe { _mm256_storeu_si256(column.as_mut_ptr().add(count).cast(), packed) };
        }
        count += lanes.count_ones() as usize;
    });

    // SAFETY: a vector is eight whole numbers, and any bits are valid as either.
    let mut kept =
        unsafe { transmute::<[[u32; LANES]; 2], [__m256i; 2]>([list.distances, list.ids]) };
    for (distance, id) in sifted[0][..count].iter().zip(&sifted[1]) {
        // SAFETY: the first `count` of each column were written above.
        let point = unsafe { [distance.assume_init(), id.assume_init()] };
        kept = insert(kept, point);
    }
    // SAFETY: as for the other direction.
    [list.distances, list.ids] = unsafe { transmute::<[__m256i; 2], [[u32; LANES]; 2]>(kept) };
}

/// Puts a distance and an id in their place among eight that are sorted, and drops the last.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn insert([distances, ids]: [__m256i; 2], [distance, id]: [i32; 2]) -> [__m256i; 2] {
    let (distance, id) = (_mm256_set1_epi32(distance), _mm256_set1_epi32(id));
    let sign = _mm256_set1_epi32(i32::MIN);
    let has_higher_id = _mm256_cmpgt_epi32(_mm256_xor_si256(ids, sign), _mm256_xor_si256(id, sign));
    // Adding all ones takes one off the new distance, so that it wins a tie.
    let is_after = _mm256_cmpgt_epi32(distances, _mm256_add_epi32(distance, has_higher_id));
    let up = |lanes| _mm256_permutevar8x32_epi32(lanes, _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6));
    let follows_another = _mm256_blend_epi32::<1>(up(is_after), _mm256_setzero_si256());
    let merged = |old, new| {
        _mm256_blendv_epi8(old, _mm256_blendv_epi8(new, up(old), follows_another), is_after)
    };
    [merged(distances, distance), merged(ids, id)]
}

/// The ids whose distance is `least`, and all ones for the others.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn ids_at(least: __m256i, distances: __m256i, ids: __m256i) -> __m256i {
    let farther = _mm256_xor_si256(_mm256_cmpeq_epi32(least, distances), _mm256_set1_epi32(-1));
    _mm256_or_si256(ids, farther)
}

/// The least of the lanes, in all of them.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn least_lane(lanes: __m256i) -> __m256i {
    let lanes = _mm256_min_epu32(lanes, _mm256_permute2x128_si256::<1>(lanes, lanes));
    let lanes = _mm256_min_epu32(lanes, _mm256_shuffle_epi32::<0b01_00_11_10>(lanes));
    _mm256_min_epu32(lanes, _mm256_shuffle_epi32::<0b10_11_00_01>(lanes))
}

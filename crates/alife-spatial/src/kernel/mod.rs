//! The inner loops that test the points of one bucket, and the choice between them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use alloc::vec::Vec;

#[cfg(target_arch = "x86_64")]
pub(crate) use self::avx2::prefetch;
use crate::shape::{Circle, Rect, Shape, per_axis};

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn prefetch(_: &[u32], _: usize) {}

/// How many points a kernel may read or write at once, and so how far past the end.
pub(crate) const LANES: usize = 8;

/// The instructions that a grid scans with. All give the same results in the same order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Kernel {
    /// Plain Rust, for every processor.
    Portable,
    /// Eight points at a time, on x86-64 processors that have AVX2.
    Avx2,
}

/// Some consecutive points of a block.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    /// The block's columns, and whatever follows them on the page.
    words: &'a [u32],
    capacity: usize,
    start: usize,
    end: usize,
}

impl<'a> Run<'a> {
    #[inline]
    pub(crate) fn new(words: &'a [u32], capacity: usize, len: usize) -> Self {
        Self { words, capacity, start: 0, end: len }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.end - self.start
    }

    /// The points after the first `count`.
    #[inline]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self { start: self.end.min(self.start + count), ..self }
    }

    /// Runs of at most `most` points.
    #[inline]
    pub(crate) fn pieces(mut self, most: usize) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let piece = Self { end: self.end.min(self.start + most), ..self };
            self.start = piece.end;
            (piece.len() > 0).then_some(piece)
        })
    }

    /// Starts to load the head of a column whose rows are `width` words. The processor follows on.
    #[inline]
    fn prefetch_column(self, column: usize, width: usize) {
        const LINE_WORDS: usize = 16;
        let (first, words) = (column * self.capacity, width * self.end.min(128));
        (0..words.div_ceil(LINE_WORDS))
            .for_each(|line| prefetch(self.words, first + line * LINE_WORDS));
        prefetch(self.words, first + words);
    }

    /// Starts to load the ids, and the other columns that a scan will test.
    #[inline]
    pub(crate) fn prefetch(self, positions: bool, masks: bool) {
        if positions {
            self.prefetch_column(0, 2);
        }
        if masks {
            self.prefetch_column(2, 1);
        }
        self.prefetch_column(3, 1);
    }

    #[inline]
    pub(crate) fn prefetch_all(self) {
        self.prefetch(true, true);
        self.prefetch_column(4, 1);
    }

    /// Starts to load the row that the next point will take.
    #[inline]
    pub(crate) fn prefetch_next_row(self) {
        prefetch(self.words, 2 * self.end);
        (2..5).for_each(|column| prefetch(self.words, column * self.capacity + self.end));
    }

    #[inline]
    pub(crate) fn position(self, index: usize) -> [f32; 2] {
        per_axis(|axis| f32::from_bits(self.words[2 * (self.start + index) + axis]))
    }

    #[inline]
    pub(crate) fn masks(self) -> &'a [u32] {
        &self.words[2 * self.capacity..][self.start..self.end]
    }

    #[inline]
    pub(crate) fn ids(self) -> &'a [u32] {
        &self.words[3 * self.capacity..][self.start..self.end]
    }

    /// The position, mask and id of each point.
    #[inline]
    pub(crate) fn points(self) -> impl Iterator<Item = ([f32; 2], u32, u32)> {
        let positions = self.words[2 * self.start..2 * self.end].as_chunks::<2>().0;
        let rows = positions.iter().zip(self.masks()).zip(self.ids());
        rows.map(|((at, mask), id)| (per_axis(|a| f32::from_bits(at[a])), *mask, *id))
    }
}

/// Which points of a run are wanted. A test that all would pass is `None`, and its column is not read.
#[derive(Clone, Copy)]
pub(crate) struct Filter<S> {
    pub(crate) shape: Option<S>,
    pub(crate) mask: Option<u32>,
}

/// A squared distance above an id, so that the lesser rank is the nearer point, or the lower id.
pub(crate) type Rank = u64;

/// The rank of no point. Its distance is beyond infinity.
const UNRANKED: Rank = Rank::MAX;

#[inline]
pub(crate) fn rank(squared_distance: f32, id: u32) -> Rank {
    Rank::from(squared_distance.to_bits()) << 32 | Rank::from(id)
}

/// The nearest points so far, nearest first, and lowest id first in a tie.
#[derive(Clone, Copy)]
pub(crate) struct Shortlist {
    /// The bits of their squared distances, or `VACANT`.
    pub(crate) distances: [u32; LANES],
    pub(crate) ids: [u32; LANES],
}

/// In place of a distance's bits. It is beyond infinity, whether compared with a sign or without.
const VACANT: u32 = i32::MAX as u32;

impl Shortlist {
    pub(crate) const EMPTY: Self = Self { distances: [VACANT; LANES], ids: [u32::MAX; LANES] };
}

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
pub(crate) enum Scanner {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Scanner {
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub(crate) fn kernel(self) -> Kernel {
        match self {
            Self::Portable => Kernel::Portable,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Kernel::Avx2,
        }
    }

    /// Writes the wanted ids and counts them. `ids` must be `LANES` longer than the run.
    #[inline]
    pub(crate) fn select(self, run: Run, filter: Filter<impl Shape>, ids: &mut [u32]) -> usize {
        match self {
            Self::Portable => portable::select(run, filter, ids),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.select(run, filter, ids),
        }
    }

    /// Appends the wanted ids.
    #[inline]
    pub(crate) fn append(self, run: Run, filter: Filter<impl Shape>, ids: &mut Vec<u32>) {
        match self {
            Self::Portable => portable::append(run, filter, ids),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.append(run, filter, ids),
        }
    }

    /// A bit for each point that is not in `area`, of a run of at most 64.
    #[inline]
    pub(crate) fn outside(self, run: Run, area: Rect) -> u64 {
        match self {
            Self::Portable => portable::outside(run, area),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.outside(run, area),
        }
    }

    /// The least rank from `centre` among the points that match `mask`.
    #[inline]
    pub(crate) fn closest(self, run: Run, centre: [f32; 2], mask: Option<u32>) -> Rank {
        match self {
            Self::Portable => portable::closest(run, centre, mask),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.closest(run, centre, mask),
        }
    }

    /// Offers a shortlist the points that are in a circle and match `mask`.
    #[inline]
    pub(crate) fn shortlist(
        self,
        run: Run,
        circle: Circle,
        mask: Option<u32>,
        list: &mut Shortlist,
    ) {
        match self {
            Self::Portable => portable::shortlist(run, circle, mask, list),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.shortlist(run, circle, mask, list),
        }
    }
}

//! The memory that points are kept in: a block of columns for each bucket.
//!
//! Blocks of one size are packed on pages of their own. A freed block is filled with the last one of
//! its size, and an emptied page can serve any size, so memory cannot fragment. Blocks too large to
//! share a page are kept whole for reuse.

use alloc::{boxed::Box, vec, vec::Vec};

use arrayvec::ArrayVec;

use crate::kernel::{LANES, Run, prefetch};
use crate::shape::per_axis;

/// A page's number, above the word in it at which a block's columns start.
pub(crate) type Address = u32;

const OFFSET_BITS: u32 = 13;
const PAGE_WORDS: usize = 1 << OFFSET_BITS;
const POINT_WORDS: usize = 5;
const END: u32 = u32::MAX;

/// The capacities that share pages. The last few are the largest that fit 5, 4, 3 and 2 to a page.
const SHARED: [u32; 22] =
    [4, 8, 12, 16, 20, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 200, 264, 320, 408, 544, 816];
/// After the shared ones, capacities double until a block can hold every point.
const CLASSES: usize = SHARED.len() + 15;

fn capacity_of(class: usize) -> u32 {
    SHARED.get(class).copied().unwrap_or_else(|| 1632 << (class - SHARED.len()))
}

/// A block is the index of its bucket, and then the columns.
fn words_in(capacity: u32) -> usize {
    1 + POINT_WORDS * capacity as usize
}

/// One row of a block.
#[derive(Clone, Copy, Default)]
pub(crate) struct Point {
    pub(crate) at: [f32; 2],
    pub(crate) mask: u32,
    pub(crate) id: u32,
    pub(crate) slot: u32,
}

/// The columns of a block: x and y in pairs, then masks, ids and handle slots.
pub(crate) struct Block<'a> {
    words: &'a mut [u32],
    pub(crate) capacity: usize,
}

impl Block<'_> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Point {
        let word = |column: usize| self.words[column * self.capacity + index];
        let at = [f32::from_bits(self.words[2 * index]), f32::from_bits(self.words[2 * index + 1])];
        Point { at, mask: word(2), id: word(3), slot: word(4) }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, point: Point) {
        self.words[2 * index..][..2].copy_from_slice(&per_axis(|a| point.at[a].to_bits()));
        for (column, word) in [(2, point.mask), (3, point.id), (4, point.slot)] {
            self.words[column * self.capacity + index] = word;
        }
    }

    /// Sets the position of each of the first `len` points to `by_id[id]`, if there is one.
    #[inline]
    pub(crate) fn look_up_positions(&mut self, len: usize, by_id: &[[f32; 2]]) {
        let (positions, ids) = self.words.split_at_mut(3 * self.capacity);
        for (stored, id) in positions.as_chunks_mut().0.iter_mut().zip(&ids[..len]) {
            if let Some([x, y]) = by_id.get(*id as usize) {
                *stored = [x.to_bits(), y.to_bits()];
            }
        }
    }

    #[inline]
    pub(crate) fn masks(&self, len: usize) -> &[u32] {
        &self.words[2 * self.capacity..][..len]
    }
}

#[derive(Clone, Default)]
struct Page {
    /// Ends in `LANES` words of no block, since kernels read past the end of a column.
    words: Box<[u32]>,
    capacity: u32,
    /// A block with fewer points than this should move to a smaller one.
    least: u32,
    class: u32,
    /// The page before this one of its class, or the next spare page.
    link: u32,
}

/// How many freed blocks of each size wait for reuse, which saves moving another in their place.
const HOLES: usize = 8;

#[derive(Clone)]
struct Class {
    /// The page being filled. For blocks that share no page, the first spare one.
    page: u32,
    blocks_on_page: usize,
    holes: ArrayVec<Address, HOLES>,
}

#[derive(Clone)]
pub(crate) struct Blocks {
    pages: Vec<Page>,
    classes: [Class; CLASSES],
    first_spare: u32,
    spare_pages: usize,
    page_words: usize,
}

#[inline]
fn split(address: Address) -> (usize, usize) {
    ((address >> OFFSET_BITS) as usize, address as usize % PAGE_WORDS)
}

impl Blocks {
    pub(crate) fn new() -> Self {
        const EMPTY: Class = Class { page: END, blocks_on_page: 0, holes: ArrayVec::new_const() };
        Self {
            pages: Vec::new(),
            classes: [EMPTY; CLASSES],
            first_spare: END,
            spare_pages: 0,
            page_words: 0,
        }
    }

    #[inline]
    pub(crate) fn run(&self, address: Address, len: u32) -> Run<'_> {
        let (page, offset) = split(address);
        let page = &self.pages[page];
        Run::new(&page.words[offset..], page.capacity as usize, len as usize)
    }

    #[inline]
    pub(crate) fn block(&mut self, address: Address) -> Block<'_> {
        let (page, offset) = split(address);
        let page = &mut self.pages[page];
        Block { words: &mut page.words[offset..], capacity: page.capacity as usize }
    }

    #[inline]
    pub(crate) fn set_position(&mut self, address: Address, index: u32, at: [f32; 2]) {
        let (page, offset) = split(address);
        let word = offset + 2 * index as usize;
        let words = &mut self.pages[page].words;
        // Prefetches overlap their waits for memory, which stores do not.
        prefetch(words, word);
        words[word..word + 2].copy_from_slice(&per_axis(|a| at[a].to_bits()));
    }

    /// Whether `len` points neither overflow the block nor waste it.
    #[inline]
    pub(crate) fn is_right_size(&self, address: Address, len: u32) -> bool {
        let page = &self.pages[split(address).0];
        (page.least..=page.capacity).contains(&len)
    }

    /// The smallest block that holds `len` points.
    pub(crate) fn allocate(&mut self, len: u32, bucket: u32) -> Address {
        let class = (0..CLASSES).find(|class| capacity_of(*class) >= len).unwrap_or(CLASSES - 1);
        let address =
            if class < SHARED.len() { self.take_shared(class) } else { self.take_whole(class) };
        let (page, offset) = split(address);
        self.pages[page].words[offset - 1] = bucket;
        address
    }

    fn take_whole(&mut self, class: usize) -> Address {
        let mut page = self.classes[class].page;
        if page == END {
            page = self.add_page(words_in(capacity_of(class)) + LANES);
            self.assign(page, class, END);
        }
        self.classes[class].page = self.pages[page as usize].link;
        page << OFFSET_BITS | 1
    }

    fn take_shared(&mut self, class: usize) -> Address {
        let words = words_in(SHARED[class]);
        let state = &mut self.classes[class];
        if let Some(hole) = state.holes.pop() {
            return hole;
        }
        if state.page == END || (state.blocks_on_page + 1) * words > PAGE_WORDS - LANES {
            if self.first_spare == END {
                self.add_spare_page();
            }
            let page = self.first_spare;
            self.first_spare = self.pages[page as usize].link;
            self.spare_pages -= 1;
            self.assign(page, class, self.classes[class].page);
            (self.classes[class].page, self.classes[class].blocks_on_page) = (page, 0);
        }
        let state = &mut self.classes[class];
        state.blocks_on_page += 1;
        state.page << OFFSET_BITS | ((state.blocks_on_page - 1) * words + 1) as u32
    }

    fn assign(&mut self, page: u32, class: usize, link: u32) {
        let page = &mut self.pages[page as usize];
        // The limit is well below the next size down, so that one point coming and going resizes nothing.
        let smaller = class.checked_sub(1).map(capacity_of);
        page.least = smaller.map_or(1, |smaller| smaller - (smaller / 4).max(3) + 1);
        (page.capacity, page.class, page.link) = (capacity_of(class), class as u32, link);
    }

    /// Frees a block. If another was moved to its address, returns the bucket that owns that one.
    #[must_use]
    pub(crate) fn free(&mut self, address: Address) -> Option<u32> {
        let (page, offset) = split(address);
        let class = self.pages[page].class as usize;
        let state = &mut self.classes[class];
        if class >= SHARED.len() {
            self.pages[page].link = core::mem::replace(&mut state.page, page as u32);
            return None;
        }
        if state.holes.try_push(address).is_ok() {
            return None;
        }
        let last = self.pop_last(class);
        if let Some(hole) = self.classes[class].holes.iter_mut().find(|hole| **hole == last) {
            *hole = address;
            return None;
        }
        (last != address).then(|| {
            self.copy_words(last - 1, 0, address - 1, 0, words_in(SHARED[class]));
            self.pages[page].words[offset - 1]
        })
    }

    /// Takes the last block of a size off its page, with its words still there.
    fn pop_last(&mut self, class: usize) -> Address {
        let words = words_in(SHARED[class]);
        let state = &mut self.classes[class];
        let page = state.page;
        state.blocks_on_page -= 1;
        let address = page << OFFSET_BITS | (state.blocks_on_page * words + 1) as u32;
        if state.blocks_on_page == 0 {
            state.page = self.pages[page as usize].link;
            state.blocks_on_page = (PAGE_WORDS - LANES) / words;
            self.make_spare(page);
        }
        address
    }

    /// Copies the first `len` points of a block to one of another size.
    pub(crate) fn copy_points(&mut self, from: Address, to: Address, len: u32) {
        let [old, new] = [from, to].map(|block| self.pages[split(block).0].capacity as usize);
        for (column, width) in [(0, 2), (2, 1), (3, 1), (4, 1)] {
            self.copy_words(from, column * old, to, column * new, width * len as usize);
        }
    }

    fn copy_words(&mut self, from: Address, skip: usize, to: Address, start: usize, len: usize) {
        let ((from_page, from), (to_page, to)) = (split(from), split(to));
        let (source, to) = (from + skip..from + skip + len, to + start);
        match self.pages.get_disjoint_mut([from_page, to_page]) {
            Ok([old, new]) => new.words[to..to + len].copy_from_slice(&old.words[source]),
            Err(_) => self.pages[to_page].words.copy_within(source, to),
        }
    }

    /// Adds a spare page if there are few, so that moves find the memory that they need. Blocks
    /// that points pass through settle at about 7 words a point, which is more than inserts leave.
    pub(crate) fn keep_reserve(&mut self, points: usize) {
        let settled = 7 * points + points / 4 + 4 * PAGE_WORDS;
        if self.spare_pages < 8 + self.pages.len() / 64 || self.page_words < settled {
            self.add_spare_page();
        }
    }

    fn add_page(&mut self, words: usize) -> u32 {
        self.pages.push(Page { words: vec![0; words].into(), ..Page::default() });
        self.page_words += words;
        self.pages.len() as u32 - 1
    }

    fn add_spare_page(&mut self) {
        let page = self.add_page(PAGE_WORDS);
        self.make_spare(page);
    }

    fn make_spare(&mut self, page: u32) {
        self.pages[page as usize].link = core::mem::replace(&mut self.first_spare, page);
        self.spare_pages += 1;
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.page_words * size_of::<u32>() + self.pages.capacity() * size_of::<Page>()
    }
}

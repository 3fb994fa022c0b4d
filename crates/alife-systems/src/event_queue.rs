//! The events that wait for the host, in blocks that a snapshot shares instead of copying.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

const BLOCK: usize = 1024;

/// A first-in, first-out queue whose clones copy at most two blocks.
#[derive(Debug)]
pub struct EventQueue<T> {
    /// The oldest, which are being read.
    front: VecDeque<T>,
    full_blocks: VecDeque<Arc<Vec<T>>>,
    /// The newest.
    back: Vec<T>,
    /// Blocks that have been read. They are used again, so that a steady flow allocates nothing.
    spare: Vec<Arc<Vec<T>>>,
}

/// The most blocks that are kept for later, so that a burst does not hold its memory for good.
const MOST_SPARE: usize = 64;

impl<T> Default for EventQueue<T> {
    fn default() -> Self {
        let (front, full_blocks) = (VecDeque::new(), VecDeque::new());
        Self { front, full_blocks, back: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Clone> Clone for EventQueue<T> {
    fn clone(&self) -> Self {
        let (front, full_blocks) = (self.front.clone(), self.full_blocks.clone());
        Self { front, full_blocks, back: self.back.clone(), spare: Vec::new() }
    }
}

impl<T: Clone> EventQueue<T> {
    /// How many wait.
    pub fn len(&self) -> usize {
        self.front.len() + self.full_blocks.len() * BLOCK + self.back.len()
    }

    /// Whether none waits.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All that wait, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        let middle = self.full_blocks.iter().flat_map(|block| block.iter());
        self.front.iter().chain(middle).chain(&self.back)
    }

    /// Adds the newest.
    pub fn push_back(&mut self, item: T) {
        if self.back.len() == BLOCK {
            let mut block = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(BLOCK).into());
            mem::swap(Arc::make_mut(&mut block), &mut self.back);
            self.full_blocks.push_back(block);
        }
        self.back.push(item);
    }

    /// Takes the oldest.
    pub fn pop_front(&mut self) -> Option<T> {
        if self.front.is_empty() {
            self.refill_front();
        }
        self.front.pop_front()
    }

    /// Swaps the empty front for the next block, which is copied only if a clone still shares it.
    fn refill_front(&mut self) {
        let empty = Vec::from(mem::take(&mut self.front));
        let Some(mut block) = self.full_blocks.pop_front() else {
            self.front = mem::replace(&mut self.back, empty).into();
            return;
        };
        self.front = mem::replace(Arc::make_mut(&mut block), empty).into();
        if self.spare.len() < MOST_SPARE {
            self.spare.push(block);
        }
    }
}

impl<T: Clone> FromIterator<T> for EventQueue<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut queue = Self::default();
        items.into_iter().for_each(|item| queue.push_back(item));
        queue
    }
}

#[cfg(test)]
mod tests {
    use alife_core::Chance;

    use super::*;

    #[test]
    fn it_keeps_the_order_and_a_clone_keeps_its_moment() {
        let (mut queue, mut plain) = (EventQueue::default(), VecDeque::new());
        let (mut chance, mut numbers, mut clones) = (Chance::new(1), 0_u32.., Vec::new());
        for _ in 0..60 {
            for number in numbers.by_ref().take(chance.below(3 * BLOCK as u64) as usize) {
                queue.push_back(number);
                plain.push_back(number);
            }
            if chance.happens(0.3) {
                clones.push((queue.clone(), plain.clone()));
            }
            for _ in 0..chance.below(3 * BLOCK as u64) {
                assert_eq!(queue.pop_front(), plain.pop_front());
            }
            assert_eq!(queue.len(), plain.len());
        }
        assert!(clones.iter().any(|(_, plain)| plain.len() > 2 * BLOCK));
        assert!(clones.iter().all(|(queue, plain)| queue.iter().eq(plain)));
    }
}

//! A short queue between asking for memory and using it, so that the waits overlap.

pub(crate) struct PrefetchQueue<T, const N: usize> {
    waiting: [Option<T>; N],
    pushed: usize,
}

impl<T: Copy, const N: usize> PrefetchQueue<T, N> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { waiting: [None; N], pushed: 0 }
    }

    /// Queues an item, and gives back the one that was queued `N` items ago.
    #[inline]
    pub(crate) fn push(&mut self, item: T) -> Option<T> {
        self.pushed += 1;
        self.waiting[(self.pushed - 1) % N].replace(item)
    }

    /// Takes what is still queued, oldest first.
    #[inline]
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = T> {
        let pushed = core::mem::take(&mut self.pushed);
        (pushed.saturating_sub(N)..pushed).filter_map(|turn| self.waiting[turn % N].take())
    }
}

//! Choices read from arbitrary bytes.

use alife_horde::{Now, Place, Player, Span};

pub(crate) struct Script<'a>(pub(crate) &'a [u8]);

impl Script<'_> {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.split_off_first().map_or(0, |byte| usize::from(*byte) % bound.max(1))
    }

    pub(crate) fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    pub(crate) fn place(&mut self) -> Place {
        [self.below(32) as f64 * [5.0, 60.0][self.below(2)], 0.0].into()
    }

    /// Up to three players, and where the living ones are.
    pub(crate) fn players(&mut self) -> (Vec<Player>, Vec<Place>) {
        let places: Vec<Place> = (0..self.below(4)).map(|_| self.place()).collect();
        (places.iter().zip(1..).map(|(at, id)| Player::living(id, *at).unwrap()).collect(), places)
    }

    /// Either clock may stand still or jump.
    pub(crate) fn pass_time(&mut self, now: &mut Now) {
        let mut span = || Span::from_millis([0, 25, 250, 250, 250, 500, 1000, 4000][self.below(8)]);
        now.world += span();
        now.host += span();
    }

    pub(crate) fn corrupt(&mut self, bytes: &mut [u8]) {
        let at = (self.below(256) * 256 + self.below(256)) % bytes.len();
        bytes[at] ^= self.below(256) as u8;
    }
}

pub(crate) fn a_second_after(now: Now) -> Now {
    Now { world: now.world + Span::from_secs(1), host: now.host + Span::from_secs(1) }
}

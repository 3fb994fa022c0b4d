//! The carcasses that can still be eaten.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_world::{MemberId, Place, Point, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::forage::Cell;

/// The side of the squares by which carcasses are found, in metres.
const SQUARE: f64 = 1000.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Carcass {
    pub(crate) member: MemberId,
    /// It has none if it is not of wildlife.
    pub(crate) species: Option<u8>,
    pub(crate) at: Place,
    pub(crate) died: WorldTime,
    /// The rations that are left on it.
    pub(crate) meat: f64,
}

type Key = (Cell, u64);

impl Carcass {
    fn key(&self) -> Key {
        (Cell::at(self.at, SQUARE), self.member.get())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Carrion {
    by_square: BTreeMap<Key, Carcass>,
    by_age: BTreeSet<(WorldTime, Key)>,
}

impl Carrion {
    pub(crate) fn all(&self) -> impl ExactSizeIterator<Item = &Carcass> {
        self.by_square.values()
    }

    /// Adds a carcass, or replaces what was known of it. One with no meat left is dropped.
    pub(crate) fn put(&mut self, carcass: Carcass) {
        if carcass.meat > 0.0 {
            self.by_square.insert(carcass.key(), carcass);
            self.by_age.insert((carcass.died, carcass.key()));
        } else {
            self.by_square.remove(&carcass.key());
            self.by_age.remove(&(carcass.died, carcass.key()));
        }
    }

    pub(crate) fn drop_rotten(&mut self, now: WorldTime, lasts: Span) {
        while let Some(&(died, key)) = self.by_age.first().filter(|(died, _)| now - *died >= lasts)
        {
            self.by_age.remove(&(died, key));
            self.by_square.remove(&key);
        }
    }

    /// The carcasses within a radius, in an order that a load does not change.
    pub(crate) fn within(&self, centre: Place, radius: f64) -> Vec<Carcass> {
        let corner = |offset: f64| {
            Cell::at(Place::new(centre.map, centre.point + Point::new(offset, offset)), SQUARE)
        };
        let (low, high) = (corner(-radius), corner(radius));
        let in_row =
            |row| self.by_square.range((Cell { row, ..low }, 0)..=(Cell { row, ..high }, u64::MAX));
        let near = (low.row..=high.row).flat_map(in_row).map(|(_, carcass)| *carcass);
        near.filter(|carcass| carcass.at.distance(centre) <= radius).collect()
    }
}

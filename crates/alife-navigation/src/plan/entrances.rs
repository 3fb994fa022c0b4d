//! Which of a map's gates one mode can get to, and from where.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::gates::Neighbours;
use crate::threads::Lazy;

/// What is known of one map's gate ends for one mode. An edit may change it.
#[derive(Debug, Clone, Default)]
pub(crate) struct EntranceCache {
    /// Without boats, and with them.
    pub(super) made: [Lazy<Entrances>; 2],
    /// The indexes from before the last change, most of which still hold.
    pub(super) earlier: Vec<Arc<Neighbours>>,
}

/// An area is a region, or with boats all the regions that they join.
#[derive(Debug, Clone)]
pub(super) struct Entrances {
    /// The area of each end on the map, in the order of the ends.
    pub(super) areas: Vec<Option<u32>>,
    /// For each area with any end in it, the looping ends there that the mode may enter.
    pub(super) looping: BTreeMap<u32, Arc<Neighbours>>,
}

impl EntranceCache {
    pub(crate) fn clear(&mut self) {
        let made: Vec<Entrances> = self.made.iter_mut().filter_map(Lazy::take).collect();
        if !made.is_empty() {
            self.earlier = made.into_iter().flat_map(|it| it.looping.into_values()).collect();
            self.earlier.sort_by_key(|neighbours| neighbours.ends().next());
        }
    }

    pub(super) fn earlier_with(&self, ends: &[u32]) -> Option<Arc<Neighbours>> {
        let first = ends.first().copied();
        let later = &self.earlier[self.earlier.partition_point(|it| it.ends().next() < first)..];
        let mut alike = later.iter().take_while(|it| it.ends().next() == first);
        alike.find(|it| it.ends().eq(ends.iter().copied())).cloned()
    }
}

impl Entrances {
    pub(super) fn looping_in(&self, area: u32) -> Option<&Neighbours> {
        self.looping.get(&area).map(Arc::as_ref)
    }
}

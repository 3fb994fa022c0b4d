//! Each cell's step towards each portal of its cluster.
//!
//! Fields are most of a hierarchy's bytes, and take no longer to work out than to load and check. So
//! they are not baked, and a loaded cluster works out its own when a search first needs them.

use alloc::boxed::Box;
use alloc::vec;

use once_cell::race::OnceBox;

use super::flood::{Flood, LANES};
use super::layout::{AREA, SPAN};
use crate::{Cell, CostGrid};

/// The steps towards two portals, with four bits for each.
pub(super) type Plane = [u8; AREA];

#[derive(Debug, Clone)]
pub(super) enum Fields {
    Built(Box<[Plane]>),
    Deferred { portals: Box<[Cell]>, planes: OnceBox<Box<[Plane]>> },
}

impl Fields {
    pub(super) fn build(
        grid: &CostGrid,
        corner: Cell,
        portals: &[Cell],
        flood: &mut Flood,
    ) -> Self {
        Self::Built(planes_towards(grid, corner, portals, flood))
    }

    pub(super) fn deferred(portals: &[Cell]) -> Self {
        Self::Deferred { portals: portals.into(), planes: OnceBox::new() }
    }

    /// A plane for each two slots. An edit rebuilds every cluster that it touches, so the grid is
    /// still the one that the cluster was made for.
    #[inline]
    pub(super) fn planes(&self, grid: &CostGrid, corner: Cell) -> &[Plane] {
        match self {
            Self::Built(planes) => planes,
            Self::Deferred { portals, planes } => planes.get_or_init(|| {
                Box::new(planes_towards(grid, corner, portals, &mut Flood::default()))
            }),
        }
    }

    fn known(&self) -> Option<&[Plane]> {
        match self {
            Self::Built(planes) => Some(planes),
            Self::Deferred { planes, .. } => planes.get().map(|planes| &**planes),
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.known().map_or(0, size_of_val)
    }
}

/// Fields follow from the grid and the portals, so those that are not worked out yet differ from none.
impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.known().zip(other.known()).is_none_or(|(ours, theirs)| ours == theirs)
    }
}

fn planes_towards(
    grid: &CostGrid,
    corner: Cell,
    portals: &[Cell],
    flood: &mut Flood,
) -> Box<[Plane]> {
    const PAIRS: usize = LANES / 2;
    let mut planes = vec![[0; AREA]; portals.len().div_ceil(2)];
    if !portals.is_empty() {
        flood.load(grid, corner, SPAN, SPAN);
    }
    for (sources, planes) in portals.chunks(LANES).zip(planes.chunks_mut(PAIRS)) {
        // The two slots of a plane take the two lanes whose directions share a byte.
        let lanes = (0..LANES).map(|slot| slot % 2 * PAIRS + slot / 2);
        flood.spread(lanes.zip(sources.iter().copied()));
        let mut cells = [[0; PAIRS]; AREA];
        for (y, row) in cells.chunks_exact_mut(SPAN).enumerate() {
            flood.directions(y, row);
        }
        for (pair, plane) in planes.iter_mut().enumerate() {
            for (steps, cell) in plane.iter_mut().zip(&cells) {
                *steps = (u32::from_le_bytes(*cell) >> (8 * pair)) as u8;
            }
        }
    }
    planes.into()
}

//! The tidied legs of stretches between portals, which all routes that pass that way share.
//!
//! They depend on the ground and the settings alone, and cost a route the same work whether they
//! were kept or not. So they are not saved, and can be forgotten at any time between routes.

use std::collections::HashMap;

use alife_core::MapId;
use alife_path::{NoOverlay, Stretch};
use foldhash::fast::FixedState;

use super::tidy::Bend;
use super::{Care, Caution, Land, Region, Tidy};
use crate::ModeId;
use crate::frame::from_path;
use crate::meter::{Meter, MeterState};

/// A stretch that takes more work than this to tidy is left to each route, which pays for it.
const MOST_WORK: u64 = 1500;
/// All is forgotten when so many bends are kept, which take 48 MB.
const MOST_BENDS: usize = 2_000_000;
/// There are many small tables, since one large one would hold up a tick each time that it grew.
const TABLES: usize = 64;

/// Where the bends of one stretch are kept. Both of its ends are among them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shared {
    first: u32,
    end: u32,
    pub(super) region: Region,
}

type Table = HashMap<(MapId, ModeId, Stretch), Option<Shared>, FixedState>;

#[derive(Debug, Clone, Default)]
pub(super) struct SharedLegs {
    tables: Vec<Table>,
    bends: Vec<Bend>,
    cells: Vec<alife_path::Cell>,
}

impl SharedLegs {
    pub(super) fn clear(&mut self) {
        self.tables.clear();
        self.bends.clear();
    }

    pub(super) fn clear_if_full(&mut self) {
        if self.bends.len() > MOST_BENDS {
            self.clear();
        }
    }

    /// The legs of a stretch, if it can be shared.
    pub(super) fn find(
        &mut self,
        land: &Land<'_>,
        (map, mode): (MapId, ModeId),
        stretch: Stretch,
        tidy: &mut Tidy,
    ) -> Option<Shared> {
        let stretch = if is_kept_reversed(stretch) { stretch.reversed() } else { stretch };
        let (key, start) = ((map, mode, stretch), stretch.start());
        let table = (start.x / 32 + start.y / 32) as usize % TABLES;
        self.tables.resize_with(TABLES, Table::default);
        if let Some(known) = self.tables[table].get(&key) {
            return *known;
        }
        let shared = self.tidy(land, stretch, tidy);
        self.tables[table].insert(key, shared);
        shared
    }

    pub(super) fn bends(&self, shared: Shared) -> &[Bend] {
        &self.bends[shared.first as usize..shared.end as usize]
    }

    /// Appends the bends of a stretch after its start.
    pub(super) fn write(&self, stretch: Stretch, shared: Shared, route: &mut Vec<Bend>) {
        let bends = self.bends(shared);
        if is_kept_reversed(stretch) {
            // A bend has the speed of the leg that leads to it.
            let legs = bends.windows(2).rev();
            route.extend(legs.map(|leg| Bend { factor: leg[1].factor, ..leg[0] }));
        } else {
            route.extend_from_slice(&bends[1..]);
        }
    }

    fn tidy(&mut self, land: &Land<'_>, stretch: Stretch, tidy: &mut Tidy) -> Option<Shared> {
        let work = Meter::new(MeterState::default(), MOST_WORK);
        let land = &Land { work: &work, ..*land };
        let [from, to] = [stretch.start(), stretch.end()].map(|end| land.berth_in(from_path(end)));
        let (from, to) = from.zip(to).filter(|(from, to)| from.region == to.region)?;
        self.cells.clear();
        self.cells.push(stretch.start());
        stretch.write(&land.layer.hierarchy, &mut self.cells).ok()?;
        tidy.start(self.cells.iter().copied().map(from_path), Care::Quick);
        let caution = Caution { marks: &[], overlay: &NoOverlay, is_varied: false, is_clear: true };
        tidy.advance(land, [from.at, to.at], [from, to], caution).filter(|is_found| *is_found)?;
        let first = self.bends.len() as u32;
        self.bends.push(Bend { at: from.at, factor: 1.0, on_road: false });
        self.bends.extend_from_slice(tidy.legs());
        Some(Shared { first, end: self.bends.len() as u32, region: from.region })
    }
}

/// Both directions of a stretch share its legs.
fn is_kept_reversed(stretch: Stretch) -> bool {
    stretch.start() > stretch.end()
}

//! A hierarchy as bytes, and back.
//!
//! All numbers are little-endian. The bytes are: the signature; the revision, quality, width and
//! height (`u32`); each cost (`u16`); for each side a `u64` with a bit for each cell that is a
//! portal; each portal's distances from the landmarks (`u32`); each cluster's fields; and a CRC-32
//! of all that.

use alloc::vec::Vec;

use super::cluster::Cluster;
use super::landmarks::{FAR, LANDMARKS};
use super::layout::{AREA, Layout, SPAN};
use super::soundness::fields_lead_to_portals;
use super::{Hierarchy, Portal, map_each};
use crate::{BLOCKED, Cell, CostGrid, Error, Quality};

const SIGNATURE: &[u8; 8] = b"ALIFEHPA";
/// Rises whenever a build would choose differently, as well as when the layout changes.
const REVISION: u32 = 1;
const QUALITIES: [Quality; 3] = [Quality::Performance, Quality::Balanced, Quality::High];

impl Hierarchy {
    /// The hierarchy and its grid, for [`Self::from_bytes`]. Equal hierarchies give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.memory_bytes());
        bytes.extend(SIGNATURE);
        let header = [REVISION, self.quality as u32, self.grid.width(), self.grid.height()];
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        for row in self.grid.rows() {
            bytes.extend(row.iter().flat_map(|cost| cost.to_le_bytes()));
        }
        for (side, portals) in self.sides.iter().enumerate() {
            let first = self.layout.corner(side / 2);
            let places = portals.iter().map(|portal| 1 << first.span(portal.cell)).sum::<u64>();
            bytes.extend(places.to_le_bytes());
        }
        for portal in self.sides.iter().flatten() {
            bytes.extend(portal.marks.into_iter().flat_map(u32::to_le_bytes));
        }
        for cluster in &self.clusters {
            bytes.extend_from_slice(cluster.fields.as_flattened());
        }
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes
    }

    /// Loads what [`Self::to_bytes`] gave in the same revision of the format.
    ///
    /// Beyond the checksum it checks the structure, so that whatever loads gives only legal routes
    /// and true reachability.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut rest = Reader(bytes.strip_prefix(SIGNATURE).ok_or(Error::NotBaked)?);
        let found = rest.number()?;
        if found != REVISION {
            return Err(Error::BakedRevision { found, expected: REVISION });
        }
        let (body, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(Error::BakedDamaged("it is cut short or its checksum is wrong"));
        }
        let quality = QUALITIES.get(rest.number()? as usize);
        let quality = *quality.ok_or(Error::BakedDamaged("its quality is unknown"))?;
        let (width, height) = (rest.number()?, rest.number()?);
        let costs = rest.items(CostGrid::cell_count(width, height)?)?;
        let grid = CostGrid::from_fn(width, height, |cell| {
            u16::from_le_bytes(costs[(cell.y * width + cell.x) as usize])
        })?;
        let layout = Layout::of(&grid);
        let places = rest.items(layout.side_count())?.iter().enumerate();
        let sides = places.map(|(side, &places)| read_side(&grid, side, places, &mut rest));
        let sides = sides.collect::<Result<Vec<_>, _>>()?;
        let fields = (0..layout.cluster_count()).map(|cluster| {
            let slots = layout.sides(cluster).iter().map(|&side| sides[side].len()).sum::<usize>();
            rest.items::<AREA>(slots.div_ceil(2))
        });
        let fields = fields.collect::<Result<Vec<_>, _>>()?;
        if rest.0.len() != checksum.len() {
            return Err(Error::BakedDamaged("its length is wrong"));
        }
        let clusters = map_each(layout.cluster_count(), |(): &mut (), index| {
            let (mut cluster, portals) = Cluster::outline(&grid, layout, index, &sides);
            cluster.fields.copy_from_slice(fields[index]);
            fields_lead_to_portals(&grid, &cluster, &portals).then(|| {
                cluster.join_portals(&grid, &portals);
                cluster
            })
        });
        let clusters = clusters.into_iter().collect::<Option<_>>();
        let clusters = clusters.ok_or(Error::BakedDamaged("a way to a portal is broken"))?;
        Ok(Self::assemble(grid, quality, sides, clusters))
    }
}

const CUT_SHORT: Error = Error::BakedDamaged("it is cut short");

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn items<const SIZE: usize>(&mut self, count: usize) -> Result<&'a [[u8; SIZE]], Error> {
        let (items, rest) = self.0.split_at_checked(count * SIZE).ok_or(CUT_SHORT)?;
        self.0 = rest;
        Ok(items.as_chunks().0)
    }

    fn number(&mut self) -> Result<u32, Error> {
        Ok(u32::from_le_bytes(self.items(1)?[0]))
    }
}

/// Checks that the portals are open cells, and that every open run has one.
fn read_side(
    grid: &CostGrid,
    side: usize,
    places: [u8; 8],
    rest: &mut Reader<'_>,
) -> Result<Vec<Portal>, Error> {
    let places = u64::from_le_bytes(places);
    let mut portals = Vec::with_capacity(places.count_ones() as usize);
    let mut sound = true;
    if let Some((first, along)) = Layout::of(grid).line(side) {
        let cells: [_; SPAN] =
            core::array::from_fn(|at| first.moved((along.0 * at as i32, along.1 * at as i32)));
        let open = |cell: &Cell| grid.cost(*cell) != BLOCKED;
        for run in cells.split(|cell| !open(cell)).filter(|run| !run.is_empty()) {
            let before = portals.len();
            for &cell in run.iter().filter(|&&cell| places >> first.span(cell) & 1 == 1) {
                let (marks, mut portal) = (rest.items(LANDMARKS)?, Portal::at(cell));
                portal.marks = core::array::from_fn(|at| u32::from_le_bytes(marks[at]).min(FAR));
                portals.push(portal);
            }
            sound &= portals.len() > before;
        }
    }
    if sound && portals.len() == places.count_ones() as usize {
        Ok(portals)
    } else {
        Err(Error::BakedDamaged("its portals do not fit its grid"))
    }
}

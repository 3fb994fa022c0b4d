//! A hierarchy as bytes, and back.
//!
//! All numbers are little-endian. The bytes are: the signature; the revision, quality, width and
//! height (`u32`); the 255 commonest costs (`u16`); for each cell the position of its cost among those
//! (`u8`), or else 255; the costs of those others (`u16`); for each side a `u64` with a bit for each
//! cell that is a portal; each portal's distances from the landmarks (`u32`); the weight (`u32`) and
//! the patches (`u16`) of each edge of each cluster; and a CRC-32 of all that.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::cluster::{Cluster, HEAVIEST_EDGE, NO_EDGE};
use super::landmarks::{FAR, LANDMARKS};
use super::layout::{Layout, SPAN};
use super::{Hierarchy, Portal, map_each};
use crate::{BLOCKED, Cell, CostGrid, Error, MAX_COST, Quality};

const SIGNATURE: &[u8; 8] = b"ALIFEHPA";
/// Rises whenever a build would choose differently, as well as when the layout changes.
const REVISION: u32 = 2;
const QUALITIES: [Quality; 3] = [Quality::Performance, Quality::Balanced, Quality::High];
/// The code of a cost that is not among the commonest.
const RARE: u8 = u8::MAX;

impl Hierarchy {
    /// The hierarchy and its grid, for [`Self::from_bytes`]. Equal hierarchies give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.extend(SIGNATURE);
        let header = [REVISION, self.quality as u32, self.grid.width(), self.grid.height()];
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        self.write_costs(&mut bytes);
        for (side, portals) in self.sides.iter().enumerate() {
            let first = self.layout.corner(side / 2);
            let places = portals.iter().map(|portal| 1 << first.span(portal.cell)).sum::<u64>();
            bytes.extend(places.to_le_bytes());
        }
        for portal in self.sides.iter().flatten() {
            bytes.extend(portal.marks.into_iter().flat_map(u32::to_le_bytes));
        }
        for cluster in &self.clusters {
            for from in 0..cluster.slot_count() {
                let edges = cluster.edges_from(from).iter().zip(cluster.edge_patches_from(from));
                for (weight, patches) in edges.take(from).filter(|(weight, _)| **weight != NO_EDGE)
                {
                    bytes.extend(weight.to_le_bytes());
                    bytes.extend(patches.to_le_bytes());
                }
            }
        }
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes
    }

    fn write_costs(&self, bytes: &mut Vec<u8>) {
        let mut commonest: Vec<u16> = (0..=MAX_COST).collect();
        commonest.sort_by_key(|cost| Reverse(self.cost_counts[usize::from(*cost)]));
        let mut codes = vec![RARE; commonest.len()];
        for (code, cost) in (0..RARE).zip(commonest) {
            codes[usize::from(cost)] = code;
            bytes.extend(cost.to_le_bytes());
        }
        let code = |cost: &u16| codes[usize::from(*cost)];
        self.grid.rows().for_each(|row| bytes.extend(row.iter().map(code)));
        let rare = self.grid.rows().flatten().filter(|cost| code(cost) == RARE);
        bytes.extend(rare.flat_map(|cost| cost.to_le_bytes()));
    }

    /// Loads what [`Self::to_bytes`] gave in the same revision of the format.
    ///
    /// Beyond the checksum it checks the structure, so that whatever loads gives only legal routes
    /// and true reachability. The ways within each square of 32 cells are not baked: the first search
    /// that needs them works them out. That changes no route, and no count of work.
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
        let grid = read_grid(&mut rest)?;
        let layout = Layout::of(&grid);
        let places = rest.items(layout.side_count())?.iter().enumerate();
        let sides = places.map(|(side, &places)| read_side(&grid, side, places, &mut rest));
        let sides = sides.collect::<Result<Vec<_>, _>>()?;
        let outlines = map_each(layout.cluster_count(), |(): &mut (), index| {
            Cluster::outline(&grid, layout, index, &sides)
        });
        let mut clusters = Vec::with_capacity(outlines.len());
        for (mut cluster, portals) in outlines {
            read_edges(&mut cluster, &portals, &mut rest)?;
            clusters.push(cluster);
        }
        if rest.0.len() != checksum.len() {
            return Err(Error::BakedDamaged("its length is wrong"));
        }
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

fn read_grid(rest: &mut Reader<'_>) -> Result<CostGrid, Error> {
    let checked = |cost: [u8; 2]| {
        let cost = Some(u16::from_le_bytes(cost)).filter(|cost| *cost <= MAX_COST);
        cost.ok_or(Error::BakedDamaged("a cost is too high"))
    };
    let (width, height) = (rest.number()?, rest.number()?);
    let mut commonest = [BLOCKED; RARE as usize + 1];
    for (slot, cost) in commonest.iter_mut().zip(rest.items(RARE.into())?) {
        *slot = checked(*cost)?;
    }
    let codes = rest.items::<1>(CostGrid::cell_count(width, height)?)?.as_flattened();
    CostGrid::from_rows(width, height, |y, row| {
        let codes = &codes[y as usize * row.len()..][..row.len()];
        row.iter_mut().zip(codes).for_each(|(cost, code)| *cost = commonest[usize::from(*code)]);
        if codes.contains(&RARE) {
            for (cost, _) in row.iter_mut().zip(codes).filter(|(_, code)| **code == RARE) {
                *cost = checked(rest.items(1)?[0])?;
            }
        }
        Ok(())
    })
}

/// The grid says which portals are joined, so the bytes can add no way and take none away.
fn read_edges(cluster: &mut Cluster, portals: &[Cell], rest: &mut Reader<'_>) -> Result<(), Error> {
    let pairs = cluster.joined_slots(portals);
    for (&[weight @ .., low, high], slots) in rest.items::<6>(pairs.len())?.iter().zip(pairs) {
        let weight = u32::from_le_bytes(weight);
        if !(1..=HEAVIEST_EDGE).contains(&weight) {
            return Err(Error::BakedDamaged("a way between two portals has an impossible cost"));
        }
        cluster.set_edge(slots, weight, u16::from_le_bytes([low, high]));
    }
    Ok(())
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

//! Which plain cells and parts can reach each other.
//!
//! Each square tile of cells knows what is joined within it and to the tiles around. An edit renews
//! only the tiles that it touches, and the regions are numbered again when they are next needed.

use super::detail::Node;
use super::foothold::{Footholds, Kind};
use super::mask::{Mask, SIDE, runs};
use crate::frame::{Cell, Frame, Window};
use crate::threads::{self, Lazy};

/// A largest set of nodes that can all reach each other. An edit may renumber the regions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region(u32);

impl Region {
    pub(crate) fn index(self) -> u32 {
        self.0
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Regions {
    /// The tiles, as the cells of a coarser frame.
    pub(super) tiling: Frame,
    tiles: Vec<Tile>,
    numbering: Lazy<Numbering>,
}

/// A tile's nodes fall into groups, each of which is joined within the tile.
#[derive(Debug, Clone, Default)]
struct Tile {
    /// The group of each plain cell. It is empty if they are all in group 0.
    plain: Vec<u16>,
    /// Each detailed cell's position in the tile, and where its parts start in `parts`.
    detailed: Vec<(u32, u32)>,
    /// The group of each part.
    parts: Vec<u32>,
    /// How many nodes each group has.
    sizes: Vec<u32>,
    /// A group, and the number and a group of another tile that it is joined to.
    joins: Vec<[u32; 3]>,
}

#[derive(Debug, Clone)]
struct Numbering {
    /// Where each tile's groups start in `regions`.
    starts: Vec<u32>,
    regions: Vec<u32>,
    sizes: Vec<u32>,
}

fn position_in_tile([x, y]: Cell) -> u32 {
    y % SIDE * SIDE + x % SIDE
}

impl Regions {
    pub(crate) fn new(frame: &Frame, footholds: &Footholds) -> Self {
        let [columns, rows] = [frame.columns, frame.rows].map(|cells| cells.div_ceil(SIDE));
        let tiling = Frame { cell: frame.cell * f64::from(SIDE), columns, rows, size: frame.size };
        let tiles = vec![Tile::default(); tiling.count()];
        Self { tiling, tiles, numbering: Lazy::default() }.revised(frame, footholds, frame.whole())
    }

    /// The regions after the footholds of a window have changed.
    pub(crate) fn revised(mut self, frame: &Frame, footholds: &Footholds, window: Window) -> Self {
        let tiles_of = |Window { first, last }: Window| -> Vec<Cell> {
            let [first, last] = [first, last].map(|cell| cell.map(|it| it / SIDE));
            Window { first, last }.cells().collect()
        };
        let changed = tiles_of(window);
        let tiles = threads::map_if_many(&changed, |tile| {
            Tile::new(frame, footholds, cells_of(frame, *tile))
        });
        for (at, tile) in changed.iter().zip(tiles) {
            self.tiles[self.tiling.index(*at)] = tile;
        }
        let around = tiles_of(frame.grown(window, SIDE));
        let joins = threads::map_if_many(&around, |tile| self.joins(frame, footholds, *tile));
        for (at, joins) in around.iter().zip(joins) {
            self.tiles[self.tiling.index(*at)].joins = joins;
        }
        self.numbering = Lazy::default();
        self
    }

    /// The region of a node that exists.
    #[inline]
    pub(super) fn of(&self, node: Node) -> Region {
        let ([tile, group], numbering) = (self.group(node), self.numbering());
        Region(numbering.regions[(numbering.starts[tile as usize] + group) as usize])
    }

    pub(super) fn count(&self) -> usize {
        self.numbering().sizes.len()
    }

    /// How many plain cells and parts a region has.
    pub(super) fn size(&self, region: Region) -> u32 {
        self.numbering().sizes[region.0 as usize]
    }

    /// The regions that reach into a tile. One may come more than once.
    pub(super) fn in_tile(&self, tile: Cell) -> impl Iterator<Item = Region> {
        let (index, numbering) = (self.tiling.index(tile), self.numbering());
        let groups = &numbering.regions[numbering.starts[index] as usize..];
        groups[..self.tiles[index].sizes.len()].iter().map(|region| Region(*region))
    }

    /// The number of a node's tile, and its group there.
    #[inline]
    fn group(&self, node: Node) -> [u32; 2] {
        let index = self.tiling.index(node.cell.map(|it| it / SIDE));
        [index as u32, self.tiles[index].group(node)]
    }

    fn joins(&self, frame: &Frame, footholds: &Footholds, tile: Cell) -> Vec<[u32; 3]> {
        let (window, mut joins) = (cells_of(frame, tile), Vec::new());
        let mut join = |here: Node, there: Node| {
            let [tile, group] = self.group(there);
            let join = [self.group(here)[1], tile, group];
            joins.extend((joins.last() != Some(&join)).then_some(join));
        };
        let is_plain = |cell: &Cell| footholds.cells[frame.index(*cell)].is_plain();
        let Window { first, last } = window;
        for (first, way) in [([last[0], first[1]], [1, 0]), ([first[0], last[1]], [0, 1])] {
            for cell in (Window { first, last }).cells().filter(is_plain) {
                if let Some(next) = frame.step(cell, way).filter(is_plain) {
                    join(Node::plain(cell), Node::plain(next));
                }
            }
        }
        for (position, _) in &self.tiles[self.tiling.index(tile)].detailed {
            let cell = [first[0] + position % SIDE, first[1] + position / SIDE];
            let links = footholds.detail(frame.index(cell)).into_iter().flat_map(|it| &it.links);
            for link in links.filter(|link| window.position(link.to.cell).is_none()) {
                join(Node { cell, part: Some(link.part) }, link.to);
            }
        }
        joins.sort_unstable();
        joins.dedup();
        joins
    }

    #[inline]
    fn numbering(&self) -> &Numbering {
        self.numbering.or_make(|| {
            let mut sets = Sets::default();
            let starts: Vec<u32> = self.tiles.iter().map(|it| sets.grow(it.sizes.len())).collect();
            for (tile, start) in self.tiles.iter().zip(&starts) {
                for [group, other_tile, other] in &tile.joins {
                    sets.join(start + group, starts[*other_tile as usize] + other);
                }
            }
            let (regions, sizes) = sets.numbered(self.tiles.iter().flat_map(|it| &it.sizes));
            Numbering { starts, regions, sizes }
        })
    }
}

pub(super) fn cells_of(frame: &Frame, tile: Cell) -> Window {
    let first = tile.map(|it| it * SIDE);
    let last = [(first[0] + SIDE).min(frame.columns) - 1, (first[1] + SIDE).min(frame.rows) - 1];
    Window { first, last }
}

impl Tile {
    fn new(frame: &Frame, footholds: &Footholds, window: Window) -> Self {
        let (mut plain, mut details) = (Mask::EMPTY, Vec::new());
        for (row, y) in plain.0.iter_mut().zip(window.first[1]..=window.last[1]) {
            let start = frame.index([window.first[0], y]);
            let cells = &footholds.cells[start..][..window.columns()];
            let mut has_details = false;
            for foothold in cells.iter().rev() {
                *row = *row << 1 | u32::from(foothold.is_plain());
                has_details |= foothold.kind == Kind::Detailed;
            }
            for x in (0..cells.len()).take_while(|_| has_details) {
                let cell = [window.first[0] + x as u32, y];
                details.extend(footholds.detail(start + x).map(|detail| (cell, detail)));
            }
        }
        // At first every piece of plain cells and every part is a group by itself.
        let pieces: Vec<Mask> = std::iter::from_fn(|| plain.take_piece()).collect();
        let mut tile = Self::default();
        if pieces.len() > 1 {
            tile.plain = vec![0; (SIDE * SIDE) as usize];
            for (number, piece) in (0..).zip(&pieces).skip(1) {
                for (groups, row) in tile.plain.chunks_exact_mut(SIDE as usize).zip(piece.0) {
                    for [first, last] in runs(row) {
                        groups[first as usize..=last as usize].fill(number);
                    }
                }
            }
        }
        let count = |piece: &Mask| piece.0.iter().map(|row| row.count_ones()).sum();
        let mut sizes: Vec<u32> = pieces.iter().map(count).collect();
        for (cell, detail) in &details {
            tile.detailed.push((position_in_tile(*cell), tile.parts.len() as u32));
            tile.parts.extend((sizes.len() as u32..).take(detail.parts.len()));
            sizes.resize(sizes.len() + detail.parts.len(), 1);
        }
        if details.is_empty() {
            return Self { sizes, ..tile };
        }
        let mut sets = Sets::default();
        sets.grow(sizes.len());
        for &(cell, detail) in &details {
            for link in detail.links.iter().filter(|it| window.position(it.to.cell).is_some()) {
                sets.join(tile.group(Node { cell, part: Some(link.part) }), tile.group(link.to));
            }
        }
        let (groups, sizes) = sets.numbered(sizes.iter());
        tile.parts.iter_mut().for_each(|group| *group = groups[*group as usize]);
        tile.plain.iter_mut().for_each(|group| *group = groups[usize::from(*group)] as u16);
        if tile.plain.iter().all(|group| *group == 0) {
            tile.plain = Vec::new();
        }
        Self { sizes, ..tile }
    }

    #[inline]
    fn group(&self, Node { cell, part }: Node) -> u32 {
        let position = position_in_tile(cell);
        let Some(part) = part else {
            return self.plain.get(position as usize).map_or(0, |group| u32::from(*group));
        };
        let (_, start) = self.detailed[self.detailed.partition_point(|it| it.0 < position)];
        self.parts[(start + part) as usize]
    }
}

/// Disjoint sets, each led by its lowest member.
#[derive(Debug, Default)]
struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    /// Adds members, each alone, and returns the first.
    fn grow(&mut self, count: usize) -> u32 {
        let first = self.parents.len() as u32;
        self.parents.extend((first..).take(count));
        first
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.parents[one.max(other) as usize] = one.min(other);
    }

    fn leader(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let above = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = above;
            member = above;
        }
        member
    }

    /// Each member's set, numbered in order of first appearance, and the total size of each set.
    fn numbered<'a>(mut self, sizes: impl Iterator<Item = &'a u32>) -> (Vec<u32>, Vec<u32>) {
        let mut totals = Vec::new();
        for (member, size) in sizes.enumerate() {
            let parent = self.parents[member] as usize;
            let set = if parent == member { totals.len() as u32 } else { self.parents[parent] };
            totals.extend((parent == member).then_some(0));
            totals[set as usize] += size;
            self.parents[member] = set;
        }
        (self.parents, totals)
    }
}

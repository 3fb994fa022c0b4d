//! Opens gaps and necks of land to the hierarchy, which otherwise keeps out of broken ground.
//!
//! This only steers long routes. What can be reached is decided by the parts and their links.

use alife_path::{BLOCKED, MAX_COST};

use super::detail::{Detail, Form, Link, Node};
use super::draft::Draft;
use crate::frame::{Cell, Window};

/// A cell that would lead the hierarchy through a wall seems this many times dearer.
const DOUBT: u16 = 8;
/// How many cells around a passage are looked through for a way to the ground beside it.
const AROUND: u32 = 2;

/// The plain cell that a piece of ground is on the fringe of, at most two links away.
#[derive(Debug, Clone, Copy)]
struct OwningCell {
    cell: Cell,
    /// The piece in between.
    through: Option<Node>,
}

impl Draft<'_> {
    pub(super) fn open_passages(&mut self) {
        let mut passages = Vec::new();
        for cell_draft in &self.cell_drafts {
            for (part, _) in cell_draft.detail.pieces() {
                let node = Node::part(cell_draft.cell, part);
                let home = self.home(node);
                if self.links(node).any(|link| self.is_passage(node, home, link.to)) {
                    passages.push(node);
                    passages.extend(home.and_then(|home| home.through));
                }
            }
        }
        passages.retain(|node| self.class_of(node.cell).is_some_and(|it| it.cost == BLOCKED));
        passages.sort_unstable();
        passages.dedup();
        let offer = |node: Node| Some((node.cell, self.passage_cost(node)?));
        let mut opened: Vec<_> = passages.into_iter().filter_map(offer).collect();
        // The cheapest offer comes first.
        opened.sort_unstable_by_key(|(_, cost)| *cost);
        for (cell, cost) in opened {
            if let Some(class_of) = self.window.position(cell).map(|it| &mut self.classes[it])
                && class_of.cost == BLOCKED
            {
                class_of.cost = cost;
            }
        }
    }

    /// What a piece's cell should cost, if it should be open. The hierarchy takes a cell to join all
    /// those beside it, so a path along one bank of a river would look like a ford.
    fn passage_cost(&self, piece: Node) -> Option<u16> {
        let (frame, cell, cost) = (self.of.frame, piece.cell, self.cost_of_part(piece));
        // Most pieces, such as the ground round a small block, touch all that is beside them.
        let is_linked = |next: Cell| self.links(piece).any(|link| link.to.cell == next);
        if self.ground_in(cell).count() == 1 && frame.beside(cell).all(is_linked) {
            return Some(cost);
        }
        let window = frame.grown(Window { first: cell, last: cell }, AROUND);
        let joined = self.joined_within(window, piece);
        let leads_away = |node: &Node| {
            let is_on_rim =
                |it: &Node| (0..2).any(|axis| it.cell[axis].abs_diff(cell[axis]) == AROUND);
            !joined.contains(node) && self.joined_within(window, *node).iter().any(is_on_rim)
        };
        let is_parted = |next: Cell| {
            let is_joined = next != cell && joined.iter().any(|it| it.cell == next);
            !is_joined && self.ground_in(next).any(|(node, _)| leads_away(&node))
        };
        if ![cell].into_iter().chain(frame.beside(cell)).any(is_parted) {
            return Some(cost);
        }
        // Walls can stand close together, so the cell beside a gap may be in another enclosure.
        let is_by_walls =
            self.cell_draft_at(cell).is_some_and(|it| self.cell_drafts[it].is_near_edits);
        is_by_walls.then(|| cost.saturating_mul(DOUBT).min(MAX_COST))
    }

    /// The nodes that one can get to without leaving a window.
    fn joined_within(&self, window: Window, from: Node) -> Vec<Node> {
        let (mut joined, mut done) = (vec![from], 0);
        while let Some(&node) = joined.get(done) {
            done += 1;
            let mut add = |next: Node| {
                if window.position(next.cell).is_some() && !joined.contains(&next) {
                    joined.push(next);
                }
            };
            self.links(node).for_each(|link| add(link.to));
            for cell in self.of.frame.beside(node.cell).filter(|_| node.part.is_none()) {
                if self.is_plain(cell) {
                    add(Node::plain(cell));
                } else if let Some(cell_draft) = self.cell_draft_at(cell) {
                    let links = self.cell_drafts[cell_draft].detail.links.iter();
                    let back = links.filter(|link| link.to == node);
                    back.for_each(|link| add(Node { cell, part: Some(link.part) }));
                }
            }
        }
        joined
    }

    fn detail(&self, node: Node) -> Option<(&Detail, u32)> {
        Some((&self.cell_drafts[self.cell_draft_at(node.cell)?].detail, node.part?))
    }

    fn links(&self, node: Node) -> impl Iterator<Item = &Link> {
        self.detail(node).into_iter().flat_map(|(detail, part)| detail.links_of(part))
    }

    fn cost_of_part(&self, node: Node) -> u16 {
        self.detail(node).map_or(BLOCKED, |(detail, part)| detail.parts[part as usize].cost)
    }

    fn is_piece(&self, node: Node) -> bool {
        let form = self.detail(node).map(|(detail, part)| &detail.parts[part as usize].form);
        matches!(form, Some(Form::Ground(_)))
    }

    fn home(&self, piece: Node) -> Option<OwningCell> {
        let plain_beside = |node| self.links(node).find(|link| link.to.part.is_none());
        let near = plain_beside(piece).map(|link| OwningCell { cell: link.to.cell, through: None });
        near.or_else(|| {
            let mut pieces = self.links(piece).map(|link| link.to).filter(|it| self.is_piece(*it));
            pieces.find_map(|it| {
                Some(OwningCell { cell: plain_beside(it)?.to.cell, through: Some(it) })
            })
        })
    }

    /// Whether going from a piece to another node gets a mover where plain cells nearby would not.
    fn is_passage(&self, piece: Node, home: Option<OwningCell>, other: Node) -> bool {
        let leads_on = |node| self.links(node).nth(1).is_some();
        let Some(home) = home else { return leads_on(piece) };
        if other.part.is_none() {
            !self.are_joined_nearby(home.cell, other.cell)
        } else if self.is_piece(other) {
            let is_apart = |beyond: OwningCell| !self.are_joined_nearby(home.cell, beyond.cell);
            self.home(other).map_or_else(|| leads_on(other), is_apart)
        } else {
            let note = self.cell_draft_at(other.cell).zip(other.part);
            note.is_some_and(|(cell_draft, run)| {
                !self.cell_drafts[cell_draft].notes[run as usize].is_broken
            })
        }
    }

    /// Whether plain cells join two others, within one cell of the rectangle around them.
    fn are_joined_nearby(&self, one: Cell, other: Cell) -> bool {
        let apart = [0, 1].map(|axis| one[axis].abs_diff(other[axis]));
        let corners = [[one[0], other[1]], [other[0], one[1]]];
        if apart[0].max(apart[1]) <= 1 && corners.iter().any(|corner| self.is_plain(*corner)) {
            return true;
        }
        let [first, last] = [u32::min, u32::max].map(|pick| [0, 1].map(|i| pick(one[i], other[i])));
        let window = self.of.frame.grown(Window { first, last }, 1);
        // Two owning cells are at most five steps apart, so the window has under 64 cells.
        let bit = |cell| window.position(cell).map_or(0, |position| 1_u64 << position);
        let (mut seen, mut open) = (bit(one), vec![one]);
        while let Some(cell) = open.pop() {
            for next in self.of.frame.beside(cell) {
                if bit(next) & !seen != 0 && self.is_plain(next) {
                    seen |= bit(next);
                    open.push(next);
                }
            }
        }
        seen & bit(other) != 0
    }
}

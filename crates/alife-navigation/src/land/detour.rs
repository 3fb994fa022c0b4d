//! Takes a chain of cells round ground that is marked as blocked.

use alife_path::{BLOCKED, CostGrid, Hierarchy, Quality, Query, Search};

use super::Land;
use crate::Shape;
use crate::frame::{Cell, from_path, to_path};

/// How many cells to each side of a mark a way round is looked for.
const MARGIN: u32 = 12;

impl Land<'_> {
    /// Replaces the stretch that runs into one of the marks, if there is a way round nearby.
    pub(super) fn go_round(&self, cells: &mut Vec<Cell>, mark: &Shape, marks: &[Shape]) {
        self.spend(1 + cells.len() as u64 / 16);
        let marked = self.frame.window(mark.bounds());
        let is_hit =
            |cell: &Cell| marked.position(*cell).is_some() && mark.meets(self.frame.bounds(*cell));
        let Some(hit) = cells.iter().position(is_hit) else { return };
        let window = self.frame.grown(marked, MARGIN);
        let is_near = |cell: &&Cell| window.position(**cell).is_some();
        let first = hit - cells[..hit].iter().rev().take_while(is_near).count();
        let last = hit + cells[hit + 1..].iter().take_while(is_near).count();
        let ends = [cells[first], cells[last]];

        let on_map = |[x, y]: Cell| [x + window.first[0], y + window.first[1]];
        let cost = |cell: alife_path::Cell| {
            let cell = on_map(from_path(cell));
            let is_marked = marks.iter().any(|mark| mark.meets(self.frame.bounds(cell)));
            if is_marked && !ends.contains(&cell) { BLOCKED } else { self.cost(cell) }
        };
        let [columns, rows] = [0, 1].map(|axis| window.last[axis] - window.first[axis] + 1);
        let Ok(grid) = CostGrid::from_fn(columns, rows, cost) else { return };
        let [from, to] = ends.map(|[x, y]| to_path([x - window.first[0], y - window.first[1]]));
        let (nearby, mut search) = (Hierarchy::build(grid, Quality::Performance), Search::new());
        if let Ok(round) = search.find(&nearby, Query::new(from, to).exact()) {
            cells.splice(first..=last, round.cells().iter().map(|cell| on_map(from_path(*cell))));
        }
        self.spend(2 * window.count() as u64 + search.work());
    }
}

//! An exact peer for uniform grids that prepares: a subgoal graph, which joins the corners of
//! obstacles, searched by A* with landmarks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use alife_path::{BLOCKED, Cell, CostGrid};

type Step = (i32, i32);
const STRAIGHT: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// The lengths of a straight and a diagonal step, whose ratio is √2 to seven digits.
const LENGTHS: [i32; 2] = [985, 1393];
const OPEN: u32 = u32::MAX;
const CLOSED: u32 = u32::MAX - 1;
const LANDMARKS: usize = 16;
/// The distance from a landmark that has no way to a corner.
const FAR: i32 = i32::MAX / 2;
/// Stands for the start as a corner's parent.
const START: u32 = u32::MAX;

/// What one query knows of a corner.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// The queries that last came to it, and that last found the goal in sight of it.
    query: u32,
    sees_goal_in: u32,
    so_far: i32,
    remaining: i32,
    to_goal: i32,
    parent: u32,
}

pub struct Subgoals {
    corners: Corners,
    /// Where each corner's edges begin, and each edge's far end and length.
    firsts: Vec<u32>,
    edges: Vec<(u32, i32)>,
    /// Each corner's distance from each landmark.
    marks: Vec<[i32; LANDMARKS]>,
    query: u32,
    visits: Vec<Visit>,
    /// The least estimate comes first, and of equal ones the furthest from the start.
    open: BinaryHeap<(Reverse<i32>, i32, u32)>,
    near: Vec<(u32, i32)>,
}

impl Subgoals {
    pub fn new(grid: &CostGrid) -> Self {
        let (corners, mut firsts, mut edges) = (Corners::new(grid), vec![0], Vec::new());
        for &cell in &corners.cells {
            corners.in_sight(cell, &mut edges);
            firsts.push(edges.len() as u32);
        }
        edges.shrink_to_fit();
        let count = corners.cells.len();
        let (marks, visits) = (vec![[FAR; LANDMARKS]; count], vec![Visit::default(); count]);
        let (open, near) = Default::default();
        let mut subgoals = Self { corners, firsts, edges, marks, query: 0, visits, open, near };
        subgoals.place_landmarks();
        subgoals
    }

    /// Puts each landmark as far as can be from the others, in the largest region of a few tried.
    fn place_landmarks(&mut self) {
        let count = self.marks.len();
        let trials = (1..5).map(|fifth| self.distances_from(count * fifth / 5));
        let reached = |distances: &Vec<i32>| distances.iter().filter(|it| **it < FAR).count();
        let mut nearest = trials.max_by_key(reached).expect("there are trials");
        for landmark in 0..LANDMARKS {
            let furthest = (0..count).filter(|it| nearest[*it] < FAR).max_by_key(|it| nearest[*it]);
            let distances = self.distances_from(furthest.expect("there are corners"));
            for (corner, distance) in distances.into_iter().enumerate() {
                self.marks[corner][landmark] = distance;
                nearest[corner] =
                    if landmark == 0 { distance } else { nearest[corner].min(distance) };
            }
        }
    }

    fn distances_from(&self, corner: usize) -> Vec<i32> {
        let mut distances = vec![FAR; self.marks.len()];
        distances[corner] = 0;
        let mut open = BinaryHeap::from([Reverse((0, corner as u32))]);
        while let Some(Reverse((so_far, from))) = open.pop() {
            if so_far > distances[from as usize] {
                continue;
            }
            for &(to, length) in &self.edges[self.edges_of(from)] {
                if so_far + length < distances[to as usize] {
                    distances[to as usize] = so_far + length;
                    open.push(Reverse((so_far + length, to)));
                }
            }
        }
        distances
    }

    fn edges_of(&self, corner: u32) -> Range<usize> {
        self.firsts[corner as usize] as usize..self.firsts[corner as usize + 1] as usize
    }

    /// Replaces `cells` with the shortest route between two cells that are joined.
    pub fn route(&mut self, start: Cell, goal: Cell, cells: &mut Vec<Cell>) {
        cells.clear();
        cells.push(start);
        if self.corners.is_open_between(start, goal) {
            return extend(cells, goal);
        }
        // It searches from the goal, so that the parents lead from the start.
        let mut corner = self.search(goal, start);
        while corner != START {
            extend(cells, self.corners.cells[corner as usize]);
            corner = self.visits[corner as usize].parent;
        }
        extend(cells, goal);
    }

    /// Runs A*, and gives the last corner of the shortest way.
    fn search(&mut self, start: Cell, goal: Cell) -> u32 {
        self.query += 1;
        self.open.clear();
        let mut goal_marks = [FAR; LANDMARKS];
        self.corners.joined_to(goal, &mut self.near);
        for &(corner, length) in &self.near {
            let (visit, marks) = (&mut self.visits[corner as usize], self.marks[corner as usize]);
            (visit.sees_goal_in, visit.to_goal) = (self.query, length);
            goal_marks = std::array::from_fn(|it| goal_marks[it].min(marks[it] + length));
        }
        self.corners.joined_to(start, &mut self.near);
        for at in 0..self.near.len() {
            self.offer(self.near[at], START, (goal, &goal_marks));
        }
        let mut best = (FAR, START);
        while let Some((Reverse(estimate), so_far, from)) = self.open.pop()
            && estimate < best.0
        {
            let visit = self.visits[from as usize];
            if so_far > visit.so_far {
                continue;
            }
            if visit.sees_goal_in == self.query {
                best = best.min((so_far + visit.to_goal, from));
            }
            for edge in self.edges_of(from) {
                let (to, length) = self.edges[edge];
                self.offer((to, so_far + length), from, (goal, &goal_marks));
            }
        }
        best.1
    }

    #[inline(always)]
    fn offer(
        &mut self,
        (corner, so_far): (u32, i32),
        parent: u32,
        goal: (Cell, &[i32; LANDMARKS]),
    ) {
        let visit = &mut self.visits[corner as usize];
        if visit.query != self.query {
            let (cell, marks) = (self.corners.cells[corner as usize], &self.marks[corner as usize]);
            let (across, along) = (cell.x.abs_diff(goal.0.x), cell.y.abs_diff(goal.0.y));
            let line =
                across.abs_diff(along) as i32 * LENGTHS[0] + across.min(along) as i32 * LENGTHS[1];
            let gaps = marks.iter().zip(goal.1).map(|(mark, goal)| (mark - goal).abs());
            (visit.query, visit.remaining) = (self.query, gaps.fold(line, i32::max));
        } else if so_far >= visit.so_far {
            return;
        }
        (visit.so_far, visit.parent) = (so_far, parent);
        self.open.push((Reverse(so_far + visit.remaining), so_far, corner));
    }
}

fn step_towards(from: Cell, to: Cell) -> Step {
    (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32)
}

fn moved(cell: Cell, (dx, dy): Step) -> Cell {
    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}

/// Goes on to a cell, diagonal steps first.
fn extend(cells: &mut Vec<Cell>, to: Cell) {
    let from = cells[cells.len() - 1];
    let (across, along) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let mut at = from;
    for count in [across.min(along), across.abs_diff(along)] {
        let step = step_towards(at, to);
        cells.extend((0..count).map(|_| {
            at = moved(at, step);
            at
        }));
    }
}

struct Corners {
    stride: usize,
    /// Each cell's number as a corner, or else `OPEN` or `CLOSED`, inside a closed rim.
    numbers: Vec<u32>,
    cells: Vec<Cell>,
    /// For each straight step, how many can be taken from each cell up to a corner or a wall.
    clearances: Vec<[u16; 4]>,
}

impl Corners {
    fn new(grid: &CostGrid) -> Self {
        let stride = grid.width() as usize + 2;
        let count = stride * (grid.height() as usize + 2);
        let (numbers, clearances) = (vec![CLOSED; count], vec![[0; 4]; count]);
        let mut corners = Self { stride, numbers, cells: Vec::new(), clearances };
        for cell in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Cell::new(x, y)))
        {
            let is_open = |step: Step| grid.cost(moved(cell, step)) != BLOCKED;
            let rounds =
                |(dx, dy): Step| is_open((dx, 0)) && is_open((0, dy)) && !is_open((dx, dy));
            let at = corners.index(cell);
            if is_open((0, 0)) && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(rounds) {
                corners.numbers[at] = corners.cells.len() as u32;
                corners.cells.push(cell);
            } else if is_open((0, 0)) {
                corners.numbers[at] = OPEN;
            }
        }
        for (way, step) in STRAIGHT.into_iter().enumerate() {
            for turn in stride..count - stride {
                let at = if way < 2 { count - 1 - turn } else { turn };
                let next = corners.beside(at, step);
                corners.clearances[at][way] = match corners.numbers[next] {
                    CLOSED => 0,
                    OPEN => corners.clearances[next][way] + 1,
                    _ => 1,
                };
            }
        }
        corners
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    fn beside(&self, at: usize, (dx, dy): Step) -> usize {
        at.wrapping_add_signed(dy as isize * self.stride as isize + dx as isize)
    }

    fn can_step(&self, at: usize, (dx, dy): Step) -> bool {
        [(dx, 0), (0, dy), (dx, dy)]
            .iter()
            .all(|&step| self.numbers[self.beside(at, step)] != CLOSED)
    }

    fn is_open_between(&self, mut from: Cell, to: Cell) -> bool {
        while from != to && self.can_step(self.index(from), step_towards(from, to)) {
            from = moved(from, step_towards(from, to));
        }
        from == to
    }

    /// Replaces `found` with the corners by which an end of a route joins the graph.
    fn joined_to(&self, end: Cell, found: &mut Vec<(u32, i32)>) {
        found.clear();
        match self.numbers[self.index(end)] {
            OPEN => self.in_sight(end, found),
            own => found.push((own, 0)),
        }
    }

    /// Appends the corners to which every shortest way over open ground is open and passes no other corner,
    /// with their distances.
    fn in_sight(&self, cell: Cell, found: &mut Vec<(u32, i32)>) {
        let start = self.index(cell);
        // It looks along a straight line, and gives how far the next line may be looked along.
        let look = |found: &mut Vec<_>, at: usize, way: usize, most: u16, so_far: i32| {
            let (steps, (dx, dy)) = (self.clearances[at][way], STRAIGHT[way]);
            let end = self.numbers[self.beside(at, (dx * i32::from(steps), dy * i32::from(steps)))];
            if steps == 0 || steps > most || end == OPEN {
                return steps.min(most);
            }
            found.push((end, so_far + i32::from(steps) * LENGTHS[0]));
            steps - 1
        };
        let reaches = [0, 1, 2, 3].map(|way| look(found, start, way, u16::MAX, 0));
        for ways in [[0, 1], [1, 2], [2, 3], [3, 0]] {
            let [one, other] = ways.map(|way| STRAIGHT[way]);
            let slant = (one.0 + other.0, one.1 + other.1);
            let (mut at, mut so_far, mut most) = (start, 0, ways.map(|way| reaches[way]));
            while self.can_step(at, slant) {
                (at, so_far) = (self.beside(at, slant), so_far + LENGTHS[1]);
                if self.numbers[at] != OPEN {
                    found.push((self.numbers[at], so_far));
                    break;
                }
                most = [0, 1].map(|side| look(found, at, ways[side], most[side], so_far));
            }
        }
    }
}

//! Straight distances through gates, which take no account of modes, times or the ground.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use alife_core::{MapId, Place, Point};
use foldhash::fast::FixedState;

use super::{Gates, Neighbours};

/// A way to the near end of a gate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Approach {
    /// Metres as bits, which order as the metres do.
    metres: u64,
    /// How many gates it has passed.
    passed: u8,
    end: u32,
    /// Where it last went straight from, as a position in `Reach::starts`.
    start: u32,
}

/// Dijkstra's search over the ends of gates that join two maps.
struct Reach<'a> {
    gates: &'a Gates,
    /// With a goal, branches that it is not in are left out.
    goal: Option<MapId>,
    /// Nothing further than this many metres is looked at.
    limit: f64,
    most_gates: u8,
    /// The start and each exit, with the metres to it.
    starts: Vec<(Point, f64)>,
    open: BinaryHeap<Reverse<Approach>>,
    /// It is only looked into, so its order never matters.
    ends: HashMap<u32, Known, FixedState>,
    /// How many exits on one map are followed, if that is limited.
    most_per_map: Option<u32>,
    /// While it is, the exits so far on each map, and how many maps have had all of theirs.
    exits_on: HashMap<MapId, u32, FixedState>,
    full_maps: usize,
}

#[derive(Debug, Clone, Copy)]
struct Known {
    /// The metres and the gates passed of the shortest way that is waiting its turn.
    offered: (f64, u8),
    /// The fewest gates passed by a way that has had its turn. A longer way must pass fewer.
    taken: u8,
}

impl Gates {
    /// Visits the far end of each gate within a radius, nearest first, with the metres to it. It
    /// leaves out those that there is a shorter way to, whose surroundings were already covered.
    pub(crate) fn exits(
        &self,
        from: Place,
        radius: f64,
        most_gates: u8,
        most_per_map: Option<u32>,
        visit: &mut dyn FnMut(Place, f64),
    ) {
        if let Some(reach) = Reach::new(self, from, None, radius, most_gates) {
            let mut reach = Reach { most_per_map, ..reach };
            while let Some((exit, metres)) = reach.next_exit() {
                visit(exit, metres);
            }
        }
    }

    /// The metres between places on two maps, or infinity.
    pub(crate) fn distance(&self, from: Place, to: Place, most_gates: u8) -> f64 {
        let has_gates = self.maps.get(to.map.index()).is_some_and(|map| !map.all.is_empty());
        let reach = || Reach::new(self, from, Some(to.map), f64::INFINITY, most_gates);
        let Some(mut reach) = has_gates.then(reach).flatten() else { return f64::INFINITY };
        while let Some((exit, metres)) = reach.next_exit() {
            reach.limit = reach.limit.min(metres + exit.distance(to));
        }
        reach.limit
    }

    pub(crate) fn prepare_reach(&self, map: MapId) {
        self.outward(map, false);
        self.outward(map, true);
    }

    fn outward(&self, map: MapId, only_looping: bool) -> &Neighbours {
        let ends = &self.maps[map.index()];
        let (ends, made) = match only_looping {
            true => (&ends.looping, &ends.looping_outward),
            false => (&ends.all, &ends.outward),
        };
        made.or_make(|| {
            self.neighbours(ends.iter().copied().filter(|end| self.place(end ^ 1).map != map))
        })
    }
}

impl<'a> Reach<'a> {
    /// `None` if there is no gate to start by.
    fn new(
        gates: &'a Gates,
        from: Place,
        goal: Option<MapId>,
        limit: f64,
        most_gates: u8,
    ) -> Option<Self> {
        gates.maps.get(from.map.index()).filter(|map| !map.all.is_empty())?;
        let mut reach = Self {
            gates,
            goal,
            limit,
            most_gates,
            starts: Vec::new(),
            open: BinaryHeap::new(),
            ends: HashMap::default(),
            most_per_map: None,
            exits_on: HashMap::default(),
            full_maps: 0,
        };
        reach.start_from(from, None, 0.0, 0);
        Some(reach)
    }

    fn start_from(&mut self, here: Place, end: Option<u32>, metres: f64, passed: u8) {
        if passed == self.most_gates {
            return;
        }
        let (gates, start) = (self.gates, self.starts.len() as u32);
        self.starts.push((here.point, metres));
        let neighbours = gates.outward(here.map, self.goal.is_some());
        neighbours.first_from(here.point, end, |end, at| self.offer(start, passed, end, at));
        if let Some(end) = self.goal.and_then(|goal| gates.branch_end(here.map, goal)) {
            self.offer(start, passed, end, gates.place(end).point);
        }
    }

    fn offer(&mut self, start: u32, passed: u8, end: u32, at: Point) {
        let (from, so_far) = self.starts[start as usize];
        let metres = so_far + from.distance(at);
        if !(metres.is_finite() && metres <= self.limit) {
            return;
        }
        let known = self.known(end);
        if passed < known.taken && (metres < known.offered.0 || passed < known.offered.1) {
            if metres <= known.offered.0 {
                known.offered = (metres, passed);
            }
            self.open.push(Reverse(Approach { metres: metres.to_bits(), passed, end, start }));
        }
    }

    fn known(&mut self, end: u32) -> &mut Known {
        self.ends.entry(end).or_insert(Known { offered: (f64::INFINITY, u8::MAX), taken: u8::MAX })
    }

    /// Counts an exit on a map, and says whether it is within the limit.
    fn admits_exit(&mut self, map: MapId) -> bool {
        let Some(most) = self.most_per_map else { return true };
        let count = self.exits_on.entry(map).or_insert(0);
        *count = count.saturating_add(1);
        self.full_maps += usize::from(*count == most);
        *count <= most
    }

    /// The next far end that nothing has got to yet, with the metres to it.
    fn next_exit(&mut self) -> Option<(Place, f64)> {
        let gates = self.gates;
        while self.full_maps < gates.maps.len() {
            let Reverse(Approach { metres, passed, end, start }) = self.open.pop()?;
            let metres = Some(f64::from_bits(metres)).filter(|metres| *metres <= self.limit)?;
            let near = self.known(end);
            if passed >= near.taken {
                continue;
            }
            near.taken = passed;
            let neighbours = gates.outward(gates.place(end).map, self.goal.is_some());
            neighbours.next_after(end, |end, at| self.offer(start, passed, end, at));
            let (exit, far) = (gates.place(end ^ 1), self.known(end ^ 1).taken);
            if passed + 1 < far && self.admits_exit(exit.map) {
                self.start_from(exit, Some(end ^ 1), metres, passed + 1);
                return Some((exit, metres));
            }
        }
        None
    }
}

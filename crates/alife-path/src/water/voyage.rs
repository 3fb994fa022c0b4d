//! One search for a boat's route, which can be advanced a little at a time.

use alloc::vec::Vec;

use glam::DVec2;

use super::coarse::CoarseSearch;
use super::error::check_point;
use super::pull::{MARGIN, StringPull};
use super::{Chart, Depths, Error, lerp};

/// Where a boat's route ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// At the goal.
    Reached,
    /// Within the boat's `shore_reach` of a goal that is dry or too shallow.
    Shore,
    /// As near as the water goes.
    Closest,
    /// At the start, which is not afloat.
    Stayed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Stage {
    CoarseSearch,
    StringPull,
    #[default]
    Done,
}

/// A search and its route. Keep one and start it again for each route, to reuse its memory.
///
/// Call [`plan`](Self::plan); or [`start`](Self::start), then [`advance`](Self::advance) until it
/// gives an outcome. However it is sliced, the route and the work are the same.
///
/// ```
/// use alife_path::water::*;
///
/// // Two lakes, with land between them.
/// let depths = DepthGrid::new(3, 100.0, vec![5.0, -5.0, 5.0])?;
/// let chart = Chart::new(&depths, Boat::default())?;
/// let mut voyage = Voyage::new();
/// assert_eq!(voyage.plan(&chart, &depths, [30.0, 50.0], [270.0, 50.0])?, Outcome::Closest);
/// assert!(voyage.points().iter().all(|[x, _]| *x < 100.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Voyage {
    stage: Stage,
    outcome: Option<Outcome>,
    /// The true start and end, then the charted points nearest them.
    ends: [DVec2; 2],
    moorings: [DVec2; 2],
    /// How many pieces the chart had at the start.
    pieces: usize,
    work: u64,
    coarse: CoarseSearch,
    pull: StringPull,
    points: Vec<[f64; 2]>,
}

impl Voyage {
    /// A search that has not started.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a whole route at once.
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start).
    pub fn plan(
        &mut self,
        chart: &Chart,
        depths: &(impl Depths + ?Sized),
        from: [f64; 2],
        to: [f64; 2],
    ) -> Result<Outcome, Error> {
        self.start(chart, depths, from, to)?;
        Ok(self.advance(chart, u64::MAX).unwrap_or(Outcome::Stayed))
    }

    /// Starts a search, and says at once how it will end. `depths` are those of the chart.
    ///
    /// # Errors
    ///
    /// If an end is NaN, or further from the origin than any map reaches.
    pub fn start(
        &mut self,
        chart: &Chart,
        depths: &(impl Depths + ?Sized),
        from: [f64; 2],
        to: [f64; 2],
    ) -> Result<Outcome, Error> {
        check_point("start", from)?;
        check_point("goal", to)?;
        (self.ends, self.work, self.pieces) = ([from.into(), to.into()], 1, chart.pieces.all.len());
        self.pull.clear();
        self.points.clear();
        self.points.push(from);
        self.stage = Stage::Done;
        let outcome = self.set_out(chart, depths).unwrap_or(Outcome::Stayed);
        self.outcome = Some(outcome);
        Ok(outcome)
    }

    fn set_out(&mut self, chart: &Chart, depths: &(impl Depths + ?Sized)) -> Option<Outcome> {
        let [from, to] = self.ends.map(<[f64; 2]>::from);
        let first = chart.mooring(depths, from)?;
        let waterway = chart.waterway(first);
        let berth = chart.mooring(depths, to);
        let (last, outcome) = match berth.filter(|berth| chart.waterway(*berth) == waterway) {
            Some(berth) => (berth, Outcome::Reached),
            None => {
                let nearest = chart.nearest(to, f64::INFINITY, waterway)?;
                let shortfall = self.ends[1].distance(nearest.into());
                self.ends[1] = nearest.into();
                let ashore = berth.is_none() && shortfall <= chart.boat().shore_reach;
                (nearest, if ashore { Outcome::Shore } else { Outcome::Closest })
            }
        };
        self.moorings = [first.into(), last.into()];
        let [first, last] = self.moorings.map(|at| chart.in_cells(at));
        if chart.pieces.sees(first, last, MARGIN) {
            self.cut_legs(chart);
        } else {
            let pieces = &chart.pieces;
            self.coarse.start(pieces, (pieces.at(first)?, first), (pieces.at(last)?, last));
            self.stage = Stage::CoarseSearch;
        }
        Some(outcome)
    }

    /// Does about `budget` units of work, and gives the outcome once the route is ready. A unit is
    /// about one piece of water looked beyond. The chart must be the one that the
    /// search started on, unchanged; on another the route means nothing. Before the first
    /// [`start`](Self::start) it always gives `None`.
    pub fn advance(&mut self, chart: &Chart, budget: u64) -> Option<Outcome> {
        if self.stage != Stage::Done && chart.pieces.all.len() != self.pieces {
            self.give_up();
        }
        let limit = self.work.saturating_add(budget);
        while self.stage != Stage::Done && self.work < limit {
            self.work += self.step(chart);
        }
        self.outcome.filter(|_| self.stage == Stage::Done)
    }

    /// The work done since the start.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The finished route from its start: every bend, and enough points between to keep each leg
    /// within the boat's `longest_leg`.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The finished route's length in metres.
    pub fn length(&self) -> f64 {
        // An empty `sum` is −0, which prints with its sign.
        self.points
            .windows(2)
            .fold(0.0, |sum, leg| sum + DVec2::from(leg[0]).distance(leg[1].into()))
    }

    fn give_up(&mut self) {
        (self.stage, self.outcome) = (Stage::Done, Some(Outcome::Stayed));
    }

    fn step(&mut self, chart: &Chart) -> u64 {
        match self.stage {
            Stage::CoarseSearch => match self.coarse.step(&chart.pieces) {
                Some(true) => {
                    self.coarse.route(&mut self.pull.slack);
                    self.stage = Stage::StringPull;
                }
                Some(false) => self.give_up(),
                None => {}
            },
            Stage::StringPull if self.pull.is_done() => self.cut_legs(chart),
            Stage::StringPull => return self.pull.step(&chart.pieces),
            Stage::Done => {}
        }
        1
    }

    fn cut_legs(&mut self, chart: &Chart) {
        let inner = self.pull.slack.iter().skip(1).take(self.pull.slack.len().saturating_sub(2));
        let bends = [self.moorings[0]].into_iter().chain(inner.map(|at| chart.in_metres(*at)));
        let mut from = self.ends[0];
        for to in bends.chain([self.moorings[1], self.ends[1]]) {
            if to != from {
                let legs = (from.distance(to) / chart.boat().longest_leg * (1.0 + 1e-9)) as u32 + 1;
                let between = (1..legs).map(|leg| lerp(from, to, f64::from(leg) / f64::from(legs)));
                self.points.extend(between.map(<[f64; 2]>::from));
                self.points.push(to.into());
            }
            from = to;
        }
        self.stage = Stage::Done;
    }
}

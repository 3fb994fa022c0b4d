//! The steps of a trip within one map, found without searching.

use alife_core::{MapId, Place, Point};

use super::{Atlas, Way};
use crate::edit::Edits;
use crate::interior::{Interior, LINK_REACH};
use crate::land::{Berth, Land, Landing, Region};
use crate::meter::Meter;
use crate::{Outcome, Reason, Request, Travel};

const AT_TOP_SPEED: Travel = Travel::Own { factor: 1.0 };
const WADING: Travel = Travel::Wade { factor: 0.4 };

/// One part of a route. Each starts where the last one ended.
#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    Leg(Place, Travel),
    /// By land, from the berth of the last step's end to that of `to`.
    Walk {
        berths: [Berth; 2],
        to: Point,
    },
    Sail {
        to: Point,
        by_ferry: bool,
    },
}

/// A trip between two points of one map.
pub(super) struct Trip<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) request: &'a Request,
    pub(super) map: MapId,
    /// Whether it ends at a gate, which counts as reached even if it is boxed in.
    pub(super) to_gate: bool,
    pub(super) steps: &'a mut Vec<Step>,
    pub(super) work: &'a Meter,
}

/// Where a land trip is bound, and what getting there would mean.
struct Goal {
    at: Point,
    berth: Option<Berth>,
    outcome: Outcome,
}

impl Trip<'_> {
    pub(super) fn outline(&mut self, from: Point, to: Point) -> Outcome {
        match self.atlas.way_for(self.map, self.request, self.work) {
            Way::Straight => {
                self.leg(to, AT_TOP_SPEED);
                Outcome::Reached
            }
            Way::Closed => Outcome::Stayed(Reason::Stranded),
            Way::Links(interior, edits) => self.along_links(interior, edits, from, to),
            Way::Land(land) => self.by_land(&land, from, to),
            way @ Way::Water(..) => {
                let Some(waterway) = way.region(from) else {
                    return Outcome::Stayed(Reason::NotAfloat);
                };
                self.steps.push(Step::Sail { to, by_ferry: false });
                // The water search decides later whether this ends at the shore or only at the closest point.
                if way.region(to) == Some(waterway) {
                    Outcome::Reached
                } else {
                    Outcome::Closest(Reason::NoWay)
                }
            }
        }
    }

    fn leg(&mut self, to: Point, travel: Travel) {
        self.steps.push(Step::Leg(Place::new(self.map, to), travel));
    }

    fn along_links(
        &mut self,
        interior: &Interior,
        edits: &Edits,
        from: Point,
        to: Point,
    ) -> Outcome {
        self.work.spend(8 * interior.work());
        let start = interior.footing(edits, from, None);
        let end = start.and_then(|start| interior.footing(edits, to, Some(interior.region(start))));
        let Some((start, end)) = start.zip(end) else { return Outcome::Stayed(Reason::Stranded) };
        if start.at.distance(from) > LINK_REACH {
            self.leg(start.at, AT_TOP_SPEED);
        }
        interior.walk(start, end, |at| self.leg(at, AT_TOP_SPEED));
        let arrives = end.at.distance(to) <= LINK_REACH && !edits.blocks_leg(end.at, to);
        self.leg(if arrives { to } else { end.at }, AT_TOP_SPEED);
        if arrives { Outcome::Reached } else { Outcome::Closest(Reason::NoWay) }
    }

    fn by_land(&mut self, land: &Land<'_>, mut from: Point, to: Point) -> Outcome {
        let bounds = self.atlas.sheet(self.map).bounds();
        if !bounds.contains(from) {
            let Some(entry) = land.way_onto_map(from) else {
                return Outcome::Stayed(Reason::Stranded);
            };
            from = entry;
            self.leg(from, WADING);
        }
        let (to, goal_off_map) = (bounds.nearest(to), !bounds.contains(to));
        let berth = land.berth(from, None);
        let own = berth.map(|berth| berth.region);
        let Some(mut goal) = self.goal(land, to, own) else {
            return Outcome::Stayed(Reason::NoLandNearGoal);
        };
        if goal_off_map {
            goal.outcome = Outcome::Closest(Reason::NoWay);
        }
        if !land.stands(from) {
            if self.sail_on(land, from, &goal).is_some() {
                return goal.outcome;
            }
            let Some(ashore) = land.way_ashore(from) else {
                return Outcome::Stayed(Reason::Stranded);
            };
            from = land.ground.waterline(land.mode.wading, ashore.at, from);
            self.leg(from, WADING);
        }
        let wanted = goal.berth.map(|berth| berth.region);
        let start = berth.filter(|_| own == wanted).or_else(|| land.escape(from, wanted));
        let Some(mut start) = start else {
            return Outcome::Stayed(Reason::Stranded);
        };
        if Some(start.region) != own && goal.berth.is_none_or(|end| end.region != start.region) {
            goal =
                self.goal(land, to, Some(start.region)).filter(|_| !goal_off_map).unwrap_or(goal);
        }
        // A runway, a wall or a bank is left by the shortest way.
        if Some(start.region) != own && land.is_boxed_in(from, start) {
            start = land.exit_toward(from, start, goal.at);
        }
        let mut reason = Reason::NoWay;
        if let Some(end) = goal.berth {
            if end.region == start.region {
                self.steps.push(Step::Walk { berths: [start, end], to: goal.at });
                return goal.outcome;
            }
            let [here, there] = [start, end].map(|berth| berth.region.index());
            let ferries = self.atlas.ferries(self.map, land).map(|(ferries, _)| ferries);
            if let Some(ferries) = ferries.filter(|it| it.group(here) == it.group(there)) {
                if self.atlas.gets_boat(self.request) {
                    let chain = ferries.chain(land, (here as usize, from), end.region, goal.at);
                    self.cross(land, Some(start), &chain, end, goal.at);
                    return goal.outcome;
                }
                reason = Reason::NoBoat;
            }
        }
        let end = land.nearest(to, f64::INFINITY, |region| region == start.region).unwrap_or(start);
        self.steps.push(Step::Walk { berths: [start, end], to: end.at });
        Outcome::Closest(reason)
    }

    /// Where to aim for `to`, preferring the mover's own region. `None` if it is far out at sea.
    fn goal(&self, land: &Land<'_>, to: Point, own: Option<Region>) -> Option<Goal> {
        let berth = if self.to_gate { land.escape(to, own) } else { land.berth(to, own) };
        if berth.is_some() {
            return Some(Goal { at: to, berth, outcome: Outcome::Reached });
        }
        let (near, is_dry) = (land.settings.land_distance, land.stands(to));
        let berth = (own.and_then(|own| land.nearest(to, near, |region| region == own)))
            .or_else(|| land.nearest(to, near, |region| !land.is_pocket(region)))
            .or_else(|| land.nearest(to, near, |_| true));
        let outcome =
            if is_dry { Outcome::Closest(Reason::NoWay) } else { berth.map(|_| Outcome::Shore)? };
        Some(Goal { at: berth.map_or(to, |berth| berth.at), berth, outcome })
    }

    /// Carries on by boat from a start that is already afloat, if it can.
    fn sail_on(&mut self, land: &Land<'_>, from: Point, goal: &Goal) -> Option<()> {
        let end = goal.berth.filter(|_| self.atlas.gets_boat(self.request))?;
        let (ferries, chart) = self.atlas.ferries(self.map, land)?;
        let water = ferries.water_toward(
            chart,
            chart.mooring(&self.atlas.sheet(self.map).sea(), from.into())?.into(),
            end.region,
        )?;
        let chain = ferries.chain(land, (water, from), end.region, goal.at);
        self.cross(land, None, &chain, end, goal.at);
        Some(())
    }

    /// Embarks and lands by turns, from a berth ashore or else from the water, and walks on to `to`.
    fn cross(
        &mut self,
        land: &Land<'_>,
        mut ashore: Option<Berth>,
        chain: &[Landing],
        end: Berth,
        to: Point,
    ) {
        for &Landing { berth, mooring, .. } in chain {
            let (anchor, on_foot) = (berth.at, Travel::Own { factor: land.factor(berth) });
            let waterline = land.ground.waterline(land.mode.wading, anchor, mooring);
            land.spend(200);
            if let Some(start) = ashore.take() {
                self.steps.push(Step::Walk { berths: [start, berth], to: anchor });
                self.leg(waterline, on_foot);
                self.leg(mooring, WADING);
            } else {
                self.steps.push(Step::Sail { to: mooring, by_ferry: true });
                self.leg(waterline, WADING);
                self.leg(anchor, on_foot);
                ashore = Some(berth);
            }
        }
        self.steps.extend(ashore.map(|start| Step::Walk { berths: [start, end], to }));
    }
}

//! Chooses the gates of a trip, a little at a time, and lays out the steps between them.

use super::gate_search::GateSearch;
use super::steps::{Step, Trip};
use super::traveller::Traveller;
use super::{Atlas, Way};
use crate::meter::Meter;
use crate::{Outcome, Reason, Request, Travel};

/// The choice for one request, and scratch memory for the next.
#[derive(Debug, Clone, Default)]
pub(super) struct GateChoice {
    stage: Stage,
    /// Whether only the outcome is wanted, so that any gates that get there will do.
    takes_any: bool,
    /// The regions of the start and of the goal.
    regions: [Option<u32>; 2],
    search: GateSearch,
    /// The gate ends to come out of, last first.
    exits: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    NotBegun,
    WithoutBoats,
    /// Boats are used only if nothing else arrives.
    WithBoats,
    /// The mover has no boat and no way, and it remains to say whether a boat would help.
    AskingAboutBoats,
    Chosen,
    Failed(Reason),
}

impl GateChoice {
    pub(super) fn reset(&mut self) {
        (self.stage, self.takes_any) = (Stage::NotBegun, false);
    }

    /// Chooses at once some gates that give the same outcome as the quickest.
    pub(super) fn choose_any(&mut self, atlas: &Atlas, request: &Request, work: &Meter) {
        (self.stage, self.takes_any) = (Stage::NotBegun, true);
        while !self.is_ready(atlas, request, work) {}
    }

    /// Whether the gates are chosen. If they were not, it works on that until the meter's budget is
    /// spent and says no, so that this work is never part of a step that is cut short.
    pub(super) fn is_ready(&mut self, atlas: &Atlas, request: &Request, work: &Meter) -> bool {
        let Request { from, to, .. } = *request;
        match self.stage {
            Stage::Chosen | Stage::Failed(_) => return true,
            Stage::NotBegun if from.map == to.map && !atlas.gates.has_loops(from.map) => {
                self.exits.clear();
                self.stage = Stage::Chosen;
                return true;
            }
            Stage::NotBegun => {
                self.regions =
                    [from, to].map(|it| atlas.way(it.map, request.mode, work).region(it.point));
                if !work.is_cut_short() {
                    self.begin(atlas, request, Stage::WithoutBoats);
                    work.spend(1);
                }
            }
            Stage::WithoutBoats | Stage::WithBoats | Stage::AskingAboutBoats => {
                self.search_on(atlas, request, work)
            }
        }
        false
    }

    fn traveller<'a>(&self, atlas: &'a Atlas, request: &Request) -> Traveller<'a> {
        Traveller { atlas, mode: request.mode, by_boat: self.stage != Stage::WithoutBoats }
    }

    fn begin(&mut self, atlas: &Atlas, request: &Request, stage: Stage) {
        self.stage = stage;
        self.search.start(self.traveller(atlas, request), request, self.regions, self.takes_any);
    }

    fn search_on(&mut self, atlas: &Atlas, request: &Request, work: &Meter) {
        let (traveller, mut spent) = (self.traveller(atlas, request), 0);
        while spent < work.left() {
            let Some(step) = self.search.step(traveller, request) else {
                self.conclude(atlas, request);
                spent += 1;
                break;
            };
            spent += step;
        }
        work.spend(spent);
    }

    /// Goes on from a search that has ended.
    fn conclude(&mut self, atlas: &Atlas, request: &Request) {
        let arrives = self.search.arrives();
        let may_sail = self.stage == Stage::WithoutBoats
            && atlas.modes[request.mode.slot()].boards_boats
            && arrives != Some(true);
        if may_sail && atlas.gets_boat(request) {
            self.begin(atlas, request, Stage::WithBoats);
        } else if may_sail && arrives.is_none() && !self.takes_any {
            self.begin(atlas, request, Stage::AskingAboutBoats);
        } else if arrives.is_none() {
            let work = Meter::default();
            self.stage = Stage::Failed(match atlas.way(request.from.map, request.mode, &work) {
                _ if self.regions[0].is_some() => Reason::NoGate,
                Way::Water(..) => Reason::NotAfloat,
                Way::Straight | Way::Closed | Way::Links(..) | Way::Land(_) => Reason::Stranded,
            });
        } else if self.stage == Stage::AskingAboutBoats {
            self.stage = Stage::Failed(Reason::NoBoat);
        } else {
            self.exits.clear();
            self.exits.extend(self.search.exits());
            self.stage = Stage::Chosen;
        }
    }

    /// Adds the steps of a whole request whose gates are chosen, and says how they end.
    pub(super) fn outline(
        &self,
        atlas: &Atlas,
        request: &Request,
        steps: &mut Vec<Step>,
        work: &Meter,
    ) -> Outcome {
        if let Stage::Failed(reason) = self.stage {
            return Outcome::Stayed(reason);
        }
        let mut from = request.from;
        for &exit in self.exits.iter().rev() {
            let mut trip = Trip { atlas, request, map: from.map, to_gate: true, steps, work };
            match trip.outline(from.point, atlas.gates.place(exit ^ 1).point) {
                Outcome::Reached => from = atlas.gates.place(exit),
                short @ (Outcome::Shore | Outcome::Closest(_) | Outcome::Stayed(_)) => {
                    return Outcome::Stayed(short.reason().unwrap_or(Reason::NoGate));
                }
            }
            let (gate, time) = (exit / 2, atlas.gates.gate_of(exit).time);
            steps.push(Step::Leg(from, Travel::Gate { gate, time }));
        }
        Trip { atlas, request, map: from.map, to_gate: false, steps, work }
            .outline(from.point, request.to.point)
    }
}

//! Exact questions about a terrain with its edits: what is dry.

use alife_core::Point;
use alife_terrain::{Structure, Terrain};

use crate::edit::Edits;
use crate::{Change, Shape};

/// A stretch this short is judged by its ends and its middle.
const FINEST: f64 = 0.02;
/// A stretch longer than this is halved before the terrain is asked about the rectangle around it.
const SURVEYED: f64 = 1000.0;
/// The most water that the terrain lets stand on a ford, in metres.
const FORD_DEPTH: f64 = 0.3;

/// Whether a road on this structure takes a mover that wades so deep through any water.
pub(crate) fn carries(structure: Structure, wading: f64) -> bool {
    structure != Structure::Ford || wading >= FORD_DEPTH
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Dry,
    Wet,
    /// Each half must be looked at, to either side of this point.
    Unsure(Point),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) edits: &'a Edits,
}

impl Ground<'_> {
    /// Whether a mover that wades so deep can be at a point.
    pub(crate) fn stands(&self, wading: f64, at: Point) -> bool {
        let depth = self.terrain.depth(at);
        if depth <= 0.0 || (depth <= wading && self.terrain.still_depth(at) <= 0.0) {
            return true;
        }
        let road = || self.terrain.road(at).map(|road| road.structure);
        let carried = || road().is_some() && self.terrain.wading_depth(at) <= wading;
        match self.edits.bridge_at(at) {
            Some(true) => true,
            Some(false) => matches!(road(), Some(Structure::Ford | Structure::Tunnel)) && carried(),
            None => carried(),
        }
    }

    /// Whether it can be at every point of a leg.
    pub(crate) fn is_dry(&self, wading: f64, from: Point, to: Point) -> bool {
        self.stands(wading, from) && self.stands(wading, to) && self.between(wading, from, to)
    }

    fn between(&self, wading: f64, from: Point, to: Point) -> bool {
        match self.judge(wading, from, to).0 {
            Verdict::Unsure(middle) => {
                self.between(wading, from, middle) && self.between(wading, middle, to)
            }
            verdict @ (Verdict::Dry | Verdict::Wet) => verdict == Verdict::Dry,
        }
    }

    /// Looks once at a stretch whose ends are dry, and says how much work that was.
    pub(crate) fn judge(&self, wading: f64, from: Point, to: Point) -> (Verdict, u64) {
        let (middle, length) = (from.lerp(to, 0.5), from.distance(to));
        let work = 12;
        if !self.stands(wading, middle) {
            return (Verdict::Wet, work);
        }
        let is_shallow = || {
            let deepest = self.terrain.depth_range(from, to)[1];
            deepest <= 0.0
                || (deepest <= wading && self.terrain.still_depth_range(from, to)[1] <= 0.0)
        };
        let is_dry = length < FINEST
            || (length < SURVEYED && is_shallow())
            || self.is_carried(wading, from, to);
        (if is_dry { Verdict::Dry } else { Verdict::Unsure(middle) }, work)
    }

    /// Whether one built deck, or one straight piece of road, holds the whole of a stretch.
    fn is_carried(&self, wading: f64, from: Point, to: Point) -> bool {
        let holds = |shape: &Shape| shape.contains(from) && shape.contains(to);
        let mut destroyed = false;
        for edit in self.edits.on_leg(from, to).rev().filter(|it| it.change != Change::Block) {
            match edit.change {
                Change::BuildBridge if holds(&edit.shape) => return true,
                Change::BuildBridge => {}
                change if holds(&edit.shape) => {
                    destroyed = change == Change::DestroyBridge;
                    break;
                }
                // A stretch that is only partly changed is left to its halves.
                Change::Block | Change::Clear | Change::DestroyBridge => return false,
                _ => return false,
            }
        }
        self.terrain.road(from.lerp(to, 0.5)).is_some_and(|road| {
            let survives = matches!(road.structure, Structure::Ford | Structure::Tunnel);
            let mut pieces = road.points.windows(2).map(|it| Shape::line(it[0], it[1], road.width));
            carries(road.structure, wading)
                && (survives || !destroyed)
                && pieces.any(|piece| holds(&piece))
        })
    }

    /// The last point that a mover can reach on the way from `dry` to `wet`.
    pub(crate) fn waterline(&self, wading: f64, dry: Point, wet: Point) -> Point {
        let (mut reached, mut step) = (dry, (wet - dry) * 0.5);
        while step.length() > 0.25 {
            if self.is_dry(wading, reached, reached + step) {
                reached += step;
            }
            step = step * 0.5;
        }
        reached
    }
}

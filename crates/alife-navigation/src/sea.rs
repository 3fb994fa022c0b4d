//! How deep a map's water is, with its edits.

use alife_core::Point;
use alife_path::water::{Boat, Channel, DepthRangeFn, Depths};
use alife_terrain::Terrain;

use crate::edit::Edits;
use crate::{Bounds, Change, Edit, Shape};

/// How far the sea goes on beyond a map that is cropped to an island, in metres.
const OFFING: f64 = 40.0;
/// The most of an edge that is land on such a map.
const TIP_SHARE: f64 = 0.05;
/// A channel of so many metres, as wide as the usual river, is charted on every map.
const USUAL_CHANNEL: f64 = 12.0;
/// A chart's cells are never finer than so many metres, nor more than so many to the map's side.
const FINEST_DETAIL: f64 = 0.5;
const MOST_CHART_CELLS: f64 = 65_536.0;
/// Up to this many edits are quicker to read in turn than to look up.
const FEW_EDITS: usize = 64;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Sea<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) edits: &'a Edits,
    pub(crate) outer_sea: Option<OuterSea>,
    /// The draught of the boat that it is being charted for. Deeper water need not be told apart.
    pub(crate) draught: f64,
}

/// The strip of sea around a map that is cropped to an island, whose tips would otherwise part its
/// waters.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OuterSea {
    depth: f64,
}

impl OuterSea {
    /// A map has an outer sea if tips of land touch all four edges, and the rest is sea of unknown depth.
    pub(crate) fn of(terrain: &Terrain) -> Option<Self> {
        let corners = Bounds { low: Point::default(), high: terrain.size() }.corners();
        let mut least = f64::INFINITY;
        for (edge, cells) in [terrain.columns(), terrain.rows()].repeat(2).into_iter().enumerate() {
            let mut dry = 0.0;
            for cell in 0..cells {
                let share = (f64::from(cell) + 0.5) / f64::from(cells);
                let at = corners[edge].lerp(corners[(edge + 1) % 4], share);
                match terrain.still_depth(at) {
                    _ if terrain.height(at) < terrain.sea_level() - 1.0 => return None,
                    depth if depth > 1.0 => least = least.min(depth),
                    _ => dry += 1.0,
                }
            }
            if !(1.0..=TIP_SHARE * f64::from(cells)).contains(&dry) {
                return None;
            }
        }
        Some(Self { depth: least })
    }
}

impl Sea<'_> {
    /// Where there can be water.
    pub(crate) fn bounds(&self) -> Bounds {
        self.map().grown(self.outer_sea.map_or(0.0, |_| OFFING))
    }

    /// The depth at a point, blocks left out.
    pub(crate) fn depth(&self, at: Point) -> f64 {
        match self.outer_sea {
            _ if self.map().contains(at) => self.terrain.depth(at),
            Some(outer_sea) if self.bounds().contains(at) => outer_sea.depth,
            _ => 0.0,
        }
    }

    /// The side of a chart's cells: the boat's own, or else fine enough for the usual channel and
    /// for the narrowest river that is deeper than `depth` and has room for the boat.
    pub(crate) fn detail(&self, boat: &Boat, depth: f64) -> f64 {
        let size = self.terrain.size();
        let finest = (size.x.max(size.y) / MOST_CHART_CELLS).max(FINEST_DETAIL);
        let rivers = self.terrain.rivers().iter().filter(|river| river.depth > depth);
        let needed = rivers.map(|river| boat.detail_for(river.width)).filter(|it| *it > 0.0);
        let usual = Some(boat.detail_for(USUAL_CHANNEL)).filter(|it| *it > boat.detail / 2.0);
        needed.map(|detail| detail.max(finest)).chain(usual).fold(boat.detail, f64::min)
    }

    fn map(&self) -> Bounds {
        Bounds { low: Point::default(), high: self.terrain.size() }
    }

    fn has_blocks(&self, bounds: Bounds) -> bool {
        self.edits.blocks(bounds, |shape| shape.meets(bounds), |_| false)
    }

    fn is_on_map(&self, Bounds { low, high }: Bounds) -> bool {
        self.map().contains(low) && self.map().contains(high)
    }

    fn unblocked_range(&self, bounds: Bounds) -> [f64; 2] {
        let (map, on_map) = (self.map(), || self.terrain.depth_range(bounds.low, bounds.high));
        match self.outer_sea {
            Some(OuterSea { depth }) if !map.meets(bounds) => [depth; 2],
            Some(OuterSea { depth }) if !map.contains(bounds.low) || !map.contains(bounds.high) => {
                let [least, greatest] = on_map();
                [least.min(depth), greatest.max(depth)]
            }
            _ => on_map(),
        }
    }

    /// Picks out the edits in a rectangle once, and in open water asks the terrain only once too.
    fn focus_on_blocks(&self, whole: Bounds, sound: &mut dyn FnMut(DepthRangeFn<'_>)) {
        let open_water =
            Some(self.unblocked_range(whole)).filter(|[least, _]| *least > self.draught);
        let counts = |edit: &&Edit| matches!(edit.change, Change::Block | Change::Clear);
        let latest_first = self.edits.meeting(whole).rev().filter(counts);
        let near: Vec<_> = latest_first.map(|edit| (edit.shape.bounds(), edit)).collect();
        sound(&|low, high| {
            let bounds = Bounds { low: low.into(), high: high.into() };
            let unblocked = open_water.unwrap_or_else(|| self.unblocked_range(bounds));
            with_blocks(unblocked, bounds, |applies, lifts| {
                if near.len() > FEW_EDITS {
                    return self.edits.blocks(bounds, applies, lifts);
                }
                let mut met = near.iter().filter(|(around, _)| around.meets(bounds));
                let verdict = met.find_map(|(_, edit)| match edit.change {
                    Change::Block => applies(&edit.shape).then_some(true),
                    Change::Clear | Change::DestroyBridge | Change::BuildBridge => {
                        lifts(&edit.shape).then_some(false)
                    }
                    _ => lifts(&edit.shape).then_some(false),
                });
                verdict == Some(true)
            })
        });
    }
}

type ShapeTest<'a> = &'a dyn Fn(&Shape) -> bool;

/// A rectangle's range of depths with its blocks taken for land. `blocks` is as [`Edits::blocks`].
fn with_blocks(
    [least, greatest]: [f64; 2],
    bounds: Bounds,
    blocks: impl Fn(ShapeTest<'_>, ShapeTest<'_>) -> bool,
) -> [f64; 2] {
    let meets = |shape: &Shape| shape.meets(bounds);
    let covers = |shape: &Shape| shape.covers(&Shape::Rectangle(bounds));
    match blocks(&meets, &covers) {
        false => [least, greatest],
        true if blocks(&covers, &meets) => [0.0; 2],
        true => [0.0, greatest],
    }
}

impl Depths for Sea<'_> {
    fn size(&self) -> [f64; 2] {
        (self.bounds().high - self.bounds().low).into()
    }

    fn origin(&self) -> [f64; 2] {
        self.bounds().low.into()
    }

    fn depth_range(&self, low: [f64; 2], high: [f64; 2]) -> [f64; 2] {
        let bounds = Bounds { low: low.into(), high: high.into() };
        with_blocks(self.unblocked_range(bounds), bounds, |applies, lifts| {
            self.edits.blocks(bounds, applies, lifts)
        })
    }

    fn with_area(&self, low: [f64; 2], high: [f64; 2], sound: &mut dyn FnMut(DepthRangeFn<'_>)) {
        let whole = Bounds { low: low.into(), high: high.into() };
        let has_rivers = || self.terrain.rivers_near(whole.low, whole.high).next().is_some();
        if self.has_blocks(whole) {
            self.focus_on_blocks(whole, sound);
        } else if self.is_on_map(whole) && !has_rivers() {
            sound(&|low, high| self.terrain.still_depth_range(low.into(), high.into()));
        } else {
            sound(&|low, high| self.unblocked_range(Bounds { low: low.into(), high: high.into() }));
        }
    }

    /// Most banks are those of a river inland.
    fn channels(&self, low: [f64; 2], high: [f64; 2]) -> Option<Vec<Channel>> {
        let whole @ Bounds { low, high } = Bounds { low: low.into(), high: high.into() };
        let is_inland =
            self.is_on_map(whole) && self.terrain.still_depth_range(low, high)[1] <= 0.0;
        if !is_inland || self.has_blocks(whole) {
            return None;
        }
        let mut channels = Vec::new();
        for (river, [from, to]) in self.terrain.rivers_near(low, high) {
            let channel = Channel::new(from.into(), to.into(), river.width, river.depth);
            channels.extend((!channels.contains(&channel)).then_some(channel));
        }
        Some(channels)
    }
}

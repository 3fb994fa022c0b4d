//! Route memory: where each side came to harm, and where it got stuck.

use std::collections::BTreeMap;

use alife_core::{MapId, Place, Point, WorldTime};
use alife_path::{Overlay, Patch};
use serde::{Deserialize, Serialize};

use crate::frame::{Cell, Frame};
use crate::{Bounds, Memory, NavigationSettings, Request, Shape};

/// Zones along the side of a block, which is the most that a search asks about at once.
const BLOCK: u32 = 4;
/// Danger that has faded below this is forgotten.
const FAINTEST: f32 = 0.004;
/// The most weight that one mark can have.
pub(crate) const MOST_WEIGHT: f64 = 1e6;
/// How many times its cost a zone seems for holding an obstacle.
const OBSTRUCTED: f32 = 6.0;

/// What befell a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Harm {
    /// A whole group was lost: weight 1.
    GroupLost,
    /// A vehicle was destroyed: weight 1.
    VehicleLost,
    /// One member was lost: weight ¼.
    MemberLost,
    /// It came under attack: weight ⅒.
    Attacked,
}

impl Harm {
    /// What it adds to the danger where it happened.
    pub fn weight(self) -> f64 {
        match self {
            Self::GroupLost | Self::VehicleLost => 1.0,
            Self::MemberLost => 0.25,
            Self::Attacked => 0.1,
        }
    }
}

/// A square that a side remembers as dangerous.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Danger {
    /// Who remembers it.
    pub side: u16,
    /// Which map.
    pub map: MapId,
    /// Where.
    pub bounds: Bounds,
    /// What is left of the harm done there. Ground is dearest from 1 up.
    pub weight: f32,
}

/// A disc that a side's land routes go round, since one of its groups got stuck there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// Who remembers it.
    pub side: u16,
    /// The least size of mode that it stops.
    pub size: u8,
    /// Its middle.
    pub place: Place,
    /// In metres.
    pub radius: f64,
    /// When it is forgotten.
    pub until: WorldTime,
}

/// Something to remember, once no search is under way that it would disturb.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    Harm { side: u16, place: Place, harm: Harm, when: WorldTime },
    Obstacle(Obstacle),
    Mark { side: u16, place: Place, weight: f64, when: WorldTime },
}

/// One side's danger on one map.
#[derive(Debug, Clone)]
struct DangerField {
    zones: Frame,
    /// For each block of zones, one more than its position in `blocks`; 0 if it has no danger.
    index: Vec<u32>,
    blocks: Vec<[f32; (BLOCK * BLOCK) as usize]>,
}

impl DangerField {
    fn new(frame: &Frame) -> Self {
        let zones = Frame::new(frame.size, frame.cell * f64::from(Patch::SIDE));
        let blocks = zones.columns.div_ceil(BLOCK) * zones.rows.div_ceil(BLOCK);
        Self { zones, index: vec![0; blocks as usize], blocks: Vec::new() }
    }

    #[inline]
    fn slot(&self, [x, y]: Cell) -> (usize, usize) {
        let block = y / BLOCK * self.zones.columns.div_ceil(BLOCK) + x / BLOCK;
        (block as usize, (y % BLOCK * BLOCK + x % BLOCK) as usize)
    }

    #[inline]
    fn weight(&self, zone: Cell) -> Option<f32> {
        let (block, within) = self.zones.whole().position(zone).map(|_| self.slot(zone))?;
        Some(self.blocks[self.index[block].checked_sub(1)? as usize][within])
    }

    fn weight_mut(&mut self, zone: Cell) -> &mut f32 {
        let (block, within) = self.slot(zone);
        if self.index[block] == 0 {
            self.blocks.push(Default::default());
            self.index[block] = self.blocks.len() as u32;
        }
        &mut self.blocks[self.index[block] as usize - 1][within]
    }

    fn marked(&self) -> impl Iterator<Item = (Cell, f32)> + '_ {
        let columns = self.zones.columns.div_ceil(BLOCK);
        (0..).zip(&self.index).filter(|(_, slot)| **slot > 0).flat_map(move |(block, slot)| {
            let zone = move |within: u32| {
                [block % columns * BLOCK + within % BLOCK, block / columns * BLOCK + within / BLOCK]
            };
            (0..).map(zone).zip(self.blocks[*slot as usize - 1]).filter(|(_, weight)| *weight > 0.0)
        })
    }
}

/// Weights are held as at the start of the present half-life, so that they fade with no work.
#[derive(Debug, Clone, Default)]
pub(crate) struct RouteMemory {
    /// The time that searches see.
    pub(crate) as_of: WorldTime,
    pub(crate) notes: Vec<Note>,
    pub(crate) obstacles: Vec<Obstacle>,
    fields: BTreeMap<(u16, MapId), DangerField>,
}

impl RouteMemory {
    fn era(time: WorldTime, settings: &NavigationSettings) -> u64 {
        time.as_micros() / settings.memory_half_life.as_micros()
    }

    /// What a weight held now is worth at a time.
    pub(crate) fn fading(&self, time: WorldTime, settings: &NavigationSettings) -> f64 {
        let half_life = settings.memory_half_life.as_micros();
        let start = Self::era(self.as_of, settings) * half_life;
        libm::exp2((start as f64 - time.as_micros() as f64) / half_life as f64)
    }

    /// Fades the memory up to a time, and applies the notes that were waiting.
    pub(crate) fn settle<'a>(
        &mut self,
        now: WorldTime,
        settings: &NavigationSettings,
        frame: impl Fn(MapId) -> &'a Frame,
    ) {
        let halvings = Self::era(now, settings).saturating_sub(Self::era(self.as_of, settings));
        if halvings > 0 {
            let left = libm::exp2(-(halvings as f64)) as f32;
            for weight in self.fields.values_mut().flat_map(|field| field.blocks.as_flattened_mut())
            {
                *weight = if *weight * left < FAINTEST { 0.0 } else { *weight * left };
            }
        }
        if now > self.as_of {
            self.as_of = now;
            self.obstacles.retain(|obstacle| obstacle.until > now);
        }
        for position in 0..self.notes.len() {
            let (side, place, weight, when) = match self.notes[position] {
                Note::Obstacle(obstacle) => {
                    self.obstacles.push(obstacle);
                    continue;
                }
                Note::Harm { side, place, harm, when } => (side, place, harm.weight(), when),
                Note::Mark { side, place, weight, when } => (side, place, weight, when),
            };
            let weight = weight / self.fading(when.min(self.as_of), settings);
            let field = self
                .fields
                .entry((side, place.map))
                .or_insert_with(|| DangerField::new(frame(place.map)));
            let (zones, radius) = (field.zones, settings.memory_radius);
            for zone in zones.window(Shape::circle(place.point, radius).bounds()).cells() {
                let away = zones.bounds(zone).nearest(place.point).distance(place.point) / radius;
                if away < 1.0 {
                    *field.weight_mut(zone) += (weight * (1.0 - away * away)) as f32;
                }
            }
        }
        self.notes.clear();
    }

    /// Every marked square, with its weight as it is held.
    pub(crate) fn held(&self) -> impl Iterator<Item = Danger> + '_ {
        self.fields.iter().flat_map(|(&(side, map), field)| {
            let danger = move |(zone, weight)| Danger {
                side,
                map,
                bounds: field.zones.bounds(zone),
                weight,
            };
            field.marked().map(danger)
        })
    }

    /// Whether a side remembers any danger, or is about to.
    pub(crate) fn has_danger(&self, side: u16) -> bool {
        let is_ours = |note: &Note| matches!(*note, Note::Harm { side: of, .. } | Note::Mark { side: of, .. } if of == side);
        let ours = self.fields.range((side, MapId::FIRST)..).take_while(|((of, _), _)| *of == side);
        let mut weights = ours.flat_map(|(_, field)| field.blocks.as_flattened());
        self.notes.iter().any(is_ours) || weights.any(|weight| *weight > 0.0)
    }

    pub(crate) fn held_at(&self, side: u16, place: Place) -> f32 {
        let field = self.fields.get(&(side, place.map));
        field.and_then(|field| field.weight(field.zones.cell_at(place.point))).unwrap_or(0.0)
    }

    /// Takes back a square that [`held`](Self::held) gave, perhaps on a grid of another size.
    pub(crate) fn hold(&mut self, danger: Danger, frame: &Frame) {
        let field =
            self.fields.entry((danger.side, danger.map)).or_insert_with(|| DangerField::new(frame));
        let (centre, size) = (danger.bounds.centre(), danger.bounds.high - danger.bounds.low);
        let inner = size.min(Point::new(8.0, 8.0) * field.zones.cell) * 0.45;
        for zone in field.zones.window(Bounds::around(centre - inner, centre + inner)).cells() {
            let weight = field.weight_mut(zone);
            *weight = weight.max(danger.weight);
        }
    }

    /// The discs that stop a mover of this side and size on a map.
    pub(crate) fn marks(
        &self,
        side: u16,
        size: u8,
        map: MapId,
    ) -> impl Iterator<Item = Shape> + '_ {
        let stops = move |it: &&Obstacle| it.side == side && it.size <= size && it.place.map == map;
        self.obstacles.iter().filter(stops).map(|it| Shape::circle(it.place.point, it.radius))
    }

    /// What a side's searches on a map should keep away from. `obstructed` must be sorted.
    pub(crate) fn danger_overlay<'a>(
        &'a self,
        settings: &NavigationSettings,
        (request, map): (&Request, MapId),
        obstructed: &'a [Cell],
    ) -> DangerOverlay<'a> {
        let field =
            self.fields.get(&(request.side, map)).filter(|_| request.heeds_danger(settings));
        let fading = field.map_or(0.0, |_| self.fading(self.as_of, settings) as f32);
        let extra = if settings.memory == Memory::High || request.cautious { 4.0 } else { 2.0 };
        DangerOverlay { field, fading, extra, obstructed }
    }
}

#[derive(Debug)]
pub(crate) struct DangerOverlay<'a> {
    field: Option<&'a DangerField>,
    fading: f32,
    /// How many more times its cost the worst ground seems.
    extra: f32,
    obstructed: &'a [Cell],
}

impl DangerOverlay<'_> {
    /// Whether it leaves the whole map alone.
    pub(crate) fn is_empty(&self) -> bool {
        self.field.is_none() && self.obstructed.is_empty()
    }
}

impl Overlay for DangerOverlay<'_> {
    fn factor(&self, Patch { x, y }: Patch) -> f32 {
        if self.obstructed.binary_search(&[x, y]).is_ok() {
            return OBSTRUCTED;
        }
        let weight = self.field.and_then(|field| field.weight([x, y])).unwrap_or(0.0);
        1.0 + self.extra * (weight * self.fading).min(1.0)
    }

    fn is_clear(&self, low: Patch, high: Patch) -> bool {
        let corners = [[low.x, low.y], [high.x, low.y], [low.x, high.y], [high.x, high.y]];
        let from_low = &self.obstructed[self.obstructed.partition_point(|zone| zone[0] < low.x)..];
        self.field.is_none_or(|field| corners.iter().all(|zone| field.weight(*zone).is_none()))
            && !from_low
                .iter()
                .take_while(|zone| zone[0] <= high.x)
                .any(|zone| (low.y..=high.y).contains(&zone[1]))
    }
}

//! Spawn points, which make a patrol when a player first comes near.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{MapId, Place};

use crate::error::{check_distance, check_place};
use crate::{
    Error, Hindrance, Importance, Load, Notice, Observer, RetireReason, Spawner, Terms, World,
};

/// Points are indexed in strips this many metres high, each sorted from west to east.
const STRIP: f64 = 1024.0;

/// A group that a spawn point may pick.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Weighted {
    /// Your name for the group.
    pub template: String,
    /// How likely it is, against the others.
    pub weight: f64,
}

/// A spot that asks for one group, once, when an observer comes near and its pool has room.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SpawnPoint {
    /// Where.
    pub place: Place,
    /// The groups to pick from.
    pub templates: Vec<Weighted>,
    /// The terms of the group, whose radius and pool are the point's too.
    pub terms: Terms,
}

impl SpawnPoint {
    /// A point for a patrol of low importance, retired if a player reaches its empty spot.
    pub fn new<'a>(
        place: impl Into<Place>,
        templates: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Self {
        let weighted =
            |(template, weight): (&str, f64)| Weighted { template: template.into(), weight };
        let terms =
            Terms { importance: Importance::Low, retire_when_reached: true, ..Terms::default() };
        Self {
            place: place.into(),
            templates: templates.into_iter().map(weighted).collect(),
            terms,
        }
    }

    fn check(&self) -> Result<(), Error> {
        check_place("a spawn point's position", self.place)?;
        check_distance("a spawn point's radius", self.terms.radius)?;
        check_distance("a spawn point's release distance", self.terms.release_radius)?;
        let mut weights = self.templates.iter().map(|group| group.weight);
        if !weights.clone().all(|weight| (0.0..=1e12).contains(&weight)) {
            return Err(Error::invalid("a spawn point's weights", "must be from 0 to 1e12"));
        }
        if !weights.any(|weight| weight > 0.0) {
            return Err(Error::invalid("a spawn point", "needs a group with a weight above 0"));
        }
        Ok(())
    }
}

/// The map, the strip, the metre from the west, and the key.
type Cell = (MapId, i32, i32, u64);

fn cell(key: u64, place: Place) -> Cell {
    (place.map, (place.point.y / STRIP) as i32, place.point.x as i32, key)
}

#[derive(Debug, Default)]
pub(crate) struct Points {
    /// Each point, and whether it is spent.
    pub(crate) all: BTreeMap<u64, (SpawnPoint, bool)>,
    unspent: BTreeSet<Cell>,
    /// No point has a radius of its own beyond this.
    widest: f64,
}

impl Points {
    pub(crate) fn insert(&mut self, key: u64, point: SpawnPoint, spent: bool) -> Result<(), Error> {
        point.check()?;
        let spent = self.remove(key).unwrap_or(false) || spent;
        if !spent {
            self.unspent.insert(cell(key, point.place));
            self.widest = self.widest.max(point.terms.radius.unwrap_or(0.0));
        }
        self.all.insert(key, (point, spent));
        Ok(())
    }

    fn remove(&mut self, key: u64) -> Option<bool> {
        let (point, spent) = self.all.remove(&key)?;
        self.unspent.remove(&cell(key, point.place));
        Some(spent)
    }

    fn spend(&mut self, key: u64) -> Option<&SpawnPoint> {
        let (point, spent) = self.all.get_mut(&key)?;
        *spent = true;
        self.unspent.remove(&cell(key, point.place));
        Some(point)
    }

    /// Visits the unspent points in a square, and perhaps a few beyond it.
    fn around(&self, centre: Place, radius: f64, visit: &mut dyn FnMut(u64, &SpawnPoint)) {
        let corner = |key: u64, offset: f64| {
            cell(key, Place::new(centre.map, [centre.point.x + offset, centre.point.y + offset]))
        };
        let (first, last) = (corner(0, -radius), corner(u64::MAX, radius));
        let mut from = first;
        // Jumping to the next strip that has a point keeps a huge radius cheap.
        while from <= last
            && let Some(&(map, strip, ..)) = self.unspent.range(from..=last).next()
        {
            for (.., key) in
                self.unspent.range((map, strip, first.2, 0)..=(map, strip, last.2, last.3))
            {
                if let Some((point, _)) = self.all.get(key) {
                    visit(*key, point);
                }
            }
            from = (map, strip + 1, first.2, 0);
        }
    }
}

impl Spawner {
    /// Adds a spawn point under your key, or changes the one with that key. One that is spent stays
    /// spent, so setting the points again after a load brings no patrol back.
    pub fn set_spawn_point(&mut self, key: u64, point: SpawnPoint) -> Result<(), Error> {
        self.points.insert(key, point, false)
    }

    /// Removes a spawn point, but not the group that it made, and says whether there was one.
    pub fn remove_spawn_point(&mut self, key: u64) -> bool {
        self.points.remove(key).is_some()
    }

    /// Every spawn point in order of key, and whether it is spent.
    pub fn spawn_points(&self) -> impl Iterator<Item = (u64, &SpawnPoint, bool)> {
        self.points.all.iter().map(|(key, (point, spent))| (*key, point, *spent))
    }

    /// Spends the nearest point in reach. One a scan lets its group take up room before the next.
    pub(crate) fn wake_spawn_point(&mut self, observer: &Observer, world: &dyn World) {
        let usual = self.settings.radius_of(observer.kind);
        if self.points.unspent.is_empty() || usual == 0.0 {
            return;
        }
        let range = usual.max(self.points.widest);
        let mut nearest: Option<(f64, u64)> = None;
        let mut search = |from: Place, walked: f64| {
            if !(0.0..=range).contains(&walked) || check_place("", from).is_err() {
                return;
            }
            self.points.around(from, range - walked, &mut |key, point| {
                let distance = walked + from.distance(point.place);
                let pool = &self.pools[self.known_pool(point.terms.pool).index()];
                if distance <= point.terms.radius.unwrap_or(usual)
                    && pool.has_room(Load { groups: 1, members: 1 })
                    && nearest.is_none_or(|nearest| (distance, key) < nearest)
                {
                    nearest = Some((distance, key));
                }
            });
        };
        search(observer.pose.place, 0.0);
        world.exits(observer.pose.place, range, &mut search);
        let Some((_, key)) = nearest else { return };
        let Some(SpawnPoint { place, templates, terms }) = self.points.spend(key) else { return };
        let picked = self.chance.subject(key).weighted(templates.iter().map(|it| it.weight));
        if let Some(Weighted { template, .. }) = picked.and_then(|at| templates.get(at)) {
            let (template, place, terms) = (template.clone(), *place, *terms);
            self.notices.push_back(Notice::Create { point: key, template, place, terms });
        }
    }

    /// A player has walked up to a set. If there is nothing to see, the area counts as cleared.
    pub(crate) fn retire_if_reached(&mut self, slot: usize, world: &dyn World) {
        let set = &mut self.sets[slot];
        if !set.terms.retire_when_reached
            || set.retired
            || set.stage.is_admitted()
            || set.is_forced()
        {
            return;
        }
        let mut essential = false;
        world.bodies(set.id, &mut |id| essential |= world.body(id).is_some_and(|b| b.essential));
        if !essential {
            (set.retired, set.hindrance) = (true, Some(Hindrance::Retired));
            let reason = RetireReason::Reached;
            self.notices.push_back(Notice::Retire { set: set.id, body: None, reason });
            self.sets.touch(slot);
        }
    }
}

//! Spawn points, which make a patrol when a player first comes near.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{MapId, Place};

use crate::error::{check_distance, check_place};
use crate::{Error, Importance, Terms};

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
///
/// ```
/// use alife_spawn::*;
///
/// let mut spawner = Spawner::new(SpawnSettings::ambient(), 0)?;
/// spawner.set_spawn_point(1, SpawnPoint::new([200.0, 0.0], [("rifles", 3.0), ("scouts", 1.0)]))?;
/// spawner.observe(Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [0.0, 0.0]))?;
/// spawner.advance(Span::from_millis(25), &SimpleWorld::new());
/// assert!(matches!(spawner.poll_notice(), Some(Notice::Create { point: 1, .. })));
/// # Ok::<(), Error>(())
/// ```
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
type IndexKey = (MapId, i32, i32, u64);

fn cell(key: u64, place: Place) -> IndexKey {
    (place.map, (place.point.y / STRIP) as i32, place.point.x as i32, key)
}

#[derive(Debug, Default)]
pub(crate) struct SpawnPoints {
    /// Each point, and whether it is spent.
    pub(crate) all: BTreeMap<u64, (SpawnPoint, bool)>,
    pub(crate) unspent: BTreeSet<IndexKey>,
    /// No point has a radius of its own beyond this.
    pub(crate) widest: f64,
}

impl SpawnPoints {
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

    pub(crate) fn remove(&mut self, key: u64) -> Option<bool> {
        let (point, spent) = self.all.remove(&key)?;
        self.unspent.remove(&cell(key, point.place));
        Some(spent)
    }

    pub(crate) fn spend(&mut self, key: u64) -> Option<&SpawnPoint> {
        let (point, spent) = self.all.get_mut(&key)?;
        *spent = true;
        self.unspent.remove(&cell(key, point.place));
        Some(point)
    }

    /// Visits the unspent points in a square, and perhaps a few beyond it.
    pub(crate) fn around(
        &self,
        centre: Place,
        radius: f64,
        visit: &mut dyn FnMut(u64, &SpawnPoint),
    ) {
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

//! A ready-made world, for using the spawner alone.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_core::Place;

use crate::{BodyFacts, BodyId, SetFacts, SetId, SetKind, Terms, World};

/// A group on foot, or a vehicle and all aboard.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SimpleSet {
    /// Where it is. Every body spawns here.
    pub place: Place,
    /// Sets of different sides are enemies.
    pub side: u32,
    /// The terms on which it spawns.
    pub terms: Terms,
    /// Whether it is in the air. With a vehicle, that makes it an airborne aircraft.
    pub airborne: bool,
    /// Whether it is anti-air that can fire.
    pub anti_air: bool,
    /// Whether it is fighting.
    pub alert: bool,
    /// Whether the host holds it active.
    pub active: bool,
    vehicle: Option<BodyId>,
    members: Vec<BodyId>,
}

impl SimpleSet {
    /// A group on foot.
    pub fn on_foot(place: impl Into<Place>, members: impl IntoIterator<Item = u64>) -> Self {
        Self {
            place: place.into(),
            side: 0,
            terms: Terms::default(),
            airborne: false,
            anti_air: false,
            alert: false,
            active: false,
            vehicle: None,
            members: members.into_iter().map(BodyId).collect(),
        }
    }

    /// A vehicle and those aboard, if there are any.
    pub fn mounted(
        place: impl Into<Place>,
        vehicle: u64,
        members: impl IntoIterator<Item = u64>,
    ) -> Self {
        Self { vehicle: Some(BodyId(vehicle)), ..Self::on_foot(place, members) }
    }

    /// Its bodies, the vehicle first.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.vehicle.iter().chain(&self.members).copied()
    }

    fn is(&self, kind: SetKind) -> bool {
        match kind {
            SetKind::Any => true,
            SetKind::Vehicle => self.vehicle.is_some(),
            SetKind::AntiAir => self.anti_air,
            SetKind::AirborneAircraft => self.vehicle.is_some() && self.airborne,
            SetKind::OwnRadius => self.terms.radius.is_some(),
        }
    }
}

/// A [`World`] that holds its sets in a map and looks through all of them in each search, which
/// suits a few thousand. Tell the spawner of each set that you change.
///
/// ```
/// use alife_spawn::*;
///
/// let mut world = SimpleWorld::new();
/// world.insert(SetId(1), SimpleSet::on_foot([100.0, 0.0], [11, 12]));
/// world.remove_body(BodyId(12));
/// assert_eq!(world.set(SetId(1)).map(|facts| facts.members), Some(1));
/// ```
#[derive(Debug, Clone, Default)]
pub struct SimpleWorld {
    sets: BTreeMap<SetId, SimpleSet>,
    /// Each body's set, and whether it has been spawned.
    bodies: BTreeMap<BodyId, (SetId, bool)>,
}

impl SimpleWorld {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a set, or replaces the one with that id. A body that another set had moves to this one,
    /// and a set left with none is gone.
    pub fn insert(&mut self, id: SetId, set: SimpleSet) {
        let spawned = |body: BodyId| (body, self.bodies.get(&body).is_some_and(|known| known.1));
        let bodies: Vec<_> = set.bodies().map(spawned).collect();
        self.remove(id);
        for (body, _) in &bodies {
            self.remove_body(*body);
        }
        self.bodies.extend(bodies.into_iter().map(|(body, spawned)| (body, (id, spawned))));
        self.sets.insert(id, set);
    }

    /// Removes a set and its bodies.
    pub fn remove(&mut self, id: SetId) -> Option<SimpleSet> {
        let set = self.sets.remove(&id)?;
        for body in set.bodies() {
            self.bodies.remove(&body);
        }
        Some(set)
    }

    /// Removes a body, and its set if it was the last. Gives the set that it was in.
    pub fn remove_body(&mut self, body: BodyId) -> Option<SetId> {
        let (id, _) = self.bodies.remove(&body)?;
        let set = self.sets.get_mut(&id)?;
        set.vehicle.take_if(|vehicle| *vehicle == body);
        set.members.retain(|member| *member != body);
        if set.bodies().next().is_none() {
            self.sets.remove(&id);
        }
        Some(id)
    }

    /// Records that a body has appeared, so that its next spawn is not flagged as the first.
    pub fn mark_spawned(&mut self, body: BodyId) {
        if let Some((_, spawned)) = self.bodies.get_mut(&body) {
            *spawned = true;
        }
    }

    /// A set.
    pub fn get(&self, id: SetId) -> Option<&SimpleSet> {
        self.sets.get(&id)
    }

    /// A set, to move it or change its terms. To change its bodies, [`insert`](Self::insert) it.
    pub fn get_mut(&mut self, id: SetId) -> Option<&mut SimpleSet> {
        self.sets.get_mut(&id)
    }

    /// Every set, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (SetId, &SimpleSet)> {
        self.sets.iter().map(|(id, set)| (*id, set))
    }
}

impl World for SimpleWorld {
    fn near(&self, from: Place, radius: f64, kind: SetKind, visit: &mut dyn FnMut(SetId, f64)) {
        for (id, set) in self.iter().filter(|(_, set)| set.is(kind)) {
            let distance = from.distance(set.place);
            if distance <= radius {
                visit(id, distance);
            }
        }
    }

    fn set(&self, id: SetId) -> Option<SetFacts> {
        let set = self.get(id)?;
        let members = set.members.len() as u32;
        Some(SetFacts {
            vehicle: set.vehicle.is_some(),
            airborne: set.airborne,
            alert: set.alert,
            active: set.active,
            terms: set.terms,
            ..SetFacts::new(set.place, members.min(1), members)
        })
    }

    fn bodies(&self, set: SetId, visit: &mut dyn FnMut(BodyId)) {
        self.get(set).into_iter().flat_map(SimpleSet::bodies).for_each(visit);
    }

    fn body(&self, body: BodyId) -> Option<BodyFacts> {
        let (id, spawned) = *self.bodies.get(&body)?;
        let set = self.get(id)?;
        Some(BodyFacts {
            vehicle: set.vehicle == Some(body),
            aboard: set.vehicle.filter(|vehicle| *vehicle != body),
            first: !spawned,
            ..BodyFacts::new(id, Some(set.place.into()))
        })
    }

    fn everywhere(&self, kind: SetKind, visit: &mut dyn FnMut(SetId)) {
        self.iter().filter(|(_, set)| set.is(kind)).for_each(|(id, _)| visit(id));
    }

    fn is_hostile(&self, set: SetId, target: SetId) -> bool {
        self.get(set).zip(self.get(target)).is_some_and(|(set, target)| set.side != target.side)
    }

    fn has_enemy_within(&self, set: SetId, radius: f64) -> bool {
        let Some(set) = self.get(set) else { return false };
        let mut enemies = self.sets.values().filter(|other| other.side != set.side);
        enemies.any(|enemy| !enemy.members.is_empty() && set.place.distance(enemy.place) <= radius)
    }

    fn widest_own_radius(&self) -> f64 {
        self.sets.values().filter_map(|set| set.terms.radius).fold(0.0, f64::max)
    }
}

//! The resource that holds the runtime.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use alife_runtime::{
    Axes, Body, Convention, Coordinates, Error, MapId, Place, PlayerId, Pose, Runtime,
};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use crate::observer_state::ObserverState;
use crate::placement;
use crate::route::Routes;

/// The living world. It dereferences to its [`Runtime`], for orders, questions, settings and saves.
///
/// Insert it whenever the world is ready. When it is replaced or removed, or
/// [loads](Runtime::load) a save, every [`AlifeBody`](crate::AlifeBody) is despawned and nothing is
/// reported of that.
///
/// Leave [`advance`](Runtime::advance), [`poll_request`](Runtime::poll_request) and
/// [`poll_event`](Runtime::poll_event) to the plugin.
///
/// ```
/// use bevy_alife::prelude::*;
///
/// let plain = Runtime::builder().map("plain", Map::open(2000.0, 2000.0));
/// let mut alife = Alife::new(plain.side(SideDefinition::new("blue")).build()?);
/// let squad = alife.edit().add_group(NewGroup::new("rifle-squad", "blue", [300.0, 100.0]))?;
/// let place = alife.world().place_of(squad).unwrap();
/// assert_eq!(alife.transform(place)?.translation.to_array(), [300.0, 0.0, -100.0]);
/// # Ok::<(), bevy_alife::runtime::Error>(())
/// ```
#[derive(Resource, Debug)]
pub struct Alife {
    pub(crate) runtime: Runtime,
    pub(crate) coordinates: Coordinates,
    above_ground: bool,
    pub(crate) inspects_vehicles: bool,
    /// The entity of each real body, and of each corpse that is still there.
    pub(crate) entities: BTreeMap<Body, Entity>,
    pub(crate) adoptions: Vec<(Entity, Body)>,
    pub(crate) observer_states: BTreeMap<Entity, ObserverState>,
    pub(crate) routes: Routes,
    /// The runtime's count of loads, and the game's generation, when the entities were made.
    pub(crate) loads: Option<u64>,
    pub(crate) generation: u64,
}

impl Alife {
    /// Lays the world out in metres, with +X east, −Z north and +Y up, and each map's south-west
    /// corner at the origin.
    pub fn new(runtime: Runtime) -> Self {
        let axes = Axes::new(Convention::YUpRightHanded);
        Self {
            coordinates: Coordinates::new(axes, runtime.navigation()),
            runtime,
            above_ground: false,
            inspects_vehicles: false,
            entities: BTreeMap::new(),
            adoptions: Vec::new(),
            observer_states: BTreeMap::new(),
            routes: Routes::default(),
            loads: None,
            generation: 0,
        }
    }

    /// Lays every map on other axes, or with another origin or unit. For a 2D game, take
    /// [`Convention::ZUp`]. An entity with no rotation always faces north.
    #[must_use]
    pub fn with_axes(mut self, axes: Axes) -> Self {
        self.coordinates = Coordinates::new(axes, self.runtime.navigation());
        if self.above_ground { self.above_ground() } else { self }
    }

    /// Counts the upward coordinate from the ground, for a game whose ground is not the map's.
    #[must_use]
    pub fn above_ground(self) -> Self {
        Self { coordinates: self.coordinates.above_ground(), above_ground: true, ..self }
    }

    /// Passes [`Request::Inspect`](alife_runtime::Request::Inspect) on to the game, whose physics
    /// can say how a new vehicle came to rest. Otherwise every vehicle is taken to be fine.
    #[must_use]
    pub fn with_inspections(self) -> Self {
        Self { inspects_vehicles: true, ..self }
    }

    /// Says where a map's south-west corner is from now on, at height zero. Move the entities that
    /// are on it in the same frame.
    pub fn set_origin(&mut self, map: MapId, origin: Vec3) -> Result<(), Error> {
        self.routes = Routes::default();
        self.coordinates.set_origin(map, origin.as_dvec3().to_array())
    }

    /// The place on a map at a position of the game's.
    pub fn place(&self, map: MapId, position: Vec3) -> Result<Place, Error> {
        Ok(self.pose(map, Transform::from_translation(position))?.place)
    }

    /// The pose on a map at a transform in world space.
    pub fn pose(&self, map: MapId, transform: Transform) -> Result<Pose, Error> {
        let pose = placement::to_map(&self.coordinates, map, transform)?;
        self.runtime.world().check_pose(pose)?;
        Ok(pose)
    }

    /// The transform in world space for a pose, or for the ground at a place.
    pub fn transform(&self, pose: impl Into<Pose>) -> Result<Transform, Error> {
        placement::to_host(&self.coordinates, pose.into())
    }

    /// The entity of a real member or vehicle, or of its remains.
    pub fn entity(&self, body: impl Into<Body>) -> Option<Entity> {
        self.entities.get(&body.into()).copied().filter(|_| !self.is_stale())
    }

    /// The player whom an [observer](crate::AlifeObserver::player) stands for, once the plugin has
    /// seen it.
    pub fn player(&self, observer: Entity) -> Option<PlayerId> {
        self.observer_states.get(&observer).filter(|_| !self.is_stale())?.player()
    }

    /// Whether the entities are still those of another world, or of this one before a load.
    pub(crate) fn is_stale(&self) -> bool {
        self.loads != Some(self.load_count())
    }

    /// Makes an entity of the game's the body that [`hand_over`](Runtime::hand_over) named. When the
    /// plugin next runs, it gets those of a body's components that it lacks.
    pub fn adopt(&mut self, entity: Entity, body: impl Into<Body>) -> Result<(), Error> {
        let body = body.into();
        let is_free =
            self.entity(body).is_none() && self.adoptions.iter().all(|&(_, other)| other != body);
        self.runtime.incarnation(body).filter(|_| is_free).ok_or(Error::NotRecognised(body))?;
        self.adoptions.push((entity, body));
        Ok(())
    }
}

impl Deref for Alife {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.runtime
    }
}

impl DerefMut for Alife {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.runtime
    }
}

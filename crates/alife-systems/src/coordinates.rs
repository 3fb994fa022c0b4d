//! A host's coordinates on every map, with the height of the ground.

use std::sync::Arc;

use alife_core::{Axes, MapId, Place, Pose};
use alife_navigation::Navigation;
use alife_terrain::Terrain;

use crate::error::Error;

/// Turns a host's positions into poses, and back.
///
/// Each map has its own origin. The host's upward coordinate is absolute, unless
/// [`above_ground`](Self::above_ground) says otherwise. Headings are left to [`Axes`].
#[derive(Debug, Clone)]
pub struct Coordinates {
    axes: Axes,
    /// Each map's axes, and its terrain if heights are to be measured from that.
    maps: Vec<(Axes, Option<Arc<Terrain>>)>,
}

impl Coordinates {
    /// Lays every map on the same axes.
    pub fn new(axes: Axes, navigation: &Navigation) -> Self {
        Self { axes, maps: navigation.maps().map(|map| (axes, map.terrain().cloned())).collect() }
    }

    /// Counts the upward coordinate from the ground, for a host whose ground is not the map's.
    #[must_use]
    pub fn above_ground(mut self) -> Self {
        self.maps.iter_mut().for_each(|(_, ground)| *ground = None);
        self
    }

    /// The axes that it was made with, for lengths, velocities and headings.
    pub fn axes(&self) -> Axes {
        self.axes
    }

    /// Says where a map's south-west corner is from now on, at height zero.
    pub fn set_origin(&mut self, map: MapId, origin: [f64; 3]) -> Result<(), Error> {
        self.map(map)?;
        self.maps[map.index()].0 =
            self.axes.with_origin(origin).map_err(|_| not_finite("an origin"))?;
        Ok(())
    }

    /// The pose, facing north, at a host's position.
    pub fn to_map(&self, map: MapId, position: [f64; 3]) -> Result<Pose, Error> {
        let (axes, ground) = self.map(map)?;
        if !position.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(not_finite("a position"));
        }
        let (point, elevation) = axes.to_map(position);
        let surface = ground.as_ref().map_or(0.0, |terrain| terrain.surface(point));
        // The host's ground is finer than the map's, so feet are often a little under it.
        Ok(Pose::new(Place::new(map, point), (elevation - surface).max(0.0), 0.0))
    }

    /// The host's position for a pose, or for the ground at a place.
    pub fn to_host(&self, pose: impl Into<Pose>) -> Result<[f64; 3], Error> {
        let Pose { place, height, .. } = pose.into();
        let (axes, ground) = self.map(place.map)?;
        let surface = ground.as_ref().map_or(0.0, |terrain| terrain.surface(place.point));
        Ok(axes.to_host(place.point, surface + height))
    }

    fn map(&self, map: MapId) -> Result<&(Axes, Option<Arc<Terrain>>), Error> {
        Ok(self.maps.get(map.index()).ok_or(alife_world::Error::UnknownMap(map))?)
    }
}

fn not_finite(what: &str) -> Error {
    alife_world::Error::invalid(what, "must be finite").into()
}

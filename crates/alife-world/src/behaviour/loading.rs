//! What a behaviour is told of a load.

use alife_core::HostTime;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::merge::MapChanges;
use crate::record::Remap;
use crate::{Error, Place, SideId, World};

/// The load that a behaviour takes part in.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Loading<'a> {
    /// The loaded world.
    pub world: &'a World,
    /// What became of the names that are no longer defined.
    pub remap: &'a Remap,
    /// Whether it is an exact resume. If not, the content may have changed, the behaviour's last
    /// commands were never applied, and it will not see the events since its last tick.
    pub resumed: bool,
    /// Whether the behaviour is to keep its present settings.
    pub keep_settings: bool,
    /// What became of the save's maps. With none, each has kept its id.
    pub maps: Option<&'a MapChanges>,
    /// The loaded world's seed.
    pub seed: u64,
    /// The host's clock in the save.
    pub host_time: HostTime,
}

impl<'a> Loading<'a> {
    /// A restart, under the saved settings.
    pub fn restart(world: &'a World, remap: &'a Remap) -> Self {
        Self {
            world,
            remap,
            resumed: false,
            keep_settings: false,
            maps: None,
            seed: 0,
            host_time: HostTime::ZERO,
        }
    }

    /// An exact resume, under the saved settings.
    pub fn resume(world: &'a World) -> Self {
        static NOTHING: Remap = Remap::NOTHING;
        Self { resumed: true, ..Self::restart(world, &NOTHING) }
    }

    /// What a saved side or faction is now called, if it is still defined.
    pub fn faction<'b>(&'b self, saved: &'b str) -> Option<&'b str> {
        self.remap.resolve(saved, |name| self.world.factions().iter().any(|it| it.name == name))
    }

    /// What a saved template is now called, if it is still defined.
    pub fn template<'b>(&'b self, saved: &'b str) -> Option<&'b str> {
        self.remap.resolve(saved, |name| self.world.template_mode(name).is_ok())
    }

    /// Where a saved place now is, unless its map is gone. A map's id changes when maps are inserted
    /// before it or reordered, so pass every place in your section through this.
    pub fn place(&self, saved: Place) -> Option<Place> {
        let present = self.maps.and_then(|maps| maps.ids.get(saved.map.index()).copied());
        Some(Place { map: present.unwrap_or(Some(saved.map))?, ..saved })
    }

    /// The same for every place in a value, however deep it lies. The error names the maps that it
    /// uses and that are gone.
    pub fn places_in<T: Serialize + DeserializeOwned>(&self, saved: T) -> Result<T, Error> {
        match self.maps.filter(|maps| maps.is_renumbered()) {
            Some(maps) => maps.renumbered(&saved),
            None => Ok(saved),
        }
    }

    /// The side that a saved one now is, if it is still defined.
    pub fn side(&self, saved: &str) -> Option<SideId> {
        let name = self.remap.resolve(saved, |name| self.world.side_named(name).is_ok())?;
        self.world.side_named(name).ok()
    }
}

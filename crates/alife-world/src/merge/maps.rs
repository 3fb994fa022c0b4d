//! Maps that were inserted, reordered, removed or changed since a save.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::renumber::Renumbering;
use super::report::{EditKind, EditReport};
use crate::record::{DurableRecord, Remap};
use crate::{Error, MapId, World};

/// What became of a save's maps.
#[derive(Debug, Clone)]
pub struct MapChanges {
    names: Vec<String>,
    /// The present id of each saved map, unless it is gone.
    pub ids: Vec<Option<MapId>>,
    /// The present ids of those whose ground is not what it was.
    pub changed: Vec<MapId>,
}

impl MapChanges {
    /// Matches a record's maps to a world's by name. `saved` and `present` are the fingerprints of
    /// their ground, in order of id.
    pub fn find(
        record: &DurableRecord,
        saved: &[u64],
        world: &World,
        present: &[u64],
        remap: &Remap,
    ) -> Self {
        let names = record.maps();
        let id_of = |name: &String| {
            let name = remap.resolve(name, |name| world.map_named(name).is_ok())?;
            world.map_named(name).ok()
        };
        let ids: Vec<_> = names.iter().map(id_of).collect();
        let changed = ids.iter().zip(saved).filter_map(|(id, fingerprint)| {
            id.filter(|id| present.get(id.index()) != Some(fingerprint))
        });
        Self { names: names.to_vec(), changed: changed.collect(), ids }
    }

    /// Whether any saved map has another id now, or none.
    pub fn is_renumbered(&self) -> bool {
        self.ids.iter().enumerate().any(|(saved, id)| id.map(MapId::index) != Some(saved))
    }

    /// Gives every place in some saved data the id that its map has in `world`. `record` finds the
    /// world's own record in that data. The error lists the maps that are in use and gone.
    pub fn renumber<T: Serialize + DeserializeOwned>(
        &self,
        saved: &mut T,
        record: impl FnOnce(&mut T) -> &mut DurableRecord,
        world: &World,
    ) -> Result<(), Error> {
        *saved = self.renumbered(saved)?;
        record(saved).adopt_maps(world);
        Ok(())
    }

    pub(crate) fn renumbered<T: Serialize + DeserializeOwned>(
        &self,
        saved: &T,
    ) -> Result<T, Error> {
        Renumbering { maps: &self.ids, sides: None }.apply(saved).map_err(|unresolved| {
            let names = unresolved.maps.iter().filter_map(|position| self.names.get(*position));
            let missing: Vec<_> = names.map(|name| format!("map `{name}`")).collect();
            if missing.is_empty() {
                Error::Inconsistent("it uses a map that it does not name".into())
            } else {
                Error::MissingContent(missing)
            }
        })
    }

    /// Tells of each map whose id has changed, since a host may have stored the old one.
    pub fn report(&self, report: &mut EditReport) {
        for ((name, id), saved) in self.names.iter().zip(&self.ids).zip(1usize..) {
            match id {
                Some(id) if usize::from(id.get()) == saved => {}
                Some(id) => {
                    let detail = format!("its id was {saved}, and is now {id}");
                    report.note_applied(EditKind::Map, name, detail);
                }
                None => report.note_applied(EditKind::Map, name, "it was empty, and is removed"),
            }
        }
    }
}

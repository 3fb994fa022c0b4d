//! Events that were saved unread, under the present numbers of maps, sides and content.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::maps::MapChanges;
use super::renumber::Renumbering;
use crate::event::ContentFields;
use crate::record::{DurableRecord, Remap};
use crate::{Event, MapId, SideId, UnitKind, World};

/// How to read the events that were saved beside a record.
#[derive(Debug)]
pub struct EventTranslation {
    // Each list gives the present id or position by the saved position, or none for what is gone.
    maps: Vec<Option<MapId>>,
    sides: Vec<Option<SideId>>,
    classes: Vec<Option<usize>>,
    vehicles: Vec<Option<usize>>,
}

impl EventTranslation {
    /// For a record that has been loaded as `world`.
    pub fn new(saved: &DurableRecord, world: &World, maps: &MapChanges, remap: &Remap) -> Self {
        let side = |name: &String| {
            world.side_named(remap.resolve(name, |name| world.side_named(name).is_ok())?).ok()
        };
        let classes = world.classes().iter().map(|class| class.name.as_str());
        let vehicles = world.vehicle_kinds().iter().map(|kind| kind.name.as_str());
        Self {
            maps: maps.ids.clone(),
            sides: saved.sides().iter().map(side).collect(),
            classes: present_positions(saved.classes(), classes, remap),
            vehicles: present_positions(saved.vehicle_kinds(), vehicles, remap),
        }
    }

    /// Whether any saved map or side has another id now, or none.
    pub fn has_new_ids(&self) -> bool {
        let maps = self.maps.iter().map(|id| id.map(MapId::index));
        let sides = self.sides.iter().map(|id| id.map(SideId::index));
        maps.enumerate().chain(sides.enumerate()).any(|(saved, present)| present != Some(saved))
    }

    /// A copy of any value with the present ids of its maps and sides, unless one of them is gone.
    pub fn renumber<T: Serialize + DeserializeOwned>(&self, value: &T) -> Option<T> {
        Renumbering { maps: &self.maps, sides: Some(&self.sides) }.apply(value).ok()
    }

    /// What a saved event of the world is now, unless it names something that is gone.
    pub fn event(&self, saved: &Event) -> Option<Event> {
        let mut event = self.renumber(saved)?;
        let ContentFields { class, vehicle_kind, killer_kind } = event.content_fields();
        if let Some(killer_kind) = killer_kind {
            // The death still happened, even if its killer's kind is no longer defined.
            *killer_kind = killer_kind.and_then(|kind| self.present_kind(kind));
        }
        if let Some(class) = class {
            *class = (*self.classes.get(*class)?)?;
        }
        if let Some(kind) = vehicle_kind {
            *kind = (*self.vehicles.get(*kind)?)?;
        }
        Some(event)
    }

    fn present_kind(&self, saved: UnitKind) -> Option<UnitKind> {
        let present = |positions: &[Option<usize>], saved: u16| {
            u16::try_from((*positions.get(usize::from(saved))?)?).ok()
        };
        match saved {
            UnitKind::Class(class) => present(&self.classes, class).map(UnitKind::Class),
            UnitKind::Vehicle(kind) => present(&self.vehicles, kind).map(UnitKind::Vehicle),
        }
    }
}

/// The position of each saved name among the present ones.
fn present_positions<'a>(
    saved: &[String],
    present: impl Iterator<Item = &'a str>,
    remap: &Remap,
) -> Vec<Option<usize>> {
    let present: BTreeMap<&str, usize> = present.zip(0..).collect();
    let position = |name: &String| {
        let name = remap.resolve(name, |name| present.contains_key(name))?;
        present.get(name).copied()
    };
    saved.iter().map(position).collect()
}

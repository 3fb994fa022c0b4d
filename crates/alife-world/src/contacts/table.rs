//! Every side's contacts, found by target, by place, by spotter and by when each is next reviewed.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::fmt;

use alife_core::{GroupId, MapId, Place, WorldTime};
use alife_spatial::{Grid, Handle};

use super::contact::Contact;
use crate::content::MapDefinition;
use crate::entity::{Entity, SideId, Sides};
use crate::geometry::{grid_for, grid_point, remove_from_grid};
use crate::storage::HashTable;

/// A contact's target, and the side that holds it.
pub(crate) type ContactKey = (Entity, SideId);

/// More than the rounding of a spatial index, in metres.
const ROUNDING: f64 = 2.0;

#[derive(Debug, Clone)]
pub(crate) struct ContactRow {
    pub(crate) holder: SideId,
    pub(crate) contact: Contact,
    /// The holder's own group that has it in sight.
    pub(crate) spotter: Option<GroupId>,
    /// When it is next checked for having faded or been cleared, unless it is in sight.
    pub(crate) review: Option<WorldTime>,
    handle: Option<Handle>,
}

#[derive(Clone, Default)]
pub(crate) struct ContactTable {
    rows: Vec<Option<ContactRow>>,
    free: Vec<u32>,
    slots: HashTable<ContactKey, u32>,
    /// The same again, for listing.
    in_order: BTreeMap<ContactKey, u32>,
    by_spotter: HashTable<GroupId, BTreeSet<ContactKey>>,
    reviews: BTreeSet<(WorldTime, ContactKey)>,
    grids: BTreeMap<MapId, Grid>,
}

impl fmt::Debug for ContactTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl ContactTable {
    fn row(&self, slot: u32) -> Option<&ContactRow> {
        self.rows[slot as usize].as_ref()
    }

    pub(crate) fn get(&self, key: ContactKey) -> Option<&ContactRow> {
        self.row(*self.slots.get(&key)?)
    }

    /// Every contact, by target and then by holder.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &ContactRow> {
        self.in_order.values().filter_map(|slot| self.row(*slot))
    }

    /// The same, from a target on.
    pub(crate) fn iter_from(&self, first: Entity) -> impl Iterator<Item = &ContactRow> {
        self.in_order.range((first, SideId::default())..).filter_map(|(_, slot)| self.row(*slot))
    }

    /// Every side's contact on a target.
    pub(crate) fn on(&self, target: Entity) -> impl Iterator<Item = &ContactRow> {
        self.iter_from(target).take_while(move |row| row.contact.target == target)
    }

    /// The targets that a group is the spotter of.
    pub(crate) fn spotted_by(&self, group: GroupId) -> impl Iterator<Item = Entity> {
        self.by_spotter.get(&group).into_iter().flatten().map(|(target, _)| *target)
    }

    /// The contact whose review is the most overdue.
    pub(crate) fn due_for_review(&self, now: WorldTime) -> Option<ContactKey> {
        self.reviews.first().filter(|(time, _)| *time <= now).map(|(_, key)| *key)
    }

    /// Adds a contact, in place of any that the holder has on the same target. Its place must be on
    /// one of the maps.
    pub(crate) fn insert(
        &mut self,
        maps: &[MapDefinition],
        holder: SideId,
        contact: Contact,
        spotter: Option<GroupId>,
        review: Option<WorldTime>,
    ) {
        let (key, Place { map, point }) = ((contact.target, holder), contact.place);
        let slot = *self.slots.entry(key).or_insert_with(|| {
            let slot = self.free.pop().unwrap_or_else(|| {
                self.rows.push(None);
                self.rows.len() as u32 - 1
            });
            self.in_order.insert(key, slot);
            slot
        });
        // Most changes only move a contact that is in sight, which leaves the lists as they are.
        if let Some(row) = &mut self.rows[slot as usize]
            && (row.spotter, row.review, row.contact.place.map) == (spotter, review, map)
            && let Some((grid, handle)) = self.grids.get_mut(&map).zip(row.handle)
            && grid.move_to(handle, grid_point(point)).is_ok()
        {
            row.contact = contact;
            return;
        }
        self.empty(slot);
        if !self.grids.contains_key(&map) {
            self.grids.extend(grid_for(&maps[map.index()], 1024.0, 256.0).map(|it| (map, it)));
        }
        let insert =
            |grid: &mut Grid| grid.insert(grid_point(point), Sides::from(holder).0, slot).ok();
        let handle = self.grids.get_mut(&map).and_then(insert);
        if let Some(spotter) = spotter {
            self.by_spotter.entry(spotter).or_default().insert(key);
        }
        self.reviews.extend(review.map(|time| (time, key)));
        self.rows[slot as usize] = Some(ContactRow { holder, contact, spotter, review, handle });
    }

    pub(crate) fn remove(&mut self, key: ContactKey) -> Option<Contact> {
        let slot = self.slots.remove(&key)?;
        self.in_order.remove(&key);
        self.free.push(slot);
        self.empty(slot)
    }

    /// Takes the contact out of a slot, and off the lists of places, reviews and spotters.
    fn empty(&mut self, slot: u32) -> Option<Contact> {
        let mut row = self.rows[slot as usize].take()?;
        let key = (row.contact.target, row.holder);
        if let Some(grid) = self.grids.get_mut(&row.contact.place.map) {
            remove_from_grid(grid, &mut row.handle);
        }
        if let Some(time) = row.review {
            self.reviews.remove(&(time, key));
        }
        if let Some(spotter) = row.spotter
            && let Some(spotted) = self.by_spotter.get_mut(&spotter)
            && spotted.remove(&key)
            && spotted.is_empty()
        {
            self.by_spotter.remove(&spotter);
        }
        Some(row.contact)
    }

    /// Puts off the review of a contact that is out of sight.
    pub(crate) fn review_at(&mut self, key: ContactKey, time: WorldTime) {
        let row = self.slots.get(&key).and_then(|slot| self.rows[*slot as usize].as_mut());
        if let Some(before) = row.and_then(|row| row.review.replace(time)) {
            self.reviews.remove(&(before, key));
            self.reviews.insert((time, key));
        }
    }

    /// Visits a side's contacts whose places are within a radius, with their distances, in no
    /// fixed order.
    pub(crate) fn for_each_within<'a>(
        &'a self,
        holder: SideId,
        centre: Place,
        radius: f64,
        mut visit: impl FnMut(&'a Contact, f64),
    ) {
        let Some(grid) = self.grids.get(&centre.map) else { return };
        let (at, wider) = (grid_point(centre.point), (radius + ROUNDING) as f32);
        grid.for_each_within(at, wider, Sides::from(holder).0, |slot| {
            let Some(ContactRow { contact, .. }) = self.row(slot) else { return };
            let distance = contact.place.distance(centre);
            if distance <= radius {
                visit(contact, distance);
            }
        });
    }
}

//! Sites: places that matter, with an owner.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use alife_core::{MapId, Place, SiteId, WorldTime};
use alife_spatial::{Grid, Handle};

use crate::content::{Catalogue, MapDefinition, SiteDefinition};
use crate::entity::SideId;
use crate::error::{Error, check_metres};
use crate::geometry::{blank_place, grid_for, grid_point, remove_from_grid};
use crate::inhabitants::Inhabitants;
use crate::storage::{Key, Table, row};

pub(crate) type SiteKey = Key<SiteRow>;

#[derive(Debug, Clone)]
pub(crate) struct SiteRow {
    pub(crate) name: String,
    pub(crate) kind: String,
    pub(crate) place: Place,
    pub(crate) radius: f64,
    pub(crate) owner: Option<SideId>,
    pub(crate) owned_since: WorldTime,
    /// Whether it came from the definition, rather than from a command.
    pub(crate) defined: bool,
    pub(crate) handle: Option<Handle>,
}
row!(SiteRow, SiteId, "sites");

impl Default for SiteRow {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: String::new(),
            place: blank_place(),
            radius: 0.0,
            owner: None,
            owned_since: WorldTime::ZERO,
            defined: false,
            handle: None,
        }
    }
}

impl SiteRow {
    /// The row that a definition describes, checked.
    pub(crate) fn new(
        site: &SiteDefinition,
        catalogue: &Catalogue,
        now: WorldTime,
        defined: bool,
    ) -> Result<Self, Error> {
        let what = format!("site `{}`", site.name);
        if site.name.trim().is_empty() {
            return Err(Error::invalid("each site", "needs a name"));
        }
        let map = site.map.as_deref().map(|name| catalogue.map(name)).transpose()?;
        let place = Place::new(map.unwrap_or(MapId::FIRST), site.at);
        catalogue
            .check_place(place)
            .map_err(|_| Error::invalid(&what, "needs an `at` on its map"))?;
        check_metres(&format!("the radius of {what}"), site.radius)?;
        if site.stock.values().any(|count| *count > alife_core::MAX_ID) {
            return Err(Error::TooMany { what: "of one good", limit: alife_core::MAX_ID });
        }
        site.economy().check(&site.name)?;
        Inhabitants::new(site, catalogue)?;
        Ok(Self {
            name: site.name.clone(),
            kind: site.kind.clone(),
            place,
            radius: site.radius,
            owner: catalogue.optional_side(site.owner.as_deref())?,
            owned_since: now,
            defined,
            handle: None,
        })
    }
}

/// Every site, found by id, by name or by place.
#[derive(Clone)]
pub(crate) struct Sites {
    table: Table<SiteRow>,
    by_name: BTreeMap<String, SiteKey>,
    /// An index of the sites' centres for each map.
    grids: Vec<Grid>,
    /// No site's radius is greater than this.
    pub(crate) widest_radius: f64,
    /// The definition's sites that were removed, so that a load does not bring them back.
    pub(crate) removed_names: BTreeSet<String>,
}

impl fmt::Debug for Sites {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sites").field("table", &self.table).finish_non_exhaustive()
    }
}

impl Sites {
    /// A load passes a table of blank rows, and then [`replace`](Self::replace)s each.
    pub(crate) fn new(table: Table<SiteRow>, maps: &[MapDefinition]) -> Result<Self, Error> {
        Ok(Self {
            table,
            by_name: BTreeMap::new(),
            grids: maps.iter().map(|map| grid_for(map, 2048.0, 128.0)).collect::<Result<_, _>>()?,
            widest_radius: 0.0,
            removed_names: BTreeSet::new(),
        })
    }

    #[inline]
    pub(crate) fn table(&self) -> &Table<SiteRow> {
        &self.table
    }

    pub(crate) fn named(&self, name: &str) -> Option<SiteKey> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn check_name_is_free(&self, name: &str) -> Result<(), Error> {
        match self.named(name) {
            Some(_) => Err(Error::NameTaken { what: "site", name: name.into() }),
            None => Ok(()),
        }
    }

    pub(crate) fn insert(&mut self, row: SiteRow) -> Result<SiteId, Error> {
        self.table.room_for(1)?;
        self.check_name_is_free(&row.name)?;
        let key = self.table.insert(row);
        self.index(key);
        Ok(self.table.id(key))
    }

    /// Puts another row under the same id.
    pub(crate) fn replace(&mut self, key: SiteKey, row: SiteRow) {
        self.unindex(key);
        self.table[key] = row;
        self.index(key);
    }

    pub(crate) fn remove(&mut self, id: SiteId) -> Result<(), Error> {
        let key = self.table.find(id)?;
        self.unindex(key);
        let site = self.table.remove(key);
        if site.defined {
            self.removed_names.insert(site.name);
        }
        Ok(())
    }

    /// Gives a site to a side or to nobody, and returns who had it before.
    pub(crate) fn set_owner(
        &mut self,
        key: SiteKey,
        owner: Option<SideId>,
        now: WorldTime,
    ) -> Option<SideId> {
        let site = &mut self.table[key];
        if site.owner != owner {
            site.owned_since = now;
        }
        core::mem::replace(&mut site.owner, owner)
    }

    fn index(&mut self, key: SiteKey) {
        let site = &mut self.table[key];
        self.by_name.insert(site.name.clone(), key);
        self.widest_radius = self.widest_radius.max(site.radius);
        let grid = &mut self.grids[site.place.map.index()];
        // Only a full index refuses a checked place. The site is then still found by id and by
        // name.
        site.handle = grid.insert(grid_point(site.place.point), u32::MAX, key.slot()).ok();
    }

    fn unindex(&mut self, key: SiteKey) {
        let site = &mut self.table[key];
        remove_from_grid(&mut self.grids[site.place.map.index()], &mut site.handle);
        if self.by_name.get(&site.name) == Some(&key) {
            self.by_name.remove(&site.name);
        }
    }

    /// Visits each site whose centre is within a radius, with its distance, in no fixed order.
    pub(crate) fn for_each_within(
        &self,
        centre: Place,
        radius: f64,
        mut visit: impl FnMut(SiteKey, f64),
    ) {
        let Some(grid) = self.grids.get(centre.map.index()) else { return };
        grid.for_each_within(grid_point(centre.point), radius as f32 + 2.0, u32::MAX, |slot| {
            let key = Key::at(slot);
            let distance = self.table[key].place.distance(centre);
            if distance <= radius {
                visit(key, distance);
            }
        });
    }

    /// The nearest site within a radius that `wanted` accepts; the lowest id among equals.
    pub(crate) fn nearest(
        &self,
        centre: Place,
        radius: f64,
        mut wanted: impl FnMut(SiteKey) -> bool,
    ) -> Option<SiteKey> {
        let mut best: Option<(f64, SiteKey)> = None;
        self.for_each_within(centre, radius, |key, distance| {
            let is_nearer =
                |(least, other)| (distance, self.table.id(key)) < (least, self.table.id(other));
            if best.is_none_or(is_nearer) && wanted(key) {
                best = Some((distance, key));
            }
        });
        best.map(|(_, key)| key)
    }

    /// The site that a place is in; the nearest, if several overlap.
    pub(crate) fn containing(&self, place: Place) -> Option<SiteKey> {
        self.nearest(place, self.widest_radius, |key| {
            let site = &self.table[key];
            site.place.distance(place) <= site.radius
        })
    }

    pub(crate) fn index_bytes(&self) -> usize {
        self.grids.iter().map(Grid::memory_bytes).sum()
    }
}

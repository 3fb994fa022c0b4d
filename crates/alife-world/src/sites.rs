//! Sites: places that matter, with an owner.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_spatial::Handle;

use crate::error::check_metres;
use crate::roster::GroupKey;
use crate::storage::{Key, row};
use crate::travel::{anchor_of, nowhere};
use crate::{
    Entity, Error, Event, MapId, Outcome, Place, SideId, SiteDefinition, SiteId, Task, World,
    WorldTime,
};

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
            place: nowhere(),
            radius: 0.0,
            owner: None,
            owned_since: WorldTime::ZERO,
            defined: false,
            handle: None,
        }
    }
}

impl World {
    /// The row that a definition describes, checked.
    pub(crate) fn site_row(&self, site: &SiteDefinition, defined: bool) -> Result<SiteRow, Error> {
        let what = format!("site `{}`", site.name);
        if site.name.trim().is_empty() {
            return Err(Error::invalid("each site", "needs a name"));
        }
        let map = site.map.as_deref().map(|name| self.map_named(name)).transpose()?;
        let place = Place::new(map.unwrap_or(MapId::FIRST), site.at);
        self.check_place(place).map_err(|_| Error::invalid(&what, "needs an `at` on its map"))?;
        check_metres(&format!("the radius of {what}"), site.radius)?;
        if site.stock.values().any(|count| *count > alife_core::MAX_ID) {
            return Err(Error::TooMany { what: "of one good", limit: alife_core::MAX_ID });
        }
        Ok(SiteRow {
            name: site.name.clone(),
            kind: site.kind.clone(),
            place,
            radius: site.radius,
            owner: self.optional_side(site.owner.as_deref())?,
            owned_since: self.now,
            defined,
            handle: None,
        })
    }

    pub(crate) fn found_site(
        &mut self,
        site: &SiteDefinition,
        defined: bool,
    ) -> Result<SiteId, Error> {
        let row = self.site_row(site, defined)?;
        self.sites.room_for(1)?;
        if self.site_names.contains_key(&site.name) {
            return Err(Error::NameTaken { what: "site", name: site.name.clone() });
        }
        let key = self.sites.insert(row);
        self.index_site(key);
        let id = self.sites.id(key);
        for (good, count) in &site.stock {
            self.set_goods(id.into(), good, *count);
        }
        if !defined {
            self.tell(Event::SiteAdded { site: id });
        }
        Ok(id)
    }

    pub(crate) fn index_site(&mut self, key: Key<SiteRow>) {
        self.site_names.insert(self.sites[key].name.clone(), self.sites.id(key));
        let site = &mut self.sites[key];
        self.widest_site = self.widest_site.max(site.radius);
        let index = &mut self.maps[site.place.map.index()].sites;
        site.handle = index.insert(anchor_of(site.place.point), u32::MAX, key.slot()).ok();
    }

    /// Gives sites another place, size, kind, owner and stock, under the same ids. Nobody has
    /// captured them, so each is told of only as changed.
    pub(crate) fn redefine_sites(
        &mut self,
        sites: &[(SiteId, SiteDefinition)],
    ) -> Result<(), Error> {
        let (mut rows, mut moved) = (Vec::new(), BTreeSet::new());
        for (id, site) in sites {
            let (key, row) = (self.sites.find(*id)?, self.site_row(site, true)?);
            moved.extend((row.place != self.sites[key].place).then_some(*id));
            rows.push((key, row));
        }
        if !moved.is_empty() {
            self.for_every_group(|world, group| world.turn_from_sites(group, &moved));
        }
        for ((id, site), (key, mut row)) in sites.iter().zip(rows) {
            let old = &self.sites[key];
            if let Some(handle) = old.handle {
                _ = self.maps[old.place.map.index()].sites.remove(handle);
            }
            if row.owner == old.owner {
                row.owned_since = old.owned_since;
            }
            self.sites[key] = row;
            self.index_site(key);
            for (good, count) in &site.stock {
                self.set_goods((*id).into(), good, *count);
            }
            self.tell(Event::Changed { entity: (*id).into() });
        }
        Ok(())
    }

    /// A garrison follows its site, and stock behaviour's trips to where one was are called off.
    fn turn_from_sites(&mut self, group: GroupKey, moved: &BTreeSet<SiteId>) {
        let Some(plan) = self.plan(group) else { return };
        let is_in_one = |place| self.site_at(place).is_some_and(|site| moved.contains(&site.id()));
        let trips = plan.orders.iter().filter(|queued| match queued.order.task {
            Task::Move { to } => queued.stock && is_in_one(to),
            _ => false,
        });
        let trips: Vec<_> = trips.map(|queued| queued.id).collect();
        if matches!(plan.order().task, Task::Garrison { site } if moved.contains(&site)) {
            self.interrupt(group);
        }
        if !trips.is_empty() {
            self.drop_orders(group, Outcome::Cancelled, |queued| trips.contains(&queued.id));
        }
    }

    pub(crate) fn remove_site(&mut self, id: SiteId) -> Result<(), Error> {
        let site = self.sites.remove(self.sites.find(id)?);
        if let Some(handle) = site.handle {
            _ = self.maps[site.place.map.index()].sites.remove(handle);
        }
        self.site_names.remove(&site.name);
        if site.defined {
            self.razed.insert(site.name);
        }
        self.tell(Event::SiteRemoved { site: id });
        self.forget(Entity::Site(id));
        Ok(())
    }

    pub(crate) fn set_owner(&mut self, site: SiteId, side: Option<&str>) -> Result<(), Error> {
        let (key, side) = (self.sites.find(site)?, self.optional_side(side)?);
        let from = core::mem::replace(&mut self.sites[key].owner, side);
        if from != side {
            self.sites[key].owned_since = self.now;
            self.tell(Event::Captured { site, side, from });
        }
        Ok(())
    }
}

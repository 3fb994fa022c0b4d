//! Ids, and the keys and names that may stand for them.

use std::collections::BTreeSet;

use alife_core::MAX_ID;
use alife_runtime::world::{self, SideId, Sides, UnitKind};
use alife_runtime::{Body, Entity, GroupId, MapId};
use serde_json::{Map, Value, json};

use super::{Read, Reader, shortened};
use crate::description::Type;
use crate::{Error, suggest};

const ENTITY: &str = "a key, or a kind with an id, such as `group` = 7";

/// Which keys and names are taken as good, though nothing may have them now.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Names<'a> {
    /// Only those that something has.
    Present,
    /// These too, and any player's.
    AndLater(&'a BTreeSet<String>),
    /// These too, and any that does not stand for a site or a position.
    AndLaterOrAnyKey(&'a BTreeSet<String>),
    /// All.
    Any,
}

impl<'a> Names<'a> {
    fn later(self) -> Option<&'a BTreeSet<String>> {
        match self {
            Self::AndLater(later) | Self::AndLaterOrAnyKey(later) => Some(later),
            Self::Present | Self::Any => None,
        }
    }

    fn excuse(self, name: &str, kind: Option<&str>) -> bool {
        match self {
            Self::Present => false,
            Self::AndLater(later) => kind == Some("player") || later.contains(name),
            Self::AndLaterOrAnyKey(later) => kind != Some("site") || later.contains(name),
            Self::Any => true,
        }
    }
}

/// A key whose holder has left the world.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FreedKey<'a> {
    pub(crate) key: &'a str,
    pub(crate) holder: Entity,
    /// The group that the holder was, or was in.
    pub(crate) group: Option<GroupId>,
}

/// The word for the entities whose ids have this Rust type.
pub(super) fn kind_of_id(type_name: &str) -> String {
    type_name.trim_end_matches("Id").to_lowercase()
}

pub(super) fn is_of_kind(entity: Entity, kind: &str) -> bool {
    entity_of(kind, entity.id()) == Some(entity)
}

/// The entity of a kind, such as `group`, with an id.
fn entity_of(kind: &str, id: u64) -> Option<Entity> {
    serde_json::from_value(json!({ kind: id })).ok()
}

pub(super) fn is_entity_kind(word: &str) -> bool {
    entity_of(word, 1).is_some()
}

impl Reader<'_> {
    /// An id of the Rust type that is called `type_name`.
    pub(super) fn id(&self, type_name: &str, given: &Value) -> Read<u64> {
        let kind = kind_of_id(type_name);
        if !is_entity_kind(&kind) {
            return self.id_number(given);
        }
        let entity = match given {
            Value::String(name) => match self.find_present(name, Some(&kind)) {
                None if self.as_integer(given).is_some() => return self.id_number(given),
                _ => self.find(name, Some(&kind))?,
            },
            Value::Object(_) => self.entity(given)?,
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::Array(_) => {
                return self.id_number(given);
            }
        };
        // A named character's key stands for their group too.
        let former = || self.freed_keys.iter().find(|it| it.holder == entity)?.group;
        let group = self.world.group_of(entity).or_else(former);
        let group = group.filter(|_| kind == "group" && given.is_string());
        let entity = group.map_or(entity, Entity::from);
        match is_of_kind(entity, &kind) {
            true => Ok(entity.id()),
            false => Err(self.fault(format!("takes a {kind}, not {entity}"))),
        }
    }

    fn id_number(&self, given: &Value) -> Read<u64> {
        let id = self.as_integer(given).and_then(|id| u64::try_from(id).ok());
        id.filter(|id| (1..=MAX_ID).contains(id)).ok_or_else(|| self.wrong("an id", given))
    }

    /// Whatever has this key, or else the site or the player of this name. Where a site or a player is
    /// wanted, its name comes first.
    pub(super) fn find_present(&self, name: &str, kind: Option<&str>) -> Option<Entity> {
        let world = self.world;
        let freed = || self.freed_keys.iter().find(|it| it.key == name).map(|it| it.holder);
        let key = || freed().or_else(|| world.by_key(name));
        let site = || world.site_named(name).map(|site| Entity::from(site.id()));
        let player = || world.player_named(name).map(|player| Entity::from(player.id()));
        match kind {
            Some("site") => site().or_else(key).or_else(player),
            Some("player") => player().or_else(key),
            _ => key().or_else(site).or_else(player),
        }
    }

    /// The same, with an id that nothing has for a name that is taken as good.
    pub(super) fn find(&self, name: &str, kind: Option<&str>) -> Read<Entity> {
        let stand_in =
            || entity_of(kind.unwrap_or("group"), MAX_ID).filter(|_| self.names.excuse(name, kind));
        self.find_present(name, kind).or_else(stand_in).ok_or_else(|| {
            let later = self.names.later().into_iter().flatten().map(String::as_str);
            let known = self.world.sites().map(|site| site.name()).chain(later);
            let meant = suggest::nearest(name, known).map(|it| format!("; did you mean `{it}`?"));
            let (subject, name, meant) =
                (self.subject(), shortened(name), meant.unwrap_or_default());
            Error::NotFound(format!("{subject}: nothing has the key or the name `{name}`{meant}"))
        })
    }

    /// Text, which may be the name of a template or the like that the world has refused.
    pub(super) fn name_or_text(&self, given: &Value) -> Read<String> {
        let text = self.text(given)?;
        let is_new_name = self.path.last().is_some_and(|field| field == "key" || field == "name");
        match self.refusal {
            Some(refusal @ world::Error::UnknownName { name, .. })
                if *name == text && !is_new_name =>
            {
                Err(self.cause(refusal))
            }
            _ => Ok(text),
        }
    }

    pub(super) fn entity(&self, given: &Value) -> Read<Entity> {
        if let Some(name) = given.as_str() {
            return self.find(name, None);
        }
        let (kind, id) =
            given.as_object().and_then(kind_and_id).ok_or_else(|| self.wrong(ENTITY, given))?;
        let id = if id.is_object() { self.id_number(id) } else { self.id(kind, id) };
        entity_of(kind, id?).ok_or_else(|| self.wrong(ENTITY, given))
    }

    pub(super) fn body(&self, given: &Value) -> Read<Body> {
        let entity = self.entity(given)?;
        serde_json::from_value(json!(entity))
            .map_err(|_| self.fault(format!("takes a member or a vehicle, not {entity}")))
    }

    pub(super) fn map(&self, given: &Value) -> Read<MapId> {
        let maps = self.world.maps();
        if let Some(number) = self.as_integer(given) {
            let map = u16::try_from(number).ok().and_then(MapId::new);
            let map = map.filter(|map| map.index() < maps.len());
            return map.ok_or_else(|| self.cause(format!("there is no map {number}")));
        }
        let name = given.as_str().ok_or_else(|| self.wrong("a map's name or number", given))?;
        let names = maps.iter().map(|map| map.name.as_str());
        self.world.map_named(name).map_err(|_| self.unknown("map", name, names))
    }

    pub(super) fn side(&self, given: &Value) -> Read<SideId> {
        let name = given.as_str().ok_or_else(|| self.wrong("a side's name", given))?;
        let names = self.world.sides().map(|side| self.world.side_name(side));
        self.world.side_named(name).map_err(|_| self.unknown("side", name, names))
    }

    pub(super) fn sides(&self, given: &Value) -> Read<Sides> {
        self.items(&Type::Side, given).iter().map(|side| self.side(side)).collect()
    }

    fn position_among<'n>(
        &self,
        what: &str,
        names: impl Iterator<Item = &'n str> + Clone,
        given: &Value,
    ) -> Read<usize> {
        let name = self.text(given)?;
        names
            .clone()
            .position(|known| known == name)
            .ok_or_else(|| self.unknown(what, &name, names))
    }

    pub(super) fn class(&self, given: &Value) -> Read<usize> {
        self.position_among("class", self.world.classes().iter().map(|it| it.name.as_str()), given)
    }

    pub(super) fn vehicle_kind(&self, given: &Value) -> Read<usize> {
        let kinds = self.world.vehicle_kinds().iter().map(|kind| kind.name.as_str());
        self.position_among("kind of vehicle", kinds, given)
    }

    pub(super) fn unit_kind(&self, given: &Value) -> Read {
        let vehicle = self.vehicle_kind(given).map(|kind| UnitKind::Vehicle(kind as u16));
        let class = || self.class(given).map(|class| UnitKind::Class(class as u16));
        Ok(json!(vehicle.or_else(|_| class())?))
    }
}

/// The two parts of `{"group": 7}`, or of `{"kind": "group", "id": 7}` as the typed calls give it.
fn kind_and_id(table: &Map<String, Value>) -> Option<(&str, &Value)> {
    let (kind, id) = match (table.len(), table.get("kind"), table.get("id")) {
        (2, Some(kind), Some(id)) => (kind.as_str()?, id),
        (1, ..) => table.iter().next().map(|(kind, id)| (kind.as_str(), id))?,
        _ => return None,
    };
    is_entity_kind(kind).then_some((kind, id))
}

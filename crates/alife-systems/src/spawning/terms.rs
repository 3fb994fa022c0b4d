//! On what terms each set spawns: its own, its template's or its faction's.

use std::collections::BTreeMap;

use alife_spawn::{Policy, Spawner, Terms};
pub use alife_world::behaviour::SpawnTerms;
use alife_world::{Entity, Group, World};

use crate::error::Error;

/// The spawner's form of some terms, with the ids of their pool and source.
pub(super) fn resolve(named: &SpawnTerms, spawner: &Spawner) -> Result<Terms, Error> {
    let unknown = |what, name: &String| Error::UnknownTerms { what, name: name.clone() };
    let mut terms = Terms::default();
    if let Some(name) = &named.pool {
        terms.pool = spawner.pool(name).ok_or_else(|| unknown("pool", name))?;
    }
    if let Some(name) = &named.source {
        terms.source = spawner.source(name).ok_or_else(|| unknown("source", name))?;
    }
    terms.importance = named.importance;
    terms.policy = named.policy;
    terms.radius = named.radius;
    terms.release_radius = named.release_radius;
    terms.retire_when_reached = named.retire_when_reached;
    check_radii(&terms).map(|()| terms)
}

fn check_radii(terms: &Terms) -> Result<(), Error> {
    let in_range = [terms.radius, terms.release_radius]
        .into_iter()
        .flatten()
        .all(|metres| (0.0..=1e6).contains(&metres));
    let cause = match terms.radius.zip(terms.release_radius) {
        _ if !in_range => "must be from 0 to 1,000,000 m",
        Some((radius, release_radius)) if release_radius < radius => {
            "must not release inside the radius that claims"
        }
        _ => return Ok(()),
    };
    Err(alife_world::Error::invalid("spawn terms", cause).into())
}

/// Everyone's terms.
#[derive(Debug, Clone, Default)]
pub struct TermsBook {
    /// By the name of a template or a faction.
    defined: BTreeMap<String, (SpawnTerms, Terms)>,
    /// Durable. Pools and sources keep their ids through saves.
    own: BTreeMap<Entity, Terms>,
    widest: f64,
    always_real: bool,
}

impl TermsBook {
    /// Sets the terms of a template or a faction. A template's come first.
    pub fn define(
        &mut self,
        world: &World,
        spawner: &Spawner,
        name: &str,
        terms: SpawnTerms,
    ) -> Result<(), Error> {
        let is_faction = world.factions().iter().any(|faction| faction.name == name);
        if !is_faction && world.template_mode(name).is_err() {
            return Err(alife_world::Error::unknown_name("template or faction", name).into());
        }
        let resolved = resolve(&terms, spawner)?;
        self.defined.insert(name.into(), (terms, resolved));
        self.survey();
        Ok(())
    }

    /// The same definitions for a loaded spawner, with the saved terms of single groups and vehicles.
    pub fn restored(
        &self,
        world: &World,
        spawner: &Spawner,
        own: Vec<(Entity, Terms)>,
    ) -> Result<Self, Error> {
        let mut book = Self::default();
        for (name, (terms, _)) in &self.defined {
            book.define(world, spawner, name, terms.clone())?;
        }
        own.iter().try_for_each(|(_, terms)| check_radii(terms))?;
        book.own = own.into_iter().collect();
        book.survey();
        Ok(book)
    }

    /// The terms of single groups and vehicles, for a save.
    pub fn record(&self) -> Vec<(Entity, Terms)> {
        self.own.iter().map(|(entity, terms)| (*entity, *terms)).collect()
    }

    fn survey(&mut self) {
        let all = self.defined.values().map(|(_, terms)| terms).chain(self.own.values());
        self.widest = all.clone().filter_map(|terms| terms.radius).fold(0.0, f64::max);
        self.always_real = { all }.any(|terms| terms.policy == Policy::AlwaysReal);
    }

    pub(super) fn set_own(
        &mut self,
        spawner: &Spawner,
        entity: Entity,
        terms: Option<SpawnTerms>,
    ) -> Result<(), Error> {
        match terms {
            Some(terms) => self.adopt(entity, resolve(&terms, spawner)?),
            None => self.forget(entity),
        }
        Ok(())
    }

    /// Gives one group or vehicle terms that are already resolved.
    pub fn adopt(&mut self, entity: Entity, terms: Terms) {
        self.forget(entity);
        self.own.insert(entity, terms);
        self.widest = self.widest.max(terms.radius.unwrap_or(0.0));
        self.always_real |= terms.policy == Policy::AlwaysReal;
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        let counted =
            |terms: Terms| terms.radius == Some(self.widest) || terms.policy == Policy::AlwaysReal;
        if self.own.remove(&entity).is_some_and(counted) {
            self.survey();
        }
    }

    pub(super) fn of_own(&self, entity: Entity) -> Option<Terms> {
        self.own.get(&entity).copied()
    }

    pub(super) fn of_group(&self, group: Group<'_>) -> Terms {
        let defined = || {
            self.defined.get(group.template()).or_else(|| self.defined.get(&group.faction().name))
        };
        let by_name =
            || if self.defined.is_empty() { None } else { defined().map(|(_, terms)| *terms) };
        self.of_own(group.id().into()).or_else(by_name).unwrap_or_default()
    }

    pub(super) fn widest_radius(&self) -> f64 {
        self.widest
    }

    pub(super) fn has_always_real(&self) -> bool {
        self.always_real
    }
}

//! Spawn points, whose faction and templates the spawner holds as picks: `faction/template`.

use std::collections::BTreeSet;

use alife_core::Place;
use alife_spawn::{Importance, Spawner};
use alife_world::{Loading, World};
use serde::{Deserialize, Serialize};

use super::SpawnTerms;
use crate::error::Error;

/// A spot that makes one group, once, when an observer comes near and its pool has room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SpawnPoint {
    /// Where.
    pub place: Place,
    /// The side or faction of the group.
    pub faction: String,
    /// The templates to pick from, each with its weight.
    pub templates: Vec<(String, f64)>,
    /// The group's terms, whose radius and pool are the point's too.
    #[serde(default)]
    pub terms: SpawnTerms,
}

impl SpawnPoint {
    /// A point for a patrol of low importance, which is retired if a player reaches its empty spot.
    pub fn new<'a>(
        place: impl Into<Place>,
        faction: impl Into<String>,
        templates: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Self {
        let mut terms = SpawnTerms::default();
        terms.importance = Importance::Low;
        terms.retire_when_reached = true;
        let templates =
            templates.into_iter().map(|(name, weight)| (name.to_owned(), weight)).collect();
        Self { place: place.into(), faction: faction.into(), templates, terms }
    }

    /// The spawner's own form of it, checked against the world.
    pub(super) fn resolve(
        &self,
        world: &World,
        spawner: &Spawner,
    ) -> Result<alife_spawn::SpawnPoint, Error> {
        world.check_place(self.place)?;
        if world.factions().iter().all(|faction| faction.name != self.faction) {
            return Err(
                alife_world::Error::unknown_name("side or faction", self.faction.clone()).into()
            );
        }
        self.templates
            .iter()
            .try_for_each(|(template, _)| world.template_mode(template).map(drop))?;
        let picks: Vec<_> = self
            .templates
            .iter()
            .map(|(template, weight)| (format!("{}/{template}", self.faction), *weight))
            .collect();
        let mut point = alife_spawn::SpawnPoint::new(
            self.place,
            picks.iter().map(|(pick, weight)| (pick.as_str(), *weight)),
        );
        point.terms = super::terms::resolve(&self.terms, spawner)?;
        Ok(point)
    }
}

/// Each way to read a pick as a faction and a template. Either name may hold a slash itself.
fn readings(pick: &str) -> impl Iterator<Item = (&str, &str)> {
    pick.match_indices('/').map(|(at, _)| (&pick[..at], &pick[at + 1..]))
}

/// The faction and the template of a pick.
pub(super) fn split_pick<'a>(world: &World, pick: &'a str) -> Option<(&'a str, &'a str)> {
    readings(pick).find(|(faction, template)| {
        world.template_mode(template).is_ok()
            && world.factions().iter().any(|known| known.name == *faction)
    })
}

/// What a saved pick is now. If it is nothing, the names that were not given up go into `missing`.
fn follow_pick(
    loading: &Loading<'_>,
    pick: &str,
    missing: &mut BTreeSet<String>,
) -> Option<String> {
    let renamed = readings(pick).find_map(|(faction, template)| {
        Some(format!("{}/{}", loading.faction(faction)?, loading.template(template)?))
    });
    let is_removed = |name| loading.remap.is_removed(name);
    if renamed.is_none() && !readings(pick).any(|(a, b)| is_removed(a) || is_removed(b)) {
        let half_known = readings(pick).find(|(faction, template)| {
            loading.faction(faction).or(loading.template(template)).is_some()
        });
        let (faction, template) = half_known.or(readings(pick).next())?;
        missing.extend(loading.faction(faction).is_none().then(|| format!("faction `{faction}`")));
        missing
            .extend(loading.template(template).is_none().then(|| format!("template `{template}`")));
    }
    renamed
}

/// Gives the unspent points of a save the present names. One with nothing left to make goes.
pub fn follow_points(loading: &Loading<'_>, spawner: &mut Spawner) -> Result<(), Error> {
    let (mut missing, mut changed) = (BTreeSet::new(), Vec::new());
    for (key, saved, _) in spawner.spawn_points().filter(|(.., spent)| !spent) {
        let mut point = saved.clone();
        point.templates.retain_mut(|pick| {
            let renamed = follow_pick(loading, &pick.template, &mut missing);
            renamed.map(|name| pick.template = name).is_some()
        });
        changed.extend((point != *saved).then_some((key, point)));
    }
    if !missing.is_empty() {
        return Err(alife_world::Error::MissingContent(missing.into_iter().collect()).into());
    }
    for (key, point) in changed {
        spawner.remove_spawn_point(key);
        if point.templates.iter().any(|pick| pick.weight > 0.0) {
            spawner.set_spawn_point(key, point)?;
        }
    }
    Ok(())
}

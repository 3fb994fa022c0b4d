//! `[[pool]]`, `[[source]]` and `[[terms]]`: which groups spawn under rules of their own.

use std::collections::BTreeSet;

use alife_runtime::{RuntimeBuilder, SpawnTerms};
use alife_spawn::{Guards, Pool, SpawnSettings, Spawner};

use crate::document::{Entry, Node, decode, read_settings};
use crate::forces::ForcePlan;
use crate::names::{Names, named_tables};
use crate::problem::{Origin, Problems};

#[derive(Debug, Clone, Default)]
pub(crate) struct Spawning {
    pools: Vec<Pool>,
    sources: Vec<(String, Guards)>,
    terms: Vec<(String, SpawnTerms)>,
    /// `pool` or `source`, with the name of each and where it was written.
    written: Vec<(&'static str, String, Origin)>,
}

impl Spawning {
    /// `subjects` are the templates and factions.
    pub(crate) fn read(root: &mut Node, subjects: &Names, problems: &mut Problems) -> Self {
        let mut spawning = Self::default();
        for table in named_tables(root, "pool", problems) {
            let pool: Entry<Pool> = decode("pool", table, problems);
            let trial = Spawner::new(SpawnSettings::default(), 0)
                .and_then(|mut spawner| spawner.define_pool(pool.value.clone()));
            problems.note(pool.origin(), trial);
            spawning.written.push(("pool", pool.name.clone(), pool.origin().clone()));
            spawning.pools.push(pool.value);
        }
        for mut table in named_tables(root, "source", problems) {
            let (name, mut guards) = (take_name(&mut table), Guards::default());
            read_settings(&table, "source.", &mut [&mut guards], &["name"], problems);
            spawning.written.push(("source", name.clone(), table.origin.clone()));
            spawning.sources.push((name, guards));
        }
        let pools = Names::new("pool", spawning.pools.iter().map(|pool| &pool.name));
        let sources = Names::new("source", spawning.sources.iter().map(|(name, _)| name));
        for mut table in named_tables(root, "terms", problems) {
            subjects.require(table.name(), table.at("name"), problems);
            let name = take_name(&mut table);
            let terms: Entry<SpawnTerms> = decode("terms", table, problems);
            pools.require(&terms.pool, terms.at("pool"), problems);
            sources.require(&terms.source, terms.at("source"), problems);
            terms.within("radius", terms.radius, 0.0..=100_000.0, problems);
            if let Some((radius, release)) =
                terms.radius.zip(terms.release_radius).filter(|(a, b)| b < a)
            {
                let cause = format!(
                    "`release_radius`: {release} m is inside the spawn radius of {radius} m"
                );
                problems.add(terms.at("release_radius"), cause);
            }
            spawning.terms.push((name, terms.value));
        }
        spawning
    }

    /// The terms of an ambient force's spawn points. They are those of its likeliest template that
    /// has any, or else its faction's.
    pub(crate) fn terms_of_point(&self, force: &Entry<ForcePlan>) -> Option<&SpawnTerms> {
        let templates = force.choices().into_iter().map(|(template, _)| template);
        templates.chain([force.faction()]).find_map(|subject| {
            self.terms.iter().find(|(name, _)| name == subject).map(|(_, terms)| terms)
        })
    }

    /// Each pool and source that no terms name.
    pub(crate) fn unused(&self) -> impl Iterator<Item = &(&'static str, String, Origin)> {
        let named =
            self.terms.iter().flat_map(|(_, it)| [("pool", &it.pool), ("source", &it.source)]);
        let used: BTreeSet<(&str, &str)> =
            named.filter_map(|(what, name)| Some((what, name.as_deref()?))).collect();
        self.written.iter().filter(move |(what, name, _)| !used.contains(&(*what, name.as_str())))
    }

    pub(crate) fn add_to(&self, builder: RuntimeBuilder) -> RuntimeBuilder {
        let Self { pools, sources, terms, .. } = self.clone();
        let builder = pools.into_iter().fold(builder, RuntimeBuilder::pool);
        let builder = sources.into_iter().fold(builder, |b, (name, guards)| b.source(name, guards));
        terms.into_iter().fold(builder, |builder, (name, terms)| builder.terms(name, terms))
    }
}

fn take_name(table: &mut Node) -> String {
    table.take("name").as_ref().and_then(Node::as_word).unwrap_or_default().into()
}
